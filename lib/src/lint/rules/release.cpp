// What helps while a level is built, and should be gone when it is released.
#include <algorithm>
#include <array>
#include <unordered_set>

#include "base/profile_facts.hpp"
#include "game/spawn_keys.hpp"
#include "lint/rules/spawned.hpp"

namespace d3map::lint {
namespace {

/// The runs of letters, in lower case. A capital after a small letter starts a new one.
std::vector<std::string> letter_runs(std::string_view text) {
  std::vector<std::string> runs;
  char before = ' ';
  for (const char c : text) {
    const bool is_hump = base::to_lower(c) != c && base::to_lower(before) == before;
    if (base::is_letter(c) && (!base::is_letter(before) || is_hump)) runs.emplace_back();
    if (base::is_letter(c)) runs.back() += base::to_lower(c);
    before = c;
  }
  return runs;
}

/// The first of the words that the text has as a whole.
std::string word_in(std::string_view text, std::span<const std::string_view> words) {
  for (std::string& run : letter_runs(text))
    if (std::ranges::find(words, run) != words.end()) return std::move(run);
  return {};
}

void check_start_items(const LevelState& level, Findings& out) {
  const std::vector<const Spawn*> spawns = spawned_in_darkmod(level);
  if (spawns.empty()) return;
  std::unordered_set<const Spawn*> used;
  for (const Link& link : level.links().all)
    if (base::starts_ignoring_case(link.key->key, "used_by")) used.insert(link.to);
  constexpr std::array<std::string_view, 2> key_words{"key", "keys"};
  for (const Spawn* spawn : spawns) {
    const std::string_view owner = spawn->value("inv_target");
    if (!spawn->flag("inv_map_start") || (!owner.empty() && owner != "player1")) continue;
    const bool is_key = !word_in(spawn->classname, key_words).empty() || spawn->inherits("atdm:key_base") ||
                        !word_in(spawn->value("inv_category"), key_words).empty() ||
                        (used.contains(spawn) && !spawn->class_matches("*playertools*"));
    const bool is_loot = spawn->number("inv_loot_value", 0) > 0 || spawn->class_matches("*loot_*");
    if (is_key || is_loot)
      out.add(spawn->entity, "inv_map_start",
              is_key ? "the player starts with this key" : "the player starts with this loot");
  }
}

void check_cheats(const LevelState& level, Findings& out) {
  constexpr std::array<std::string_view, 7> cheats{"noclip",    "god",  "notarget", "invisible",
                                                   "inaudible", "give", "developer"};
  for (const Spawn* spawn : spawned(level)) {
    const std::string_view command = spawn->value("command");
    if (const std::string cheat = word_in(command.substr(0, command.find(' ')), cheats); !cheat.empty())
      out.add(spawn->entity, "command", "it runs the cheat " + base::in_quotes(command));
    if (spawn->entity.find("noclip") && spawn->flag("noclip"))
      out.add(spawn->entity, "noclip", "it has \"noclip\" set");
  }
  const std::optional<Entity> world = level.map().entity(0);
  if (world && facts::has_missions(level.profile()) && world->find("difficulty"))
    out.add(*world, "difficulty", "the world overrides the difficulty that the player chooses");
}

void check_test_entities(const LevelState& level, Findings& out) {
  constexpr std::array<std::string_view, 10> marks{"test", "testing", "debug", "dbg",    "cheat",
                                                   "temp", "tmp",     "todo",  "noclip", "deleteme"};
  for (const Spawn* spawn : spawned(level)) {
    std::vector<KeyValue> keys = game::own_keys_starting(spawn->entity, "call");
    // Editors name an entity after its class or model, which the mapper did not choose.
    const std::string in_name = word_in(spawn->name, marks);
    if (in_name != word_in(spawn->classname, marks) &&
        in_name != word_in(is_own_model(*spawn) ? "" : spawn->value("model"), marks))
      keys.insert(keys.begin(), {"name", spawn->name});
    const auto marked =
        std::ranges::find_if(keys, [&](const KeyValue& pair) { return !word_in(pair.value, marks).empty(); });
    if (marked != keys.end())
      out.add(
          spawn->entity, marked->key,
          fmt::format("its {} {} marks it as a test", base::in_quotes(marked->key), base::in_quotes(marked->value)));
  }
}

}  // namespace

Rules release_rules() {
  return {
      {.id = "release-start-item",
       .on_by_default = false,
       .summary = "A key or loot that a Dark Mod player starts with",
       .why = "`inv_map_start` saves fetching a key while testing, and is easily left in. Weapons, tools and "
              "readables are not flagged, unless a door is `used_by` one.",
       .remedy = "Delete `inv_map_start`, or suppress the finding if the story needs it.",
       .check = check_start_items},
      {.id = "release-cheat",
       .on_by_default = false,
       .summary = "A cheat, or a difficulty that the map forces",
       .why =
           "Flagged are a `command` such as `noclip`, `god` or `notarget`, a `noclip` key, and a `difficulty` on The "
           "Dark Mod's world, which overrides the player's choice.",
       .remedy = "Delete the key, or the entity.",
       .check = check_cheats},
      {.id = "release-test-entity",
       .on_by_default = false,
       .summary = "An entity whose name, or the function that it calls, marks it as a test",
       .why = "The words are `test`, `testing`, `debug`, `dbg`, `cheat`, `noclip`, `temp`, `tmp`, `todo` and "
              "`deleteme`. They count only as whole words, so `temple_door` is not flagged.",
       .remedy = "Delete it, or give it its final name.",
       .check = check_test_entities},
  };
}

}  // namespace d3map::lint
