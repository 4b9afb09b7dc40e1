#include "convert/map_conversion.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/vector_text.hpp"
#include "convert/comments.hpp"

namespace d3map::convert {
namespace {

using format::Dialect;
using format::Notation;
using scene::Syntax;

using base::fits_floats;

/// Whether an engine, or we, could read the places back. An `origin` key can hold any number.
bool fits_floats(const format::PrimitiveData& data) {
  const auto vertex_fits = [](const Vertex& vertex) { return fits_floats(vertex.position); };
  if (const auto* patch = std::get_if<format::PatchData>(&data)) return std::ranges::all_of(patch->points, vertex_fits);
  if (const auto* mesh = std::get_if<format::MeshData>(&data)) return std::ranges::all_of(mesh->vertices, vertex_fits);
  const auto& brush = std::get<format::BrushData>(data);
  return std::ranges::all_of(brush.faces, [&](const format::FaceData& face) {
    if (brush.syntax == Syntax::brush_planes) return fits_floats(face.plane.normal) && fits_floats(Vec3(face.plane.d));
    return fits_floats(face.points[0]) && fits_floats(face.points[1]) && fits_floats(face.points[2]);
  });
}

/// Gives each primitive as the form can hold it, and counts what it cannot.
class Fitter {
 public:
  Fitter(const MapForm& form, const EntityPlans& plans, mesh::ImageSizes& sizes, format::Remarks& remarks)
      : form_(form), plans_(plans), sizes_(sizes), remarks_(remarks) {}

  format::PrimitiveData operator()(Primitive primitive) const {
    format::PrimitiveData data = converted(primitive);
    if (!fits_floats(data))
      remarks_.count(format::Weight::refusal, "primitives that lie too far out for an engine's numbers",
                     primitive.entity());
    return data;
  }

 private:
  bool is_stock() const { return !form_.as_written && form_.dialect == Dialect::trenchbroom; }

  format::PrimitiveData converted(Primitive primitive) const {
    const EntityPlan& plan = plans_.of(primitive.entity());
    if (plan.origin_brush == primitive)
      return origin_brush(plan.origins.old_origin,
                          is_stock() ? geometry::quake_origin_material : geometry::origin_material);
    count_unprinted(primitive, remarks_);
    if (const std::optional<Brush> brush = primitive.as<Brush>()) return fitted(*brush, plan.origins);
    if (const std::optional<Patch> patch = primitive.as<Patch>()) return fitted(*patch, plan.origins);
    if (!form_.as_written && form_.dialect == Dialect::valve)
      remarks_.count(format::Weight::loss, "meshes kept, which RBDOOM reads but its TrenchBroom refuses", primitive);
    return converted_mesh(*primitive.as<Mesh>(), plan.origins);
  }

  Syntax syntax_for(Brush brush) const {
    const scene::PrimitiveRecord& record = scene::record(brush);
    if (form_.as_written) return record.syntax;
    if (is_stock()) return Syntax::brush_valve;
    if (form_.dialect != Dialect::valve)
      return form_.dialect == Dialect::quake3 ? Syntax::brush_points : Syntax::brush_planes;
    for (std::size_t face = 0; face < record.part_count; ++face) {
      if (format::is_below_textures(record.material(face))) continue;
      remarks_.count(format::Weight::loss,
                     "brushes kept as brushDef3, which TrenchBroom refuses, as a Valve face can only name materials "
                     "below textures/",
                     brush);
      return Syntax::brush_planes;
    }
    return Syntax::brush_valve;
  }

  void check_material(std::string_view material, bool prefix_implied, Node node) const {
    if (is_stock() && material.find_first_of("()[]") != std::string_view::npos)
      remarks_.count(format::Weight::loss, "faces and patches whose material has a bracket, which func_godot misreads",
                     node);
    if (prefix_implied && form_.dialect != Dialect::trenchbroom && !format::is_below_textures(material))
      remarks_.count(format::Weight::loss, "faces and patches whose material gets textures/ put before its name", node);
    if (material.find('"') != std::string_view::npos)
      remarks_.count(format::Weight::loss, "faces and patches whose material has a quote, which no engine reads", node);
  }

  format::BrushData fitted(Brush brush, const Origins& origins) const {
    format::BrushData data = converted_brush(brush, syntax_for(brush), origins, sizes_, remarks_,
                                             form_.as_written ? Planeless::kept : Planeless::left_out);
    const std::ptrdiff_t flags_held = form_.dialect == Dialect::quake4 ? 0 : form_.notation == Notation::mapx ? 1 : 3;
    for (format::FaceData& face : data.faces) {
      check_material(face.material, form_.dialect == Dialect::quake3, brush);
      if (!form_.as_written) face.flags_omitted = false;
      const auto written = face.flags;
      std::fill(face.flags.begin() + flags_held, face.flags.end(), 0);
      if (face.flags != written)
        remarks_.count(format::Weight::loss, "faces that lose flags, such as the detail flag", brush);
    }
    return data;
  }

  format::PatchData fitted(Patch patch, const Origins& origins) const {
    format::PatchData data = converted_patch(patch, origins);
    check_material(data.material, !format::has_version(form_.dialect), patch);
    if (is_stock())
      remarks_.count(format::Weight::note, "patches, which TrenchBroom shows but func_godot does not build", patch);
    if ((is_stock() || (!form_.as_written && form_.dialect == Dialect::quake3)) &&
        std::exchange(data.subdivisions, std::nullopt))
      remarks_.count(format::Weight::loss, "patches that lose their fixed subdivisions", patch);
    if (!form_.as_written && data.subdivisions && std::ranges::min(*data.subdivisions) == 0) {
      std::ranges::replace(*data.subdivisions, std::size_t{0}, std::size_t{4});
      remarks_.count(format::Weight::note,
                     "patches given 4 subdivisions for 0, as in DarkRadiant: the engine would divide by it", patch);
    }
    return data;
  }

  const MapForm& form_;
  const EntityPlans& plans_;
  mesh::ImageSizes& sizes_;
  format::Remarks& remarks_;
};

std::unique_ptr<format::Printer> printer_for(const Map& map, const format::EditorData& editor, const MapForm& form,
                                             format::NodeComments comments) {
  if (form.notation == Notation::text)
    return format::text_printer(form.dialect, comments, form.as_written ? editor_header(map) : "");
  if (form.notation == Notation::mapx) return format::mapx_printer(editor, format::Decimals::fewest);
  return format::json_printer(form.dialect, editor, format::charset_of(map, editor));
}

}  // namespace

void convert_map(Map& map, const assets::Game& game, const format::EditorData& editor, const MapForm& form,
                 const PrintOptions& options, format::Remarks& remarks, format::Output& output) {
  count_unprinted(map, remarks);
  const EntityPlans plans(map, game, form, remarks);
  mesh::ImageSizes sizes(game, options.texture_size);
  format::print_map(
      map, *printer_for(map, editor, form, options.comments),
      scene::source(map).file().line_end() == "\r\n" ? "\r\n" : "\n",
      [&](Entity entity) { return std::span(plans.of(entity).keys); }, Fitter(form, plans, sizes, remarks),
      [&](std::string_view piece) { output.write(piece); });
  sizes.report(remarks);
}

}  // namespace d3map::convert
