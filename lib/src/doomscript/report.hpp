// What one compilation found in the files that it read.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "d3map/result.hpp"
#include "doomscript/declarations.hpp"

namespace d3map::doomscript {

struct Place {
  /// An index into Report::files.
  std::uint32_t file = 0;
  /// From 1.
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  /// Byte offsets in the file as it is saved, whatever its encoding.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

enum class ProblemKind : std::uint8_t {
  /// The game refuses the script. Only this kind and the next are errors.
  invalid,
  /// The script is past a limit of ours, and the rest of it is not checked.
  over_limit,
  /// The Dark Mod that we know has no such event, but a newer one may.
  unknown_event,
  /// The script compiles, but does not mean what it says.
  trap,
  /// The game warns and goes on, or Doom 3 would refuse and this game's compiler is not known.
  doubtful,
};

struct Problem {
  ProblemKind kind = ProblemKind::invalid;
  /// The message, with game path, line, column and excerpt. A fault in a macro is placed where the macro is used.
  Error error;
  Place place;

  bool is_error() const { return kind == ProblemKind::invalid || kind == ProblemKind::over_limit; }
};

/// A string or a name. Its place is where it is written, which may be a macro's definition, without quotes or `$`.
struct Literal {
  std::string text;
  Place place;
  /// The place holds just this text, so it can be replaced. Escapes, joined strings and pasted names are not verbatim.
  bool is_verbatim = false;
  /// If not, as in `$door`, a replacement that is no identifier needs quotes: `$"door-1"`.
  bool is_quoted = false;
};

enum class MentionKind : std::uint8_t {
  /// `$name`. `$null_entity` is left out.
  entity_variable,
  entity,
  /// The script gives this name to an entity.
  new_entity_name,
  /// A key of the receiver whose value names an entity, or a sound.
  entity_key,
  sound_key,
  /// The value given to Mention::key, which decides what it names.
  key_value,
  entity_def,
  damage_def,
  sound,
  model,
  skin,
  material,
  particle,
  fx,
  gui,
  xdata,
  /// A method of the receiver's script object.
  method,
  function,
};

/// A `$name`, or an argument of an event that names something.
struct Mention {
  MentionKind kind = MentionKind::entity_variable;
  Literal name;
  /// The name is worked out at run time, and `name` is only its start: `door_` of `"door_" + i`, or empty.
  bool is_computed = false;
  std::string event;
  std::string key;
};

/// A function or method that gets its body, or an object.
struct Definition {
  Declaration declaration;
  Place place;
};

struct Include {
  /// A game path. A wildcard gives one Include for each match.
  std::string path;
  Place place;
  bool is_found = false;
};

struct Report {
  /// The game paths of the files that were read, each once. The compiled file is the first.
  std::vector<std::string> files;
  std::vector<Problem> problems;
  std::vector<Mention> mentions;
  std::vector<Literal> strings;
  std::vector<Definition> definitions;
  std::vector<Include> includes;

  bool has_errors() const { return std::ranges::any_of(problems, &Problem::is_error); }
};

}  // namespace d3map::doomscript
