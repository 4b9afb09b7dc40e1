#pragma once

#include <string>
#include <string_view>

#include "query/fields.hpp"

namespace d3map::query {

/// One `--where`: FIELD, or FIELD and one of = == != < <= > >= and a value, with an optional ! in front.
class Condition {
 public:
  static Result<Condition> parse(std::string_view text);

  const Field& field() const { return field_; }
  /// A key with wildcards, and a field with several values, need one value that passes.
  bool holds(const LevelState& level, Node node, KeySource keys) const;

 private:
  enum class Test { present, matches, equals, less, at_most, greater, at_least };

  explicit Condition(Field field) : field_(std::move(field)) {}
  bool passes(const Value& value) const;
  bool any_key_passes(const LevelState& level, Entity entity, KeySource keys) const;

  Field field_;
  Test test_ = Test::present;
  bool negated_ = false;
  std::string operand_;
  double bound_ = 0;
};

}  // namespace d3map::query
