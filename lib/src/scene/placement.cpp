#include "scene/placement.hpp"

#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "base/text.hpp"
#include "base/vector_text.hpp"
#include "scene/storage.hpp"

namespace d3map::scene {
namespace {

Vec3 model_scale(Entity entity) {
  if (const auto scale = entity.find("modelscale_vec")) return base::parse_vector(*scale);
  const auto scale = entity.find("modelscale");
  return Vec3(scale ? base::leading_number(*scale) : 1);
}

}  // namespace

bool is_worldspawn(Entity entity) { return base::same_ignoring_case(entity.classname(), "worldspawn"); }

bool is_merged_into_world(Entity entity) {
  if (!base::same_ignoring_case(entity.classname(), "func_group")) return false;
  const Storage& storage = Access::storage(entity);
  if (facts::always_merges_groups(storage.profile) || (facts::reads_valve_maps(storage.profile) && !storage.version))
    return true;
  const std::optional<Node> world = Access::node(storage, root_id).first_child();
  return world && base::leading_integer(world->as<Entity>()->value("moveFuncGroups")) != 0;
}

Profile profile_of(Node node) { return Access::storage(node).profile; }

Vec3 origin_of(Entity entity) { return base::parse_vector(entity.value("origin")); }

Mat3 orientation_of(Entity entity) {
  if (const auto rotation = entity.find("rotation")) return base::parse_rotation(*rotation);
  if (const auto angles = facts::reads_angles_keys(profile_of(entity)) ? entity.find("angles") : std::nullopt) {
    const Vec3 degrees = base::parse_vector(*angles);
    return to_axes({degrees.x, degrees.y, degrees.z});
  }
  const auto yaw = entity.find("angle");
  return yaw ? to_axes({.yaw = base::leading_number(*yaw)}) : Mat3(1);
}

Transform placement(Entity entity) {
  if (is_worldspawn(entity)) return {};
  const Profile profile = profile_of(entity);
  if (is_merged_into_world(entity)) {
    return {.origin = facts::moves_merged_groups(profile) ? origin_of(entity) : Vec3(0)};
  }
  // Such a door takes `angle` for its direction of travel, and is not turned.
  if (base::same_ignoring_case(entity.classname(), "func_door") && !entity.find("movedir"))
    return {.origin = origin_of(entity)};
  Transform transform{orientation_of(entity), origin_of(entity)};
  if (facts::reads_model_scale(profile) && !entity.find("rotation")) {
    const Vec3 scale = model_scale(entity);
    for (int axis = 0; axis < 3; ++axis) transform.axes[axis] *= scale[axis];
  }
  return transform;
}

}  // namespace d3map::scene
