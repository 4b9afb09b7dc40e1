#pragma once

#include <optional>
#include <string_view>

#include "d3map/map.hpp"

namespace d3map::format {

/// What a map's text looks like. `quake3` stands for all that has no `Version 2` or later and is not RBDOOM's.
enum class Dialect { doom3, quake4, bfg, valve, quake3 };

inline constexpr std::string_view implied_material_prefix = "textures/";

std::string_view to_string(Dialect dialect);
std::optional<Dialect> dialect_named(std::string_view name);
Dialect dialect_of(const Map& map);
constexpr bool has_version(Dialect dialect) { return dialect != Dialect::valve && dialect != Dialect::quake3; }

}  // namespace d3map::format
