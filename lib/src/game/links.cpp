#include "game/links.hpp"

#include <algorithm>
#include <array>

#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "game/conversations.hpp"
#include "game/names.hpp"
#include "game/objectives.hpp"
#include "game/spawn_keys.hpp"

namespace d3map::game {
namespace {

enum class Games : std::uint8_t { all, doom3, darkmod };

struct ReferenceKey {
  std::string_view pattern;
  Games games = Games::all;
  /// For a word so common that it means a link only on some classes: a pattern for their names, and the C++ classes
  /// that decide in its place where they are known.
  std::string_view classes = "*";
  std::array<std::string_view, 2> engine_classes{};
};

constexpr auto reference_keys = std::to_array<ReferenceKey>({
    {"cameraTarget"},
    {"guiTarget*"},
    {"attachedTo"},
    {"attachedView"},
    {"visualView"},
    {"switchToView"},
    {"triggerBlocked*"},
    {"entityname"},
    {"ent1", Games::all, "*spring*"},
    {"ent2", Games::all, "*spring*"},
    {"owner", Games::all, "*", {"idItem", "idMoveable"}},
    {"buddy*", Games::doom3},
    {"buddy*", Games::darkmod, "func_plat", {"idMover_Binary"}},
    {"syncLock", Games::doom3},
    {"triggerOpened*", Games::doom3},
    {"triggerClosed*", Games::doom3},
    {"statusGui*", Games::doom3},
    {"camShot", Games::doom3},
    {"modelTarget", Games::doom3},
    {"door_handle", Games::darkmod},
    {"door_handle_position*", Games::darkmod},
    {"door_controller*", Games::darkmod},
    {"lock_handle", Games::darkmod},
    {"lock_target*", Games::darkmod},
    {"unlock_target*", Games::darkmod},
    {"open_peer*", Games::darkmod},
    {"lock_peer*", Games::darkmod},
    {"frob_peer*", Games::darkmod},
    {"frob_master", Games::darkmod},
    {"can_unlock*", Games::darkmod},
    {"used_by*", Games::darkmod},
    {"inv_target", Games::darkmod},
    {"absence_location*", Games::darkmod},
    {"break_up_target", Games::darkmod},
    {"spotlight_custom", Games::darkmod},
    {"entity1", Games::darkmod, "*relation*"},
    {"entity2", Games::darkmod, "*relation*"},
    {"focus", Games::darkmod, "path_lookat"},
    {"ent", Games::darkmod, "path_interact"},
    {"conv_*_actor_*", Games::darkmod, "atdm:conversation_info"},
    {"relight_position*", Games::darkmod},
    {"add", Games::darkmod, "*changetarget*", {"CTarget_ChangeTarget"}},
    {"remove", Games::darkmod, "*changetarget*", {"CTarget_ChangeTarget"}},
    {"unique_item", Games::darkmod},
    {"enemy", Games::darkmod, "*projectile*", {"idGuidedProjectile"}},
});

/// Keys that the patterns above match, and that hold something else.
constexpr std::array other_keys{"used_by_inv_name*", "used_by_category*", "used_by_classname*", "conv_*_cmd_*",
                                "conv_*_actors_*",   "lock_targets*",     "unlock_targets*"};

/// Where the name is, and what decides whether it is that of an entity.
enum class Form : std::uint8_t {
  value,
  /// `add_link` holds "A to B", where either may be `self` and may be followed by ":attached:" and a slot.
  pair,
  /// The type of the conversation's command decides.
  command_argument,
  /// The response's effect decides.
  effect_argument,
  /// `trigger_on_close` is a name on a readable, and a flag on a mover.
  name_or_flag,
  /// `used_action_script_<name>` may also end in an item's title, category or class.
  key_suffix,
};

constexpr std::string_view use_script_prefix = "used_action_script_";

constexpr auto darkmod_forms = std::to_array<std::pair<std::string_view, Form>>({
    {"add_link*", Form::pair},
    {"conv_*_cmd_*_arg_1", Form::command_argument},
    {"sr_effect_*_*_arg?", Form::effect_argument},
    {"trigger_on_close", Form::name_or_flag},
    {"used_action_script_?*", Form::key_suffix},
});

struct KeyMeaning {
  std::optional<Link::Kind> kind;
  Form form = Form::value;
  /// Null if the class does not matter.
  const ReferenceKey* row = nullptr;

