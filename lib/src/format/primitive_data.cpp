#include "format/primitive_data.hpp"

#include <algorithm>
#include <cstring>

#include "base/text.hpp"
#include "format/dialect.hpp"
#include "scene/primitive_text.hpp"

namespace d3map::format {
namespace {

BrushData brush_data(Brush brush) {
  BrushData data{scene::record(brush).syntax, std::vector<FaceData>(brush.face_count())};
  for (std::size_t index = 0; index < data.faces.size(); ++index) {
    const Face face = brush.face(index);
    FaceData& written = data.faces[index];
    if (data.syntax == scene::Syntax::brush_planes) {
      std::array<double, 10> n{};
      scene::part_numbers(scene::record(brush), index).next(n);
      written.plane = {{n[0], n[1], n[2]}, n[3]};
      written.texture = MatrixTexture{{n[4], n[5], n[6]}, {n[7], n[8], n[9]}};
    } else {
      written.points = *scene::face_points(face);
      written.texture = face.texture();
    }
    written.material = face.material();
    const std::string_view name = scene::record(brush).written_material(index);
    if (std::memcmp(name.data() + name.size(), "\" 0 0 0", 7) == 0 && base::is_line_end(name.data()[name.size() + 7]))
      continue;
    const std::vector<double> flags = scene::face_flags(face);
    written.flags_omitted = flags.empty() && data.syntax >= scene::Syntax::brush_classic;
    // A negative flag keeps its bits. The engine would count its sign as a flag of its own.
    for (std::size_t i = 0; i < std::min(flags.size(), written.flags.size()); ++i)
      written.flags[i] = static_cast<std::uint32_t>(static_cast<std::int64_t>(std::clamp(flags[i], -1e18, 1e18)));
  }
  return data;
}

PatchData patch_data(Patch patch) {
  PatchData data{patch.material(), patch.width(), patch.height(), patch.subdivisions()};
  data.points = scene::written_points(patch);
  return data;
}

}  // namespace

PrimitiveData data_of(Primitive primitive) {
  if (const std::optional<Brush> brush = primitive.as<Brush>()) return brush_data(*brush);
  if (const std::optional<Patch> patch = primitive.as<Patch>()) return patch_data(*patch);
  const Mesh mesh = *primitive.as<Mesh>();
  return MeshData{mesh.vertices(), mesh.normals(), mesh.polygons()};
}

bool is_below_textures(std::string_view material) {
  return material.starts_with(implied_material_prefix) || base::starts_ignoring_case(material, implied_material_prefix);
}

}  // namespace d3map::format
