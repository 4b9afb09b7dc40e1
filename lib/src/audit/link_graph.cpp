#include "audit/link_graph.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "lint/links.hpp"

namespace d3map::audit {
namespace {

void add_borrowed_models(const lint::Context& context, std::vector<Link>& links) {
  std::unordered_map<std::string_view, Entity, base::HashIgnoringCase, base::SameIgnoringCase> lenders;
  for (const lint::Spawn& spawn : context.spawns())
    if (spawn.entity.child_count() > 0 && !spawn.name.empty()) lenders.try_emplace(spawn.name, spawn.entity);
  for (const lint::Spawn& spawn : context.spawns()) {
    for (const std::string_view key : brush_model_keys) {
      const std::string_view model = spawn.entity.value(key);
      const auto lender = lenders.find(model);
      if (lender != lenders.end() && !base::same_ignoring_case(model, spawn.name))
        links.push_back({spawn.entity, {key, model}, model, lender->second});
    }
  }
}

}  // namespace

LinkGraph::LinkGraph(const lint::Context& context) {
  const auto& keyed = context.shared<lint::Links>();
  for (const std::vector<lint::Link>& some : {keyed.all, keyed.dormant, lint::objective_links(context)})
    for (const lint::Link& link : some)
      if (link.to != nullptr || link.kind != lint::Link::Kind::stray_target)
        links_.push_back({link.from->entity, *link.key, link.name,
                          link.to != nullptr ? std::optional(link.to->entity) : std::nullopt});
  add_borrowed_models(context, links_);
  std::ranges::stable_sort(links_, {}, [](const Link& link) { return link.from.id(); });
  for (std::size_t i = 0; i < links_.size(); ++i)
    by_name_[links_[i].to ? context.spawn(*links_[i].to).name : links_[i].name].push_back(i);
}

std::span<const Link> LinkGraph::from(Entity entity) const {
  const auto source = [](const Link& link) { return link.from.id(); };
  return {std::ranges::lower_bound(links_, entity.id(), {}, source),
          std::ranges::upper_bound(links_, entity.id(), {}, source)};
}

std::vector<Link> LinkGraph::to(std::string_view name) const {
  std::vector<Link> links;
  if (const auto found = by_name_.find(name); found != by_name_.end())
    for (const std::size_t index : found->second) links.push_back(links_[index]);
  return links;
}

}  // namespace d3map::audit
