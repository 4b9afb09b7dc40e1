// How much each engine has room for.
#pragma once

#include <cstddef>

#include "d3map/profile.hpp"

namespace d3map::lint {

/// 32 more are kept for players, and 2 for the world and for "none".
constexpr std::size_t entity_slots(Profile profile) { return (profile == Profile::darkmod ? 65536 : 4096) - 34; }

constexpr std::size_t portal_limit(Profile profile) { return profile == Profile::darkmod ? 10240 : 1024; }

}  // namespace d3map::lint
