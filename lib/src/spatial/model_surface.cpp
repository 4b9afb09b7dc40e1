#include "spatial/model_surface.hpp"

#include "geometry/surfaces.hpp"

namespace d3map::spatial {

Surface to_surface(const assets::Surface& source, std::string_view material) {
  Surface surface{material};
  surface.vertices.reserve(source.positions.size());
  for (std::size_t i = 0; i < source.positions.size(); ++i)
    surface.vertices.push_back({source.positions[i], source.texture_coordinates[i]});
  surface.indices.reserve(3 * source.triangles.size());
  for (const auto& triangle : source.triangles)
    surface.indices.insert(surface.indices.end(), triangle.begin(), triangle.end());
  geometry::compute_normals(surface);
  return surface;
}

}  // namespace d3map::spatial
