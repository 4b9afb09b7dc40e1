#include "mesh/mesh_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <span>
#include <unordered_map>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "game/origin_materials.hpp"
#include "geometry/planeless_faces.hpp"
#include "mesh/collision.hpp"
#include "mesh/image_sizes.hpp"
#include "mesh/material_stages.hpp"
#include "mesh/triangles.hpp"
#include "scene/numbering.hpp"
#include "scene/placement.hpp"
#include "spatial/scene_state.hpp"

namespace d3map::mesh {
namespace {

constexpr std::size_t viewables_per_job = 256;

bool is_tool(const assets::Material& material) {
  const bool by_name = material.name.starts_with("textures/common/") || material.name.starts_with("textures/editor/");
  return !material.drawn || (by_name && material.source != assets::MaterialSource::declared);
}

/// Editors write rotations with six digits, so right angles are only nearly right.
bool is_free_of_shear(const Mat3& axes) {
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 &one = axes[axis], &next = axes[(axis + 1) % 3];
    const double lengths = glm::length(one) * glm::length(next);
    if (!(lengths > 1e-12 && lengths < 1e12 && std::abs(glm::dot(one, next)) < 1e-4 * lengths)) return false;
  }
  return true;
}

/// In units: enough for a depth buffer, and too little to see.
constexpr double decal_lift = 0.25;

/// Some viewables of one shape, and their triangles by material.
struct Job {
  std::size_t shape = 0;
  std::span<const Viewable* const> viewables;
  Transform to_shape;
  /// For primitives. A model's viewable applies its skin itself.
  std::string_view skin;
  std::vector<std::pair<const assets::Material*, Triangles>> runs;
};

/// A material that is exported, and what it means for its triangles.
struct Shown {
  const assets::Material* material = nullptr;
  bool keeps_repeats = false;
};

/// One thread's triangles by material. Its buffers serve job after job, and each job gets copies without slack.
class Collector {
 public:
  Collector(const assets::Game& game, const MeshOptions& options) : game_(game), options_(options) {}

  void use_skin(std::string_view skin) {
    if (std::exchange(skin_, skin) == skin) return;
    materials_.clear();
    last_ = nullptr;
  }

  /// Without a material if it is left out.
  Shown shown(std::string_view name) {
    if (last_ != nullptr && last_->first == name) return last_->second;
    const auto [known, first_use] = materials_.try_emplace(name);
    if (first_use) {
      const assets::Material& material = game_.skinned(name, skin_);
      if (options_.tools == ToolMaterials::included || !is_tool(material))
        known->second = {&material, options_.dressed && scales_texture(material)};
    }
    last_ = &*known;
    return known->second;
  }

  /// It lasts until the next call.
  Triangles& run_for(const assets::Material* material) {
    const std::size_t place = places_.try_emplace(material, used_.size()).first->second;
    if (place == used_.size()) used_.push_back(material);
    if (place == runs_.size()) runs_.emplace_back();
    return runs_[place];
  }

  /// Whether the node is a primitive with nothing but materials that are left out.
  bool leaves_out(Node node) {
    const std::optional<Primitive> primitive = node.as<Primitive>();
    if (!primitive) return false;
    const scene::PrimitiveRecord& record = scene::record(*primitive);
    for (std::size_t part = 0; part < record.part_count; ++part)
      if (shown(record.material(part)).material != nullptr) return false;
    return true;
  }

  void hand_to(Job& job) {
    for (std::size_t i = 0; i < used_.size(); ++i) {
      if (!runs_[i].indices.empty()) job.runs.emplace_back(used_[i], runs_[i]);
      runs_[i].vertices.clear();
      runs_[i].indices.clear();
    }
    for (const assets::Material* material : used_) places_.erase(material);
    used_.clear();
  }

 private:
  using Materials = std::unordered_map<std::string_view, Shown>;

  static bool scales_texture(const assets::Material& material) {
    return std::ranges::any_of(stages_of(material).stages,
                               [](const MaterialStage& stage) { return stage.mapping.scale != Vec2(1); });
  }

