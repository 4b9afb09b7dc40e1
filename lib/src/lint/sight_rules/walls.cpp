// What comes through a sealing wall into the next room: the back of a model, or light.
#include <algorithm>
#include <map>

#include "assets/game.hpp"
#include "base/text.hpp"
#include "lint/sight_rules/observations.hpp"
#include "scene/placement.hpp"
#include "sight/contact.hpp"
#include "spatial/light_volume.hpp"

namespace d3map::lint {
namespace {

constexpr sight::Filter sealing_walls{sight::trait::opaque, sight::role::world};

/// What pokes further, such as a beam or a window frame, is meant to be seen from both sides.
constexpr double least_poke = 0.1, most_poke = 6;

struct Poke {
  Vec3 tip;
  Vec3 way;
  double depth;
  const sight::Piece* wall;
};

/// How far the corner lies beyond a wall, going straight through that from the side of `home`.
std::optional<Poke> poke_at(const Vec3& corner, world::AreaId home, const sight::Scenery& scenery,
                            const world::World& world) {
  constexpr double thickest_wall = 48;
  std::optional<Poke> best;
  scenery.touching(Box{corner, corner}.grown(most_poke), sealing_walls, [&](const sight::Piece& wall) {
    if (wall.shape == nullptr) return true;
    return scenery.facets(wall, wall.bounds, sight::trait::drawn, [&](const sight::Facet& face) {
      const Vec3& way = face.plane.normal;
      const double depth = face.plane.distance(corner);
      if (depth <= 0 || depth > most_poke || (best && depth >= best->depth)) return true;
      Vec3 behind = corner - (depth + 0.25) * way;
      if (scenery.brush_around(behind, 0, sealing_walls) != &wall) return true;
      for (int step = 0; step < thickest_wall; ++step) {
        if (world.space_at(behind) != world::Space::solid) break;
        behind -= way;
      }
      if (world.area_at(behind) == home) best = Poke{corner, way, depth, &wall};
      return true;
    });
  });
  return best;
}

Judgement judge_poking(const sight::Body& body, const sight::Sight& sight, const world::World& world) {
  constexpr std::size_t most_corners = 64;
  const sight::Scenery& scenery = sight.scenery();
  if ((body.role != sight::role::fixed && body.role != sight::role::other) || (body.traits & sight::trait::drawn) == 0)
    return {};
  const std::optional<world::AreaId> home = world.area_at(body.bounds.center());
  if (!home || world.areas_touching(body.bounds).size() < 2) return {};
  std::map<world::AreaId, std::vector<Vec3>> abroad;
  for (const Vec3& corner : sight::corners_of(scenery, body, sight::trait::drawn, body.bounds.grown(1)))
    if (const std::optional<world::AreaId> area = world.area_at(corner); area && area != home)
      abroad[*area].push_back(corner);

  for (const auto& [area, corners] : abroad) {
    std::vector<Poke> pokes;
    bool is_slight = true;
    for (std::size_t i = 0; i < corners.size() && is_slight; i += corners.size() / most_corners + 1) {
      const std::optional<Poke> poke = poke_at(corners[i], *home, scenery, world);
      const bool is_on_wall = scenery.brush_around(corners[i], -least_poke, sealing_walls) != nullptr;
      is_slight = poke || is_on_wall;
      if (poke && poke->depth > least_poke) pokes.push_back(*poke);
    }
    if (!is_slight) continue;
    std::ranges::stable_sort(pokes, std::greater(), &Poke::depth);
    for (const Poke& poke : std::span(pokes).first(std::min<std::size_t>(pokes.size(), 4))) {
      // A frame or a sill has as little on its other side.
      const double length = glm::dot(glm::abs(poke.way), body.bounds.size());
      if (world.area_at(poke.tip - std::max(0.0, length - most_poke - 2) * poke.way) != home &&
          world.area_at(body.bounds.center() - (length / 2 - most_poke - 2) * poke.way) != home)
        continue;
      const auto sighting =
          sight.look_at({.point = poke.tip,
                         .normal = poke.way,
                         .screens = {.traits = sight::trait::drawn | sight::trait::opaque, .except = &body},
                         .farthest = 512,
                         .least_facing = 0.2,
                         .best_distance = showing_distance});
      if (!sighting) continue;
      if (scenery.unknown_near({poke.tip, poke.tip}, 0.5) != nullptr) return Judgement::open();
      return Observation{
          .node = body.spawn->entity,
          .message = fmt::format("this pokes {} through {} into another room, at {}", units_text(poke.depth),
                                 describe(poke.wall->node), at_position(poke.tip)),
          .cause = "pokes",
          .position = poke.tip,
          .eye = sighting->eye,
          .prominence = sighting->prominence(poke.depth * glm::length(geometry::bounds_of(corners).size())),
          .trail = {poke.tip - poke.depth * poke.way, poke.tip}};
    }
  }
  return {};
}

void check_poking(const LevelState& level, Findings& out) {
  const world::World* world = sealed_world(level, out);
  const sight::Sight* sight = world != nullptr ? known_sight(level, out) : nullptr;
  if (sight == nullptr) return;
  const std::span<const sight::Body> bodies = sight->scenery().bodies();
  report_judgements(
      bodies.size(), [&](std::size_t i) { return judge_poking(bodies[i], *sight, *world); }, "entities",
      sight->scenery().unknowns().size(), level, out);
}

/// A point light that is on, casts no shadows, and is not an ambient light or fog.
bool is_shadowless_lamp(const Spawn& spawn, const assets::Game& game) {
  if (spawn.modes == 0 || !spawn.is_a("idLight") || spawn.find("light_target") || spawn.flag("parallel") ||
      spawn.flag("start_off") || spawn.flag("extinguished") || !spawn.value("areaLock").empty() ||
      !spawn.flag("noshadows") || base::matches_glob(spawn.name, "*ambient*"))
    return false;
  const std::string_view texture = spawn.value("texture");
  if (base::matches_glob(texture, "*ambient*") || base::matches_glob(texture, "*fog*")) return false;
  return texture.empty() || game.material(texture).light == assets::LightKind::plain;
}

Judgement judge_light(const Spawn& spawn, const LevelState& level, const sight::Sight& sight) {
  // Of white, at the floor. The light is taken to fade as the square of the way to its edge.
  constexpr double least_brightness = 0.08;
  constexpr std::size_t least_places = 6;
  if (!is_shadowless_lamp(spawn, level.game())) return {};
  const Transform frame{scene::orientation_of(spawn.entity),
                        spawn.vector("light_origin", scene::origin_of(spawn.entity))};
  const auto keys = [&](std::string_view key) { return spawn.find(key); };
  const std::optional<spatial::ShapedLight> light = spatial::shape_light(keys, frame, level.profile());
  const world::World& world = level.world();
  const std::optional<world::AreaId> home = light ? world.area_at(light->source) : std::nullopt;
  if (!home || world.areas_touching(light->volume.bounds).size() < 2) return {};

  const Vec3 colour = spawn.vector("_color", Vec3(1)), radius = light->volume.bounds.size() / 2.0;
  std::optional<Observation> fault;
  std::size_t count = 0;
  sight.reach().around(
      frame.origin, std::min(sight::limits::view_distance, glm::length(Vec2(radius))), false,
      [&](const sight::Place& place) {
        const Vec3 floor = place.feet() + Vec3(0, 0, 1);
        const double left = std::max(0.0, 1 - glm::length((floor - frame.origin) / radius));
        const double brightness = std::max({colour.x, colour.y, colour.z}) * left * left;
        if (!place.is_on_floor || floor.z > light->source.z || brightness < least_brightness) return;
        const std::optional<world::AreaId> area = world.area_at(floor);
        if (!area || area == home) return;
        const std::optional<sight::Crossing> wall = sight.scenery().first(light->source, floor, sealing_walls);
        if (!wall || wall->piece->shape == nullptr ||
            !sight.scenery().blocker(light->source, place.eye(), sealing_walls))
          return;
        ++count;
        if (fault && fault->prominence >= brightness) return;
        fault = {.node = spawn.entity,
                 .message = fmt::format(
                     "this light casts no shadows, so it shines through {} onto the floor of another room at {}",
                     describe(wall->piece->node), at_position(place.feet())),
                 .cause = "shines",
                 .position = floor,
                 .prominence = brightness,
                 .trail = {light->source, floor}};
      });
  if (count < least_places) return {};
  const auto sighting =
      sight.look_at({.point = fault->position, .normal = {0, 0, 1}, .best_distance = 2 * showing_distance});
  if (!sighting) return {};
  fault->eye = sighting->eye;
  return std::move(*fault);
}

void check_light_leaks(const LevelState& level, Findings& out) {
  const sight::Sight* sight = sealed_world(level, out) != nullptr ? known_sight(level, out) : nullptr;
  if (sight == nullptr) return;
  const std::span<const Spawn> spawns = level.spawns();
  report_judgements(
      spawns.size(), [&](std::size_t i) { return judge_light(spawns[i], level, *sight); }, "lights", 0, level, out);
}

constexpr Needs wall_needs{.sound_syntax = true, .whole_map = true, .world = true, .sight = true};

}  // namespace

Rules wall_rules() {
  return {
      {.id = "pokes-through-wall",
       .severity = Severity::info,
       .summary = "A model or an entity's brush comes out on the far side of a wall",
       .why = "It was placed from one room, and its back shows in the next. Flagged: up to 6 units of a static entity "
              "beyond a sealing wall, in another area, where a player can see them. What reaches further, such as a "
              "beam, or stands out as little on both sides, such as a window frame, is taken to be meant.",
       .remedy = "Move it away from the wall, or make the wall thicker.",
       .needs = wall_needs,
       .check = check_poking},
      {.id = "light-through-wall",
       .severity = Severity::info,
       .summary = "A light without shadows lights the floor of another room",
       .why = "Walls stop light only by casting shadows. A point light with `noshadows` is flagged where it gives a "
              "floor beyond a sealing wall 8% of white or more. Ambient lights, fog and lights with `areaLock` are "
              "spared. In The Dark Mod such light also makes the player visible to guards.",
       .remedy = "Shrink `light_radius` to the room, let the light cast shadows, or in The Dark Mod set `areaLock`.",
       .needs = wall_needs,
       .check = check_light_leaks},
  };
}

}  // namespace d3map::lint
