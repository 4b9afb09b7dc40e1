// The keys of the entity that d3merge leaves for each conflict.
#pragma once

#include <string_view>

namespace d3map::game {

/// Says what the conflict is about. An entity with this key is a marker.
inline constexpr std::string_view merge_conflict_key = "merge_conflict";
inline constexpr std::string_view merge_ours_key = "merge_ours";
inline constexpr std::string_view merge_theirs_key = "merge_theirs";

}  // namespace d3map::game
