// Finds patches and models that are drawn in the same place as another surface, and so flicker.
#pragma once

#include <vector>

#include "sight/scenery.hpp"

namespace d3map::sight {

struct MeshFight {
  struct Overlap {
    geometry::Polygon polygon;
    Vec3 normal;
    double area;
  };

  const Piece* rival;
  const assets::Material* material;
  const assets::Material* rival_material;
  /// The largest first.
  std::vector<Overlap> overlaps;
};

/// With brushes, and with the patches and models that come before it. The piece must have a mesh.
std::vector<MeshFight> fights_of(const Scenery& scenery, const Piece& piece);

}  // namespace d3map::sight
