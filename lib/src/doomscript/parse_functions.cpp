#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "doomscript/parser.hpp"

namespace d3map::doomscript {
namespace {

std::string prototype_text(const Symbol& function) {
  std::string types;
  for (const TypedName& parameter : function.parameters)
    types.append(types.empty() ? "" : ", ").append(name_of(parameter.type));
  return quote(fmt::format("{} {}({})", name_of(function.type), function.name, types));
}

bool has_unknown_type(const Symbol& function) {
  return function.type.is_unknown() ||
         std::ranges::any_of(function.parameters, [](const TypedName& each) { return each.type.is_unknown(); });
}

}  // namespace

void Parser::event_declaration() {
  Symbol declared{.kind = DeclarationKind::event, .name = {}, .type = type_name()};
  const Token name = cursor_.expect_name("the name of an event");
  declared.name = name.text;
  const Event* event = find_event(context_.profile, name.text);
  if (context_.dialect.predeclares_events) {
    // The Dark Mod skips to the semicolon when it dislikes a declaration.
    if (event == nullptr)
      context_.add(ProblemKind::unknown_event, name.used,
                   fmt::format("the game is not known to have an event {}", quote(name.text)));
    if (event != nullptr) cursor_.expect("(");
    while (!cursor_.at_end() && !cursor_.take(";")) cursor_.advance();
    return;
  }
  cursor_.expect("(");
  declared.parameters = parameters();
  cursor_.expect_semicolon();

  if (context_.dialect.is_compiler_known && context_.knows_all_names()) {
    if (event == nullptr) {
      context_.type_error(name.used, fmt::format("the game has no event {}", quote(name.text)));
    } else if (const Symbol real = symbol_of_event(*event); signature_of(real) != signature_of(declared)) {
      context_.type_error(name.used, fmt::format("the game's event is {}", prototype_text(real)));
      declared = real;
    }
  }
  const Symbol* existing = symbols_.find_type_name(name.text);
  if (existing == nullptr) {
    symbols_.add(std::move(declared));
  } else if (existing->kind != DeclarationKind::event) {
    report_clash(*existing, name.used);
  }
}

void Parser::qualified_function(const Symbol* scope, Type result, const Token& owner, Span start) {
  const Symbol* found = symbols_.find(scope, owner.text);
  if (found != nullptr && found->kind == DeclarationKind::variable && found->type.object != nullptr)
    found = found->type.object;
  if (found == nullptr || (found->kind != DeclarationKind::object && found->kind != DeclarationKind::name_space)) {
    report_unknown(ProblemKind::invalid, owner, fmt::format("{} is not an object or a namespace", quote(owner.text)),
                   scope);
    context_.lose_text();
    found = symbols_.add(
        {.kind = DeclarationKind::object, .name = std::string(owner.text), .scope = scope, .is_assumed = true});
  }
  const Token name = cursor_.expect_name("the name of a function");
  cursor_.expect("(");
  function(found, result, name, start);
}

std::vector<TypedName> Parser::parameters() {
  std::vector<TypedName> list;
  if (cursor_.take(")")) return list;
  do {
    const Type type = type_name();
    if (type.kind == Kind::none && cursor_.is(")")) {
      context_.syntax_error(cursor_.previous().used, "write () for a function without parameters");
      break;
    }
    list.push_back({type, std::string(cursor_.expect_name("the name of a parameter").text)});
  } while (cursor_.take(","));
  cursor_.expect(")");
  return list;
}

void Parser::function(const Symbol* scope, Type result, const Token& name, Span start) {
  const Symbol written{DeclarationKind::function, std::string(name.text), scope, result, parameters()};
  const Symbol* symbol = symbols_.find(scope, name.text);
  const bool is_same = symbol != nullptr && symbol->is_callable() && signature_of(*symbol) == signature_of(written);
  if (is_same) {
    if (symbol->kind == DeclarationKind::function && !without_body_.contains(symbol))
      context_.type_error(name.used, fmt::format("the function {} has been defined before", quote(name.text)));
  } else {
    const bool is_first = symbol == nullptr;
    if (!is_first && without_body_.erase(symbol) != 0) {
      if (!has_unknown_type(*symbol) && !has_unknown_type(written))
        context_.type_error(name.used,
                            fmt::format("{} was declared before as {}", quote(name.text), prototype_text(*symbol)));
    } else if (!is_first) {
      report_clash(*symbol, name.used);
    }
    symbol = symbols_.add(written);
    without_body_.insert(symbol);
    if (is_first) prototypes_.emplace_back(symbol, name.used);
  }
  if (!cursor_.is("{")) {
    if (cursor_.take(";")) return;
    if (cursor_.is("}")) return cursor_.expect_semicolon();
    cursor_.fail_expecting("'{' or ';'");
  }
  without_body_.erase(symbol);
  note_definition(*symbol, name.used);
  function_body(*symbol, written.parameters, name.used, start);
}

void Parser::function_body(const Symbol& function, const std::vector<TypedName>& written, Span name, Span start) {
  Body body;
  body.function = &function;

  body.braces_outside = cursor_.open_braces();
  body.indent = context_.place_of(start).column;
  Body* const outer = std::exchange(body_, &body);

  const Symbol* object = own_object();
  if (object != nullptr)
    declare_variable(nullptr, object->is_assumed ? Type{} : Type{Kind::object, object}, "self", name);
  const Symbol* namesake = symbols_.find_namesake(function);
  const bool is_lent = namesake->parameters.size() == written.size() && context_.dialect.is_compiler_known &&
                       !has_unknown_type(function);
  for (std::size_t index = 0; index < written.size(); ++index) {
    const std::string& known_as = is_lent ? namesake->parameters[index].name : written[index].name;
    if (!known_as.empty()) declare_variable(nullptr, written[index].type, known_as, name);
    if (known_as != written[index].name) body.renamed.push_back(written[index].name);
  }
  cursor_.advance();
  if (!statements_until_brace() && !body.is_cut_short) {
    if (body.likely_end) {
      report_missing_brace(*body.likely_end);
    } else {
      context_.syntax_error(
          cursor_.previous().used,
          fmt::format("the file ends inside the function {}; a '}}' is missing", quote(function.name)));
    }
  }
  body_ = outer;
}

void Parser::report_missing_brace(Span at) {
  context_.syntax_error(at, fmt::format("a '}}' is missing: the function {} is not closed before this declaration",
                                        quote(body_->function->name)));
}

void Parser::report_missing_bodies() {
  if (context_.has_lost_text()) return;
  for (const auto& [symbol, at] : prototypes_)
    if (without_body_.contains(symbol))
      context_.type_error(at, fmt::format("the function {} is declared, but never gets a body", quote(symbol->name)));
}

}  // namespace d3map::doomscript
