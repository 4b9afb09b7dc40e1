#include "game/names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "assets/entity_class.hpp"
#include "base/os.hpp"
#include "game/overlay.hpp"

namespace d3map::game {
namespace {

using base::is_word_character;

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

Names::Names(const Spawns& spawns, const std::filesystem::path& map_file)
    : spawns_(spawns), spellings_(spawns.all().size()) {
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
  if (!map_file.empty()) read_script(map_file);
}

void Names::read_script(std::filesystem::path map_file) {
  const Result<base::Bytes> bytes = base::read_file(map_file.replace_extension(".script"));
  if (!bytes) return;
  script_ = bytes->view();
  for (auto at = script_.cbegin(); at != script_.cend();) {
    const char mark = *at++;
    if (mark == '$') {
      script_entities_.emplace(at, std::find_if_not(at, script_.cend(), is_word_character));
    } else if (mark == '"') {
      const auto end = std::find_if(at, script_.cend(), [](char c) { return c == '"' || c == '\n'; });
      given_.emplace(at, end);
      at = end == script_.cend() ? end : end + 1;
    }
  }
}

bool Names::is_generated(std::string_view name) const {
  constexpr std::string_view head = "_head";
  return name == "world" || name == "lightgem_surface" || is_player_name(name) || is_numbered(name, "givenitem_") ||
         is_slot_name(name) || forced_.contains(std::string(name)) ||
         (name.ends_with(head) && spawns_.named(name.substr(0, name.size() - head.size())) != nullptr);
}

bool Names::exists(std::string_view name) const {
  return spawns_.named(name) != nullptr || given_.contains(name) || is_generated(name);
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
