// The leaves as a graph whose edges are the openings.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/function_ref.hpp"
#include "world/openings.hpp"

namespace d3map::world {

class LeafGraph {
 public:
  /// The openings must outlive it.
  LeafGraph(std::size_t node_count, std::span<const Opening> openings);

  std::size_t node_count() const { return first_.size() - 1; }
  std::span<const Opening> openings() const { return openings_; }
  std::span<const OpeningIndex> openings_of(NodeIndex leaf) const {
    return std::span(lists_).subspan(first_[leaf], first_[leaf + 1] - first_[leaf]);
  }

 private:
  std::span<const Opening> openings_;
  std::vector<std::uint32_t> first_;
  std::vector<OpeningIndex> lists_;
};

/// Finds short ways from leaf to leaf. As leaves are convex, lines between the middles of the openings stay in them.
class RouteFinder {
 public:
  struct Start {
    NodeIndex leaf;
    Vec3 position;
  };
  struct Route {
    /// Which of the starts it comes from.
    std::size_t start = 0;
    /// From the start to the goal.
    std::vector<OpeningIndex> openings;
  };
  using Passable = base::FunctionRef<bool(OpeningIndex opening, NodeIndex into)>;

  explicit RouteFinder(const LeafGraph& graph) : graph_(graph), visits_(graph.node_count()) {}

  std::optional<Route> find(std::span<const Start> starts, NodeIndex goal, Passable passable);

 private:
  struct Visit {
    double length = 0;
    /// The opening that it was entered by, or the number of a start.
    std::uint32_t from = 0;
    /// It holds for the search of this number.
    std::uint32_t search = 0;
    bool is_start = false;
  };
  Route route_to(NodeIndex goal) const;

  const LeafGraph& graph_;
  std::vector<Visit> visits_;
  std::uint32_t search_ = 0;
};

}  // namespace d3map::world