  const assets::Game& game_;
  const MeshOptions& options_;
  std::string_view skin_;
  Materials materials_;
  const Materials::value_type* last_ = nullptr;
  /// The job's materials, in the order of `runs_`.
  std::vector<const assets::Material*> used_;
  std::unordered_map<const assets::Material*, std::size_t> places_;
  std::vector<Triangles> runs_;
};

class Builder {
 public:
  Builder(const Map& map, const assets::Game& game, const MeshOptions& options)
      : map_(map),
        game_(game),
        options_(options),
        scene_(spatial::Access::scene(map, &game)),
        sizes_(game, options.texture_size) {
    if (options.visible_only) hidden_.emplace(map, game);
  }

  Result<MeshModel> build(format::Remarks& remarks) && {
    std::vector<std::vector<const Viewable*>> by_entity(scene::id_limit(map_));
    scene_.visit(
        [&](const Viewable& viewable) { by_entity[scene::entity_of(viewable.node())->id()].push_back(&viewable); });
    for (const Entity entity : map_.entities()) place(entity, by_entity);
    base::parallel_ranges(jobs_.size(), 8, [&](std::size_t begin, std::size_t end) {
      Collector collector(game_, options_);
      for (std::size_t job = begin; job < end; ++job) run(jobs_[job], collector);
    });
    gather();
    model_.has_collision = options_.collision;
    if (options_.collision && triangles_ <= most_triangles)
      triangles_ += add_collision(model_, game_, hidden_ ? &*hidden_ : nullptr, most_triangles - triangles_);
    if (triangles_ > most_triangles)
      return Error{.message = fmt::format("the mesh would have more triangles than the limit of {} million; "
                                          "look for patches with very many subdivisions",
                                          most_triangles / 1'000'000)};
    if (const Status whole = game_.status(); !whole) return whole.error();
    if (hidden_ && !hidden_->is_sealed())
      remarks.add(format::Weight::note, "the map is not sealed, so faces toward the void are kept");
    for (const Face face : geometry::planeless_faces(map_))
      remarks.count(format::Weight::note, "faces left out, as their three points give no plane", face.brush());
    count_missing_models(remarks);
    sizes_.report(remarks);
    return std::move(model_);
  }

 private:
  void place(Entity entity, const std::vector<std::vector<const Viewable*>>& by_entity) {
    const spatial::SceneState::EntityData& data = spatial::Access::state(scene_).entity_data(entity);
    PlacedEntity& placed = model_.entities.emplace_back(PlacedEntity{entity, std::nullopt, data.placement});
    const Entity owner = data.lender.value_or(entity);
    const game::Spawn spawn = spatial::Access::state(scene_).spawn(entity);
    const std::string_view model = spawn.value("model");
    const bool has_primitives = owner.child_count() > 0, shears = !is_free_of_shear(placed.placement.axes);
    const Vec3 pivot =
        options_.at_pivots ? geometry::pivot_of(owner, game::origin_materials(&game_)).value_or(Vec3(0)) : Vec3(0);
    placed.placement.origin = placed.placement(pivot);
    const Mat3 shear = shears ? std::exchange(placed.placement.axes, Mat3(1)) : Mat3(1);
    placed.to_shape = {shear, Vec3(0) - shear * pivot};
    if (has_primitives) placed.owner = owner;
    if (!has_primitives && model.empty()) return;

    const std::string name = has_primitives ? label_of(owner) : std::string(model);
    const std::string_view skin =
        scene::is_worldspawn(entity) || scene::is_merged_into_world(entity) ? "" : spawn.value("skin");
    const std::string key =
        has_primitives ? fmt::format("\n{}\n{}", owner.id(), skin) : fmt::format("{}\n{}", model, skin);
    placed.shape = shears ? names_.size() : shared_.try_emplace(key, names_.size()).first->second;
    if (placed.shape != names_.size()) return;
    names_.push_back(name);
    const std::span<const Viewable* const> viewables = by_entity[owner.id()];
    for (std::size_t i = 0; i < viewables.size(); i += viewables_per_job)
      jobs_.push_back({names_.size() - 1, viewables.subspan(i, std::min(viewables_per_job, viewables.size() - i)),
                       placed.to_shape, has_primitives && game_.skin(skin) != nullptr ? skin : ""});
  }

  /// Viewables know nothing of the stand-in for images that cannot be found.
  Vec2 uv_scale(std::string_view material) {
    return spatial::Access::state(scene_).appearance().image_size(material) / sizes_.of(material);
  }

