// The rules about DoomScript itself, and about the entities that it names.
#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "base/escape.hpp"
#include "doomscript/dialect.hpp"
#include "format/reader.hpp"
#include "lint/mission_walk.hpp"
#include "lint/naming.hpp"

namespace d3map::lint {
namespace {

using assets::GameFile;
using assets::Script;
using doomscript::ProblemKind;

/// The files that the scripts of the mission's maps are made of.
std::unordered_set<const GameFile*> files_of_map_scripts(const assets::Game& game) {
  std::unordered_set<const GameFile*> files;
  for (const GameFile* map : game.shared<game::MissionGraph>().maps())
    if (const Script* const script = game.shared<assets::Scripts>().of_map(map->path))
      for (const auto& text : script->files) files.insert(text->file);
  return files;
}

void report_problems(const LevelState& level, Findings& out, std::initializer_list<ProblemKind> kinds) {
  std::optional<std::unordered_set<const GameFile*>> of_maps;
  for (const Script* script : level.files().scripts()) {
    const bool is_startup = script != level.files().script();
    for (const doomscript::Problem& problem : script->report.problems) {
      if (std::ranges::count(kinds, problem.kind) == 0) continue;
      const assets::TextFile& text = script->file_of(problem.place);
      // A map's script breaks one of the game's by including it again.
      if (!text.is_own() && (is_startup || !problem.is_error())) continue;
      if (!script->is_surely_loaded && !of_maps) of_maps = files_of_map_scripts(level.game());
      if (!script->is_surely_loaded && of_maps->contains(text.file)) continue;
      Draft& finding = add_in_file(out, {text.source, text.location, is_startup}, problem.error);
      if (!script->is_surely_loaded && problem.is_error()) finding.severity = Severity::warning;
    }
  }
}

void check_script_invalid(const LevelState& level, Findings& out) {
  report_problems(level, out, {ProblemKind::invalid, ProblemKind::over_limit});
  if (!level.files().scripts().empty() && !level.game().shared<assets::Scripts>().program().is_complete())
    out.skip_in_part("to know every name it " + scripts_needed(level));
}

/// For Game::shared(): the names in all maps of the mission. It reads them, so it is asked only about a likely fault.
class NamesOfMission {
 public:
  explicit NamesOfMission(const assets::Game& game) {
    for (const GameFile* file : game.shared<game::MissionGraph>().maps()) {
      Result<base::Bytes> bytes = game.read(*file);
      is_complete_ &= static_cast<bool>(bytes);
      if (!bytes) continue;
      format::Reading reading = format::read_leniently(*std::move(bytes), file->path);
      reading.map.set_profile(game.profile());
      const game::Spawns spawns(reading.map, game);
      const game::MapFiles files(game, game.sources().mission / file->path, file->path);
      const game::Names names(spawns, files);
      for (const game::EntityMention& mention : files.entity_mentions())
        if (names.may_be_found_by_script(mention.name)) found_.insert(mention.name);
    }
  }

  /// Whether a map has an entity of this name, and reaches a script that asks for it.
  bool has(const std::string& name) const { return !is_complete_ || found_.contains(name); }

