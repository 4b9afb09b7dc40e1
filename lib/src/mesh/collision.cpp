#include "mesh/collision.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "game/origin_materials.hpp"
#include "game/spawn.hpp"
#include "geometry/surfaces.hpp"
#include "mesh/material_stages.hpp"
#include "mesh/triangles.hpp"
#include "scene/placement.hpp"
#include "spatial/model_surface.hpp"

namespace d3map::mesh {
namespace {

using assets::Content;

/// As the game does, this goes by each face's own material.
std::optional<BodyKind> blocking_kind(const assets::Contents& contents) {
  if (contents.has(Content::solid)) return BodyKind::solid;
  if (contents.has(Content::player_clip)) return BodyKind::player_clip;
  if (contents.has(Content::monster_clip)) return BodyKind::monster_clip;
  return contents.has(Content::moveable_clip) ? std::optional(BodyKind::moveable_clip) : std::nullopt;
}

/// The box that `mins` and `maxs`, or `size`, give an entity in place of its model.
std::optional<Box> own_box(const game::Spawn& spawn) {
  const Vec3 size = spawn.vector("size");
  const Box box = spawn.find("mins") && spawn.find("maxs") ? Box{spawn.vector("mins"), spawn.vector("maxs")}
                                                           : Box{size * Vec3(-0.5, -0.5, 0), size * Vec3(0.5, 0.5, 1)};
  return glm::all(glm::lessThan(box.min, box.max)) ? std::optional(box) : std::nullopt;
}

Surface box_surface(const Box& box) {
  Surface surface;
  // A corner's bits pick the maximum on X, Y and Z.
  for (unsigned corner = 0; corner < 8; ++corner)
    surface.vertices.push_back({{((corner & 1U) != 0 ? box.max : box.min).x, ((corner & 2U) != 0 ? box.max : box.min).y,
                                 ((corner & 4U) != 0 ? box.max : box.min).z},
                                Vec2(0)});
  surface.indices = {1, 5, 7, 1, 7, 3, 0, 2, 6, 0, 6, 4, 2, 3, 7, 2, 7, 6,
                     0, 4, 5, 0, 5, 1, 4, 6, 7, 4, 7, 5, 0, 1, 3, 0, 3, 2};
  geometry::compute_normals(surface);
  return surface;
}

bool is_trigger(const game::Spawn& spawn) {
  return spawn.seems_a("idTrigger") || (spawn.likely_class.empty() && spawn.class_matches("*trigger*"));
}

/// Whether the game lets the entity's shape block others when the level starts.
bool blocks(const game::Spawn& spawn) {
  using enum EntityKind;
  const EntityKind kind = spawn.kind();
  if (kind == player || kind == ai || kind == path || kind == logic || kind == location || spawn.seems_a("idItem"))
    return false;
  for (const std::string_view volume : {"idForceField", "idFuncAASObstacle", "idFuncAASPortal"})
    if (spawn.seems_a(volume)) return false;
  return spawn.flag("solid", true) && !spawn.flag("hide") && !spawn.inherits("func_clipmodel");
}

class CollisionBuilder {
 public:
  CollisionBuilder(MeshModel& model, const assets::Game& game, const HiddenFaces* hidden, std::size_t room)
      : model_(model), game_(game), classes_(&game), hidden_(hidden), room_(room) {}

  std::size_t build() {
    for (PlacedEntity& placed : model_.entities) {
      if (triangles_ > room_) break;
      placed.bodies = bodies_of(placed);
      triangles_ += placed.bodies.size();
    }
    return triangles_;
  }

 private:
  std::vector<Body> bodies_of(const PlacedEntity& placed) {
    const game::Spawn spawn = classes_.spawn(placed.entity);
    const bool is_world = scene::is_worldspawn(placed.entity) || scene::is_merged_into_world(placed.entity);
    const bool senses = !is_world && is_trigger(spawn);
    if (!is_world && !senses && !blocks(spawn)) return {};
    fit_ = {placed.to_shape};
    name_ = label_of(placed.entity);

    const std::string_view clip = is_world ? "" : spawn.value("clipmodel");
    const assets::Model* file = clip.empty() ? nullptr : game_.model(clip);
    std::optional<Entity> owner = clip.empty() ? std::nullopt : lender_named(clip);
    if (!is_world && file == nullptr && !owner) {
      if (spawn.flag("noclipmodel")) return {};
      if (const std::optional<Box> box = own_box(spawn)) return box_bodies(*box, senses);
      file = placed.owner ? nullptr : game_.model(spawn.value("model"));
    }
    if (file == nullptr && !owner) owner = placed.owner;
    if (!owner && (file == nullptr || !file->joints.empty())) return {};

    const auto make = [&] { return owner ? primitive_bodies(*owner, senses) : model_bodies(*file, senses); };
    if (placed.to_shape != Transform()) return make();
    const auto [shared, is_new] = shared_.try_emplace({owner ? owner->id() : 0, file, senses});
    if (is_new) shared->second = make();
    return shared->second;
  }

