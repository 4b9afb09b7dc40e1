#include "query/field_hints.hpp"

#include <algorithm>
#include <set>

#include "assets/entity_class.hpp"
#include "base/escape.hpp"
#include "base/suggest.hpp"

namespace d3map::query {
namespace {

std::set<std::string_view> keys_in_use(const LevelState& level, KeySource keys) {
  std::set<std::string_view> names;
  std::set<const assets::EntityClass*> classes{nullptr};
  for (const Entity entity : level.map().entities()) {
    for (const KeyValue& pair : entity.keys()) names.insert(pair.key);
    const assets::EntityClass* const def = keys == KeySource::own ? nullptr : level.spawn(entity).def;
    if (!classes.insert(def).second) continue;
    for (const auto& pair : def->keys()) names.insert(pair.key);
  }
  return names;
}

}  // namespace

std::optional<FieldHint> hint_if_absent(const LevelState& level, const Field& field, KeySource keys) {
  const std::optional<std::string_view> key = field.key();
  if (!key || key->find_first_of("*?") != std::string_view::npos) return std::nullopt;
  for (const Entity entity : level.map().entities())
    if (!field.of(level, entity, keys).is_nil()) return std::nullopt;

  const std::vector<std::string_view> facts = Field::fact_names();
  std::set<std::string_view> names = keys_in_use(level, keys);
  names.insert(facts.begin(), facts.end());
  const std::optional<std::string_view> nearest = base::nearest_name(*key, names);
  return FieldHint{
      "no node has the field " + base::in_quotes(*key) +
          (nearest ? base::did_you_mean(nearest) : "; a field is a key, or one of " + to_text(list_of(facts))),
      nearest.has_value()};
}

}  // namespace d3map::query
