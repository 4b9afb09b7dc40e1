#include "export/gltf_node.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "export/entity_conversion.hpp"
#include "format/printer.hpp"
#include "math/vector_text.hpp"
#include "spatial/spawn_args.hpp"

namespace d3map::exporting {
namespace {

/// Each with a comma before it. The axes, which are glTF's already, must be at right angles.
std::string transform_members(Mat3 axes, const Vec3& origin) {
  std::string members;
  if (origin != Vec3(0)) {
    const Vec3 metres = to_y_up(origin) * metres_per_unit;
    members += R"(,"translation":)" + json_numbers({metres.x, metres.y, metres.z});
  }
  if (axes == Mat3(1)) return members;
  Vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  if (glm::determinant(axes) < 0) scale.x = -scale.x;
  for (int axis = 0; axis < 3; ++axis) axes[axis] /= scale[axis];
  const glm::dquat turn = glm::normalize(glm::quat_cast(axes));
  members += R"(,"rotation":)" + json_numbers({turn.x, turn.y, turn.z, turn.w});
  if (glm::length(scale - 1.0) > 1e-5) members += R"(,"scale":)" + json_numbers({scale.x, scale.y, scale.z});
  return members;
}

/// A glTF light shines along its node's -Z.
Mat3 shining_along(const Vec3& direction) {
  const Vec3 back = -glm::normalize(to_y_up(direction));
  const Vec3 right = glm::normalize(glm::cross(std::abs(back.y) < 0.9 ? Vec3(0, 1, 0) : Vec3(1, 0, 0), back));
  return {right, glm::cross(back, right), back};
}

double largest(const Vec3& v) { return std::max({v.x, v.y, v.z}); }
bool is_direction(const Vec3& v) { return std::isnormal(glm::length(v)); }

}  // namespace

std::string json_numbers(std::initializer_list<double> values) {
  std::string text;
  for (const double value : values)
    format::append_map_number(text += text.empty() ? '[' : ',', std::abs(value) < 1e30 ? base::rounded(value, 9) : 0);
  return text + ']';
}

std::string json_string(std::string_view text) {
  std::string json;
  format::append_json_string(json, text);
  return json;
}

std::string node_members(const PlacedEntity& placed) {
  const Mat3& axes = placed.placement.axes;
  std::string members =
      R"("name":)" + json_string(label_of(placed.entity)) +
      transform_members({to_y_up(axes[0]), to_y_up(axes[2]), -to_y_up(axes[1])}, placed.placement.origin);
  if (placed.shape) members += fmt::format(R"(,"mesh":{})", *placed.shape);
  members += R"(,"extras":{)";
  for (const KeyValue& pair : distinct_keys(placed.entity.keys())) {
    if (members.back() != '{') members += ',';
    format::append_json_string(members, pair.key);
    format::append_json_string(members += ':', pair.value);
  }
  return members + '}';
}

std::optional<GltfLight> light_of(const PlacedEntity& placed, const assets::Game& game) {
  const Entity entity = placed.entity;
  const spatial::SpawnArgs args(entity, &game);
  if (args.spawn_class() != spatial::SpawnClass::light) return std::nullopt;
  const auto value = [&](std::string_view key) { return args.value(key); };
  const auto vector = [&](std::string_view key) { return args.vector(key); };
  const std::string_view texture = value("texture");
  if (const assets::Material& material = game.material(texture);
      material.light != assets::LightKind::plain ||
      (material.source == assets::MaterialSource::unknown &&
       (base::matches_glob(texture, "*ambient*") || base::matches_glob(texture, "fogs/*"))))
    return std::nullopt;

  const Mat3 axes =
      value("light_rotation").empty() ? placed.placement.axes : math::parse_rotation(value("light_rotation"));
  Vec3 position = value("light_origin").empty() ? placed.placement.origin : vector("light_origin");
  const Vec3 target = vector("light_target"), center = vector("light_center");
  const Vec3 color = value("_color").empty() ? Vec3(1) : glm::clamp(vector("_color"), 0.0, 1e6);
  double reach = !value("light_radius").empty() ? largest(glm::abs(vector("light_radius")))
                 : !value("light").empty()      ? base::leading_number(value("light"))
                                                : 300;
  std::string kind = R"("type":"point")";
  std::optional<Vec3> direction;
  const bool parallel = args.flag("parallel");
  if (parallel) {
    kind = R"("type":"directional")";
    direction = is_direction(center) ? -center : Vec3(0, 0, -1);
  } else if (is_direction(axes * target)) {
    reach = glm::length(target);
    const double spread =
        std::atan2(std::max(glm::length(vector("light_right")), glm::length(vector("light_up"))), reach);
    kind = fmt::format(R"("type":"spot","spot":{{"outerConeAngle":{:.4f}}})", std::clamp(spread, 0.01, 1.57));
    direction = axes * target;
  } else {
    position += axes * center;
  }
  // The engine has no unit of brightness. This gives white a reading lamp's 300 lux at a third of its reach.
  const double range = std::clamp(reach, 1.0, 1e6) * metres_per_unit, brightness = std::max(largest(color), 1.0);
  if (!parallel) kind += fmt::format(R"(,"range":{:.4f})", range);
  GltfLight light{fmt::format(R"({{"name":{},{},"color":{},"intensity":{:.3f}}})", json_string(label_of(entity)), kind,
                              json_numbers({color.x / brightness, color.y / brightness, color.z / brightness}),
                              300 * brightness * (parallel ? 1 : range * range / 9))};
  if (!direction && position == placed.placement.origin) return light;
  const Transform to_local = placed.placement.inverse();
  light.child_members =
      R"("name":)" + json_string(label_of(entity) + ".light") +
      transform_members(direction ? shining_along(to_local.axes * *direction) : Mat3(1), to_local(position));
  return light;
}

}  // namespace d3map::exporting
