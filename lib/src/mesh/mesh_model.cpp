#include "mesh/mesh_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <glm/matrix.hpp>
#include <map>
#include <span>
#include <unordered_map>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "geometry/surfaces.hpp"
#include "mesh/image_sizes.hpp"
#include "scene/numbering.hpp"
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

float to_float(double value) { return std::abs(value) < 1e30 ? static_cast<float>(value) + 0.0F : 0.0F; }
glm::vec3 to_float(const Vec3& v) { return {to_float(v.x), to_float(v.y), to_float(v.z)}; }

/// Some viewables of one shape, and their triangles by material.
struct Job {
  std::size_t shape = 0;
  std::span<const Viewable* const> viewables;
  Mat3 shear{1};
  std::vector<std::pair<const assets::Material*, Triangles>> runs;
};

void append(Triangles& run, const Surface& surface, const Vec2& uv_scale) {
  const auto first = static_cast<std::uint32_t>(run.vertices.size());
  // Whole repeats show nothing, and would use up the precision of a float.
  const Vec2 middle = surface.vertices.front().uv * uv_scale;
  const Vec2 repeats = glm::length(middle) > 16 ? glm::floor(middle) : Vec2(0);
  for (std::size_t i = 0; i < surface.vertices.size(); ++i) {
    const Vec2 uv = surface.vertices[i].uv * uv_scale - repeats;
    run.vertices.push_back(
        {to_float(surface.vertices[i].position), to_float(surface.normals[i]), {to_float(uv.x), to_float(uv.y)}});
  }
  for (std::size_t i = 0; i + 2 < surface.indices.size(); i += 3) {
    const std::array corners{first + surface.indices[i], first + surface.indices[i + 2],
                             first + surface.indices[i + 1]};
    const auto at = [&](std::size_t corner) { return Vec3(run.vertices[corners[corner]].position); };
    const Vec3 twice_area = glm::cross(at(1) - at(0), at(2) - at(0));
    if (glm::dot(twice_area, twice_area) > 1e-10)
      for (const std::uint32_t corner : corners) run.indices.push_back(corner);
  }
}

/// One thread's triangles by material. Its buffers serve job after job, and each job gets copies without slack.
class Collector {
 public:
  Collector(const assets::Game& game, ToolMaterials tools) : game_(game), tools_(tools) {}

  /// Null for a material that is left out. It lasts until the next call.
  Triangles* run_for(std::string_view name) {
    const assets::Material* material = shown(name);
    if (material == nullptr) return nullptr;
    const std::size_t place = places_.try_emplace(material, used_.size()).first->second;
    if (place == used_.size()) used_.push_back(material);
    if (place == runs_.size()) runs_.emplace_back();
    return &runs_[place];
  }

  /// Whether the node is a primitive with nothing but materials that are left out.
  bool leaves_out(Node node) {
    const std::optional<Primitive> primitive = node.as<Primitive>();
    if (!primitive) return false;
    const scene::PrimitiveRecord& record = scene::record(*primitive);
    for (std::size_t part = 0; part < record.part_count; ++part)
      if (shown(record.material(part)) != nullptr) return false;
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
  using Materials = std::unordered_map<std::string_view, const assets::Material*>;

  const assets::Material* shown(std::string_view name) {
    if (last_ != nullptr && last_->first == name) return last_->second;
    const auto [known, first_use] = materials_.try_emplace(name);
    if (first_use) {
      const assets::Material& material = game_.material(name);
      if (tools_ == ToolMaterials::included || !is_tool(material)) known->second = &material;
    }
    last_ = &*known;
    return known->second;
  }

  const assets::Game& game_;
  ToolMaterials tools_;
  Materials materials_;
  const Materials::value_type* last_ = nullptr;
  /// The job's materials, in the order of `runs_`.
  std::vector<const assets::Material*> used_;
  std::unordered_map<const assets::Material*, std::size_t> places_;
  std::vector<Triangles> runs_;
};

Surface sheared(Surface surface, const Mat3& shear) {
  for (Vertex& vertex : surface.vertices) vertex.position = to_float(shear * vertex.position);
  if (glm::determinant(shear) < 0) std::ranges::reverse(surface.indices);
  geometry::compute_normals(surface);
  return surface;
}

class Builder {
 public:
  Builder(const Map& map, const assets::Game& game, ToolMaterials tools, std::optional<Vec2> texture_size)
      : map_(map), game_(game), tools_(tools), scene_(spatial::Access::scene(map, &game)), sizes_(game, texture_size) {}

  Result<MeshModel> build(format::Remarks& remarks) && {
    std::vector<std::vector<const Viewable*>> by_entity(scene::id_limit(map_));
    scene_.visit(
        [&](const Viewable& viewable) { by_entity[scene::entity_of(viewable.node())->id()].push_back(&viewable); });
    for (const Entity entity : map_.entities()) place(entity, by_entity);
    base::parallel_ranges(jobs_.size(), 8, [&](std::size_t begin, std::size_t end) {
      Collector collector(game_, tools_);
      for (std::size_t job = begin; job < end; ++job) run(jobs_[job], collector);
    });
    if (triangles_ > most_triangles)
      return Error{.message = fmt::format("the mesh would have more triangles than the limit of {} million; "
                                          "look for patches with very many subdivisions",
                                          most_triangles / 1'000'000)};
    if (const Status whole = game_.status(); !whole) return whole.error();
    gather();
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
    const Mat3 shear = shears ? std::exchange(placed.placement.axes, Mat3(1)) : Mat3(1);
    if (!has_primitives && model.empty()) return;

    const std::string name = has_primitives ? label_of(owner) : std::string(model);
    const std::string key =
        has_primitives ? std::to_string(owner.id()) : fmt::format("{}\n{}", model, spawn.value("skin"));
    placed.shape = shears ? names_.size() : shared_.try_emplace(key, names_.size()).first->second;
    if (placed.shape != names_.size()) return;
    names_.push_back(name);
    const std::span<const Viewable* const> viewables = by_entity[owner.id()];
    for (std::size_t i = 0; i < viewables.size(); i += viewables_per_job)
      jobs_.push_back(
          {names_.size() - 1, viewables.subspan(i, std::min(viewables_per_job, viewables.size() - i)), shear});
  }

  /// Viewables know nothing of the stand-in for images that cannot be found.
  Vec2 uv_scale(std::string_view material) {
    return spatial::Access::state(scene_).appearance().image_size(material) / sizes_.of(material);
  }

  void run(Job& job, Collector& collector) {
    const bool shears = job.shear != Mat3(1);
    for (const Viewable* viewable : job.viewables) {
      if (triangles_ > most_triangles) return;
      if (collector.leaves_out(viewable->node())) continue;
      const std::optional<Brush> brush = viewable->node().as<Brush>();
      const bool counts_pixels = brush && scene::record(*brush).syntax >= scene::Syntax::brush_classic;
      std::size_t triangles = 0;
      viewable->meshes([&](const Surface& surface, const Transform& /*to_world*/) {
        Triangles* const into = surface.vertices.empty() ? nullptr : collector.run_for(surface.material);
        if (into == nullptr) return;
        triangles += surface.indices.size() / 3;
        const Vec2 scale = counts_pixels ? uv_scale(surface.material) : Vec2(1);
        if (shears) return append(*into, sheared(surface, job.shear), scale);
        append(*into, surface, scale);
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
  ToolMaterials tools_;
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

Result<MeshModel> build_mesh_model(const Map& map, const assets::Game& game, ToolMaterials tools,
                                   std::optional<Vec2> texture_size, format::Remarks& remarks) {
  return Builder(map, game, tools, texture_size).build(remarks);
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
