#include "diff/primitive_matcher.hpp"

#include "diff/hash.hpp"
#include "diff/similarity.hpp"
#include "diff/turn.hpp"
#include "geometry/pivot.hpp"
#include "scene/numbering.hpp"
#include "scene/placement.hpp"

namespace d3map::diff {
namespace {

enum class Owner { same, any };
enum class Space { local, world };
enum class Textures { same, any };

/// In parallel. An entity's keys are searched once for a run of its primitives, as there may be very many of both.
std::vector<Candidate> describe(const std::vector<Primitive>& primitives, const Pairing& pairing,
                                const Images& images) {
  std::vector<Candidate> candidates;
  std::vector<Transform> placements;
  for (const Primitive primitive : primitives) {
    const Entity entity = primitive.entity();
    if (!candidates.empty() && candidates.back().primitive.entity() == entity) {
      placements.push_back(placements.back());
      candidates.push_back({primitive, candidates.back().owner, candidates.back().carried});
      continue;
    }
    placements.push_back(invertible_placement(entity));
    candidates.push_back({primitive, pairing.identity(entity)});
    const std::optional<Node> partner = pairing.partner(entity);
    if (!partner || pairing.version_of(entity) == Version::after) continue;
    const Transform now = invertible_placement(*partner->as<Entity>());
    if (now != placements.back()) candidates.back().carried = now * placements.back().inverse();
  }
  base::parallel_ranges(candidates.size(), 64, [&](std::size_t begin, std::size_t end) {
    geometry::BrushShaper shaper;
    for (std::size_t i = begin; i < end; ++i)
      candidates[i].content = content_of(candidates[i].primitive, placements[i], images, shaper);
  });
  return candidates;
}

/// Those that are still unpaired and whose entity has moved, described as if they had gone with it.
std::vector<Candidate> carried_along(const std::vector<Candidate>& candidates, const Images& images) {
  std::vector<Candidate> carried;
  geometry::BrushShaper shaper;
  Transform placement;
  for (const Candidate& each : candidates) {
    if (each.paired || each.carried == Transform()) continue;
    if (carried.empty() || carried.back().owner != each.owner)
      placement = each.carried * invertible_placement(each.primitive.entity());
    carried.push_back({each.primitive, each.owner, {}, content_of(each.primitive, placement, images, shaper)});
  }
  return carried;
}

class Matcher {
 public:
  Matcher(std::vector<Candidate>& before, std::vector<Candidate>& after, Pairing& pairing, PrimitiveChanges& result)
      : pairing_(pairing), result_(result) {
    for (Candidate& candidate : before) candidates_.before.push_back(&candidate);
    for (Candidate& candidate : after) candidates_.after.push_back(&candidate);
  }

  /// From the smallest change to the largest.
  void run() {
    for (const Textures textures : {Textures::same, Textures::any}) {
      pair_in_place(Owner::same, Space::local, textures);
      pair_in_place(Owner::same, Space::world, textures);
      pair_in_place(Owner::any, Space::world, textures);
    }
    pair_translated(candidates_, [&](const Candidate& before, const Candidate& after) {
      join(before, after);
      const Vec3 offset = after.content.bounds.center() - before.content.bounds.center();
      add(ChangeKind::moved, before, after).offset = offset;
      add_retexturing(before, after, compare_textures(before.content, after.content, {.origin = offset}));
    });
    pair_turned(candidates_, [&](const Candidate& before, const Candidate& after) {
      join(before, after);
      const Transform motion = *turning_motion(before.content, after.content);
      Change& change = add(ChangeKind::moved, before, after);
      change.offset = after.content.bounds.center() - before.content.bounds.center();
      change.turn = turn_between(Mat3(1), motion.axes);
      add_retexturing(before, after, {compare_textures(before.content, after.content, motion).materials});
    });
    pair_by_shared_planes(candidates_);
  }

  /// An entity may have moved with a primitive that was also reshaped. `carried` has its old ones in their new place.
  void run_on_carried(std::vector<Candidate>& carried) {
    Candidates candidates{{}, candidates_.after};
    for (Candidate& candidate : carried) candidates.before.push_back(&candidate);
    pair_by_shared_planes(candidates);
  }

 private:
  void pair_by_shared_planes(const Candidates& candidates) {
    pair_reshaped(candidates, [&](const Candidate& before, const Candidate& after) {
      join(before, after);
      add(ChangeKind::reshaped, before, after);
      // Editors realign the faces that they stretch, so only other materials are news.
      add_retexturing(before, after, {compare_textures(before.content, after.content, {}).materials});
    });
  }

