#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include "support/games.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(SampleGame, DeclaresAllThatTheSampleLevelUses) {
  const Outcome outcome = run_shell("d3lint samples/maps/keep.map --game samples/game --format json");
  EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, Not(HasSubstr("\"warning\"")));
  EXPECT_THAT(outcome.out, Not(HasSubstr("base game")));
}

/// A mission that builds on the sample game, with a fault of each kind in its own files and in its map.
TEST(SampleGame, ItsCatalogGivesTheSameFindings) {
  const TemporaryFolder folder;
  write_files(folder, "mission",
              {{"def/mine.def",
                "entityDef vase { \"inherit\" \"keep:loot\" \"model\" \"models/Vases/a.ase\"\n"
                "\"snd_drop\" \"keep_wnid\" } }\n"},
               {"models/Vases/a.ase", ase_triangle("textures/keep/marbel")},
               {"materials/mine.mtr", "textures/keep/stone {\n  noshadow\n}"},
               {"maps/a.map", read_text(project_path("samples/maps/keep_faulty.map")) + R"(
{ "classname" "vase" "name" "vase" "origin" "0 0 8" "skin" "keep_silvr" }
{ "classname" "vase" "name" "other_vase" "origin" "32 0 8" }
{ "classname" "keep:marker" "name" "marker" "origin" "0 32 8" "model" "models/keep/crown.ase" })"}});
  const std::string game = shell_quoted(project_path("samples/game").string());
  const auto run = [&](const std::string& command) { return run_shell(command, {.folder = folder.path()}); };
  ASSERT_EQ(run("d3index -o catalog.json --game " + game).exit_code, 0);

  const std::string findings = run("d3lint mission --format json --game " + game).out;
  const std::string by_catalog = run("d3lint mission --format json --catalog catalog.json").out;
  // A catalog has no meshes, so the rules of sight say that they left more unjudged.
  const auto without_unjudged = [](const std::string& text) {
    nlohmann::json report = nlohmann::json::parse(text);
    for (const char* list : {"maps", "missions"})
      std::erase_if(report[list][0]["skipped"].get_ref<nlohmann::json::array_t&>(), [](const nlohmann::json& skipped) {
        return skipped["reason"].get<std::string>().find("left unjudged") != std::string::npos;
      });
    return report;
  };
  EXPECT_EQ(without_unjudged(by_catalog), without_unjudged(findings));
  EXPECT_THAT(by_catalog, HasSubstr("props left unjudged"));
  for (const char* part : {"classname-unknown", "class-not-spawnable", "material-missing", "model-missing",
                           "skin-missing", "sound-missing", "asset-case", "closes nothing", "noshadow"})
    EXPECT_THAT(findings, HasSubstr(part));
  EXPECT_THAT(run("d3lint mission").out, HasSubstr("mission/materials/mine.mtr:2:3:"));
}

}  // namespace
}  // namespace d3map::test
