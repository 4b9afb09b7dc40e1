#include "mesh/hidden_faces.hpp"

#include "scene/placement.hpp"

namespace d3map::mesh {

Surface HiddenFaces::shown_part(Surface surface, Primitive primitive, bool two_sided) const {
  const Entity entity = primitive.entity();
  // Any other entity may move.
  if (surface.indices.empty() || !(scene::is_worldspawn(entity) || scene::is_merged_into_world(entity))) return surface;
  const Transform placement = entity.placement();
  const world::Space least = is_sealed() ? world::Space::open : world::Space::outside;
  const auto is_shown = [&](std::span<const Vec3> polygon, const Vec3& normal) {
    return world_.space_before(polygon, normal) >= least ||
           (two_sided && world_.space_before(polygon, -normal) >= least);
  };

  std::vector<Vec3> corners;
  corners.reserve(surface.vertices.size());
  for (const Vertex& vertex : surface.vertices) corners.push_back(placement(vertex.position));
  if (primitive.as<Brush>()) {
    if (!is_shown(corners, surface.normals.front())) surface.indices.clear();
    return surface;
  }
  const std::vector<std::uint32_t> all = std::exchange(surface.indices, {});
  for (std::size_t i = 0; i + 2 < all.size(); i += 3) {
    const std::array triangle{corners[all[i]], corners[all[i + 1]], corners[all[i + 2]]};
    const Vec3 across = glm::cross(triangle[2] - triangle[0], triangle[1] - triangle[0]);
    if (glm::length(across) > 0 && is_shown(triangle, glm::normalize(across)))
      surface.indices.insert(surface.indices.end(), {all[i], all[i + 1], all[i + 2]});
  }
  return surface;
}

}  // namespace d3map::mesh
