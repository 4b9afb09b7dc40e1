// What a player can see from the places that he can reach.
#pragma once

#include "sight/limits.hpp"
#include "sight/reach.hpp"

namespace d3map::sight {

/// What is looked for, and how.
struct Target {
  Vec3 point;
  /// Of the surface that the point is on, which shows only from the front. Zero for a point in the air.
  Vec3 normal{0};
  /// What hides it. By default doors are open, and glass hides nothing.
  Filter screens{trait::opaque, role::lasting};
  double farthest = limits::view_distance;
  /// The cosine of the flattest angle at which the surface still shows.
  double least_facing = 0.03;
  /// The eye nearest to this distance is preferred.
  double best_distance = 0;
  /// Only from places with Place::is_certain.
  bool only_certain = false;
};

struct Sighting {
  Vec3 eye;
  double distance;
  /// The cosine of the angle between the normal and the way to the eye; 1 without a normal.
  double facing;

  /// In proportion to how much of the screen a surface of this area fills.
  double prominence(double area) const;
};

/// It never changes, and any thread may use it. What it is made from must outlive it.
class Sight {
 public:
  Sight(const geometry::Shapes& shapes, const assets::Game& game, std::span<const game::Spawn> spawns);

  const Scenery& scenery() const { return scenery_; }
  const Reach& reach() const { return reach_; }
  bool is_known() const { return reach_.state() == Reach::State::known; }

  /// From a reachable place, or else from a camera such as the portal sky's.
  std::optional<Sighting> look_at(const Target& target) const;
  /// The nearest sighting of a primitive or an entity, going by points spread over its surface. An entity whose shape
  /// is not known is looked for at its origin.
  std::optional<Sighting> look_at(Node node) const;

  /// Whether the player gets within arm's length of the box.
  bool can_touch(const Box& box) const;

 private:
  Scenery scenery_;
  Reach reach_;
  std::vector<Vec3> cameras_;
};

/// Points spread over a convex polygon, at most `most` of them, the middle first.
std::vector<Vec3> spread_over(std::span<const Vec3> polygon, std::size_t most);

}  // namespace d3map::sight
