#include "diff/keys.hpp"

#include <algorithm>
#include <array>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "diff/hash.hpp"
#include "game/effective_keys.hpp"

namespace d3map::diff {
namespace {

/// Patterns for the keys that only say where a thing stands, how it looks and sounds, or how an editor shows it.
constexpr auto scenery_keys = std::to_array<std::string_view>(
    {"origin",       "rotation",      "angle",        "angles",     "model",        "modelscale*", "skin",
     "_color",       "color",         "texture",      "light",      "light_*",      "falloff",     "parallel*",
     "noshadows*",   "noselfshadow",  "nodiffuse",    "nospecular", "nofog",        "shaderparm*", "spectrum",
     "s_*",          "snd_*",         "editor_*",     "_tb_*",      "lod_*",        "model_lod_*", "skin_lod_*",
     "offset_lod_*", "hide_distance", "dist_check_*", "inline",     "volumetric_*", "ambient*",    "drawsortoffset"});

}  // namespace

bool is_gameplay_key(std::string_view key) {
  return std::ranges::none_of(scenery_keys, [&](std::string_view pattern) { return base::matches_glob(key, pattern); });
}

bool is_orientation_key(std::string_view key) {
  return base::same_ignoring_case(key, "rotation") || base::same_ignoring_case(key, "angle") ||
         base::same_ignoring_case(key, "angles");
}

bool says_nothing(Entity entity, const KeyValue& pair) {
  const auto is = [&](std::string_view key, std::string_view value) {
    return base::same_ignoring_case(pair.key, key) && game::same_value(pair.value, value);
  };
  if (is("rotation", "1 0 0 0 1 0 0 0 1")) return !entity.find("angle") && !entity.find("angles");
  return is("moveFuncGroups", "0") || (is("origin", "0 0 0") && entity.child_count() > 0);
}

std::vector<KeyChange> compare_keys(Entity before, Entity after) {
  const auto identical = [](const KeyValue& a, const KeyValue& b) { return a.key == b.key && a.value == b.value; };
  if (std::ranges::equal(before.keys(), after.keys(), identical)) return {};

  const std::vector<KeyValue> old_keys = game::effective_keys(before), new_keys = game::effective_keys(after);
  std::vector<KeyChange> changes;
  auto was = old_keys.begin(), now = new_keys.begin();
  while (was != old_keys.end() || now != new_keys.end()) {
    if (now == new_keys.end() || (was != old_keys.end() && game::key_precedes(was->key, now->key))) {
      if (!says_nothing(before, *was)) changes.push_back({was->key, was->value, std::nullopt});
      ++was;
    } else if (was == old_keys.end() || game::key_precedes(now->key, was->key)) {
      if (!says_nothing(after, *now)) changes.push_back({now->key, std::nullopt, now->value});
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
  for (const KeyValue& pair : game::effective_keys(entity)) {
    if (!chosen(pair) || says_nothing(entity, pair)) continue;
    hash.word(base::HashIgnoringCase()(pair.key));
    const auto tokens = game::number_tokens(pair.value);
    if (!tokens) {
      hash.text(pair.value);
      continue;
    }
    for (const game::NumberToken& token : *tokens) hash.number(base::rounded(token.number, 4));
  }
  return hash.value();
}

}  // namespace d3map::diff
