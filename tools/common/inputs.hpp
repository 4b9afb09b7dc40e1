// From the arguments to the list of maps.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "d3map/result.hpp"

namespace d3map::tools {

struct Input {
  /// As it is shown in results and errors.
  std::string name;
  /// Empty for standard input.
  std::filesystem::path file;
  /// Below the folder that was searched; just the file's name if it was given itself.
  std::filesystem::path relative;
  /// Whether a search found it, as opposed to its being an argument.
  bool found = false;
  /// Why there is nothing to read, for a folder that could not be searched or holds no maps.
  std::optional<Error> error;

  Result<base::Bytes> read() const;
};

/// In the order of the arguments, with the maps of each folder sorted. Hidden folders are not searched.
std::vector<Input> collect_inputs(const std::vector<std::string>& arguments);

}  // namespace d3map::tools
