// The rules about functions and script objects that are named from outside the scripts.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/escape.hpp"
#include "doomscript/dialect.hpp"
#include "doomscript/events.hpp"
#include "game/function_keys.hpp"
#include "lint/mission_walk.hpp"
#include "lint/near_misses.hpp"

namespace d3map::lint {
namespace {

using doomscript::Declaration;
using doomscript::DeclarationKind;
using game::FunctionKey;
using Lookup = FunctionKey::Lookup;

/// For LevelState::shared(). What a class names is listed with the first entity that has it.
struct FunctionUses {
  explicit FunctionUses(const LevelState& level) {
    std::set<std::pair<const assets::EntityClass*, std::string_view>> inherited;
    for (const Spawn& spawn : level.spawns()) {
      if (spawn.modes == 0) continue;
      for (const FunctionKey& key : game::function_keys(spawn, level.game()))
        if (!key.is_inherited || inherited.emplace(spawn.def, key.key).second) all.emplace_back(&spawn, key);
    }
  }
  std::vector<std::pair<const Spawn*, FunctionKey>> all;
};

/// For LevelState::shared(): the names that the scripts declare, as keys spell them.
struct DeclaredNames {
  explicit DeclaredNames(const LevelState& level) {
    const std::vector<Declaration> symbols = level.files().program().declarations().symbols;
    for (const Declaration& each : symbols)
      if (each.kind == DeclarationKind::object) objects.insert(each.name);
    for (const Declaration& each : symbols) {
      if (each.kind != DeclarationKind::function) continue;
      if (objects.contains(each.scope.substr(each.scope.rfind(':') + 1))) {
        methods.insert(each.name);
      } else {
        functions.insert(each.scope.empty() ? each.name : each.scope + "::" + each.name);
      }
    }
  }
  std::set<std::string, std::less<>> functions, methods, objects;
};

/// Decides what to say about a name that the scripts do not declare.
class UndefinedJudge {
 public:
  UndefinedJudge(const LevelState& level, Findings& out) : level_(level), out_(out) {}

  struct Verdict {
    std::string message;
    bool is_certain = false;
  };

  /// Nothing if the absent game may declare it.
  std::optional<Verdict> operator()(std::string_view noun, std::string_view name,
                                    const std::set<std::string, std::less<>>& known) {
    constexpr std::size_t most_searches = 100;
    std::optional<std::string_view> nearest =
        ++searches_ > most_searches ? std::nullopt : base::nearest_name(name, known);
    if (level_.files().program().is_complete()) {
      const auto in_namespace = [&](const std::string& each) { return each.ends_with("::" + std::string(name)); };
      if (const auto found = searches_ > most_searches ? known.end() : std::ranges::find_if(known, in_namespace);
          found != known.end())
        nearest = *found;
      return Verdict{fmt::format("no script defines the {} {}{}", noun, base::in_quotes(name), did_you_mean(nearest)),
                     doomscript::dialect_of(level_.profile()).is_compiler_known};
    }
    out_.skip_in_part("to know every name it " + scripts_needed(level_));
    if (!nearest || !(base::same_ignoring_case(name, *nearest) || is_slip_of_the_pen(name, *nearest)))
      return std::nullopt;
    return Verdict{fmt::format("the mission's scripts do not define the {} {}{}", noun, base::in_quotes(name),
                               did_you_mean(nearest))};
  }

