// What compiled scripts declare, as plain data without their code. A catalog keeps this in place of the game.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace d3map::doomscript {

enum class DeclarationKind : std::uint8_t { name_space, object, variable, field, function, event };

/// Types are spelt as in a script: `float`, or the name of an object. An empty one is not known.
struct Parameter {
  std::string type;
  std::string name;
  bool operator==(const Parameter&) const = default;
};

struct Declaration {
  DeclarationKind kind = DeclarationKind::variable;
  /// The namespace or object that holds it, such as `crypt::door`. It is empty for a global.
  std::string scope;
  std::string name;
  /// The type of a variable or field, the result of a function or event, or the base of an object.
  std::string type;
  /// A method's `self` is not among them.
  std::vector<Parameter> parameters;
  bool operator==(const Declaration&) const = default;
};

struct Declarations {
  /// In the order of the scripts, so that each comes after those that it names.
  std::vector<Declaration> symbols;
  /// Each is what follows `#define`. A map's script sees only these, which the definitions file sets.
  std::vector<std::string> default_macros;
  /// The macros in force at the end of the start-up scripts.
  std::vector<std::string> startup_macros;
  /// False if a part of the scripts was absent or unreadable, so that more may be declared.
  bool is_complete = true;
  bool operator==(const Declarations&) const = default;
};

}  // namespace d3map::doomscript
