#pragma once

#include <optional>
#include <string>

#include "common/options.hpp"
#include "d3cull/camera_options.hpp"

namespace d3map::tools {

enum class Question { view, path, survey, light, lights, ray };

struct CullOptions {
  CommonOptions common;
  CameraOptions camera;
  TimeOptions time;
  bool portals = false;
  std::string doors = "open";
  bool no_hidden = false;
  bool no_tools = false;
  std::optional<std::string> svg;
  bool explain = false;

  std::optional<std::string> path;
  bool survey = false;
  std::optional<std::string> light;
  bool lights = false;
  bool ray = false;

  std::optional<std::size_t> frames;
  std::optional<double> speed = 140;
  std::optional<std::size_t> views;
  bool all_floors = false;
  std::optional<std::size_t> top;

  std::optional<std::size_t> max_triangles;
  std::optional<std::size_t> max_batches;
  std::optional<std::size_t> max_lights;
  std::optional<std::size_t> max_surface_lights;

  void add_to(CommandLine& command_line);
  Question question() const;
  /// What is wrong with the options, whatever the map.
  std::optional<std::string> complaint(const CommandLine& command_line) const;
  /// How many rows a ranking shows.
  std::size_t rows(std::size_t by_default) const;
};

}  // namespace d3map::tools
