#include "game/effective_keys.hpp"

#include <algorithm>
#include <cmath>
#include <memory_resource>
#include <unordered_map>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace d3map::game {
namespace {

/// Editors write what is left of a right angle's cosine, such as 4.37114e-08, for 0.
constexpr double noise = 5e-7;
constexpr double float_precision = 1.2e-7;

bool same_number(double a, double b) {
  if (a == std::floor(a) && b == std::floor(b)) return a == b;
  return std::abs(a - b) <= noise + float_precision * std::abs(a);
}

}  // namespace

std::optional<std::vector<NumberToken>> number_tokens(std::string_view value) {
  const auto is_bracket = [](char c) { return c == '(' || c == ')'; };
  std::vector<NumberToken> tokens;
  for (value = base::trim(value); !value.empty(); value = base::trim(value)) {
    NumberToken token;
    if (is_bracket(value.front())) {
      token.bracket = value.front();
      value.remove_prefix(1);
    } else if (base::take_numbers(value, {&token.number, 1}) == 0 ||
               (!value.empty() && !base::is_blank(value.front()) && !is_bracket(value.front()))) {
      return std::nullopt;
    }
    tokens.push_back(token);
  }
  return tokens.empty() ? std::nullopt : std::optional(std::move(tokens));
}

bool same_value(std::string_view a, std::string_view b) {
  if (a == b) return true;
  const auto first = number_tokens(a), second = first ? number_tokens(b) : std::nullopt;
  return second && std::ranges::equal(*first, *second, [](const NumberToken& x, const NumberToken& y) {
           return x.bracket == y.bracket && same_number(x.number, y.number);
         });
}

bool key_precedes(std::string_view a, std::string_view b) {
  const auto folded = [](char c) { return static_cast<unsigned char>(base::to_lower(c)); };
  return std::ranges::lexicographical_compare(a, b, {}, folded, folded);
}

std::vector<KeyValue> distinct_keys(std::span<const KeyValue> keys) {
  std::vector<KeyValue> distinct;
  distinct.reserve(keys.size());
  // Room for the keys of nearly any entity, without an allocation for each.
  std::array<std::byte, 4096> room;
  std::pmr::monotonic_buffer_resource memory(room.data(), room.size());
  std::pmr::unordered_map<std::string_view, std::size_t, base::HashIgnoringCase, base::SameIgnoringCase> places(
      keys.size(), &memory);
  for (const KeyValue& pair : keys) {
    const auto [place, added] = places.try_emplace(pair.key, distinct.size());
    (added ? distinct.emplace_back(pair) : distinct[place->second]).value = pair.value;
  }
  return distinct;
}

std::vector<KeyValue> effective_keys(Entity entity) {
  std::vector<KeyValue> keys(entity.keys().rbegin(), entity.keys().rend());
  std::erase_if(keys, [](const KeyValue& pair) { return pair.key.empty(); });
  std::ranges::stable_sort(keys, key_precedes, &KeyValue::key);
  const auto same_key = [](const KeyValue& a, const KeyValue& b) { return base::same_ignoring_case(a.key, b.key); };
  keys.erase(std::unique(keys.begin(), keys.end(), same_key), keys.end());
  return keys;
}

}  // namespace d3map::game
