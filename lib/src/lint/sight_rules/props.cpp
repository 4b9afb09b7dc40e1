#include <algorithm>

#include "base/text.hpp"
#include "lint/sight_rules/observations.hpp"
#include "sight/contact.hpp"

namespace d3map::lint {
namespace {

/// A smaller gap casts no shadow that one would notice, and a larger one is meant.
constexpr double least_gap = 0.25, most_gap = 8;
/// What is flatter is a rug or a sheet of paper, which is lifted so that it does not flicker.
constexpr double least_prop_height = 2;
constexpr double least_sinking = 0.5;
constexpr std::size_t most_feet = 64;
constexpr sight::Traits tangible = sight::trait::drawn | sight::trait::opaque;

bool is_moveable(const Spawn& spawn) {
  return spawn.seems_a("idMoveable") || spawn.seems_a("idMoveableItem") || spawn.class_matches("*moveable*");
}

/// Whether it stands where the map puts it, and is meant to rest on something.
bool should_rest(const Spawn& spawn) {
  if (!spawn.value("bind").empty() || spawn.flag("spin") || spawn.flag("dropToFloor")) return false;
  const std::string_view model = spawn.value("model");
  for (const std::string_view pattern : {"*hang*", "*float*", "*hover*", "*chandelier*"})
    if (base::matches_glob(model, pattern) || base::matches_glob(spawn.name, pattern)) return false;
  // The game drops a moveable onto what is below it.
  if (is_moveable(spawn)) return spawn.flag("nodrop");
  return spawn.seems_a("idStaticEntity") || spawn.class_matches("*loot*");
}

class PropJudge {
 public:
  explicit PropJudge(const sight::Sight& sight) : sight_(sight), scenery_(sight.scenery()) {}

  Judgement operator()(const sight::Body& body) const {
    if (body.role == sight::role::world || (body.traits & sight::trait::opaque) == 0) return {};
    Judgement judgement = should_rest(*body.spawn) ? judge_floating(body) : Judgement();
    return !judgement.fault && is_moveable(*body.spawn) ? judge_sunk(body) : judgement;
  }

 private:
  /// Some of its lowest corners.
  std::vector<Vec3> feet_of(const sight::Body& body, sight::Traits traits) const {
    Box low = body.bounds.grown(0.01);
    low.max.z = body.is_turned ? body.bounds.center().z : low.min.z + most_gap;
    const std::vector<Vec3> corners = sight::corners_of(scenery_, body, traits, low);
    std::vector<Vec3> feet;
    const auto lowest = std::ranges::find_if(corners, [&](const Vec3& each) { return each.z > corners[0].z + 1; });
    const auto count = static_cast<std::size_t>(lowest - corners.begin());
    for (std::size_t i = 0; i < count; i += count / most_feet + 1) feet.push_back(corners[i]);
    return feet;
  }

  Judgement judge_floating(const sight::Body& body) const {
    const sight::Filter others{.traits = tangible, .except = &body};
    if (body.bounds.size().z < least_prop_height ||
        sight::touches(scenery_, body, sight::trait::drawn, least_gap, others))
      return {};
    std::optional<sight::Crossing> support;
    Vec3 foot(0);
    for (const Vec3& each : feet_of(body, sight::trait::drawn)) {
      const std::optional<sight::Crossing> below = scenery_.first(each, each - Vec3(0, 0, most_gap), others);
      if (!below || (support && below->enter >= support->enter)) continue;
      support = below;
      foot = each;
    }
    if (!support || (support->piece->traits & sight::trait::water) != 0) return {};
    const Vec3 gap = foot - Vec3(0, 0, support->enter / 2);
    const auto sighting = sight_.look_at({.point = gap, .farthest = 512, .best_distance = showing_distance});
    if (!sighting) return {};
    if (scenery_.unknown_near(body.bounds) != nullptr) return Judgement::open();
    return Observation{.node = body.spawn->entity,
                       .message = fmt::format("this prop floats {} above {}, and touches nothing",
                                              units_text(support->enter), describe(support->piece->node)),
                       .cause = "floats",
                       .position = gap,
                       .eye = sighting->eye,
                       .prominence = sighting->prominence(support->enter * glm::length(Vec2(body.bounds.size()))),
                       .trail = {foot, foot - Vec3(0, 0, support->enter)}};
  }

  Judgement judge_sunk(const sight::Body& body) const {
    const Spawn& spawn = *body.spawn;
    if (!spawn.value("bind").empty() || !spawn.value("clipmodel").empty() || spawn.find("mins") || spawn.find("size"))
      return {};
    const sight::Filter supports{sight::trait::solid, sight::role::lasting};
    std::optional<sight::Crossing> support;
    Vec3 foot(0);
    double depth = least_sinking + spawn.number("clipshrink", 0);
    for (const Vec3& each : feet_of(body, sight::trait::solid)) {
      const Vec3 above(each.x, each.y, std::min(body.bounds.center().z, each.z + 2 * most_gap));
      const std::optional<sight::Crossing> top = scenery_.first(above, each, supports);
      if (!top || above.z - top->enter - each.z <= depth) continue;
      depth = above.z - top->enter - each.z;
      support = top;
      foot = each;
    }
    if (!support) return {};
    const Vec3 surface = foot + Vec3(0, 0, depth + 0.1);
    const auto sighting = sight_.look_at({.point = surface, .best_distance = showing_distance});
    if (!sighting) return {};
    return Observation{
        .node = spawn.entity,
        .message = fmt::format("this moveable starts {} inside {}", units_text(depth), describe(support->piece->node)),
        .cause = "sunk",
        .position = surface,
        .eye = sighting->eye,
        .prominence = sighting->prominence(depth * glm::length(Vec2(body.bounds.size()))),
        .trail = {foot, surface},
        .remedy = "Raise it until it is just above what it stands on. The game then drops it into place."};
  }

  const sight::Sight& sight_;
  const sight::Scenery& scenery_;
};

void check_props(const LevelState& level, Findings& out) {
  const sight::Sight* sight = known_sight(level, out);
  if (sight == nullptr) return;
  const std::span<const sight::Body> bodies = sight->scenery().bodies();
  const auto unknown = std::ranges::count_if(sight->scenery().unknowns(), [&](const sight::Unknown& each) {
    return should_rest(level.spawn(each.entity)) || is_moveable(level.spawn(each.entity));
  });
  const PropJudge judge(*sight);
  report_judgements(
      bodies.size(), [&](std::size_t i) { return judge(bodies[i]); }, "props", static_cast<std::size_t>(unknown), level,
      out);
}

}  // namespace

Rules prop_rules() {
  return {
      {.id = "prop-floating",
       .summary = "A prop hovers just above its support, or a moveable starts inside it",
       .why = "A gap of half a unit shows as a line of light under a prop's shadow. A static prop is flagged if it is "
              "0.25 to 8 units above something and touches nothing at all. Spared: what is bound, spins, lies flat "
              "like a rug, or is named like something that hangs or floats. A moveable that starts half a unit or more "
              "inside its support gets stuck, or jumps out when it is touched.",
       .remedy = "Lower it onto its support; DarkRadiant has Floor Selection for that.",
       .needs = sight_needs,
       .check = check_props},
  };
}

}  // namespace d3map::lint
