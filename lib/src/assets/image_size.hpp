#pragma once

#include <optional>
#include <string_view>

#include "assets/game_file.hpp"

namespace d3map::assets {

/// From the start of a TGA, DDS, PNG, JPEG or BMP file. None if it is none of these, or if more of it is needed.
std::optional<ImageSize> parse_image_size(std::string_view bytes);

}  // namespace d3map::assets
