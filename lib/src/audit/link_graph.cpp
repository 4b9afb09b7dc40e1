#include "audit/link_graph.hpp"

#include <algorithm>

#include "lint/links.hpp"

namespace d3map::audit {

LinkGraph::LinkGraph(const lint::Context& context) {
  for (const std::vector<lint::Link>& some : {context.shared<lint::Links>().all, lint::objective_links(context)})
    for (const lint::Link& link : some)
      if (link.to != nullptr || link.kind != lint::Link::Kind::stray_target)
        links_.push_back({link.from->entity, *link.key, link.name,
                          link.to != nullptr ? std::optional(link.to->entity) : std::nullopt});
  for (const lint::Spawn& spawn : context.spawns()) {
    const std::string_view model = spawn.entity.value("model");
    if (const lint::Spawn* const lender = context.named(model); lender != nullptr && model != spawn.name)
      links_.push_back({spawn.entity, {"model", model}, model, lender->entity});
  }
  std::ranges::stable_sort(links_, {}, [](const Link& link) { return link.from.id(); });
  for (std::size_t i = 0; i < links_.size(); ++i) by_name_[links_[i].name].push_back(i);
}

std::span<const Link> LinkGraph::from(Entity entity) const {
  return std::ranges::equal_range(links_, entity.id(), {}, [](const Link& link) { return link.from.id(); });
}

std::vector<Link> LinkGraph::to(std::string_view name) const {
  std::vector<Link> links;
  if (const auto found = by_name_.find(name); found != by_name_.end())
    for (const std::size_t index : found->second) links.push_back(links_[index]);
  return links;
}

}  // namespace d3map::audit
