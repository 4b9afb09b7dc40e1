#include "game/links.hpp"

#include <algorithm>
#include <array>

#include "base/profile_facts.hpp"
#include "game/names.hpp"
#include "game/objectives.hpp"

namespace d3map::game {
namespace {

enum class Games : std::uint8_t { all, doom3, darkmod };

struct ReferenceKey {
  std::string_view pattern;
  Games games = Games::all;
  /// For a word so common that it means a link only on these classes.
  std::string_view classes = "*";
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
    {"owner"},
    {"buddy*", Games::doom3},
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
    {"add_link*", Games::darkmod},
});

/// Keys that the patterns above match, and that hold something else.
constexpr std::array other_keys{"used_by_inv_name*", "used_by_category*", "used_by_classname*", "conv_*_cmd_*",
                                "conv_*_actors_*",   "lock_targets*",     "unlock_targets*"};

struct KeyMeaning {
  std::optional<Link::Kind> kind;
  std::string_view classes = "*";
};

KeyMeaning meaning_of(std::string_view key, Profile profile) {
  if (base::starts_ignoring_case(key, "target"))
    return {base::same_ignoring_case(without_number(key), "target") ? Link::Kind::target : Link::Kind::stray_target};
  if (base::same_ignoring_case(key, "bind")) return {Link::Kind::bind};
  if (std::ranges::any_of(other_keys, [&](std::string_view other) { return base::matches_glob(key, other); }))
    return {};

  const Games game = facts::has_darkmod_classes(profile) ? Games::darkmod
                     : facts::has_doom3_classes(profile) ? Games::doom3
                                                         : Games::all;
  for (const ReferenceKey& each : reference_keys)
    if ((each.games == Games::all || each.games == game) && base::matches_glob(key, each.pattern))
      return {Link::Kind::reference, each.classes};
  return {};
}

/// `add_link` holds "A to B", where either may be `self` or an attachment.
std::vector<std::string_view> names_in(const KeyValue& pair) {
  if (!base::starts_ignoring_case(pair.key, "add_link")) return {pair.value};
  constexpr std::string_view separator = " to ";
  const std::size_t at = pair.value.find(separator);
  if (at == std::string_view::npos) return {};
  std::vector names{base::trim(pair.value.substr(0, at)), base::trim(pair.value.substr(at + separator.size()))};
  std::erase_if(names, [](std::string_view name) { return name == "self" || name.find(':') != name.npos; });
  return names;
}

}  // namespace

Links::Links(const Spawns& spawns) : of_objectives(objective_links(spawns)) {
  std::unordered_map<std::string_view, KeyMeaning> meanings;
  for (const Spawn& spawn : spawns.all()) {
    std::vector<Link>& links = spawn.modes != 0 ? all : dormant;
    const std::size_t first = links.size();
    NameSet seen;
    const std::span<const KeyValue> keys = spawn.entity.keys();
    for (auto pair = keys.rbegin(); pair != keys.rend(); ++pair) {
      const auto [known, added] = meanings.try_emplace(pair->key);
      if (added) known->second = meaning_of(pair->key, spawns.profile());
      const auto& [kind, classes] = known->second;
      if (!kind || !base::matches_glob(spawn.classname, classes) || !seen.insert(pair->key).second) continue;
      if (base::same_ignoring_case(pair->key, "owner") && !spawn.engine_class.empty() && !spawn.is_a("idItem"))
        continue;
      for (const std::string_view name : names_in(*pair))
        if (!name.empty() && name != "-") links.push_back({*kind, &spawn, &*pair, name, spawns.named(name)});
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
