// Parsed JSON that knows where each value stands in the text. Whatever fails throws SyntaxError.
#pragma once

#include <cstdint>
#include <deque>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace d3map::format {

/// Values lie in one array, each followed by those within it. A member is its name followed by its value.
class JsonValue {
 public:
  enum class Type : std::uint8_t { null, boolean, number, string, array, object };
  struct Member {
    const JsonValue& name;
    const JsonValue& value;
  };

  const char* at() const { return at_; }
  [[noreturn]] void fail(std::string message) const;

  bool boolean() const;
  double number() const;
  std::int64_t integer(double least, double most) const;
  const std::string& string() const;
  /// Of an array, which must have `count` items if that is given.
  std::vector<const JsonValue*> items(std::optional<std::size_t> count = std::nullopt) const;

  std::vector<Member> members() const;
  /// Null if it is absent or null.
  const JsonValue* find(std::string_view name) const;
  const JsonValue& get(std::string_view name) const;
  /// Refuses a repeated member, and any other than these: it is a typing error or would be lost.
  void allow(std::initializer_list<std::string_view> names) const;

 private:
  friend class JsonTree;
  void require(Type type, std::string_view wanted) const;
  const JsonValue* end() const { return this + span_; }

  const char* at_ = nullptr;
  union {
    double number_ = 0;
    const std::string* string_;
  };
  std::uint32_t span_ = 1;
  Type type_ = Type::null;
};

class JsonTree {
 public:
  explicit JsonTree(std::string_view text);
  const JsonValue& root() const { return values_.front(); }

 private:
  class Builder;
  std::vector<JsonValue> values_;
  std::deque<std::string> strings_;
};

}  // namespace d3map::format
