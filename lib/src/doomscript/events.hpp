// The events that the engines offer to scripts.
#pragma once

#include <span>
#include <string_view>

#include "d3map/profile.hpp"

namespace d3map::doomscript {

/// Types are letters: f for float, v for vector, s for string and e for entity.
struct Event {
  std::string_view name;
  std::string_view parameters;
  /// Empty for void.
  std::string_view result;
  bool is_of_sys = false;
};

/// Sorted by name. Those of Quake 4 and Prey are not known.
std::span<const Event> events_of(Profile profile);
const Event* find_event(Profile profile, std::string_view name);

}  // namespace d3map::doomscript
