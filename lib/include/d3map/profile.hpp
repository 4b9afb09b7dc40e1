#pragma once

#include <optional>
#include <string_view>

namespace d3map {

/// The engine whose rules apply where the id Tech 4 games differ.
enum class Profile { doom3, darkmod, bfg, quake4, prey };

std::string_view to_string(Profile profile);
std::optional<Profile> profile_named(std::string_view name);

}  // namespace d3map
