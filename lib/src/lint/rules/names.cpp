#include "lint/naming.hpp"

#include <array>

#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "lint/rules/support.hpp"
#include "scene/placement.hpp"

namespace d3map::lint {
namespace {

Fix rename_fix(Entity entity, std::string name, bool model_too) {
  return [entity, name = std::move(name), model_too](Map& map) {
    const Status renamed = map.set_key(entity, "name", name);
    return renamed && model_too ? map.set_key(entity, "model", name) : renamed;
  };
}

bool is_later_world(const Spawn& spawn) { return spawn.inherits("worldspawn") && spawn.entity.index() > 0; }

/// RBDOOM renames the copies in TrenchBroom's linked groups.
bool is_renamed_on_load(const Spawn& spawn, Profile profile) {
  return facts::reads_valve_maps(profile) && spawn.entity.find("_tb_group");
}

void check_name_duplicate(const LevelState& level, Findings& out) {
  if (is_overlay(level)) return;
  NameMaker maker(level.map());
  // For each name that is repeated, the first entity to bear it in each mode.
  std::unordered_map<std::string_view, std::array<const Spawn*, 4>> bearers;
  const auto claim = [&](const Spawn& spawn) {
    const Spawn* rival = nullptr;
    for (std::size_t mode = 0; const Spawn*& bearer : bearers[spawn.name]) {
      if (((spawn.modes >> mode++) & 1U) == 0) continue;
      if (bearer == nullptr) bearer = &spawn;
      if (bearer != &spawn && rival == nullptr) rival = bearer;
    }
    return rival;
  };
  for (const Spawn& spawn : level.spawns()) {
    const Spawn* first = level.named(spawn.name);
    if (first == nullptr || first == &spawn || is_later_world(spawn) || is_renamed_on_load(spawn, level.profile()))
      continue;
    claim(*first);
    const Spawn* rival = claim(spawn);
    if (rival == nullptr) continue;
    out.add(spawn.entity, "name",
            fmt::format("the name {} is taken by entity {}", base::in_quotes(spawn.name), rival->entity.index()))
        .fix = rename_fix(spawn.entity, maker.make(spawn.name), is_own_model(spawn));
  }
}

void check_name_case_collision(const LevelState& level, Findings& out) {
  if (is_overlay(level)) return;
  const Names& names = level.names();
  for (const Spawn& spawn : level.spawns()) {
    const std::span<const Spawn* const> spellings = names.spellings(spawn.name);
    if (spellings.size() < 2 || spellings.front()->name == spawn.name) continue;
    const Spawn& first = *spellings.front();
    const bool fatal = game::same_name_bucket(first.name, spawn.name) && (first.modes & spawn.modes) != 0;
    const bool one_model = first.entity.child_count() > 0 && spawn.entity.child_count() > 0;
    Draft& finding = out.add(spawn.entity, "name",
                             fmt::format("the name {} differs only in case from that of {}{}",
                                         base::in_quotes(spawn.name), describe(first.entity),
                                         fatal       ? ", and the game takes the two for one"
                                         : one_model ? ", so both get the same brush model"
                                                     : ""));
    if (fatal) finding.severity = Severity::error;
  }
}

void check_name_reserved(const LevelState& level, Findings& out) {
  const Names& names = level.names();
  for (const Spawn& spawn : level.spawns()) {
    if (spawn.modes == 0 || spawn.inherits("worldspawn")) continue;
    if (spawn.name == "NULL" || spawn.name == "null_entity") {
      out.add(spawn.entity, "name", fmt::format("the name {} is reserved for scripts", base::in_quotes(spawn.name)));
    } else if (names.is_taken_by_game(spawn.name)) {
      out.add(spawn.entity, "name",
              fmt::format("the game gives the name {} to an entity of its own", base::in_quotes(spawn.name)));
    }
  }
}

void check_name_missing(const LevelState& level, Findings& out) {
  const std::span<const Spawn> spawns = level.spawns();
  if (spawns.empty() || spawns.front().flag("forceEntityNames")) return;
  NameMaker maker(level.map());
  NameSet recovered;
  for (const Spawn& spawn : spawns.subspan(1)) {
    const Entity entity = spawn.entity;
    if (!entity.name().empty() || is_later_world(spawn) || scene::is_merged_into_world(entity)) continue;
    const bool has_primitives = entity.child_count() > 0;
    const bool prelit = facts::prelit_lights_need_names(level.profile()) &&
                        base::same_ignoring_case(spawn.classname, "light") &&
                        base::leading_integer(entity.value("noPrelight")) == 0;
    if (!has_primitives && !prelit) continue;

    Draft& finding = out.add(
        entity, "name", has_primitives ? "this entity has brushes or patches, but no name" : "this light has no name");
    // A `model` that is neither a file nor another entity is the name that it had.
    const std::string_view model = entity.value("model");
    const bool was_its_name = has_primitives && !model.empty() && model.find_first_of("./") == model.npos &&
                              level.names().spellings(model).empty() && recovered.insert(model).second;
    const bool shared_model = recovered.contains(model) && !was_its_name;
    finding.fix = rename_fix(entity, was_its_name ? std::string(model) : maker.make(spawn.classname),
                             has_primitives && (model.empty() || shared_model));
  }
}

void check_model_mismatch(const LevelState& level, Findings& out) {
  std::optional<NameSet> borrowed;
  const auto is_borrowed = [&](std::string_view name) {
    if (!borrowed) {
      borrowed.emplace();
      for (const Spawn& spawn : level.spawns())
        for (const auto& [key, value] : spawn.entity.keys())
          if (base::matches_glob(key, "*model*") || base::same_ignoring_case(key, "broken")) borrowed->insert(value);
    }
    return borrowed->contains(name) || level.names().is_in_script(name);
  };
  for (const Spawn& spawn : level.spawns()) {
    if (spawn.entity.child_count() == 0 || spawn.entity.name().empty() || is_own_model(spawn)) continue;
    if (spawn.entity.index() == 0 || spawn.inherits("worldspawn") || spawn.inherits("func_group") ||
        spawn.inherits("func_clipmodel") || is_borrowed(spawn.name))
      continue;
    const std::string_view model = spawn.entity.value("model");
    Draft& finding = out.add(
        spawn.entity, "model",
        model.empty() ? "this entity has brushes or patches but no \"model\" key, so they do not appear"
                      : fmt::format("\"model\" is {}, not the entity's name, so its brushes and patches do not appear",
                                    base::in_quotes(model)));
    // Another fix may have renamed it by then.
    finding.fix = [entity = spawn.entity](Map& map) { return map.set_key(entity, "model", entity.name()); };
    if (!spawn.value("model").empty()) finding.fix_kind = FixKind::unsafe;
  }
}

}  // namespace

Rules name_rules() {
  return {
      {.id = "name-duplicate",
       .severity = Severity::error,
       .summary = "Two entities of one name",
       .why = "The game stops with \"Multiple entities named\". Entities that are never spawned together, such as "
              "those for different difficulties, are not flagged. Nor is RBDOOM's `<map>_extra_ents.map`, where a "
              "repeated name changes the earlier entity.",
       .remedy = "Rename one of them. If it has brushes, change its \"model\" key too.",
       .fix = FixKind::safe,
       .fix_summary = "Renames the later entity, together with its `model` key. Links keep leading to the earlier one.",
       .check = check_name_duplicate},
      {.id = "name-case-collision",
       .summary = "Names that differ only in case",
       .why = "The game mostly tells them apart. Where their hashes coincide it stops, and the finding is an error. "
              "Two brush entities so named share one model.",
       .remedy = "Rename one of them.",
       .check = check_name_case_collision},
      {.id = "name-reserved",
       .severity = Severity::error,
       .summary = "A name that the game needs for itself",
       .why = "The game stops at `NULL` and `null_entity`, and at names that it gives out: `world`, `player1`, the "
              "player's weapon, and `<name>_head` for an actor with a head.",
       .remedy = "Rename the entity.",
       .check = check_name_reserved},
      {.id = "name-missing",
       .severity = Severity::error,
       .summary = "A light or a brush entity without a name",
       .why =
           "dmap stops, since it stores shadows and models under the entity's name. Lights with `noPrelight`, groups "
           "that are moved into the world and maps with `forceEntityNames` are not flagged, nor are RBDOOM's lights.",
       .remedy = "Give it a name. If it has brushes, set \"model\" to the same.",
       .fix = FixKind::safe,
       .fix_summary = "Gives it a name that nothing else in the map uses, and a `model` key to match.",
       .needs = {.sound_syntax = true, .whole_map = true},
       .check = check_name_missing},
      {.id = "brush-entity-model-mismatch",
       .severity = Severity::error,
       .summary = "A brush entity whose model is not its name",
       .why = "dmap stores the brushes under `name`, and the game fetches them by `model`, so they silently vanish. "
              "Groups, `func_clipmodel` and geometry that another entity uses as its model are not flagged.",
       .remedy = "Set \"model\" to the entity's name.",
       .fix = FixKind::safe,
       .fix_summary = "Adds the `model` key. Replacing another value counts as unsafe.",
       .needs = {.sound_syntax = true},
       .check = check_model_mismatch},
  };
}

}  // namespace d3map::lint