 private:
  std::unordered_set<std::string> found_;
  bool is_complete_ = true;
};

void check_script_entity(const LevelState& level, Findings& out) {
  using Form = game::EntityMention::Form;
  const std::vector<game::EntityMention> mentions = level.files().entity_mentions();
  NameSuggester suggester(level);
  for (const game::EntityMention& mention : mentions) {
    if (mention.form == Form::reverb || mention.is_computed || mention.is_of_game ||
        level.names().may_be_found_by_script(mention.name))
      continue;
    if (mention.is_shared && level.game().shared<NamesOfMission>().has(mention.name)) continue;
    const std::span<const Spawn* const> spellings = level.names().spellings(mention.name);
    const std::string advice = !spellings.empty() ? ", but one is spelt " + base::in_quotes(spellings.front()->name)
                                                  : suggester.advice(mention.name);
    add_in_file(out, {mention.file->source, mention.file->location}, mention.at,
                fmt::format("no entity is named {}{}", base::in_quotes(mention.name), advice), mention.name);
  }
}

void check_script_unused(const LevelState& level, Findings& out) {
  const assets::Game& game = level.game();
  const MissionWalk& walk = level.shared<MissionWalk>();
  const std::string_view main = doomscript::dialect_of(game.profile()).main_script;
  std::optional<std::unordered_set<const GameFile*>> of_maps;
  for (const std::string_view folder : {std::string_view("maps"), main.substr(0, main.find('/'))}) {
    for (const GameFile* file : walk.graph().files_below(folder)) {
      if (!base::ends_ignoring_case(file->path, ".script") || !walk.reach().is_judged({file})) continue;
      const auto includes_it = [&](const Script& script) {
        return std::ranges::any_of(script.files, [&](const auto& text) { return text->file == file; });
      };
      if (!of_maps) of_maps = files_of_map_scripts(game);
      if (of_maps->contains(file) || std::ranges::any_of(game.shared<assets::Scripts>().of_mission(), includes_it))
        continue;
      const assets::TextFile* const text = walk.graph().text_of(*file);
      if (text == nullptr) continue;
      add_in_file(out, {text->source, text->location, true}, text->source.start(),
                  folder == "maps" ? "no map has the name of this script, and no script includes it"
                                   : "no script includes this one, so the game never compiles it",
                  "unused");
    }
  }
}

}  // namespace

Rules doomscript_rules() {
  constexpr Needs of_level{.whole_map = true};
  const auto problems = [](ProblemKind kind) {
    return [kind](const LevelState& level, Findings& out) { report_problems(level, out, {kind}); };
  };
  return {
      {.id = "script-invalid",
       .severity = Severity::error,
       .summary = "The game's compiler would refuse a script",
       .why =
           "The map does not load, or the game does not start. The map's script is checked with all that it includes, "
           "and so are the mission's start-up scripts. Without the base game, unknown names are not flagged, and a "
           "fault in a file that only the absent game could include is a warning.",
       .remedy = "Correct the script.",
       .needs = of_level,
       .check = check_script_invalid},
      {.id = "script-trap",
       .summary = "A script compiles, but does not mean what it says",
       .why =
           "DoomScript groups operators otherwise than C: `-a + b` is `-(a + b)`, and `x = a && b` assigns only `a`.",
       .remedy = "Rewrite it as the message says.",
       .needs = of_level,
       .check = problems(ProblemKind::trap)},
      {.id = "script-doubtful",
       .summary = "The game's compiler warns about a script, or may refuse it",
       .why =
           "It warns about such things as a macro that is defined twice, or a missing `#endif`. For Quake 4 and Prey, "
           "whose compilers are not known, this is also what Doom 3 would refuse.",
       .remedy = "Correct the script.",
       .needs = of_level,
       .check = problems(ProblemKind::doubtful)},
      {.id = "script-event-unknown",
       .summary = "A script calls an event that The Dark Mod 2.13 does not have",
       .why = "That version would refuse the script, but a newer one may have the event. Without the base game it may "
              "also be a method of one of the game's objects, and is not flagged.",
       .remedy = "Correct the name, or ignore the rule if the mission needs a newer game.",
       .needs = of_level,
       .check = problems(ProblemKind::unknown_event)},
      {.id = "script-entity-missing",
       .summary = "`$name` or `getEntity(\"name\")` names no entity",
       .why =
           "An event that is sent to it does nothing, and passing it to one ends the thread. Case matters. Names that "
           "the game or a script gives are not flagged, nor, in a script that several maps use, those that one of "
           "them has.",
       .remedy = "Correct the name, or remove the line.",
       .needs = {.sound_syntax = true, .whole_map = true},
       .check = check_script_entity},
      {.id = "script-unused",
       .summary = "Nothing includes a script",
       .why = "The game compiles only its start-up script and the script with the map's name, and searches no folder. "
              "A file that may replace one of the game's is not flagged.",
       .remedy = "Include it from the map's script or a start-up script, rename it, or delete it.",
       .needs = of_level,
       .check = check_script_unused},
  };
}

}  // namespace d3map::lint
