#include "spatial/appearance.hpp"

#include "geometry/texture_projection.hpp"
#include "scene/placement.hpp"

namespace d3map::spatial {

Box Appearance::bounds(Entity entity, const Transform& placement) const {
  if (!entity.find("origin") || scene::is_worldspawn(entity) || scene::is_merged_into_world(entity)) return {};
  return {placement.origin, placement.origin};
}

void Appearance::meshes(Entity /*entity*/, const Transform& /*placement*/,
                        const Viewable::MeshVisitor& /*visit*/) const {}

std::size_t Appearance::triangle_count(Entity /*entity*/) const { return 0; }

Vec2 Appearance::image_size(std::string_view /*material*/) const { return geometry::fallback_image_size; }

}  // namespace d3map::spatial
