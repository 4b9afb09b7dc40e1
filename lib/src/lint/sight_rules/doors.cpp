#include <algorithm>

#include "lint/sight_rules/observations.hpp"
#include "spatial/movers.hpp"

namespace d3map::lint {
namespace {

/// A narrower slit is lost in a pixel, and a wider one is part of the design.
constexpr double least_slit = 0.1, most_slit = 1.5;
constexpr double least_slit_length = 12;
/// Smaller doors are those of cupboards and chests.
constexpr double least_door_width = 20, least_door_height = 48;

/// The box around a door in its own space, as three half-axes in the world.
struct Leaf {
  Vec3 middle;
  /// Through the door, across it, and along it.
  std::array<Vec3, 3> half;
};

std::optional<Leaf> leaf_of(const sight::Scenery& scenery, const sight::Body& body) {
  Box box;
  for (const sight::Piece& piece : scenery.pieces(body))
    if ((piece.traits & sight::trait::drawn) != 0)
      box.add(piece.mesh != nullptr ? piece.mesh->bounds() : piece.shape->bounds);
  if (box.empty()) return std::nullopt;
  Leaf leaf{body.to_world(box.center()), {}};
  for (int axis = 0; axis < 3; ++axis)
    leaf.half[static_cast<std::size_t>(axis)] = body.to_world.axes[axis] * box.size()[axis] / 2.0;
  std::ranges::stable_sort(leaf.half, {}, [](const Vec3& half) { return glm::length(half); });
  const bool is_door_sized = glm::length(leaf.half[0]) > 0 && 2 * glm::length(leaf.half[1]) >= least_door_width &&
                             2 * glm::length(leaf.half[2]) >= least_door_height;
  return is_door_sized ? std::optional(leaf) : std::nullopt;
}

class DoorJudge {
 public:
  DoorJudge(const sight::Sight& sight, const sight::Body& body, const Leaf& leaf)
      : sight_(sight), scenery_(sight.scenery()), body_(body), leaf_(leaf), through_(glm::normalize(leaf.half[0])) {}

  Judgement judge() const {
    Judgement judgement = judge_travel();
    const Spawn& spawn = *body_.spawn;
    if (judgement.fault || spawn.flag("open") || spawn.flag("start_open") || !is_solid_sheet()) return judgement;
    for (const std::size_t axis : {std::size_t{1}, std::size_t{2}})
      for (const double side : {-1.0, 1.0})
        if (std::optional<Observation> slit = find_slit(side * leaf_.half[axis], leaf_.half[3 - axis]))
          if (!judgement.fault || slit->prominence > judgement.fault->prominence) judgement.fault = std::move(slit);
    return judgement.fault && scenery_.unknown_near(body_.bounds, 0.5) != nullptr ? Judgement::open() : judgement;
  }

 private:
  bool can_see_through(const Vec3& point, sight::Traits screens = sight::trait::drawn | sight::trait::opaque) const {
    const Vec3 reach = leaf_.half[0] + 24.0 * through_;
    return scenery_.brush_around(point + reach, 0, {screens}) == nullptr &&
           scenery_.blocker(point + reach, point - reach, {screens}) == nullptr;
  }

  /// One sees through a gate or a glass door anyway.
  bool is_solid_sheet() const {
    for (double across = -0.83; across < 0.9; across += 0.21)
      for (const double along : {-0.61, 0.07, 0.53})
        if (can_see_through(leaf_.middle + across * leaf_.half[1] + along * leaf_.half[2], sight::trait::opaque))
          return false;
    return true;
  }

  /// How wide the slit is that starts at this point of the door's edge; 0 without one.
  double slit_width(const Vec3& edge, const Vec3& outward) const {
    if (!can_see_through(edge + 0.02 * outward) || !can_see_through(edge + 0.99 * least_slit * outward)) return 0;
    double open = least_slit, closed = least_slit;
    for (; closed <= most_slit && can_see_through(edge + closed * outward); closed += 0.25) open = closed;
    if (closed > most_slit) return 0;
    while (closed - open > 0.005) {
      const double middle = (open + closed) / 2;
      if (can_see_through(edge + middle * outward)) {
        open = middle;
      } else {
        closed = middle;
      }
    }
    return closed;
  }

  std::optional<Observation> find_slit(const Vec3& to_edge, const Vec3& half_edge) const {
    constexpr int samples = 8;
    const Vec3 outward = glm::normalize(to_edge), step = half_edge * (2.0 / samples);
    const Vec3 start = leaf_.middle + to_edge - half_edge;
    int run = 0, best_run = 0, best_end = 0;
    for (int i = 0; i < samples; ++i) {
      run = slit_width(start + (i + 0.5) * step, outward) > 0 ? run + 1 : 0;
      if (run > best_run) std::tie(best_run, best_end) = std::pair(run, i + 1);
    }
    const double length = best_run * glm::length(step);
    if (best_run < 2 || length < least_slit_length) return std::nullopt;
    const int middle_sample = best_end - (best_run + 1) / 2;
    const Vec3 edge = start + (middle_sample + 0.5) * step;
    const double width = slit_width(edge, outward);
    // The eye cannot get down to the floor, and light under a door is expected.
    if (outward.z < -0.7 && std::abs(through_.z) < 0.7) return std::nullopt;
    const Vec3 point = edge + width / 2 * outward;
    for (const double side : {1.0, -1.0}) {
      const auto sighting = sight_.look_at({.point = point + side * leaf_.half[0],
                                            .normal = side * through_,
                                            .farthest = 384,
                                            .least_facing = 0.7,
                                            .best_distance = showing_distance});
      if (!sighting) continue;
      const Vec3 from = start + double(best_end - best_run) * step + side * leaf_.half[0],
                 to = from + double(best_run) * step;
      return Observation{
          .node = body_.spawn->entity,
          .message = fmt::format("one can see through a slit of {} {} this closed door, at {}", units_text(width),
                                 outward.z > 0.7 ? "above" : "beside", at_position(point)),
          .cause = "slit",
          .position = point,
          .eye = sighting->eye,
          .prominence = sighting->prominence(width * length),
          .highlights = {{HighlightRole::fault, {from, to, to + width * outward, from + width * outward}}}};
    }
    return std::nullopt;
  }

