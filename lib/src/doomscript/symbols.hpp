#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "d3map/profile.hpp"
#include "doomscript/declarations.hpp"
#include "doomscript/events.hpp"
#include "doomscript/types.hpp"

namespace d3map::doomscript {

struct TypedName {
  Type type;
  std::string name;
};

/// The members mean what those of a Declaration do.
struct Symbol {
  DeclarationKind kind = DeclarationKind::variable;
  std::string name;
  /// A namespace or an object. It is null for a global.
  const Symbol* scope = nullptr;
  Type type = {};
  std::vector<TypedName> parameters = {};
  /// The `_x`, `_y` or `_z` of a vector.
  bool is_vector_part = false;
  /// An object or namespace that is used, but whose declaration was not read.
  bool is_assumed = false;

  bool is_callable() const { return kind == DeclarationKind::function || kind == DeclarationKind::event; }
  bool is_member() const { return scope != nullptr && scope->kind == DeclarationKind::object; }
};

/// The names of one compilation, on top of those of the compilations before it, which it never changes.
class Symbols {
 public:
  explicit Symbols(const Symbols* below) : below_(below) {}
  Symbols(const Symbols&) = delete;
  Symbols& operator=(const Symbols&) = delete;

  void add_built_ins(Profile profile);
  /// A vector brings its three parts.
  const Symbol* add(Symbol symbol);

  /// Looks in `scope`, then in the namespaces around it.
  const Symbol* find(const Symbol* scope, std::string_view name) const;
  /// As in the game, a global hides a member of a base, though not one of the object itself.
  const Symbol* find_member(const Symbol* object, std::string_view name) const;
  const Symbol* find_qualified(std::string_view name) const;
  /// The last object or function of this name in any scope. The game keeps both in one list of types.
  const Symbol* find_type_name(std::string_view name) const;
  /// The first function or event in any scope with this one's name and types. It lends its parameters' names.
  const Symbol* find_namesake(const Symbol& function) const;
  /// The names that find() and find_member() could give, for suggestions.
  std::vector<std::string_view> names_near(const Symbol* scope) const;

  /// Those of all layers but the lowest, which has what is built in.
  std::vector<Declaration> declarations() const;

 private:
  using ScopedName = std::pair<const Symbol*, std::string_view>;
  struct ScopedNameHash {
    std::size_t operator()(const ScopedName& key) const {
      return std::hash<const Symbol*>()(key.first) * 31 + std::hash<std::string_view>()(key.second);
    }
  };

  template <typename Table>
  const Symbol* look_up(Table Symbols::* table, const typename Table::key_type& key) const;

  const Symbols* below_;
  std::deque<Symbol> symbols_;
  std::unordered_map<ScopedName, const Symbol*, ScopedNameHash> by_name_;
  std::unordered_map<std::string_view, const Symbol*> type_names_;
  std::unordered_map<std::string, const Symbol*> by_signature_;
};

Symbol symbol_of_event(const Event& event);
std::vector<Symbol> parts_of_vector(const Symbol& variable);
/// The name and types, with those of `self`. Functions are of the same type if these are equal.
std::string signature_of(const Symbol& function);
/// How many namespaces, objects and bases a search from this symbol can pass.
std::size_t depth_of(const Symbol* symbol);

Declaration to_declaration(const Symbol& symbol);
/// Returns false, and adds nothing, if the declaration's scope is not there.
bool import_declaration(const Declaration& declaration, Symbols& symbols);

}  // namespace d3map::doomscript
