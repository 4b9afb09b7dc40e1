#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "spatial/movers.hpp"

namespace d3map::spatial {

/// The time, and the poses and controllers of the few nodes that have any. Nodes are given by their ids.
class Motion {
 public:
  using Id = std::uint32_t;

  /// Grows with each change, from 0.
  std::size_t revision() const { return revision_; }
  std::optional<double> time() const { return time_; }
  Triggering triggering() const { return triggering_; }

  void set_time(std::optional<double> seconds);
  void set_triggering(Triggering triggering);
  void set_pose(Id node, const std::optional<Pose>& pose);
  void set_controller(Id node, std::shared_ptr<const Controller> controller);

  /// Whether set_mover() has yet to be called for every entity. True only once, when there first is a time.
  bool take_need_for_movers() { return time_ && !std::exchange(has_movers_, true); }
  bool has_movers() const { return has_movers_; }
  void set_mover(Id entity, std::optional<Mover> mover);
  /// The nodes whose poses may have changed since the last call.
  std::vector<Id> take_changed();

  /// Runs the node's controller.
  Pose evaluate(Id node, const Pose& rest);
  /// What evaluate() gave last; null if that was the pose at rest.
  const Pose* pose(Id node) const;

 private:
  std::size_t revision_ = 0;
  std::optional<double> time_;
  Triggering triggering_ = Triggering::at_start;
  bool has_movers_ = false;
  bool time_changed_ = false;
  std::vector<Id> changed_;
  std::unordered_map<Id, Pose> given_poses_;
  std::unordered_map<Id, std::shared_ptr<const Controller>> given_controllers_;
  std::unordered_map<Id, Mover> movers_;
  std::unordered_map<Id, Pose> poses_;
};

}  // namespace d3map::spatial
