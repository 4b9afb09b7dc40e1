#include "common/texture_size.hpp"

#include "base/numbers.hpp"

namespace d3map::tools {
namespace {

std::optional<std::string> read_size(const std::string& text, std::optional<Vec2>& size) {
  const std::size_t cross = text.find_first_of("xX");
  const Vec2 read(base::whole_number(text.substr(0, cross)).value_or(0),
                  base::whole_number(text.substr(cross + 1)).value_or(0));
  if (read != glm::clamp(glm::floor(read), 1.0, 65536.0))
    return "expected a width and a height in pixels, such as 256x128";
  size = read;
  return std::nullopt;
}

}  // namespace

void add_texture_size_option(CommandLine& command_line, std::optional<Vec2>& size) {
  command_line.option(
      "--texture-size", "WxH", [&size](const std::string& text) { return read_size(text, size); },
      "The size in pixels of images that cannot be found");
}

}  // namespace d3map::tools
