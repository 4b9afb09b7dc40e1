#include "spatial/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "base/parallel.hpp"
#include "geometry/brush_shape.hpp"
#include "geometry/patch_surface.hpp"
#include "spatial/scene_state.hpp"

namespace d3map::spatial {
namespace {

using Points = std::vector<Vec3>;

/// Further up a chain of movers, one ball stands in for all the rest.
constexpr std::size_t exact_steps = 8;

/// One thing that happens to a point on its way up a bind chain. All is in world space at rest.
struct Step {
  /// Of the mover, or of the master that a follower goes with without turning.
  Pose rest;
  /// Empty for such a master.
  std::vector<Leg> travel;
  const Step* next = nullptr;
  /// Holds `rest.position` at all times.
  Sphere reach;
};

Points corners_of(const Box& box) {
  Points corners;
  for (const double x : {box.min.x, box.max.x})
    for (const double y : {box.min.y, box.max.y})
      for (const double z : {box.min.z, box.max.z}) corners.emplace_back(x, y, z);
  return corners;
}

double farthest(const Points& points, const Vec3& from) {
  double distance = 0;
  for (const Vec3& point : points) distance = std::max(distance, glm::distance(point, from));
  return distance;
}

/// Of a vector that turns about a unit axis through the origin, by up to `angle` radians. The ends are left out.
Box arc_extremes(const Vec3& arm, const Vec3& axis, double angle) {
  const Vec3 along = axis * glm::dot(axis, arm), u = arm - along, w = glm::cross(axis, u);
  Box box;
  for (int i = 0; i < 3; ++i) {
    const double peak = std::atan2(w[i], u[i]);
    for (const double at : {peak, peak + std::numbers::pi, peak + 2 * std::numbers::pi})
      if (at >= 0 && at <= angle) box.add(along + u * std::cos(at) + w * std::sin(at));
  }
  return box;
}

Box sweep(const Points& points, const Pose& rest, const Leg& leg) {
  const Vec3 turn = leg.to.turn - leg.from.turn, amounts = glm::abs(turn);
  const double total = amounts.x + amounts.y + amounts.z;
  const bool is_arc =
      total > 0 && total == std::max({amounts.x, amounts.y, amounts.z}) && leg.from.shift == leg.to.shift;
  const int samples = is_arc || !(total > 1) ? 1 : static_cast<int>(std::ceil(std::min(total, 720.0)));

  Box box;
  for (int sample = 0; sample <= samples; ++sample) {
    const Offset offset = leg.at(static_cast<double>(sample) / samples);
    const Mat3 rotation = offset.rotation_of(rest);
    for (const Vec3& point : points) box.add(rest.position + offset.shift + rotation * (point - rest.position));
  }
  if (!is_arc) {
    // Between two samples a point strays from the straight line by no more than this.
    const double step = glm::radians(total) / samples;
    return box.grown(farthest(points, rest.position) * std::min(step * step / 8, 2.0));
  }
  const Mat3 start = leg.from.rotation_of(rest);
  const Mat3 quarter = Offset{.turn = leg.from.turn + turn * (90 / total)}.rotation_of(rest) * glm::transpose(start);
  const Vec3 axis =
      Vec3(quarter[1][2] - quarter[2][1], quarter[2][0] - quarter[0][2], quarter[0][1] - quarter[1][0]) / 2.0;
  const Transform to_world{.origin = rest.position + leg.from.shift};
  for (const Vec3& point : points)
    box.add(to_world(arc_extremes(start * (point - rest.position), axis, glm::radians(total))));
  return box;
}

/// `carried` is a box that goes with each point, and does not turn.
Box sweep(Points points, Box carried, const Step* step) {
  Box box = geometry::bounds_of(points);
  for (std::size_t count = 0; step != nullptr; step = step->next, ++count) {
    const Vec3 anchor = step->rest.position;
    if (count == exact_steps) {
      box = Box{step->reach.center, step->reach.center}.grown(step->reach.radius + farthest(points, anchor));
      break;
    }
    if (step->travel.empty()) {
      carried = {carried.min + box.min - anchor, carried.max + box.max - anchor};
      box = {anchor, anchor};
    }
    for (const Leg& leg : step->travel) box.add(sweep(points, step->rest, leg));
    points = corners_of(box);
  }
  return {box.min + carried.min, box.max + carried.max};
}

/// The control points of each curve cut into eight. Their hull holds the surface closely.
void add_hull(const geometry::Grid& grid, Points& points) {
  constexpr int cuts = 8;
  std::vector<Vec3> weights;
  for (int k = 0; k <= 2 * cuts; ++k) {
    const double a = std::floor(k / 2.0) / cuts, b = std::ceil(k / 2.0) / cuts;
    weights.emplace_back((1 - a) * (1 - b), a + b - 2 * a * b, a * b);
  }
  for (std::size_t i = 0; i + 2 < grid.width; i += 2) {
    for (std::size_t j = 0; j + 2 < grid.height; j += 2) {
      const auto row = [&](std::size_t k) {
        return Mat3(grid.at(i + k, j).position, grid.at(i + k, j + 1).position, grid.at(i + k, j + 2).position);
      };
      for (const Vec3& v : weights)
        for (const Vec3& u : weights) points.push_back(Mat3(row(0) * v, row(1) * v, row(2) * v) * u);
    }
  }
}

void add_hull(Primitive primitive, geometry::BrushShaper& shaper, Points& points) {
  if (const std::optional<Brush> brush = primitive.as<Brush>()) {
    const Points& vertices = shaper.shape(*brush).vertices;
    points.insert(points.end(), vertices.begin(), vertices.end());
  } else if (const std::optional<Patch> patch = primitive.as<Patch>()) {
    add_hull(geometry::control_grid(*patch), points);
  } else {
    for (const Vertex& vertex : primitive.as<Mesh>()->vertices()) points.push_back(vertex.position);
  }
}

Box sweep_viewable(const SceneState& state, Node node, const Step* first) {
  const Transform to_world = state.to_world(node);
  geometry::BrushShaper shaper;
  Points points;
  if (const std::optional<Primitive> primitive = node.as<Primitive>()) {
    add_hull(*primitive, shaper, points);
  } else if (const std::optional<Entity> lender = state.entity_data(*node.as<Entity>()).lender) {
    for (const Primitive lent : lender->primitives()) add_hull(lent, shaper, points);
  } else if (state.appearance().triangle_count(*node.as<Entity>()) > 0) {
    points = corners_of(state.measure(node, {}, shaper));
  } else {
    return sweep({to_world.origin}, state.measure(node, {}, shaper), first);
  }
  for (Vec3& point : points) point = to_world(point);
  return sweep(std::move(points), {Vec3(0), Vec3(0)}, first);
}

/// The first step of each entity that can move.
class Steps {
 public:
  explicit Steps(SceneState& state) : state_(state) {
    const Binds& binds = state.binds();
    std::vector<std::pair<std::size_t, Entity>> by_depth;
    for (const Entity entity : Children<Entity>(state.root()))
      by_depth.emplace_back(binds.find(entity) != nullptr ? binds.find(entity)->depth : 0, entity);
    std::ranges::stable_sort(by_depth, {}, &std::pair<std::size_t, Entity>::first);

    for (const auto& [depth, entity] : by_depth) {
      const Binds::Link* link = binds.find(entity);
      const Step* step = depth > 0 ? first(*link->master) : nullptr;
      if (step != nullptr && !link->orientated) step = add(*link->master, {}, step);
      if (const std::optional<Mover> mover = state.mover(entity)) step = add(entity, mover->travel(), step);
      if (step != nullptr) first_.emplace(entity.id(), step);
    }
  }

