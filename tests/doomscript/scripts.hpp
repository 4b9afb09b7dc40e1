// Compiles scripts that a test gives as text.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "doomscript/compile.hpp"

namespace d3map::test {

using ScriptTexts = std::map<std::string, std::string>;
using Lines = std::vector<std::string>;

doomscript::ScriptFiles files_of(ScriptTexts texts);

/// A Doom 3 game with a few events and macros, and an object `crate`.
const doomscript::Program& small_game();

/// Compiles `text` as maps/a.script on top of `base`.
doomscript::Report report_on(const std::string& text, const doomscript::Program& base = small_game(),
                             ScriptTexts others = {});

/// Each is `line:column: message`, after the path if that is not the compiled file's.
Lines errors_of(const doomscript::Report& report);
Lines warnings_of(const doomscript::Report& report);

}  // namespace d3map::test