  Judgement judge_travel() const {
    const Spawn& spawn = *body_.spawn;
    // A class that is not known may turn the door another way.
    const bool is_travel_known =
        spawn.keys_known() || spawn.class_matches("atdm:mover_door*") || spawn.core != nullptr || spawn.find("rotate");
    const auto bounds = [&](const Transform& transform) { return (transform * body_.to_local)(body_.bounds); };
    const std::optional<spatial::Mover> mover = spatial::mover_of(spawn, bounds, spatial::Triggering::at_start);
    if (!is_travel_known || !mover || !spawn.value("bind").empty() || !spawn.flag("frobable", true)) return {};
    const spatial::Leg& leg = mover->travel().front();
    const spatial::Offset open = spawn.flag("start_open") ? leg.from : leg.to;
    const bool swings = open.turn != Vec3(0);
    for (const double share : {1.0, 0.75, 0.5}) {
      Pose pose = spatial::rest_pose(spawn);
      spatial::Leg{{}, open}.at(share).add_to(pose);
      const Transform moved = pose.to_parent() * body_.to_local;
      if (Judgement judgement = judge_pose(moved, swings); judgement.fault || !swings) return judgement;
    }
    return {};
  }

  /// A swinging door must not be in a wall. A sliding one may be, but must not come out beyond it.
  Judgement judge_pose(const Transform& moved, bool swings) const {
    constexpr int least_points = 3;
    const sight::Filter walls{sight::trait::opaque, sight::role::lasting};
    std::optional<Observation> fault;
    int count = 0;
    for (const double across : {-0.8, -0.4, 0.0, 0.4, 0.8}) {
      for (const double along : {-0.8, -0.4, 0.0, 0.4, 0.8}) {
        const Vec3 closed = leaf_.middle + across * leaf_.half[1] + along * leaf_.half[2], now = moved(closed);
        const std::optional<sight::Crossing> wall = scenery_.first(closed, now, walls);
        if (!wall || wall->piece->shape == nullptr || (wall->piece->traits & sight::trait::drawn) == 0) continue;
        const bool is_in_wall = scenery_.brush_around(now, swings ? 1 : -0.1, walls) != nullptr;
        if (is_in_wall != swings || scenery_.brush_around(closed, 0, walls) != nullptr) continue;
        const Vec3 way = glm::normalize(now - closed);
        const Vec3 shown = swings ? closed + (wall->enter - 0.5) * way : now;
        const auto sighting = sight_.look_at({.point = shown, .farthest = 512, .best_distance = showing_distance});
        if (!sighting || ++count > 1) continue;
        const auto corner = [&](double a, double b) {
          return moved(leaf_.middle + a * leaf_.half[1] + b * leaf_.half[2]);
        };
        fault = {
            .node = body_.spawn->entity,
            .message = fmt::format("this door {} {} as it opens, at {}", swings ? "swings into" : "slides out through",
                                   describe(wall->piece->node), at_position(shown)),
            .cause = "travel",
            .position = shown,
            .eye = sighting->eye,
            .prominence = sighting->prominence(glm::length(leaf_.half[1]) * glm::length(leaf_.half[2])),
            .highlights = {{HighlightRole::fault, {corner(-1, -1), corner(-1, 1), corner(1, 1), corner(1, -1)}}},
            .remedy = "Open it the other way or less far: see `rotate` and `translate`, or `movedir` and `lip`."};
      }
    }
    return count >= least_points ? Judgement(std::move(*fault)) : Judgement();
  }

  const sight::Sight& sight_;
  const sight::Scenery& scenery_;
  const sight::Body& body_;
  const Leaf& leaf_;
  Vec3 through_;
};

void check_doors(const LevelState& level, Findings& out) {
  const sight::Sight* sight = known_sight(level, out);
  if (sight == nullptr) return;
  const std::span<const sight::Body> bodies = sight->scenery().bodies();
  const auto judge = [&](std::size_t i) {
    if (bodies[i].role != sight::role::door || bodies[i].spawn->kind() != EntityKind::door) return Judgement();
    const std::optional<Leaf> leaf = leaf_of(sight->scenery(), bodies[i]);
    return leaf ? DoorJudge(*sight, bodies[i], *leaf).judge() : Judgement();
  };
  const auto unknown = std::ranges::count(sight->scenery().unknowns(), EntityKind::door,
                                          [&](const sight::Unknown& each) { return level.spawn(each.entity).kind(); });
  report_judgements(bodies.size(), judge, "doors", static_cast<std::size_t>(unknown), level, out);
}

}  // namespace

Rules door_rules() {
  return {
      {.id = "door-gap",
       .summary = "A closed door leaves a slit, or a door opens through a wall",
       .why = "A slit shows the next room, or black where the door has closed a visportal. Slits of 0.1 to 1.5 units "
              "beside or above a door are flagged, but not on gates, glass doors or cupboards. Doors do not collide "
              "with the world, so one that opens the wrong way swings into the wall, or slides out on its far side.",
       .remedy = "Widen the door, or give the frame a stop that covers the slit.",
       .needs = sight_needs,
       .check = check_doors},
  };
}

}  // namespace d3map::lint
