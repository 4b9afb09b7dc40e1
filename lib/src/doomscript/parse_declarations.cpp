#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "doomscript/limits.hpp"
#include "doomscript/parser.hpp"

namespace d3map::doomscript {

void Parser::parse_file() {
  while (cursor_.resume()) {
    // A fault may have left braces uncounted.
    cursor_.assume_open_braces(0);
    guarded_declaration(nullptr, false);
  }
  report_missing_bodies();
}

void Parser::guarded_declaration(const Symbol* scope, bool is_member) {
  const std::size_t braces = cursor_.open_braces();
  const Span start = cursor_.token().used;
  try {
    is_member ? member(scope) : declaration(scope);
  } catch (const SyntaxFault&) {
    context_.lose_text();
    body_ = nullptr;
    // The next declaration is taken to start a line with a type, and to be indented no more than this one.
    const std::uint32_t indent = context_.place_of(start).column;
    for (bool has_moved = cursor_.token().used.begin != start.begin; !cursor_.at_end(); has_moved = true) {
      const Token& token = cursor_.token();
      if (cursor_.open_braces() <= braces) {
        if (braces > 0 && token.is_punctuation("}")) break;
        if (has_moved && token.lines_crossed > 0 &&
            (type_at_cursor() || cursor_.is("namespace") || cursor_.is("scriptEvent")) &&
            context_.place_of(token.used).column <= (braces == 0 ? 1 : indent))
          break;
      }
      cursor_.advance();
    }
  }
}

/// Returns whether the closing brace was found.
bool Parser::declarations_until_brace(const Symbol* scope, bool is_object) {
  const Span open = cursor_.token().used;
  const Nesting nesting(depth_, context_, open);
  cursor_.expect("{");
  if (is_object && cursor_.is("}"))
    context_.type_error(cursor_.token().used, "the game refuses an object without members; put a ';' in it");
  while (!cursor_.take("}")) {
    if (cursor_.at_end()) {
      // The game lets the end of the last file close a namespace.
      const bool is_refused = is_object || cursor_.is_at_end_of_include();
      context_.add(is_refused ? ProblemKind::invalid : ProblemKind::trap, open,
                   fmt::format("the '{{' of {} is never closed", quote(scope->name)));
      return false;
    }
    guarded_declaration(scope, is_object);
    if (std::exchange(is_object_cut_short_, false)) return false;
  }
  return true;
}

void Parser::declaration(const Symbol* scope) {
  if (cursor_.take(";") || skip_unknown_macro()) return;
  const Span start = cursor_.token().used;
  if (cursor_.take("namespace")) return namespace_definition(scope);
  if (cursor_.take("object")) return object_definition(scope);
  if (cursor_.take("scriptEvent")) {
    if (scope != nullptr) context_.type_error(start, "an event cannot be declared inside a namespace");
    return event_declaration();
  }
  if (cursor_.is("}")) cursor_.fail(start, "this '}' closes nothing");
  if (!type_at_cursor() && (cursor_.token().kind != TokenKind::name || cursor_.peek().kind != TokenKind::name))
    cursor_.fail_expecting("a declaration (statements belong inside a function)");
  const Type type = type_name();
  const Token name = cursor_.expect_name("a name");
  if (cursor_.take("::")) return qualified_function(scope, type, name, start);
  if (cursor_.take("(")) return function(scope, type, name, start);
  variables(scope, type, name);
}

/// Without the game, a word in capitals where a declaration should start may be a macro that makes one.
bool Parser::skip_unknown_macro() {
  const Token& token = cursor_.token();
  if (context_.knows_all_names() || token.kind != TokenKind::name || type_at_cursor()) return false;
  if (!is_in_capitals(token.text)) return false;
  const Token& next = cursor_.peek();
  if (next.kind == TokenKind::name && next.lines_crossed == 0 && !built_in_type(next.text)) return false;
  cursor_.advance();
  for (std::size_t open = cursor_.take("(") ? 1 : 0; open > 0 && !cursor_.at_end(); cursor_.advance()) {
    if (cursor_.is("(")) ++open;
    if (cursor_.is(")")) --open;
  }
  context_.lose_text();
  return true;
}

void Parser::namespace_definition(const Symbol* scope) {
  const Token name = cursor_.expect_name("the name of a namespace");
  const Symbol* space = symbols_.find(scope, name.text);
  if (space == nullptr || space->kind != DeclarationKind::name_space) {
    if (space != nullptr && !space->is_assumed) report_clash(*space, name.used);
    if (depth_of(scope) >= max_nesting)
      context_.give_up(name.used, fmt::format("this is nested more than {} deep", max_nesting));
    space = symbols_.add({.kind = DeclarationKind::name_space, .name = std::string(name.text), .scope = scope});
  }
  declarations_until_brace(space, false);
}

void Parser::object_definition(const Symbol* scope) {
  const Token name = cursor_.expect_name("the name of an object");
  if (const Symbol* existing = symbols_.find_type_name(name.text)) report_clash(*existing, name.used);
  Type base{Kind::object};
  if (cursor_.take(":")) {
    base = type_name();
    if (!base.is_unknown() && base.kind != Kind::object) {
      context_.type_error(cursor_.previous().used, fmt::format("an object cannot inherit from {}", describe(base)));
      base = {};
    }
    if (depth_of(base.object) >= max_nesting)
      context_.give_up(name.used, fmt::format("this object has more than {} bases", max_nesting));
    // What the base would have declared is unknown too.
    if (base.is_unknown() && context_.knows_all_names()) context_.lose_text();
  }
  const Symbol* object = symbols_.add({DeclarationKind::object, std::string(name.text), scope, base});
  note_definition(*object, name.used);
  if (declarations_until_brace(object, true)) cursor_.expect_semicolon();
}

void Parser::member(const Symbol* object) {
  if (cursor_.take(";") || skip_unknown_macro()) return;
  const Span start = cursor_.token().used;
  const Type type = type_name();
  const Token name = cursor_.expect_name("the name of a field or method");
  if (cursor_.take("(")) return function(object, type, name, start);
  if (cursor_.take("::")) {
    context_.syntax_error(
        start, fmt::format("a '}};' is missing: the object {} is not closed before this method", quote(object->name)));
    is_object_cut_short_ = true;
    cursor_.assume_open_braces(std::max<std::size_t>(cursor_.open_braces(), 1) - 1);
    return qualified_function(object->scope, type, name, start);
  }
  symbols_.add({DeclarationKind::field, std::string(name.text), object, type});
  if (cursor_.is("=")) cursor_.fail(cursor_.token().used, "a field cannot be given a value here; set it in init()");
  if (cursor_.is(",")) cursor_.fail(cursor_.token().used, "each field needs a declaration of its own");
  cursor_.expect_semicolon();
}

void Parser::variables(const Symbol* scope, Type type, Token name) {
  for (;; name = cursor_.expect_name("a name")) {
    declare_variable(scope, type, name.text, name.used);
    if (cursor_.take("=")) body_ != nullptr ? local_initialiser(type, name) : global_initialiser(type);
    if (!cursor_.take(",")) break;
  }
  cursor_.expect_semicolon();
}

void Parser::declare_variable(const Symbol* scope, Type type, std::string_view name, Span at) {
  const Symbol* existing = body_ != nullptr ? find_in_body(name) : symbols_.find(scope, name);
  if (existing != nullptr) {
    report_clash(*existing, at);
    // Later uses may mean either of the two.
    if (existing->type != type || existing->kind != DeclarationKind::variable) type = {};
  }
  Symbol variable{DeclarationKind::variable, std::string(name), scope, type};
  if (body_ == nullptr) {
    symbols_.add(std::move(variable));
    return;
  }
  std::vector<Symbol> all = parts_of_vector(variable);
  all.push_back(std::move(variable));
  for (Symbol& symbol : all) {
    const Symbol& local = body_->storage.emplace_back(std::move(symbol));
    body_->locals[local.name] = &local;
  }
}

void Parser::global_initialiser(Type type) {
  const Span at = cursor_.token().used;
  const bool is_negated = cursor_.token().is_punctuation("-") && cursor_.take("-");
  constexpr std::string_view only_literals = "outside a function, a variable's value must be a single literal";
  if (cursor_.token().kind == TokenKind::name && !context_.knows_all_names()) {
    expression();
    return;
  }
  if (!cursor_.token().is_literal()) cursor_.fail(at, std::string(only_literals));
  const Type given = literal().type;
  if (is_negated && given.kind != Kind::number) {
    context_.type_error(at, "outside a function, only a number can be negated");
  } else if (type.kind == Kind::boolean) {
    context_.type_error(at, "a boolean outside a function cannot be given a value; use a float, or set it in main()");
  } else if (!type.is_unknown() && given != type) {
    context_.type_error(at, fmt::format("the variable is {}, but its value is {}", describe(type), describe(given)));
  }
  if (level_of_operator(cursor_.token().text) != 0) cursor_.fail(cursor_.token().used, std::string(only_literals));
}

void Parser::local_initialiser(Type type, const Token& name) {
  const Span at = cursor_.token().used;
  const Value value = expression();
  if (!can_initialise(type, value.type)) {
    context_.type_error(
        at, fmt::format("{} is {}, but its value is {}", quote(name.text), describe(type), describe(value.type)));
  } else if (value.symbol != nullptr && value.symbol->is_vector_part && !value.symbol->is_member() &&
             context_.dialect.refuses_vector_part_as_initialiser) {
    context_.type_error(at,
                        fmt::format("the game cannot initialise a variable from a part of a vector; declare {} first, "
                                    "then assign it",
                                    quote(name.text)));
  }
}

void Parser::note_definition(const Symbol& symbol, Span name) {
  Declaration declared = to_declaration(symbol);
  // Each definition repeats the names of its scopes, which could otherwise outgrow the script many times over.
  context_.count_text(declared.scope.size(), name);
  context_.report.definitions.push_back({std::move(declared), context_.place_of(name)});
}

void Parser::report_clash(const Symbol& existing, Span at) {
  std::string_view what = "a variable";
  switch (existing.kind) {
    case DeclarationKind::name_space: what = "a namespace"; break;
    case DeclarationKind::object: what = "an object"; break;
    case DeclarationKind::field: what = "a field"; break;
    case DeclarationKind::function: what = "a function"; break;
    case DeclarationKind::event: what = "an event of the game"; break;
    case DeclarationKind::variable: break;
  }
  const bool is_local = body_ != nullptr && body_->locals.contains(existing.name);
  context_.type_error(at, fmt::format("{} is already the name of {}{}", quote(existing.name), what,
                                      is_local ? " in this function; a variable lasts to the function's end" : ""));
}

}  // namespace d3map::doomscript
