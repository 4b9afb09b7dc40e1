// Doors, locks, elevators and other things that move.
#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include "base/profile_facts.hpp"
#include "lint/rules/spawned.hpp"

namespace d3map::lint {
namespace {

void check_pendulum_frequency(const LevelState& level, Findings& out) {
  for (const Spawn* spawn : spawned(level))
    if (spawn->is_a("idPendulum") && spawn->number("freq", 1) <= 0)
      out.add(spawn->entity, "freq",
              fmt::format("\"freq\" is {}, but must be above 0", base::in_quotes(spawn->value("freq"))));
}

void check_mover_teams(const LevelState& level, Findings& out) {
  using ByDifficulty = std::array<const Spawn*, 3>;
  std::unordered_map<std::string_view, ByDifficulty, base::HashIgnoringCase, base::SameIgnoringCase> leaders;
  for (const Spawn* spawn : spawned_in_darkmod(level)) {
    const std::string_view team = spawn->value("team");
    if (team.empty() || !spawn->is_a("idMover_Binary")) continue;
    const Spawn* rival = nullptr;
    for (unsigned mode = 1; const Spawn*& leader : leaders[team]) {
      if ((spawn->modes & mode) != 0 && leader != nullptr) rival = leader;
      if ((spawn->modes & mode) != 0 && leader == nullptr) leader = spawn;
      mode <<= 1U;
    }
    if (rival != nullptr)
      out.add(spawn->entity, "team",
              fmt::format("it shares the team {} with {}", base::in_quotes(team), describe(rival->entity)));
  }
}

void check_mover_motionless(const LevelState& level, Findings& out) {
  for (const Spawn* spawn : spawned_in_darkmod(level)) {
    if (!spawn->find("rotate") || !spawn->seems_a("CBinaryFrobMover")) continue;
    const Vec3 turn = spawn->vector("rotate");
    const bool turns = std::fmod(turn.x, 360) != 0 || std::fmod(turn.y, 360) != 0 || std::fmod(turn.z, 360) != 0;
    if (turns || spawn->vector("translate") != Vec3(0)) continue;
    if (spawn->find("translate") || surely_lacks(*spawn, "translate", level, out))
      out.add(spawn->entity, "rotate", "it has neither a rotation nor a translation, so it will not move");
  }
}

void check_mover_clipmodel(const LevelState& level, Findings& out) {
  for (const Spawn* spawn : spawned_in_darkmod(level)) {
    if (!spawn->flag("noclipmodel") || !spawn->seems_a("CBinaryFrobMover") || !spawn->flag("solid", true)) continue;
    if (surely_lacks(*spawn, "clipmodel", level, out))
      out.add(spawn->entity, "noclipmodel", "it collides as a cube of 16 units at its origin, not with its own shape");
  }
}

void check_lock_pins(const LevelState& level, Findings& out) {
  for (const Spawn* spawn : spawned_in_darkmod(level)) {
    const std::string_view pins = spawn->value("lock_pins");
    if (std::ranges::all_of(pins, base::is_digit)) continue;
    if (spawn->engine_class.empty() || spawn->is_a("CBinaryFrobMover") || spawn->is_a("CFrobLock"))
      out.add(spawn->entity, "lock_pins", fmt::format("the pins {} are not all digits", base::in_quotes(pins)));
  }
}

void check_can_unlock(const LevelState& level, Findings& out) {
  for (const Link& link : level.links().all)
    if (base::starts_ignoring_case(link.key->key, "can_unlock") && link.to != nullptr &&
        !link.to->engine_class.empty() && !link.to->is_a("CBinaryFrobMover"))
      out.add(link.from->entity, *link.key,
              fmt::format("{} names {}, which is a {} and no door", base::in_quotes(link.key->key),
                          base::in_quotes(link.name), base::in_quotes(link.to->classname)));
}

struct Floors {
  std::unordered_map<std::string_view, const Spawn*> by_position;
  /// Whether every target that might be a floor is known.
  bool complete = true;
};

void add_floor(const Link& link, Floors& floors, Findings& out) {
  if (link.to == nullptr || link.to->modes == 0) return;
  const Spawn& floor = *link.to;
  const std::string_view position = floor.value("position");
  if (!floor.seems_a("CMultiStateMoverPosition")) {
    floors.complete &= !floor.likely_class.empty();
  } else if (position.empty() && floor.lacks("position")) {
    out.add(floor.entity, fmt::format("this floor of {} has no \"position\"", describe(link.from->entity)));
  } else if (position.empty()) {
    floors.complete = false;
  } else if (const Spawn* first = floors.by_position.try_emplace(position, &floor).first->second;
             first != &floor && (first->modes & floor.modes) != 0) {
    out.add(floor.entity, "position",
            fmt::format("the position {} is already that of {}", base::in_quotes(position), describe(first->entity)));
  }
}

void check_button_position(const Link& link, const Floors& floors, Findings& out) {
  const std::optional<std::string_view> position = link.from->find("position");
  if (!position || position->empty() || !floors.complete || floors.by_position.contains(*position)) return;
  base::Suggestion suggestion(*position);
  constexpr std::size_t most_floors = 100;
  if (floors.by_position.size() <= most_floors)
    for (const auto& [name, floor] : floors.by_position) suggestion.offer(name);
  out.add(link.from->entity, "position",
          fmt::format("the elevator {} has no floor at the position {}{}", base::in_quotes(link.name),
                      base::in_quotes(*position), did_you_mean(suggestion.best())));
}

void check_elevators(const LevelState& level, Findings& out) {
  const std::vector<const Spawn*> spawns = spawned_in_darkmod(level);
  if (spawns.empty()) return;
  std::unordered_map<const Spawn*, Floors> elevators;
  for (const Spawn* spawn : spawns) {
    if (spawn->seems_a("CMultiStateMover")) elevators[spawn];
    const auto is_off = [&](std::string_view key) {
      return spawn->find(key) ? !spawn->flag(key) : spawn->keys_known();
    };
    if (spawn->seems_a("CMultiStateMoverButton") && is_off("ride") && is_off("fetch"))
      out.add(spawn->entity, "this elevator button has neither \"ride\" nor \"fetch\", so AI cannot use it");
  }
  const auto is_target = [](const Link& link) { return base::starts_ignoring_case(link.key->key, "target"); };
  for (const Link& link : level.links().all)
    if (is_target(link) && elevators.contains(link.from)) add_floor(link, elevators[link.from], out);
  for (const Link& link : level.links().all)
    if (is_target(link) && elevators.contains(link.to) && !link.from->seems_a("CMultiStateMoverPosition"))
      check_button_position(link, elevators[link.to], out);
}

}  // namespace

Rules mover_rules() {
  return {
      {.id = "pendulum-frequency-invalid",
       .severity = Severity::error,
       .summary = "A pendulum whose `freq` is 0 or less",
       .why = "The game stops with \"Invalid frequency\". An empty value counts as 0.",
       .remedy = "Give it a frequency above 0, or delete the key to let its length decide.",
       .check = check_pendulum_frequency},
      {.id = "mover-team-unsupported",
       .severity = Severity::error,
       .summary = "Two plats in one `team`, in The Dark Mod",
       .why = "The game stops with \"Mover teams support dropped\". Plats that never spawn together are not flagged.",
       .remedy = "Delete the `team` keys, and bind one plat to the other or trigger both.",
       .check = check_mover_teams},
      {.id = "mover-motionless",
       .summary = "A Dark Mod door, button or lever that neither turns nor slides",
       .why = "The game warns that it will not move. Without any `rotate` key it turns by 90 degrees, so only a "
              "rotation of zero is flagged.",
       .remedy = "Set `rotate` or `translate`. For a door that is only scenery, use a `func_static`.",
       .check = check_mover_motionless},
      {.id = "mover-no-clipmodel",
       .summary = "A solid Dark Mod door, button or lever with `noclipmodel`",
       .why = "The game gives it a small cube in place of its shape, so players and AI pass through the rest.",
       .remedy = "Delete `noclipmodel`, or give it a `clipmodel`. If nothing should collide with it, set `solid` to 0.",
       .check = check_mover_clipmodel},
      {.id = "lock-pins-invalid",
       .summary = "A Dark Mod `lock_pins` that holds anything but digits",
       .why = "Each character is a pin. The game warns, and takes any other character for a 2.",
       .remedy = "Write one digit for each pin, with nothing between them.",
       .check = check_lock_pins},
      {.id = "can-unlock-not-door",
       .summary = "A Dark Mod `can_unlock` that names something other than a door",
       .why = "The game warns, and the AI cannot open the door that was meant. Buttons and levers count as doors.",
       .remedy = "Name the door itself, not its key or its frame.",
       .check = check_can_unlock},
      {.id = "elevator-invalid",
       .summary = "A Dark Mod elevator with a nameless or repeated floor, or a button that does not fit it",
       .why = "The game warns, and drops a floor whose `position` is missing or taken. A button with an unknown "
              "`position` does nothing, and AI cannot use one without `ride` or `fetch`.",
       .remedy = "Give each floor its own `position`, and each button one of those and `ride` or `fetch`.",
       .needs = {.sound_syntax = true},
       .check = check_elevators},
  };
}

}  // namespace d3map::lint
