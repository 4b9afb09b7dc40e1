#include "geometry/primitive_transform.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "format/primitive_editor.hpp"
#include "geometry/texture_projection.hpp"
#include "scene/edit.hpp"

namespace d3map {
namespace geometry {
namespace {

using scene::Syntax;

/// Takes the noise of arithmetic off a number that is all but a short decimal.
double tidy(double value) {
  const double shorter = std::round(value * 1e8) / 1e8;
  return std::abs(value - shorter) <= 4e-15 * std::max(1.0, std::abs(value)) ? shorter : value;
}
Vec2 tidy(const Vec2& v) { return {tidy(v.x), tidy(v.y)}; }
Vec3 tidy(const Vec3& v) { return {tidy(v.x), tidy(v.y), tidy(v.z)}; }

Transform shift(const Vec3& by) { return {.origin = by}; }

class Mover {
 public:
  Mover(Primitive primitive, const Transform& local, const Vec3& file_origin)
      : primitive_(primitive),
        record_(scene::record(primitive)),
        editor_(primitive),
        local_(local),
        // The same move in the world-space numbers that all but brushDef3 and meshes are written in.
        written_(shift(file_origin) * local * shift(-record_.file_origin)),
        turns_(local.axes != Mat3(1)),
        mirrors_(glm::determinant(local.axes) < 0) {}

  Status apply(Map& map) {
    if (const std::optional<Brush> brush = primitive_.as<Brush>()) {
      for (const Face face : brush->faces()) {
        move_plane(face);
        if (!move_texture(face))
          return scene::source(map).error_at(
              scene::node_record(primitive_).extent.begin,
              "a classic face cannot keep its texture when turned so: convert the map first");
      }
    } else if (const std::optional<Patch> patch = primitive_.as<Patch>()) {
      move(*patch);
    } else {
      move(*primitive_.as<Mesh>());
    }
    return editor_.apply(map);
  }

 private:
  Plane moved(const Plane& plane, const Transform& transform) const {
    return turns_ && plane.normal != Vec3(0) ? transform(plane) : plane.moved(transform.origin);
  }

  void move_plane(Face face) {
    if ((record_.syntax == Syntax::brush_planes ? local_ : written_) == Transform()) return;
    scene::NumberReader numbers = scene::part_numbers(record_, face.index());
    if (std::optional<std::array<Vec3, 3>> points = scene::face_points(face)) {
      if (mirrors_) std::swap(points->front(), points->back());
      for (const Vec3& point : *points) editor_.set_vector(numbers, tidy(written_(point)));
      return;
    }
    const Plane plane = moved(face.plane(), local_);
    editor_.set_vector(numbers, turns_ ? tidy(plane.normal) : plane.normal);
    editor_.set_numbers(numbers, std::array{tidy(plane.d)});
  }

  bool move_texture(Face face) {
    const Transform& motion = record_.syntax == Syntax::brush_valve ? local_ : written_;
    if (motion == Transform()) return true;
    // With an image of one pixel, offsets are in the face's own unit, so no real size is needed.
    const Vec2 pixel(1);
    FaceTexture texture = face.texture();
    const Plane before = face.plane().moved(texture_space_offset(face.brush())), after = moved(before, motion);
    const Projection projection = projection_of(texture, before.normal, pixel).carried_by(motion);
    if (auto* matrix = std::get_if<MatrixTexture>(&texture)) {
      if (turns_) {
        const MatrixTexture turned = to_matrix(projection, after);
        *matrix = {tidy(turned.s), tidy(turned.t)};
      } else {
        matrix->s.z = tidy(projection.offset.x);
        matrix->t.z = tidy(projection.offset.y);
      }
    } else if (auto* valve = std::get_if<ValveTexture>(&texture)) {
      const Projection axes = Projection{valve->u, valve->v}.carried_by(motion);
      if (turns_) *valve = {tidy(axes.s_axis), tidy(axes.t_axis), {}, valve->angle, valve->scale};
      valve->shift = tidy(projection.offset);
    } else if (!turns_) {
      std::get<ClassicTexture>(texture).shift = tidy(projection.offset);
    } else if (const std::optional<ClassicTexture> classic = to_classic(projection, after, pixel)) {
      texture = ClassicTexture{tidy(classic->shift), tidy(classic->angle), tidy(classic->scale)};
    } else {
      return false;
    }
    editor_.set_texture(face.index(), texture);
    return true;
  }

  void move(Patch patch) {
    if (written_ == Transform()) return;
    const std::size_t height = patch.height();
    scene::NumberReader numbers = scene::part_numbers(record_, 0), source = numbers;
    std::vector<Vertex> row(height);
    for (std::size_t i = 0; i < patch.width(); ++i) {
      for (Vertex& point : row) point = Vertex{source.next_vec3(), source.next_vec2()};
      if (mirrors_) std::reverse(row.begin(), row.end());
      for (const Vertex& point : row) {
        editor_.set_vector(numbers, tidy(written_(point.position)));
        editor_.set_numbers(numbers, std::array{point.uv.x, point.uv.y});
      }
    }
  }

  void move(Mesh mesh) {
    if (local_ == Transform()) return;
    const std::vector<Vec3> normals = mesh.normals();
    const std::vector<Vertex> vertices = mesh.vertices();
    scene::NumberReader numbers = scene::vertex_numbers(record_);
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      editor_.set_vector(numbers, tidy(local_(vertices[i].position)));
      numbers.skip(2);
      editor_.set_vector(numbers, turns_ ? tidy(moved({normals[i], 0}, local_).normal) : normals[i]);
    }
    const std::vector<Mesh::Polygon> polygons = mirrors_ ? mesh.polygons() : std::vector<Mesh::Polygon>();
    for (std::size_t i = 0; i < polygons.size(); ++i) {
      const std::string_view material = scene::material_token(record_, i);
      scene::NumberReader indices(material.data() + material.size());
      indices.skip(1);
      editor_.set_numbers(indices, std::vector<double>(polygons[i].indices.rbegin(), polygons[i].indices.rend()));
    }
  }

  Primitive primitive_;
  scene::PrimitiveRecord record_;
  format::PrimitiveEditor editor_;
  Transform local_;
  Transform written_;
  bool turns_;
  bool mirrors_;
};

}  // namespace

Status transform_primitive(Map& map, Primitive primitive, const Transform& local, const Vec3& file_origin) {
  if (Status editable = scene::check_editable(map, primitive); !editable) return editable;
  if (!std::isnormal(glm::determinant(local.axes)))
    return scene::source(map).error_at(scene::node_record(primitive).extent.begin,
                                       "cannot move the primitive: the rotation collapses space");
  return Mover(primitive, local, file_origin).apply(map);
}

}  // namespace geometry

Status Map::reparent(Primitive primitive, Entity entity) {
  for (Status check : {scene::check_editable(*this, primitive), scene::check_editable(*this, entity)})
    if (!check) return check;
  if (primitive.entity() == entity) return success;
  const Transform from = primitive.entity().placement(), to = entity.placement();
  Transform change = to.inverse() * from;
  if (from.axes == to.axes) change.axes = Mat3(1);
  if (from == to) change = {};
  if (Status moved = geometry::transform_primitive(*this, primitive, change, storage_->final_file_origin(entity.id()));
      !moved)
    return moved;
  scene::attach(*storage_, primitive.id(), entity.id());
  return success;
}

}  // namespace d3map
