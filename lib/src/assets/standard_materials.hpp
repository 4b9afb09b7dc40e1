#pragma once

#include <optional>
#include <string_view>

#include "assets/declarations.hpp"
#include "d3map/profile.hpp"

namespace d3map::assets {

/// What the base game is known to declare under this canonical name: caulk, clip, visportal and the like.
std::optional<Material> standard_material(std::string_view name, Profile profile);

}  // namespace d3map::assets
