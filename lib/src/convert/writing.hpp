// Converts a level and writes the result, with the files that go with it.
#pragma once

#include "convert/conversion.hpp"

namespace d3map::convert {

struct WriteOptions {
  Conversion conversion;
  bool in_place = false;
  bool dry_run = false;
  bool strict = false;
  bool makes_folders = false;
  /// For the images of all outputs, as the user names it.
  std::filesystem::path texture_folder;
};

/// An empty `file` stands for standard output. In a dry run, the report lists the files that would be written.
Result<ConvertReport> convert_and_write(Level level, const std::filesystem::path& file, const WriteOptions& options);

}  // namespace d3map::convert
