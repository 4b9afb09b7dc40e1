// What the engines load by names that stand in their code.
#pragma once

#include <string_view>

#include "d3map/profile.hpp"

namespace d3map::game {

/// `name` is a declaration's canonical name, or the file_key() of a file.
bool is_named_by_engine(std::string_view name, Profile profile);

}  // namespace d3map::game
