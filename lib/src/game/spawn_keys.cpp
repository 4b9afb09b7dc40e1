#include "game/spawn_keys.hpp"

#include <algorithm>
#include <charconv>

#include "game/effective_keys.hpp"
#include "game/names.hpp"

namespace d3map::game {

std::vector<KeyValue> own_keys_starting(Entity entity, std::string_view prefix) {
  std::vector<KeyValue> keys;
  for (const KeyValue& pair : entity.keys())
    if (base::starts_ignoring_case(pair.key, prefix)) keys.push_back(pair);
  return keys.size() > 1 ? distinct_keys(keys) : keys;
}

std::vector<KeyValue> keys_starting(const assets::EntityClass& def, std::string_view prefix) {
  std::vector<KeyValue> keys;
  auto each = std::ranges::lower_bound(def.keys(), prefix, key_precedes, &assets::EntityClass::Key::key);
  for (; each != def.keys().end() && base::starts_ignoring_case(each->key, prefix); ++each)
    keys.push_back({each->key, each->value});
  return keys;
}

std::vector<KeyValue> keys_starting(const Spawn& spawn, std::string_view prefix) {
  std::vector<KeyValue> keys = own_keys_starting(spawn.entity, prefix);
  if (spawn.def == nullptr) return keys;
  std::vector<KeyValue> inherited = keys_starting(*spawn.def, prefix);
  if (keys.empty()) return inherited;
  NameSet own;
  for (const KeyValue& pair : keys) own.insert(pair.key);
  for (const KeyValue& pair : inherited)
    if (!own.contains(pair.key)) keys.push_back(pair);
  return keys;
}

KeyIndex::KeyIndex(const Spawn& spawn) : spawn_(&spawn) {
  constexpr std::size_t most_keys_searched = 64;
  if (spawn.entity.keys().size() > most_keys_searched)
    for (const auto& [key, value] : spawn.entity.keys()) own_[key] = value;
}

std::optional<std::string_view> KeyIndex::find(std::string_view key) const {
  if (own_.empty() || spawn_->is_overlaid(key)) return spawn_->find(key);
  if (const auto found = own_.find(key); found != own_.end()) return found->second;
  return spawn_->def != nullptr ? spawn_->def->find(key) : std::nullopt;
}

std::optional<unsigned> whole_index(std::string_view text) {
  unsigned index = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
  if (error != std::errc() || index == 0 || end != text.data() + text.size()) return std::nullopt;
  return index;
}

std::optional<unsigned> take_index(std::string_view& text) {
  const std::size_t end = text.find('_');
  const std::optional<unsigned> index = end == std::string_view::npos ? std::nullopt : whole_index(text.substr(0, end));
  if (index) text.remove_prefix(end + 1);
  return index;
}

std::optional<AttachmentKey> attachment_key(std::string_view key) {
  constexpr std::string_view start = "set ", middle = " on ";
  if (!base::starts_ignoring_case(key, start)) return std::nullopt;
  key.remove_prefix(start.size());
  // The game skips four characters after the key, whatever they are.
  const std::size_t end = std::min(key.find(' '), key.size());
  return AttachmentKey{key.substr(0, end), key.substr(std::min(end + middle.size(), key.size()))};
}

}  // namespace d3map::game
