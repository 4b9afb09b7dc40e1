// Saving an edited map together with its side file, and showing what that would change.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/file_change.hpp"
#include "format/reader.hpp"

namespace d3map::format {

/// map_bytes(), unless they would read back as another graph. Removing a key can change what an oddly written
/// neighbour means.
Result<std::string> checked_bytes(const Map& map);
/// That check alone, for bytes that were printed in another way.
Status check_reads_back(const Map& map, std::string_view bytes);

/// Of the file that the map was read from.
base::Digest digest_as_read(const Map& map);

struct Saved {
  /// The map as it reads back.
  Reading reading;
  std::vector<Error> warnings;
};

/// Writes the map, which was read from `source` (empty if from no file), to `target`, as one change with `others`.
/// A side file of the source is remapped and written beside a target named `.map`. A failure changes no file.
/// If the two are the same file, it must still hold what was read, and so must a side file that has to follow the edit.
Result<Saved> save_map(const Map& map, const std::filesystem::path& source, const std::filesystem::path& target,
                       base::FileChange others = {});

/// What save_map(map, file, file) would change, as a unified diff. Empty if nothing. UTF-16 is shown as UTF-8, which
/// git cannot apply: `warnings` says so.
Result<std::string> pending_diff(const Map& map, const std::filesystem::path& file, std::vector<Error>& warnings);

}  // namespace d3map::format
