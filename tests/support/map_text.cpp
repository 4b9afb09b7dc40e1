#include "support/map_text.hpp"

#include <stdexcept>

#include "base/numbers.hpp"
#include "base/vector_text.hpp"

namespace d3map::test {

std::string brush_text(std::span<const Plane> planes, std::string_view material) {
  std::string text = "{\nbrushDef3\n{\n";
  for (const Plane& plane : planes) {
    text += "( " + base::format_vector(plane.normal) + ' ' + base::format_number(plane.d + 0.0) +
            " ) ( ( 0.015625 0 0 ) ( 0 0.015625 0 ) ) \"" + std::string(material) + "\" 0 0 0\n";
  }
  return text + "}\n}\n";
}

std::vector<Plane> box_planes(const Box& box) {
  return {{{1, 0, 0}, -box.max.x}, {{-1, 0, 0}, box.min.x}, {{0, 1, 0}, -box.max.y},
          {{0, -1, 0}, box.min.y}, {{0, 0, 1}, -box.max.z}, {{0, 0, -1}, box.min.z}};
}

std::string box_text(const Box& box, std::string_view material) { return brush_text(box_planes(box), material); }

std::string room_text(const Box& inside, std::string_view material) {
  std::string text;
  Box rest = inside.grown(16);
  for (int axis = 0; axis < 3; ++axis) {
    Box low = rest, high = rest;
    low.max[axis] = rest.min[axis] = inside.min[axis];
    high.min[axis] = rest.max[axis] = inside.max[axis];
    text += box_text(low, material) + box_text(high, material);
  }
  return text;
}

std::string patch_text(std::size_t width, std::size_t height, const std::vector<Vec3>& points,
                       std::string_view material) {
  std::string text = "{\npatchDef2\n{\n\"" + std::string(material) + "\"\n( " + std::to_string(width) + ' ' +
                     std::to_string(height) + " 0 0 0 )\n(\n";
  for (std::size_t i = 0; i < width; ++i) {
    text += '(';
    for (std::size_t j = 0; j < height; ++j)
      text += " ( " + base::format_vector(points.at(i * height + j)) + ' ' + std::to_string(i) + ' ' +
              std::to_string(j) + " )";
    text += " )\n";
  }
  return text + ")\n}\n}\n";
}

std::string entity_text(const Keys& keys, std::string_view primitives) {
  std::string text = "{\n";
  for (const auto& [key, value] : keys) text.append("\"").append(key).append("\" \"").append(value).append("\"\n");
  return text.append(primitives) + "}\n";
}

std::string world_text(std::string_view primitives) {
  return "Version 2\n" + entity_text({{"classname", "worldspawn"}}, primitives);
}

Map parsed(std::string_view text) {
  Result<Map> map = parse_map(text, "test.map");
  if (!map) throw std::runtime_error(to_string(map.error()));
  return *std::move(map);
}

}  // namespace d3map::test
