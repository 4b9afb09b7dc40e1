// An entity as glTF nodes. All that is returned is JSON text.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>

#include "export/mesh_model.hpp"

namespace d3map::exporting {

inline constexpr double metres_per_unit = 0.0254;

template <typename Vector>
Vector to_y_up(const Vector& v) {
  return {v.x, v.z, 0 - v.y};
}

std::string json_numbers(std::initializer_list<double> values);
std::string json_string(std::string_view text);

/// The members of the entity's node: name, transform, mesh, and its keys as extras.
std::string node_members(const PlacedEntity& placed);

struct GltfLight {
  /// An element of KHR_lights_punctual's list.
  std::string definition;
  /// The members of a child node that places it, if the entity's own node does not.
  std::string child_members;
};

/// Nothing for an entity that is no light, and for ambient, fog and blend lights, which glTF does not have.
std::optional<GltfLight> light_of(const PlacedEntity& placed, const assets::Game& game);

}  // namespace d3map::exporting
