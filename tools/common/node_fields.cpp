#include "common/node_fields.hpp"

#include <nlohmann/json.hpp>

#include "base/numbers.hpp"

namespace d3map::tools {

NodeLabel::NodeLabel(Node node) : kind(node.kind()) {
  const std::optional<Primitive> part = node.as<Primitive>();
  if (part) primitive = part->index();
  if (const std::optional<Entity> owner = part ? part->entity() : node.as<Entity>()) {
    entity = owner->index();
    name = owner->name();
  }
}

base::Json node_json(const NodeLabel& node) {
  base::Json fields = base::Json::object();
  // Growing the list of members would copy those in it.
  fields.get_ref<base::Json::object_t&>().reserve(8);
  base::add_member(fields, "entity", number_or_null(node.entity));
  base::add_member(fields, "primitive", number_or_null(node.primitive));
  base::add_member(fields, "kind", to_string(node.kind));
  base::add_member(fields, "name", text_or_null(node.name));
  return fields;
}

Row node_row(const NodeLabel& node) {
  const auto number = [](std::optional<std::size_t> value) { return value ? std::to_string(*value) : std::string(); };
  return {number(node.entity), number(node.primitive), std::string(to_string(node.kind)), std::string(node.name)};
}

base::Json text_or_null(std::string_view text) { return text.empty() ? base::Json() : base::Json(text); }
base::Json number_or_null(std::optional<std::size_t> number) { return number ? base::Json(*number) : base::Json(); }
std::string number_cell(double value) { return base::format_number(base::rounded(value)); }

Row box_cells(const Box& box) {
  const Box shown = base::rounded_outward(box);
  Row row;
  for (const Vec3& corner : {shown.min, shown.max})
    for (int axis = 0; axis < 3; ++axis) row.push_back(box.empty() ? "" : number_cell(corner[axis]));
  return row;
}

Row joined(Row row, const Row& more) {
  row.insert(row.end(), more.begin(), more.end());
  return row;
}

}  // namespace d3map::tools
