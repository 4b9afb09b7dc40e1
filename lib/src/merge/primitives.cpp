// Decides for each primitive whose version is taken, in which entity, and what is added to it from the other side.
#include <fmt/format.h>

#include <algorithm>

#include "merge/plan.hpp"
#include "merge/surfaces.hpp"

namespace d3map::merge {
namespace {

class PrimitivePlanner {
 public:
  explicit PrimitivePlanner(Plan& plan) : plan_(plan) {}

  void run() {
    for (const Entity entity : plan_.base.map().entities())
      for (const Primitive old : entity.primitives())
        merge({{plan_.branches.ours->partner(old), plan_.branches.theirs->partner(old)}, old});
    for (const Side side : both_sides) {
      for (const Primitive primitive : plan_.branches[side]->arrivals()) {
        if (plan_.branches[side]->partner(primitive)) continue;
        if (side == Side::theirs && plan_.twins.theirs.contains(primitive.id())) continue;
        Lineage<Primitive> added;
        added[side] = primitive;
        take_whole(added, side);
      }
    }
    // What joins an entity does so in the order of theirs.
    std::ranges::stable_sort(plan_.primitives, {},
                             [](const PrimitiveStep& step) { return step.theirs ? step.theirs->id() : 0; });
  }

 private:
  std::size_t owner_in(const Lineage<Primitive>& node, Side side) const {
    return plan_.plan_of[side][node[side]->entity().id()];
  }
  const PrimitiveEdit* edit_of(const Lineage<Primitive>& node, Side side) const {
    return node[side] ? plan_.branches[side]->edit(*node[side]) : nullptr;
  }
  EditedPrimitive version_of(const Lineage<Primitive>& node, Side side) const {
    return {*node[side], *edit_of(node, side)};
  }

  void merge(const Lineage<Primitive>& node) {
    for (const bool stays : {true, false})
      for (const Side side : both_sides)
        if (const EntityPlan* owner = node[side] ? &plan_.entities[owner_in(node, side)] : nullptr;
            owner && owner->disputed && owner->stays == stays)
          return take_whole(node, stays ? side : other(side));
    if (node.ours && node.theirs) return merge_versions(node);

    const Side keeper = node.ours ? Side::ours : Side::theirs;
    const PrimitiveEdit* edit = edit_of(node, keeper);
    if (!edit || !edit->matters()) return take_whole(node, other(keeper));
    BySide<std::string> deeds{"removed it", "removed it"};
    deeds[keeper] = describe(version_of(node, keeper));
    note(node, Conflict::Kind::removal, "removed and changed", deeds);
    take_whole(node, plan_.favoured());
  }

  /// How strongly a side's version asks to be the one whose text is taken.
  int claim_of(const Lineage<Primitive>& node, Side side) const {
    const PrimitiveEdit* edit = edit_of(node, side);
    if (edit && edit->changes_form()) return 5;
    if (edit && edit->form == PrimitiveEdit::Form::nudged) return 4;
    if (edit && edit->retextures()) return 3;
    if (edit && edit->reparented) return 2;
    return plan_.entities[owner_in(node, side)].origin_from == side ? 1 : 0;
  }

  void merge_versions(const Lineage<Primitive>& node) {
    const BySide<const PrimitiveEdit*> edits{edit_of(node, Side::ours), edit_of(node, Side::theirs)};
    Side taken = claim_of(node, Side::theirs) > claim_of(node, Side::ours) ? Side::theirs : Side::ours;
    Side parent = edits.theirs && edits.theirs->reparented ? Side::theirs : Side::ours;
    if (!edits.ours || !edits.theirs) return add_step(node, taken, parent, {});

    const auto deeds = [&] {
      return BySide<std::string>{describe(version_of(node, Side::ours)), describe(version_of(node, Side::theirs))};
    };
    if (edits.ours->reparented && edits.theirs->reparented) {
      parent = plan_.favoured();
      if (owner_in(node, Side::ours) != owner_in(node, Side::theirs))
        note(node, Conflict::Kind::parent, "its entity", deeds());
    }
    const bool forms_clash = edits.ours->changes_form() && edits.theirs->changes_form() &&
                             !diff::same_form(edits.ours->after, edits.theirs->after, {});
    if (forms_clash) {
      taken = plan_.favoured();
      note(node, Conflict::Kind::shape, "its shape or place", deeds());
    }
    const Side giver = other(taken);
    SurfaceMerge surfaces = merge_surfaces(version_of(node, taken), version_of(node, giver), giver == plan_.favoured());
    if (!surfaces.taken_did.empty() && !forms_clash) {
      BySide<std::string> did;
      did[taken] = fmt::format("{}", fmt::join(surfaces.taken_did, ", "));
      did[giver] = fmt::format("{}", fmt::join(surfaces.giver_did, ", "));
      note(node, Conflict::Kind::texture, "its textures", did);
    }
    if (surfaces.has_homeless && giver == plan_.favoured()) return add_step(node, giver, parent, {});
    add_step(node, taken, parent, std::move(surfaces.steps));
  }

  /// The side's version, or none if it has none.
  void take_whole(const Lineage<Primitive>& node, Side side) {
    if (node[side]) return add_step(node, side, side, {});
    if (node.ours) plan_.primitives.push_back({node});
  }

  /// `parent` is the side whose entity the primitive is in.
  void add_step(const Lineage<Primitive>& node, Side taken, Side parent, std::vector<SurfaceStep> surfaces) {
    const std::size_t owner = owner_in(node, parent);
    const EntityPlan& entity = plan_.entities[owner];
    if (!entity.stays) {
      if (node.ours) plan_.primitives.push_back({node});
      return;
    }
    const bool in_own_entity = owner_in(node, taken) == owner;
    if (taken == Side::ours && in_own_entity && surfaces.empty() && !entity.origin_changes) return;

    const Side local_side = in_own_entity ? taken : parent;
    Transform to_local;
    if (!in_own_entity) to_local = edit_of(node, parent)->frame.inverse() * frame_of(node, taken);
    if (local_side != entity.origin_from)
      to_local = plan_.branches[entity.origin_from]->pivot_shift(*entity[entity.origin_from]).inverse() *
                 plan_.branches[local_side]->pivot_shift(*entity[local_side]) * to_local;
    plan_.primitives.push_back(
        {node, owner, taken, scene::record(*node[taken]).file_origin, std::move(surfaces), to_local});
  }

  Transform frame_of(const Lineage<Primitive>& node, Side side) const {
    const PrimitiveEdit* edit = edit_of(node, side);
    return edit ? edit->frame : plan_.branches[side]->frame(node[side]->entity());
  }

  void note(const Lineage<Primitive>& node, Conflict::Kind kind, std::string aspect, const BySide<std::string>& deeds) {
    const Side shown = node[plan_.favoured()] ? plan_.favoured() : other(plan_.favoured());
    const Transform to_world = placement_of(node[shown]->entity()) * edit_of(node, shown)->frame.inverse();
    const Vec3 position = to_world(edit_of(node, shown)->after.bounds.center());
    plan_.disputes.push_back(
        {{kind, subject_of(*node.base), std::move(aspect), std::nullopt, deeds.ours, deeds.theirs, position},
         std::nullopt,
         node.ours,
         node.theirs,
         node.theirs ? placement_of(node.theirs->entity()) : Transform()});
  }

  static Transform placement_of(Entity entity) { return diff::invertible_placement(entity); }

  Plan& plan_;
};

}  // namespace

void plan_primitives(Plan& plan) { PrimitivePlanner(plan).run(); }

}  // namespace d3map::merge
