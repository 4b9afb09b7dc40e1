#include "doomscript/dialect.hpp"

namespace d3map::doomscript {

Dialect dialect_of(Profile profile) {
  const auto unknown_compiler = [](std::string_view main, std::string_view definitions) {
    return Dialect{.main_script = main,
                   .definitions_script = definitions,
                   .is_compiler_known = false,
                   .has_relative_includes = true,
                   .tolerates_undefined_macros = true};
  };
  switch (profile) {
    case Profile::doom3: return {.drops_character_after_comment = true, .refuses_vector_part_as_initialiser = true};
    case Profile::bfg:
      return {.has_relative_includes = true,
              .drops_character_after_comment = true,
              .refuses_vector_part_as_initialiser = true};
    case Profile::darkmod:
      return {.main_script = "script/tdm_main.script",
              .definitions_script = "script/tdm_defs.script",
              .custom_script = "script/tdm_custom_scripts.script",
              .predeclares_events = true,
              .has_wildcard_includes = true,
              .has_relative_includes = true,
              .tolerates_undefined_macros = true};
    case Profile::quake4: return unknown_compiler("scripts/main.script", "scripts/defs.script");
    case Profile::prey: return unknown_compiler("script/prey_main.script", "script/prey_defs.script");
  }
  return {};
}

}  // namespace d3map::doomscript
