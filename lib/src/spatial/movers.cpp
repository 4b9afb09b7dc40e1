#include "spatial/movers.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <numbers>

#include "game/origin_materials.hpp"
#include "spatial/curve.hpp"

namespace d3map::spatial {
namespace {

using std::numbers::pi;
using std::numbers::sqrt2;

constexpr Vec3 pitch(1, 0, 0), yaw(0, 1, 0), roll(0, 0, 1);
constexpr double gravity = 1066;

/// How much of a move that takes `duration` is done.
double progress(double seconds, double duration) {
  if (seconds <= 0) return 0;
  return seconds < duration ? seconds / duration : 1;
}

Mover::Formula once_along(const Leg& leg, double duration, Triggering triggering) {
  return [=](double seconds) { return leg.at(triggering == Triggering::never ? 0 : progress(seconds, duration)); };
}

/// peak · sin(rate · (t − phase))
Mover swinging(MoverKind kind, const Offset& peak, double rate, double phase) {
  const Leg half{{}, peak};
  return {kind, [=](double seconds) { return half.at(std::sin(rate * (seconds - phase))); }, {{half.at(-1), peak}}};
}

Mover rotater(const game::Spawn& spawn, Triggering triggering) {
  const Vec3 axis = spawn.flag("x_axis") ? roll : spawn.flag("y_axis") ? pitch : yaw;
  const double speed = spawn.number("speed", 100);
  const bool turns = spawn.flag("start_on") || triggering == Triggering::at_start;
  return {MoverKind::rotating,
          [=](double seconds) { return Offset{.turn = axis * (turns ? speed * seconds : 0)}; },
          {{{}, {.turn = axis * (speed == 0 ? 0.0 : 360.0)}}}};
}

Mover bobber(const game::Spawn& spawn) {
  const Vec3 axis = spawn.flag("x_axis") ? Vec3(1, 0, 0) : spawn.flag("y_axis") ? Vec3(0, 1, 0) : Vec3(0, 0, 1);
  const double speed = spawn.number("speed", 4);
  return swinging(MoverKind::bobbing, {.shift = axis * (spawn.number("height", 32) * speed / sqrt2)},
                  std::isnormal(speed) ? pi / speed : 0, spawn.number("phase", 0));
}

std::optional<Mover> pendulum(const game::Spawn& spawn, ShapeBounds bounds) {
  const Box local = bounds({.origin = -rest_pose(spawn).pivot});
  const double length = std::max(local.empty() ? 0 : std::abs(local.min.z), 8.0);
  const double frequency = spawn.number("freq", std::sqrt(gravity / (3 * length)) / (2 * pi));
  if (frequency <= 0) return std::nullopt;  // the game refuses the map
  return swinging(MoverKind::pendulum, {.turn = roll * (spawn.number("speed", 30) / (sqrt2 * frequency))},
                  pi * frequency, spawn.number("phase", 0));
}

Mover sliding_door(const game::Spawn& spawn, ShapeBounds bounds, Triggering triggering) {
  const double angle = spawn.number("movedir", spawn.number("angle", 0));
  const Vec3 way = angle == -1 ? Vec3(0, 0, 1) : angle == -2 ? Vec3(0, 0, -1) : to_axes({.yaw = angle})[0];
  const Box box = bounds(rest_pose(spawn).to_parent());
  const double distance = (box.empty() ? 0 : glm::dot(glm::abs(way), box.size())) - spawn.number("lip", 8);
  const double speed = spawn.number("speed", 400);
  const double duration = spawn.number("time", speed > 0 ? std::abs(distance) / speed : 0);
  const Offset open{.shift = way * distance};
  const Leg leg = spawn.flag("start_open") ? Leg{open, {}} : Leg{{}, open};
  return {MoverKind::sliding_door, once_along(leg, duration, triggering), {leg}};
}

Mover frob_mover(const game::Spawn& spawn, Triggering triggering) {
  // The base game's classes for sliding doors and buttons cancel the default turn.
  const bool slides = spawn.class_matches("atdm:*sliding*") || spawn.class_matches("atdm:mover_button");
  const Offset open{spawn.vector("translate"), spawn.vector("rotate", slides ? Vec3(0) : 90.0 * yaw)};
  const Offset ajar{spawn.vector("start_position"), spawn.vector("start_rotate")};
  const bool starts_ajar = ajar.shift != Vec3(0) || ajar.turn != Vec3(0);
  const Leg leg = spawn.flag("open") ? Leg{starts_ajar ? ajar : open, {}} : Leg{ajar, open};

  const double speed = spawn.number("translate_speed", 0), distance = glm::distance(leg.from.shift, leg.to.shift);
  const double duration = speed > 0 && distance > 0 ? distance / speed : spawn.number("move_time", 1);
  std::vector<Leg> travel{{{}, open}};
  if (starts_ajar) travel.insert(travel.end(), {{ajar, open}, {ajar, {}}});
  return {MoverKind::frob_mover, once_along(leg, duration, triggering), std::move(travel)};
}

std::optional<Mover> spline_mover(const game::Spawn& spawn, Triggering triggering) {
  std::optional<Curve> curve = curve_of(spawn.entity);
  if (!curve) return std::nullopt;
  const Vec3 rest = rest_pose(spawn).position;
  const double speed = spawn.number("move_speed", spawn.number("speed", 100));
  const double duration = spawn.number("move_time", spawn.number("time", speed > 0 ? curve->length() / speed : 0));
  const Box box = curve->bounds();
  const auto formula = [=, curve = std::move(*curve)](double seconds) {
    if (triggering == Triggering::never) return Offset();
    return Offset{.shift = curve.point_at(curve.length() * progress(seconds, duration)) - rest};
  };
  return Mover(MoverKind::spline, formula, {{{.shift = box.min - rest}, {.shift = box.max - rest}}});
}

}  // namespace

Mat3 Offset::rotation_of(const Pose& pose) const {
  if (turn == Vec3(0)) return Mat3(1);
  // The game adds to the entity's angles. Done this way, a scale or a mirror in its matrix is kept.
  Mat3 unit = pose.rotation;
  for (int axis = 0; axis < 3; ++axis)
    if (glm::length(unit[axis]) > 0) unit[axis] = glm::normalize(unit[axis]);
  const Angles rest = to_angles(unit);
  const Mat3 turned = to_axes({rest.pitch + turn.x, rest.yaw + turn.y, rest.roll + turn.z});
  return turned * glm::transpose(to_axes(rest));
}

void Offset::add_to(Pose& pose) const {
  pose.position += shift;
  pose.rotation = rotation_of(pose) * pose.rotation;
}

Offset Leg::at(double fraction) const {
  return {from.shift + (to.shift - from.shift) * fraction, from.turn + (to.turn - from.turn) * fraction};
}

std::string_view to_string(MoverKind kind) {
  switch (kind) {
    case MoverKind::rotating: return "rotating";
    case MoverKind::bobbing: return "bobbing";
    case MoverKind::pendulum: return "pendulum";
    case MoverKind::sliding_door: return "door";
    case MoverKind::frob_mover: return "frob-mover";
    case MoverKind::spline: return "spline";
  }
  return {};
}

Pose rest_pose(const game::Spawn& spawn) {
  const Transform placement = spawn.entity.placement();
  // Entity::placement() knows `func_door`, but not the classes that inherit from it.
  const bool unturned =
      spawn.def != nullptr && placement.axes != Mat3(1) && !spawn.find("movedir") && spawn.seems_a("idDoor");
  const Mat3 rotation = unturned ? Mat3(1) : placement.axes;
  const Vec3 pivot = geometry::pivot_of(spawn.entity, game::origin_materials(spawn.classes->game())).value_or(Vec3(0));
  return {placement.origin + rotation * pivot, pivot, rotation, !spawn.flag("hide")};
}

std::optional<Mover> mover_of(const game::Spawn& spawn, ShapeBounds bounds, Triggering triggering) {
  if (spawn.seems_a("idRotater")) return rotater(spawn, triggering);
  if (spawn.seems_a("idBobber")) return bobber(spawn);
  if (spawn.seems_a("idPendulum")) return pendulum(spawn, bounds);
  if (spawn.seems_a("idDoor")) return sliding_door(spawn, bounds, triggering);
  if (spawn.seems_a("CBinaryFrobMover")) return frob_mover(spawn, triggering);
  return spline_mover(spawn, triggering);
}

}  // namespace d3map::spatial
