#include <algorithm>

#include "base/profile_facts.hpp"
#include "lint/sight_rules/observations.hpp"

namespace d3map::lint {
namespace {

namespace trait = sight::trait;

class CaulkJudge {
 public:
  CaulkJudge(const sight::Sight& sight, const world::World& world)
      : sight_(sight), scenery_(sight.scenery()), world_(world) {}

  Judgement operator()(const sight::Piece& piece) const {
    Judgement judgement;
    // An entity's brush that is all caulk is merely invisible, and leaves no hole.
    const bool is_bare = (piece.traits & trait::drawn) == 0;
    if (piece.shape == nullptr || (piece.traits & trait::caulk) == 0 || !piece.node.as<Brush>() ||
        (piece.body->role != sight::role::world && (is_bare || piece.body->role != sight::role::fixed)))
      return judgement;
    scenery_.facets(piece, piece.bounds, trait::caulk, [&](const sight::Facet& facet) {
      for (const geometry::Polygon& part : world_.parts_before(facet.points, facet.plane.normal, world::Space::open))
        judge_part(piece, facet, part, judgement);
      return true;
    });
    judgement.is_open &= !judgement.fault;
    return judgement;
  }

 private:
  /// In The Dark Mod caulk in the world shows the sky. That is meant, unless it takes the place of something drawn: a
  /// wall behind the brush, or the rest of a brush that stands in a room.
  bool may_be_sky(const sight::Piece& piece, const Vec3& point, const Vec3& normal, const Vec3& eye) const {
    if (!facts::shows_sky_through_caulk(scenery_.profile()) || piece.body->role != sight::role::world) return false;
    if ((piece.traits & (trait::drawn | trait::sky)) == trait::drawn) return normal.z < -0.7 && point.z > eye.z + 64;
    const Vec3 way = glm::normalize(point - eye), end = point + 512.0 * way;
    const std::optional<sight::Crossing> own = scenery_.cross(piece, eye, end, trait::caulk);
    if (!own || world_.space_at(eye + (own->leave + 0.5) * way) != world::Space::open) return true;
    const auto behind = scenery_.first(point, end, {.traits = trait::opaque, .except_piece = &piece});
    return !behind || (behind->piece->traits & (trait::drawn | trait::sky)) != trait::drawn;
  }

  void judge_part(const sight::Piece& piece, const sight::Facet& facet, const geometry::Polygon& part,
                  Judgement& judgement) const {
    constexpr double least_area = 16, least_width = 1, farthest = 768, least_facing = 0.25;
    const double area = geometry::area(part);
    if (area < least_area || area < least_width * glm::length(geometry::bounds_of(part).size())) return;
    const Vec3& normal = facet.plane.normal;
    const sight::Filter screens{.traits = trait::drawn | trait::opaque, .except_piece = &piece};
    const std::vector<Vec3> points = sight::spread_over(part, 7);
    for (const Vec3& point : points) {
      const Vec3 before = point + 0.5 * normal;
      if (scenery_.brush_around(before, 0, screens) || scenery_.blocker(before, point - 0.1 * normal, screens))
        continue;
      const auto sighting = sight_.look_at({.point = point,
                                            .normal = normal,
                                            .screens = screens,
                                            .farthest = farthest,
                                            .least_facing = least_facing,
                                            .best_distance = showing_distance,
                                            .only_certain = true});
      if (!sighting || may_be_sky(piece, point, normal, sighting->eye) ||
          shows_only_through_a_crack(point, sighting->eye, part, screens))
        continue;
      Box way{point, point};
      way.add(sighting->eye);
      if (scenery_.unknown_near(way) != nullptr) {
        judgement.is_open = true;
        continue;
      }
      if (judgement.fault && judgement.fault->prominence >= sighting->prominence(area)) return;
      const Face face = piece.node.as<Brush>()->face(facet.part);
      judgement.fault = {.node = piece.node,
                         .face = face,
                         .message = fmt::format("a face of {}, which is not drawn, is in plain view at {}",
                                                base::in_quotes(face.material()), at_position(point)),
                         .cause = "bare face",
                         .position = point,
                         .eye = sighting->eye,
                         .prominence = sighting->prominence(area),
                         .highlights = {{HighlightRole::fault, part}}};
      if (facts::shows_sky_through_caulk(scenery_.profile())) judgement.fault->severity = Severity::info;
      return;
    }
  }

  /// Whether most of what is just around the point is hidden from the eye.
  bool shows_only_through_a_crack(const Vec3& point, const Vec3& eye, const geometry::Polygon& part,
                                  const sight::Filter& screens) const {
    const Vec3 lift = 0.05 * glm::normalize(eye - point);
    const auto is_hidden = [&](const Vec3& corner) {
      const double distance = glm::distance(corner, point);
      return scenery_.blocker(eye, point + (corner - point) * std::min(0.8, 2 / distance) + lift, screens) != nullptr;
    };
    return 2 * std::ranges::count_if(part, is_hidden) > std::ssize(part);
  }

  const sight::Sight& sight_;
  const sight::Scenery& scenery_;
  const world::World& world_;
};

void check_caulk(const LevelState& level, Findings& out) {
  if (level.world().verdict() == Verdict::too_complex) return skip_as_too_complex(out);
  const sight::Sight* sight = known_sight(level, out);
  if (sight == nullptr) return;
  const std::span<const sight::Piece> pieces = sight->scenery().pieces();
  const CaulkJudge judge(*sight, level.world());
  report_judgements(pieces.size(), [&](std::size_t i) { return judge(pieces[i]); }, "brushes", 0, level, out);
}

}  // namespace

Rules caulk_rules() {
  return {
      {.id = "caulk-visible",
       .summary = "A face that is not drawn is in plain view",
       .why =
           "The player sees a black hole there, or the inside of the brush. A face is flagged if he can walk to "
           "within 768 units of it and look at it squarely, with nothing drawn in between. The Dark Mod shows the "
           "sky through caulk, so there the finding is `info`, and the outer hull is spared where it is all caulk or "
           "overhead.",
       .remedy = "Give the face the material of those around it, or cover it.",
       .needs = {.sound_syntax = true, .whole_map = true, .world = true, .sight = true},
       .check = check_caulk},
  };
}

}  // namespace d3map::lint
