#pragma once

#include <optional>
#include <string_view>

#include "d3map/export.hpp"

namespace d3map {

/// The engine whose rules apply where the id Tech 4 games differ.
enum class Profile { doom3, darkmod, bfg, quake4, prey };

D3MAP_API std::string_view to_string(Profile profile);
D3MAP_API std::optional<Profile> profile_named(std::string_view name);

}  // namespace d3map
