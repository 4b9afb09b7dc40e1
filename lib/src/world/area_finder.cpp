#include "world/area_finder.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>

#include "assets/game.hpp"
#include "base/profile_facts.hpp"
#include "world/disjoint_sets.hpp"
#include "world/flood_order.hpp"

namespace d3map::world {
namespace {

class AreaFinder {
 public:
  AreaFinder(Interior& interior, std::span<const VisportalPiece> pieces)
      : interior_(interior), tree_(interior.tree), pieces_(pieces), numbers_(interior.hull.size()) {}

  void run() {
    std::vector<std::vector<Visportal>> candidates;
    for (std::size_t brush = 0; brush < interior_.hull.size(); ++brush) {
      if (!interior_.hull[brush].is_visportal) continue;
      numbers_[brush] = static_cast<std::uint32_t>(candidates.size());
      candidates.push_back(candidates_of(interior_.hull[brush]));
    }
    choose_sides(candidates);
    for (const std::vector<Visportal>& sides : candidates) interior_.visportals.push_back(largest_of(sides));
    block_openings();
    label_areas();
    interior_.dropped_at.resize(interior_.visportals.size());
    for (const Blockage& blockage : blockages_) judge(blockage);
    for (std::size_t number = 0; number < interior_.visportals.size(); ++number) {
      Visportal& visportal = interior_.visportals[number];
      if (!interior_.dropped_at[number]) continue;
      if (visportal.state == VisportalState::useless) visportal.state = VisportalState::dropped;
      visportal.partly_dropped = visportal.state == VisportalState::working &&
                                 facts::warns_of_partly_dropped_portals(interior_.game.profile());
    }
    for (const auto& [number, front, back] : links_) {
      const Visportal& visportal = interior_.visportals[number];
      interior_.portals.push_back({visportal.brush, visportal.polygon, visportal.plane, front, back});
    }
  }

 private:
  struct Blockage {
    OpeningIndex opening;
    /// dmap uses the first.
    std::vector<std::uint32_t> visportals;
  };

  /// One for each portal side in the open, in the brush's order. Without any, one for the largest portal side.
  std::vector<Visportal> candidates_of(const HullBrush& brush) const {
    std::vector<Visportal> open, buried;
    for (std::size_t face = 0; face < brush.shape->sides.size(); ++face) {
      const geometry::Side& side = brush.shape->sides[face];
      if (!interior_.materials.is_portal(interior_.shapes.materials(brush.brush)[face])) continue;
      Visportal candidate{.brush = brush.brush, .face = face, .plane = side.plane.moved(brush.offset)};
      side_polygon(brush, side, candidate.polygon);
      (space_before(tree_, candidate.polygon, side.plane.normal) == Space::open ? open : buried)
          .push_back(std::move(candidate));
    }
    for (Visportal& candidate : open) candidate.open_sides = open.size();
    return open.empty() ? std::vector{largest_of(buried)} : open;
  }

  static const Visportal& largest_of(std::span<const Visportal> candidates) {
    return *std::ranges::max_element(candidates, {},
                                     [](const Visportal& each) { return geometry::area(each.polygon); });
  }

  /// Of several portal sides in the open, dmap keeps the first that its flood meets.
  void choose_sides(std::vector<std::vector<Visportal>>& candidates) const {
    auto undecided = std::ranges::count_if(candidates, [](const auto& sides) { return sides.size() > 1; });
    if (undecided == 0) return;
    flood_as_dmap(tree_, interior_.openings, [&](OpeningIndex index) {
      const Opening& opening = interior_.openings[index];
      Passage passage = Passage::open;
      for (const NodeIndex leaf : {opening.front, opening.back}) {
        for (const VisportalPiece& piece : pieces_in(leaf)) {
          std::vector<Visportal>& sides = candidates[numbers_[piece.brush]];
          const auto met = std::ranges::find_if(sides, [&](const Visportal& side) { return blocks(side, opening); });
          if (met == sides.end()) continue;
          passage = Passage::blocked;
          if (sides.size() == 1) continue;
          sides = std::vector{*met};
          --undecided;
        }
      }
      return undecided == 0 ? Passage::stop : passage;
    });
  }

  std::span<const VisportalPiece> pieces_in(NodeIndex leaf) const {
    const auto found = std::ranges::equal_range(pieces_, leaf, {}, &VisportalPiece::leaf);
    return {found.begin(), found.end()};
  }

  /// Only The Dark Mod asks where the opening is. Elsewhere a visportal blocks as far as its leaves reach.
  bool blocks(const Visportal& visportal, const Opening& opening) const {
    const Plane& plane = tree_.planes[opening.plane].plane;
    return visportal.open_sides > 0 &&
           (geometry::same_plane(plane, visportal.plane) || geometry::same_plane(plane.flipped(), visportal.plane)) &&
           (!facts::portals_end_at_their_edges(interior_.game.profile()) ||
            visportal.covers(opening.center(), on_epsilon));
  }

