// Saving an edited map together with its side file, and showing what that would change.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/os.hpp"
#include "format/reader.hpp"

namespace d3map::format {

/// map_bytes(), unless they would read back as another graph. Removing a key can change what an oddly written
/// neighbour means.
Result<std::string> checked_bytes(const Map& map);

/// Writes the map, which was read from `source` (empty if from no file), to `target`, which may be the same file.
/// A side file of the source is remapped and written beside a target named `.map`. A failure changes no file.
/// It is one if nodes have been added, removed or reordered and the side file cannot be read.
/// Gives the map as it reads back.
Result<Reading> save_map(const Map& map, const std::filesystem::path& source, const std::filesystem::path& target);

/// What save_map(map, file, file) would change, as a unified diff. Empty if nothing. UTF-16 is shown as UTF-8.
Result<std::string> pending_diff(const Map& map, const std::filesystem::path& file);

struct FileContent {
  std::filesystem::path path;
  std::vector<std::string_view> pieces;
};

/// Commits `main` and writes the files that go with it. All are written out before any replaces a file, and those
/// already replaced are put back if a later one fails.
Status commit_together(base::OutputFile main, std::span<const FileContent> companions);

}  // namespace d3map::format
