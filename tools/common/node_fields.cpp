#include "common/node_fields.hpp"

#include <nlohmann/json.hpp>

#include "base/numbers.hpp"
#include "scene/numbering.hpp"

namespace d3map::tools {
namespace {

std::string_view entity_name(Node node) {
  const std::optional<Entity> entity = scene::entity_of(node);
  return entity ? entity->name() : std::string_view();
}

}  // namespace

base::Json node_json(Node node) {
  const auto number = [](std::optional<std::size_t> value) { return value ? base::Json(*value) : base::Json(); };
  const scene::NodeNumbers numbers = scene::numbers_of(node);
  const std::string_view name = entity_name(node);
  base::Json fields = base::Json::object();
  // Growing the list of members would copy those in it.
  fields.get_ref<base::Json::object_t&>().reserve(8);
  base::add_member(fields, "entity", number(numbers.entity));
  base::add_member(fields, "primitive", number(numbers.primitive));
  base::add_member(fields, "kind", to_string(node.kind()));
  base::add_member(fields, "name", name.empty() ? base::Json() : base::Json(name));
  return fields;
}

Row node_row(Node node) {
  const auto number = [](std::optional<std::size_t> value) { return value ? std::to_string(*value) : std::string(); };
  const scene::NodeNumbers numbers = scene::numbers_of(node);
  return {number(numbers.entity), number(numbers.primitive), std::string(to_string(node.kind())),
          std::string(entity_name(node))};
}

std::string number_cell(double value) { return base::format_number(base::rounded(value)); }

Row joined(Row row, const Row& more) {
  row.insert(row.end(), more.begin(), more.end());
  return row;
}

}  // namespace d3map::tools
