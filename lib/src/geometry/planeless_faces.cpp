#include "geometry/planeless_faces.hpp"

#include "geometry/brush_shape.hpp"
#include "scene/storage.hpp"

namespace d3map::geometry {

std::vector<Face> planeless_faces(const Map& map) {
  std::vector<Face> faces;
  for (const Entity entity : map.entities()) {
    for (const Brush brush : entity.brushes()) {
      if (scene::record(brush).syntax == scene::Syntax::brush_planes) continue;
      for (const Face face : brush.faces())
        if (is_no_plane(face.plane())) faces.push_back(face);
    }
  }
  return faces;
}

}  // namespace d3map::geometry
