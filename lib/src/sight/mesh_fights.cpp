#include "sight/mesh_fights.hpp"

#include <algorithm>

#include "sight/contact.hpp"
#include "sight/limits.hpp"
#include "world/z_fighting.hpp"

namespace d3map::sight {
namespace {

/// Surfaces that are further apart than this do not flicker at the distances of a room.
constexpr double same_plane_distance = 0.01;
constexpr double same_direction = 0.999999;

/// A facet that may fight, kept beyond the call that gave it.
struct Contender {
  std::size_t first_point;
  std::size_t point_count;
  Plane plane;
  Look look;
  std::size_t part;
  Box bounds;
  /// Of its plane from the middle of the piece under test.
  double distance;
};

class FightFinder {
 public:
  FightFinder(const Scenery& scenery, const Piece& piece) : scenery_(scenery), piece_(piece) {}

  std::vector<MeshFight> find() {
    const Box around = piece_.bounds.grown(same_plane_distance);
    std::vector<const Piece*> neighbours;
    Box shared;
    scenery_.touching(around, {trait::drawn}, [&](const Piece& other) {
      if (!may_fight(other)) return true;
      neighbours.push_back(&other);
      shared.add(Box{glm::max(around.min, other.bounds.min), glm::min(around.max, other.bounds.max)});
      return neighbours.size() < limits::neighbours;
    });
    if (neighbours.empty()) return {};
    scenery_.facets(piece_, shared.grown(same_plane_distance), trait::drawn, [&](const Facet& facet) {
      keep(facet);
      return true;
    });
    if (ours_.empty()) return {};
    std::ranges::stable_sort(ours_, {}, &Contender::distance);
    std::ranges::sort(neighbours);
    for (const Piece* other : neighbours) {
      scenery_.facets(*other, around, trait::drawn, [&](const Facet& facet) {
        try_against(*other, facet);
        return steps_ < limits::contact_steps;
      });
    }
    for (MeshFight& fight : fights_)
      std::ranges::stable_sort(fight.overlaps, std::greater(), &MeshFight::Overlap::area);
    std::erase_if(fights_, [](const MeshFight& fight) { return fight.overlaps.empty(); });
    return std::move(fights_);
  }

 private:
  /// A moveable does not stay in the plane that the map gives it.
  bool may_fight(const Piece& other) const {
    if (other.mesh != nullptr && &other >= &piece_) return false;
    const Roles both = other.body->role | piece_.body->role;
    return (other.body->modes & piece_.body->modes) != 0 && (both & role::loose) == 0;
  }

  void keep(const Facet& facet) {
    if ((facet.look.traits & (trait::sky | trait::water)) != 0 || !world::is_noticeable(facet.points)) return;
    ours_.push_back({points_.size(), facet.points.size(), facet.plane, facet.look, facet.part,
                     geometry::bounds_of(facet.points).grown(same_plane_distance),
                     facet.plane.distance(piece_.bounds.center())});
    points_.insert(points_.end(), facet.points.begin(), facet.points.end());
  }

  void try_against(const Piece& other, const Facet& theirs) {
    if ((theirs.look.traits & trait::water) != 0) return;
    // The tolerance on direction lets two planes part over the piece's size.
    const double distance = theirs.plane.distance(piece_.bounds.center());
    const double slack = same_plane_distance + 0.001 * glm::length(piece_.bounds.size());
    for (auto ours = std::ranges::lower_bound(ours_, distance - slack, {}, &Contender::distance);
         ours != ours_.end() && ours->distance <= distance + slack; ++ours) {
      ++steps_;
      if (glm::dot(ours->plane.normal, theirs.plane.normal) > same_direction &&
          ours->bounds.touches(geometry::bounds_of(theirs.points)))
        compare(*ours, other, theirs);
    }
  }

  void compare(const Contender& contender, const Piece& other, const Facet& theirs) {
    const Facet ours{std::span(points_).subspan(contender.first_point, contender.point_count), contender.plane,
                     contender.look, contender.part};
    // A surface that is not opaque is laid over the other on purpose, and does not write its depth.
    if ((ours.look.traits & theirs.look.traits & trait::opaque) == 0) return;
    overlap_.assign(ours.points.begin(), ours.points.end());
    if (!clip_to_outline(overlap_, theirs, 0, scratch_) || !world::is_noticeable(overlap_)) return;
    const auto is_apart = [&](const Vec3& point) {
      return std::abs(theirs.plane.distance(point)) > same_plane_distance;
    };
    if (std::ranges::any_of(overlap_, is_apart)) return;
    const assets::Material *material = ours.look.material, *rival_material = theirs.look.material;
    if (material->name == rival_material->name &&
        (!world::shows_alignment(*material) ||
         world::are_aligned(scenery_.projection(piece_, ours), scenery_.projection(other, theirs), overlap_)))
      return;
    if (fights_.empty() || fights_.back().rival != &other) fights_.push_back({&other, material, rival_material, {}});
    fights_.back().overlaps.push_back({overlap_, ours.plane.normal, geometry::area(overlap_)});
  }

  const Scenery& scenery_;
  const Piece& piece_;
  /// By distance.
  std::vector<Contender> ours_;
  std::vector<Vec3> points_;
  std::vector<MeshFight> fights_;
  geometry::Polygon overlap_;
  geometry::Polygon scratch_;
  std::size_t steps_ = 0;
};

}  // namespace

std::vector<MeshFight> fights_of(const Scenery& scenery, const Piece& piece) {
  return (piece.traits & trait::drawn) == 0 ? std::vector<MeshFight>() : FightFinder(scenery, piece).find();
}

}  // namespace d3map::sight
