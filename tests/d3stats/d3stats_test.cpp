#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/map_text.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const std::string level =
    world_text(
        box_text({Vec3(0), Vec3(8)}, "a") + brush_text(std::vector{Plane{{0, 0, 1}, 0}}, "a") +
        patch_text(3, 3,
                   {{0, 0, 9}, {0, 1, 9}, {0, 2, 9}, {2, 0, 9}, {2, 1, 9}, {2, 2, 9}, {4, 0, 9}, {4, 1, 9}, {4, 2, 9}},
                   "b")) +
    entity_text(
        {{"classname", "func_static"}, {"name", "crate"}, {"model", "crate"}, {"origin", "100 0 0"}, {"angle", "90"}},
        box_text({Vec3(0), {16, 2, 2}}, "b")) +
    entity_text({{"classname", "func_static"}, {"model", "CRATE"}, {"origin", "0 0 -50"}}) +
    entity_text({{"classname", "light"}, {"origin", "1 1 1"}, {"noshadows", "1"}}) +
    entity_text({{"classname", "light"}, {"origin", "1 1 1"}, {"light_target", "0 0 -1"}});

TEST(D3stats, CountsAndMeasures) {
  const Outcome outcome = run_tool("d3stats", {"-"}, {.input = level});
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  const json document = json::parse(outcome.out), &map = document["maps"][0];
  EXPECT_EQ(document["schema"], 1);
  const json expected = json::parse(R"({
    "path": "-", "entities": 5, "brushes": 3, "patches": 1, "faces": 13, "nodes": 10, "levels": 3,
    "classnames": {"worldspawn": 1, "func_static": 2, "light": 2},
    "materials": {"a": {"faces": 7, "patches": 0, "area": 384}, "b": {"faces": 6, "patches": 1, "area": 144}},
    "bounds": {"min": [0, 0, -50], "max": [100, 16, 9]},
    "triangles": {"total": 38, "brushes": 24, "patches": 2, "meshes": 0, "models": 12},
    "lights": {"total": 2, "point": 1, "projected": 1, "casting_shadows": 1}})");
  for (const auto& [key, value] : expected.items()) EXPECT_EQ(map[key], value) << key;
  EXPECT_EQ(map["largest_entities"].size(), 3);
  EXPECT_EQ(map["largest_entities"][0]["triangles"], 14);
}

TEST(D3stats, TopZeroListsAll) {
  const auto with_top = [](const std::string& count) {
    return run_tool("d3stats", {"-", "--top", count}, {.input = level}).out;
  };
  EXPECT_EQ(with_top("0"), with_top("99"));
  EXPECT_NE(with_top("0"), with_top("1"));
}

TEST(D3stats, WritesTextAndCsv) {
  EXPECT_THAT(run_tool("d3stats", {"-", "--format", "text"}, {.input = level}).out,
              HasSubstr("brushes    3 with 13 faces"));
  EXPECT_THAT(run_tool("d3stats", {"-", "--format", "csv"}, {.input = level}).out,
              HasSubstr("\n'-,5,3,1,0,13,10,3,38,2,2,"));
}

TEST(D3stats, AnEmptyWorldHasNoBounds) {
  EXPECT_EQ(json::parse(run_tool("d3stats", {"-"}, {.input = world_text()}).out)["maps"][0]["bounds"], nullptr);
}

TEST(D3stats, TextFromTheMapStaysText) {
  const std::string map = world_text() + entity_text({{"classname", "Zo\xEB\x1b[2J\\x"}});
  EXPECT_EQ(json::parse(run_tool("d3stats", {"-"}, {.input = map}).out)["maps"][0]["classnames"]["Zoë\x1b[2J\\x"], 1);
  EXPECT_THAT(run_tool("d3stats", {"-", "--format", "text"}, {.input = map}).out, HasSubstr("Zoë\\x1b[2J"));
}

TEST(Batch, SortsFoldersAndGoesOnAfterABadMap) {
  const TemporaryFolder folder;
  for (const char* name :
       {"z.map", "maps/b.MAP", "maps/sub/a.pfb", "maps/.git/c.map", "maps/app.js.map", "maps/notes.txt"})
    folder.write(name, level);
  folder.write("maps/a.map", "Version 2\n{\n\t\"a\" \"b\n}\n");
  const Outcome outcome = run_tool("d3stats", {"z.map", "maps", "absent.map"}, {.folder = folder.path()});
  EXPECT_EQ(outcome.exit_code, 2);
  const json maps = json::parse(outcome.out)["maps"];
  std::vector<std::string> listed;
  for (const json& map : maps) listed.push_back(map["path"].get<std::string>() + (map.contains("error") ? "!" : ""));
  EXPECT_THAT(listed, testing::ElementsAre("z.map", "maps/a.map!", "maps/b.MAP", "maps/sub/a.pfb", "absent.map!"));
  EXPECT_THAT(outcome.err, StartsWith("maps/a.map:3:6: this string is not closed"));
  EXPECT_THAT(outcome.err, HasSubstr("\n     \"a\" \"b\n         ^\nabsent.map: cannot read"));
}

TEST(Batch, GivesTheSameBytesOnAnyNumberOfThreads) {
  const TemporaryFolder folder;
  std::string brushes;
  for (int i = 0; i < 5000; ++i) brushes += box_text({Vec3(0), Vec3(1 + i / 7.0)}, "m" + std::to_string(i % 5));
  folder.write("a.map", world_text(brushes));
  for (int i = 0; i < 20; ++i) folder.write("b" + std::to_string(i) + ".map", level);
  const Outcome one = run_tool("d3stats", {folder / "", "-j1"});
  ASSERT_EQ(one.exit_code, 0);
  EXPECT_EQ(run_tool("d3stats", {folder / "", "-j8"}).out, one.out);
}

TEST(Batch, WritesAFileButNeverOverAnInput) {
  const TemporaryFolder folder;
  const std::string map = folder.write("a.map", level);
  EXPECT_EQ(run_tool("d3stats", {map, "-o", folder / "out.json"}).out, "");
  EXPECT_EQ(read_text(folder / "out.json"), run_tool("d3stats", {map}).out);
  EXPECT_EQ(run_tool("d3stats", {map, "-o", map}).exit_code, 2);
  EXPECT_EQ(read_text(map), level);
}

TEST(CommandLine, ExplainsWrongUse) {
  for (const auto& [arguments, message] : std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{}, "name at least one map"},
           {{"-", "--fromat", "text"}, "did you mean --format?"},
           {{"-", "--format", "yaml"}, "json|text|csv"},
           {{"-", "-j", "two"}, "--jobs: needs a whole number"},
           {{"-", "--profile", "quake"}, "doom3|darkmod"}}) {
    const Outcome outcome = run_tool("d3stats", arguments);
    EXPECT_EQ(outcome.exit_code, 2) << message;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST(CommandLine, VerboseSaysWhereTheProfileCameFrom) {
  const RunOptions input{.input = world_text() + entity_text({{"classname", "atdm:x"}})};
  EXPECT_THAT(run_tool("d3stats", {"-", "-v"}, input).err, HasSubstr("profile darkmod, from the class \"atdm:x\""));
  EXPECT_THAT(run_tool("d3stats", {"-", "-v", "--profile", "prey"}, input).err,
              HasSubstr("profile prey, from --profile"));
  EXPECT_THAT(run_tool("d3stats", {"-"}, input).err, Not(HasSubstr("profile")));
}

}  // namespace
}  // namespace d3map::test
