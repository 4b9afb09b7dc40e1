// The controllers that entities have from their keys. docs/movers.md gives the formulas.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "d3map/controller.hpp"
#include "game/spawn.hpp"

namespace d3map::spatial {

/// What a mover adds to its pose at rest.
struct Offset {
  Vec3 shift{0};
  /// Pitch, yaw and roll, in degrees.
  Vec3 turn{0};

  /// What `turn` does to the pose, as a rotation about its parent's axes.
  Mat3 rotation_of(const Pose& pose) const;
  void add_to(Pose& pose) const;
};

/// A stretch of a mover's travel, along which the offset changes evenly.
struct Leg {
  Offset from;
  Offset to;

  Offset at(double fraction) const;
};

enum class MoverKind { rotating, bobbing, pendulum, sliding_door, frob_mover, spline };
std::string_view to_string(MoverKind kind);

/// What becomes of the movers that wait for a trigger, a player or a script.
enum class Triggering { at_start, never };

class Mover final : public Controller {
 public:
  using Formula = std::function<Offset(double seconds)>;

  Mover(MoverKind kind, Formula formula, std::vector<Leg> travel)
      : kind_(kind), formula_(std::move(formula)), travel_(std::move(travel)) {}

  MoverKind kind() const { return kind_; }
  void update(Pose& pose, double seconds) const override { formula_(seconds).add_to(pose); }
  /// Together they reach as far on each axis as the mover ever does, triggered or not.
  const std::vector<Leg>& travel() const { return travel_; }

 private:
  MoverKind kind_;
  Formula formula_;
  std::vector<Leg> travel_;
};

/// The box around the entity's own shape under a transform.
using ShapeBounds = base::FunctionRef<Box(const Transform&)>;

/// The pose that the map gives an entity, relative to the root.
Pose rest_pose(const game::Spawn& spawn);
/// Nothing if the entity is no mover.
std::optional<Mover> mover_of(const game::Spawn& spawn, ShapeBounds bounds, Triggering triggering);

}  // namespace d3map::spatial
