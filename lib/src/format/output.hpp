#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace d3map::format {

struct OutputPart {
  /// From the folder of the main file.
  std::filesystem::path path;
  std::vector<std::string> pieces;
  /// For an image in a folder that is not this map's alone: a file of its name is never replaced.
  bool keeps_existing = false;
};

/// Takes the main file piece by piece, in order, as it is made.
using Sink = std::function<void(std::string_view)>;

/// The bytes of a converted map, and of the files that go with it.
struct Output {
  void write(std::string_view piece) { sink ? sink(piece) : void(pieces.emplace_back(piece)); }

  Sink sink;
  /// The main file, unless there is a sink.
  std::vector<std::string> pieces;
  /// They must change together with the main file: a side file, a buffer, a material library.
  std::vector<OutputPart> companions;
  std::vector<OutputPart> images;
};

}  // namespace d3map::format
