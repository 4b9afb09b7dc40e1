#include "format/geometry_crc.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <string>

#include "base/parallel.hpp"
#include "base/profile_facts.hpp"
#include "base/word_scan.hpp"
#include "scene/numbering.hpp"
#include "scene/primitive_text.hpp"

namespace d3map::format {
namespace {

std::uint32_t bits(float value) { return std::bit_cast<std::uint32_t>(value); }

std::uint32_t string_crc(std::string_view text) {
  // XOR commutes with the shift and with the sign extension, so bytes can be folded by position first.
  std::uint64_t folded = 0;
  for (; text.size() >= 8; text.remove_prefix(8)) folded ^= base::load_word(text.data());
  for (std::size_t i = 0; i < text.size(); ++i) folded ^= std::uint64_t{static_cast<unsigned char>(text[i])} << 8 * i;
  folded ^= folded >> 32;
  std::uint32_t crc = 0;
  for (unsigned i = 0; i < 4; ++i) crc ^= static_cast<std::uint32_t>(static_cast<signed char>(folded >> 8 * i)) << i;
  return crc;
}

std::uint32_t face_crc(const scene::PrimitiveRecord& brush, std::size_t face, const Plane& plane) {
  std::uint32_t crc = string_crc(brush.material(face));
  const std::array values{plane.normal.x, plane.normal.y, plane.normal.z, plane.d};
  if (brush.syntax == scene::Syntax::brush_planes &&
      std::ranges::any_of(values, [](double value) { return scene::engine_may_round_otherwise(value); })) {
    scene::NumberReader numbers = scene::part_numbers(brush, face);
    for (std::size_t i = 0; i < values.size(); ++i) crc ^= bits(numbers.next_as_engine());
  } else {
    for (const double value : values) crc ^= bits(static_cast<float>(value));
  }
  return crc;
}

std::uint32_t mesh_crc(Mesh mesh) {
  const scene::PrimitiveRecord& record = scene::record(mesh);
  std::uint32_t crc = 0;
  scene::NumberReader numbers = scene::vertex_numbers(record);
  for (std::size_t vertex = 1, count = mesh.vertices().size(); vertex <= count; ++vertex) {
    for (int axis = 0; axis < 3; ++axis) crc ^= bits(numbers.next_as_engine() * static_cast<float>(vertex));
    numbers.skip(5);
  }
  for (std::size_t polygon = 0; polygon < record.part_count; ++polygon)
    crc ^= string_crc(std::string(record.material(polygon)) + std::to_string(polygon));
  return crc;
}

}  // namespace

std::uint32_t brush_crc(Brush brush, std::span<const Plane> planes) {
  const scene::PrimitiveRecord& record = scene::record(brush);
  std::uint32_t crc = 0;
  for (std::size_t face = 0; face < planes.size(); ++face) crc ^= face_crc(record, face, planes[face]);
  return crc;
}

std::uint32_t patch_crc(Patch patch, std::span<const Vertex> written_points) {
  const scene::PrimitiveRecord& record = scene::record(patch);
  const auto [along_width, along_height] = patch.subdivisions().value_or(std::array<std::size_t, 2>{});
  std::uint32_t crc = static_cast<std::uint32_t>(along_width ^ along_height) ^ string_crc(patch.material());
  scene::NumberReader numbers = scene::part_numbers(record, 0);
  std::size_t numbers_read = 0;
  for (std::size_t point = 0; point < written_points.size(); ++point) {
    for (int axis = 0; axis < 3; ++axis) {
      const double exact = written_points[point].position[axis];
      auto value = static_cast<float>(exact);
      if (scene::engine_may_round_otherwise(exact)) {
        const std::size_t wanted = 5 * point + static_cast<std::size_t>(axis);
        numbers.skip(wanted - std::exchange(numbers_read, wanted + 1));
        value = numbers.next_as_engine();
      }
      crc ^= bits(value - static_cast<float>(record.file_origin[axis]));
    }
  }
  return crc;
}

std::uint32_t primitive_crc(Primitive primitive) {
  if (const std::optional<Patch> patch = primitive.as<Patch>()) return patch_crc(*patch, scene::written_points(*patch));
  if (const std::optional<Mesh> mesh = primitive.as<Mesh>()) return mesh_crc(*mesh);
  const scene::PrimitiveRecord& brush = scene::record(primitive);
  std::uint32_t crc = 0;
  for (std::size_t face = 0; face < brush.part_count; ++face)
    crc ^= face_crc(brush, face, scene::face_plane(brush, face));
  return crc;
}

std::uint32_t entity_crc(Entity entity) {
  const bool counts = facts::has_quake4_parser(scene::Access::storage(entity).profile) && entity.child_count() % 2 == 1;
  return counts ? string_crc(entity.value("model")) : 0;
}

std::uint32_t geometry_crc(const Map& map) {
  const std::vector<Primitive> primitives = scene::all_primitives(map);
  std::atomic<std::uint32_t> total = 0;
  base::parallel_ranges(primitives.size(), 512, [&](std::size_t begin, std::size_t end) {
    std::uint32_t crc = 0;
    for (std::size_t i = begin; i < end; ++i) crc ^= primitive_crc(primitives[i]);
    total ^= crc;
  });
  for (const Entity entity : map.entities()) total ^= entity_crc(entity);
  return total;
}

bool is_geometry_crc_exact(const Map& map) {
  const std::vector<Primitive> primitives = scene::all_primitives(map);
  return std::none_of(primitives.begin(), primitives.end(), [](Primitive primitive) {
    return primitive.kind() == NodeKind::brush && scene::record(primitive).syntax != scene::Syntax::brush_planes;
  });
}

}  // namespace d3map::format
