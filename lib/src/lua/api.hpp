// The members of nodes, `map` and `game` in a script. docs/scripting.md describes each.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "level/level_state.hpp"
#include "query/value.hpp"

namespace d3map::lua {

using query::Value;

/// One call from a script. Whatever reads an argument throws std::runtime_error if it is of the wrong type.
struct Call {
  const LevelState& level;
  std::span<const Node> selection;
  std::string_view function;
  std::span<const Value> arguments;

  const Value& operator[](std::size_t index) const;
  Node node(std::size_t index) const;
  /// A primitive stands for its entity.
  Entity entity(std::size_t index) const;
  const std::string& text(std::size_t index) const;
  double number(std::size_t index) const;
  Vec3 vector(std::size_t index) const;
  /// A field of a table of options; nil if either is absent. Throws if the table has a field that is not `known`.
  const Value& option(std::size_t index, std::string_view name, std::span<const std::string_view> known) const;

  [[noreturn]] void refuse(std::size_t index, std::string_view wanted) const;
};

struct Member {
  enum class Kind { property, function };

  /// Such as "node.parent".
  std::string_view name;
  Kind kind;
  Value (*call)(const Call&);
};

std::span<const Member> node_members();
std::span<const Member> map_members();

/// `{min = ..., max = ...}`, or nil if it is empty.
Value box_value(const Box& box);

}  // namespace d3map::lua
