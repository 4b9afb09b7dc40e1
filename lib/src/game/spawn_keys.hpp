// Families of keys: those with a common start, numbered ones, and those that an entity hands to its attachments.
#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/text.hpp"
#include "game/spawn.hpp"

namespace d3map::game {

/// The keys that start so, in any case, each once: the entity's own in file order, then those of its class.
std::vector<KeyValue> keys_starting(const Spawn& spawn, std::string_view prefix);
std::vector<KeyValue> keys_starting(const assets::EntityClass& def, std::string_view prefix);
/// Without those of its class.
std::vector<KeyValue> own_keys_starting(Entity entity, std::string_view prefix);

/// Answers as Spawn::find() does, for work that asks once for each of an entity's keys.
class KeyIndex {
 public:
  explicit KeyIndex(const Spawn& spawn);
  std::optional<std::string_view> find(std::string_view key) const;
  std::string_view value(std::string_view key) const { return find(key).value_or(std::string_view()); }
  /// Whether this is the value that counts, and not one that a later key or an heir overrides.
  bool is_in_force(std::string_view key, std::string_view written) const { return value(key).data() == written.data(); }

 private:
  const Spawn* spawn_;
  /// Empty for an entity with so few keys that a search is quicker.
  std::unordered_map<std::string_view, std::string_view, base::HashIgnoringCase, base::SameIgnoringCase> own_;
};

/// Removes `<number>_` from the start of the text. Such numbers count from 1.
std::optional<unsigned> take_index(std::string_view& text);
/// The same for a text that is nothing but the number.
std::optional<unsigned> whole_index(std::string_view text);

/// The Dark Mod's `set <key> on <slot>`.
struct AttachmentKey {
  std::string_view key;
  /// Empty if it is left out, which means every attachment.
  std::string_view slot;
};
std::optional<AttachmentKey> attachment_key(std::string_view key);

}  // namespace d3map::game
