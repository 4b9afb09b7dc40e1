
#include <algorithm>
#include <unordered_map>

#include "base/words.hpp"
#include "lint/check.hpp"
#include "lint/naming.hpp"
#include "lint/rules/support.hpp"
#include "scene/edit.hpp"

namespace d3map::lint {
namespace {

struct Repeat {
  std::size_t earlier;
  std::size_t later;
};

/// Each key that a later one overrides, with the next one of its name.
std::vector<Repeat> repeated_keys(Entity entity) {
  const std::span<const KeyValue> keys = entity.keys();
  std::vector<Repeat> repeats;
  // Nearly all entities have a few keys, and comparing those is much cheaper than hashing them.
  if (constexpr std::size_t few = 32; keys.size() <= few) {
    for (std::size_t later = 1; later < keys.size(); ++later) {
      std::size_t after = later;
      while (after > 0 && !base::same_ignoring_case(keys[after - 1].key, keys[later].key)) --after;
      if (after > 0) repeats.push_back({after - 1, later});
    }
  } else {
    std::unordered_map<std::string_view, std::size_t, base::HashIgnoringCase, base::SameIgnoringCase> last;
    for (std::size_t later = 0; later < keys.size(); ++later)
      if (const auto [entry, added] = last.try_emplace(keys[later].key, later); !added)
        repeats.push_back({std::exchange(entry->second, later), later});
  }
  return repeats;
}

/// One call mends the whole entity; the calls for its other findings see that its keys have changed.
Fix remove_keys_fix(Entity entity, std::vector<std::size_t> (*choose)(Entity)) {
  return [entity, choose, count = entity.keys().size()](Map& map) -> Status {
    if (entity.keys().size() != count) return success;
    return scene::remove_keys_at(map, entity, choose(entity));
  };
}

/// An `origin` places the primitives that follow it, and DarkRadiant loses the keys after a primitive.
bool is_removable(Entity entity, const Repeat& repeat) {
  return !scene::record(entity).key_texts[repeat.later].follows_primitive;
}

std::vector<std::size_t> overridden_keys(Entity entity) {
  std::vector<std::size_t> indices;
  for (const Repeat& repeat : repeated_keys(entity))
    if (is_removable(entity, repeat)) indices.push_back(repeat.earlier);
  return indices;
}

void check_key_duplicate(const LevelState& level, Findings& out) {
  for (const Entity entity : level.map().entities()) {
    for (const Repeat& repeat : repeated_keys(entity)) {
      const KeyValue &earlier = entity.keys()[repeat.earlier], &later = entity.keys()[repeat.later];
      if (later.key.empty()) continue;
      Draft& finding =
          out.add(entity, later,
                  earlier.value == later.value
                      ? fmt::format("the key {} is repeated", base::in_quotes(later.key))
                      : fmt::format("the key {} is repeated: the game takes {}, not {}", base::in_quotes(later.key),
                                    base::in_quotes(later.value), base::in_quotes(earlier.value)));
      finding.cause = base::to_lower(later.key);
      if (is_removable(entity, repeat)) finding.fix = remove_keys_fix(entity, overridden_keys);
    }
  }
}

std::vector<std::size_t> empty_keys(Entity entity) {
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < entity.keys().size(); ++i)
    if (entity.keys()[i].key.empty()) indices.push_back(i);
  return indices;
}

void check_key_empty(const LevelState& level, Findings& out) {
  for (const Entity entity : level.map().entities())
    for (const std::size_t index : empty_keys(entity))
      out.add(entity, entity.keys()[index], "this value has no key").fix = remove_keys_fix(entity, empty_keys);
}

void check_value_empty(const LevelState& level, Findings& out) {
  for (const Entity entity : level.map().entities())
    for (const KeyValue& pair : entity.keys())
      if (pair.value.empty() && !pair.key.empty())
        out.add(entity, pair, fmt::format("the key {} is empty", base::in_quotes(pair.key)));
}

void check_too_long(const LevelState& level, Findings& out) {
  constexpr std::size_t longest = 1022;
  for (const Entity entity : level.map().entities())
    for (const KeyValue& pair : entity.keys())
      if (const std::size_t size = std::max(pair.key.size(), pair.value.size()); size > longest)
        out.add(entity, pair, fmt::format("the key {} or its value has {} bytes", base::in_quotes(pair.key), size))
            .cause = base::to_lower(pair.key);
}

bool names_asset(std::string_view key) {
  return std::ranges::any_of(std::array{"model", "model_*", "skin", "skin_*", "texture", "mtr_*", "s_shader", "snd_*",
                                        "gui", "gui?", "*_gui", "inv_icon", "fx", "fx_*"},
                             [&](std::string_view pattern) { return base::matches_glob(key, pattern); });
}

void check_path_backslash(const LevelState& level, Findings& out) {
  for (const Entity entity : level.map().entities()) {
    for (const KeyValue& pair : entity.keys()) {
      if (pair.value.find('\\') == std::string_view::npos || !names_asset(pair.key)) continue;
      Draft& finding = out.add(entity, pair, fmt::format("the path {} has a backslash", base::in_quotes(pair.value)));
      std::string forward(pair.value);
      std::ranges::replace(forward, '\\', '/');
      finding.fix = [entity, pair, forward](Map& map) -> Status {
        if (entity.value(pair.key) != pair.value) return success;
        return map.set_key(entity, pair.key, forward);
      };
    }
  }
}

void check_suppressions(const LevelState& level, Findings& out) {
  for (const Entity entity : level.map().entities())
    for (const std::string_view name : base::split_words(entity.value(suppression_key)))
      if (std::ranges::none_of(out.all_rules(), [&](const Rule& rule) { return names_rule(name, rule); }))
        out.add(entity, suppression_key, no_such_rule(name, out.all_rules())).cause = name;
}

}  // namespace

