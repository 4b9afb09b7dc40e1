// What the game spawns along with an entity, for its `def_attach` keys.
#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/function_ref.hpp"
#include "base/text.hpp"
#include "game/spawn.hpp"

namespace d3map::game {

struct Attachment {
  /// The entity's key that leads to it, perhaps by way of other attachments.
  std::string_view key;
  std::string_view classname;
  /// Null if the game data does not declare the class.
  const assets::EntityClass* def = nullptr;
  /// The class of the attachment that carries it. Empty if the entity itself does.
  std::string_view carrier;
  /// The Dark Mod's `name_attach` and `pos_attach`.
  std::string_view slot;
  std::string_view position;
};

class Attachments {
 public:
  /// As deep and as many as `attachment_depth` and `attachments_per_entity` allow.
  Attachments(const Spawn& spawn, Profile profile);

  /// A carrier comes before what it carries.
  const std::vector<Attachment>& all() const { return all_; }
  /// Whether every class was known, and no limit was met.
  bool complete() const { return complete_; }
  /// The value that one of them gets: from a `set <key> on <slot>`, else from its class.
  std::optional<std::string_view> find(const Attachment& attachment, std::string_view key) const;

 private:
  using KeyReader = base::FunctionRef<std::string_view(std::string_view key)>;
  void add(const std::vector<KeyValue>& keys, KeyReader find_key, const Attachment* carrier, std::size_t depth);
  std::optional<std::string_view> handed_down(std::string_view slot, std::string_view key) const;

  const Spawn& spawn_;
  Profile profile_;
  std::vector<Attachment> all_;
  /// By `<key> on <slot>`, or by `<key>` alone. What is nearest to the entity wins.
  std::unordered_map<std::string_view, std::string_view, base::HashIgnoringCase, base::SameIgnoringCase> settings_;
  bool complete_ = true;
};

}  // namespace d3map::game
