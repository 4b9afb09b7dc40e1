#include "lua/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <unordered_map>
#include <unordered_set>

#include "assets/game.hpp"
#include "base/escape.hpp"
#include "base/suggest.hpp"
#include "lua/api.hpp"
#include "scene/numbering.hpp"

namespace d3map::lua {
namespace {

using Arguments = std::span<const Value>;

constexpr std::size_t most_rules = 256;
/// The game remembers each name that it is asked for.
constexpr std::size_t bytes_per_question = 256;

[[noreturn]] void fail(const std::string& message) { throw std::runtime_error(message); }

const std::unordered_map<std::string_view, const Member*>& members() {
  static const auto table = [] {
    std::unordered_map<std::string_view, const Member*> all;
    for (const std::span<const Member> some : {node_members(), map_members()})
      for (const Member& member : some) all.emplace(member.name, &member);
    return all;
  }();
  return table;
}

Value member_kinds() {
  Value::Record kinds;
  for (const auto& [name, member] : members())
    kinds.push_back(
        {std::string(name), std::string_view(member->kind == Member::Kind::property ? "property" : "function")});
  return kinds;
}

[[noreturn]] void no_member(const std::string& owner, const std::string& name) {
  base::Suggestion suggestion(name);
  for (const auto& [full_name, member] : members())
    if (full_name.starts_with(owner + '.')) suggestion.offer(full_name.substr(owner.size() + 1));
  const std::string hint = owner == "node" ? "; for a key, use node:get(" + base::in_quotes(name) + ")" : "";
  fail(fmt::format("{} has no member {}{}", owner, base::in_quotes(name),
                   suggestion.best() ? base::did_you_mean(suggestion.best()) : hint));
}

std::size_t bytes_in(const Value& value) {
  std::size_t bytes = sizeof(Value::Field);
  if (const auto* text = value.get<std::string>()) bytes += text->size();
  if (const auto* list = value.get<Value::List>())
    for (const Value& item : *list) bytes += bytes_in(item);
  if (const auto* record = value.get<Value::Record>())
    for (const Value::Field& field : *record) bytes += field.name.size() + bytes_in(field.value);
  return bytes;
}

Severity severity_in(const Value& value) {
  const std::optional<Severity> severity = severity_named(to_text(value));
  if (!severity) fail(R"(a severity is "error", "warning" or "info")");
  return *severity;
}

bool flag_in(const std::string& name, const Value& value) {
  if (value.get<bool>() == nullptr) fail(fmt::format("a rule's {} is true or false", name));
  return *value.get<bool>();
}

RuleInfo rule_from(const Value& definition) {
  RuleInfo rule{.severity = Severity::error};
  if (const auto* record = definition.get<Value::Record>()) {
    for (const auto& [name, value] : *record) {
      if (name == "id")
        rule.id = to_text(value);
      else if (name == "severity")
        rule.severity = severity_in(value);
      else if (name == "summary")
        rule.summary = to_text(value);
      else if (name == "why")
        rule.why = to_text(value);
      else if (name == "remedy")
        rule.remedy = to_text(value);
      else if (name == "default")
        rule.on_by_default = flag_in(name, value);
      else if (name == "needs_game")
        rule.needs_game = flag_in(name, value);
      else if (name == "whole_map")
        rule.needs_whole_map = flag_in(name, value);
      else
        fail("a rule has no field " + base::in_quotes(name));
    }
  }
  if (rule.id.empty()) fail("a rule needs an id");
  if (rule.summary.empty()) rule.summary = rule.id;
  return rule;
}

class Session {
 public:
  explicit Session(const ScriptInput& input) : input_(input), bytes_left_(input.limits.memory_bytes / 4) {
    output_.top_level.rule = {.id = "script", .severity = Severity::error};
  }

