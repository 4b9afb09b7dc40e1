#include "query/fields.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/numbers.hpp"
#include "game/effective_keys.hpp"
#include "query/facts.hpp"
#include "scene/numbering.hpp"
#include "sight/sight.hpp"

namespace d3map::query {
namespace {

constexpr std::string_view key_prefix = "key:";

template <int axis>
Value coordinate(const LevelState& level, Node node) {
  const std::optional<Vec3> position = position_of(level, node);
  return position ? Value(base::rounded((*position)[axis])) : Value();
}

Value areas(const LevelState& level, Node node) {
  Value::List list;
  for (const world::AreaId area : level.shared<Areas>().of(node)) list.emplace_back(std::size_t{area});
  return list;
}

Value locations(const LevelState& level, Node node) {
  const auto& areas = level.shared<Areas>();
  std::vector<std::string_view> names;
  for (const world::AreaId area : areas.of(node))
    if (!areas.locations()[area].empty()) names.push_back(areas.locations()[area]);
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return list_of(names);
}

Value reachable(const LevelState& level, Node node) {
  return level.shared<Seen>().sight().can_touch(extent_of(level, node));
}

Value seen_from(const LevelState& level, Node node) {
  const std::optional<sight::Sighting> seen = level.shared<Seen>().sight().look_at(node);
  return seen ? Value(seen->eye) : Value();
}

Value seen_distance(const LevelState& level, Node node) {
  const std::optional<sight::Sighting> seen = level.shared<Seen>().sight().look_at(node);
  return seen ? Value(std::round(seen->distance)) : Value();
}

Value keys(const LevelState& /*level*/, Node node) {
  Value::Record record;
  if (const std::optional<Entity> entity = scene::entity_of(node))
    for (const KeyValue& pair : game::effective_keys(*entity)) record.push_back({std::string(pair.key), pair.value});
  return record;
}

template <typename Source>
Status status_of(const LevelState& level) {
  return level.shared<Source>().status();
}

}  // namespace

struct Field::Fact {
  std::string_view name;
  Value (*of)(const LevelState&, Node);
  Status (*check)(const LevelState&) = nullptr;
};

std::span<const Field::Fact> Field::facts() {
  static constexpr Fact all[] = {
      {"entity", [](const LevelState&, Node node) { return Value(scene::numbers_of(node).entity); }},
      {"primitive", [](const LevelState&, Node node) { return Value(scene::numbers_of(node).primitive); }},
      {"kind", [](const LevelState&, Node node) { return Value(to_string(node.kind())); }},
      {"line", [](const LevelState&, Node node) { return Value(node.location().line); }},
      {"children", [](const LevelState&, Node node) { return Value(node.child_count()); }},
      {"position", [](const LevelState& level, Node node) { return Value(position_of(level, node)); }},
      {"x", coordinate<0>},
      {"y", coordinate<1>},
      {"z", coordinate<2>},
      {"keys", keys},
      {"materials", [](const LevelState&, Node node) { return Value(list_of(materials_of(node))); }},
      {"layers", [](const LevelState& level, Node node) { return Value(list_of(level.shared<Layers>().of(node))); },
       status_of<Layers>},
      {"areas", areas, status_of<Areas>},
      {"locations", locations, status_of<Areas>},
      {"reachable", reachable, status_of<Seen>},
      {"seen_from", seen_from, status_of<Seen>},
      {"seen_distance", seen_distance, status_of<Seen>},
  };
  return all;
}

std::vector<std::string_view> Field::fact_names() {
  std::vector<std::string_view> names;
  for (const Fact& fact : facts()) names.push_back(fact.name);
  return names;
}

Field::Field(std::string name) : name_(std::move(name)) {
  if (const auto found = std::ranges::find(facts(), name_, &Fact::name); found != facts().end()) fact_ = &*found;
}

std::optional<std::string_view> Field::key() const {
  if (fact_ != nullptr) return std::nullopt;
  return std::string_view(name_).substr(name_.starts_with(key_prefix) ? key_prefix.size() : 0);
}

Status Field::check(const LevelState& level) const {
  return fact_ != nullptr && fact_->check != nullptr ? fact_->check(level) : success;
}

Value Field::of(const LevelState& level, Node node, KeySource keys) const {
  if (fact_ != nullptr) return fact_->of(level, node);
  const std::optional<Entity> entity = scene::entity_of(node);
  if (!entity) return {};
  return base::find_in_any_encoding(*key(), [&](std::string_view spelling) {
    const std::optional<std::string_view> own = entity->find(spelling);
    return own || keys == KeySource::own ? own : level.spawn(*entity).find(spelling);
  });
}

std::optional<double> numeric(const Value& value) {
  const auto* const text = value.get<std::string>();
  return text != nullptr ? base::whole_number(*text) : value.number();
}

}  // namespace d3map::query
