#include "scene/primitive_text.hpp"

#include "base/text.hpp"
#include "base/word_scan.hpp"

namespace d3map::scene {
namespace {

bool has_matrix(Syntax syntax) { return syntax == Syntax::brush_planes || syntax == Syntax::brush_points; }

const char* after_material(const PrimitiveRecord& primitive, std::size_t part) {
  const std::string_view token = material_token(primitive, part);
  return token.data() + token.size();
}

/// Just before a face's flags, or before whatever follows a face without any.
const char* before_flags(const PrimitiveRecord& brush, std::size_t face) {
  if (has_matrix(brush.syntax)) return after_material(brush, face);
  NumberReader numbers = texture_numbers(brush, face);
  numbers.skip(brush.syntax == Syntax::brush_valve ? 11 : 5);
  return numbers.last().data() + numbers.last().size();
}

Literal next_flag(const char* at) {
  while (*at == '/' || *at == ';' || base::is_blank(*at) || (*at & 0x80) != 0)
    at = *at == '/' || *at == ';' ? skip_comment(at) : at + 1;
  return read_literal(at);
}

}  // namespace

NumberReader part_numbers(const PrimitiveRecord& primitive, std::size_t part) {
  return NumberReader(primitive.text.data() + primitive.parts[part].begin);
}

NumberReader texture_numbers(const PrimitiveRecord& brush, std::size_t face) {
  if (!has_matrix(brush.syntax)) return NumberReader(after_material(brush, face));
  NumberReader numbers = part_numbers(brush, face);
  numbers.skip(brush.syntax == Syntax::brush_planes ? 4 : 9);
  return numbers;
}

NumberReader vertex_numbers(const PrimitiveRecord& mesh) {
  NumberReader numbers(mesh.text.data() + mesh.header);
  numbers.skip(5);
  return numbers;
}

std::string_view material_token(const PrimitiveRecord& primitive, std::size_t part) {
  const std::string_view name = primitive.written_material(part);
  const bool quoted = primitive.text[primitive.parts[part].material_begin - 1] == '"';
  return quoted ? std::string_view(name.data() - 1, name.size() + 2) : name;
}

std::string_view face_text(const PrimitiveRecord& brush, std::size_t face) {
  const char* end = before_flags(brush, face);
  for (Literal flag = next_flag(end); flag.spelling != Spelling::invalid; flag = next_flag(end)) end = flag.end;
  return {brush.text.data() + brush.parts[face].begin, end};
}

std::vector<double> face_flags(Face face) {
  std::vector<double> flags;
  for (Literal flag = next_flag(before_flags(record(face.brush()), face.index())); flag.spelling != Spelling::invalid;
       flag = next_flag(flag.end))
    flags.push_back(flag.value);
  return flags;
}

Plane face_plane(const PrimitiveRecord& brush, std::size_t face) {
  NumberReader numbers = part_numbers(brush, face);
  if (brush.syntax == Syntax::brush_planes) {
    // The text is long out of the cache, and its faces are mostly read in order.
    base::prefetch_ahead(brush.text.data() + brush.parts[face].begin);
    std::array<double, 4> plane{};
    numbers.next(plane);
    return {{plane[0], plane[1], plane[2]}, plane[3]};
  }
  return plane_through({numbers.next_vec3(), numbers.next_vec3(), numbers.next_vec3()}).moved(-brush.file_origin);
}

std::vector<Vertex> written_points(Patch patch) {
  NumberReader numbers = part_numbers(record(patch), 0);
  std::vector<Vertex> points(patch.width() * patch.height());
  std::array<double, 5> values{};
  for (Vertex& point : points) {
    numbers.next(values);
    point = {{values[0], values[1], values[2]}, {values[3], values[4]}};
  }
  return points;
}

std::optional<std::array<Vec3, 3>> face_points(Face face) {
  const PrimitiveRecord& brush = record(face.brush());
  if (brush.syntax == Syntax::brush_planes) return std::nullopt;
  NumberReader numbers = part_numbers(brush, face.index());
  return std::array{numbers.next_vec3(), numbers.next_vec3(), numbers.next_vec3()};
}

Plane plane_through(const std::array<Vec3, 3>& points) {
  const Vec3 across = glm::cross(points[0] - points[1], points[2] - points[1]);
  const double length = glm::length(across);
  const Vec3 normal = length > 0 ? across / length + 0.0 : Vec3(0);
  return {normal, 0.0 - glm::dot(normal, points[1])};
}

}  // namespace d3map::scene
