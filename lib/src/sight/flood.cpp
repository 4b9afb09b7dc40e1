#include "sight/flood.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <queue>

#include "base/profile_facts.hpp"
#include "sight/columns.hpp"
#include "sight/limits.hpp"

namespace d3map::sight {
namespace {

// The engines' defaults, in units and seconds.
constexpr float step_height = 16, jump_height = 48, run_speed = 220, gravity = 1066;
/// The Dark Mod's player pulls himself up onto what is this far above his feet, even in a jump.
constexpr float mantle_height = 1.2F * standing_height;
/// From the first column past the edge. He rises for 0.3 seconds, and his box reaches 16 units ahead.
constexpr float way_to_apex = 0.3F * run_speed + 16;
constexpr int longest_flight = 40;  // in columns
/// A plain tile has a place every so many columns.
constexpr int plain_stride = 4;

constexpr std::array<std::array<int, 2>, 4> directions{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

struct GapState {
  /// The highest that his feet have passed in flight.
  float flown = -std::numeric_limits<float>::infinity();
  bool is_reached = false;
  bool is_certain = false;
  bool is_roomy = false;
};

struct Tile {
  int x;
  int y;
  Columns columns;
  std::vector<GapState> states;
  /// By direction, once it has been needed.
  std::array<Tile*, 4> neighbours{};
};

/// A gap, with its column within the tile.
struct Spot {
  Tile* tile;
  int x;
  int y;
  std::uint32_t index;

  const Gap& gap() const { return tile->columns.gaps[index]; }
  GapState& state() const { return tile->states[index]; }
  Vec2 middle() const { return (Vec2(tile->x, tile->y) * double{tile_columns} + Vec2(x, y) + 0.5) * column_width; }
};

struct Flight {
  /// Of his feet.
  float height;
  float takeoff_height;
  Vec2 takeoff;
  int columns;
  Spot spot;
  std::size_t number;

  bool operator<(const Flight& other) const {
    return std::pair(height, other.number) < std::pair(other.height, number);
  }
};

class Flood {
 public:
  Flood(const Scenery& scenery, Gait gait)
      : cutter_(scenery), gait_(gait), grasp_(facts::player_mantles(scenery.profile()) ? mantle_height : step_height) {}

  bool is_over_limit() const {
    return tiles_.size() > limits::tiles || gap_count_ > limits::gaps ||
           cutter_.steps() + flight_count_ * 16 > limits::column_steps;
  }

  /// The point may be a little inside the floor or a wall, as an origin often is.
  void start_at(const Vec3& point) {
    const Vec2 column = glm::floor(Vec2(point) / column_width), tile = glm::floor(column / double{tile_columns});
    const Vec2 within = column - tile * double{tile_columns};
    const Spot middle{tile_at(static_cast<int>(tile.x), static_cast<int>(tile.y)), static_cast<int>(within.x),
                      static_cast<int>(within.y), 0};
    bool has_landed = false;
    const auto try_gap = [&](const Spot& spot) {
      if (spot.gap().floor > point.z + step_height || spot.gap().ceiling < point.z) return;
      has_landed |= std::isfinite(spot.gap().hold);
      land(spot);
    };
    for_gaps(middle, try_gap);
    for (std::size_t way = 0; way < 4 && !has_landed; ++way) for_gaps(beside(middle, way), try_gap);
  }

  void run(std::span<const Vec3> starts, bool is_certain) {
    is_certain_ = is_certain;
    for (const Vec3& start : starts)
      if (!is_over_limit()) start_at(start);
    while (!is_over_limit()) {
      if (!walks_.empty()) {
        const Spot spot = walks_.back();
        walks_.pop_back();
        gait_ == Gait::on_foot ? step_on(spot) : walk_on(spot);
      } else if (!flights_.empty()) {
        const Flight flight = flights_.top();
        flights_.pop();
        if (flight.height >= flight.spot.state().flown) fly_on(flight);
      } else {
        return;
      }
    }
  }

  std::vector<TilePlaces> places() {
    std::vector<TilePlaces> all;
    for (Tile& tile : tiles_) {
      std::vector<Place> places;
      const int stride = tile.columns.is_plain ? plain_stride : 1;
      for (int y = 0; y < tile_columns; y += stride)
        for (int x = 0; x < tile_columns; x += stride)
          for_gaps({&tile, x, y, 0}, [&](const Spot& spot) { add_places(spot, places); });
      if (!places.empty()) all.push_back({tile.x, tile.y, std::move(places)});
    }
    return all;
  }

 private:
  static void add_places(const Spot& spot, std::vector<Place>& places) {
    constexpr float rung = 96, most_rungs = 8;
    const GapState& state = spot.state();
    if (!state.is_reached) return;
    const Gap& gap = spot.gap();
    const auto x = static_cast<float>(spot.middle().x), y = static_cast<float>(spot.middle().y);
    const bool is_plain = spot.tile->columns.is_plain;
    const std::uint8_t floor_columns = is_plain ? plain_stride : 1, aid_columns = is_plain ? plain_stride : 2;
    if (gap.is_level)
      places.push_back(
          {x, y, gap.floor, gap.ceiling - gap.floor, 0, state.is_roomy, true, state.is_certain, floor_columns});
    if (spot.x % 2 != 0 || spot.y % 2 != 0) return;
    for (float z = gap.hold; z > std::max(gap.floor, gap.hold - rung * most_rungs); z -= rung)
      places.push_back({x, y, z, gap.ceiling - z, 0, false, false, state.is_certain, aid_columns});
  }

  Tile* tile_at(int x, int y) {
    Tile*& tile = by_key_[tile_key(x, y)];
    if (tile != nullptr) return tile;
    tile = &tiles_.emplace_back(Tile{x, y, cutter_.cut(x, y), {}});
    tile->states.resize(tile->columns.gaps.size());
    gap_count_ += tile->states.size();
    return tile;
  }

  Spot beside(const Spot& spot, std::size_t way) {
    const auto [dx, dy] = directions[way];
    const int x = spot.x + dx, y = spot.y + dy;
    if (x >= 0 && x < tile_columns && y >= 0 && y < tile_columns) return {spot.tile, x, y, 0};
    Tile*& neighbour = spot.tile->neighbours[way];
    if (neighbour == nullptr) neighbour = tile_at(spot.tile->x + dx, spot.tile->y + dy);
    return {neighbour, x - dx * tile_columns, y - dy * tile_columns, 0};
  }

  template <typename Visit>
  static void for_gaps(Spot spot, const Visit& visit) {
    const auto column = static_cast<std::size_t>(spot.tile->columns.is_plain ? 0 : spot.y * tile_columns + spot.x);
    const auto& first = spot.tile->columns.first;
    for (spot.index = first[column]; spot.index < first[column + 1]; ++spot.index) visit(spot);
  }

  /// Calls `visit(next, top)` for the gaps beside this one that he fits through to with his feet at `highest` or
  /// below. `top` is the ceiling of that opening.
  template <typename Visit>
  void for_openings(const Spot& spot, float highest, const Visit& visit) {
    const Gap here = spot.gap();
    const auto try_gap = [&](const Spot& next) {
      const float top = std::min(here.ceiling, next.gap().ceiling);
      if (next.gap().floor <= highest && top - std::max(here.floor, next.gap().floor) >= least_headroom)
        visit(next, top);
    };
    for (std::size_t way = 0; way < 4; ++way) {
      if (!spot.tile->columns.is_plain) {
        for_gaps(beside(spot, way), try_gap);
        continue;
      }
      // The gap is as wide as the tile, so all that lies along the tile's edge is beside it.
      const auto [dx, dy] = directions[way];
      const int edge = dx + dy > 0 ? tile_columns - 1 : 0;
      for (int along = 0; along < tile_columns; ++along)
        for_gaps(beside({spot.tile, dx != 0 ? edge : along, dx != 0 ? along : edge, 0}, way), try_gap);
    }
  }

  void land(const Spot& spot) {
    if (spot.state().is_reached || !std::isfinite(spot.gap().hold)) return;
    spot.state().is_reached = true;
    spot.state().is_certain = is_certain_;
    walks_.push_back(spot);
  }

  void step_on(const Spot& spot) {
    // A column of a steep flight of stairs holds two steps.
    constexpr float stride_height = 26;
    const float floor = spot.gap().floor;
    for_openings(spot, floor + stride_height, [&](const Spot& next, float) {
      if (next.gap().is_level && next.gap().floor >= floor - stride_height) land(next);
    });
  }

  void walk_on(const Spot& spot) {
    const Gap here = spot.gap();
    // On a steep slope he can only slide on.
    const bool has_footing = here.is_level || here.hold > here.floor;
    int free_sides = 0;
    for_openings(
        spot, here.hold + (has_footing ? jump_height + grasp_ : step_height), [&](const Spot& next, float top) {
          const Gap& there = next.gap();
          if (there.floor <= here.floor + step_height && top >= here.floor + standing_height) ++free_sides;
          if (there.is_level || there.hold > there.floor || there.floor <= here.hold + step_height) land(next);
          if (has_footing && (there.hold < here.hold - step_height || !there.is_level))
            take_off({std::min(here.hold + jump_height, top - least_headroom), here.hold, next.middle(), 1, next, 0});
        });
    spot.state().is_roomy =
        spot.tile->columns.is_plain ? here.ceiling - here.floor >= standing_height : free_sides == 4;
  }

  void take_off(Flight flight) {
    constexpr float worth_trying = 8;
    const Gap& gap = flight.spot.gap();
    GapState& state = flight.spot.state();
    // From a floor that he has landed on, he jumps as high again.
    const float covered = gap.is_level ? gap.hold + jump_height : gap.floor;
    if (flight.height <= covered || flight.height < state.flown + worth_trying) return;
    state.flown = flight.height;
    flight.number = flight_count_++;
    flights_.push(flight);
  }

  void fly_on(const Flight& flight) {
    for_openings(flight.spot, flight.height + grasp_, [&](const Spot& next, float top) {
      if (next.gap().is_level || next.gap().hold > next.gap().floor || next.gap().floor <= flight.height) land(next);
      if (flight.columns == longest_flight) return;
      const float way = static_cast<float>(glm::distance(next.middle(), flight.takeoff));
      const float falling = std::max(0.0F, way - way_to_apex) / run_speed;
      const float height = flight.takeoff_height + jump_height - gravity / 2 * falling * falling;
      take_off({std::min({height, flight.height, top - least_headroom}), flight.takeoff_height, flight.takeoff,
                flight.columns + 1, next, 0});
    });
  }

  ColumnCutter cutter_;
  Gait gait_;
  /// How far above his feet a floor can be that he gets onto.
  float grasp_;
  bool is_certain_ = true;
  std::deque<Tile> tiles_;
  std::unordered_map<std::uint64_t, Tile*> by_key_;
  std::vector<Spot> walks_;
  /// The highest first, so that few gaps are flown through twice.
  std::priority_queue<Flight> flights_;
  std::size_t flight_count_ = 0;
  std::size_t gap_count_ = 0;
};

}  // namespace

std::uint64_t tile_key(int x, int y) {
  return std::uint64_t{static_cast<std::uint32_t>(x)} << 32 | static_cast<std::uint32_t>(y);
}

std::optional<std::vector<TilePlaces>> flood(const Scenery& scenery, const Starts& starts, Gait gait) {
  Flood search(scenery, gait);
  search.run(starts.certain, true);
  search.run(starts.presumed, false);
  if (search.is_over_limit()) return std::nullopt;
  return search.places();
}

}  // namespace d3map::sight
