#include "doomscript/symbols.hpp"

#include <algorithm>

#include "doomscript/dialect.hpp"
#include "doomscript/events.hpp"
#include "doomscript/limits.hpp"

namespace d3map::doomscript {

void Symbols::add_built_ins(Profile profile) {
  add({.name = "sys", .type = {Kind::none}});
  if (!dialect_of(profile).predeclares_events) return;
  for (const Event& event : events_of(profile)) add(symbol_of_event(event));
}

const Symbol* Symbols::add(Symbol symbol) {
  const Symbol& added = symbols_.emplace_back(std::move(symbol));
  by_name_[{added.scope, added.name}] = &added;
  const bool is_new_type = added.is_callable() ? find_namesake(added) == nullptr
                                               : added.kind == DeclarationKind::object && !added.is_assumed;
  if (is_new_type) type_names_[added.name] = &added;
  if (is_new_type && added.is_callable()) by_signature_[signature_of(added)] = &added;
  for (Symbol& part : parts_of_vector(added)) {
    const Symbol& kept = symbols_.emplace_back(std::move(part));
    by_name_[{kept.scope, kept.name}] = &kept;
  }
  return &added;
}

template <typename Table>
const Symbol* Symbols::look_up(Table Symbols::* table, const typename Table::key_type& key) const {
  for (const Symbols* layer = this; layer != nullptr; layer = layer->below_)
    if (const auto found = (layer->*table).find(key); found != (layer->*table).end()) return found->second;
  return nullptr;
}

const Symbol* Symbols::find(const Symbol* scope, std::string_view name) const {
  for (;; scope = scope->scope) {
    const Symbol* found = look_up(&Symbols::by_name_, {scope, name});
    if (found != nullptr || scope == nullptr) return found;
  }
}

const Symbol* Symbols::find_member(const Symbol* object, std::string_view name) const {
  for (; object != nullptr; object = object->type.object)
    if (const Symbol* found = find(object, name)) return found;
  return nullptr;
}

const Symbol* Symbols::find_qualified(std::string_view name) const {
  const Symbol* scope = nullptr;
  for (std::size_t end = name.find("::"); end != std::string_view::npos; end = name.find("::")) {
    scope = find(scope, name.substr(0, end));
    if (scope == nullptr) return nullptr;
    name.remove_prefix(end + 2);
  }
  return find(scope, name);
}

const Symbol* Symbols::find_type_name(std::string_view name) const { return look_up(&Symbols::type_names_, name); }

const Symbol* Symbols::find_namesake(const Symbol& function) const {
  return look_up(&Symbols::by_signature_, signature_of(function));
}

std::vector<std::string_view> Symbols::names_near(const Symbol* scope) const {
  std::vector<const Symbol*> scopes{nullptr};
  for (const Symbol* outer = scope; outer != nullptr; outer = outer->scope) scopes.push_back(outer);
  for (const Symbol* base = scope; base != nullptr; base = base->type.object) scopes.push_back(base);
  std::vector<std::string_view> names;
  for (const Symbols* layer = this; layer != nullptr; layer = layer->below_)
    for (const Symbol& symbol : layer->symbols_)
      if (std::ranges::find(scopes, symbol.scope) != scopes.end()) names.emplace_back(symbol.name);
  return names;
}

std::vector<Declaration> Symbols::declarations() const {
  if (below_ == nullptr) return {};
  std::vector<Declaration> all = below_->declarations();
  for (const Symbol& symbol : symbols_) {
    const bool is_assumed = symbol.is_assumed || (symbol.scope != nullptr && symbol.scope->is_assumed);
    if (!symbol.is_vector_part && !is_assumed) all.push_back(to_declaration(symbol));
  }
  return all;
}

Symbol symbol_of_event(const Event& event) {
  Symbol symbol{.kind = DeclarationKind::event, .name = std::string(event.name), .type = type_of_letter(event.result)};
  symbol.parameters.reserve(event.parameters.size());
  for (const char& letter : event.parameters) symbol.parameters.push_back({type_of_letter({&letter, 1}), {}});
  return symbol;
}

std::vector<Symbol> parts_of_vector(const Symbol& variable) {
  if (variable.type.kind != Kind::vector || variable.is_callable()) return {};
  const auto part = [&](const char* suffix) {
    return Symbol{variable.kind, variable.name + suffix, variable.scope, {Kind::number}, {}, true};
  };
  return {part("_x"), part("_y"), part("_z")};
}

std::string signature_of(const Symbol& function) {
  std::string signature = function.name;
  signature.append(" ").append(name_of(function.type));
  if (function.is_member()) signature.append(" ").append(function.scope->name);
  for (const TypedName& parameter : function.parameters) signature.append(" ").append(name_of(parameter.type));
  return signature;
}

std::size_t depth_of(const Symbol* symbol) {
  std::size_t scopes = 0, bases = 0;
  for (const Symbol* outer = symbol; outer != nullptr; outer = outer->scope) ++scopes;
  for (const Symbol* base = symbol; base != nullptr; base = base->type.object) ++bases;
  return std::max(scopes, bases);
}

Declaration to_declaration(const Symbol& symbol) {
  Declaration declaration{symbol.kind, {}, symbol.name, std::string(name_of(symbol.type)), {}};
  for (const Symbol* outer = symbol.scope; outer != nullptr; outer = outer->scope)
    declaration.scope.insert(0, outer == symbol.scope ? outer->name : outer->name + "::");
  declaration.parameters.reserve(symbol.parameters.size());
  for (const TypedName& parameter : symbol.parameters)
    declaration.parameters.push_back({std::string(name_of(parameter.type)), parameter.name});
  return declaration;
}

bool import_declaration(const Declaration& declaration, Symbols& symbols) {
  const auto type_named = [&](const std::string& name) {
    if (const std::optional<Type> built_in = built_in_type(name)) return *built_in;
    const Symbol* object = symbols.find_type_name(name);
    return object != nullptr && object->kind == DeclarationKind::object ? Type{Kind::object, object} : Type{};
  };
  Symbol symbol{.kind = declaration.kind, .name = declaration.name, .type = type_named(declaration.type)};
  if (!declaration.scope.empty()) {
    symbol.scope = symbols.find_qualified(declaration.scope);
    if (symbol.scope == nullptr || !(symbol.is_member() || symbol.scope->kind == DeclarationKind::name_space))
      return false;
  }
  if (depth_of(&symbol) > max_nesting + 2) return false;
  symbol.parameters.reserve(declaration.parameters.size());
  for (const Parameter& parameter : declaration.parameters)
    symbol.parameters.push_back({type_named(parameter.type), parameter.name});
  symbols.add(std::move(symbol));
  return true;
}

}  // namespace d3map::doomscript
