// What a query can test, print, sort and add up: an entity's keys, and a few facts about any node.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "level/level_state.hpp"
#include "query/value.hpp"

namespace d3map::query {

enum class KeySource : std::uint8_t {
  /// The entity's own keys, and else those of its class.
  inherited,
  own,
};

class Field {
 public:
  /// The name of a fact, or else a key. `key:` in front makes any name a key.
  explicit Field(std::string name);
  static std::vector<std::string_view> fact_names();

  const std::string& name() const { return name_; }
  /// Nothing for a fact.
  std::optional<std::string_view> key() const;
  /// Fails if the map cannot give this field: layers without a side file, or areas with a leak.
  Status check(const LevelState& level) const;
  /// Nil if the node has none. A primitive has the keys of its entity.
  Value of(const LevelState& level, Node node, KeySource keys) const;

 private:
  struct Fact;
  static std::span<const Fact> facts();

  std::string name_;
  const Fact* fact_ = nullptr;
};

/// A number, or a text that is one.
std::optional<double> numeric(const Value& value);

}  // namespace d3map::query