  void block_openings() {
    std::vector<bool> has_piece(tree_.nodes.size());
    for (const VisportalPiece& piece : pieces_) has_piece[piece.leaf] = tree_.nodes[piece.leaf].label >= 0;
    interior_.blocked.resize(interior_.openings.size());
    for (OpeningIndex index = 0; index < interior_.openings.size(); ++index) {
      const Opening& opening = interior_.openings[index];
      if (!has_piece[opening.front] && !has_piece[opening.back]) continue;
      Blockage blockage{index};
      for (const NodeIndex leaf : {opening.front, opening.back}) {
        for (const VisportalPiece& piece : pieces_in(leaf))
          if (blocks(interior_.visportals[numbers_[piece.brush]], opening))
            blockage.visportals.push_back(numbers_[piece.brush]);
      }
      if (blockage.visportals.empty()) continue;
      interior_.blocked[index] = true;
      blockages_.push_back(std::move(blockage));
    }
  }

  void label_areas() {
    DisjointSets areas(tree_.nodes.size());
    for (OpeningIndex index = 0; index < interior_.openings.size(); ++index) {
      const Opening& opening = interior_.openings[index];
      if (tree_.nodes[opening.back].label >= 0 && !interior_.blocked[index]) areas.join(opening.front, opening.back);
    }
    for (NodeIndex index = 0; index < tree_.nodes.size(); ++index) {
      Tree::Node& node = tree_.nodes[index];
      if (!node.is_leaf() || node.label < 0) continue;
      const NodeIndex first = areas.find(index);
      node.label = first == index ? static_cast<Label>(interior_.area_count++) : tree_.nodes[first].label;
    }
    tree_.summarize();
  }

  void judge(const Blockage& blockage) {
    const Opening& opening = interior_.openings[blockage.opening];
    auto front = static_cast<AreaId>(tree_.nodes[opening.front].label);
    auto back = static_cast<AreaId>(tree_.nodes[opening.back].label);
    if (front == back) {
      for (const std::uint32_t number : blockage.visportals) note_dropped(number, blockage.opening);
      return;
    }
    for (const std::uint32_t number : blockage.visportals) {
      VisportalState& state = interior_.visportals[number].state;
      if (state != VisportalState::working && lies_in(number, opening)) state = VisportalState::superseded;
    }
    Visportal& used = interior_.visportals[blockage.visportals.front()];
    used.state = VisportalState::working;
    if (glm::dot(used.plane.normal, tree_.planes[opening.plane].plane.normal) < 0) std::swap(front, back);
    if (!links_.contains({blockage.visportals.front(), back, front}))
      links_.emplace(blockage.visportals.front(), front, back);
    note_overlaps(blockage);
  }

  bool lies_in(std::uint32_t number, const Opening& opening) const {
    return geometry::bounds_of(interior_.visportals[number].polygon).grown(on_epsilon).touches(opening.bounds());
  }

  void note_dropped(std::uint32_t number, OpeningIndex index) {
    const Visportal& visportal = interior_.visportals[number];
    std::optional<OpeningIndex>& best = interior_.dropped_at[number];
    const auto rank = [&](OpeningIndex each) {
      const Opening& opening = interior_.openings[each];
      return std::pair(visportal.covers(opening.center(), 0), opening.area);
    };
    if (lies_in(number, interior_.openings[index]) && (!best || rank(index) > rank(*best))) best = index;
  }

  void note_overlaps(const Blockage& blockage) {
    std::set<std::uint32_t> covering;
    for (const std::uint32_t number : blockage.visportals)
      if (interior_.visportals[number].covers(interior_.openings[blockage.opening].center(), -on_epsilon))
        covering.insert(number);
    for (const std::uint32_t number : covering)
      if (number != *covering.begin())
        interior_.visportals[number].overlaps = interior_.visportals[*covering.begin()].brush;
  }

  Interior& interior_;
  Tree& tree_;
  std::span<const VisportalPiece> pieces_;
  /// By hull brush: its place among the visportals.
  std::vector<std::uint32_t> numbers_;
  std::vector<Blockage> blockages_;
  /// A visportal, and the areas in front of it and behind it.
  std::set<std::tuple<std::uint32_t, AreaId, AreaId>> links_;
};

}  // namespace

void find_areas(Interior& interior, std::span<const VisportalPiece> pieces) { AreaFinder(interior, pieces).run(); }

}  // namespace d3map::world
