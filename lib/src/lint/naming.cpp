#include "lint/naming.hpp"

#include <algorithm>

#include "base/words.hpp"

namespace d3map::lint {

constexpr std::size_t suggestions_per_rule = 100;

References::References(const LevelState& level) : names_(level.names()) {
  const auto note = [&](std::string_view word, const Spawn& holder) {
    if (!base::same_ignoring_case(word, holder.name) && !names_.spellings(word).empty()) values_.insert(word);
  };
  for (const Spawn& spawn : level.spawns()) {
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
  for (const Spawn& spawn : level_.spawns())
    if (!spawn.name.empty() && without_number(spawn.name) != stem) suggestion.offer(spawn.name);
  return entry->second = did_you_mean(suggestion.best());
}

std::string NameMaker::make(std::string_view stem) {
  if (taken_.empty())
    for (const Entity entity : map_.entities())
      for (const KeyValue& pair : entity.keys()) taken_.insert(pair.value);

  std::string prefix(without_number(stem));
  std::ranges::replace_if(prefix, [](char c) { return !base::is_word_character(c); }, '_');
  if (prefix.empty()) prefix = "entity";
  if (!prefix.ends_with('_')) prefix += '_';
  std::size_t& number = last_number_[base::to_lower(prefix)];
  while (true)
    if (std::string name = prefix + std::to_string(++number); !taken_.contains(name)) return name;
}

}  // namespace d3map::lint
