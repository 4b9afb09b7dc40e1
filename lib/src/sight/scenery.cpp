#include "sight/scenery.hpp"

#include <glm/matrix.hpp>
#include <map>
#include <unordered_map>

#include "assets/game.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "geometry/patch_surface.hpp"
#include "geometry/surfaces.hpp"
#include "scene/placement.hpp"
#include "spatial/movers.hpp"

namespace d3map::sight {
namespace {

constexpr double small_radius = 32, usual_radius = 128, large_radius = 256;

/// For a model that is not to be had, going by its entity's kind and the folders of the base games.
double presumed_radius(const game::Spawn& spawn, std::string_view model) {
  const auto has = [&](std::string_view pattern) { return base::matches_glob(model, pattern); };
  if (has("*/modules/*") || has("*/buildings/*") || has("*/tree*") || has("*_tree*") || has("*/nautical/*"))
    return large_radius;
  const EntityKind kind = spawn.kind();
  const bool is_small = kind == EntityKind::item || kind == EntityKind::light || spawn.seems_a("CFrobHandle") ||
                        has("*/lights/*") || has("*/kitchen/*") || has("*/loot/*") || has("*/readables/*") ||
                        has("*/tools/*");
  return is_small ? small_radius : usual_radius;
}

/// For an entity without a `model`, whether a class that the game's data does not tell of may give it one.
bool may_have_model(const game::Spawn& spawn) {
  if (spawn.lacks("model") || spawn.core != nullptr) return false;
  return !spawn.class_matches("info_*") && !spawn.class_matches("light_*") && !spawn.class_matches("*settings*") &&
         !spawn.class_matches("*_info");
}

}  // namespace

class Scenery::Builder {
 public:
  Builder(Scenery& scenery, const geometry::Shapes& shapes, const assets::Game& game)
      : scenery_(scenery), shapes_(shapes), game_(game) {}

