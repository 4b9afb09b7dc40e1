#include <algorithm>
#include <cmath>

#include "assets/declarations.hpp"
#include "base/numbers.hpp"
#include "base/vector_text.hpp"
#include "format/primitive_editor.hpp"
#include "geometry/shapes.hpp"
#include "lint/primitives.hpp"
#include "lint/rules/support.hpp"
#include "scene/placement.hpp"

namespace d3map::lint {
namespace {

using geometry::BrushDefect;
using geometry::BrushShape;

struct CheckedBrush {
  Brush brush;
  const BrushShape& shape;
  const LevelState& level;
  std::span<const assets::Material* const> materials;

  const assets::Material& material(std::size_t face) const { return *materials[level.shapes().materials(brush)[face]]; }
};

constexpr std::size_t most_sides = 300;

/// For LevelState::shared(): the few brushes whose shapes alone show a fault. One pass finds them for several rules.
struct Misshapen {
  explicit Misshapen(const LevelState& level) {
    const auto is_faulty = [](const geometry::Side& side) {
      return side.duplicate || side.bad_normal || side.no_plane;
    };
    for (const Brush brush : level.shared<Primitives>().brushes) {
      const BrushShape& shape = level.shapes().shape(brush);
      if (shape.defect != BrushDefect::none || shape.sides.size() > most_sides ||
          std::ranges::any_of(shape.sides, is_faulty))
        brushes.push_back(brush);
    }
  }
  std::vector<Brush> brushes;
};

template <void (*check)(const CheckedBrush&, Findings&), typename Among = Primitives>
void each_brush(const LevelState& level, Findings& out) {
  const std::span<const assets::Material* const> materials = level.materials();
  for (const Brush brush : level.shared<Among>().brushes)
    check({brush, level.shapes().shape(brush), level, materials}, out);
}

/// One finding for the brush, at the first of the faces.
void report_needless_faces(Brush brush, const std::vector<std::size_t>& faces, std::string message, FixKind fix_kind,
                           Findings& out) {
  if (faces.size() > 1) message += fmt::format(", like {} more of this brush", faces.size() - 1);
  Draft& finding = out.add(brush.face(faces.front()), std::move(message));
  finding.fix_kind = fix_kind;
  finding.fix = [brush, faces](Map& map) {
    format::PrimitiveEditor editor(brush);
    for (const std::size_t face : faces) editor.remove_face(face);
    return editor.apply(map);
  };
}

void check_duplicate_plane(const CheckedBrush& each, Findings& out) {
  const std::vector<geometry::Side>& sides = each.shape.sides;
  std::vector<std::size_t> faces;
  for (std::size_t face = 0; face < sides.size(); ++face)
    if (sides[face].duplicate && !sides[face].no_plane) faces.push_back(face);
  if (faces.empty()) return;
  const auto original = std::ranges::find_if(
      sides, [&](const geometry::Side& side) { return geometry::same_plane(side.plane, sides[faces.front()].plane); });
  report_needless_faces(each.brush, faces,
                        fmt::format("face {} repeats the plane of face {}", faces.front(), original - sides.begin()),
                        FixKind::safe, out);
}

void check_no_plane(const CheckedBrush& each, Findings& out) {
  const std::vector<geometry::Side>& sides = each.shape.sides;
  std::vector<std::size_t> faces;
  for (std::size_t face = 0; face < sides.size(); ++face)
    if (sides[face].no_plane) faces.push_back(face);
  if (faces.empty()) return;
  const geometry::Side& first = sides[faces.front()];
  const bool cuts = first.vertex_count > 0 || each.shape.defect != BrushDefect::none;
  const bool has_points = scene::face_points(each.brush.face(0)).has_value();
  report_needless_faces(each.brush, faces,
                        fmt::format("face {} has no plane, as its {}", faces.front(),
                                    has_points ? "three points lie on a line" : "numbers are zero"),
                        cuts ? FixKind::unsafe : FixKind::safe, out);
}

void check_redundant_plane(const CheckedBrush& each, Findings& out) {
  if (each.shape.defect != BrushDefect::none) return;
  const std::vector<geometry::Side>& sides = each.shape.sides;
  std::vector<std::size_t> faces;
  for (std::size_t face = 0; face < sides.size(); ++face)
    if (sides[face].vertex_count < 3 && !sides[face].duplicate && !sides[face].no_plane) faces.push_back(face);
  if (faces.empty()) return;
  // Even a face that misses the brush counts for its contents and opacity, and the first face is a case of its own.
  bool one_material = true;
  for (std::size_t face = 1; face < sides.size(); ++face) one_material &= &each.material(face) == &each.material(0);
  report_needless_faces(each.brush, faces, fmt::format("face {} does not touch the brush", faces.front()),
                        one_material ? FixKind::safe : FixKind::unsafe, out);
}

void check_degenerate(const CheckedBrush& each, Findings& out) {
  const BrushDefect defect = each.shape.defect;
  if (defect == BrushDefect::none) return;
  const std::size_t faces = each.shape.sides.size();
  std::string message = "this brush has no volume: it is flat, or its faces point inwards";
  if (defect == BrushDefect::open) message = "this brush is not closed on all sides";
  if (defect == BrushDefect::zero_thickness)
    message = "this brush has no thickness: two opposite faces lie on one plane";
  if (faces < 4)
    message = fmt::format("this brush has only {} of the four faces that it takes to enclose a volume", faces);
  out.add(each.brush, std::move(message)).fix = remove_fix(each.brush);
}

void check_normal(const CheckedBrush& each, Findings& out) {
  for (std::size_t face = 0; face < each.shape.sides.size(); ++face) {
    const geometry::Side& side = each.shape.sides[face];
    if (!side.bad_normal || side.vertex_count == 0 || !each.material(face).drawn) continue;
    const double length = base::rounded(glm::length(each.brush.face(face).plane().normal));
    out.add(each.brush.face(face),
            fmt::format("the normal of face {} has length {}, not 1", face, base::format_number(length)));
    return;
  }
}

void check_too_many_sides(const CheckedBrush& each, Findings& out) {
  if (each.shape.sides.size() > most_sides)
    out.add(each.brush,
            fmt::format("this brush has {} faces, and dmap has room for {}", each.shape.sides.size(), most_sides));
}

void check_brush_mirrors(const CheckedBrush& each, Findings& out) {
  std::vector<const assets::Material*> mirrors;
  for (std::size_t face = 0; face < each.shape.sides.size(); ++face) {
    const assets::Material& material = each.material(face);
    if (!material.mirror || each.shape.sides[face].vertex_count == 0) continue;
    if (std::ranges::find(mirrors, &material) != mirrors.end()) {
      out.add(each.brush.face(face),
              fmt::format("the mirror {} is on more than one face of this brush", base::in_quotes(material.name)));
      return;
    }
    mirrors.push_back(&material);
  }
}

void check_mirrors(const LevelState& level, Findings& out) {
  if (std::ranges::any_of(level.materials(), &assets::Material::mirror)) each_brush<check_brush_mirrors>(level, out);
}

void check_visportal_in_entity(const CheckedBrush& each, Findings& out) {
  const Entity entity = each.brush.entity();
  if (entity.index() == 0) return;
  for (std::size_t face = 0; face < each.shape.sides.size(); ++face) {
    if (!each.material(face).contents.has(assets::Content::area_portal)) continue;
    const Spawn& spawn = each.level.spawn(entity);
    if (spawn.inherits("worldspawn") || (spawn.inherits("func_group") && scene::is_merged_into_world(entity))) return;
    out.add(each.brush.face(face),
            fmt::format("this visportal belongs to a {}, not to the worldspawn", base::in_quotes(spawn.classname)));
    return;
  }
}

void check_off_grid(const CheckedBrush& each, Findings& out) {
  const Vec3 origin = scene::record(each.brush).file_origin;
  for (const Vec3& local : each.shape.vertices) {
    const Vec3 corner = local + origin, offset = glm::abs(corner - glm::round(corner));
    if (std::max({offset.x, offset.y, offset.z}) <= 0.001) continue;
    out.add(each.brush, fmt::format("the corner at {} is off the unit grid", base::format_position(corner, 3)));
    return;
  }
}

bool is_collapsed(const FaceTexture& texture) {
  // Editors take a scale of 0 on a classic face for their default.
  if (std::holds_alternative<ClassicTexture>(texture)) return false;
  if (const auto* valve = std::get_if<ValveTexture>(&texture))
    return valve->scale.x == 0 || valve->scale.y == 0 || glm::cross(valve->u, valve->v) == Vec3(0);
  const auto& [s, t] = std::get<MatrixTexture>(texture);
  return std::abs(s.x * t.y - s.y * t.x) <= 1e-9 * (s.x * s.x + s.y * s.y + t.x * t.x + t.y * t.y);
}

void check_texture(const CheckedBrush& each, Findings& out) {
  for (std::size_t face = 0; face < each.shape.sides.size(); ++face) {
    if (each.shape.sides[face].vertex_count == 0 || !each.material(face).drawn) continue;
    if (!is_collapsed(each.brush.face(face).texture())) continue;
    out.add(each.brush.face(face), fmt::format("the texture of face {} is smeared into stripes or one colour", face));
    return;
  }
}

}  // namespace

Rules brush_rules() {
  constexpr Needs shapes{.shapes = true};
  return {
      {.id = "brush-degenerate",
       .severity = Severity::error,
       .summary = "A brush that encloses nothing",
       .why = "dmap drops a brush that is open, flat or inside out, mostly without a word. If it was a wall, the map "
              "leaks.",
       .remedy = "Rebuild the brush, or delete it.",
       .fix = FixKind::unsafe,
       .fix_summary = "Deletes the brush.",
       .needs = shapes,
       .check = each_brush<check_degenerate, Misshapen>},
      {.id = "brush-duplicate-plane",
       .summary = "Two faces of a brush on one plane",
       .why = "dmap drops the later face, whatever its material. Faces count from 0.",
       .remedy = "Delete the later face.",
       .fix = FixKind::safe,
       .fix_summary = "Deletes the later face. That changes the map's checksum, so run dmap afterwards.",
       .needs = shapes,
       .check = each_brush<check_duplicate_plane, Misshapen>},
      {.id = "face-without-plane",
       .summary = "A face whose three points lie on a line, or whose plane is 0 0 0 0",
       .why = "Editors drop the face. dmap takes it for one that faces down, and cuts off all of the brush that is "
              "below its entity's origin. Bounds and conversions leave it out.",
       .remedy = "Delete the face.",
       .fix = FixKind::safe,
       .fix_summary = "Deletes the face. Where dmap cuts the brush with it, this counts as unsafe.",
       .needs = shapes,
       .check = each_brush<check_no_plane, Misshapen>},
      {.id = "brush-redundant-plane",
       .severity = Severity::info,
       .on_by_default = false,
       .summary = "A face that does not touch its brush",
       .why = "It is harmless, but its material still counts for the brush's contents and for whether it seals.",
       .remedy = "Delete the face.",
       .fix = FixKind::safe,
       .fix_summary = "Deletes the face. On a brush of several materials this counts as unsafe.",
       .needs = shapes,
       .check = each_brush<check_redundant_plane>},
      {.id = "brush-normal-invalid",
       .severity = Severity::error,
       .summary = "A drawn face whose normal is not of length 1",
       .why = "dmap stops if the length is outside 0.9 to 1.1. Scripts that write maps cause this.",
       .remedy = "Divide all four numbers of the plane by that length.",
       .needs = shapes,
       .check = each_brush<check_normal, Misshapen>},
      {.id = "brush-too-many-sides",
       .severity = Severity::error,
       .summary = "A brush of more than 300 faces",
       .why = "dmap overruns a buffer without checking.",
       .remedy = "Split the brush, or use a patch or a model.",
       .needs = shapes,
       .check = each_brush<check_too_many_sides, Misshapen>},
      {.id = "brush-multiple-mirrors",
       .summary = "One mirror material on several faces of a brush",
       .why = "Only one plane reflects. The Dark Mod's dmap warns about it.",
       .remedy = "Leave the mirror on one face, and give the others caulk.",
       .needs = shapes,
       .check = check_mirrors},
      {.id = "visportal-in-entity",
       .severity = Severity::error,
       .summary = "A visportal that is not part of the worldspawn",
       .why =
           "dmap drops the brush, so there is no portal. A `func_group` that is moved into the world is not flagged.",
       .remedy = "Move the brush into the worldspawn (in DarkRadiant: Revert part to worldspawn).",
       .needs = {.sound_syntax = true, .shapes = true},
       .check = each_brush<check_visportal_in_entity>},
      {.id = "brush-off-grid",
       .severity = Severity::info,
       .on_by_default = false,
       .summary = "A brush with a corner off the unit grid",
       .why = "That is legal and common, but it invites hairline gaps between sealing brushes.",
       .remedy = "Snap the brush to the grid.",
       .needs = shapes,
       .check = each_brush<check_off_grid>},
      {.id = "texture-degenerate",
       .on_by_default = false,
       .summary = "A drawn face whose texture has no extent in one direction",
       .why = "The face shows stripes or one colour, and its bump map cannot work. It is off by default because such "
              "faces are often hidden.",
       .remedy = "Reset the face's texture (in DarkRadiant: Natural).",
       .needs = shapes,
       .check = each_brush<check_texture>},
  };
}

}  // namespace d3map::lint
