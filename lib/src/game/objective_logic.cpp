#include "game/objective_logic.hpp"

#include <algorithm>

#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace d3map::game {
namespace {

/// A number, a word, a bracket, or a run of other signs. `text` is trimmed and not empty.
std::string_view take_logic_token(std::string_view& text) {
  const char first = text.front();
  const auto is_bracket = [](char c) { return c == '(' || c == ')'; };
  const auto continues = [&](char c) {
    if (base::is_digit(first)) return base::is_digit(c) || c == '.';
    if (base::is_word_character(first)) return base::is_word_character(c);
    return !is_bracket(first) && !is_bracket(c) && !base::is_word_character(c) && !base::is_blank(c);
  };
  const std::string_view token(text.begin(), std::find_if_not(text.begin() + 1, text.end(), continues));
  text = base::trim(text.substr(token.size()));
  return token;
}

class LogicReader {
 public:
  /// Gives the fault, if the token is one.
  std::string read(std::string_view token) {
    if (base::is_digit(token.front()) || token == "(") return operand(token);
    if (base::same_ignoring_case(token, "AND")) return join(token, groups_.back().has_and);
    if (base::same_ignoring_case(token, "OR")) return join(token, groups_.back().has_or);
    if (token == ")") return close();
    if (!base::same_ignoring_case(token, "NOT"))
      return base::in_quotes(token) + " is not a number, a bracket, AND, OR or NOT";
    negated_ = true;
    return {};
  }

  Logic finish(std::string fault) {
    if (fault.empty() && groups_.size() > 1) fault = "a bracket is not closed";
    if (fault.empty() && after_operator_) fault = "a number is missing at the end";
    logic_.fault = std::move(fault);
    return std::move(logic_);
  }

 private:
  struct Group {
    bool has_and = false;
    bool has_or = false;
  };

  std::string operand(std::string_view token) {
    if (after_operand_) return "AND or OR is missing before " + base::in_quotes(token);
    after_operand_ = token != "(";
    if (after_operand_) {
      logic_.numbers.push_back(base::leading_integer(token));
    } else {
      groups_.emplace_back();
      logic_.negates_bracket |= negated_;
    }
    after_operator_ = negated_ = false;
    return {};
  }

  std::string join(std::string_view token, bool& seen) {
    if (!after_operand_ || negated_) return "a number is missing before " + base::in_quotes(token);
    seen = true;
    logic_.mixes_operators |= groups_.back().has_and && groups_.back().has_or;
    after_operand_ = false;
    after_operator_ = true;
    return {};
  }

  std::string close() {
    if (groups_.size() == 1) return "a bracket is closed that was not opened";
    if (!after_operand_) return "a number is missing before \")\"";
    groups_.pop_back();
    return {};
  }

  Logic logic_;
  /// The whole text, and each open bracket.
  std::vector<Group> groups_{1};
  bool after_operand_ = false;
  bool after_operator_ = false;
  bool negated_ = false;
};

}  // namespace

Logic read_logic(std::string_view text) {
  LogicReader reader;
  std::string fault;
  text = base::trim(text.substr(0, text.find("//")));
  while (!text.empty() && fault.empty()) fault = reader.read(take_logic_token(text));
  return reader.finish(std::move(fault));
}

}  // namespace d3map::game
