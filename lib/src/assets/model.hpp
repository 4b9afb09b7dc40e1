#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "assets/declarations.hpp"
#include "d3map/math.hpp"

namespace d3map::assets {

/// The triangles of one material, in the model's own space. A catalog gives only `material` and `triangle_count`.
struct Surface {
  /// Canonical, before any skin: see Game::skinned().
  std::string material;
  std::size_t triangle_count = 0;
  std::vector<Vec3> positions;
  /// One for each position; t runs downward.
  std::vector<Vec2> texture_coordinates;
  /// Clockwise seen from the front.
  std::vector<std::array<std::uint32_t, 3>> triangles;
};

/// Whether a model can be the shape of something that physics moves. See judge_hull().
enum class Hull : std::uint8_t { unknown, fit, open, too_complex, empty };

/// It has no surfaces and empty bounds if the engine refuses it, or it is in a format that only the engine reads.
struct Model : Asset {
  std::vector<Surface> surfaces;
  Box bounds;
  /// Of a skeletal model, which is given in its bind pose.
  std::vector<std::string> joints;
  /// The skin of a model def. It applies unless the entity has a `skin`.
  std::string skin;
  /// Set only in a catalog, which has no triangles to judge it by.
  Hull hull = Hull::unknown;

  std::size_t triangle_count() const {
    std::size_t count = 0;
    for (const Surface& surface : surfaces) count += surface.triangle_count;
    return count;
  }
};

}  // namespace d3map::assets
