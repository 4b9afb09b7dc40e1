#include "merge/apply.hpp"

#include <algorithm>

#include "format/primitive_editor.hpp"
#include "geometry/primitive_transform.hpp"
#include "merge/graft.hpp"
#include "scene/edit.hpp"

namespace d3map::merge {
namespace {

Lineages lineages_of_ours(const Plan& plan, const Map& ours) {
  Lineages lineages(scene::id_limit(ours));
  for (scene::NodeId id = 1; id < lineages.size(); ++id) {
    Lineage<Node>& lineage = lineages[id];
    lineage.ours = scene::node_with_id(ours, id);
    lineage.base = plan.branches.ours->partner(*lineage.ours);
    if (lineage.base) lineage.theirs = plan.branches.theirs->partner(*lineage.base);
  }
  for (const auto& [id, twin] : plan.twins.ours) lineages[id].theirs = twin;
  return lineages;
}

template <typename T>
void note_lineage(Lineages& lineages, Node result, const Lineage<T>& lineage) {
  lineages.resize(std::max<std::size_t>(lineages.size(), result.id() + 1));
  lineages[result.id()] = {{lineage.ours, lineage.theirs}, lineage.base};
}

Status apply_key_step(Map& map, const EntityPlan& entity, const KeyStep& step) {
  if (!step.value) return map.remove_key(*entity.result, step.key);
  return step.as_theirs ? graft_key(map, *entity.result, *entity.theirs, *step.as_theirs)
                        : map.set_key(*entity.result, step.key, *step.value);
}

Status apply_surface_steps(Map& map, Primitive primitive, const std::vector<SurfaceStep>& steps) {
  format::PrimitiveEditor editor(primitive);
  const scene::PrimitiveRecord& record = scene::record(primitive);
  const bool is_mesh = primitive.kind() == NodeKind::mesh;
  for (const SurfaceStep& step : steps) {
    if (Status set = step.material ? editor.set_material(step.part, *step.material) : success; !set) return set;
    if (step.texture) editor.set_texture(step.part, *step.texture);
    if (step.flags) editor.replace(flags_text(primitive, step.part), std::string(*step.flags));
    if (step.coordinates.empty()) continue;
    scene::NumberReader numbers = is_mesh ? scene::vertex_numbers(record) : scene::part_numbers(record, 0);
    for (const Vec2& uv : step.coordinates) {
      numbers.skip(3);
      editor.set_numbers(numbers, std::array{uv.x, uv.y});
      if (is_mesh) numbers.skip(3);
    }
  }
  return editor.apply(map);
}

Result<Primitive> apply_primitive_step(Map& map, const PrimitiveStep& step, Entity owner) {
  const Primitive primitive = step.ours ? *step.ours : graft_primitive(map, owner, *step.theirs);
  if (primitive.entity() != owner) scene::attach(scene::Access::storage(map), primitive.id(), owner.id());
  if (step.ours && step.taken == Side::theirs) graft_text(map, primitive, *step.theirs);

  const Vec3 file_origin = scene::record(primitive).file_origin;
  set_file_origin(map, primitive, step.file_origin);
  if (const Status edited = apply_surface_steps(map, primitive, step.surfaces); !edited) return edited.error();
  if (step.to_local != Transform() || file_origin != step.file_origin)
    if (const Status moved = geometry::transform_primitive(map, primitive, step.to_local, file_origin); !moved)
      return moved.error();
  set_file_origin(map, primitive, file_origin);
  return primitive;
}

}  // namespace

Result<Lineages> apply(Plan& plan, Map& ours) {
  Lineages lineages = lineages_of_ours(plan, ours);
  for (EntityPlan& entity : plan.entities) {
    if (!entity.stays) continue;
    entity.result = entity.ours ? *entity.ours : graft_entity(ours, *entity.theirs);
    note_lineage<Entity>(lineages, *entity.result, entity);
    for (const KeyStep& step : entity.key_steps)
      if (const Status done = apply_key_step(ours, entity, step); !done) return done.error();
  }
  for (const PrimitiveStep& step : plan.primitives) {
    if (!step.owner) {
      if (const Status removed = ours.remove(*step.ours); !removed) return removed.error();
      continue;
    }
    const Result<Primitive> primitive = apply_primitive_step(ours, step, *plan.entities[*step.owner].result);
    if (!primitive) return primitive.error();
    if (!step.ours) note_lineage<Primitive>(lineages, *primitive, step);
  }
  for (const EntityPlan& entity : plan.entities)
    if (const Status removed = entity.ours && !entity.stays ? ours.remove(*entity.ours) : success; !removed)
      return removed.error();
  return lineages;
}

void adopt_their_order(Map& result, const Lineages& lineages) {
  const auto rank = [&](Node node) {
    return lineages[node.id()].theirs ? lineages[node.id()].theirs->id() : scene::no_node;
  };
  const auto sort_children = [&](Node parent) {
    std::vector<Node> children(parent.children().begin(), parent.children().end());
    if (std::ranges::is_sorted(children, {}, rank)) return;
    std::ranges::stable_sort(children, {}, rank);
    for (const Node child : children) move_to_end(result, child);
  };
  sort_children(result.root());
  for (const Entity entity : result.entities()) sort_children(entity);
}

}  // namespace d3map::merge
