#include "mesh/png.hpp"

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

namespace d3map::mesh {
namespace {

using Pixel = std::array<std::uint8_t, 4>;

std::optional<std::string> encode(const void* pixels, int width, int height, int channels) {
  std::string png;
  const auto append = [](void* target, void* bytes, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(size));
  };
  if (stbi_write_png_to_func(append, &png, width, height, channels, pixels, 0) == 0) return std::nullopt;
  return png;
}

std::uint64_t little_endian(std::string_view bytes, std::size_t offset, std::size_t size) {
  std::uint64_t value = 0;
  while (size-- > 0) value = value << 8U | static_cast<unsigned char>(bytes[offset + size]);
  return value;
}

std::uint8_t channel(std::uint64_t bits, std::uint64_t mask) {
  const int shift = std::countr_zero(mask);
  return static_cast<std::uint8_t>(mask == 0 ? 255 : ((bits & mask) >> shift) * 255 / (mask >> shift));
}

std::uint8_t mix(std::uint64_t from, std::uint64_t to, std::uint64_t step, std::uint64_t steps) {
  return static_cast<std::uint8_t>((from * (steps - step) + to * step) / steps);
}

/// Pixel 0 to 15 of an S3TC block; `variant` is the last letter of DXT1, DXT3 or DXT5.
Pixel block_pixel(std::string_view block, std::size_t pixel, char variant) {
  const std::string_view colors = block.substr(block.size() - 8);
  const std::uint64_t first = little_endian(colors, 0, 2), second = little_endian(colors, 2, 2);
  const std::uint64_t code = little_endian(colors, 4, 4) >> (2 * pixel) & 3U;
  const std::uint64_t steps = variant == '1' && first <= second ? 2 : 3;
  if (code > steps) return {};
  const auto part = [&](std::uint64_t mask) {
    return mix(channel(first, mask), channel(second, mask), code < 2 ? code * steps : code - 1, steps);
  };
  Pixel result{part(0xF800), part(0x07E0), part(0x001F), 255};
  if (variant == '3') result[3] = channel(little_endian(block, 0, 8) >> (4 * pixel), 15);
  if (variant == '5') {
    const std::uint64_t from = little_endian(block, 0, 1), to = little_endian(block, 1, 1), levels = from > to ? 7 : 5;
    const std::uint64_t level = little_endian(block, 2, 6) >> (3 * pixel) & 7U;
    result[3] = level > levels ? channel(level, 1) : mix(from, to, level < 2 ? level * levels : level - 1, levels);
  }
  return result;
}

std::optional<std::string> from_dds(std::string_view file) {
  constexpr std::size_t header_size = 128;
  if (file.size() < header_size) return std::nullopt;
  const auto field = [&](std::size_t offset) { return little_endian(file, offset, 4); };
  const std::size_t height = field(12), width = field(16), pixel_bytes = field(88) / 8;
  const std::string_view code = file.substr(84, 4), data = file.substr(header_size);
  const bool compressed = code == "DXT1" || code == "DXT3" || code == "DXT5";
  const bool plain = (field(80) & 0x40U) != 0 && pixel_bytes >= 2 && pixel_bytes <= 4;
  const std::size_t block_bytes = code == "DXT1" ? 8 : 16, blocks_across = (width + 3) / 4;
  if (width == 0 || height == 0 || width > largest_image_side || height > largest_image_side ||
      (!compressed && !plain) ||
      data.size() < (compressed ? blocks_across * ((height + 3) / 4) * block_bytes : width * height * pixel_bytes))
    return std::nullopt;

  std::vector<Pixel> pixels(width * height);
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const std::size_t x = i % width, y = i / width;
    if (compressed) {
      pixels[i] = block_pixel(data.substr((y / 4 * blocks_across + x / 4) * block_bytes, block_bytes),
                              y % 4 * 4 + x % 4, code[3]);
    } else {
      const std::uint64_t bits = little_endian(data, i * pixel_bytes, pixel_bytes);
      pixels[i] = {channel(bits, field(92)), channel(bits, field(96)), channel(bits, field(100)),
                   channel(bits, field(104))};
    }
  }
  return encode(pixels.data(), static_cast<int>(width), static_cast<int>(height), 4);
}

}  // namespace

std::optional<std::string> to_png(std::string_view image) {
  if (image.starts_with("DDS ")) return from_dds(image);
  const auto* const bytes = reinterpret_cast<const stbi_uc*>(image.data());
  const auto size = static_cast<int>(image.size());
  int width = 0, height = 0, channels = 0;
  if (stbi_info_from_memory(bytes, size, &width, &height, &channels) == 0 || width > largest_image_side ||
      height > largest_image_side)
    return std::nullopt;
  if (image.starts_with("\x89PNG")) return std::string(image);
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(bytes, size, &width, &height, &channels, 0), stbi_image_free);
  return pixels ? encode(pixels.get(), width, height, channels) : std::nullopt;
}

}  // namespace d3map::mesh
