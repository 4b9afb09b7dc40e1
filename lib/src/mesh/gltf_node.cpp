#include "mesh/gltf_node.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "base/vector_text.hpp"
#include "format/printer.hpp"
#include "game/effective_keys.hpp"

namespace d3map::mesh {
namespace {

/// The axes, which are glTF's already, must be at right angles.
JsonObject placed_node(const std::string& name, Mat3 axes, const Vec3& origin) {
  JsonObject node;
  node.add("name", json_string(name));
  if (origin != Vec3(0)) {
    const Vec3 metres = to_y_up(origin) * metres_per_unit;
    node.add("translation", json_numbers({metres.x, metres.y, metres.z}));
  }
  if (axes == Mat3(1)) return node;
  Vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  if (glm::determinant(axes) < 0) scale.x = -scale.x;
  for (int axis = 0; axis < 3; ++axis) axes[axis] /= scale[axis];
  const glm::dquat turn = glm::normalize(glm::quat_cast(axes));
  node.add("rotation", json_numbers({turn.x, turn.y, turn.z, turn.w}));
  if (glm::length(scale - 1.0) > 1e-5) node.add("scale", json_numbers({scale.x, scale.y, scale.z}));
  return node;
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
  for (const double value : values) {
    text += text.empty() ? '[' : ',';
    format::append_map_number(text, std::abs(value) < 1e30 ? base::rounded(value, 9) : 0);
  }
  return text + ']';
}

std::string json_indices(const std::vector<std::size_t>& indices) {
  return fmt::format("[{}]", fmt::join(indices, ","));
}

std::string json_string(std::string_view text) {
  std::string json;
  base::append_json_string(json, text);
  return json;
}

JsonObject& JsonObject::add(std::string_view key, std::string_view json) {
  if (!members_.empty()) members_ += ',';
  base::append_json_string(members_, key);
  members_.append(1, ':').append(json);
  return *this;
}

JsonObject node_of(const PlacedEntity& placed, const std::string& name) {
  const Mat3& axes = placed.placement.axes;
  JsonObject node = placed_node(name, {to_y_up(axes[0]), to_y_up(axes[2]), -to_y_up(axes[1])}, placed.placement.origin);
  if (placed.shape) node.add("mesh", *placed.shape);
  JsonObject extras;
  for (const KeyValue& pair : game::distinct_keys(placed.entity.keys())) extras.add(pair.key, json_string(pair.value));
  node.add("extras", extras.text());
  return node;
}

std::optional<GltfLight> light_of(const PlacedEntity& placed, const game::Spawn& spawn, const assets::Game& game) {
  if (!spawn.seems_a("idLight")) return std::nullopt;
  const auto value = [&](std::string_view key) { return spawn.value(key); };
  const auto vector = [&](std::string_view key) { return spawn.vector(key); };
  const std::string_view texture = value("texture");
  if (const assets::Material& material = game.material(texture);
      material.light != assets::LightKind::plain ||
      (material.source == assets::MaterialSource::unknown &&
       (base::matches_glob(texture, "*ambient*") || base::matches_glob(texture, "fogs/*"))))
    return std::nullopt;

  const Mat3 axes =
      value("light_rotation").empty() ? placed.placement.axes : base::parse_rotation(value("light_rotation"));
  Vec3 position = value("light_origin").empty() ? placed.placement.origin : vector("light_origin");
  const Vec3 target = vector("light_target"), center = vector("light_center");
  const Vec3 color = value("_color").empty() ? Vec3(1) : glm::clamp(vector("_color"), 0.0, 1e6);
  double reach = !value("light_radius").empty() ? largest(glm::abs(vector("light_radius")))
                 : !value("light").empty()      ? base::leading_number(value("light"))
                                                : 300;
  GltfLight light;
  light.definition.add("name", json_string(label_of(placed.entity)));
  std::optional<Vec3> direction;
  const bool parallel = spawn.flag("parallel");
  if (parallel) {
    light.definition.add("type", json_string("directional"));
    direction = is_direction(center) ? -center : Vec3(0, 0, -1);
  } else if (is_direction(axes * target)) {
    reach = glm::length(target);
    const double spread =
        std::atan2(std::max(glm::length(vector("light_right")), glm::length(vector("light_up"))), reach);
    const JsonObject cone = JsonObject().add("outerConeAngle", fmt::format("{:.4f}", std::clamp(spread, 0.01, 1.57)));
    light.definition.add("type", json_string("spot")).add("spot", cone.text());
    direction = axes * target;
  } else {
    light.definition.add("type", json_string("point"));
    position += axes * center;
  }
  // The engine has no unit of brightness. This gives white a reading lamp's 300 lux at a third of its reach.
  const double range = std::clamp(reach, 1.0, 1e6) * metres_per_unit, brightness = std::max(largest(color), 1.0);
  if (!parallel) light.definition.add("range", fmt::format("{:.4f}", range));
  light.definition.add("color", json_numbers({color.x / brightness, color.y / brightness, color.z / brightness}))
      .add("intensity", fmt::format("{:.3f}", 300 * brightness * (parallel ? 1 : range * range / 9)));
  if (!direction && position == placed.placement.origin) return light;
  const Transform to_local = placed.placement.inverse();
  light.child = placed_node(label_of(placed.entity) + ".light",
                            direction ? shining_along(to_local.axes * *direction) : Mat3(1), to_local(position));
  return light;
}

}  // namespace d3map::mesh
