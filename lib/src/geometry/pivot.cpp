#include "geometry/pivot.hpp"

#include "base/text.hpp"
#include "geometry/brush_shape.hpp"
#include "scene/placement.hpp"
#include "scene/storage.hpp"

namespace d3map::geometry {

bool is_origin_brush(Brush brush, const DeclaresOrigin& declares) {
  const scene::PrimitiveRecord& record = scene::record(brush);
  for (std::size_t face = 0; face < record.part_count; ++face)
    if (base::same_ignoring_case(record.material(face), origin_material) ||
        base::same_ignoring_case(record.material(face), quake_origin_material) ||
        (declares && declares(record.material(face))))
      return true;
  return false;
}

std::optional<Vec3> origin_brush_center(Entity entity, const DeclaresOrigin& declares) {
  BrushShaper shaper;
  Vec3 sum(0);
  double count = 0;
  for (const Brush brush : entity.brushes()) {
    const Box box = is_origin_brush(brush, declares) ? shaper.shape(brush).bounds : Box();
    if (box.empty()) continue;
    sum += box.center();
    ++count;
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

std::optional<Vec3> pivot_of(Entity entity, const DeclaresOrigin& declares) {
  if (scene::Access::storage(entity).version || scene::is_worldspawn(entity)) return std::nullopt;
  return origin_brush_center(entity, declares);
}

}  // namespace d3map::geometry
