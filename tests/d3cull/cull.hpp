#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>

#include "support/map_text.hpp"
#include "support/process.hpp"

namespace d3map::test {

using nlohmann::json;
using testing::HasSubstr;

/// On the map's text, or on the sample mill without one.
inline Outcome cull(const std::string& options, const std::string& map = {}) {
  return run_shell((map.empty() ? "d3cull samples/maps/mill.map " : "d3cull - ") + options, {.input = map});
}

inline json cull_json(const std::string& options, const std::string& map = {}) {
  return json::parse(cull(options + " --format json", map).out)["maps"][0];
}

inline std::string light_text(const std::string& name, const std::string& origin, Keys keys = {}) {
  keys.insert(keys.begin(), {{"classname", "light"}, {"name", name}, {"origin", origin}});
  return entity_text(keys);
}

/// A sealed room of 512 by 512 by 256 with a player start, and with `brushes` in it.
inline std::string room_with(const std::string& entities, const std::string& brushes = {}) {
  return world_text(room_text({{-256, -256, 0}, {256, 256, 256}}) + brushes) +
         entity_text({{"classname", "info_player_start"}, {"origin", "-200 0 0"}}) + entities;
}

}  // namespace d3map::test
