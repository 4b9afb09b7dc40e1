#include "query/condition.hpp"

#include <algorithm>

#include "assets/entity_class.hpp"
#include "base/encoding.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "game/effective_keys.hpp"
#include "scene/numbering.hpp"

namespace d3map::query {

Result<Condition> Condition::parse(std::string_view text) {
  struct Operator {
    std::string_view spelling;
    Test test;
  };
  static constexpr Operator operators[] = {{"==", Test::equals},   {"!=", Test::matches}, {"<=", Test::at_most},
                                           {">=", Test::at_least}, {"=", Test::matches},  {"<", Test::less},
                                           {">", Test::greater}};
  text = base::trim(text);
  const bool negated = text.starts_with('!');
  text.remove_prefix(negated ? 1 : 0);
  const std::size_t split = std::min(text.find_first_of("=!<>"), text.size());
  Condition condition{Field(std::string(base::trim(text.substr(0, split))))};
  condition.negated_ = negated;
  if (condition.field_.name().empty()) return Error{"needs a key in front, as in locked=1"};
  const std::string_view rest = text.substr(split);
  if (rest.empty()) return condition;

  const auto* const found =
      std::ranges::find_if(operators, [&](const Operator& each) { return rest.starts_with(each.spelling); });
  if (found == std::end(operators) || rest.starts_with("=>") || rest.starts_with("=<"))
    return Error{"needs one of = == != < <= > >= after the key"};
  condition.test_ = found->test;
  condition.negated_ ^= found->spelling == "!=";
  condition.operand_ = base::trim(rest.substr(found->spelling.size()));
  if (condition.test_ < Test::less) return condition;
  const std::optional<double> bound = base::whole_number(condition.operand_);
  if (!bound) return Error{"needs a number after " + std::string(found->spelling)};
  condition.bound_ = *bound;
  return condition;
}

bool Condition::passes(const Value& value) const {
  if (value.is_nil()) return false;
  if (const auto* list = value.get<Value::List>())
    return std::ranges::any_of(*list, [&](const Value& item) { return passes(item); });
  if (test_ == Test::present) return true;
  if (test_ == Test::equals) return base::same_text(to_text(value), operand_);
  if (test_ == Test::matches) {
    const std::string text = to_text(value);
    return base::matches_glob(text, operand_) || game::same_value(text, operand_);
  }
  const std::optional<double> number = numeric(value);
  if (!number) return false;
  if (*number == bound_) return test_ == Test::at_most || test_ == Test::at_least;
  return (*number < bound_) == (test_ == Test::less || test_ == Test::at_most);
}

bool Condition::any_key_passes(const LevelState& level, Entity entity, KeySource keys) const {
  const auto counts = [&](const auto& pair) {
    return base::matches_glob(pair.key, *field_.key()) && passes(pair.value);
  };
  if (std::ranges::any_of(game::effective_keys(entity), counts)) return true;
  const assets::EntityClass* const def = keys == KeySource::own ? nullptr : level.spawn(entity).def;
  return def != nullptr &&
         std::ranges::any_of(def->keys(), [&](const auto& pair) { return counts(pair) && !entity.find(pair.key); });
}

bool Condition::holds(const LevelState& level, Node node, KeySource keys) const {
  const std::optional<Entity> entity = scene::entity_of(node);
  if (entity && field_.key() && field_.key()->find_first_of("*?") != std::string_view::npos)
    return any_key_passes(level, *entity, keys) != negated_;
  return passes(field_.of(level, node, keys)) != negated_;
}

}  // namespace d3map::query
