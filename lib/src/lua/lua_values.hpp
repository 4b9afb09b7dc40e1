// Lua raises errors by longjmp, which runs no destructors. So what builds C++ objects makes no Lua call that can raise
// one, and what can raise one holds no such object.
#pragma once

#include <cstddef>

#include "query/value.hpp"

struct lua_State;

namespace d3map::lua {

using query::Value;

/// The names of two metatables in Lua's registry. Nodes are light userdata, which all share the one.
inline constexpr const char* vector_metatable = "vector";
inline constexpr const char* node_metatable = "node";

/// Raises no Lua error. Throws std::runtime_error for what has no Value, or would take more than `bytes_left`.
Value read_value(lua_State* lua, int index, std::size_t& bytes_left);

/// May raise a Lua error.
void push_value(lua_State* lua, const Value& value);
void push_node(lua_State* lua, Value::NodeRef node);

}  // namespace d3map::lua
