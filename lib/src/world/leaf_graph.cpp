#include "world/leaf_graph.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <queue>

namespace d3map::world {

LeafGraph::LeafGraph(std::size_t node_count, std::span<const Opening> openings)
    : openings_(openings), first_(node_count + 1), lists_(2 * openings.size()) {
  for (const Opening& opening : openings) {
    ++first_[opening.front];
    ++first_[opening.back];
  }
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  for (OpeningIndex index = 0; index < openings.size(); ++index) {
    lists_[--first_[openings[index].front]] = index;
    lists_[--first_[openings[index].back]] = index;
  }
}

std::optional<RouteFinder::Route> RouteFinder::find(std::span<const Start> starts, NodeIndex goal, Passable passable) {
  using Entry = std::pair<double, NodeIndex>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  ++search_;
  for (std::uint32_t start = 0; start < starts.size(); ++start) {
    Visit& visit = visits_[starts[start].leaf];
    if (visit.search == search_) continue;
    visit = {0, start, search_, true};
    queue.emplace(0, starts[start].leaf);
  }
  while (!queue.empty()) {
    const auto [length, leaf] = queue.top();
    queue.pop();
    const Visit visit = visits_[leaf];
    if (length > visit.length) continue;
    if (leaf == goal) return route_to(goal);
    const Vec3 position = visit.is_start ? starts[visit.from].position : graph_.openings()[visit.from].center();
    for (const OpeningIndex index : graph_.openings_of(leaf)) {
      const Opening& opening = graph_.openings()[index];
      const NodeIndex next = opening.other(leaf);
      // The cap keeps a start at an absurd origin from making every length infinite.
      const double further = length + std::fmin(glm::distance(position, opening.center()), 1e9);
      if ((visits_[next].search == search_ && visits_[next].length <= further) || !passable(index, next)) continue;
      visits_[next] = {further, index, search_};
      queue.emplace(further, next);
    }
  }
  return std::nullopt;
}

RouteFinder::Route RouteFinder::route_to(NodeIndex goal) const {
  Route route;
  NodeIndex leaf = goal;
  for (; !visits_[leaf].is_start; leaf = graph_.openings()[route.openings.back()].other(leaf))
    route.openings.push_back(visits_[leaf].from);
  route.start = visits_[leaf].from;
  std::reverse(route.openings.begin(), route.openings.end());
  return route;
}

}  // namespace d3map::world
