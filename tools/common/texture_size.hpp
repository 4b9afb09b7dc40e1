#pragma once

#include "common/command_line.hpp"

namespace d3map::tools {

/// --texture-size: the size in pixels of images that the game does not have.
void add_texture_size_option(CommandLine& command_line, std::optional<Vec2>& size);

}  // namespace d3map::tools
