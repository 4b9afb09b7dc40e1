#include "convert/primitive_conversion.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "base/vector_text.hpp"
#include "convert/plane_forms.hpp"
#include "geometry/brush_shape.hpp"
#include "geometry/texture_projection.hpp"
#include "scene/primitive_text.hpp"

namespace d3map::convert {
namespace {

using format::FaceData;
using geometry::Projection;
using scene::Syntax;

/// Far below what the engine's floats can tell, and far above the noise of doubles.
constexpr int fine_decimals = 9;

double fine(double value) { return base::rounded(value, fine_decimals); }
Vec3 moved(const Vec3& point, const Vec3& by) {
  return by == Vec3(0) ? point : Vec3(fine(point.x + by.x), fine(point.y + by.y), fine(point.z + by.z));
}

/// The short decimal that the value was before arithmetic, if it was one.
double tidy(double value, double noise) {
  if (value == 0 || std::abs(value) == 1) return value + 0.0;
  const double shorter = base::rounded(value, 6);
  return std::abs(value - shorter) <= noise ? shorter : value;
}

/// Twelve digits of the larger factor.
Vec3 rounded_row(const Vec3& row) {
  int decimals = 11;
  for (double size = std::max(std::abs(row.x), std::abs(row.y)); size < 0.999 && decimals < 20; size *= 10) ++decimals;
  return {base::rounded(row.x, decimals), base::rounded(row.y, decimals), fine(row.z)};
}

ValveTexture rounded(ValveTexture valve) {
  // Any more noise allowed in an axis would change its length, and so stretch the texture on every round trip.
  for (Vec3* axis : {&valve.u, &valve.v}) *axis = {tidy(axis->x, 1e-15), tidy(axis->y, 1e-15), tidy(axis->z, 1e-15)};
  for (double* scale : {&valve.scale.x, &valve.scale.y}) *scale = tidy(*scale, 2e-11 * std::abs(*scale));
  valve.shift = {fine(valve.shift.x), fine(valve.shift.y)};
  return valve;
}

bool in_pixels(Syntax syntax) { return syntax == Syntax::brush_classic || syntax == Syntax::brush_valve; }

bool have_same_basis(const Vec3& normal, const Vec3& other) {
  if (normal == other) return true;
  const geometry::TextureBasis a = geometry::matrix_basis(normal), b = geometry::matrix_basis(other);
  return glm::length(a.s - b.s) + glm::length(a.t - b.t) < 1e-9;
}

using base::fits_floats;

bool fits_floats(const FaceTexture& texture) {
  if (const auto* matrix = std::get_if<MatrixTexture>(&texture))
    return fits_floats(matrix->s) && fits_floats(matrix->t);
  const auto& valve = std::get<ValveTexture>(texture);
  return fits_floats(valve.u) && fits_floats(valve.v) && fits_floats(Vec3(valve.shift, 0)) &&
         fits_floats(Vec3(valve.scale, 0));
}

class BrushConverter {
 public:
  BrushConverter(Brush brush, Syntax syntax, const Origins& origins, mesh::ImageSizes& sizes, format::Remarks& remarks)
      : brush_(brush),
        from_(scene::record(brush).syntax),
        to_(syntax),
        origins_(origins),
        sizes_(sizes),
        remarks_(remarks) {}

  format::BrushData convert(Planeless planeless) {
    format::BrushData data = std::get<format::BrushData>(format::data_of(brush_));
    data.syntax = to_;
    std::size_t kept = 0;
    for (std::size_t index = 0; index < data.faces.size(); ++index) {
      FaceData& face = data.faces[index];
      const Plane old = from_ == Syntax::brush_planes ? face.plane : scene::plane_through(face.points);
      if (planeless == Planeless::left_out && geometry::is_no_plane(old)) continue;
      place(face, index);
      align(face, old.normal);
      if (kept != index) data.faces[kept] = face;
      ++kept;
    }
    if (kept < data.faces.size())
      remarks_.count(format::Weight::loss, "faces without a plane left out, as in an editor", brush_,
                     data.faces.size() - kept);
    data.faces.resize(kept);
    return data;
  }

 private:
  void place(FaceData& face, std::size_t index) {
    const Vec3 to_new_local = origins_.old_origin - origins_.new_origin;
    if (from_ != Syntax::brush_planes) {
      const Vec3 to_world = origins_.old_origin - scene::record(brush_).file_origin;
      const Vec3 shift = to_ == Syntax::brush_planes ? to_world - origins_.new_origin : to_world;
      if (to_ != Syntax::brush_planes) {
        for (Vec3& point : face.points) point = moved(point, shift);
      } else {
        face.plane = rounded_plane_through({face.points[0] + shift, face.points[1] + shift, face.points[2] + shift});
      }
    } else if (to_ != Syntax::brush_planes) {
      face.points = points_for(face.plane, index);
    } else if (to_new_local != Vec3(0)) {
      face.plane.d = fine(face.plane.moved(to_new_local).d);
    }
  }

