#pragma once

#include <optional>
#include <string>

#include "common/command_line.hpp"
#include "d3map/scene.hpp"
#include "spatial/viewpoint.hpp"

namespace d3map::tools {

struct CameraOptions {
  std::optional<Vec3> eye;
  std::optional<std::string> from;
  std::optional<spatial::Viewpoint> viewpos;
  std::optional<Vec3> angles;
  std::optional<Vec3> look_at;
  std::optional<double> fov;
  double aspect = 16.0 / 9;
  std::optional<double> near_distance = Camera().near_distance;
  std::optional<double> far_distance = Camera().far_distance;

  void add_to(CommandLine& command_line);
  /// What is wrong with the values, whatever the map.
  std::optional<std::string> complaint() const;
  /// With the field of view and the distances, at the world's origin.
  Camera lens(Profile profile) const;
  /// At the viewpoint, but turned as --angles or --look-at say.
  Camera aimed(const spatial::Viewpoint& view, Profile profile) const;
  Result<Camera> camera(const Map& map, const Scene& scene) const;
};

/// Fails with the nearest name as a suggestion.
Result<Entity> named_entity(const Map& map, const std::string& name);

}  // namespace d3map::tools