  void pair_in_place(Owner owner, Space space, Textures textures) {
    const auto motion = [&](const Candidate& before) { return space == Space::local ? before.carried : Transform(); };
    const auto spot = [&](const Candidate& candidate) {
      const Content& content = candidate.content;
      Hash group;
      group.word(content.structure).word(owner == Owner::same ? candidate.owner : 0);
      group.word(textures == Textures::same ? content.palette : 0);
      return Spot{group.value(), space == Space::local ? content.local_center : content.bounds.center()};
    };
    const auto acceptable = [&](const Candidate& before, const Candidate& after) {
      return same_form(before.content, after.content, motion(before)) &&
             (textures == Textures::any || !compare_textures(before.content, after.content, motion(before)).any());
    };
    pair_at_same_spot(candidates_, spot, acceptable, [&](const Candidate& before, const Candidate& after) {
      join(before, after);
      if (before.owner != after.owner)
        add(ChangeKind::reparented, before, after);
      else if (space == Space::world)
        ++result_.left_behind[after.primitive.entity().id()];
      if (textures == Textures::any)
        add_retexturing(before, after, compare_textures(before.content, after.content, motion(before)));
    });
  }

  void join(const Candidate& before, const Candidate& after) {
    pairing_.join(before.primitive, after.primitive);
    result_.altered.push_back(after.primitive);
  }

  Change& add(ChangeKind kind, const Candidate& before, const Candidate& after) {
    return result_.changes.emplace_back(Change{kind, before.primitive, after.primitive, after.content.bounds});
  }

  void add_retexturing(const Candidate& before, const Candidate& after, Retexturing retexturing) {
    if (!retexturing.any()) return;
    Change& change = add(ChangeKind::retextured, before, after);
    change.materials = std::move(retexturing.materials);
    change.realigned = retexturing.realigned;
  }

  Candidates candidates_;
  Pairing& pairing_;
  PrimitiveChanges& result_;
};

}  // namespace

bool swaps_kind_of_pivot(Entity a, Entity b) {
  return !scene::is_worldspawn(a) && (!scene::Access::storage(a).version != !scene::Access::storage(b).version ||
                                      a.find("origin").has_value() != b.find("origin").has_value());
}

PrimitiveChanges compare_primitives(const Map& before, const Map& after, const Images& images, Pairing& pairing) {
  Unpaired<Primitive> primitives{scene::all_primitives(before), scene::all_primitives(after)};
  // Nearly all are settled here, by their text or else by their numbers, without any geometry.
  const auto owner = [&](Primitive primitive) { return Hash().word(pairing.identity(primitive.entity())); };
  pair_by_key(pairing, primitives, Ties::pair_in_order, [&](Primitive primitive) {
    const scene::PrimitiveRecord& record = scene::record(primitive);
    return owner(primitive).text(record.text).vector(record.file_origin).word(record.full_materials != nullptr).value();
  });
  PrimitiveChanges result{.left_behind = std::vector<std::size_t>(scene::id_limit(after)), .respelt = primitives.after};
  pair_by_key(pairing, primitives, Ties::pair_in_order,
              [&](Primitive primitive) { return owner(primitive).word(hash_values(primitive)).value(); });
  std::erase_if(result.respelt, [&](Primitive primitive) { return !pairing.partner(primitive); });

  std::vector<Candidate> old_candidates = describe(primitives.before, pairing, images);
  std::vector<Candidate> new_candidates = describe(primitives.after, pairing, images);
  Matcher matcher(old_candidates, new_candidates, pairing, result);
  matcher.run();
  std::vector<Candidate> carried = carried_along(old_candidates, images);
  if (!carried.empty()) matcher.run_on_carried(carried);

  const auto is_news = [&](const Candidate& candidate) {
    const Entity entity = candidate.primitive.entity();
    const std::optional<Node> partner = pairing.partner(candidate.primitive) ? std::nullopt : pairing.partner(entity);
    // An origin brush that takes the place of an `origin` key is compared with the keys.
    const std::optional<Brush> brush = candidate.primitive.as<Brush>();
    return partner &&
           !(brush && geometry::is_origin_brush(*brush) && swaps_kind_of_pivot(entity, *partner->as<Entity>()));
  };
  for (const Candidate& candidate : old_candidates)
    if (is_news(candidate))
      result.changes.push_back({ChangeKind::removed, candidate.primitive, std::nullopt, candidate.content.bounds});
  for (const Candidate& candidate : new_candidates)
    if (is_news(candidate))
      result.changes.push_back({ChangeKind::added, std::nullopt, candidate.primitive, candidate.content.bounds});
  return result;
}

}  // namespace d3map::diff
