#include "diff/keys.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "diff/hash.hpp"
#include "game/effective_keys.hpp"

namespace d3map::diff {

std::vector<KeyChange> compare_keys(Entity before, Entity after) {
  const auto identical = [](const KeyValue& a, const KeyValue& b) { return a.key == b.key && a.value == b.value; };
  if (std::ranges::equal(before.keys(), after.keys(), identical)) return {};

  const std::vector<KeyValue> old_keys = game::effective_keys(before), new_keys = game::effective_keys(after);
  std::vector<KeyChange> changes;
  auto was = old_keys.begin(), now = new_keys.begin();
  while (was != old_keys.end() || now != new_keys.end()) {
    if (now == new_keys.end() || (was != old_keys.end() && game::key_precedes(was->key, now->key))) {
      changes.push_back({was->key, was->value, std::nullopt});
      ++was;
    } else if (was == old_keys.end() || game::key_precedes(now->key, was->key)) {
      changes.push_back({now->key, std::nullopt, now->value});
      ++now;
    } else {
      if (!game::same_value(was->value, now->value)) changes.push_back({now->key, was->value, now->value});
      ++was;
      ++now;
    }
  }
  return changes;
}

std::uint64_t hash_keys(Entity entity, base::FunctionRef<bool(const KeyValue&)> chosen) {
  Hash hash;
  for (KeyValue pair : game::effective_keys(entity)) {
    if (!chosen(pair)) continue;
    hash.word(base::HashIgnoringCase()(pair.key));
    if (!base::is_list_of_numbers(pair.value)) {
      hash.text(pair.value);
      continue;
    }
    for (double number = 0; base::take_numbers(pair.value, {&number, 1}) == 1;) hash.number(base::rounded(number, 4));
  }
  return hash.value();
}

}  // namespace d3map::diff