  std::array<Vec3, 3> points_for(Plane plane, std::size_t index) {
    if (shape_ == nullptr) {
      thread_local geometry::BrushShaper shaper;
      thread_local std::vector<Vec3> corners;
      shape_ = &shaper.shape(brush_);
      corners = shape_->vertices;
      for (Vec3& corner : corners) corner += origins_.old_origin;
      world_corners_ = corners;
      world_center_ = (shape_->bounds.empty() ? Vec3(0) : shape_->bounds.center()) + origins_.old_origin;
    }
    double length = glm::length(plane.normal);
    if (!(std::abs(plane.d) < 1e12 * length)) {
      remarks_.count(format::Weight::loss, "faces without a usable normal, turned to face down as dmap does", brush_);
      plane = {{0, 0, -1}, std::clamp(plane.d, -1e12, 1e12)};
      length = 1;
    }
    if (length != 1) plane = {plane.normal / length, plane.d / length};
    const geometry::Side& side = shape_->sides[index];
    return points_on_face(plane.moved(origins_.old_origin),
                          world_corners_.subspan(side.first_vertex, side.vertex_count), world_center_);
  }

  Vec2 image_size(std::string_view material) {
    if (sized_ != material) size_ = sizes_.of(material);
    sized_ = material;
    return size_;
  }

  void align(FaceData& face, const Vec3& old_normal) {
    // From the point that the new texture formula is fed to the one that the old formula was.
    const Vec3 shift = geometry::texture_space_offset(brush_) - origins_.old_origin +
                       (to_ == Syntax::brush_valve ? origins_.new_origin : Vec3(0));
    const bool has_matrix = !in_pixels(to_);
    const Plane world = to_ == Syntax::brush_planes ? face.plane.moved(origins_.new_origin)
                        : has_matrix                ? scene::plane_through(face.points)
                                                    : Plane();
    const bool same_kind = has_matrix ? !in_pixels(from_) && have_same_basis(old_normal, world.normal) : from_ == to_;
    if (same_kind && shift == Vec3(0)) return;

    // Between two kinds that both count pixels, any size gives the same numbers.
    const Vec2 size = in_pixels(from_) == in_pixels(to_) ? Vec2(1) : image_size(face.material);
    Projection projection = geometry::projection_of(face.texture, old_normal, size);
    projection.offset = projection(shift);
    if (auto* classic = std::get_if<ClassicTexture>(&face.texture); classic != nullptr && same_kind) {
      classic->shift = {fine(projection.offset.x), fine(projection.offset.y)};
      return;
    }
    const auto express = [&](const Projection& wanted) -> FaceTexture {
      if (!has_matrix) return rounded(geometry::to_valve(wanted, size));
      const MatrixTexture matrix = geometry::to_matrix(wanted, world);
      return MatrixTexture{rounded_row(matrix.s), rounded_row(matrix.t)};
    };
    face.texture = express(projection);
    if (fits_floats(face.texture)) return;
    remarks_.count(format::Weight::loss, "textures reset, as their numbers would be too large for the engine", brush_);
    face.texture = express({});
  }

  Brush brush_;
  Syntax from_;
  Syntax to_;
  Origins origins_;
  mesh::ImageSizes& sizes_;
  format::Remarks& remarks_;
  const geometry::BrushShape* shape_ = nullptr;
  std::span<const Vec3> world_corners_;
  Vec3 world_center_{0};
  /// Neighbouring faces mostly share their material.
  std::optional<std::string_view> sized_;
  Vec2 size_{0};
};

}  // namespace

format::BrushData converted_brush(Brush brush, Syntax syntax, const Origins& origins, mesh::ImageSizes& sizes,
                                  format::Remarks& remarks, Planeless planeless) {
  return BrushConverter(brush, syntax, origins, sizes, remarks).convert(planeless);
}

format::PatchData converted_patch(Patch patch, const Origins& origins) {
  format::PatchData data = std::get<format::PatchData>(format::data_of(patch));
  for (Vertex& point : data.points)
    point.position = moved(point.position, origins.old_origin - scene::record(patch).file_origin);
  return data;
}

format::MeshData converted_mesh(Mesh mesh, const Origins& origins) {
  format::MeshData data = std::get<format::MeshData>(format::data_of(mesh));
  for (Vertex& vertex : data.vertices)
    vertex.position = moved(vertex.position, origins.old_origin - origins.new_origin);
  return data;
}

format::BrushData origin_brush(const Vec3& center, std::string_view material) {
  format::BrushData cube{Syntax::brush_valve};
  for (int side = 0; side < 6; ++side) {
    Vec3 normal(0);
    normal[side / 2] = side % 2 == 0 ? -1 : 1;
    const auto [s, t] = geometry::matrix_basis(normal);
    cube.faces.push_back(
        {.points = {moved(center, normal + s + t), moved(center, normal - s + t), moved(center, normal - s - t)},
         .texture = ValveTexture{s + 0.0, t + 0.0, Vec2(0), 0, Vec2(1)},
         .material = material});
  }
  return cube;
}

}  // namespace d3map::convert
