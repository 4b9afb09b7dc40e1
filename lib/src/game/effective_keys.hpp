#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "d3map/node.hpp"

namespace d3map::game {

struct NumberToken {
  double number = 0;
  /// `(` or `)`, as curves have them; 0 for a number.
  char bracket = 0;
};
/// Nothing unless the value consists of numbers and brackets.
std::optional<std::vector<NumberToken>> number_tokens(std::string_view value);

/// The same text, or the same numbers to single precision.
bool same_value(std::string_view a, std::string_view b);

/// Alphabetical order, ignoring case.
bool key_precedes(std::string_view a, std::string_view b);

/// Each key once, with its last value at its first place, as the engine reads them.
std::vector<KeyValue> distinct_keys(std::span<const KeyValue> keys);
/// What the engine keeps of an entity's keys: each key once, with its last value. Sorted by key_precedes().
std::vector<KeyValue> effective_keys(Entity entity);

}  // namespace d3map::game
