#include "spatial/motion.hpp"

namespace d3map::spatial {

void Motion::set_time(std::optional<double> seconds) {
  if (std::exchange(time_, seconds) == seconds) return;
  time_changed_ = true;
  ++revision_;
}

void Motion::set_triggering(Triggering triggering) {
  if (std::exchange(triggering_, triggering) == triggering) return;
  has_movers_ = false;
  ++revision_;
}

void Motion::set_pose(Id node, const std::optional<Pose>& pose) {
  given_poses_.erase(node);
  if (pose) given_poses_.emplace(node, *pose);
  changed_.push_back(node);
  ++revision_;
}

void Motion::set_controller(Id node, std::shared_ptr<const Controller> controller) {
  given_controllers_[node] = std::move(controller);
  changed_.push_back(node);
  ++revision_;
}

void Motion::set_mover(Id entity, std::optional<Mover> mover) {
  if (movers_.erase(entity) > 0 || mover) changed_.push_back(entity);
  if (mover) movers_.emplace(entity, std::move(*mover));
}

std::vector<Motion::Id> Motion::take_changed() {
  if (std::exchange(time_changed_, false)) {
    for (const auto& entry : movers_) changed_.push_back(entry.first);
    for (const auto& entry : given_controllers_) changed_.push_back(entry.first);
  }
  return std::exchange(changed_, {});
}

Pose Motion::evaluate(Id node, const Pose& rest) {
  const auto given = given_poses_.find(node);
  Pose pose = given != given_poses_.end() ? given->second : rest;
  if (time_) {
    if (const auto controller = given_controllers_.find(node); controller != given_controllers_.end()) {
      if (controller->second) controller->second->update(pose, *time_);
    } else if (const auto mover = movers_.find(node); mover != movers_.end()) {
      mover->second.update(pose, *time_);
    }
  }
  poses_.erase(node);
  if (pose != rest) poses_.emplace(node, pose);
  return pose;
}

const Pose* Motion::pose(Id node) const {
  const auto found = poses_.find(node);
  return found != poses_.end() ? &found->second : nullptr;
}

}  // namespace d3map::spatial