  void build() {
    for (const std::string_view name : shapes_.materials()) scenery_.looks_.push_back(look_of(game_.material(name)));
    for (const game::Spawn& spawn : scenery_.spawns_)
      if (spawn.entity.child_count() > 0 && !spawn.name.empty()) brush_models_.try_emplace(spawn.name, spawn.entity);
    for (const game::Spawn& spawn : scenery_.spawns_)
      if (const Roles role = role_of(spawn); role != 0) plan(spawn, role);
    base::parallel_ranges(to_fill_.size(), 16, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) to_fill_[i]();
    });
    scenery_.bodies_.reserve(plans_.size());
    scenery_.by_entity_.resize(scenery_.spawns_.size());
    for (const Plan& each : plans_) place(each);
    index();
  }

 private:
  struct Model {
    const TriangleMesh* mesh = nullptr;
    /// Null if the game does not have it.
    const assets::Model* source = nullptr;
  };
  struct Plan {
    const game::Spawn* spawn;
    Roles role;
    /// The entity whose primitives it shows, or else the model.
    std::optional<Entity> owner;
    const Model* model = nullptr;
  };

  static Look look_of(const assets::Material& material) { return {&material, traits_of(material)}; }

  void plan(const game::Spawn& spawn, Roles role) {
    const std::string_view name = spawn.value("model");
    const auto owner = brush_models_.find(name);
    if (role == role::world || owner != brush_models_.end()) {
      plans_.push_back({&spawn, role, role == role::world ? spawn.entity : owner->second});
      for (const Primitive primitive : plans_.back().owner->primitives())
        if (primitive.kind() != NodeKind::brush) plan_mesh(primitive);
    } else if (name.empty() ? may_have_model(spawn) : !base::ends_ignoring_case(name, ".prt")) {
      plans_.push_back({&spawn, role, {}, &plan_model(name, spawn.value("skin"))});
    }
  }

  void plan_mesh(Primitive primitive) {
    const auto [entry, added] = meshes_.try_emplace(primitive.id());
    if (!added) return;
    TriangleMesh& mesh = scenery_.meshes_.emplace_back();
    entry->second = &mesh;
    to_fill_.emplace_back([this, primitive, &mesh] {
      const auto look = [&](std::size_t part) { return scenery_.looks_[shapes_.materials(primitive)[part]]; };
      if (const std::optional<Patch> patch = primitive.as<Patch>()) {
        const geometry::Grid grid = geometry::tessellate(*patch);
        return mesh.add(grid.points, grid.triangles(), look(0));
      }
      geometry::for_each_surface(
          primitive, [](std::string_view) { return geometry::fallback_image_size; },
          [&](const Surface& surface, std::size_t part) { mesh.add(surface.vertices, surface.indices, look(part)); });
    });
  }

  const Model& plan_model(std::string_view name, std::string_view skin) {
    const auto [entry, added] = models_.try_emplace({name, skin});
    Model& model = entry->second;
    if (!added || name.empty()) return model;
    TriangleMesh& mesh = scenery_.meshes_.emplace_back();
    model.mesh = &mesh;
    to_fill_.emplace_back([this, name, skin, &mesh, &model] {
      model.source = game_.model(name);
      if (model.source != nullptr) fill(mesh, *model.source, skin.empty() ? model.source->skin : skin);
    });
    return model;
  }

  void fill(TriangleMesh& mesh, const assets::Model& model, std::string_view skin) const {
    const auto is_collision = [](const assets::Surface& surface) {
      return base::matches_glob(surface.material, "*common/collision*");
    };
    // A model that has a surface for collision collides with that alone.
    const bool has_collision = std::ranges::any_of(model.surfaces, is_collision);
    for (const assets::Surface& surface : model.surfaces) {
      if (surface.triangles.empty()) continue;
      Look look = look_of(game_.skinned(surface.material, skin));
      if (has_collision && !is_collision(surface)) look.traits &= static_cast<Traits>(~trait::collides);
      std::vector<Vertex> vertices;
      vertices.reserve(surface.positions.size());
      for (std::size_t i = 0; i < surface.positions.size(); ++i)
        vertices.push_back({surface.positions[i], surface.texture_coordinates[i]});
      std::vector<std::uint32_t> indices;
      for (const auto& triangle : surface.triangles) indices.insert(indices.end(), triangle.begin(), triangle.end());
      mesh.add(vertices, indices, look);
    }
  }

  void place(const Plan& plan) {
    const game::Spawn& spawn = *plan.spawn;
    const Transform to_world = spatial::rest_pose(spawn).to_parent();
    if (!(std::abs(glm::determinant(to_world.axes)) > 1e-9)) return;
    if (plan.model != nullptr && (plan.model->mesh == nullptr || plan.model->mesh->triangles().empty()))
      return add_unknown(spawn, plan.model->source, to_world);

    Body& body =
        scenery_.bodies_.emplace_back(Body{.spawn = &spawn,
                                           .role = plan.role,
                                           .modes = modes_of(spawn),
                                           .is_turned = to_world.axes != Mat3(1),
                                           .to_world = to_world,
                                           .to_local = to_world.inverse(),
                                           .first_piece = static_cast<std::uint32_t>(scenery_.pieces_.size())});
    scenery_.by_entity_[spawn.entity.index()] = &body;
    if (plan.role != role::world && (!spawn.flag("solid", true) || spawn.flag("noclipmodel")))
      body.allowed = static_cast<Traits>(~trait::collides);
    if (plan.model != nullptr) return add(body, {.body = &body, .node = spawn.entity, .mesh = plan.model->mesh});
    for (const Primitive primitive : plan.owner->primitives()) {
      Piece piece{.body = &body, .node = *plan.owner == spawn.entity ? Node(primitive) : Node(spawn.entity)};
      if (const std::optional<Brush> brush = primitive.as<Brush>()) {
        piece.shape = &shapes_.shape(*brush);
        piece.materials = shapes_.materials(*brush).data();
      } else {
        piece.mesh = meshes_.at(primitive.id());
      }
      add(body, piece);
    }
  }

  void add(Body& body, Piece piece) {
    const Box local = piece.mesh != nullptr ? piece.mesh->bounds() : piece.shape->bounds;
    if (local.empty()) return;
    piece.bounds =
        body.is_turned ? body.to_world(local) : Box{local.min + body.to_world.origin, local.max + body.to_world.origin};
    if (!Box{Vec3(-geometry::world_limit), Vec3(geometry::world_limit)}.contains(piece.bounds.center()) ||
        !spatial::Bvh::can_hold(piece.bounds))
      return;
    if (piece.mesh != nullptr) {
      piece.traits = piece.mesh->traits() & body.allowed;
    } else {
      for (std::size_t face = 0; face < piece.shape->sides.size(); ++face)
        piece.traits |= scenery_.look(piece, face).traits;
    }
    if (piece.traits == 0) return;
    body.traits |= piece.traits;
    body.bounds.add(piece.bounds);
    ++body.piece_count;
    scenery_.pieces_.push_back(piece);
  }

  void add_unknown(const game::Spawn& spawn, const assets::Model* model, const Transform& to_world) {
    Unknown unknown{spawn.entity, {to_world.origin, to_world.origin}, presumed_radius(spawn, spawn.value("model"))};
    if (model != nullptr && !model->bounds.empty()) unknown = {spawn.entity, to_world(model->bounds), 0};
    if (spatial::Bvh::can_hold(unknown.core)) scenery_.unknowns_.push_back(unknown);
  }

  void index() {
    std::vector<spatial::Bvh::Item> items;
    items.reserve(scenery_.pieces_.size());
    for (std::uint32_t i = 0; i < scenery_.pieces_.size(); ++i) items.push_back({scenery_.pieces_[i].bounds, i});
    scenery_.piece_index_ = spatial::Bvh(items);
    items.clear();
    for (std::uint32_t i = 0; i < scenery_.unknowns_.size(); ++i)
      items.push_back({scenery_.unknowns_[i].core.grown(scenery_.unknowns_[i].radius), i});
    scenery_.unknown_index_ = spatial::Bvh(items);
  }

  Scenery& scenery_;
  const geometry::Shapes& shapes_;
  const assets::Game& game_;
  std::unordered_map<std::string_view, Entity, base::HashIgnoringCase, base::SameIgnoringCase> brush_models_;
  /// By the primitive's id.
  std::unordered_map<std::uint32_t, const TriangleMesh*> meshes_;
  /// By name and skin.
  std::map<std::pair<std::string_view, std::string_view>, Model> models_;
  std::vector<std::function<void()>> to_fill_;
  std::vector<Plan> plans_;
};

Scenery::Scenery(const geometry::Shapes& shapes, const assets::Game& game, std::span<const game::Spawn> spawns)
    : profile_(game.profile()), spawns_(spawns) {
  Builder(*this, shapes, game).build();
}

const Body* Scenery::body_of(Entity entity) const { return by_entity_[entity.index()]; }

Look Scenery::look(const Piece& brush, std::size_t face) const {
  Look look = looks_[brush.materials[face]];
  look.traits &= brush.body->allowed;
  if ((look.traits & trait::caulk) != 0 && brush.body->role == role::world) look.traits |= trait::opaque;
  return look;
}

}  // namespace d3map::sight
