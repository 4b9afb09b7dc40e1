#include "report/model_meshes.hpp"

#include <algorithm>
#include <map>

#include "assets/game.hpp"
#include "base/parallel.hpp"
#include "geometry/brush_shape.hpp"
#include "report/packed_numbers.hpp"
#include "spatial/scene_state.hpp"

namespace d3map::report {
namespace {

constexpr std::size_t model_triangle_budget = 200000, least_model_triangles = 48;

struct IndexedMesh {
  std::vector<Vec3> points;
  std::vector<std::uint32_t> indices;

  std::size_t triangles() const { return indices.size() / 3; }
};

/// Without its shadow and collision meshes. Glass and cobwebs would hide what they are on, and count only if they are
/// all that there is.
IndexedMesh drawn_mesh(Entity entity, const spatial::Appearance& appearance) {
  IndexedMesh opaque, translucent;
  appearance.meshes(entity, {}, [&](const Surface& surface, const Transform&) {
    const assets::Material& material = appearance.game()->material(surface.material);
    if (!material.drawn) return;
    IndexedMesh& mesh = material.coverage == assets::Coverage::translucent || material.decal ? translucent : opaque;
    const auto first = static_cast<std::uint32_t>(mesh.points.size());
    for (const Vertex& vertex : surface.vertices)
      mesh.points.push_back(glm::clamp(vertex.position, -geometry::world_limit, geometry::world_limit));
    for (const std::uint32_t index : surface.indices) mesh.indices.push_back(first + index);
  });
  return opaque.indices.empty() ? translucent : opaque;
}

/// Vertex clustering: the first point in each cell of a grid stands for all in it.
IndexedMesh clustered(const IndexedMesh& mesh, double cell) {
  IndexedMesh result;
  std::map<std::array<double, 3>, std::uint32_t> by_cell;
  std::vector<std::uint32_t> renumbered;
  for (const Vec3& point : mesh.points) {
    const Vec3 place = glm::round(point / cell);
    const auto [known, added] =
        by_cell.try_emplace({place.x, place.y, place.z}, static_cast<std::uint32_t>(result.points.size()));
    if (added) result.points.push_back(point);
    renumbered.push_back(known->second);
  }
  for (auto corner = mesh.indices.begin(); corner != mesh.indices.end(); corner += 3) {
    const std::uint32_t a = renumbered[corner[0]], b = renumbered[corner[1]], c = renumbered[corner[2]];
    if (a != b && b != c && c != a) result.indices.insert(result.indices.end(), {a, b, c});
  }
  return result;
}

/// The most triangles that a mesh may have for all to keep the budget.
std::size_t triangle_allowance(std::span<const IndexedMesh> meshes) {
  std::vector<std::size_t> counts;
  for (const IndexedMesh& mesh : meshes) counts.push_back(mesh.triangles());
  std::ranges::sort(counts);
  std::size_t left = model_triangle_budget;
  for (std::size_t i = 0; i < counts.size(); left -= counts[i++])
    if (const std::size_t share = left / (counts.size() - i); counts[i] > share)
      return std::max(share, least_model_triangles);
  return model_triangle_budget;
}

std::string mesh_text(const IndexedMesh& whole, std::size_t allowance) {
  IndexedMesh mesh = clustered(whole, 1 / fine_steps_per_unit);
  double cell = std::max(glm::length(geometry::bounds_of(mesh.points).size()) / 200, 1 / fine_steps_per_unit);
  while (mesh.triangles() > allowance) {
    mesh = clustered(mesh, cell);
    cell *= 1.4;
  }
  PackedNumbers numbers;
  numbers.add(std::ssize(mesh.points));
  PackedNumbers::Steps last_point{};
  for (const Vec3& point : mesh.points) numbers.add_change(last_point, point * fine_steps_per_unit);
  std::int64_t last_index = 0;
  for (const std::uint32_t index : mesh.indices) numbers.add_change(last_index, index);
  return std::move(numbers.text);
}

}  // namespace

ModelMeshes model_meshes(const LevelState& level) {
  const spatial::SceneState& state = spatial::Access::state(level.scene()).bounds_up_to_date();
  const spatial::Appearance& appearance = state.appearance();
  ModelMeshes result;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> numbers;
  std::vector<Entity> first_users;
  for (const game::Spawn& spawn : level.spawns()) {
    std::optional<std::size_t>& number = result.of_entity.emplace_back();
    const Entity entity = spawn.entity;
    if (entity.child_count() > 0 || state.entity_data(entity).lender || !state.is_visible(entity) ||
        appearance.triangle_count(entity) == 0)
      continue;
    const auto [known, added] = numbers.try_emplace({spawn.value("model"), spawn.value("skin")}, first_users.size());
    if (added) first_users.push_back(entity);
    number = known->second;
  }

  std::vector<IndexedMesh> meshes(first_users.size());
  base::parallel_for(meshes.size(), [&](std::size_t i) { meshes[i] = drawn_mesh(first_users[i], appearance); });
  const std::size_t allowance = triangle_allowance(meshes);
  result.meshes.resize(meshes.size());
  base::parallel_for(meshes.size(), [&](std::size_t i) {
    result.meshes[i] = {appearance.bounds(first_users[i], {}),
                        meshes[i].indices.empty() ? "" : mesh_text(meshes[i], allowance)};
  });
  result.simplified = static_cast<std::size_t>(
      std::ranges::count_if(meshes, [&](const IndexedMesh& mesh) { return mesh.triangles() > allowance; }));
  return result;
}

}  // namespace d3map::report
