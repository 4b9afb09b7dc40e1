#include "world/drawn_faces.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "base/text.hpp"
#include "scene/placement.hpp"
#include "world/plane_table.hpp"

namespace d3map::world {
namespace {

bool can_fight(const assets::Material& material) {
  if (material.source == assets::MaterialSource::unknown)
    return !base::matches_glob(material.name, "*decal*") && !material.name.starts_with("textures/common/") &&
           !material.name.starts_with("textures/editor/");
  return material.drawn && !material.decal;
}

/// Decals are made as one face of a brush of nodraw. If that face's material is unknown, it may well be one.
bool may_be_decal(const PlacedBrush& placed, const Materials& materials) {
  std::size_t unknown = 0;
  for (const geometry::MaterialId id : std::span(placed.materials, placed.shape->sides.size())) {
    const assets::Material& material = materials[id];
    if (material.source == assets::MaterialSource::unknown) {
      if (++unknown > 1) return false;
    } else if (material.drawn || material.seals()) {
      return false;
    }
  }
  return true;
}

FlatFace flatten(const PlacedBrush& placed, DrawnFace face, int axis) {
  const int u = (axis + 1) % 3, v = (axis + 2) % 3;
  FlatFace flat{Vec2(std::numeric_limits<double>::infinity()), Vec2(-std::numeric_limits<double>::infinity()), face};
  const auto add = [&](const Vec3& point) {
    const double x = (&point.x)[u], y = (&point.x)[v];
    flat.low = {std::min(flat.low.x, x), std::min(flat.low.y, y)};
    flat.high = {std::max(flat.high.x, x), std::max(flat.high.y, y)};
  };
  if (placed.is_upright_box) {
    add(placed.place(placed.shape->bounds.min));
    add(placed.place(placed.shape->bounds.max));
  } else {
    for (const Vec3& point : placed.shape->polygon(placed.shape->sides[face.face])) add(placed.place(point));
  }
  return flat;
}

}  // namespace

DrawnFaces::DrawnFaces(const geometry::Shapes& shapes, const assets::Game& game, std::span<const Presence> presence)
    : placements_(presence.size()) {
  const Materials materials(shapes, game);
  place_brushes(shapes, materials, presence);
  sort_faces(shapes, materials);
}

void DrawnFaces::place_brushes(const geometry::Shapes& shapes, const Materials& materials,
                               std::span<const Presence> presence) {
  std::vector<Box> screen_boxes;
  std::size_t number = 0;
  for (const Entity entity : shapes.map().entities()) {
    const Presence when = presence[number];
    Transform& placement = placements_[number++];
    if (when.modes == 0 || entity.child_count() == 0) continue;
    placement = scene::placement(entity);
    // A mirroring turns the faces inside out, and a flattening leaves them no planes.
    if (!(glm::dot(glm::cross(placement.axes[0], placement.axes[1]), placement.axes[2]) > 1e-9)) continue;
    const Transform* to_world = placement == Transform() ? nullptr : &placement;
    const bool screens = when.fixed && !is_part_of_world(entity);
    for (const Brush brush : entity.brushes()) {
      const geometry::BrushShape& shape = shapes.shape(brush);
      const std::span<const geometry::MaterialId> ids = shapes.materials(brush);
      if (shape.bounds.empty()) continue;
      if (screens &&
          std::ranges::all_of(ids,
                              [&](geometry::MaterialId id) { return materials[id].seals() || !materials[id].drawn; }) &&
          std::ranges::any_of(ids, [&](geometry::MaterialId id) { return materials[id].drawn; })) {
        screens_.push_back(static_cast<std::uint32_t>(brushes_.size()));
        screen_boxes.push_back(placement(shape.bounds));
      }
      brushes_.push_back(
          {brush, &shape, ids.data(), to_world, when.modes, placement.axes == Mat3(1) && is_upright_box(shape)});
    }
  }
  screen_index_ = BoxIndex(screen_boxes);
}

void DrawnFaces::sort_faces(const geometry::Shapes& shapes, const Materials& materials) {
  std::vector<char> fights(shapes.materials().size());
  for (geometry::MaterialId id = 0; id < fights.size(); ++id) fights[id] = can_fight(materials[id]) ? 1 : 0;

  PlaneTable planes;
  std::vector<std::pair<std::uint32_t, DrawnFace>> found;
  found.reserve(6 * brushes_.size());
  for (std::uint32_t number = 0; number < brushes_.size(); ++number) {
    const PlacedBrush& placed = brushes_[number];
    if (may_be_decal(placed, materials)) continue;
    for (std::uint32_t face = 0; face < placed.shape->sides.size(); ++face) {
      if (fights[placed.materials[face]] == 0 || placed.shape->sides[face].vertex_count < 3) continue;
      const Plane plane = placed.plane(face);
      const PlaneId id = planes.add(plane);
      found.push_back({2 * id + (glm::dot(planes[id].plane.normal, plane.normal) > 0 ? 0U : 1U), {number, face}});
    }
  }
  first_faces_.resize(2 * planes.size() + 1);
  for (const auto& [plane, face] : found) ++first_faces_[plane];
  std::partial_sum(first_faces_.begin(), first_faces_.end(), first_faces_.begin());
  faces_.resize(found.size());
  // The shapes are read here, in the order in which they lie in memory. Plane by plane, each read misses the cache.
  for (const auto& [plane, face] : found)
    faces_[--first_faces_[plane]] = flatten(brushes_[face.brush], face, main_axis(planes[plane / 2].plane.normal));
}

void DrawnFaces::screens_touching(const Box& box, base::FunctionRef<bool(const PlacedBrush&)> visit) const {
  screen_index_.touching(box, [&](std::uint32_t screen) { return visit(brushes_[screens_[screen]]); });
}

}  // namespace d3map::world
