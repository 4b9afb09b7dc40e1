#include "assets/image_size.hpp"

#include <cstddef>
#include <cstdint>

namespace d3map::assets {
namespace {

/// Reads zeros beyond the end.
class Header {
 public:
  explicit Header(std::string_view bytes) : bytes_(bytes) {}

  std::uint32_t byte(std::size_t at) const { return big_endian(at, 1); }
  std::uint32_t big_endian(std::size_t at, std::size_t size) const {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < size && at + size <= bytes_.size(); ++i)
      value = value << 8 | static_cast<unsigned char>(bytes_[at + i]);
    return value;
  }
  std::uint32_t little_endian(std::size_t at, std::size_t size) const {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < size && at + size <= bytes_.size(); ++i) value |= byte(at + i) << (8 * i);
    return value;
  }

 private:
  std::string_view bytes_;
};

ImageSize jpeg_size(const Header& header) {
  for (std::size_t at = 2; header.byte(at) == 0xFF;) {
    while (header.byte(at) == 0xFF) ++at;
    const std::uint32_t marker = header.byte(at++);
    const bool starts_frame = marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
    if (starts_frame) return {header.big_endian(at + 5, 2), header.big_endian(at + 3, 2)};
    const bool has_length = marker != 0x01 && (marker < 0xD0 || marker > 0xD9);
    if (has_length) at += header.big_endian(at, 2);
  }
  return {};
}

/// TGA has no signature, so the colour map flag and the image type must do.
bool is_tga(const Header& header) {
  const std::uint32_t type = header.byte(2) & ~std::uint32_t{8};
  return header.byte(1) <= 1 && type >= 1 && type <= 3;
}

ImageSize stated_size(std::string_view bytes) {
  const Header header(bytes);
  if (bytes.starts_with("DDS ")) return {header.little_endian(16, 4), header.little_endian(12, 4)};
  if (bytes.starts_with("\x89PNG")) return {header.big_endian(16, 4), header.big_endian(20, 4)};
  if (bytes.starts_with("\xFF\xD8")) return jpeg_size(header);
  if (bytes.starts_with("BM")) {
    const std::uint32_t height = header.little_endian(22, 4);  // Negative if the rows run downward.
    return {header.little_endian(18, 4), height >> 31 == 0 ? height : 0 - height};
  }
  if (is_tga(header)) return {header.little_endian(12, 2), header.little_endian(14, 2)};
  return {};
}

}  // namespace

std::optional<ImageSize> parse_image_size(std::string_view bytes) {
  const ImageSize size = stated_size(bytes);
  if (size.width == 0 || size.height == 0) return std::nullopt;
  return size;
}

}  // namespace d3map::assets
