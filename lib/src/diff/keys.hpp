// Compares the keys of entities as the engine reads them.
#pragma once

#include <cstdint>
#include <vector>

#include "base/function_ref.hpp"
#include "diff/diff.hpp"

namespace d3map::diff {

/// Sorted by key. Order, the case of keys, overridden values and the spelling of numbers make no difference.
std::vector<KeyChange> compare_keys(Entity before, Entity after);

/// Equal, but for rare roundings, for entities whose chosen keys do not differ.
std::uint64_t hash_keys(Entity entity, base::FunctionRef<bool(const KeyValue&)> chosen);

}  // namespace d3map::diff