  bool holds_for(const Spawn& spawn) const {
    if (row == nullptr) return true;
    if (row->engine_classes[0].empty() || spawn.engine_class.empty())
      return base::matches_glob(spawn.classname, row->classes);
    return std::ranges::any_of(row->engine_classes, [&](std::string_view each) { return spawn.is_a(each); });
  }
};

KeyMeaning own_meaning_of(std::string_view key, Profile profile) {
  if (base::starts_ignoring_case(key, "target"))
    return {base::same_ignoring_case(without_number(key), "target") ? Link::Kind::target : Link::Kind::stray_target};
  if (base::same_ignoring_case(key, "bind")) return {Link::Kind::bind};

  const Games game = facts::has_darkmod_classes(profile) ? Games::darkmod
                     : facts::has_doom3_classes(profile) ? Games::doom3
                                                         : Games::all;
  for (const auto& [pattern, form] : darkmod_forms)
    if (game == Games::darkmod && base::matches_glob(key, pattern)) return {Link::Kind::reference, form};
  if (std::ranges::any_of(other_keys, [&](std::string_view other) { return base::matches_glob(key, other); }))
    return {};
  for (const ReferenceKey& each : reference_keys)
    if ((each.games == Games::all || each.games == game) && base::matches_glob(key, each.pattern))
      return {Link::Kind::reference, Form::value, &each};
  return {};
}

/// A key for an attachment is no target or bind of the entity that holds it, and the attachment's class is not at hand.
KeyMeaning meaning_of(std::string_view key, Profile profile) {
  const std::optional<AttachmentKey> passed = facts::has_darkmod_classes(profile) ? attachment_key(key) : std::nullopt;
  if (!passed) return own_meaning_of(key, profile);
  const KeyMeaning meaning = own_meaning_of(passed->key, profile);
  const bool on_any_class = meaning.row == nullptr || meaning.row->classes == "*";
  if (!meaning.kind || meaning.kind == Link::Kind::stray_target || !on_any_class || meaning.form == Form::key_suffix ||
      meaning.form == Form::command_argument)
    return {};
  return {Link::Kind::reference, meaning.form};
}

struct Candidate {
  std::string_view name;
  /// If not, it is a link only if an entity has that name.
  bool certain = true;
};

std::vector<Candidate> linked_pair(std::string_view value) {
  constexpr std::string_view separator = " to ";
  const std::size_t at = value.find(separator);
  if (at == std::string_view::npos) return {};
  std::vector<Candidate> ends;
  for (const std::string_view end : {value.substr(0, at), value.substr(at + separator.size())})
    if (const std::string_view name = base::trim(end.substr(0, end.find(":attached:"))); name != "self")
      ends.push_back({name});
  return ends;
}

std::vector<Candidate> command_argument(const KeyValue& pair, const KeyIndex& keys) {
  const std::string_view command = pair.key.substr(0, pair.key.size() - std::string_view("arg_1").size());
  const CommandType* type = command_type(keys.value(std::string(command) + "type"));
  if (type == nullptr || type->argument != CommandType::Argument::entity) return {};
  return {{pair.value}};
}

/// The effect's def gives the types of its arguments. Without it, most effects are known to act on their first.
std::vector<Candidate> effect_argument(const KeyValue& pair, const KeyIndex& keys, const Classes& classes) {
  if (pair.value == "_SELF") return {};
  const std::size_t suffix = base::to_lower(pair.key).rfind("_arg");
  const char number = pair.key[suffix + 4];
  const std::string_view effect = keys.value(std::string(pair.key).erase(suffix, 5));
  if (effect.empty()) return {};
  const assets::EntityClass* def = classes.facts(effect).def;
  if (const auto type = def != nullptr ? def->find(std::string("editor_argType") + number) : std::nullopt)
    return type == "e" ? std::vector<Candidate>{{pair.value}} : std::vector<Candidate>{};
  const auto is = [&](std::string_view pattern) { return base::matches_glob(effect, pattern); };
  if (number == '1' && (is("effect_trigger") || is("effect_remove"))) return {{pair.value}};
  const bool likely = number == '1' ? !is("*script*") && !is("*sound*") && !is("*spawn*") : is("effect_teleport");
  return likely ? std::vector<Candidate>{{pair.value, false}} : std::vector<Candidate>{};
}

/// Reads the links of one entity.
class LinkReader {
 public:
  explicit LinkReader(const Spawn& spawn) : spawn_(spawn) {}

  std::vector<Candidate> names_in(const KeyValue& pair, Form form) {
    switch (form) {
      case Form::value: return {{pair.value}};
      case Form::pair: return linked_pair(pair.value);
      case Form::command_argument: return command_argument(pair, keys());
      case Form::effect_argument: return effect_argument(pair, keys(), *spawn_.classes);
      case Form::name_or_flag:
        if (base::whole_number(pair.value) || spawn_.seems_a("CBinaryFrobMover")) return {};
        return {{pair.value, false}};
      case Form::key_suffix: return {{pair.key.substr(use_script_prefix.size()), false}};
    }
    return {};
  }

 private:
  const KeyIndex& keys() { return keys_ ? *keys_ : keys_.emplace(spawn_); }

  const Spawn& spawn_;
  std::optional<KeyIndex> keys_;
};

}  // namespace

Links::Links(const Spawns& spawns) : of_objectives(objective_links(spawns)) {
  std::unordered_map<std::string_view, KeyMeaning> meanings;
  for (const Spawn& spawn : spawns.all()) {
    std::vector<Link>& links = spawn.modes != 0 ? all : dormant;
    const std::size_t first = links.size();
    NameSet seen;
    LinkReader reader(spawn);
    const std::span<const KeyValue> keys = spawn.entity.keys();
    for (auto pair = keys.rbegin(); pair != keys.rend(); ++pair) {
      const auto [known, added] = meanings.try_emplace(pair->key);
      if (added) known->second = meaning_of(pair->key, spawns.profile());
      const KeyMeaning& meaning = known->second;
      if (!meaning.kind || !meaning.holds_for(spawn) || !seen.insert(pair->key).second) continue;
      if (spawn.is_overlaid(pair->key)) continue;
      for (const auto& [name, certain] : reader.names_in(*pair, meaning.form)) {
        const Spawn* to = spawns.named(name);
        if (!name.empty() && name != "-" && (certain || to != nullptr))
          links.push_back({*meaning.kind, &spawn, &*pair, name, to});
      }
    }
    std::reverse(links.begin() + static_cast<std::ptrdiff_t>(first), links.end());
  }
}

bool may_be_link(std::string_view key) {
  return meaning_of(key, Profile::darkmod).kind || meaning_of(key, Profile::doom3).kind ||
         std::ranges::any_of(std::array{"obj*_spec_val?", "obj*_args", "obj*_target_*"},
                             [&](std::string_view pattern) { return base::matches_glob(key, pattern); });
}

}  // namespace d3map::game
