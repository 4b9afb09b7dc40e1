#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace d3map::mesh {

inline constexpr int largest_image_side = 8192;

/// Red, green, blue and alpha.
using Pixel = std::array<std::uint8_t, 4>;

struct Image {
  std::size_t width = 0;
  std::size_t height = 0;
  /// Row by row from the top.
  std::vector<Pixel> pixels;
};

/// From PNG, TGA, JPEG, BMP, or DDS that is uncompressed, DXT1, 3 or 5, or a normal map in RXGB or ATI2. Nothing if it
/// is none of those, is damaged or is too large.
std::optional<Image> decode_image(std::string_view file);
/// Without an alpha channel if all pixels are opaque.
std::optional<std::string> encode_png(const Image& image);
/// Whether it is a PNG that can be exported as it is.
bool is_usable_png(std::string_view file);

}  // namespace d3map::mesh
