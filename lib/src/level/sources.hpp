// From paths to the list of maps, and from there to their bytes.
#pragma once

#include "base/bytes.hpp"
#include "d3map/level.hpp"

namespace d3map::level {

/// Whether a search takes a file of this name.
bool is_map_name(const std::filesystem::path& file);
/// As Project::find_maps(), but nothing is excluded. Hidden folders are not searched.
std::vector<MapSource> collect_sources(const std::vector<std::filesystem::path>& paths);
Result<base::Bytes> read_source(const MapSource& source);

/// The file beside the map, in its folder or its pk4, that has `ending` in place of the map's extension. Nothing if
/// there is none, or if the map is not a `.map`.
std::optional<MapSource> sibling_of(const MapSource& map, std::string_view ending);

/// Where DarkRadiant's side file would be. Empty unless the file is a `.map`.
std::filesystem::path side_file_of(const std::filesystem::path& map);

struct SideFile {
  std::string path;
  base::Bytes bytes;
};
/// From beside the map, in its folder or its pk4. Nothing if it has none.
Result<std::optional<SideFile>> read_side_file(const MapSource& map);
/// What to tell a user before the edited map is saved as `target`, which may be empty.
std::optional<std::string> side_file_warning(const Level& level, const std::filesystem::path& target);

}  // namespace d3map::level
