// The frames of a flight through a map.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "spatial/viewpoint.hpp"

namespace d3map::measure {

inline constexpr std::size_t most_frames = 100000;

struct Frame {
  spatial::Viewpoint view;
  /// Along the path, from its start.
  double distance = 0;
};

/// Along the entity's spline, or else along the chain of entities that its `target` keys lead through, facing the way
/// that it goes. `count` frames are spread evenly from end to end; without it they are about 32 units apart.
Result<std::vector<Frame>> frames_along(const Map& map, Entity start, std::optional<std::size_t> count);

/// A frame for each line that spatial::parse_viewpos() takes. Blank lines, and comments from `#` or `//`, are skipped.
Result<std::vector<Frame>> read_frames(const std::string& path);

}  // namespace d3map::measure