  std::optional<Entity> lender_named(std::string_view name) {
    if (lenders_.empty())
      for (const PlacedEntity& placed : model_.entities) lenders_.try_emplace(placed.entity.name(), placed.entity);
    const auto found = lenders_.find(name);
    return found != lenders_.end() && found->second.child_count() > 0 ? std::optional(found->second) : std::nullopt;
  }

  void add(std::vector<Body>& bodies, BodyKind kind, Triangles triangles) {
    if (triangles.indices.empty()) return;
    bodies.push_back({kind, model_.shapes.size()});
    Shape& shape = model_.shapes.emplace_back(Shape{name_ + '.' + std::string(name_of(kind))});
    shape.batches.emplace_back(Batch{no_material}).runs.push_back(std::move(triangles));
  }

  void append(Triangles& triangles, const Surface& surface) {
    triangles_ += surface.indices.size() / 3;
    append_surface(triangles, surface, fit_);
  }

  std::vector<Body> box_bodies(const Box& box, bool senses) {
    Triangles triangles;
    append(triangles, box_surface(box));
    std::vector<Body> bodies;
    add(bodies, senses ? BodyKind::trigger : BodyKind::solid, std::move(triangles));
    return bodies;
  }

  const assets::Contents& contents_of(std::string_view material) {
    const auto [known, is_new] = contents_.try_emplace(material);
    if (is_new) known->second = game_.material(material).contents;
    return known->second;
  }

  bool holds_water(Brush brush) {
    for (const Face face : brush.faces())
      if (contents_of(face.material()).has(Content::water)) return true;
    return false;
  }

  /// Each brush of a volume is a body of its own, since only convex shapes have an inside.
  std::vector<Body> primitive_bodies(Entity owner, bool senses) {
    std::vector<Body> bodies;
    std::map<BodyKind, Triangles> blocking;
    const geometry::DeclaresOrigin declares_origin = game::origin_materials(&game_);
    const bool has_pivot = geometry::pivot_of(owner, declares_origin).has_value();
    for (const Primitive primitive : owner.primitives()) {
      const std::optional<Brush> brush = primitive.as<Brush>();
      if (triangles_ > room_ || (has_pivot && brush && geometry::is_origin_brush(*brush, declares_origin))) continue;
      const bool is_volume = brush && (senses || holds_water(*brush));
      Triangles volume;
      const auto any_size = [](std::string_view /*material*/) { return Vec2(1); };
      geometry::for_each_surface(primitive, any_size, [&](const Surface& surface, std::size_t /*part*/) {
        if (is_volume) return append(volume, surface);
        const std::optional<BodyKind> kind = blocking_kind(contents_of(surface.material));
        if (senses || !kind) return;
        append(blocking[*kind], hidden_ != nullptr ? hidden_->shown_part(surface, primitive, false) : surface);
      });
      add(bodies, senses ? BodyKind::trigger : BodyKind::water, std::move(volume));
    }
    for (auto& [kind, triangles] : blocking) add(bodies, kind, std::move(triangles));
    return bodies;
  }

  std::vector<Body> model_bodies(const assets::Model& file, bool senses) {
    if (senses) return file.bounds.empty() ? std::vector<Body>() : box_bodies(file.bounds, true);
    const auto is_hull = [&](const assets::Surface& surface) {
      return stages_of(game_.material(surface.material)).is_collision;
    };
    const bool has_hull = std::ranges::any_of(file.surfaces, is_hull);
    std::map<BodyKind, Triangles> blocking;
    for (const assets::Surface& surface : file.surfaces) {
      const std::optional<BodyKind> kind = blocking_kind(contents_of(surface.material));
      if (kind && (!has_hull || is_hull(surface)))
        append(blocking[*kind], spatial::to_surface(surface, surface.material));
    }
    name_ = file.name;
    std::vector<Body> bodies;
    for (auto& [kind, triangles] : blocking) add(bodies, kind, std::move(triangles));
    return bodies;
  }

  MeshModel& model_;
  const assets::Game& game_;
  game::Classes classes_;
  const HiddenFaces* hidden_;
  std::size_t room_;
  std::size_t triangles_ = 0;
  /// By the entity or the file that has the shape, and whether it is a trigger's.
  std::map<std::tuple<std::uint32_t, const assets::Model*, bool>, std::vector<Body>> shared_;
  std::unordered_map<std::string_view, assets::Contents> contents_;
  std::unordered_map<std::string_view, Entity, base::HashIgnoringCase, base::SameIgnoringCase> lenders_;
  /// Of the entity at hand.
  SurfaceFit fit_;
  std::string name_;
};

}  // namespace

std::string_view name_of(BodyKind kind) {
  constexpr auto names =
      std::to_array<std::string_view>({"solid", "player_clip", "monster_clip", "moveable_clip", "trigger", "water"});
  return names.at(static_cast<std::size_t>(kind));
}

std::size_t add_collision(MeshModel& model, const assets::Game& game, const HiddenFaces* hidden, std::size_t room) {
  return CollisionBuilder(model, game, hidden, room).build();
}

}  // namespace d3map::mesh
