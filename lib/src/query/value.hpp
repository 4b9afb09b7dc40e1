// A cell of a query's result, and what passes between a script and the library.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/json.hpp"
#include "d3map/map.hpp"

namespace d3map::query {

/// A template, so that it need not be complete before Value is.
template <typename T>
struct Named {
  std::string name;
  T value;
};

struct Value {
  /// A Node::id().
  struct NodeRef {
    std::uint32_t id;
  };
  using Field = Named<Value>;
  using List = std::vector<Value>;
  /// Sorted by name if it comes from a script.
  using Record = std::vector<Field>;

  // Not inline: a recursive variant is slow to compile.
  Value();
  Value(const Value&);
  Value(Value&&) noexcept;
  Value& operator=(const Value&);
  Value& operator=(Value&&) noexcept;
  ~Value();

  Value(bool flag) : data(flag) {}
  Value(std::int64_t number) : data(number) {}
  Value(std::size_t count) : data(static_cast<std::int64_t>(count)) {}
  Value(double number) : data(number) {}
  Value(std::string_view text) : data(std::string(text)) {}
  Value(const std::string& text) : data(text) {}
  Value(const char*) = delete;
  Value(const Vec3& vector) : data(vector) {}
  Value(Node node) : data(NodeRef{node.id()}) {}
  Value(List list) : data(std::move(list)) {}
  Value(Record record) : data(std::move(record)) {}
  template <typename T>
  Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}

  template <typename T>
  const T* get() const {
    return std::get_if<T>(&data);
  }
  std::optional<double> number() const {
    if (const auto* integer = get<std::int64_t>()) return static_cast<double>(*integer);
    return get<double>() != nullptr ? std::optional(*get<double>()) : std::nullopt;
  }
  bool is_nil() const { return data.index() == 0; }

  std::variant<std::monostate, bool, std::int64_t, double, std::string, Vec3, NodeRef, List, Record> data;
};

template <typename Range>
Value::List list_of(const Range& range) {
  Value::List list;
  for (const auto& item : range) list.emplace_back(item);
  return list;
}

/// For people. A list's items are separated by commas, and nil is empty.
std::string to_text(const Value& value);
/// A vector is an array, and a node of `map` the object that identifies it. A number that is not finite is null.
base::Json to_json(const Value& value, const Map& map);

}  // namespace d3map::query
