#include <stdexcept>

#include "scene/primitive_text.hpp"

namespace d3map {
namespace {

using scene::NumberReader;
using scene::record;

std::size_t header_number(Primitive primitive, std::size_t index) {
  NumberReader numbers(record(primitive).text.data() + record(primitive).header);
  numbers.skip(index);
  return static_cast<std::size_t>(numbers.next());
}

}  // namespace

Entity Primitive::entity() const { return parent().value().as<Entity>().value(); }

std::size_t Brush::face_count() const { return record(*this).part_count; }

Face Brush::face(std::size_t index) const {
  if (index >= face_count()) throw std::out_of_range("d3map::Brush::face");
  return {*this, index};
}

std::vector<Face> Brush::faces() const {
  std::vector<Face> all;
  all.reserve(face_count());
  for (std::size_t i = 0; i < face_count(); ++i) all.push_back({*this, i});
  return all;
}

std::string_view Face::material() const { return record(brush_).material(index_); }

Plane Face::plane() const { return scene::face_plane(record(brush_), index_); }

FaceTexture Face::texture() const {
  const scene::PrimitiveRecord& brush = record(brush_);
  NumberReader numbers = scene::texture_numbers(brush, index_);
  if (brush.syntax == scene::Syntax::brush_classic)
    return ClassicTexture{numbers.next_vec2(), numbers.next(), numbers.next_vec2()};
  if (brush.syntax != scene::Syntax::brush_valve) return MatrixTexture{numbers.next_vec3(), numbers.next_vec3()};
  ValveTexture valve{};
  valve.u = numbers.next_vec3();
  valve.shift.x = numbers.next();
  valve.v = numbers.next_vec3();
  valve.shift.y = numbers.next();
  valve.angle = numbers.next();
  valve.scale = numbers.next_vec2();
  return valve;
}

Location Face::location() const {
  const scene::PrimitiveRecord& brush = record(brush_);
  const base::TextPosition position =
      scene::Access::storage(brush_).source->position(brush.text.data() + brush.parts[index_].begin);
  return position.line == 0 ? brush_.location() : Location{position.line, position.column};
}

std::string_view Patch::material() const { return record(*this).material(0); }
std::size_t Patch::width() const { return header_number(*this, 0); }
std::size_t Patch::height() const { return header_number(*this, 1); }

std::optional<std::array<std::size_t, 2>> Patch::subdivisions() const {
  if (record(*this).syntax != scene::Syntax::patch_explicit) return std::nullopt;
  return std::array{header_number(*this, 2), header_number(*this, 3)};
}

std::vector<Vertex> Patch::control_points() const {
  std::vector<Vertex> points = scene::written_points(*this);
  const Vec3 origin = record(*this).file_origin;
  for (Vertex& point : points) point.position -= origin;
  return points;
}

std::vector<Vertex> Mesh::vertices() const {
  NumberReader numbers = scene::vertex_numbers(record(*this));
  std::vector<Vertex> all(header_number(*this, 0));
  for (Vertex& vertex : all) {
    vertex = Vertex{numbers.next_vec3(), numbers.next_vec2()};
    numbers.skip(3);
  }
  return all;
}

std::vector<Vec3> Mesh::normals() const {
  NumberReader numbers = scene::vertex_numbers(record(*this));
  std::vector<Vec3> all(header_number(*this, 0));
  for (Vec3& normal : all) {
    numbers.skip(5);
    normal = numbers.next_vec3();
  }
  return all;
}

std::vector<Mesh::Polygon> Mesh::polygons() const {
  const scene::PrimitiveRecord& mesh = record(*this);
  std::vector<Polygon> all(mesh.part_count);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::string_view token = scene::material_token(mesh, i);
    NumberReader numbers(token.data() + token.size());
    all[i].material = mesh.material(i);
    all[i].indices.resize(static_cast<std::size_t>(numbers.next()));
    for (std::uint32_t& index : all[i].indices) index = static_cast<std::uint32_t>(numbers.next());
  }
  return all;
}

}  // namespace d3map
