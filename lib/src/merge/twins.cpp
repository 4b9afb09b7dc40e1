// Finds what both sides have added alike, so that it is kept once.
#include <algorithm>

#include "base/text.hpp"
#include "diff/hash.hpp"
#include "diff/keys.hpp"
#include "diff/similarity.hpp"
#include "merge/plan.hpp"

namespace d3map::merge {
namespace {

using PrimitivePairs = std::vector<BySide<std::optional<Primitive>>>;

/// Equal for entities of the two sides that are, or may be, the same.
std::uint64_t identity_of(Entity entity, const Branch& branch) {
  if (const std::optional<Entity> was = branch.partner(entity)) return diff::Hash().word(was->id()).value();
  if (!entity.name().empty()) return diff::Hash().text(entity.name()).value();
  diff::Hash hash;
  for (const Primitive primitive : entity.primitives()) hash.word(diff::hash_values(primitive));
  return hash.word(diff::hash_keys(entity, [](const KeyValue&) { return true; })).value();
}

std::vector<diff::Candidate> describe_arrivals(const Branch& branch) {
  std::vector<diff::Candidate> candidates;
  for (const Primitive primitive : branch.arrivals()) {
    const Entity entity = primitive.entity();
    if (candidates.empty() || candidates.back().primitive.entity() != entity) {
      candidates.push_back({primitive, identity_of(entity, branch), branch.frame(entity)});
    } else {
      candidates.push_back({primitive, candidates.back().owner, candidates.back().carried});
    }
  }
  base::parallel_ranges(candidates.size(), 64, [&](std::size_t begin, std::size_t end) {
    geometry::BrushShaper shaper;
    for (diff::Candidate& candidate : std::span(candidates).subspan(begin, end - begin))
      candidate.content = content_in(candidate.primitive, candidate.carried, shaper);
  });
  return candidates;
}

PrimitivePairs pair_arrivals(const Plan& plan) {
  if (plan.branches.ours->arrivals().empty() || plan.branches.theirs->arrivals().empty()) return {};
  std::vector<diff::Candidate> ours = describe_arrivals(*plan.branches.ours);
  std::vector<diff::Candidate> theirs = describe_arrivals(*plan.branches.theirs);
  diff::Candidates candidates;
  for (diff::Candidate& candidate : ours) candidates.before.push_back(&candidate);
  for (diff::Candidate& candidate : theirs) candidates.after.push_back(&candidate);

  PrimitivePairs pairs;
  const auto spot = [](const diff::Candidate& each) { return diff::Spot{each.owner, each.content.bounds.center()}; };
  // Two versions of one old primitive belong together whatever their textures.
  for (const bool same_descent : {true, false}) {
    const auto alike = [&](const diff::Candidate& a, const diff::Candidate& b) {
      if (!diff::same_form(a.content, b.content, {})) return false;
      if (!same_descent) return !diff::compare_textures(a.content, b.content, {}).any();
      const std::optional<Primitive> old = plan.branches.ours->partner(a.primitive);
      return old && old == plan.branches.theirs->partner(b.primitive);
    };
    diff::pair_at_same_spot(candidates, spot, alike, [&](const diff::Candidate& a, const diff::Candidate& b) {
      pairs.push_back({a.primitive, b.primitive});
    });
  }
  return pairs;
}

void pair_new_entities(Plan& plan, const PrimitivePairs& pairs) {
  BySide<std::unordered_map<scene::NodeId, std::size_t>> paired_children;
  for (const auto& pair : pairs)
    for (const Side side : both_sides) ++paired_children[side][pair[side]->entity().id()];
  const auto is_candidate = [&](Entity entity, Side side) {
    return !plan.branches[side]->partner(entity) && paired_children[side][entity.id()] == entity.child_count();
  };
  std::unordered_map<std::uint64_t, std::vector<Entity>> ours;
  for (const Entity entity : plan.sides.ours->map().entities())
    if (is_candidate(entity, Side::ours)) ours[identity_of(entity, *plan.branches.ours)].push_back(entity);
  for (auto& [identity, entities] : ours) std::ranges::reverse(entities);

  for (const Entity entity : plan.sides.theirs->map().entities()) {
    if (ours.empty() || !is_candidate(entity, Side::theirs)) continue;
    std::vector<Entity>& alike = ours[identity_of(entity, *plan.branches.theirs)];
    if (alike.empty() || alike.back().child_count() != entity.child_count() ||
        !diff::compare_keys(alike.back(), entity).empty())
      continue;
    plan.twins.theirs.emplace(entity.id(), alike.back());
    plan.twins.ours.emplace(alike.back().id(), entity);
    alike.pop_back();
  }
}

/// Two entities that read the same are not the same if a name in them means another entity on each side.
void part_twins_with_other_links(Plan& plan) {
  if (plan.twins.theirs.empty()) return;
  const auto same_entity = [&](Entity ours, Entity theirs) {
    if (const auto twin = plan.twins.theirs.find(theirs.id()); twin != plan.twins.theirs.end())
      return twin->second == ours;
    const std::optional<Entity> was = plan.branches.theirs->partner(theirs);
    return was && was == plan.branches.ours->partner(ours);
  };
  std::vector<std::string_view> ambiguous;
  for (const Entity entity : plan.sides.theirs->map().entities()) {
    const std::optional<Entity> namesake = plan.sides.ours->map().entity_named(entity.name());
    if (!entity.name().empty() && namesake && !same_entity(*namesake, entity)) ambiguous.push_back(entity.name());
  }
  while (!ambiguous.empty()) {
    const std::vector<game::Edge> links = plan.sides.theirs->link_graph().to(ambiguous.back());
    ambiguous.pop_back();
    for (const game::Edge& link : links) {
      const auto twin = plan.twins.theirs.find(link.from.id());
      if (twin == plan.twins.theirs.end()) continue;
      plan.twins.ours.erase(twin->second.id());
      plan.twins.theirs.erase(twin);
      if (!link.from.name().empty()) ambiguous.push_back(link.from.name());
    }
  }
}

}  // namespace

void find_twins(Plan& plan) {
  const PrimitivePairs pairs = pair_arrivals(plan);
  pair_new_entities(plan, pairs);
  part_twins_with_other_links(plan);
  for (const auto& [ours, theirs] : pairs) {
    const Entity owner = theirs->entity();
    if (!plan.branches.theirs->partner(owner) && !plan.twins.theirs.contains(owner.id())) continue;
    const std::optional<Primitive> old = plan.branches.ours->partner(*ours);
    if (old && old == plan.branches.theirs->partner(*theirs)) continue;
    // That one of them once was another primitive is only a guess from its form.
    plan.branches.ours->disown(*ours);
    plan.branches.theirs->disown(*theirs);
    plan.twins.ours.emplace(ours->id(), *theirs);
    plan.twins.theirs.emplace(theirs->id(), *ours);
  }
}

}  // namespace d3map::merge
