#include "doomscript/scripts.hpp"

#include <fmt/format.h>

namespace d3map::test {
namespace {

constexpr const char* small_definitions = "#define true 1\n#define eachFrame for (; 1; sys.waitFrame())\n";
constexpr const char* small_main = R"(
#define START_UP_ONLY 1
scriptEvent void wait(float seconds);
scriptEvent void waitFrame();
scriptEvent void println(string text);
scriptEvent void trigger(entity what);
scriptEvent entity getEntity(string name);
scriptEvent void setSpawnArg(string key, string value);
scriptEvent void setName(string name);
scriptEvent void setModel(string model);
scriptEvent void setSkin(string skin);
scriptEvent void hide();
object crate { float weight; vector size; entity owner; void open(float speed); };
void crate::open(float speed) { hide(); }
namespace util { vector up; float twice(float n) { return n * 2; } }
)";

Lines problems_of(const doomscript::Report& report, bool are_errors) {
  Lines lines;
  for (const doomscript::Problem& problem : report.problems)
    if (problem.is_error() == are_errors)
      lines.push_back(fmt::format("{}{}:{}: {}", problem.place.file == 0 ? "" : problem.error.path + ":",
                                  problem.error.line, problem.error.column, problem.error.message));
  return lines;
}

}  // namespace

doomscript::ScriptFiles files_of(ScriptTexts texts) {
  doomscript::ScriptFiles files;
  files.list = [texts](const std::string& folder) {
    std::vector<std::string> paths;
    for (const auto& [path, text] : texts)
      if (path.starts_with(folder + "/")) paths.push_back(path);
    return paths;
  };
  files.read = [texts = std::move(texts)](const std::string& path) {
    return texts.contains(path) ? std::optional(texts.at(path)) : std::nullopt;
  };
  return files;
}

const doomscript::Program& small_game() {
  static const doomscript::Program game =
      doomscript::Program::of_engine(Profile::doom3)
          .compile("script/doom_main.script",
                   files_of({{"script/doom_defs.script", small_definitions}, {"script/doom_main.script", small_main}}))
          .program;
  return game;
}

doomscript::Report report_on(const std::string& text, const doomscript::Program& base, ScriptTexts others) {
  others["maps/a.script"] = text;
  return base.compile("maps/a.script", files_of(std::move(others))).report;
}

Lines errors_of(const doomscript::Report& report) { return problems_of(report, true); }
Lines warnings_of(const doomscript::Report& report) { return problems_of(report, false); }

}  // namespace d3map::test
