#include <fmt/format.h>

#include <utility>

#include "doomscript/parser.hpp"

namespace d3map::doomscript {

/// Returns whether the closing brace was found.
bool Parser::statements_until_brace() {
  while (!body_->is_cut_short && !cursor_.at_end()) {
    if (cursor_.take("}")) return true;
    guarded_statement();
  }
  return false;
}

void Parser::guarded_statement() {
  const std::size_t braces = cursor_.open_braces();
  const Span start = cursor_.token().used;
  const bool is_for = cursor_.is("for");
  Body* const body = body_;
  const Loop loop = body->loop;
  try {
    statement();
  } catch (const SyntaxFault&) {
    body_ = body;
    body->loop = loop;
    awaits_thread_call_ = false;
    // The statement is taken to end with its semicolon or block, or before a line that declares something.
    for (bool has_moved = cursor_.token().used.begin != start.begin; !cursor_.at_end(); has_moved = true) {
      const bool is_level = cursor_.open_braces() <= braces;
      const bool starts_line = has_moved && cursor_.token().lines_crossed > 0;
      if (is_level && (cursor_.is("}") || (starts_line && type_at_cursor()))) return;
      const Token skipped = cursor_.advance();
      if (built_in_type(skipped.text) && cursor_.token().kind == TokenKind::name)
        unknown_names_.insert(cursor_.token().text);
      const bool ends_part = skipped.is_punctuation("}") ||
                             (skipped.is_punctuation(";") && (!is_for || cursor_.token().lines_crossed > 0));
      if (ends_part && cursor_.open_braces() <= braces && !cursor_.is("else")) return;
    }
  }
}

void Parser::statement() {
  const Nesting nesting(depth_, context_, cursor_.token().used);
  if (cursor_.take(";")) return;
  if (cursor_.is("{")) return block();
  if (cursor_.take("return")) return return_statement();
  if (cursor_.take("for")) return for_statement();
  if (cursor_.is("break") || cursor_.is("continue")) return jump_statement();
  if (cursor_.take("while")) {
    condition();
    return loop_body(Loop::tested_first);
  }
  if (cursor_.take("do")) {
    loop_body(Loop::tested_last);
    if (body_->is_cut_short) return;
    cursor_.expect("while");
    condition();
    return cursor_.expect_semicolon();
  }
  // A chain of `else if` is read in a loop, since it may be longer than the limit of nesting.
  while (cursor_.take("if")) {
    condition();
    statement();
    if (body_->is_cut_short || !cursor_.take("else")) return;
    if (!cursor_.is("if")) return statement();
  }
  if (cursor_.is("namespace") || cursor_.is("scriptEvent") || type_at_cursor()) return local_declaration();
  expression_statement();
}

void Parser::block() {
  const Token open = cursor_.advance();
  if (cursor_.is("}")) context_.type_error(open.used, "the game refuses an empty block; put a ';' in it, or remove it");
  statements_until_brace();
}

void Parser::condition() {
  cursor_.expect("(");
  expression();
  cursor_.expect(")");
}

void Parser::loop_body(Loop loop) {
  const Loop outer = std::exchange(body_->loop, loop);
  statement();
  body_->loop = outer;
}

void Parser::for_statement() {
  const auto expressions_until = [&](std::string_view end) {
    if (cursor_.take(end)) return;
    do expression();
    while (cursor_.take(","));
    cursor_.expect(end);
  };
  cursor_.expect("(");
  if (cursor_.token().kind == TokenKind::name && built_in_type(cursor_.token().text) &&
      cursor_.peek().kind == TokenKind::name) {
    context_.syntax_error(cursor_.token().used,
                          "a variable cannot be declared inside 'for'; declare it before the loop");
    const Type type = type_name();
    if (find_in_body(cursor_.token().text) == nullptr)
      declare_variable(nullptr, type, cursor_.token().text, cursor_.token().used);
  }
  expressions_until(";");
  if (cursor_.token().is_punctuation(";")) {
    context_.syntax_error(cursor_.token().used, "the condition of 'for' cannot be left out; write 1");
  } else {
    expression();
  }
  cursor_.expect(";");
  expressions_until(")");
  loop_body(Loop::tested_first);
}

void Parser::jump_statement() {
  const Token word = cursor_.advance();
  if (body_->loop == Loop::none)
    context_.type_error(word.used, fmt::format("{} is not inside a loop", quote(word.text)));
  if (body_->loop == Loop::tested_last && word.text == "continue")
    context_.add(ProblemKind::trap, word.used,
                 "'continue' in a 'do' loop starts it again without testing its condition");
  cursor_.expect_semicolon();
}

void Parser::return_statement() {
  const Symbol& function = *body_->function;
  const Span at = cursor_.is(";") ? cursor_.previous().used : cursor_.token().used;
  const Type given = cursor_.is(";") ? Type{Kind::none} : expression().type;
  if (!can_return(function.type, given))
    context_.type_error(
        at, fmt::format("{} must return {}, not {}", quote(function.name), describe(function.type), describe(given)));
  cursor_.expect_semicolon();
}

void Parser::local_declaration() {
  const Token first = cursor_.token();
  if (first.kind == TokenKind::entity && cursor_.peek().kind != TokenKind::name)
    cursor_.fail(first.used, fmt::format("the game takes this entity for the type {}; rename it, or use sys.getEntity",
                                         quote(first.text)));

  Type type;
  Token name;
  const bool is_variable_type = !cursor_.is("namespace") && !cursor_.is("scriptEvent") && !cursor_.is("object");
  if (is_variable_type) {
    type = type_name();
    name = cursor_.expect_name("a name");
    if (!cursor_.is("(") && !cursor_.is("::")) return variables(nullptr, type, name);
  }
  const Symbol* scope = own_object() != nullptr ? own_object()->scope : body_->function->scope;
  const bool lines_up = context_.place_of(first.used).column <= body_->indent;
  if (cursor_.take("::")) {
    if (lines_up && !body_->likely_end) body_->likely_end = first.used;
    return qualified_function(scope, type, name, first.used);
  }
  if (!lines_up) cursor_.fail(first.used, "only variables can be declared inside a function");

  // This lines up with the function that it seems to be in, so that one lacks a brace.
  report_missing_brace(body_->likely_end.value_or(first.used));
  body_->is_cut_short = true;
  cursor_.assume_open_braces(body_->braces_outside);
  if (!is_variable_type) return;
  cursor_.advance();
  function(scope, type, name, first.used);
}

void Parser::expression_statement() {
  const Token first = cursor_.token();
  if (first.kind == TokenKind::name && first.text == "else" && find_in_body("else") == nullptr)
    cursor_.fail(first.used, "this 'else' follows no 'if'; look for a stray ';' or missing braces before it");
  const bool starts_with_two_names = first.kind == TokenKind::name && first.text != "thread" &&
                                     cursor_.peek().kind == TokenKind::name && cursor_.peek().lines_crossed == 0;
  if (starts_with_two_names && find_in_body(first.text) == nullptr) {
    const Type type = type_name();
    // The second name may also start the body of an unknown macro's loop.
    const Token& after = cursor_.peek();
    const bool is_new = find_in_body(cursor_.token().text) == nullptr;
    if (is_new && (after.text == ";" || after.text == "=" || after.text == ","))
      return variables(nullptr, type, cursor_.advance());
    return loop_body(Loop::tested_first);
  }
  const Value value = expression();
  // A macro such as `eachFrame` may be the head of a loop, and one such as `waitUntil(x)` needs no semicolon.
  if (!value.may_be_macro) return cursor_.expect_semicolon();
  if (!cursor_.is("}") && !cursor_.is("else") && !cursor_.at_end()) loop_body(Loop::tested_first);
}

}  // namespace d3map::doomscript
