// Checks DoomScript as the game's compiler would. No code is generated.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "d3map/profile.hpp"
#include "doomscript/declarations.hpp"
#include "doomscript/report.hpp"
#include "doomscript/script_files.hpp"

namespace d3map::doomscript {

struct Compilation;

/// What has been declared so far. It never changes, is cheap to copy, and may be used by several threads at once.
class Program {
 public:
  /// The engine before it has read any script. Compile Dialect::main_script on top of it.
  static Program of_engine(Profile profile);
  /// Stands for a game that is absent: on top of it, unknown names and missing includes are not errors.
  static Program without_game(Profile profile);
  static Program from_declarations(Profile profile, const Declarations& declarations);

  /// Everything but what is built into the engine.
  Declarations declarations() const;
  /// Whether a name that is not found here is sure to be undeclared.
  bool is_complete() const;

  /// The function that a key means by `f`, `space::f` or `object::f`.
  std::optional<Declaration> find_function(std::string_view name) const;
  std::optional<Declaration> find_object(std::string_view name) const;
  /// A method of the object or of one of its bases.
  std::optional<Declaration> find_method(std::string_view object, std::string_view name) const;

  /// Compiles the main script or a map's script on top of this program, which stays as it is. As in the game, the
  /// definitions file is included first, and no other macros carry over.
  Compilation compile(const std::string& path, const ScriptFiles& files) const;
  /// Compiles a file as if the start-up scripts had included it last, so with all their macros. This is for the Dark
  /// Mod's Dialect::custom_script when the game is absent or imported.
  Compilation compile_addition(const std::string& path, const ScriptFiles& files) const;

 private:
  struct Layer;
  explicit Program(std::shared_ptr<const Layer> layer) : layer_(std::move(layer)) {}
  Compilation compile(const std::string& path, const ScriptFiles& files, bool is_addition) const;

  std::shared_ptr<const Layer> layer_;
};

struct Compilation {
  /// The program that was compiled upon, and what the files add to it.
  Program program;
  Report report;
};

}  // namespace d3map::doomscript