  Value answer(std::string_view function, Arguments arguments) {
    if (const auto member = members().find(function); member != members().end()) {
      if (function.starts_with("game.") && !arguments.empty() && questions_.insert(to_text(arguments[0])).second)
        spend(bytes_per_question + 3 * bytes_in(arguments[0]));
      return member->second->call(call(function, arguments));
    }
    if (function == "members") return member_kinds();
    if (function == "arguments") return input_.arguments;
    if (function == "no_member") no_member(to_text(arguments[0]), to_text(arguments[1]).substr(0, 100));
    if (function == "describe") return describe(arguments);
    if (function == "precedes") return call("<", arguments).node(0).id() < call("<", arguments).node(1).id();

    for (const Value& argument : arguments) spend(bytes_in(argument));
    if (function == "declare") return declare(rule_from(arguments[0]));
    if (function == "begin") current_ = to_text(arguments[0]);
    if (function == "print") output_.written.push_back(arguments[0]);
    if (function == "emit") output_.written.emplace_back(Value::List{arguments[0]});
    if (function == "skip") current().skip_reason = call(function, arguments).text(0);
    if (function == "report") report(call(function, arguments));
    return {};
  }

  ScriptOutput take() { return std::move(output_); }

 private:
  Call call(std::string_view function, Arguments arguments) const {
    if (input_.level == nullptr) fail("a rule file can use the map and the game only within a rule's check");
    return {*input_.level, input_.selection, function, arguments};
  }

  void spend(std::size_t bytes) {
    if (bytes > bytes_left_) fail(fmt::format("the script writes more than {} MB", input_.limits.memory_bytes >> 22));
    bytes_left_ -= bytes;
  }

  Value describe(Arguments arguments) const {
    if (arguments[0].get<Value::NodeRef>() == nullptr) return to_text(arguments[0]);
    const Node node = call("tostring", arguments).node(0);
    return node.parent() ? scene::describe(node) : std::string("root");
  }

  /// Whether its check is to be run.
  bool declare(RuleInfo rule) {
    if (!current_.empty()) fail("a rule cannot be declared within another");
    if (output_.rules.size() == most_rules) fail(fmt::format("a script can have at most {} rules", most_rules));
    if (find(rule.id) != nullptr) fail("there is already a rule " + base::in_quotes(rule.id));
    const RuleInfo& kept = output_.rules.emplace_back(RuleRun{std::move(rule)}).rule;
    if (input_.level == nullptr || (!input_.only_rule.empty() && input_.only_rule != kept.id)) return false;
    return !(kept.needs_game && !input_.level->game().is_whole()) &&
           !(kept.needs_whole_map && input_.level->is_fragment());
  }

  RuleRun* find(std::string_view id) {
    const auto found = std::ranges::find_if(output_.rules, [&](const RuleRun& each) { return each.rule.id == id; });
    return found == output_.rules.end() ? nullptr : &*found;
  }

  RuleRun& current() {
    RuleRun* const rule = find(current_);
    return rule != nullptr ? *rule : output_.top_level;
  }

  void report(const Call& call) {
    constexpr std::array<std::string_view, 3> options{"key", "position", "severity"};
    spend(sizeof(Finding));
    ScriptReport report{.message = call.text(1), .key = to_text(call.option(2, "key", options))};
    if (!call[0].is_nil() && call.node(0).parent()) report.node = call.node(0);
    if (const Value& position = call.option(2, "position", options); !position.is_nil())
      report.position = Call{call.level, {}, "report's position", {&position, 1}}.vector(0);
    if (const Value& severity = call.option(2, "severity", options); !severity.is_nil())
      report.severity = severity_in(severity);
    current().reports.push_back(std::move(report));
  }

  const ScriptInput& input_;
  ScriptOutput output_;
  std::string current_;
  std::unordered_set<std::string> questions_;
  std::size_t bytes_left_;
};

}  // namespace

Result<ScriptOutput> run_script(const Script& script, const ScriptInput& input) {
  Session session(input);
  const Status ran = run_in_sandbox(script, input.limits, [&](std::string_view function, Arguments arguments) {
    return session.answer(function, arguments);
  });
  if (!ran) return ran.error();
  return session.take();
}

}  // namespace d3map::lua
