// From the arguments to the list of maps.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "assets/archive.hpp"
#include "base/bytes.hpp"
#include "d3map/result.hpp"

namespace d3map::tools {

struct Input {
  /// As it is shown in results and errors.
  std::string name;
  /// Empty for standard input. For a map in a pk4 it runs through the pk4 as if that were a folder, so it cannot be
  /// opened or replaced.
  std::filesystem::path file;
  /// Below the folder that was searched; just the file's name if it was given itself.
  std::filesystem::path relative;
  /// Whether a search found it, as opposed to its being an argument.
  bool found = false;
  /// Why there is nothing to read, for a folder that could not be searched or holds no maps.
  std::optional<Error> error;
  /// The pk4 that holds it, if one does, and its path in there.
  std::filesystem::path archive;
  std::string entry;
  /// Shared by the maps that a search of the pk4 found.
  std::shared_ptr<const assets::Archive> listing;

  /// The file that it is read from: the map, or its pk4.
  const std::filesystem::path& file_on_disk() const { return archive.empty() ? file : archive; }
  /// Empty for standard input and for a map in a pk4.
  std::filesystem::path own_file() const { return archive.empty() ? file : std::filesystem::path(); }
  Result<base::Bytes> read() const;
};

/// Whether a search takes a file of this name.
bool is_map_name(const std::string& name);

/// In the order of the arguments, with the maps of each folder and pk4 sorted. Hidden folders are not searched.
/// "mission.pk4/maps/keep.map" names one map in a pk4.
std::vector<Input> collect_inputs(const std::vector<std::string>& arguments);

}  // namespace d3map::tools
