#pragma once

#include <optional>
#include <string_view>

#include "d3map/map.hpp"

namespace d3map::format {

/// What a map's text looks like. `quake3` stands for all that has no `Version 2` or later and no Valve faces.
enum class Dialect { doom3, quake4, bfg, valve, quake3, trenchbroom };

inline constexpr std::string_view implied_material_prefix = "textures/";
/// In `trenchbroom`, it starts the name of a material that is not below `textures/`.
inline constexpr std::string_view out_of_textures = "../";

std::string_view to_string(Dialect dialect);
std::optional<Dialect> dialect_named(std::string_view name);
Dialect dialect_of(const Map& map);
constexpr bool has_version(Dialect dialect) { return dialect < Dialect::valve; }
constexpr bool has_valve_faces(Dialect dialect) { return dialect == Dialect::valve || dialect == Dialect::trenchbroom; }

/// Whether a file starts by naming the format of stock TrenchBroom that has Valve faces and patches.
bool has_trenchbroom_header(std::string_view text);

}  // namespace d3map::format
