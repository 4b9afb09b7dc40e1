// Where a player can go: from the starts and teleports, by walking, crouching, falling, jumping, climbing, swimming and
// mantling, with all doors open. It errs towards reachable. docs/sight.md has the figures that it goes by.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "sight/scenery.hpp"

namespace d3map::sight {

inline constexpr float standing_height = 74;

/// Somewhere that the player's feet can rest, in the middle of a column.
struct Place {
  float x;
  float y;
  float z;
  /// Up to the ceiling; infinite without one.
  float headroom;
  /// From 0 to 4. The places of rank r or more lie about 16·2^r units apart, on every storey.
  std::uint8_t rank = 0;
  /// He can stand upright, and the columns around are free too.
  bool is_roomy = false;
  /// Else he is on a ladder, in water or on a lift.
  bool is_on_floor = true;
  /// A way leads there from a start or a teleport. Else it is taken to be reached for the loot, AI or door there.
  bool is_certain = true;
  /// It stands for a square of so many columns a side, whose first column it is in.
  std::uint8_t columns = 1;

  Vec3 feet() const { return {x, y, z}; }
  /// The flat square that it stands for.
  Box square() const;
  /// Standing if there is room, else crouching.
  Vec3 eye() const;
  Vec3 crouching_eye() const;
};

enum class Gait {
  any,
  /// Only by walking and taking stairs, which tells the floors of a building from its roofs and ledges.
  on_foot,
};

/// It never changes, and any thread may use it.
class Reach {
 public:
  enum class State {
    known,
    /// Nothing tells where the player might be, as in a prefab.
    no_start,
    /// The search passed its limits, and there are no places.
    too_large,
  };

  /// The floors under `further_starts` count as reached too.
  explicit Reach(const Scenery& scenery, Gait gait = Gait::any, std::span<const Vec3> further_starts = {});

  State state() const { return state_; }
  /// In an order that depends on the map alone.
  std::span<const Place> places() const { return places_; }
  /// Those within the distance on x and y, at all heights. They thin out with the distance unless `all` is set.
  void around(const Vec3& point, double distance, bool all, base::FunctionRef<void(const Place&)> visit) const;
  /// The nearest place whose square is within the distance of the box, or null.
  const Place* nearest(const Box& box, double distance) const;

 private:
  State state_ = State::known;
  /// Tile after tile, and in each by falling rank.
  std::vector<Place> places_;
  std::unordered_map<std::uint64_t, std::span<const Place>> by_tile_;
};

/// Why there are no places, as a clause.
std::string_view describe(Reach::State state);

}  // namespace d3map::sight