Rules key_rules() {
  return {
      {.id = "key-duplicate",
       .summary = "A key that an entity has twice",
       .why = "The game takes the last value and DarkRadiant the first, so the editor may show something else than the "
              "game, and saving changes the map. Case is ignored.",
       .remedy = "Delete one of them.",
       .fix = FixKind::safe,
       .fix_summary = "Keeps the value that the game uses.",
       .check = check_key_duplicate},
      {.id = "key-empty",
       .summary = "A value whose key is empty",
       .why = "The game drops it.",
       .remedy = "Name the key, or delete the line.",
       .fix = FixKind::unsafe,
       .fix_summary = "Deletes the line.",
       .check = check_key_empty},
      {.id = "value-empty",
       .severity = Severity::info,
       .on_by_default = false,
       .summary = "A key whose value is empty",
       .why = "That is how a key of the entityDef is cancelled, but DarkRadiant deletes such a key when it saves.",
       .remedy = "Delete the key, or give it a value.",
       .check = check_value_empty},
      {.id = "key-value-too-long",
       .severity = Severity::info,
       .on_by_default = false,
       .summary = "A key or value of 1,023 bytes or more",
       .why = "Quake's tools and TrenchBroom stop there. No such limit is known in id Tech 4.",
       .remedy = "Shorten it, if such tools are to read the map.",
       .check = check_too_long},
      {.id = "path-backslash",
       .severity = Severity::info,
       .on_by_default = false,
       .summary = "A backslash in the path of an asset",
       .why = "The game takes either slash, but DarkRadiant reads `\\n` and `\\t` as escapes and damages the value.",
       .remedy = "Write forward slashes.",
       .fix = FixKind::safe,
       .fix_summary = "Turns the slashes round.",
       .check = check_path_backslash},
      {.id = "suppression-invalid",
       .summary = "A d3lint_ignore key that names no rule",
       .why = "A misspelt id silences nothing.",
       .remedy = "Correct the id, or delete it.",
       .check = check_suppressions},
  };
}

}  // namespace d3map::lint
