#include "lint/names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "assets/entity_class.hpp"
#include "base/os.hpp"
#include "base/suggest.hpp"
#include "base/words.hpp"
#include "lint/findings.hpp"

namespace d3map::lint {
namespace {

constexpr std::size_t suggestions_per_rule = 100;

bool is_word_character(char c) { return base::is_letter(c) || base::is_digit(c) || c == '_'; }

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

Names::Names(const Context& context) : context_(context), spellings_(context.spawns().size()) {
  const bool names_forced = !context.spawns().empty() && context.spawns().front().flag("forceEntityNames");
  std::unordered_set<const assets::EntityClass*> classes;
  for (const Spawn& spawn : context.spawns()) {
    if (context.named(spawn.name) == &spawn) spellings_[spawn.name].push_back(&spawn);
    if (spawn.name.empty() && names_forced) forced_.insert(fmt::format("{}{}", spawn.classname, spawn.entity.index()));
    for (const auto& [key, value] : spawn.entity.keys())
      if (names_attachment(key)) given_.insert(value);
    if (spawn.def == nullptr || !classes.insert(spawn.def).second) continue;
    for (const auto& [key, value] : spawn.def->keys())
      if (names_attachment(key)) given_.insert(value);
  }
  if (!context.subject().file.empty()) read_script();
}

void Names::read_script() {
  const Result<base::Bytes> bytes =
      base::read_file(std::filesystem::path(context_.subject().file).replace_extension(".script"));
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
         (name.ends_with(head) && context_.named(name.substr(0, name.size() - head.size())) != nullptr);
}

bool Names::exists(std::string_view name) const {
  return context_.named(name) != nullptr || given_.contains(name) || is_generated(name);
}

bool Names::is_taken_by_game(std::string_view name) const {
  if (name == "player1" || name == "player1_weapon" || name == "player1_weapon_worldmodel") return true;
  if (name == "world") {
    const Spawn& world = context_.spawns().front();
    return world.def == nullptr && !world.entity.find("name");
  }
  constexpr std::string_view head = "_head";
  const Spawn* body = name.ends_with(head) ? context_.named(name.substr(0, name.size() - head.size())) : nullptr;
  return body != nullptr && body->modes != 0 && !body->value("def_head").empty() && body->value("def_head") != "-";
}

std::span<const Spawn* const> Names::spellings(std::string_view name) const {
  const auto found = spellings_.find(name);
  if (found == spellings_.end()) return {};
  return found->second;
}

References::References(const Context& context) : names_(context.shared<Names>()) {
  const auto note = [&](std::string_view word, const Spawn& holder) {
    if (!base::same_ignoring_case(word, holder.name) && !names_.spellings(word).empty()) values_.insert(word);
  };
  for (const Spawn& spawn : context.spawns()) {
    for (const auto& [key, value] : spawn.entity.keys()) {
      note(value, spawn);
      if (value.find(' ') == std::string_view::npos || !base::is_letter(value.front())) continue;
      for (const std::string_view word : base::split_words(value)) note(word, spawn);
    }
  }
}

bool References::is_referred_to(const Spawn& spawn) const {
  return !spawn.name.empty() && (values_.contains(spawn.name) || names_.is_in_script(spawn.name));
}

const std::string& NameSuggester::advice(std::string_view wrong) {
  const auto [entry, added] = advice_.try_emplace(wrong);
  if (!added || advice_.size() > suggestions_per_rule) return entry->second;
  base::Suggestion suggestion(wrong);
  const std::string_view stem = without_number(wrong);
  // light_12 is no misspelling of light_13: editors number names, and the one that was meant has been deleted.
  for (const Spawn& spawn : context_.spawns())
    if (!spawn.name.empty() && without_number(spawn.name) != stem) suggestion.offer(spawn.name);
  return entry->second = did_you_mean(suggestion.best());
}

std::string NameMaker::make(std::string_view stem) {
  if (taken_.empty())
    for (const Entity entity : map_.entities())
      for (const KeyValue& pair : entity.keys()) taken_.insert(pair.value);

  std::string prefix(without_number(stem));
  std::ranges::replace_if(prefix, [](char c) { return !is_word_character(c); }, '_');
  if (prefix.empty()) prefix = "entity";
  if (!prefix.ends_with('_')) prefix += '_';
  std::size_t& number = last_number_[base::to_lower(prefix)];
  while (true)
    if (std::string name = prefix + std::to_string(++number); !taken_.contains(name)) return name;
}

}  // namespace d3map::lint
