#include "game/names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "assets/entity_class.hpp"
#include "game/map_files.hpp"
#include "game/overlay.hpp"

namespace d3map::game {
namespace {

bool is_numbered(std::string_view name, std::string_view stem) {
  return name.size() > stem.size() && without_number(name) == stem;
}

/// `player<N>`, and that player's weapon.
bool is_player_name(std::string_view name) {
  for (const std::string_view suffix : {"_worldmodel", "_weapon"})
    if (name.ends_with(suffix)) name.remove_suffix(suffix.size());
  return is_numbered(name, "player");
}

/// `<C++ class>_<classname>_<slot>`, which an entity without a name gets.
bool is_slot_name(std::string_view name) {
  const auto capital_at = [&](std::size_t i) { return i < name.size() && name[i] >= 'A' && name[i] <= 'Z'; };
  const bool class_first = (name.starts_with("id") && capital_at(2)) || (name.starts_with('C') && capital_at(1));
  const std::string_view stem = without_number(name);
  return class_first && stem != name && stem.ends_with('_') && std::ranges::count(stem, '_') >= 2;
}

bool names_attachment(std::string_view key) { return base::starts_ignoring_case(key, "set name on "); }

}  // namespace

std::string_view without_number(std::string_view text) {
  while (!text.empty() && base::is_digit(text.back())) text.remove_suffix(1);
  return text;
}

bool same_name_bucket(std::string_view a, std::string_view b) {
  const auto bucket = [](std::string_view name) {
    std::size_t sum = 0;
    for (std::size_t i = 0; i < name.size(); ++i) sum += static_cast<unsigned char>(name[i]) * (i + 119);
    return sum % 1024;
  };
  return bucket(a) == bucket(b);
}

Names::Names(const Spawns& spawns, const MapFiles& files) : spawns_(spawns), spellings_(spawns.all().size()) {
  const bool names_forced = !spawns.all().empty() && spawns.all().front().flag("forceEntityNames");
  std::unordered_set<const assets::EntityClass*> classes;
  for (const Spawn& spawn : spawns.all()) {
    if (spawns.named(spawn.name) == &spawn) spellings_[spawn.name].push_back(&spawn);
    if (spawn.name.empty() && names_forced) forced_.insert(fmt::format("{}{}", spawn.classname, spawn.entity.index()));
    for (const auto& [key, value] : spawn.entity.keys())
      if (names_attachment(key)) given_.insert(value);
    if (spawn.def == nullptr || !classes.insert(spawn.def).second) continue;
    for (const auto& [key, value] : spawn.def->keys())
      if (names_attachment(key)) given_.insert(value);
  }
  if (spawns.overlay() != nullptr)
    for (const OverlaidKeys& added : spawns.overlay()->added()) given_.insert(added.find("name").value_or(""));
  read_scripts(files);
}

void Names::read_scripts(const MapFiles& files) {
  using doomscript::MentionKind;
  for (const assets::Script* script : files.scripts()) {
    std::unordered_set<const char*> asking;
    for (const doomscript::Mention& mention : script->report.mentions) {
      const std::string_view name = mention.name.text;
      if (mention.kind == MentionKind::entity_variable || mention.kind == MentionKind::entity) {
        if (script->file_of(mention.name.place).is_own()) script_entities_.insert(name);
        asking.insert(script->text_at(mention.name.place));
      } else if (mention.kind == MentionKind::new_entity_name) {
        if (!mention.is_computed) given_.insert(name);
        if (mention.is_computed && !name.empty()) given_starts_.push_back(name);
        gives_any_string_ |= name.empty();
      } else if (mention.kind == MentionKind::entity_def) {
        if (const assets::EntityClass* const def = files.game().entity_class(name); def != nullptr && def->find("name"))
          given_.insert(def->value("name"));
      }
    }
    if (script != files.script()) continue;
    for (const doomscript::Literal& string : script->report.strings)
      if (!asking.contains(script->text_at(string.place))) strings_.insert(string.text);
  }
}

bool Names::is_generated(std::string_view name) const {
  constexpr std::string_view head = "_head";
  return name == "world" || name == "lightgem_surface" || is_player_name(name) || is_numbered(name, "givenitem_") ||
         is_slot_name(name) || forced_.contains(std::string(name)) ||
         (name.ends_with(head) && spawns_.named(name.substr(0, name.size() - head.size())) != nullptr);
}

bool Names::exists(std::string_view name) const { return strings_.contains(name) || may_be_found_by_script(name); }

bool Names::may_be_found_by_script(std::string_view name) const {
  const auto starts_name = [&](std::string_view start) { return name.starts_with(start); };
  return spawns_.named(name) != nullptr || given_.contains(name) || is_generated(name) ||
         (gives_any_string_ && strings_.contains(name)) || std::ranges::any_of(given_starts_, starts_name);
}

bool Names::is_taken_by_game(std::string_view name) const {
  if (name == "player1" || name == "player1_weapon" || name == "player1_weapon_worldmodel") return true;
  if (name == "world") {
    const Spawn& world = spawns_.all().front();
    return world.def == nullptr && !world.entity.find("name");
  }
  constexpr std::string_view head = "_head";
  const Spawn* body = name.ends_with(head) ? spawns_.named(name.substr(0, name.size() - head.size())) : nullptr;
  return body != nullptr && body->modes != 0 && !body->value("def_head").empty() && body->value("def_head") != "-";
}

std::span<const Spawn* const> Names::spellings(std::string_view name) const {
  const auto found = spellings_.find(name);
  if (found == spellings_.end()) return {};
  return found->second;
}

}  // namespace d3map::game
