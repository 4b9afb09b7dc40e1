// Sets a scene's movers going.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/command_line.hpp"
#include "d3map/scene.hpp"

namespace d3map::tools {

struct TimeOptions {
  std::optional<double> seconds;
  bool idle = false;

  void add_to(CommandLine& command_line);
  /// What is wrong with the values, whatever the map.
  std::optional<std::string> complaint() const;
  void apply(Scene& scene) const;
};

/// A line for each cycle of `bind` keys.
std::vector<std::string> bind_cycle_notes(const Map& map, const Scene& scene);

}  // namespace d3map::tools
