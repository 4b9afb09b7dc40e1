#include "lua/api.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "base/escape.hpp"
#include "base/suggest.hpp"
#include "scene/numbering.hpp"

namespace d3map::lua {
namespace {

/// Far beyond any map, and small enough to be squared.
constexpr double largest_number = 1e15;

const Value nil;

}  // namespace

const Value& Call::operator[](std::size_t index) const { return index < arguments.size() ? arguments[index] : nil; }

void Call::refuse(std::size_t index, std::string_view wanted) const {
  const bool is_method = function.starts_with("node.");
  if (is_method && index == 0)
    throw std::runtime_error(fmt::format("call it on {} with a colon, as in node:{}()", wanted, function.substr(5)));
  throw std::runtime_error(
      fmt::format("argument {} of {} must be {}", is_method ? index : index + 1, function, wanted));
}

Node Call::node(std::size_t index) const {
  const auto* const reference = (*this)[index].get<Value::NodeRef>();
  if (reference == nullptr || reference->id >= scene::id_limit(level.map())) refuse(index, "a node");
  return scene::node_with_id(level.map(), reference->id);
}

Entity Call::entity(std::size_t index) const {
  const std::optional<Entity> found = scene::entity_of(node(index));
  if (!found) throw std::runtime_error(fmt::format("{} needs an entity or a primitive, not the root", function));
  return *found;
}

const std::string& Call::text(std::size_t index) const {
  const auto* const found = (*this)[index].get<std::string>();
  if (found == nullptr) refuse(index, "a string");
  return *found;
}

double Call::number(std::size_t index) const {
  const std::optional<double> found = (*this)[index].number();
  if (!found || !(std::abs(*found) <= largest_number)) refuse(index, "a finite number");
  return *found;
}

Vec3 Call::vector(std::size_t index) const {
  const auto* const found = (*this)[index].get<Vec3>();
  if (found == nullptr || !(glm::length(*found) <= largest_number))
    refuse(index, "a finite vector, such as vec(0, 0, 8)");
  return *found;
}

const Value& Call::option(std::size_t index, std::string_view name, std::span<const std::string_view> known) const {
  const Value& table = (*this)[index];
  if (table.is_nil() || (table.get<Value::List>() != nullptr && table.get<Value::List>()->empty())) return nil;
  const auto* const record = table.get<Value::Record>();
  if (record == nullptr) refuse(index, "a table of options");
  for (const Value::Field& field : *record)
    if (std::ranges::count(known, field.name) == 0)
      throw std::runtime_error(fmt::format("{} has no option {}{}", function, base::in_quotes(field.name),
                                           base::did_you_mean(base::nearest_name(field.name, known))));
  const auto found = std::ranges::find(*record, name, &Value::Field::name);
  return found == record->end() ? nil : found->value;
}

Value box_value(const Box& box) { return box.empty() ? Value() : Value::Record{{"min", box.min}, {"max", box.max}}; }

}  // namespace d3map::lua
