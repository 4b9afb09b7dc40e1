#include "sight/reach.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "scene/placement.hpp"
#include "sight/columns.hpp"
#include "sight/flood.hpp"
#include "spatial/viewpoint.hpp"

namespace d3map::sight {
namespace {

constexpr int top_rank = 4;

/// A floor with loot, an AI or a door on it counts as reached, since the mapper expects the player there.
Starts find_starts(const Scenery& scenery) {
  Starts starts;
  for (const game::Spawn& spawn : scenery.spawns()) {
    // An item that the player starts with lies in a box that he never enters.
    if (spawn.modes == 0 || spawn.flag("inv_map_start")) continue;
    const EntityKind kind = spawn.kind();
    using enum EntityKind;
    const bool is_certain = kind == player || spawn.class_matches("*teleport*");
    if (!is_certain && kind != ai && kind != path && kind != item && kind != door) continue;
    const Body* body = scenery.body_of(spawn.entity);
    const bool has_shape = body != nullptr && body->piece_count > 0;
    const Vec3 start = has_shape ? body->bounds.center() : scene::origin_of(spawn.entity) + Vec3(0, 0, 1);
    if (has_shape || spawn.entity.find("origin")) (is_certain ? starts.certain : starts.presumed).push_back(start);
  }
  return starts;
}

/// Whether so much lies in one place, or so many triangles are shown, that every question would take long.
bool is_overcrowded(const Scenery& scenery) {
  // Far more than the boxes of real things share a point.
  constexpr std::size_t crowd = 128, stride = 4, most_pairs = 1'200'000, most_triangles = 40'000'000;
  const std::span<const Piece> pieces = scenery.pieces();
  std::size_t triangles = 0, pairs = 0;
  for (const Piece& piece : pieces) triangles += piece.mesh != nullptr ? piece.mesh->triangles().size() : 0;
  for (std::size_t i = 0; i < pieces.size() && pairs <= most_pairs; i += stride) {
    std::size_t count = 0;
    scenery.touching({pieces[i].bounds.center(), pieces[i].bounds.center()}, {0xFFFF}, [&](const Piece&) {
      ++count;
      return true;
    });
    if (count > crowd) pairs += stride * count;
  }
  return pairs > most_pairs || triangles > most_triangles;
}

/// Ranks the places of one tile, and sorts them by falling rank.
void rank_places(std::vector<Place>& places) {
  constexpr float storey = 48;
  // For each square of each rank, the places that stand for it, as a list through `next`. The ranks follow each other.
  constexpr std::array<std::size_t, top_rank + 1> first_square{0, 0, 64, 80, 84};
  constexpr std::uint32_t none = 0xFFFFFFFF;
  struct Chosen {
    float z;
    std::uint32_t next;
  };
  std::array<std::uint32_t, 85> squares;
  squares.fill(none);
  std::vector<Chosen> chosen;
  const auto rank_one = [&](Place& place) {
    const auto column = [](float coordinate) {
      return static_cast<std::size_t>((coordinate + 2 * geometry::world_limit) / column_width) % tile_columns;
    };
    for (std::size_t rank = 1; rank <= top_rank; ++rank) {
      const std::size_t side = std::size_t{tile_columns} >> rank;
      std::uint32_t& head = squares[first_square[rank] + (column(place.y) >> rank) * side + (column(place.x) >> rank)];
      for (std::uint32_t other = head; other != none; other = chosen[other].next)
        if (std::abs(chosen[other].z - place.z) < storey) return;
      chosen.push_back({place.z, std::exchange(head, static_cast<std::uint32_t>(chosen.size()))});
      place.rank = static_cast<std::uint8_t>(rank);
    }
  };
  for (const bool roomy : {true, false})
    for (Place& place : places)
      if (place.is_roomy == roomy) rank_one(place);

  std::vector<Place> sorted;
  sorted.reserve(places.size());
  for (int rank = top_rank; rank >= 0; --rank)
    std::ranges::copy_if(places, std::back_inserter(sorted), [&](const Place& place) { return place.rank == rank; });
  places = std::move(sorted);
}

int least_rank_at(double squared_distance) {
  int rank = 1;
  for (const double distance : {128.0, 320.0, 768.0}) rank += squared_distance >= distance * distance ? 1 : 0;
  return rank;
}

int tile_of(double coordinate) { return static_cast<int>(std::floor(std::clamp(coordinate, -1e6, 1e6) / tile_width)); }

}  // namespace

Vec3 Place::eye() const {
  return headroom > spatial::eye_height + 2 ? feet() + Vec3(0, 0, spatial::eye_height) : crouching_eye();
}

Vec3 Place::crouching_eye() const { return feet() + Vec3(0, 0, least_headroom - 2); }

Box Place::square() const {
  const Vec3 corner = feet() - Vec3(Vec2(column_width / 2), 0);
  return {corner, corner + Vec3(Vec2(column_width * columns), 0)};
}

Reach::Reach(const Scenery& scenery, Gait gait, std::span<const Vec3> further_starts) {
  Starts starts = find_starts(scenery);
  starts.presumed.insert(starts.presumed.end(), further_starts.begin(), further_starts.end());
  const Box allowed{Vec3(-geometry::world_limit), Vec3(geometry::world_limit)};
  for (std::vector<Vec3>* points : {&starts.certain, &starts.presumed})
    std::erase_if(*points, [&](const Vec3& point) { return !allowed.contains(point); });
  std::optional<std::vector<TilePlaces>> tiles = is_overcrowded(scenery) ? std::nullopt : flood(scenery, starts, gait);
  if (!tiles || tiles->empty()) {
    state_ = tiles ? State::no_start : State::too_large;
    return;
  }
  base::parallel_ranges(tiles->size(), 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) rank_places((*tiles)[i].places);
  });
  std::size_t count = 0;
  for (const TilePlaces& tile : *tiles) count += tile.places.size();
  places_.reserve(count);
  for (const TilePlaces& tile : *tiles) {
    places_.insert(places_.end(), tile.places.begin(), tile.places.end());
    by_tile_.emplace(tile_key(tile.x, tile.y), places().last(tile.places.size()));
  }
}

