#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <map>

#include "doomscript/compile.hpp"

namespace d3map::test {
namespace {

std::string generated_script(int number) {
  std::string text = fmt::format("object actor_{0} {{\n\tfloat mood;\n\tentity foe;\n}};\n", number);
  for (int method = 0; method < 30; ++method)
    text += fmt::format(R"(
// The actor waits for its foe, and then opens the way.
void actor_{0}::state_{1}( float delay, vector home ) {{
	float tries;
	for ( tries = 0; tries < LIMIT && !foe; tries++ ) {{
		foe = sys.getEntity( "foe_{1}" );
		sys.wait( delay * 0.5 + home_z );
	}}
	if ( mood > 3 ) {{
		sys.trigger( $door_{0}_{1} );
	}} else {{
		setOrigin( home + '0 0 8' * mood );
		thread state_0( delay, home );
	}}
	$lamp_{1}.setSkin( "skins/lamp_off" );
	mood = mood + 1;
}}
)",
                        number, method);
  return text;
}

/// As many files and bytes as Doom 3 has: 121 and 1.7 MB.
const doomscript::ScriptFiles& generated_scripts() {
  static const doomscript::ScriptFiles files = [] {
    std::map<std::string, std::string> texts{{"script/doom_defs.script", "#define LIMIT 10\n"},
                                             {"maps/a.script", generated_script(119)}};
    std::string& main = texts["script/doom_main.script"];
    main =
        "scriptEvent entity getEntity( string name );\nscriptEvent void wait( float time );\n"
        "scriptEvent void trigger( entity what );\nscriptEvent void setOrigin( vector to );\n"
        "scriptEvent void setSkin( string skin );\n";
    for (int i = 0; i < 119; ++i) {
      texts[fmt::format("script/{}.script", i)] = generated_script(i);
      main += fmt::format("#include \"script/{}.script\"\n", i);
    }
    return doomscript::ScriptFiles{.read = [texts](const std::string& path) { return std::optional(texts.at(path)); }};
  }();
  return files;
}

doomscript::Compilation compile_generated_game() {
  return doomscript::Program::of_engine(Profile::doom3).compile("script/doom_main.script", generated_scripts());
}

void check_game_scripts(benchmark::State& state) {
  generated_scripts();
  for ([[maybe_unused]] auto turn : state)
    if (compile_generated_game().report.has_errors()) state.SkipWithError("the scripts have errors");
}
BENCHMARK(check_game_scripts)->Unit(benchmark::kMillisecond);

void check_map_script(benchmark::State& state) {
  const doomscript::Program game = compile_generated_game().program;
  for ([[maybe_unused]] auto turn : state)
    if (game.compile("maps/a.script", generated_scripts()).report.has_errors())
      state.SkipWithError("the script has errors");
}
BENCHMARK(check_map_script)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace d3map::test
