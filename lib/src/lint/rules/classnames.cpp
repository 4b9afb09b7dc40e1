#include <algorithm>
#include <unordered_map>

#include "assets/game.hpp"
#include "base/suggest.hpp"
#include "game/classes.hpp"
#include "lint/naming.hpp"
#include "lint/rules/support.hpp"

namespace d3map::lint {
namespace {

void check_classname_missing(const LevelState& level, Findings& out) {
  if (is_overlay(level)) return;
  for (const Spawn& spawn : level.spawns()) {
    if (!spawn.classname.empty()) continue;
    base::Suggestion key("classname");
    for (const KeyValue& pair : spawn.entity.keys()) key.offer(pair.key);
    if (spawn.entity.find("classname")) {
      out.add(spawn.entity, "classname", "the classname is empty");
    } else if (key.best()) {
      out.add(spawn.entity, *key.best(),
              fmt::format("this entity has no classname; is the key {} misspelt?", base::in_quotes(*key.best())));
    } else {
      out.add(spawn.entity, "this entity has no classname");
    }
  }
}

/// The first character that no declaration's name can be expected to have.
std::optional<char> stray_character(std::string_view classname) {
  const auto stray = std::ranges::find_if(classname, [](char c) {
    return !base::is_letter(c) && !base::is_digit(c) && std::string_view("_:-./\\").find(c) == std::string_view::npos;
  });
  return stray == classname.end() ? std::nullopt : std::optional(*stray);
}

void check_classname_malformed(const LevelState& level, Findings& out) {
  for (const Spawn& spawn : level.spawns()) {
    const std::optional<char> stray = stray_character(spawn.classname);
    if (!stray || spawn.def != nullptr) continue;
    const std::string what = base::is_blank(*stray)                     ? "a blank"
                             : static_cast<unsigned char>(*stray) > 127 ? "a character that is not ASCII"
                                                                        : base::in_quotes({&*stray, 1});
    Draft& finding = out.add(spawn.entity, "classname",
                             fmt::format("the classname {} holds {}", base::in_quotes(spawn.classname), what));
    const std::string_view trimmed = base::trim(spawn.classname);
    if (!stray_character(trimmed)) finding.fix = set_key_fix(spawn.entity, "classname", trimmed);
  }
}

const game::KnownClass* nearly_core_class(std::string_view classname) {
  for (const game::KnownClass& core : game::core_classes()) {
    // Mods number their variants of a class.
    const bool variant = base::same_ignoring_case(without_number(classname), core.name);
    if (!variant && base::edit_distance(classname, core.name, 1) == 1) return &core;
  }
  return nullptr;
}

void check_classname_typo(const LevelState& level, Findings& out) {
  if (level.game().is_whole()) return;
  std::unordered_map<std::string_view, const game::KnownClass*> meant;
  for (const Spawn& spawn : level.spawns()) {
    if (spawn.def != nullptr || spawn.core != nullptr) continue;
    const auto [known, added] = meant.try_emplace(spawn.classname);
    if (added && !stray_character(spawn.classname)) known->second = nearly_core_class(spawn.classname);
    if (known->second == nullptr) continue;
    out.add(spawn.entity, "classname",
            fmt::format("the classname {} looks misspelt{}", base::in_quotes(spawn.classname),
                        did_you_mean(known->second->name)))
        .fix = set_key_fix(spawn.entity, "classname", known->second->name);
  }
}

bool needs_origin(const Spawn& spawn) {
  if (spawn.entity.child_count() > 0 || spawn.inherits("worldspawn")) return false;
  if (spawn.core != nullptr && spawn.core->shape == game::KnownClass::Shape::point) return !spawn.find("light_origin");
  const std::string_view model = spawn.entity.value("model");
  const bool shows_file = model.find('.') != std::string_view::npos;
  return shows_file || (spawn.def != nullptr && spawn.def->editor_box());
}

void check_origin_missing(const LevelState& level, Findings& out) {
  if (is_overlay(level)) return;
  for (const Spawn& spawn : level.spawns())
    if (spawn.value("origin").empty() && needs_origin(spawn))
      out.add(spawn.entity, "origin",
              fmt::format("this {} has no origin, so it is at 0 0 0", base::in_quotes(spawn.classname)));
}

}  // namespace

Rules classname_rules() {
  return {
      {.id = "classname-missing",
       .severity = Severity::error,
       .summary = "An entity without a classname",
       .why = "The game does not spawn it, and DarkRadiant cannot load it.",
       .remedy = "Give it a classname, or delete it.",
       .check = check_classname_missing},
      {.id = "classname-malformed",
       .severity = Severity::error,
       .summary = "A classname with a blank or a stray character",
       .why = "No entityDef has such a name, so the game does not spawn the entity. Letters, digits and `_ : - . /` "
              "are taken as they are, and so is any name that the game data declares.",
       .remedy = "Correct the classname.",
       .fix = FixKind::safe,
       .fix_summary = "Removes blanks in front of the name.",
       .check = check_classname_malformed},
      {.id = "classname-typo",
       .summary = "A classname that is one letter away from a core class",
       .why = "The game does not spawn an entity of an unknown class. This rule catches `func_statc` and the like "
              "while the base game is absent; with it, `classname-unknown` takes over.",
       .remedy = "Correct the classname.",
       .fix = FixKind::unsafe,
       .fix_summary = "Writes the name of the core class.",
       .check = check_classname_typo},
      {.id = "origin-missing",
       .summary = "A point entity without an origin",
       .why = "The game puts it at 0 0 0. Lights, speakers, player starts, entities that show a model file and classes "
              "of a fixed size count as point entities.",
       .remedy = "Give it an origin.",
       .check = check_origin_missing},
  };
}

}  // namespace d3map::lint
