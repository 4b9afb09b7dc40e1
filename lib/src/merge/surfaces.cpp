#include "merge/surfaces.hpp"

#include <fmt/format.h>

#include <set>

#include "base/numbers.hpp"
#include "base/vector_text.hpp"
#include "diff/turn.hpp"

namespace d3map::merge {
namespace {

/// Takes off the noise of arithmetic.
Vec3 denoised(const Vec3& numbers) {
  return {base::rounded(numbers.x, 12), base::rounded(numbers.y, 12), base::rounded(numbers.z, 12)};
}
Vec2 denoised(const Vec2& numbers) { return Vec2(denoised(Vec3(numbers, 0))); }

/// The numbers, of the face's own kind, that give it this projection of its entity's local space.
std::optional<FaceTexture> texture_for(Face face, const geometry::Projection& local) {
  const Vec3 offset = geometry::texture_space_offset(face.brush());
  const geometry::Projection projection = local.carried_by({.origin = offset});
  const Plane plane = face.plane().moved(offset);
  const FaceTexture kind = face.texture();
  if (std::holds_alternative<MatrixTexture>(kind)) {
    const MatrixTexture matrix = geometry::to_matrix(projection, plane);
    return MatrixTexture{denoised(matrix.s), denoised(matrix.t)};
  }
  if (std::holds_alternative<ValveTexture>(kind)) {
    const ValveTexture valve = geometry::to_valve(projection, diff::unknown_image_size);
    return ValveTexture{denoised(valve.u), denoised(valve.v), denoised(valve.shift), 0, denoised(valve.scale)};
  }
  const std::optional<ClassicTexture> classic = geometry::to_classic(projection, plane, diff::unknown_image_size);
  if (!classic) return std::nullopt;
  return ClassicTexture{denoised(classic->shift), base::rounded(classic->angle, 12), denoised(classic->scale)};
}

std::string surface_name(const PrimitiveEdit& edit, std::size_t was) {
  if (edit.before.facets.empty()) return edit.surfaces.size() == 1 ? "it" : fmt::format("polygon {}", was);
  return fmt::format("the face towards ({})", base::format_position(edit.before.facets[was].plane.normal));
}

std::string alignment_text(const EditedPrimitive& version, std::size_t index) {
  if (version.edit.after.facets.empty()) return {};
  const FaceTexture texture = version.primitive.as<Brush>()->face(version.edit.after.facets[index].face).texture();
  if (const auto* matrix = std::get_if<MatrixTexture>(&texture))
    return fmt::format(" to ({}) ({})", base::format_position(matrix->s, 6), base::format_position(matrix->t, 6));
  const auto* valve = std::get_if<ValveTexture>(&texture);
  const Vec2 shift = valve ? valve->shift : std::get<ClassicTexture>(texture).shift;
  const Vec2 scale = valve ? valve->scale : std::get<ClassicTexture>(texture).scale;
  return fmt::format(" to shift {:g} {:g}, scale {:g} {:g}", shift.x, shift.y, scale.x, scale.y);
}

std::string describe_surface(const EditedPrimitive& version, std::size_t was) {
  const SurfaceEdit& surface = version.edit.surfaces[was];
  const std::string name = surface_name(version.edit, was);
  if (!surface.index) return "cut away " + name;
  if (surface.material) return fmt::format("made {} {}", name, version.edit.after.materials[*surface.index]);
  if (surface.alignment) return fmt::format("realigned {}{}", name, alignment_text(version, *surface.index));
  return surface.flags ? "changed the flags of " + name : "reshaped " + name;
}

class SurfaceMerger {
 public:
  SurfaceMerger(const EditedPrimitive& taken, const EditedPrimitive& giver, bool giver_wins)
      : taken_(taken), giver_(giver), giver_wins_(giver_wins) {}

  SurfaceMerge run() && {
    for (std::size_t was = 0; was < giver_.edit.surfaces.size(); ++was) {
      if (!giver_.edit.surfaces[was].any()) continue;
      disputed_ = false;
      if (!taken_.edit.surfaces[was].index || !carry_over(was)) disputed_ = result_.has_homeless = true;
      if (!disputed_) continue;
      result_.taken_did.push_back(describe_surface(taken_, was));
      result_.giver_did.push_back(describe_surface(giver_, was));
    }
    return std::move(result_);
  }

