#pragma once

#include <string_view>

#include "d3map/profile.hpp"

namespace d3map::doomscript {

/// Where the games' script compilers differ.
struct Dialect {
  /// The game compiles this file at start-up.
  std::string_view main_script = "script/doom_main.script";
  /// The game includes this file at the top of the main script and of a map's script.
  std::string_view definitions_script = "script/doom_defs.script";
  /// The main script includes this file for a mission to replace. It is empty if the game has none.
  std::string_view custom_script = {};
  /// If not, its events are not known either, and only faults of syntax are errors.
  bool is_compiler_known = true;
  /// The engine declares all events itself, and only warns about a wrong `scriptEvent`.
  bool predeclares_events = false;
  bool has_wildcard_includes = false;
  bool has_relative_includes = false;
  /// An undefined name in `#if` counts as 0.
  bool tolerates_undefined_macros = false;
  /// The character after `*/` is lost, even a line end.
  bool drops_character_after_comment = false;
  /// `float height = origin_z;` is an error.
  bool refuses_vector_part_as_initialiser = false;
};

Dialect dialect_of(Profile profile);

}  // namespace d3map::doomscript
