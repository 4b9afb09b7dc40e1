// The Dark Mod's stims and responses: keys `sr_class_<N>`, `sr_type_<N>` and `sr_effect_<N>_<M>`.
#include <algorithm>
#include <array>
#include <map>

#include "game/spawn_keys.hpp"
#include "lint/asset_uses.hpp"
#include "lint/rules/spawned.hpp"

namespace d3map::lint {
namespace {

constexpr auto stim_types = std::to_array<std::string_view>(
    {"STIM_FROB",  "STIM_FIRE",  "STIM_WATER",   "STIM_DAMAGE",         "STIM_SHIELD", "STIM_HEALING",
     "STIM_HOLY",  "STIM_MAGIC", "STIM_TOUCH",   "STIM_KNOCKOUT",       "STIM_KILL",   "STIM_RESTORE",
     "STIM_LIGHT", "STIM_SOUND", "STIM_VISUAL",  "STIM_INVITE",         "STIM_READ",   "STIM_RANDOM",
     "STIM_TIMER", "STIM_GAS",   "STIM_TRIGGER", "STIM_TARGET_REACHED", "STIM_PLAYER", "STIM_COMMUNICATION",
     "STIM_FLASH", "STIM_BLIND", "STIM_MOSS"});

struct StimOrResponse {
  std::optional<KeyValue> kind;
  std::optional<KeyValue> type;
  std::map<unsigned, KeyValue> effects;
};

std::map<unsigned, StimOrResponse> stims_of(const Spawn& spawn) {
  std::map<unsigned, StimOrResponse> stims;
  for (const KeyValue& pair : game::keys_starting(spawn, "sr_")) {
    const std::size_t field_end = pair.key.find('_', 3);
    if (field_end == std::string_view::npos) continue;
    const std::string field = base::to_lower(pair.key.substr(0, field_end));
    std::string_view rest = pair.key.substr(field_end + 1);
    const std::optional<unsigned> response = field == "sr_effect" ? game::take_index(rest) : std::nullopt;
    const std::optional<unsigned> index = game::whole_index(rest);
    if (index && field == "sr_class") stims[*index].kind = pair;
    if (index && field == "sr_type") stims[*index].type = pair;
    if (index && response && !pair.value.empty()) stims[*response].effects.emplace(*index, pair);
  }
  return stims;
}

class StimCheck {
 public:
  StimCheck(const LevelState& level, Findings& out)
      : level_(level), out_(out), suggest_(level.game(), AssetKind::entity_class) {}

  void run(const Spawn& spawn) {
    unsigned expected = 1;
    const std::map<unsigned, StimOrResponse> stims = stims_of(spawn);
    for (const auto& [number, stim] : stims) {
      if (!stim.kind) continue;
      if (number != expected && is_sure(spawn))
        out_.add(spawn.entity, stim.kind->key,
                 fmt::format("there is no \"sr_class_{}\", which hides this stim or response", expected));
      expected = number + 1;
      // An empty class is the way to cut off those that are inherited.
      if (stim.kind->value.empty() && !has_own_after(spawn, stims, number)) return;
      check_kind_and_type(spawn, number, *stim.kind, stim.type);
      if (stim.kind->value.starts_with('R')) check_effects(spawn, number, stim.effects);
    }
  }

 private:
  static bool has_own_after(const Spawn& spawn, const std::map<unsigned, StimOrResponse>& stims, unsigned number) {
    const auto next = stims.upper_bound(number);
    if (next == stims.end()) return false;
    const std::optional<KeyValue>& kind = next->second.kind;
    return kind && !kind->value.empty() && spawn.entity.find(kind->key);
  }

  /// Whether a key that seems absent is so.
  bool is_sure(const Spawn& spawn) {
    if (!spawn.keys_known()) out_.skip_in_part(base_game_needed(level_));
    return spawn.keys_known();
  }

  void check_kind_and_type(const Spawn& spawn, unsigned number, const KeyValue& kind,
                           const std::optional<KeyValue>& type) {
    if (!kind.value.starts_with('S') && !kind.value.starts_with('R')) {
      out_.add(spawn.entity, kind.key, fmt::format("the class {} is neither S nor R", base::in_quotes(kind.value)));
    } else if (!type) {
      if (is_sure(spawn)) out_.add(spawn.entity, kind.key, fmt::format("there is no \"sr_type_{}\"", number));
    } else if ((type->value.empty() || !base::is_digit(type->value.front())) &&
               std::ranges::find(stim_types, type->value) == stim_types.end()) {
      out_.add(spawn.entity, type->key,
               fmt::format("{} is no type of stim{}", base::in_quotes(type->value),
                           did_you_mean(base::nearest_name(type->value, stim_types))));
    }
  }

  void check_effects(const Spawn& spawn, unsigned number, const std::map<unsigned, KeyValue>& effects) {
    unsigned expected = 1;
    for (const auto& [index, effect] : effects) {
      if (index != expected && is_sure(spawn))
        out_.add(spawn.entity, effect.key,
                 fmt::format("there is no \"sr_effect_{}_{}\", which hides this effect", number, expected));
      expected = index + 1;
      if (effect.value == "effect_script" || level_.game().entity_class(effect.value) != nullptr) continue;
      if (level_.game().is_whole())
        out_.add(spawn.entity, effect.key,
                 fmt::format("there is no effect {}{}", base::in_quotes(effect.value), suggest_(effect.value)));
      else
        out_.skip_in_part(base_game_needed(level_));
    }
  }

  const LevelState& level_;
  Findings& out_;
  AssetSuggester suggest_;
};

void check_stims(const LevelState& level, Findings& out) {
  StimCheck check(level, out);
  for (const Spawn* spawn : spawned_in_darkmod(level)) {
    const bool own_class = spawn->def != nullptr && is_in_mission(level.game(), spawn->def->lineage().front()->file);
    if (own_class || !game::own_keys_starting(spawn->entity, "sr_").empty()) check.run(*spawn);
  }
}

}  // namespace

Rules stim_rules() {
  return {
      {.id = "stim-response-invalid",
       .summary = "A Dark Mod stim or response with a gap in its numbers, or an unknown class, type or effect",
       .why = "The game silently stops reading at a gap, or at a bad `sr_class` or `sr_type`, which hides all later "
              "ones. The numbers run on from those of the entity's class. An unknown effect does nothing.",
       .remedy = "Correct it in the stim/response editor, which numbers them anew.",
       .check = check_stims},
  };
}

}  // namespace d3map::lint