void Reach::around(const Vec3& point, double distance, bool all, base::FunctionRef<void(const Place&)> visit) const {
  for (int y = tile_of(point.y - distance); y <= tile_of(point.y + distance); ++y) {
    for (int x = tile_of(point.x - distance); x <= tile_of(point.x + distance); ++x) {
      const Vec2 corner = Vec2(x, y) * tile_width;
      const double nearest = glm::distance(Vec2(point), glm::clamp(Vec2(point), corner, corner + tile_width));
      const auto tile = nearest <= distance ? by_tile_.find(tile_key(x, y)) : by_tile_.end();
      if (tile == by_tile_.end()) continue;
      const int least_rank = all ? 0 : least_rank_at(nearest * nearest);
      for (const Place& place : tile->second) {
        if (place.rank < least_rank) break;
        const double dx = place.x - point.x, dy = place.y - point.y, squared = dx * dx + dy * dy;
        // A storey far above or below is thinned out as one that is far away.
        const double dz = std::max(0.0, std::abs(place.z - point.z) - 128);
        if (squared <= distance * distance && (all || place.rank >= least_rank_at(squared + dz * dz))) visit(place);
      }
    }
  }
}

const Place* Reach::nearest(const Box& box, double distance) const {
  if (box.empty()) return nullptr;
  const Place* best = nullptr;
  const auto try_place = [&](const Place& place) {
    const Box square = place.square();
    const double apart = glm::length(glm::max(glm::max(square.min - box.max, box.min - square.max), 0.0));
    if (apart > distance || (best != nullptr && apart == distance)) return;
    distance = apart;
    best = &place;
  };
  const double radius = distance + glm::length(Vec2(box.size())) / 2 + 6 * column_width;
  if (radius * radius > tile_width * tile_width * static_cast<double>(by_tile_.size())) {
    std::ranges::for_each(places_, try_place);
  } else {
    around(box.center(), radius, true, try_place);
  }
  return best;
}

std::string_view describe(Reach::State state) {
  return state == Reach::State::no_start ? "no player start has a floor under it"
                                         : "the search for where a player can go passes the limit of its work";
}

}  // namespace d3map::sight
