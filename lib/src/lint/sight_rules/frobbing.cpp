// The Dark Mod traces along the view, and then takes any frobable entity that touches a box around the trace's end and
// whose origin is within its frob distance of the eye. It does not ask whether that entity can be seen.
#include <algorithm>

#include "base/profile_facts.hpp"
#include "lint/sight_rules/observations.hpp"
#include "scene/placement.hpp"
#include "world/box_index.hpp"

namespace d3map::lint {
namespace {

/// `tdm_frob_width` and `tdm_frob_distance_default`.
constexpr double frob_width = 10, default_frob_distance = 63;
constexpr sight::Filter frob_stoppers{sight::trait::solid, sight::role::lasting | sight::role::door};

bool is_worth_frobbing(const Spawn& spawn) {
  if (spawn.modes == 0 || spawn.flag("hide") || spawn.flag("inv_map_start") || !spawn.value("bind").empty())
    return false;
  const bool by_class = spawn.class_matches("*loot*") || spawn.class_matches("*:key*") || spawn.seems_a("CFrobLever") ||
                        spawn.seems_a("CFrobButton");
  return (by_class || spawn.number("inv_loot_value", 0) > 0) && spawn.flag("frobable", by_class && !spawn.keys_known());
}

/// Where a `target_set_frobable` turns frobbing off until a lid is opened.
std::vector<Box> guarded_boxes(const LevelState& level) {
  constexpr double margin = 8;
  std::vector<Box> boxes;
  for (const Spawn& spawn : level.spawns()) {
    if (!spawn.class_matches("*target_set_frobable*")) continue;
    Box box{spawn.vector("mins"), spawn.vector("maxs")};
    for (const Brush brush : spawn.entity.brushes()) box.add(level.shapes().shape(brush).bounds);
    boxes.push_back(scene::placement(spawn.entity)(box).grown(margin));
  }
  return boxes;
}

class FrobJudge {
 public:
  FrobJudge(const LevelState& level, const sight::Sight& sight)
      : level_(level), sight_(sight), scenery_(sight.scenery()), guarded_(guarded_boxes(level)) {}

  Judgement operator()(const Spawn& spawn) const {
    const Vec3 origin = scene::origin_of(spawn.entity);
    if (!is_worth_frobbing(spawn) || !spatial::Bvh::can_hold({origin, origin})) return {};
    // A model that is not known surely reaches its own origin.
    const sight::Body* body = scenery_.body_of(spawn.entity);
    const Box bounds = body != nullptr && body->piece_count > 0 ? body->bounds : Box{origin, origin};
    bool is_guarded = false;
    guarded_.touching(bounds, [&](std::uint32_t) { return !std::exchange(is_guarded, true); });
    if (is_guarded) return {};
    sight::Filter stoppers = frob_stoppers;
    stoppers.except = body;
    const Vec3 middle = bounds.center() + Vec3(0, 0, body != nullptr ? 0 : 1);
    const bool is_shut_in = is_behind_lid(middle, stoppers);
    const double asked = spawn.number("frob_distance", 0),
                 distance = std::min(256.0, asked > 0 ? asked : default_frob_distance);

    std::optional<Observation> fault;
    sight_.reach().around(origin, distance, true, [&](const sight::Place& place) {
      for (const Vec3& eye : {place.eye(), place.crouching_eye()}) {
        const double spare = distance - glm::distance(eye, origin);
        if (spare <= 0 || (fault && spare <= fault->prominence)) continue;
        const std::optional<sight::Crossing> stop = scenery_.first(eye, middle, stoppers);
        if (!stop) continue;
        const Vec3 end = eye + stop->enter * glm::normalize(middle - eye);
        if (!Box{end, end}.grown(frob_width).touches(bounds)) continue;
        // A door that is hit is frobbed itself.
        const sight::Roles role = stop->piece->body->role;
        if (role == sight::role::door || (!is_shut_in && !is_other_room(eye, middle, *stop->piece))) continue;
        fault = {.node = spawn.entity,
                 .message = fmt::format("this can be frobbed through {} from {}{}", describe(stop->piece->node),
                                        at_position(eye), is_shut_in ? ", without opening what it is in" : ""),
                 .cause = "frob",
                 .position = end,
                 .eye = eye,
                 .prominence = spare,
                 .trail = {eye, middle}};
      }
    });
    if (!fault) return {};
    Box way{fault->position, fault->position};
    way.add(*fault->eye);
    return scenery_.unknown_near(way, 0.25, spawn.entity) != nullptr ? Judgement::open() : Judgement(std::move(*fault));
  }

 private:
  /// Enclosed on all sides, and on one by something that opens.
  bool is_behind_lid(const Vec3& point, const sight::Filter& stoppers) const {
    constexpr double largest_container = 48;
    bool has_lid = false;
    for (int axis = 0; axis < 3; ++axis) {
      for (const double side : {-largest_container, largest_container}) {
        const std::optional<sight::Crossing> met = scenery_.first(point, point + side * Mat3(1)[axis], stoppers);
        if (!met) return false;
        has_lid |= met->piece->body->role == sight::role::door && !met->piece->body->spawn->flag("open");
      }
    }
    return has_lid;
  }

  bool is_other_room(const Vec3& eye, const Vec3& point, const sight::Piece& wall) const {
    const std::optional<world::AreaId> here = level_.world().area_at(eye), there = level_.world().area_at(point);
    return wall.body->role == sight::role::world && here && there && here != there;
  }

  const LevelState& level_;
  const sight::Sight& sight_;
  const sight::Scenery& scenery_;
  world::BoxIndex guarded_;
};

void check_frobbing(const LevelState& level, Findings& out) {
  if (!facts::player_frobs(level.profile())) return;
  const sight::Sight* sight = known_sight(level, out);
  if (sight == nullptr) return;
  const FrobJudge judge(level, *sight);
  report_judgements(
      level.spawns().size(), [&](std::size_t i) { return judge(level.spawns()[i]); }, "items", 0, level, out);
}

}  // namespace

Rules frob_rules() {
  return {
      {.id = "frob-through-wall",
       .severity = Severity::info,
       .summary = "Loot, a key or a switch can be frobbed through a wall or a closed container",
       .why = "The Dark Mod frobs whatever lies within 10 units of the point that the player looks at, even behind a "
              "wall, if its origin is within `frob_distance` of his eye. Flagged: what he can take that way from "
              "another area, or out of a closed chest or cupboard that has no `atdm:target_set_frobable`.",
       .remedy =
           "Move it more than 10 units from the wall's far side, lower its `frob_distance`, or keep it from being "
           "frobbed with an `atdm:target_set_frobable`.",
       .needs = {.sound_syntax = true, .whole_map = true, .world = true, .sight = true},
       .check = check_frobbing},
  };
}

}  // namespace d3map::lint
