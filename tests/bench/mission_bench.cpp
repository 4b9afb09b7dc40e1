// What the rules about a mission's other files add to its lint.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "d3map/lint.hpp"
#include "support/games.hpp"
#include "support/map_text.hpp"

namespace d3map::test {
namespace {

/// A large mission: 3,000 entities, 1,000 materials with three images each, 200 sounds, 100 readables and 100
/// functions.
FileSet generated_mission() {
  FileSet files{
      {"darkmod.txt", "Title: Large\n"}, {"startingmap.txt", "large"}, {"guis/page.gui", "windowDef Desktop { }"}};
  std::string map = world_text(), materials, sounds, xdata, script, reverbs = "Version 2\n";
  const auto add = [&](std::string path, std::string content) {
    files.insert(files.end(), {std::move(path), std::move(content)});
  };
  for (int i = 0; i < 1000; ++i) {
    materials += fmt::format(
        "textures/m/{0} {{\ndiffusemap textures/m/{0}_d\nbumpmap textures/m/{0}_n\n{{\nblend add\nmap "
        "textures/m/{0}_g\nrgb 0.4 * parm11\n}}\n}}\n",
        i);
    for (const char kind : {'d', 'n', 'g'}) add(fmt::format("dds/textures/m/{}_{}.dds", i, kind), "DDS ");
  }
  for (int i = 0; i < 200; ++i) {
    sounds += fmt::format("noise_{0} {{ looping sound/m/{0}.ogg }}\n", i);
    add(fmt::format("sound/m/{}.ogg", i), "OggS");
  }
  for (int i = 0; i < 100; ++i) {
    xdata +=
        fmt::format("readables/{} {{ \"gui_page1\" : \"guis/page.gui\" \"page1_body\" : {{ \"Some words.\" }} }}\n", i);
    reverbs += fmt::format("eaxreverb \"{}\" {{ preset CAVE }}\n", i);
    script += fmt::format("void act_{}(entity user) {{\n", i);
    for (int line = 0; line < 20; ++line)
      script +=
          fmt::format("  if (user.isHidden()) $thing_{}.startSoundShader(\"noise_{}\", 0);\n", i * 20 + line, line);
    script += "}\n";
  }
  for (int i = 0; i < 3000; ++i)
    map += entity_text({{"classname", "func_static"},
                        {"name", fmt::format("thing_{}", i)},
                        {"origin", "1 2 3"},
                        {"inv_icon", fmt::format("textures/m/{}", i % 1000)},
                        {"snd_use", fmt::format("noise_{}", i % 200)},
                        {"xdata_contents", fmt::format("readables/{}", i % 100)},
                        {"frob_action_script", fmt::format("act_{}", i % 100)}});
  add("maps/large.map", map);
  add("maps/large.script", script);
  add("materials/m.mtr", materials);
  add("sound/m.sndshd", sounds);
  add("xdata/m.xd", xdata);
  add("efxs/large.efx", reverbs);
  return files;
}

/// With 0 only `syntax` runs, so the difference is what the rules add. It should be under 100 ms.
void lint_mission_files(benchmark::State& state) {
  const TemporaryFolder folder;
  const std::string game =
      write_files(folder, "game", whole_game({{"script/tdm_defs.script", "\n"}, {"script/tdm_main.script", "\n"}}));
  const std::string mission = write_files(folder, "mission", generated_mission());
  LintOptions options{.select = std::vector<std::string>{"syntax"}};
  if (state.range(0) != 0)
    options.extend_select = {"script-*",        "function-*",      "declaration-*",        "reverb-*",
                             "asset-typo",      "keyword-unknown", "starting-map-invalid", "description-invalid",
                             "ambient-missing", "image-missing",   "sample-missing",       "gui-missing",
                             "xdata-missing",   "string-missing",  "fx-missing",           "file-missing"};
  for ([[maybe_unused]] auto turn : state) {
    const Project project = *Project::open({.games = {game}});
    const Level level = *project.load(project.find_maps({mission}).at(0));
    if (!check_level(level, options)->findings.empty()) state.SkipWithError("the mission has findings");
  }
}
BENCHMARK(lint_mission_files)->Arg(0)->Arg(1)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace d3map::test