  const Step* first(Entity entity) const {
    const auto found = first_.find(entity.id());
    return found != first_.end() ? found->second : nullptr;
  }

 private:
  const Step* add(Entity entity, const std::vector<Leg>& travel, const Step* next) {
    const Pose rest = state_.pose(entity);
    Vec3 shift(0);
    for (const Leg& leg : travel) shift = glm::max(shift, glm::max(glm::abs(leg.from.shift), glm::abs(leg.to.shift)));
    Sphere reach = next != nullptr ? next->reach : Sphere{rest.position, 0};
    reach.radius += glm::length(shift) + (next != nullptr ? glm::distance(rest.position, next->rest.position) : 0);
    steps_.push_back({rest, travel, next, reach});
    return &steps_.back();
  }

  const SceneState& state_;
  std::deque<Step> steps_;
  std::unordered_map<std::uint32_t, const Step*> first_;
};

}  // namespace

SweptBounds::SweptBounds(const Scene& scene) {
  SceneState& state = Access::state(scene);
  const Steps steps(state);
  boxes_.resize(scene::Access::storage(state.root()).nodes.size());
  const Children<Entity> children(state.root());
  const std::vector<Entity> entities(children.begin(), children.end());
  base::parallel_for(entities.size(), [&](std::size_t i) {
    const Step* first = steps.first(entities[i]);
    const auto measure = [&](Node node) {
      Box& box = boxes_[node.id()] = state.data(node).bounds;
      if (first != nullptr && state.is_viewable(node)) box.add(sweep_viewable(state, node, first));
      return box;
    };
    measure(entities[i]);
    for (const Node child : entities[i].children()) boxes_[entities[i].id()].add(measure(child));
  });
  moves_.resize(boxes_.size());
  for (const Entity entity : entities) {
    boxes_[state.root().id()].add(boxes_[entity.id()]);
    moves_[entity.id()] = steps.first(entity) != nullptr;
  }
}

Sphere SweptBounds::sphere(Node node) const { return sphere_around(bounds(node)); }

}  // namespace d3map::spatial
