#include "spatial/size_limits.hpp"

#include <fmt/format.h>

#include <unordered_map>
#include <vector>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "geometry/patch_surface.hpp"
#include "scene/numbering.hpp"

namespace d3map::spatial {
namespace {

/// Adds up `size_of` for each entity with primitives, and again for each entity that shows them. Gives the entity at
/// which the sum passes the limit.
template <typename SizeOf>
std::optional<Entity> first_past(const Map& map, std::size_t limit, const SizeOf& size_of) {
  std::unordered_map<std::string_view, std::size_t, base::HashIgnoringCase, base::SameIgnoringCase> by_model;
  std::vector<Entity> without_primitives;
  std::size_t total = 0, largest = 0;
  for (const Entity entity : map.entities()) {
    if (entity.child_count() == 0) {
      without_primitives.push_back(entity);
      continue;
    }
    const std::size_t size = size_of(entity);
    total += size;
    if (total > limit) return entity;
    if (entity.name().empty()) continue;
    by_model.try_emplace(entity.name(), size);
    largest = std::max(largest, size);
  }
  if (total + largest * without_primitives.size() <= limit) return std::nullopt;
  for (const Entity entity : without_primitives) {
    if (const auto shown = by_model.find(entity.value("model")); shown != by_model.end()) total += shown->second;
    if (total > limit) return entity;
  }
  return std::nullopt;
}

Error refusal_at(Entity entity, const Map& map, std::string message) {
  Error error = scene::source(map).error_at(scene::node_record(entity).extent.begin, std::move(message));
  error.entity = entity.index();
  return error;
}

}  // namespace

Status check_copies(const Map& map) {
  const std::optional<Entity> last = first_past(map, limits::file_bytes, [](Entity entity) {
    const scene::Extent& extent = scene::node_record(entity).extent;
    return static_cast<std::size_t>(extent.end - extent.begin);
  });
  if (!last) return success;
  return refusal_at(*last, map,
                    fmt::format("with the primitives that entities show by naming another as their \"model\", the map "
                                "is larger than the limit of {} MiB",
                                limits::file_bytes >> 20));
}

Status check_surfaces(const Map& map) {
  if (Status fits = check_copies(map); !fits) return fits;
  const std::vector<Primitive> primitives = scene::all_primitives(map);
  std::vector<std::uint32_t> vertices(scene::id_limit(map));
  base::parallel_ranges(primitives.size(), 1024, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i)
      if (const std::optional<Patch> patch = primitives[i].as<Patch>())
        vertices[patch->id()] = static_cast<std::uint32_t>(geometry::most_vertices(*patch));
  });
  const std::optional<Entity> last = first_past(map, limits::patch_vertices, [&](Entity entity) {
    std::size_t sum = 0;
    for (const Primitive primitive : entity.primitives()) sum += vertices[primitive.id()];
    return sum;
  });
  if (!last) return success;
  return refusal_at(*last, map,
                    fmt::format("the patches up to this entity have more vertices than the limit of {} million; look "
                                "for very many subdivisions, or control points that are far astray",
                                limits::patch_vertices / 1'000'000));
}

}  // namespace d3map::spatial
