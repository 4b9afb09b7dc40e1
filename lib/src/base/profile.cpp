#include "d3map/profile.hpp"

#include <array>

#include "base/text.hpp"

namespace d3map {
namespace {
constexpr std::array<std::string_view, 5> names{"doom3", "darkmod", "bfg", "quake4", "prey"};
}

std::string_view to_string(Profile profile) { return names[static_cast<std::size_t>(profile)]; }

std::optional<Profile> profile_named(std::string_view name) {
  for (std::size_t i = 0; i < names.size(); ++i)
    if (base::same_ignoring_case(name, names[i])) return static_cast<Profile>(i);
  return std::nullopt;
}

}  // namespace d3map
