// Names, members and calls.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/suggest.hpp"
#include "doomscript/limits.hpp"
#include "doomscript/mentions.hpp"
#include "doomscript/parser.hpp"

namespace d3map::doomscript {

std::optional<Type> Parser::type_at_cursor() const {
  const std::string_view word = cursor_.token().text;
  if (cursor_.token().kind == TokenKind::damaged) return std::nullopt;
  if (const std::optional<Type> built_in = built_in_type(word)) return built_in;
  const Symbol* object = symbols_.find_type_name(word);
  if (object == nullptr || object->kind != DeclarationKind::object) return std::nullopt;
  return Type{Kind::object, object};
}

Type Parser::type_name() {
  if (const std::optional<Type> type = type_at_cursor()) {
    cursor_.advance();
    return *type;
  }
  const Token name = cursor_.expect_name("a type");
  if (name.text == "int" || name.text == "bool") {
    context_.type_error(
        name.used, fmt::format("{} is not a type; use {}", quote(name.text), name.text == "int" ? "float" : "boolean"));
  } else {
    report_unknown(ProblemKind::invalid, name, fmt::format("{} is not a type", quote(name.text)), nullptr);
  }
  return {};
}

const Symbol* Parser::own_object() const {
  return body_ != nullptr && body_->function->is_member() ? body_->function->scope : nullptr;
}

const Symbol* Parser::find_in_body(std::string_view name) const {
  if (body_ == nullptr) return symbols_.find(nullptr, name);
  if (const auto local = body_->locals.find(name); local != body_->locals.end()) return local->second;
  return symbols_.find(own_object() != nullptr ? own_object()->scope : body_->function->scope, name);
}

void Parser::report_unknown(ProblemKind kind, const Token& name, std::string message, const Symbol* scope) {
  if (!context_.knows_all_names() || !unknown_names_.insert(name.text).second) return;
  // Only the first few get a suggestion, since each costs a pass over all names. A short name is near to too many.
  if (unknown_names_.size() <= max_errors && name.text.size() > 2) {
    base::Suggestion suggestion(name.text);
    for (const std::string_view other : symbols_.names_near(scope))
      if (other != name.text) suggestion.offer(other);
    if (body_ != nullptr)
      for (const Symbol& local : body_->storage)
        if (local.name != name.text) suggestion.offer(local.name);
    if (const std::optional<std::string_view> best = suggestion.best())
      message += fmt::format("; did you mean {}?", quote(*best));
  }
  if (kind == ProblemKind::invalid) return context_.type_error(name.used, std::move(message));
  context_.add(kind, name.used, std::move(message));
}

Parser::Value Parser::value_of(const Symbol& symbol) const {
  if (symbol.is_callable()) return {.type = {Kind::function}, .symbol = &symbol};
  if (symbol.kind == DeclarationKind::object) return {.type = {Kind::object, &symbol}};
  return {.type = symbol.type, .symbol = &symbol, .is_field = symbol.kind == DeclarationKind::field};
}

Parser::Value Parser::named_value() {
  Token name = cursor_.advance();
  const Symbol* symbol = find_in_body(name.text);
  const Symbol* scope = body_ != nullptr ? body_->function->scope : nullptr;
  if (symbol == nullptr && own_object() != nullptr) {
    symbol = symbols_.find_member(own_object(), name.text);
    if (symbol != nullptr && symbol->is_callable()) return arguments(symbol, name);
    if (symbol != nullptr && (cursor_.take("++") || cursor_.take("--"))) {
      if (!symbol->type.is_unknown() && symbol->type.kind != Kind::number)
        context_.type_error(
            name.used, fmt::format("{} does not work on {}", quote(cursor_.previous().text), describe(symbol->type)));
      // The game gives the object as the result, not the field.
      return {.type = {Kind::object, own_object()}};
    }
  }
  bool is_qualified = false;
  while (symbol != nullptr && symbol->kind == DeclarationKind::name_space) {
    cursor_.expect("::");
    name = cursor_.expect_name("a name");
    scope = symbol;
    symbol = symbols_.find(scope, name.text);
    is_qualified = true;
  }
  if (symbol != nullptr && !symbol->is_assumed) {
    if (symbol->kind == DeclarationKind::object && cursor_.is("::"))
      cursor_.fail(name.used, "a method cannot be called through its object's name, not even that of a base");
    return value_of(*symbol);
  }

  if (body_ != nullptr && std::ranges::count(body_->renamed, name.text) != 0) {
    report_unknown(ProblemKind::invalid, name,
                   fmt::format("the game does not know the parameter {}: it takes the names from the first function "
                               "declared with this name and these types",
                               quote(name.text)),
                   scope);
  } else if (context_.dialect.predeclares_events && own_object() != nullptr && !is_qualified && cursor_.is("(")) {
    report_unknown(ProblemKind::unknown_event, name,
                   fmt::format("{} is no function, method or known event", quote(name.text)), scope);
  } else {
    report_unknown(ProblemKind::invalid, name, fmt::format("{} is not declared before this line", quote(name.text)),
                   scope);
  }
  for (; cursor_.take("::"); is_qualified = true) name = cursor_.expect_name("a name");
  if (!context_.knows_all_names() && is_in_capitals(name.text) && cursor_.token().kind == TokenKind::string)
    return literal();
  // A method's result can take a member, so the call is read here.
  if (cursor_.is("(")) arguments(nullptr, name);
  return {.may_be_macro = !is_qualified && (!context_.knows_all_names() || cursor_.is("{"))};
}

Parser::Value Parser::member_of(const Value& receiver) {
  const Token name = cursor_.expect_name("the name of an event, method or field");
  const Kind kind = receiver.type.kind;
  if (kind != Kind::unknown && kind != Kind::none && kind != Kind::entity && kind != Kind::object) {
    const bool means_part = kind == Kind::vector && (name.text == "x" || name.text == "y" || name.text == "z");
    context_.type_error(name.used,
                        fmt::format("{} has no members{}", describe(receiver.type),
                                    means_part ? fmt::format("; a part of the vector v is v_{}", name.text) : ""));
    return cursor_.is("(") ? arguments(nullptr, name) : Value{};
  }
  const Symbol* symbol = nullptr;
  if (kind != Kind::unknown)
    symbol = kind == Kind::object ? symbols_.find_member(receiver.type.object, name.text) : find_in_body(name.text);
  // A variable of unknown type may be the outcome of a clash that has been reported.
  if (symbol == nullptr || (symbol->type.is_unknown() && symbol->kind == DeclarationKind::variable)) {
    if (symbol == nullptr && kind != Kind::unknown) report_unknown_member(receiver, name);
    return cursor_.is("(") ? arguments(nullptr, name) : Value{};
  }

  if (symbol->kind == DeclarationKind::field) {
    if (std::exchange(awaits_thread_call_, false))
      context_.type_error(name.used,
                          "'thread' cannot reach a method through a field; store the object in a variable first");
    return value_of(*symbol);
  }
  if (symbol->kind == DeclarationKind::event) {
    const Event* event = find_event(context_.profile, name.text);
    if (kind == Kind::none && event != nullptr && !event->is_of_sys)
      context_.type_error(name.used, fmt::format("{} is an event of entities, not of sys", quote(name.text)));
  } else if (symbol->kind != DeclarationKind::function || !symbol->is_member()) {
    context_.type_error(name.used, fmt::format("{} is a {} here, not an event or a member", quote(name.text),
                                               symbol->is_callable() ? "plain function" : "variable or a type"));
    return cursor_.is("(") ? arguments(nullptr, name) : Value{};
  }
  return arguments(symbol, name);
}

void Parser::report_unknown_member(const Value& receiver, const Token& name) {
  const Symbol* elsewhere = symbols_.find_type_name(name.text);
  const bool is_object = receiver.type.kind == Kind::object;
  if (!is_object && elsewhere != nullptr && elsewhere->is_member())
    return report_unknown(ProblemKind::invalid, name,
                          fmt::format("{} is a method of {}, and needs a variable of that type", quote(name.text),
                                      quote(elsewhere->scope->name)),
                          nullptr);
  const bool may_be_newer = context_.dialect.predeclares_events && cursor_.is("(");
  report_unknown(may_be_newer ? ProblemKind::unknown_event : ProblemKind::invalid, name,
                 is_object ? fmt::format("{} is no member of {} and no known event", quote(name.text),
                                         quote(name_of(receiver.type)))
                           : fmt::format("{} is no known event", quote(name.text)),
                 receiver.type.object);
}

Parser::Value Parser::call(const Value& callee, const Token& name) {
  if (callee.type.kind != Kind::function || callee.symbol == nullptr) {
    if (!callee.type.is_unknown())
      context_.type_error(name.used,
                          fmt::format("{} cannot be called; is an operator or a ';' missing?", describe(callee.type)));
    return arguments(nullptr, name);
  }
  if (callee.symbol->kind == DeclarationKind::event && own_object() == nullptr) {
    const Event* event = find_event(context_.profile, name.text);
    context_.type_error(name.used, fmt::format("the event {} needs {} before it", quote(callee.symbol->name),
                                               event != nullptr && event->is_of_sys ? "'sys.'" : "an entity and '.'"));
  }
  return arguments(callee.symbol, name);
}

Parser::Value Parser::arguments(const Symbol* callee, const Token& name) {
  const bool is_event = callee != nullptr && callee->kind == DeclarationKind::event;
  if (std::exchange(awaits_thread_call_, false) && is_event)
    context_.type_error(name.used,
                        fmt::format("{} is an event, and only a function can be a thread", quote(name.text)));
  cursor_.expect("(");
  if (cursor_.token().kind == TokenKind::string && cursor_.is(")") && callee != nullptr && !callee->parameters.empty())
    cursor_.fail(cursor_.token().used, "the game takes this string for a bracket; put it in brackets of its own");
  std::vector<Argument> given;
  if (!cursor_.take(")")) {
    do {
      const Token first = cursor_.token();
      const Type type = expression().type;
      given.push_back({first, cursor_.previous().text.data() == first.text.data()});
      if (callee == nullptr || given.size() > callee->parameters.size()) continue;
      const Type wanted = callee->parameters[given.size() - 1].type;
      if (!can_pass(wanted, type))
        context_.type_error(first.used, fmt::format("argument {} of {} must be {}, not {}", given.size(),
                                                    quote(callee->name), describe(wanted), describe(type)));
    } while (cursor_.take(","));
    if (!cursor_.take(")")) cursor_.fail_expecting("',' or ')'");
  }
  if (is_event || callee == nullptr) note_event_call(context_, name.text, given);
  if (callee == nullptr) return {};
  const std::size_t count = callee->parameters.size();
  if (given.size() != count)
    context_.type_error(name.used, fmt::format("{} takes {} argument{}, not {}", quote(callee->name), count,
                                               count == 1 ? "" : "s", given.size()));
  return {.type = callee->type};
}

}  // namespace d3map::doomscript
