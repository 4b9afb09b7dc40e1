#include "sight/sight.hpp"

#include <algorithm>

#include "scene/placement.hpp"

namespace d3map::sight {
namespace {

/// How far a target is lifted off its surface, so that this does not hide it.
constexpr double lift = 0.05;

/// Most lines to one point are cut by the same few pieces, so those are tried before the index is.
class LineTester {
 public:
  LineTester(const Scenery& scenery, const Filter& screens) : scenery_(scenery), screens_(screens) {}

  bool is_clear(const Vec3& from, const Vec3& to) {
    for (auto known = recent_.begin(); known != recent_.end() && *known != nullptr; ++known) {
      if (!scenery_.cross(**known, from, to, screens_.traits)) continue;
      std::rotate(recent_.begin(), known, known + 1);
      return false;
    }
    const Piece* blocker = scenery_.blocker(from, to, screens_);
    if (blocker == nullptr) return true;
    std::shift_right(recent_.begin(), recent_.end(), 1);
    recent_[0] = blocker;
    return false;
  }

 private:
  const Scenery& scenery_;
  const Filter& screens_;
  std::array<const Piece*, 6> recent_{};
};

}  // namespace

double Sighting::prominence(double area) const {
  const double at_least_a_step = std::max(distance, 96.0);
  return area * facing / (at_least_a_step * at_least_a_step);
}

Sight::Sight(const geometry::Shapes& shapes, const assets::Game& game, std::span<const game::Spawn> spawns)
    : scenery_(shapes, game, spawns), reach_(scenery_) {
  constexpr std::size_t most_cameras = 64;
  for (const game::Spawn& spawn : spawns)
    if (cameras_.size() < most_cameras && (spawn.inherits("info_portalsky") || spawn.seems_a("idCameraView")))
      cameras_.push_back(scene::origin_of(spawn.entity));
}

std::optional<Sighting> Sight::look_at(const Target& target) const {
  const Vec3 point = target.point + lift * target.normal;
  LineTester lines(scenery_, target.screens);
  std::optional<Sighting> best;
  double least_cost = std::numeric_limits<double>::infinity();
  std::size_t tries = 0;
  const auto offer = [&](const Vec3& eye, double penalty) {
    const Vec3 way = eye - point;
    const double ahead = glm::dot(target.normal, way);
    if (ahead < 0 || tries == limits::lookouts) return;
    const double distance = glm::length(way), facing = target.normal == Vec3(0) ? 1 : ahead / distance;
    if (!(distance > 0 && distance <= target.farthest) || facing < target.least_facing) return;
    const double cost = std::abs(distance - target.best_distance) + target.best_distance * (1 - facing + penalty);
    if (cost >= least_cost) return;
    ++tries;
    if (!lines.is_clear(eye, point)) return;
    least_cost = cost;
    best = {eye, distance, facing};
  };
  // Most points are seen from nearby, so the search widens only while it has found nothing.
  double searched = -1;
  for (const double ring : {target.best_distance + 96, 640.0, target.farthest}) {
    const double radius = std::min(ring, target.farthest);
    if (radius <= searched) continue;
    reach_.around(point, radius, false, [&](const Place& place) {
      if (target.only_certain && !place.is_certain) return;
      const Vec2 apart = Vec2(place.x, place.y) - Vec2(point);
      if (searched > 0 && glm::dot(apart, apart) <= searched * searched) return;
      offer(place.eye(), place.is_roomy ? 0 : 1);
      if (searched < 0 && point.z < place.eye().z) offer(place.crouching_eye(), 2);
    });
    if (best) return best;
    searched = radius;
  }
  for (const Vec3& camera : cameras_)
    if (!target.only_certain) offer(camera, 0);
  return best;
}

std::optional<Sighting> Sight::look_at(Node node) const {
  constexpr std::size_t most_facets = 24;
  const std::optional<Primitive> primitive = node.as<Primitive>();
  const std::optional<Entity> entity = primitive ? primitive->entity() : node.as<Entity>();
  const Body* body = entity ? scenery_.body_of(*entity) : nullptr;
  if (body == nullptr) {
    if (!entity || primitive || !entity->find("origin")) return std::nullopt;
    return look_at(Target{.point = scene::origin_of(*entity) + Vec3(0, 0, 1)});
  }

  // A body's pieces are in file order, as are the ids of primitives that have not been edited.
  std::span<const Piece> pieces = scenery_.pieces(*body);
  if (primitive) {
    auto found = std::ranges::lower_bound(pieces, node.id(), {}, [](const Piece& piece) { return piece.node.id(); });
    if (found == pieces.end() || found->node != node) found = std::ranges::find(pieces, node, &Piece::node);
    pieces = {found, found == pieces.end() ? found : found + 1};
  }
  std::vector<std::pair<double, Target>> targets;
  for (const Piece& piece : pieces) {
    scenery_.facets(piece, piece.bounds, trait::drawn | trait::decal | trait::caulk, [&](const Facet& facet) {
      const double area = geometry::area(facet.points);
      for (const Vec3& point : spread_over(facet.points, piece.mesh == nullptr && pieces.size() == 1 ? 4 : 1))
        targets.emplace_back(area, Target{point, facet.plane.normal});
      return true;
    });
  }
  std::ranges::stable_sort(targets, std::greater(), [](const auto& each) { return each.first; });
  targets.resize(std::min(targets.size(), most_facets));
  std::optional<Sighting> best;
  for (auto& [area, target] : targets) {
    if (best) target.farthest = best->distance;
    if (const std::optional<Sighting> seen = look_at(target)) best = seen;
  }
  return best;
}

bool Sight::can_touch(const Box& box) const {
  constexpr double arm = 32;
  return reach_.nearest({box.min - Vec3(0, 0, standing_height), box.max}, arm) != nullptr;
}

std::vector<Vec3> spread_over(std::span<const Vec3> polygon, std::size_t most) {
  constexpr double close = 12;
  const Vec3 middle = geometry::center(polygon);
  std::vector<Vec3> points{middle};
  for (const double share : {0.85, 0.45}) {
    for (const Vec3& corner : polygon) {
      const Vec3 point = middle + share * (corner - middle);
      const auto is_close = [&](const Vec3& other) { return glm::distance(point, other) < close; };
      if (points.size() < most && std::ranges::none_of(points, is_close)) points.push_back(point);
    }
  }
  return points;
}

}  // namespace d3map::sight
