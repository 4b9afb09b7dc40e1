// Parses and checks types in one pass, as the game does: what a token means depends on what is declared before it.
// The parts are in parse_declarations.cpp, parse_functions.cpp, parse_statements.cpp, parse_expressions.cpp and
// parse_names.cpp.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "doomscript/cursor.hpp"
#include "doomscript/symbols.hpp"

namespace d3map::doomscript {

class Parser {
 public:
  Parser(Context& context, Preprocessor& preprocessor, Symbols& symbols)
      : context_(context), symbols_(symbols), cursor_(context, preprocessor) {}

  void parse_file();

 private:
  struct Value {
    Type type = {};
    /// The symbol that the expression only names.
    const Symbol* symbol = nullptr;
    /// The value of a constant float.
    std::optional<float> constant = {};
    /// The operator that is applied last, unless brackets enclose it.
    std::string_view last_operator = {};
    bool is_field = false;
    /// It ends in a name or a call that is unknown, and so may be one of an absent game's macros.
    bool may_be_macro = false;
  };
  enum class Loop : std::uint8_t { none, tested_first, tested_last };
  /// The function whose body is being read.
  struct Body {
    const Symbol* function = nullptr;
    std::size_t braces_outside = 0;
    std::uint32_t indent = 0;
    std::unordered_map<std::string_view, const Symbol*> locals;
    std::deque<Symbol> storage;
    /// Parameters that the game does not know by the name that they have here.
    std::vector<std::string> renamed;
    Loop loop = Loop::none;
    /// The first `type object::method()` in this body that is not indented. The game allows it there, but if the body
    /// is never closed, this is where its brace belongs.
    std::optional<Span> likely_end;
    /// The next function has begun, so a closing brace was left out.
    bool is_cut_short = false;
  };

  bool declarations_until_brace(const Symbol* scope, bool is_object);
  void guarded_declaration(const Symbol* scope, bool is_member);
  void declaration(const Symbol* scope);
  bool skip_unknown_macro();
  void namespace_definition(const Symbol* scope);
  void object_definition(const Symbol* scope);
  void member(const Symbol* object);
  void variables(const Symbol* scope, Type type, Token name);
  void declare_variable(const Symbol* scope, Type type, std::string_view name, Span at);
  void global_initialiser(Type type);
  void local_initialiser(Type type, const Token& name);
  void note_definition(const Symbol& symbol, Span name);
  void report_clash(const Symbol& existing, Span at);

  void event_declaration();
  void qualified_function(const Symbol* scope, Type result, const Token& owner, Span start);
  void function(const Symbol* scope, Type result, const Token& name, Span start);
  std::vector<TypedName> parameters();
  void function_body(const Symbol& function, const std::vector<TypedName>& written, Span name, Span start);
  void report_missing_brace(Span at);
  void report_missing_bodies();

  bool statements_until_brace();
  void guarded_statement();
  void statement();
  void block();
  void condition();
  void loop_body(Loop loop);
  void for_statement();
  void jump_statement();
  void return_statement();
  void local_declaration();
  void expression_statement();

  Value expression(int loosest = logic_level);
  Value binary(const Value& left, const Token& mark, const Value& right);
  void check_grouping(const Value& left, const Token& mark);
  Value postfix();
  Value term();
  Value literal();
  Value unary();
  Value thread_call();

  std::optional<Type> type_at_cursor() const;
  Type type_name();
  Value named_value();
  Value value_of(const Symbol& symbol) const;
  Value member_of(const Value& receiver);
  void report_unknown_member(const Value& receiver, const Token& name);
  Value call(const Value& callee, const Token& name);
  Value arguments(const Symbol* callee, const Token& name);
  const Symbol* find_in_body(std::string_view name) const;
  const Symbol* own_object() const;
  /// Reports a name once, and only if it is sure to be undeclared.
  void report_unknown(ProblemKind kind, const Token& name, std::string message, const Symbol* scope);

  Context& context_;
  Symbols& symbols_;
  Cursor cursor_;
  Body* body_ = nullptr;
  std::size_t depth_ = 0;
  /// `thread` has been read, and its call has not.
  bool awaits_thread_call_ = false;
  /// A method's definition has begun among an object's members, so the object's brace was left out.
  bool is_object_cut_short_ = false;
  std::vector<std::pair<const Symbol*, Span>> prototypes_;
  std::unordered_set<const Symbol*> without_body_;
  std::set<std::string_view> unknown_names_;
};

}  // namespace d3map::doomscript
