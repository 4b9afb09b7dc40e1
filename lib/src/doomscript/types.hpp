// The types of DoomScript, and which of them fit together.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace d3map::doomscript {

struct Symbol;

/// `none` is void. `unknown` follows a fault or an absent declaration, and fits everywhere.
enum class Kind : std::uint8_t { unknown, none, number, vector, string, boolean, entity, object, function };

struct Type {
  Kind kind = Kind::unknown;
  /// Which object it is. It is null for the type `object`, the base of all.
  const Symbol* object = nullptr;

  bool is_unknown() const { return kind == Kind::unknown; }
  bool operator==(const Type&) const = default;
};

std::optional<Type> built_in_type(std::string_view word);
/// Takes a letter of an Event, or none for void.
Type type_of_letter(std::string_view letter);
/// It is empty for an unknown type.
std::string_view name_of(Type type);
/// For messages: "a float", "an entity".
std::string describe(Type type);

bool can_assign(Type target, Type value);
bool can_assign_to_field(Type field, Type value);
bool can_initialise(Type variable, Type value);
bool can_pass(Type parameter, Type value);
bool can_return(Type result, Type value);

/// From 3, the tightest, to 7. It is 0 for what is no binary operator.
int level_of_operator(std::string_view mark);
inline constexpr int call_level = 2, product_level = 3, comparison_level = 5, assignment_level = 6, logic_level = 7;

/// The type that a binary operator other than `=` gives, if it takes these operands.
std::optional<Type> result_of(std::string_view mark, Type left, Type right);

}  // namespace d3map::doomscript
