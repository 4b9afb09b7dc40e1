// An entity as glTF nodes.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>

#include "game/spawn.hpp"
#include "mesh/mesh_model.hpp"

namespace d3map::mesh {

inline constexpr double metres_per_unit = 0.0254;

template <typename Vector>
Vector to_y_up(const Vector& v) {
  return {v.x, v.z, 0 - v.y};
}

std::string json_numbers(std::initializer_list<double> values);
std::string json_indices(const std::vector<std::size_t>& indices);
std::string json_string(std::string_view text);

/// Compact JSON, written member by member. Each value is JSON text already, or a number.
class JsonObject {
 public:
  JsonObject& add(std::string_view key, std::string_view json);
  JsonObject& add(std::string_view key, std::size_t number) { return add(key, std::to_string(number)); }
  std::string text() const { return '{' + members_ + '}'; }

 private:
  std::string members_;
};

/// With its transform and mesh, and its keys as extras.
JsonObject node_of(const PlacedEntity& placed, const std::string& name);

struct GltfLight {
  /// An element of KHR_lights_punctual's list.
  JsonObject definition;
  /// A child node that places it, if the entity's own node does not.
  std::optional<JsonObject> child;
};

/// Nothing for an entity that is no light, and for ambient, fog and blend lights, which glTF does not have.
std::optional<GltfLight> light_of(const PlacedEntity& placed, const game::Spawn& spawn, const assets::Game& game);

}  // namespace d3map::mesh