  void run(Job& job, Collector& collector) {
    collector.use_skin(job.skin);
    for (const Viewable* viewable : job.viewables) {
      if (triangles_ > most_triangles) return;
      if (collector.leaves_out(viewable->node())) continue;
      const std::optional<Brush> brush = viewable->node().as<Brush>();
      const bool counts_pixels = brush && scene::record(*brush).syntax >= scene::Syntax::brush_classic;
      std::size_t triangles = 0;
      viewable->meshes([&](const Surface& surface, const Transform& /*to_world*/) {
        const auto [material, keeps_repeats] = collector.shown(surface.material);
        if (material == nullptr || surface.vertices.empty()) return;
        triangles += surface.indices.size() / 3;
        const SurfaceFit fit{job.to_shape, counts_pixels ? uv_scale(surface.material) : Vec2(1), keeps_repeats,
                             options_.lifts_decals && material->decal ? decal_lift : 0};
        const std::optional<Primitive> primitive = viewable->node().as<Primitive>();
        if (!hidden_ || !primitive) return append_surface(collector.run_for(material), surface, fit);
        append_surface(collector.run_for(material), hidden_->shown_part(surface, *primitive, material->two_sided), fit);
      });
      triangles_ += triangles;
    }
    collector.hand_to(job);
  }

  /// Sorts the jobs' runs into batches, and numbers the shapes and materials that have triangles.
  void gather() {
    std::vector<std::optional<std::size_t>> shape_numbers(names_.size());
    std::unordered_map<std::string_view, std::size_t> material_numbers;
    std::map<std::size_t, std::size_t> batch_numbers;
    for (Job& job : jobs_) {
      for (auto& [material, triangles] : job.runs) {
        if (!shape_numbers[job.shape]) {
          shape_numbers[job.shape] = model_.shapes.size();
          model_.shapes.push_back({std::move(names_[job.shape])});
          batch_numbers.clear();
        }
        const std::size_t number = material_numbers.try_emplace(material->name, model_.materials.size()).first->second;
        if (number == model_.materials.size()) model_.materials.push_back(material);
        std::vector<Batch>& batches = model_.shapes.back().batches;
        const auto [place, added] = batch_numbers.try_emplace(number, batches.size());
        if (added) batches.push_back({number});
        batches[place->second].runs.push_back(std::move(triangles));
      }
    }
    for (PlacedEntity& placed : model_.entities)
      if (placed.shape) placed.shape = shape_numbers[*placed.shape];
  }

  void count_missing_models(format::Remarks& remarks) const {
    for (const PlacedEntity& placed : model_.entities) {
      if (placed.shape || placed.entity.child_count() > 0) continue;
      const std::string_view name = spatial::Access::state(scene_).spawn(placed.entity).value("model");
      if (name.empty() || base::ends_ignoring_case(name, ".prt") || name == placed.entity.name() ||
          spatial::Access::state(scene_).entity_data(placed.entity).lender)
        continue;
      if (const assets::Model* model = game_.model(name);
          model == nullptr || model->surfaces.empty() || model->surfaces.front().triangles.empty())
        remarks.count(format::Weight::loss, "entities without a mesh, as the game data lacks their model",
                      placed.entity);
    }
  }

  const Map& map_;
  const assets::Game& game_;
  const MeshOptions& options_;
  std::optional<HiddenFaces> hidden_;
  Scene scene_;
  ImageSizes sizes_;
  MeshModel model_;
  /// Of the shapes, some of which may turn out empty.
  std::vector<std::string> names_;
  std::unordered_map<std::string, std::size_t> shared_;
  std::vector<Job> jobs_;
  std::atomic<std::size_t> triangles_ = 0;
};

}  // namespace

Result<MeshModel> build_mesh_model(const Map& map, const assets::Game& game, const MeshOptions& options,
                                   format::Remarks& remarks) {
  return Builder(map, game, options).build(remarks);
}

std::string label_of(Entity entity) {
  if (!entity.name().empty()) return std::string(entity.name());
  return entity.index() == 0 ? std::string(entity.classname())
                             : fmt::format("{}_{}", entity.classname(), entity.index());
}

Vec3 stand_in_color(const assets::Material& material) {
  std::uint32_t hash = 2166136261;  // FNV-1a, which is the same everywhere
  for (const char c : material.name) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619;
  return (Vec3(hash % 41, hash / 41 % 41, hash / 1681 % 41) + 40.0) / 100.0;
}

}  // namespace d3map::mesh
