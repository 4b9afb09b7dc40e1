#pragma once

#include <span>
#include <string>

#include "format/quirk.hpp"

namespace d3map::format {

struct ProfileGuess {
  Profile profile = Profile::doom3;
  /// Empty if nothing points away from the default.
  std::string reason;
};

/// From the dialect, then from classes and materials that only one game has.
ProfileGuess guess_profile(const Map& map, std::span<const Quirk> quirks);

}  // namespace d3map::format
