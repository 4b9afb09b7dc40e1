#include "query/value.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/vector_text.hpp"
#include "scene/numbering.hpp"

namespace d3map::query {

Value::Value() = default;
Value::Value(const Value&) = default;
Value::Value(Value&&) noexcept = default;
Value& Value::operator=(const Value&) = default;
Value& Value::operator=(Value&&) noexcept = default;
Value::~Value() = default;

std::string to_text(const Value& value) {
  if (const auto* text = value.get<std::string>()) return *text;
  if (const auto* integer = value.get<std::int64_t>()) return std::to_string(*integer);
  if (const auto* number = value.get<double>()) return std::isfinite(*number) ? base::format_number(*number) : "";
  if (const auto* vector = value.get<Vec3>()) return base::format_position(*vector, 3);
  if (const auto* flag = value.get<bool>()) return *flag ? "true" : "false";
  std::string text;
  if (const auto* list = value.get<Value::List>())
    for (const Value& item : *list) text += (&item == list->data() ? "" : ", ") + to_text(item);
  if (const auto* record = value.get<Value::Record>())
    for (const auto& [name, item] : *record) text += (text.empty() ? "" : ", ") + name + '=' + to_text(item);
  return text;
}

base::Json to_json(const Value& value, const Map& map) {
  if (const auto* text = value.get<std::string>()) return *text;
  if (const auto* integer = value.get<std::int64_t>()) return *integer;
  if (const auto* number = value.get<double>()) return std::isfinite(*number) ? base::Json(*number) : base::Json();
  if (const auto* vector = value.get<Vec3>())
    return std::isfinite(glm::length(*vector)) ? base::to_json(*vector) : base::Json();
  if (const auto* flag = value.get<bool>()) return *flag;
  if (const auto* reference = value.get<Value::NodeRef>()) {
    const Node node = scene::node_with_id(map, reference->id);
    const scene::NodeNumbers numbers = scene::numbers_of(node);
    const std::optional<Entity> entity = scene::entity_of(node);
    return to_json(Value::Record{{"entity", numbers.entity},
                                 {"primitive", numbers.primitive},
                                 {"kind", to_string(node.kind())},
                                 {"name", entity && !entity->name().empty() ? Value(entity->name()) : Value()}},
                   map);
  }
  base::Json json;
  if (const auto* list = value.get<Value::List>()) {
    json = base::Json::array();
    for (const Value& item : *list) json.push_back(to_json(item, map));
  } else if (const auto* record = value.get<Value::Record>()) {
    json = base::Json::object();
    json.get_ref<base::Json::object_t&>().reserve(record->size());
    for (const auto& [name, item] : *record) base::add_member(json, name, to_json(item, map));
  }
  return json;
}

}  // namespace d3map::query
