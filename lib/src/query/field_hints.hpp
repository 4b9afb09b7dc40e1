#pragma once

#include <optional>
#include <string>

#include "query/fields.hpp"

namespace d3map::query {

/// Any word may be a key, so a misspelt field is no error. It just matches nothing.
struct FieldHint {
  std::string text;
  /// Whether a field with a similar name exists.
  bool is_likely_typo = false;
};

/// Nothing if the field is a fact or a pattern, or if some entity has it.
std::optional<FieldHint> hint_if_absent(const LevelState& level, const Field& field, KeySource keys);

}  // namespace d3map::query
