#include "merge/branch.hpp"

#include <algorithm>
#include <cmath>

#include "assets/game.hpp"
#include "diff/entity_matcher.hpp"
#include "diff/primitive_matcher.hpp"
#include "game/effective_keys.hpp"
#include "scene/primitive_text.hpp"

namespace d3map::merge {
namespace {

using Form = PrimitiveEdit::Form;

const diff::Images& no_images() {
  static const assets::Game no_game;
  static const diff::Images images{no_game, std::nullopt};
  return images;
}

bool is_plain(std::string_view flags) { return flags.find_first_of("123456789") == std::string_view::npos; }

bool has_flags(Primitive primitive) {
  if (primitive.kind() != NodeKind::brush) return false;
  for (std::size_t face = 0; face < scene::record(primitive).part_count; ++face)
    if (!is_plain(flags_text(primitive, face))) return true;
  return false;
}

/// Of two contents of the same form: whether they differ by more than single precision explains.
bool is_nudged(const diff::Content& before, const diff::Content& after) {
  const double noise = 1e-6 + 2.5e-7 * (glm::length(before.bounds.min) + glm::length(before.bounds.max));
  const auto differ = [&](const Vec3& a, const Vec3& b) { return glm::distance(a, b) > noise; };
  return differ(before.bounds.min, after.bounds.min) || differ(before.bounds.max, after.bounds.max) ||
         !std::ranges::equal(before.points, after.points, std::not_fn(differ), &Vertex::position, &Vertex::position);
}

void find_form(PrimitiveEdit& edit) {
  const Transform shift{.origin = edit.after.bounds.center() - edit.before.bounds.center()};
  if (diff::same_form(edit.before, edit.after, {})) {
    edit.form = is_nudged(edit.before, edit.after) ? Form::nudged : Form::same;
    return;
  }
  const std::optional<Transform> motion =
      diff::same_form(edit.before, edit.after, shift) ? shift : diff::turning_motion(edit.before, edit.after);
  edit.form = motion ? Form::moved : Form::reshaped;
  edit.motion = motion.value_or(Transform());
}

/// A face that has been dragged or tilted is the new one that faces most nearly its way.
void find_dragged_faces(PrimitiveEdit& edit) {
  std::vector<bool> taken(edit.after.facets.size());
  for (const SurfaceEdit& surface : edit.surfaces)
    if (surface.index) taken[*surface.index] = true;
  for (const double least_cosine : {0.9999, 0.8}) {
    for (std::size_t was = 0; was < edit.surfaces.size(); ++was) {
      for (std::size_t now = 0; now < taken.size() && !edit.surfaces[was].index; ++now) {
        const double cosine = glm::dot(edit.before.facets[was].plane.normal, edit.after.facets[now].plane.normal);
        if (taken[now] || !(cosine > least_cosine)) continue;
        edit.surfaces[was].index = now;
        taken[now] = true;
      }
    }
  }
}

/// `left_behind` takes a texture that did not follow its entity into the frame.
void find_face_edits(PrimitiveEdit& edit, Primitive before, Primitive after, const Transform& left_behind) {
  for (std::size_t was = 0; was < edit.surfaces.size(); ++was) {
    SurfaceEdit& surface = edit.surfaces[was];
    const diff::Facet& facet = edit.before.facets[was];
    surface.index = diff::facet_on(edit.motion(facet.plane), edit.after, was);
    if (!surface.index) continue;
    const diff::Facet& now = edit.after.facets[*surface.index];
    surface.locked = diff::aligned(facet, now, edit.motion);
    surface.alignment = !surface.locked && !diff::aligned(facet, now, {}) && !diff::aligned(facet, now, left_behind);
  }
  if (edit.form == Form::reshaped) find_dragged_faces(edit);
  for (std::size_t was = 0; was < edit.surfaces.size(); ++was)
    if (SurfaceEdit& surface = edit.surfaces[was]; surface.index)
      surface.flags = !same_flags(flags_text(before, edit.before.facets[was].face),
                                  flags_text(after, edit.after.facets[*surface.index].face));
}

}  // namespace

diff::Content content_in(Primitive primitive, const Transform& frame, geometry::BrushShaper& shaper) {
  return diff::content_of(primitive, frame, no_images(), shaper);
}

std::string_view flags_text(Primitive brush, std::size_t face) {
  const scene::PrimitiveRecord& record = scene::record(brush);
  const std::string_view whole = scene::face_text(record, face);
  std::string_view last = scene::material_token(record, face);
  if (record.syntax >= scene::Syntax::brush_classic) {
    scene::NumberReader numbers = scene::texture_numbers(record, face);
    numbers.skip(record.syntax == scene::Syntax::brush_valve ? 11 : 5);
    last = numbers.last();
  }
  return whole.substr(std::min(whole.size(), static_cast<std::size_t>(last.data() + last.size() - whole.data())));
}

bool same_flags(std::string_view a, std::string_view b) {
  return (is_plain(a) && is_plain(b)) || game::same_value(a, b);
}

bool PrimitiveEdit::retextures() const { return std::ranges::any_of(surfaces, &SurfaceEdit::any); }

Branch::Branch(const Map& base, const Map& side) : pairing_(base, side) {
  diff::pair_entities(base, side, pairing_);
  const diff::PrimitiveChanges changes = diff::compare_primitives(base, side, no_images(), pairing_);
  std::vector<bool> suspect(scene::id_limit(side));
  for (const Primitive primitive : changes.altered) suspect[primitive.id()] = true;
  for (const Primitive primitive : changes.respelt)
    suspect[primitive.id()] = has_flags(primitive) || has_flags(*partner(primitive));

  struct Job {
    Primitive primitive;
    Transform base_placement, placement, frame;
    PrimitiveEdit edit;
  };
  std::vector<Job> jobs;
  std::unordered_map<scene::NodeId, Transform> base_placements;
  const auto base_placement = [&](Entity entity) {
    const auto [known, is_new] = base_placements.try_emplace(entity.id());
    if (is_new) known->second = diff::invertible_placement(entity);
    return known->second;
  };
  for (const Entity entity : side.entities()) {
    if (entity.child_count() == 0) continue;
    const std::optional<Entity> was = partner(entity);
    const Transform placement = diff::invertible_placement(entity);
    const bool repivoted = was && changes.only_pivot_moved(entity) && placement != base_placement(*was);
    if (repivoted) pivot_shifts_[entity.id()] = base_placement(*was).inverse() * placement;
    const Transform own_frame = frame(entity);
    for (const Primitive primitive : entity.primitives()) {
      const std::optional<Primitive> old = partner(primitive);
      if (!old) arrivals_.push_back(primitive);
      if (old && (repivoted || suspect[primitive.id()]))
        jobs.push_back(
            {primitive, base_placement(old->entity()), placement, old->entity() == was ? own_frame : placement});
    }
  }
  base::parallel_ranges(jobs.size(), 64, [&](std::size_t begin, std::size_t end) {
    geometry::BrushShaper shaper;
    for (Job& job : std::span(jobs).subspan(begin, end - begin))
      job.edit = analyse(job.primitive, job.base_placement, job.placement, job.frame, shaper);
  });
  for (Job& job : jobs) {
    if (job.edit.changes_form() || job.edit.reparented) arrivals_.push_back(job.primitive);
    edits_.emplace(job.primitive.id(), std::move(job.edit));
  }
  std::ranges::sort(arrivals_, {}, &Node::id);
}

PrimitiveEdit Branch::analyse(Primitive primitive, const Transform& base_placement, const Transform& placement,
                              const Transform& frame, geometry::BrushShaper& shaper) const {
  const Primitive old = *partner(primitive);
  PrimitiveEdit edit{.reparented = partner(primitive.entity()) != old.entity(),
                     .frame = frame,
                     .before = content_in(old, base_placement, shaper),
                     .after = content_in(primitive, frame, shaper)};
  find_form(edit);
  edit.surfaces.resize(edit.before.materials.size());
  if (primitive.kind() == NodeKind::brush) {
    find_face_edits(edit, old, primitive, frame * placement.inverse());
  } else if (edit.before.materials.size() == edit.after.materials.size()) {
    for (std::size_t part = 0; part < edit.surfaces.size(); ++part) edit.surfaces[part].index = part;
    if (!edit.surfaces.empty()) edit.surfaces.front().alignment = !diff::aligned(edit.before.points, edit.after.points);
  }
  for (std::size_t was = 0; was < edit.surfaces.size(); ++was)
    if (SurfaceEdit& surface = edit.surfaces[was]; surface.index)
      surface.material = !diff::same_material(edit.before.materials[was], edit.after.materials[*surface.index]);
  return edit;
}

const PrimitiveEdit* Branch::edit(Primitive primitive) const {
  const auto found = edits_.find(primitive.id());
  return found == edits_.end() ? nullptr : &found->second;
}

Transform Branch::pivot_shift(Entity entity) const {
  const auto found = pivot_shifts_.find(entity.id());
  return found == pivot_shifts_.end() ? Transform() : found->second;
}

Transform Branch::frame(Entity entity) const {
  const std::optional<Entity> was = partner(entity);
  return diff::invertible_placement(was && !pivot_shifts_.contains(entity.id()) ? *was : entity);
}

void Branch::disown(Primitive primitive) {
  if (const std::optional<Primitive> old = partner(primitive)) pairing_.part(*old, primitive);
  edits_.erase(primitive.id());
}

}  // namespace d3map::merge