 private:
  /// Whether to take the giver's value of an aspect.
  bool takes(bool giver_changed, bool taken_changed, bool same) {
    if (!giver_changed || same) return false;
    disputed_ |= taken_changed;
    return !taken_changed || giver_wins_;
  }

  /// False if the taken version cannot hold it.
  bool carry_over(std::size_t was) {
    const SurfaceEdit &given = giver_.edit.surfaces[was], &own = taken_.edit.surfaces[was];
    const diff::Content &from = giver_.edit.after, &to = taken_.edit.after;
    SurfaceStep step{.part = *own.index};
    const std::string_view material = from.materials[*given.index];
    if (takes(given.material, own.material, diff::same_material(material, to.materials[*own.index])))
      step.material = material;
    if (taken_.primitive.kind() == NodeKind::brush) {
      if (!carry_over_face(given, own, step)) return false;
    } else if (given.alignment) {
      if (from.points.size() != to.points.size()) return false;
      if (takes(true, own.alignment, diff::aligned(from.points, to.points)))
        for (const Vertex& point : from.points) step.coordinates.push_back(point.uv);
    }
    result_.steps.push_back(std::move(step));
    return true;
  }

  bool carry_over_face(const SurfaceEdit& given, const SurfaceEdit& own, SurfaceStep& step) {
    const diff::Facet &from = giver_.edit.after.facets[*given.index], &to = taken_.edit.after.facets[*own.index];
    step.part = to.face;
    const std::string_view flags = flags_text(giver_.primitive, from.face);
    if (takes(given.flags, own.flags, same_flags(flags, flags_text(taken_.primitive, to.face)))) step.flags = flags;

    // The new alignment goes along with the brush, unless the old one was left behind.
    const bool goes_along = own.locked || own.alignment || taken_.edit.motion.axes != Mat3(1);
    const Transform motion = goes_along ? taken_.edit.motion * giver_.edit.motion.inverse() : Transform();
    if (!takes(given.alignment, own.alignment, diff::aligned(from, to, motion))) return true;
    const Face source = giver_.primitive.as<Brush>()->face(from.face),
               face = taken_.primitive.as<Brush>()->face(to.face);
    const bool in_same_terms =
        motion == Transform() && taken_.edit.frame == giver_.edit.frame &&
        source.plane().normal == face.plane().normal && source.texture().index() == face.texture().index() &&
        geometry::texture_space_offset(source.brush()) == geometry::texture_space_offset(face.brush());
    step.texture = in_same_terms ? source.texture()
                                 : texture_for(face, from.projection.carried_by(taken_.edit.frame.inverse() * motion));
    return step.texture.has_value();
  }

  const EditedPrimitive& taken_;
  const EditedPrimitive& giver_;
  bool giver_wins_;
  bool disputed_ = false;
  SurfaceMerge result_;
};

}  // namespace

SurfaceMerge merge_surfaces(const EditedPrimitive& taken, const EditedPrimitive& giver, bool giver_wins) {
  return SurfaceMerger(taken, giver, giver_wins).run();
}

std::string describe(const EditedPrimitive& version) {
  const PrimitiveEdit& edit = version.edit;
  const Box& box = edit.after.bounds;
  std::vector<std::string> parts;
  if (edit.reparented) parts.push_back("made it " + subject_of(version.primitive));
  if (edit.form == PrimitiveEdit::Form::reshaped)
    parts.push_back(fmt::format("reshaped it to fill ({}) to ({})", base::format_position(box.min),
                                base::format_position(box.max)));
  if (const std::optional<diff::Turn> turn = diff::turn_between(Mat3(1), edit.motion.axes))
    parts.push_back(fmt::format("turned it {:g} degrees", turn->degrees));
  if (const std::string offset = base::format_position(box.center() - edit.before.bounds.center());
      edit.form == PrimitiveEdit::Form::moved && offset != "0 0 0")
    parts.push_back(fmt::format("moved it by ({})", offset));
  std::set<std::string_view> materials;
  for (const SurfaceEdit& surface : edit.surfaces)
    if (surface.material) materials.insert(edit.after.materials[*surface.index]);
  if (!materials.empty()) parts.push_back(fmt::format("gave it {}", fmt::join(materials, " and ")));
  return parts.empty() ? "changed its alignment or flags" : fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace d3map::merge
