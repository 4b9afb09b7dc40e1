// Compares the keys of entities as the engine reads them.
#pragma once

#include <cstdint>
#include <vector>

#include "base/function_ref.hpp"
#include "diff/diff.hpp"

namespace d3map::diff {

/// Any key but those for where a thing stands, how it looks and sounds, and how an editor shows it.
bool is_gameplay_key(std::string_view key);
/// `rotation`, `angle` and `angles`, of which the engine heeds one.
bool is_orientation_key(std::string_view key);
/// Whether the entity would be the same without this key of its own. Editors and converters add and drop such keys.
bool says_nothing(Entity entity, const KeyValue& pair);

/// Sorted by key. Order, the case of keys, overridden values and the spelling of numbers make no difference.
std::vector<KeyChange> compare_keys(Entity before, Entity after);

/// Equal, but for rare roundings, for entities whose chosen keys do not differ.
std::uint64_t hash_keys(Entity entity, base::FunctionRef<bool(const KeyValue&)> chosen);

}  // namespace d3map::diff
