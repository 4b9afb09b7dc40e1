#include "common/time_options.hpp"

#include "base/escape.hpp"
#include "spatial/scene_state.hpp"

namespace d3map::tools {

void TimeOptions::add_to(CommandLine& command_line) {
  command_line.group("Motion (default: all is where the map puts it)");
  command_line.option("--time", "SECONDS", seconds, "Place movers as they are this long after all were triggered");
  command_line.flag("--idle", idle, "With --time: trigger nothing, so only what moves by itself moves");
}

std::optional<std::string> TimeOptions::complaint() const {
  if (seconds && !(*seconds >= 0 && *seconds <= 1e9)) return "--time must be from 0 to 1000000000 seconds";
  if (idle && !seconds) return "--idle needs --time";
  return std::nullopt;
}

void TimeOptions::apply(Scene& scene) const {
  if (idle) spatial::Access::state(scene).motion().set_triggering(spatial::Triggering::never);
  scene.set_time(seconds);
}

std::vector<std::string> bind_cycle_notes(const Map& map, const Scene& scene) {
  constexpr std::size_t most_names = 8;
  std::vector<std::string> notes;
  for (const std::vector<Entity>& cycle : scene.bind_cycles()) {
    std::string names;
    for (std::size_t i = 0; i < std::min(cycle.size(), most_names); ++i)
      names += base::in_quotes(cycle[i].name()) + " -> ";
    names += cycle.size() > most_names ? "..." : base::in_quotes(cycle.front().name());
    const Location place = cycle.front().location();
    notes.push_back(to_string(
        Error{"these binds form a cycle, and are not followed: " + names, map.path(), place.line, place.column}));
  }
  return notes;
}

}  // namespace d3map::tools
