#include <algorithm>

#include "base/text.hpp"
#include "lint/sight_rules/observations.hpp"
#include "scene/placement.hpp"

namespace d3map::lint {
namespace {

/// An AI's box is 32 wide and 68 high, and it steps onto what is up to 18 high.
constexpr double ai_half_width = 16, ai_step = 18;
constexpr std::array probe_heights{ai_step + 2, 32.0, 46.0, 64.0};

struct RouteLeg {
  const Spawn* from;
  const Spawn* to;
};

bool is_corner(const Spawn& spawn) { return spawn.modes != 0 && spawn.inherits("path_corner"); }

/// Between two `path_corner`s, or from an AI to its first, also by way of nodes such as `path_wait` that it does not
/// walk to.
std::vector<RouteLeg> route_legs(const LevelState& level) {
  constexpr std::size_t most_stops = 16;
  std::vector<RouteLeg> legs;
  for (const Spawn& start : level.spawns()) {
    if (!is_corner(start) && (start.modes == 0 || start.kind() != EntityKind::ai)) continue;
    std::vector<const Spawn*> stops{&start};
    for (std::size_t i = 0; i < stops.size() && i < most_stops; ++i) {
      for (const game::Edge& edge : level.link_graph().from(stops[i]->entity)) {
        if (!edge.to || !base::starts_ignoring_case(edge.key.key, "target")) continue;
        const Spawn& next = level.spawn(*edge.to);
        if (is_corner(next)) {
          if (&next != &start) legs.push_back({&start, &next});
        } else if (next.kind() == EntityKind::path && std::ranges::count(stops, &next) == 0) {
          stops.push_back(&next);
        }
      }
    }
  }
  return legs;
}

class RouteJudge {
 public:
  explicit RouteJudge(const sight::Sight& sight) : sight_(sight), scenery_(sight.scenery()) {}

  Judgement operator()(const RouteLeg& leg) const {
    const std::optional<Vec3> from = floor_under(*leg.from), to = floor_under(*leg.to);
    // Where the AAS does not lead straight there, the way that the AI takes is not known.
    if (!from || !to || std::abs(from->z - to->z) > ai_step || !is_straight_for_aas(*from, *to)) return {};
    const std::optional<std::pair<sight::Crossing, Vec3>> met =
        first_in_the_way(*from, *to, ai_half_width / 2, {sight::trait::solid, sight::role::fixed});
    if (!met) {
      Box way{*from, *from};
      way.add(*to + Vec3(0, 0, probe_heights.back()));
      return scenery_.unknown_near(way, 0.25) != nullptr ? Judgement::open() : Judgement();
    }
    const auto& [crossing, point] = *met;
    const auto sighting = sight_.look_at({.point = point,
                                          .normal = glm::normalize(*from - *to),
                                          .least_facing = 0.5,
                                          .best_distance = 2 * showing_distance});
    return Observation{
        .node = crossing.piece->body->spawn->entity,
        .message = fmt::format("this stands in an AI's way from {} to {}, at {}, and has no monsterclip around it",
                               base::in_quotes(leg.from->name), base::in_quotes(leg.to->name), at_position(point)),
        .cause = fmt::format("{} {}", leg.from->name, leg.to->name),
        .position = point,
        .eye = sighting ? std::optional(sighting->eye) : std::nullopt,
        .prominence = crossing.piece->bounds.size().z,
        .trail = {*from + Vec3(0, 0, ai_step), *to + Vec3(0, 0, ai_step)}};
  }

 private:
  /// The AAS is made from the world's brushes and patches alone.
  static constexpr sight::Filter known_to_aas{sight::trait::stops_ai, sight::role::world};

  std::optional<Vec3> floor_at(const Vec3& point, double depth) const {
    const std::optional<sight::Crossing> floor = scenery_.first(point, point - Vec3(0, 0, depth), known_to_aas);
    return floor ? std::optional(point - Vec3(0, 0, floor->enter)) : std::nullopt;
  }

  std::optional<Vec3> floor_under(const Spawn& spawn) const {
    const Vec3 origin = scene::origin_of(spawn.entity);
    if (!spatial::Bvh::can_hold({origin, origin})) return std::nullopt;
    return floor_at(origin + Vec3(0, 0, 8), 72);
  }

  bool is_straight_for_aas(const Vec3& from, const Vec3& to) const {
    constexpr double longest = 4096;
    const double length = glm::distance(from, to);
    if (length < 2 * ai_half_width || length > longest || first_in_the_way(from, to, ai_half_width - 1, known_to_aas))
      return false;
    for (double way = 0; way < length; way += 2 * ai_half_width)
      if (!floor_at(from + (to - from) * (way / length) + Vec3(0, 0, ai_step), 2 * ai_step)) return false;
    return true;
  }

  std::optional<std::pair<sight::Crossing, Vec3>> first_in_the_way(const Vec3& from, const Vec3& to, double half_width,
                                                                   const sight::Filter& filter) const {
    const Vec3 way = glm::normalize(to - from), left = glm::normalize(Vec3(-way.y, way.x, 0));
    std::optional<std::pair<sight::Crossing, Vec3>> best;
    for (const double height : probe_heights) {
      for (const double side : {0.0, -0.5, 0.5, -1.0, 1.0}) {
        const Vec3 shift = side * half_width * left + Vec3(0, 0, height);
        // It stops short of a node that stands against a chair or a table.
        const std::optional<sight::Crossing> met =
            scenery_.first(from + shift, to + shift - ai_half_width * way, filter);
        if (met && (!best || met->enter < best->first.enter)) best = {*met, from + shift + met->enter * way};
      }
    }
    return best;
  }

  const sight::Sight& sight_;
  const sight::Scenery& scenery_;
};

void check_routes(const LevelState& level, Findings& out) {
  const std::vector<RouteLeg> legs = route_legs(level);
  const sight::Sight* sight = legs.empty() ? nullptr : known_sight(level, out);
  if (sight == nullptr) return;
  const RouteJudge judge(*sight);
  report_judgements(legs.size(), [&](std::size_t i) { return judge(legs[i]); }, "legs of routes", 0, level, out);
}

}  // namespace

Rules route_rules() {
  return {
      {.id = "monsterclip-missing",
       .severity = Severity::info,
       .summary = "A solid entity stands on an AI's route, and the AAS does not know of it",
       .why = "The AAS is compiled from the world's brushes and patches, so an AI plans straight through a "
              "`func_static` and gets caught on it. Only level legs between path nodes are judged, where the world "
              "leaves the straight way free.",
       .remedy = "Put a world brush of `textures/common/monster_clip` around it, or move the path nodes.",
       .needs = sight_needs,
       .check = check_routes},
  };
}

}  // namespace d3map::lint