 private:
  const LevelState& level_;
  Findings& out_;
  std::size_t searches_ = 0;
};

Draft& add_at_key(Findings& out, const Spawn& spawn, const FunctionKey& key, std::string message) {
  if (key.is_inherited)
    message =
        fmt::format("{} of the class {}: {}", base::in_quotes(key.key), base::in_quotes(spawn.classname), message);
  Draft& finding = out.add(spawn.entity, key.key, std::move(message));
  finding.cause = fmt::format("{} {}", base::to_lower(key.key), key.name);
  finding.identified_by_cause = key.is_inherited;
  return finding;
}

void report_undefined(Findings& out, const Spawn& spawn, const FunctionKey& key,
                      const std::optional<UndefinedJudge::Verdict>& verdict) {
  if (!verdict) return;
  add_at_key(out, spawn, key, verdict->message).severity =
      verdict->is_certain && (key.stops_loading || key.lookup == Lookup::of_targets) ? Severity::error
                                                                                     : Severity::warning;
}

struct Callee {
  Declaration declaration;
  bool is_method = false;
};

std::optional<Callee> find_callee(const doomscript::Program& program, const Spawn& spawn, const FunctionKey& key) {
  if (key.lookup == Lookup::own)
    if (auto method = program.find_method(spawn.value("scriptobject"), key.name))
      return Callee{*std::move(method), true};
  std::optional<Declaration> function = program.find_function(key.name);
  if (!function) return std::nullopt;
  const std::string_view scope = function->scope;
  const bool is_method = !scope.empty() && program.find_object(scope.substr(scope.rfind(':') + 1));
  return Callee{*std::move(function), is_method};
}

/// The script objects of the entity's targets that the scripts declare.
std::vector<std::string_view> objects_of_targets(const LevelState& level, const Spawn& spawn) {
  std::vector<std::string_view> objects;
  for (const auto& [key, value] : spawn.entity.keys()) {
    const Spawn* const target = base::starts_ignoring_case(key, "target") ? level.named(value) : nullptr;
    if (target != nullptr && level.files().program().find_object(target->value("scriptobject")))
      objects.push_back(target->value("scriptobject"));
  }
  std::ranges::sort(objects);
  objects.erase(std::unique(objects.begin(), objects.end()), objects.end());
  return objects;
}

void check_key_function(const LevelState& level, Findings& out, UndefinedJudge& judge, const Spawn& spawn,
                        const FunctionKey& key) {
  const doomscript::Program& program = level.files().program();
  if (key.lookup == Lookup::event) {
    if (doomscript::find_event(level.profile(), key.name) == nullptr)
      add_at_key(out, spawn, key, "The Dark Mod 2.13 has no event " + base::in_quotes(key.name));
  } else if (key.lookup == Lookup::of_targets) {
    for (const std::string_view object : objects_of_targets(level, spawn))
      if (!program.find_method(object, key.name))
        report_undefined(out, spawn, key, judge("method", fmt::format("{}::{}", object, key.name), {}));
  } else if (!find_callee(program, spawn, key)) {
    const auto& names = level.shared<DeclaredNames>();
    const bool is_object_open = key.lookup == Lookup::of_any_entity ||
                                (key.lookup == Lookup::own && !spawn.find("scriptobject") && !spawn.keys_known());
    if (!is_object_open || !names.methods.contains(key.name))
      report_undefined(out, spawn, key, judge("function", key.name, names.functions));
  }
}

void check_function_missing(const LevelState& level, Findings& out) {
  UndefinedJudge judge(level, out);
  for (const auto& [spawn, key] : level.shared<FunctionUses>().all)
    if (key.lookup != Lookup::object) check_key_function(level, out, judge, *spawn, key);

  const MissionWalk& walk = level.shared<MissionWalk>();
  walk.for_each_reference([&](const Visit& visit, const Reference& reference) {
    // What every map has may call a function that only one of them defines.
    if (reference.kind != NameKind::function || !reference.is_required || visit.is_of_mission ||
        level.files().program().find_function(reference.name))
      return;
    if (const auto verdict = judge("function", reference.name, level.shared<DeclaredNames>().functions))
      walk.report(out, visit, reference, verdict->message);
  });

  const assets::Script* const script = level.files().script();
  if (script == nullptr) return;
  for (const doomscript::Mention& mention : script->report.mentions) {
    if (mention.kind != doomscript::MentionKind::method || mention.is_computed) continue;
    const auto& methods = level.shared<DeclaredNames>().methods;
    const assets::TextFile& text = script->file_of(mention.name.place);
    if (!text.is_own() || methods.contains(mention.name.text)) continue;
    if (const auto verdict = judge("method", mention.name.text, methods))
      add_in_file(out, {text.source, text.location}, script->text_at(mention.name.place), verdict->message,
                  mention.name.text);
  }
}

void check_script_object(const LevelState& level, Findings& out) {
  UndefinedJudge judge(level, out);
  for (const auto& [spawn, key] : level.shared<FunctionUses>().all) {
    if (key.lookup != Lookup::object || level.files().program().find_object(key.name)) continue;
    report_undefined(out, *spawn, key,
                     key.name.empty()
                         ? UndefinedJudge::Verdict{"the game looks for a script object even if its name is empty", true}
                         : judge("object", key.name, level.shared<DeclaredNames>().objects));
  }
}

/// In the letters of doomscript::Event, with a method's `self`. It is `?` for a type that is not known.
std::string letters_of(const Callee& callee) {
  std::string letters = callee.is_method ? "e" : "";
  for (const doomscript::Parameter& parameter : callee.declaration.parameters) {
    const std::string& type = parameter.type;
    const bool is_plain = type == "float" || type == "vector" || type == "string";
    letters += type.empty() ? '?' : type == "boolean" ? 'f' : is_plain ? type.front() : 'e';
  }
  return letters;
}

std::string spell_letters(std::string_view letters) {
  if (letters.empty()) return "nothing";
  std::string text;
  for (const char letter : letters)
    text.append(text.empty() ? "(" : ", ")
        .append(letter == 'f'   ? "float"
                : letter == 'v' ? "vector"
                : letter == 's' ? "string"
                                : "entity");
  return text + ')';
}

void check_parameters(Findings& out, const Spawn& spawn, const FunctionKey& key, const Callee& callee) {
  const std::string taken = letters_of(callee);
  const std::string_view passed = *key.arguments;
  // The game pushes all arguments, so a function with fewer parameters gets the last ones.
  const bool is_exact = key.lookup == Lookup::of_targets;
  const bool count_fits = is_exact ? taken.size() == passed.size() : taken.size() <= passed.size();
  if (count_fits && base::matches_glob(passed.substr(passed.size() - taken.size()), taken)) return;
  Draft& finding = add_at_key(
      out, spawn, key,
      fmt::format("the game passes {} to {}, which takes {}{}", spell_letters(passed), base::in_quotes(key.name),
                  spell_letters(taken), callee.is_method ? ", counting its own entity" : ""));
  if (!count_fits && (is_exact || passed.empty())) finding.severity = Severity::error;
}

void check_function_parameters(const LevelState& level, Findings& out) {
  for (const auto& [spawn, key] : level.shared<FunctionUses>().all) {
    if (!key.arguments) continue;
    const doomscript::Program& program = level.files().program();
    if (key.lookup != Lookup::of_targets) {
      if (const std::optional<Callee> callee = find_callee(program, *spawn, key))
        check_parameters(out, *spawn, key, *callee);
      continue;
    }
    for (const std::string_view object : objects_of_targets(level, *spawn))
      if (std::optional<Declaration> method = program.find_method(object, key.name))
        check_parameters(out, *spawn, key, {*std::move(method), true});
  }
}

}  // namespace

Rules script_function_rules() {
  return {
      {.id = "function-missing",
       .summary = "A key, a GUI, an animation or a script names a function that no script defines",
       .why =
           "It is an error for a `call` key of the world, which stops the map from loading, and for a "
           "`target_callobjectfunction`, which stops the game when it fires. Elsewhere nothing happens, often without "
           "a word. Case matters, and a function in a namespace is `space::name`. Without the base game, only a near "
           "miss of one of the mission's functions is flagged.",
       .remedy = "Correct the name, or define the function in the map's script.",
       .needs = {.whole_map = true},
       .check = check_function_missing},
      {.id = "function-parameters",
       .summary = "A function has other parameters than the key that names it passes",
       .why =
           "The game does not check. With too many, it stops when the function returns (\"locals stack underflow\"). "
           "With fewer, the function gets the last arguments, which is flagged only if their types differ.",
       .remedy = "Give the function the parameters that the game passes.",
       .needs = {.whole_map = true},
       .check = check_function_parameters},
      {.id = "script-object-missing",
       .severity = Severity::error,
       .summary = "`scriptobject` names an object that no script declares",
       .why =
           "The map does not load, even if the value is empty. Without the base game, only a near miss of one of the "
           "mission's objects is flagged, as a warning.",
       .remedy = "Correct the name, or include the script that declares the object.",
       .needs = {.whole_map = true},
       .check = check_script_object},
  };
}

}  // namespace d3map::lint
