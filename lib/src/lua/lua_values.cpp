#include "lua/lua_values.hpp"

#include <algorithm>
#include <cmath>
#include <lua.hpp>
#include <stdexcept>
#include "base/encoding.hpp"

namespace d3map::lua {
namespace {

constexpr int deepest_table = 32;
constexpr int slots_per_level = 4;

class Reader {
 public:
  Reader(lua_State* lua, std::size_t& bytes_left) : lua_(lua), bytes_left_(bytes_left) {}

  Value read(int index, int depth) {
    spend(sizeof(Value::Field));
    switch (lua_type(lua_, index)) {
      case LUA_TNIL: return {};
      case LUA_TBOOLEAN: return lua_toboolean(lua_, index) != 0;
      case LUA_TNUMBER:
        if (lua_isinteger(lua_, index) != 0) return static_cast<std::int64_t>(lua_tointeger(lua_, index));
        return lua_tonumber(lua_, index);
      case LUA_TSTRING: return text(index);
      case LUA_TLIGHTUSERDATA: {
        Value node;
        node.data =
            Value::NodeRef{static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(lua_touserdata(lua_, index)))};
        return node;
      }
      case LUA_TTABLE: return table(lua_absindex(lua_, index), depth);
      default: throw std::runtime_error(std::string("a ") + luaL_typename(lua_, index) + " is of no use here");
    }
  }

 private:
  void spend(std::size_t bytes) {
    if (bytes > bytes_left_) throw std::runtime_error("this value is too large");
    bytes_left_ -= bytes;
  }

  std::string_view text(int index) {
    std::size_t size = 0;
    const char* const bytes = lua_tolstring(lua_, index, &size);
    spend(size);
    return {bytes, size};
  }

  Value table(int index, int depth) {
    if (depth == deepest_table || lua_checkstack(lua_, slots_per_level) == 0)
      throw std::runtime_error("this table holds itself, or is nested too deeply");
    std::vector<std::pair<std::int64_t, Value>> numbered;
    Value::Record record;
    for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1)) {
      if (lua_isinteger(lua_, -2) != 0)
        numbered.emplace_back(lua_tointeger(lua_, -2), read(-1, depth + 1));
      else if (lua_type(lua_, -2) == LUA_TSTRING)
        record.push_back({std::string(text(-2)), read(-1, depth + 1)});
      else
        throw std::runtime_error("the keys of this table must be strings or integers");
    }
    std::ranges::sort(numbered, {}, &std::pair<std::int64_t, Value>::first);
    const bool is_list =
        record.empty() &&
        (numbered.empty() || (numbered.front().first == 1 && numbered.back().first == std::ssize(numbered)));
    Value::List list;
    for (auto& [number, value] : numbered) {
      if (is_list)
        list.push_back(std::move(value));
      else
        record.push_back({std::to_string(number), std::move(value)});
    }
    if (is_list) return list;
    std::ranges::sort(record, {}, &Value::Field::name);
    if (std::ranges::adjacent_find(record, {}, &Value::Field::name) != record.end())
      throw std::runtime_error("this table has a key both as a number and as a string");
    if (const std::optional<Vec3> vector = as_vector(record)) return *vector;
    return record;
  }

  static std::optional<Vec3> as_vector(const Value::Record& record) {
    if (record.size() != 3) return std::nullopt;
    Vec3 vector(0);
    for (int axis = 0; axis < 3; ++axis) {
      const auto& [name, value] = record[static_cast<std::size_t>(axis)];
      if (name != std::string(1, "xyz"[axis]) || !value.number()) return std::nullopt;
      vector[axis] = *value.number();
    }
    return vector;
  }

  lua_State* lua_;
  std::size_t& bytes_left_;
};

/// As an integer if it is one, so that 75 is not printed as 75.0.
void push_number(lua_State* lua, double number) {
  constexpr double exact_limit = 1e9;
  if (std::abs(number) < exact_limit && number == std::floor(number))
    lua_pushinteger(lua, static_cast<lua_Integer>(number));
  else
    lua_pushnumber(lua, number);
}

/// In UTF-8, as the script's own strings are. Lua may jump out of any call, so nothing here has a destructor.
void push_text(lua_State* lua, std::string_view text) {
  if (base::is_valid_utf8(text)) {
    lua_pushlstring(lua, text.data(), text.size());
    return;
  }
  thread_local std::string converted;
  converted = base::to_valid_utf8(text);
  lua_pushlstring(lua, converted.data(), converted.size());
}

}  // namespace

Value read_value(lua_State* lua, int index, std::size_t& bytes_left) { return Reader(lua, bytes_left).read(index, 0); }

void push_node(lua_State* lua, Value::NodeRef node) {
  lua_pushlightuserdata(lua, reinterpret_cast<void*>(std::uintptr_t{node.id}));  // NOLINT(performance-no-int-to-ptr)
}

void push_value(lua_State* lua, const Value& value) {
  luaL_checkstack(lua, slots_per_level, nullptr);
  if (const auto* flag = value.get<bool>()) {
    lua_pushboolean(lua, *flag ? 1 : 0);
  } else if (const auto* integer = value.get<std::int64_t>()) {
    lua_pushinteger(lua, *integer);
  } else if (const auto* number = value.get<double>()) {
    push_number(lua, *number);
  } else if (const auto* text = value.get<std::string>()) {
    push_text(lua, *text);
  } else if (const auto* node = value.get<Value::NodeRef>()) {
    push_node(lua, *node);
  } else if (const auto* vector = value.get<Vec3>()) {
    lua_createtable(lua, 0, 3);
    for (int axis = 0; axis < 3; ++axis) {
      push_number(lua, (*vector)[axis]);
      lua_setfield(lua, -2, axis == 0 ? "x" : axis == 1 ? "y" : "z");
    }
    luaL_setmetatable(lua, vector_metatable);
  } else if (const auto* list = value.get<Value::List>()) {
    lua_createtable(lua, static_cast<int>(list->size()), 0);
    lua_Integer index = 0;
    for (const Value& item : *list) {
      push_value(lua, item);
      lua_rawseti(lua, -2, ++index);
    }
  } else if (const auto* record = value.get<Value::Record>()) {
    lua_createtable(lua, 0, static_cast<int>(record->size()));
    for (const Value::Field& field : *record) {
      push_text(lua, field.name);
      push_value(lua, field.value);
      lua_rawset(lua, -3);
    }
  } else {
    lua_pushnil(lua);
  }
}

}  // namespace d3map::lua
