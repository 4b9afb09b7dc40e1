#include "mesh/png.hpp"

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

namespace d3map::mesh {
namespace {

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

/// One channel of pixel 0 to 15, from eight bytes: the alpha of DXT5, or half a block of ATI2.
std::uint8_t graded_channel(std::string_view block, std::size_t pixel) {
  const std::uint64_t from = little_endian(block, 0, 1), to = little_endian(block, 1, 1), levels = from > to ? 7 : 5;
  const std::uint64_t level = little_endian(block, 2, 6) >> (3 * pixel) & 7U;
  return level > levels ? channel(level, 1) : mix(from, to, level < 2 ? level * levels : level - 1, levels);
}

enum class Compression { none, dxt1, dxt3, dxt5, rxgb, ati2 };

/// The four colours that the pixels of an S3TC block choose from.
std::array<Pixel, 4> palette_of(std::string_view colors, Compression compression) {
  const std::uint64_t first = little_endian(colors, 0, 2), second = little_endian(colors, 2, 2);
  const std::uint64_t steps = compression == Compression::dxt1 && first <= second ? 2 : 3;
  std::array<Pixel, 4> palette{};
  for (std::uint64_t code = 0; code <= steps; ++code) {
    const auto part = [&](std::uint64_t mask) {
      return mix(channel(first, mask), channel(second, mask), code < 2 ? code * steps : code - 1, steps);
    };
    palette[code] = {part(0xF800), part(0x07E0), part(0x001F), 255};
  }
  return palette;
}

/// The pixel of a normal map that holds only X and Y.
Pixel with_height(std::uint8_t x, std::uint8_t y) {
  const double across = (x - 128) / 127.0, down = (y - 128) / 127.0;
  return {x, y, static_cast<std::uint8_t>(128 + 127 * std::sqrt(std::max(0.0, 1 - across * across - down * down))),
          255};
}

std::array<Pixel, 16> block_pixels(std::string_view block, Compression compression) {
  const std::string_view colors = block.substr(block.size() - 8);
  const std::array<Pixel, 4> palette = palette_of(colors, compression);
  const std::uint64_t codes = little_endian(colors, 4, 4);
  std::array<Pixel, 16> pixels{};
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    Pixel& pixel = pixels[i];
    pixel = palette[codes >> (2 * i) & 3U];
    if (compression == Compression::dxt3) pixel[3] = channel(little_endian(block, 0, 8) >> (4 * i), 15);
    if (compression == Compression::dxt5) pixel[3] = graded_channel(block, i);
    if (compression == Compression::rxgb) pixel[0] = graded_channel(block, i);
    if (compression == Compression::ati2) pixel = with_height(graded_channel(block, i), graded_channel(colors, i));
  }
  return pixels;
}

Compression compression_named(std::string_view code) {
  using enum Compression;
  constexpr auto codes = std::to_array<std::pair<std::string_view, Compression>>(
      {{"DXT1", dxt1}, {"DXT3", dxt3}, {"DXT5", dxt5}, {"RXGB", rxgb}, {"ATI2", ati2}, {"BC5U", ati2}});
  for (const auto& [name, compression] : codes)
    if (name == code) return compression;
  return none;
}

std::optional<Image> from_dds(std::string_view file) {
  constexpr std::size_t header_size = 128;
  if (file.size() < header_size) return std::nullopt;
  const auto field = [&](std::size_t offset) { return little_endian(file, offset, 4); };
  const std::size_t height = field(12), width = field(16), pixel_bytes = field(88) / 8;
  const std::string_view data = file.substr(header_size);
  const Compression compression = compression_named(file.substr(84, 4));
  const bool compressed = compression != Compression::none;
  const bool plain = (field(80) & 0x40U) != 0 && pixel_bytes >= 2 && pixel_bytes <= 4;
  const std::size_t block_bytes = compression == Compression::dxt1 ? 8 : 16, blocks_across = (width + 3) / 4;
  const std::size_t blocks = blocks_across * ((height + 3) / 4);
  if (width == 0 || height == 0 || width > largest_image_side || height > largest_image_side ||
      (!compressed && !plain) || data.size() < (compressed ? blocks * block_bytes : width * height * pixel_bytes))
    return std::nullopt;

  Image image{width, height, std::vector<Pixel>(width * height)};
  if (!compressed) {
    const std::array masks{field(92), field(96), field(100), field(104)};
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
      const std::uint64_t bits = little_endian(data, i * pixel_bytes, pixel_bytes);
      for (std::size_t c = 0; c < masks.size(); ++c) image.pixels[i][c] = channel(bits, masks[c]);
    }
    return image;
  }
  for (std::size_t block = 0; block < blocks; ++block) {
    const std::array<Pixel, 16> pixels = block_pixels(data.substr(block * block_bytes, block_bytes), compression);
    for (std::size_t i = 0; i < pixels.size(); ++i) {
      const std::size_t x = block % blocks_across * 4 + i % 4, y = block / blocks_across * 4 + i / 4;
      if (x < width && y < height) image.pixels[y * width + x] = pixels[i];
    }
  }
  return image;
}

const stbi_uc* stb_bytes(std::string_view file) { return reinterpret_cast<const stbi_uc*>(file.data()); }

bool has_usable_size(std::string_view file) {
  int width = 0, height = 0, channels = 0;
  return stbi_info_from_memory(stb_bytes(file), static_cast<int>(file.size()), &width, &height, &channels) != 0 &&
         width > 0 && height > 0 && width <= largest_image_side && height <= largest_image_side;
}

}  // namespace

bool is_usable_png(std::string_view file) { return file.starts_with("\x89PNG") && has_usable_size(file); }

std::optional<Image> decode_image(std::string_view file) {
  if (file.starts_with("DDS ")) return from_dds(file);
  if (!has_usable_size(file)) return std::nullopt;
  int width = 0, height = 0, channels = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(stb_bytes(file), static_cast<int>(file.size()), &width, &height, &channels, 4),
      stbi_image_free);
  if (!pixels) return std::nullopt;
  Image image{static_cast<std::size_t>(width), static_cast<std::size_t>(height)};
  image.pixels.resize(image.width * image.height);
  std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size() * sizeof(Pixel));
  return image;
}

std::optional<std::string> encode_png(const Image& image) {
  const bool opaque = std::ranges::all_of(image.pixels, [](const Pixel& pixel) { return pixel[3] == 255; });
  std::vector<std::array<std::uint8_t, 3>> colors(opaque ? image.pixels.size() : 0);
  for (std::size_t i = 0; i < colors.size(); ++i) std::memcpy(colors[i].data(), image.pixels[i].data(), 3);
  const void* const pixels = opaque ? static_cast<const void*>(colors.data()) : image.pixels.data();

  std::string png;
  const auto append = [](void* target, void* bytes, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(size));
  };
  if (stbi_write_png_to_func(append, &png, static_cast<int>(image.width), static_cast<int>(image.height),
                             opaque ? 3 : 4, pixels, 0) == 0)
    return std::nullopt;
  return png;
}

}  // namespace d3map::mesh
