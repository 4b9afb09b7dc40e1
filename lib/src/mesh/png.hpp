#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace d3map::mesh {

inline constexpr int largest_image_side = 8192;

/// From PNG, TGA, JPEG, BMP, or DDS that is uncompressed or DXT1, 3 or 5. Nothing if it is none of those, is damaged
/// or is too large.
std::optional<std::string> to_png(std::string_view image);

}  // namespace d3map::mesh
