// Finds brush faces that are drawn in the same place, and so flicker.
#pragma once

#include <vector>

#include "world/drawn_faces.hpp"
#include "world/world.hpp"

namespace d3map::world {

struct Fight {
  /// Of the brush that comes later in the file.
  Face face;
  Face rival;
  /// Within the overlap.
  Vec3 position;
  /// Of what can be seen of the overlap.
  double area;
  /// They differ only in how the texture is aligned.
  bool same_material;
  /// The largest part of the overlap that can be seen.
  geometry::Polygon overlap;
};

/// One fight of each brush with an earlier one, in file order. An overlap counts where at least `least` space lies in
/// front of it, and no opaque brush.
std::vector<Fight> find_fights(const World& world, const DrawnFaces& faces, Space least);

}  // namespace d3map::world
