#include "game/link_graph.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace d3map::game {
namespace {

void add_borrowed_models(const Spawns& spawns, std::vector<Edge>& links) {
  std::unordered_map<std::string_view, Entity, base::HashIgnoringCase, base::SameIgnoringCase> lenders;
  for (const Spawn& spawn : spawns.all())
    if (spawn.entity.child_count() > 0 && !spawn.name.empty()) lenders.try_emplace(spawn.name, spawn.entity);
  for (const Spawn& spawn : spawns.all()) {
    for (const std::string_view key : brush_model_keys) {
      const std::string_view model = spawn.entity.value(key);
      const auto lender = lenders.find(model);
      if (lender != lenders.end() && !base::same_ignoring_case(model, spawn.name))
        links.push_back({spawn.entity, {key, model}, model, lender->second});
    }
  }
}

}  // namespace

LinkGraph::LinkGraph(const Spawns& spawns, const Links& keyed) {
  for (const std::vector<Link>& some : {keyed.all, keyed.dormant, keyed.of_objectives})
    for (const Link& link : some)
      if (link.to != nullptr || link.kind != Link::Kind::stray_target)
        links_.push_back({link.from->entity, *link.key, link.name,
                          link.to != nullptr ? std::optional(link.to->entity) : std::nullopt});
  add_borrowed_models(spawns, links_);
  std::ranges::stable_sort(links_, {}, [](const Edge& link) { return link.from.id(); });
  for (std::size_t i = 0; i < links_.size(); ++i)
    by_name_[links_[i].to ? spawns.all()[links_[i].to->index()].name : links_[i].name].push_back(i);
}

std::span<const Edge> LinkGraph::from(Entity entity) const {
  const auto source = [](const Edge& link) { return link.from.id(); };
  return {std::ranges::lower_bound(links_, entity.id(), {}, source),
          std::ranges::upper_bound(links_, entity.id(), {}, source)};
}

std::vector<Edge> LinkGraph::to(std::string_view name) const {
  std::vector<Edge> links;
  if (const auto found = by_name_.find(name); found != by_name_.end())
    for (const std::size_t index : found->second) links.push_back(links_[index]);
  return links;
}

}  // namespace d3map::game
