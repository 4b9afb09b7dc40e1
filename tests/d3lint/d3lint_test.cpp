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

std::string light(const std::string& name, const Keys& more = {}) {
  Keys keys{{"classname", "light"}, {"name", name}, {"origin", "1 2 " + std::to_string(name.size())}};
  keys.insert(keys.end(), more.begin(), more.end());
  return entity_text(keys);
}

std::string level(const std::string& entities = {}) {
  return world_text(room_text({Vec3(-64), Vec3(64)})) +
         entity_text({{"classname", "info_player_start"}, {"name", "start"}, {"origin", "0 0 0"}}) + entities;
}

class D3lint : public testing::Test {
 protected:
  Outcome lint(const std::vector<std::string>& arguments) const {
    return run_tool("d3lint", arguments, {.folder = folder.path()});
  }
  json report(std::vector<std::string> arguments, const std::string& format = "json") const {
    arguments.insert(arguments.end(), {"--format", format});
    return json::parse(lint(arguments).out);
  }

  TemporaryFolder folder;
  const std::string warned = level(light("a", {{"target", "gone"}}));
};

TEST(D3lintSamples, TheCleanMapPassesAndTheFaultyOneFails) {
  const Outcome clean = run_tool("d3lint", {"samples/maps/keep.map", "--game", "samples/game", "--fail-on", "info"});
  EXPECT_EQ(clean.exit_code, 0);
  EXPECT_EQ(clean.out, "No findings in 1 map.\n");
  const Outcome faulty = run_tool("d3lint", {"samples/maps", "--select", "all", "-j", "1"});
  EXPECT_EQ(faulty.exit_code, 1);
  EXPECT_EQ(faulty.out, run_tool("d3lint", {"samples/maps", "--select", "all", "-j", "4"}).out);
}

TEST_F(D3lint, TextSaysWhereAndWhatToDoAndGroupsRepeats) {
  folder.write("a.map", "Version 2\n" + light("a", {{"target", "gone"}}) + light("bb", {{"target", "gone"}}));
  EXPECT_EQ(lint({"a.map", "--select", "target-missing,skin-missing"}).out,
            "a.map:6:10: warning: \"target\" names \"gone\", and there is no such entity [target-missing]\n"
            "  | \"target\" \"gone\"\n"
            "  |          ^\n"
            "  entity 0 \"a\", at 1 2 1\n"
            "  also a.map:12:10: entity 1 \"bb\", at 1 2 2\n"
            "  help: Correct the name, or delete the key.\n\n"
            "2 warnings in 1 map.\n"
            "Skipped skin-missing (needs the base game: give --game DIR or --catalog FILE, or run d3lint --init).\n");
  EXPECT_THAT(lint({"a.map", "--no-group"}).out, HasSubstr("a.map:12:10: warning"));
  EXPECT_THAT(lint({"a.map", "--statistics"}).out, testing::ContainsRegex("2 +target-missing +warning"));
}

TEST_F(D3lint, SaysWhatWasCheckedOnlyInPart) {
  folder.write("a.map", level());
  EXPECT_THAT(lint({"a.map", "--select", "leak"}).out, HasSubstr("\nChecked leak only in part: undeclared materials"));

  folder.write("a.map", level(entity_text({{"classname", "func_static"}, {"model", "a.lwo"}, {"origin", "0 0 0"}})));
  EXPECT_THAT(lint({"a.map", "--select", "leak,z-fighting"}).out, HasSubstr("\nChecked 2 rules only in part. -v says"));
  EXPECT_THAT(lint({"a.map", "--select", "leak,z-fighting", "-v"}).out, HasSubstr("want of a model's shape: 1"));
}

TEST_F(D3lint, GroupsTheEntitiesInTheVoid) {
  folder.write("a.map", level(entity_text({{"classname", "speaker"}, {"origin", "200 0 0"}}) +
                              entity_text({{"classname", "speaker"}, {"origin", "300 0 0"}})));
  EXPECT_THAT(lint({"a.map", "--select", "leak"}).out, testing::ContainsRegex("also a.map:.*300 0 0"));
}

TEST_F(D3lint, ShowsAFaultInASharedFileOnce) {
  folder.write("def/broken.def", "entityDef a {\n");
  folder.write("maps/a.map", level());
  folder.write("maps/b.map", level());
  EXPECT_THAT(lint({"maps", "--select", "asset-broken"}).out, HasSubstr("1 warning in 2 maps"));
  const auto maps = report({"maps", "--select", "asset-broken"})["maps"];
  EXPECT_EQ(maps[0]["findings"].size(), 1U);
  EXPECT_EQ(maps[1]["findings"].size(), 0U);
}

TEST_F(D3lint, TheNearerOfPrefabsAndMapsSaysWhatAFileIs) {
  folder.write("prefabs/mission/maps/level.map", world_text());
  folder.write("prefabs/mission/maps/prefabs/part.map", world_text());
  EXPECT_EQ(lint({"prefabs/mission/maps/level.map"}).exit_code, 1);
  EXPECT_EQ(lint({"prefabs/mission/maps/prefabs/part.map"}).exit_code, 0);
  EXPECT_EQ(run_tool("d3lint", {"part.map"}, {.folder = folder / "prefabs/mission/maps/prefabs"}).exit_code, 0);
}

TEST_F(D3lint, AnOverrideBringsItsOwnScripts) {
  folder.write("d3map.toml", "[[override]]\npaths = ['b.map']\nlint.scripts = ['own.lua']\n");
  folder.write("own.lua", "rule { id = 'own', check = function() report(map.root, 'seen') end }\n");
  folder.write("a.map", level());
  folder.write("b.map", level());
  for (const json& maps : {report({"a.map", "b.map"})["maps"], report({"b.map", "a.map"})["maps"]})
    for (const json& map : maps) EXPECT_EQ(map["findings"].size(), map["path"] == "b.map" ? 1U : 0U) << map;
}

TEST_F(D3lint, ExplainsQuakesTargetname) {
  folder.write("a.map", level(light("a", {{"target", "spot"}}) + light("bb", {{"targetname", "spot"}})));
  EXPECT_THAT(lint({"a.map"}).out, HasSubstr("help: Change the key \"targetname\" of entity 3 \"bb\" to \"name\""));
}

TEST_F(D3lint, ExitCodes) {
  folder.write("a.map", warned);
  folder.write("broken.map", "{\n\"open");
  EXPECT_EQ(lint({"a.map"}).exit_code, 0);
  EXPECT_EQ(lint({"a.map", "--fail-on", "warning"}).exit_code, 1);
  EXPECT_EQ(lint({"broken.map"}).exit_code, 1);
  EXPECT_EQ(lint({"broken.map", "--fail-on", "never"}).exit_code, 0);
  for (const char* wrong :
       {"absent.map", "--select=nonsense", "--select=,", "--unsafe-fixes", "--baseline=absent", "--output=a.map"})
    EXPECT_EQ(lint({"a.map", wrong}).exit_code, 2) << wrong;
  const json maps = report({"absent.map", "a.map"})["maps"];
  EXPECT_TRUE(maps[0].contains("error"));
  EXPECT_EQ(maps[1]["findings"][0]["position"], json::parse("[1, 2, 1]"));
}

TEST_F(D3lint, FollowsTheConfiguration) {
  folder.write("d3map.toml",
               "exclude = ['old']\n[lint.severity]\ntarget-missing = 'error'\n"
               "[[override]]\npaths = ['test_*']\nlint.ignore = ['target-missing']\n");
  for (const char* map : {"maps/a.map", "maps/test_a.map", "maps/old/a.map", "maps/a_autosave.map"})
    folder.write(map, warned);
  const json maps = report({"."})["maps"];
  ASSERT_EQ(maps.size(), 2U);
  EXPECT_EQ(maps[0]["findings"][0]["severity"], "error");
  EXPECT_EQ(maps[1]["findings"].size(), 0U);
  EXPECT_EQ(lint({"maps/old/a.map"}).exit_code, 1);

  folder.write("d3map.toml", "[lint]\nignore = ['target-mising']\n");
  const Outcome outcome = lint({"."});
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, testing::StartsWith("d3map.toml:2:11: there is no rule \"target-mising\"; did you mean"));
}

TEST_F(D3lint, ABaselineHidesOldFindingsAndKeepsOtherMaps) {
  folder.write("maps/a.map", warned);
  folder.write("maps/b.map", level(light("b", {{"bind", "gone"}})));
  EXPECT_EQ(lint({".", "--write-baseline", "accepted.json"}).exit_code, 0);
  EXPECT_EQ(lint({"maps/a.map", "--write-baseline", "accepted.json"}).exit_code, 0);
  folder.write("d3map.toml", "[lint]\nbaseline = 'accepted.json'\nfail-on = 'warning'\n");
  EXPECT_EQ(run_tool("d3lint", {"."}, {.folder = folder / "maps"}).exit_code, 0);
  EXPECT_EQ(lint({".", "--no-baseline"}).exit_code, 1);

  folder.write("maps/a.map", level(light("new", {{"target", "gone"}}) + light("a", {{"target", "gone"}})));
  EXPECT_THAT(lint({"."}).out, HasSubstr("1 warning in 2 maps (not shown: 2 in the baseline)."));
  EXPECT_EQ(lint({"maps/a.map", "--write-baseline", "maps/b.map"}).exit_code, 2);
  EXPECT_THAT(lint({"maps/a.map", "--write-baseline", "-"}).out, HasSubstr("d3lint-baseline"));
}

TEST_F(D3lint, DiffPreviewsWhatFixDoes) {
  const std::string faulty = level(light("a", {{"target", "Start"}}));
  const std::string file = folder.write("a.map", faulty);
  const Outcome preview = lint({"a.map", "--diff"});
  EXPECT_EQ(preview.exit_code, 1);
  EXPECT_THAT(preview.out, HasSubstr("-\"target\" \"Start\"\n+\"target\" \"start\"\n"));
  EXPECT_EQ(read_text(file), faulty);
  EXPECT_THAT(lint({"a.map", "--fix"}).out, testing::StartsWith("Fixed 1. No findings"));
  EXPECT_EQ(read_text(file), level(light("a", {{"target", "start"}})));
  EXPECT_EQ(lint({"a.map", "--diff"}).exit_code, 0);
  EXPECT_EQ(run_tool("d3lint", {"-", "--fix"}, {.input = faulty}).exit_code, 2);
}

TEST_F(D3lint, ADeletionRemapsTheSideFileOnce) {
  const auto side_file = [](const std::string& nodes) {
    return "DarkRadiant Map Information File Version 2\n{\nNodeToLayerMapping\n{\n" + nodes + "}\n}\n";
  };
  folder.write("a.map", world_text() + light("a") + light("b") + light("last"));
  const std::string side = folder.write("a.darkradiant", side_file("Node { 0 }\nNode { 1 }\nNode { 2 }\nNode { 3 }\n"));
  EXPECT_EQ(lint({"a.map", ".", "--fix", "--unsafe-fixes", "--select", "entity-duplicate,sidecar-mismatch", "--fail-on",
                  "info"})
                .exit_code,
            0);
  EXPECT_EQ(read_text(side), side_file("Node { 0 }\nNode { 1 }\nNode { 3 }\n"));
}

TEST_F(D3lint, CiFormatsKeepTheMapsTextAsText) {
  const std::string file = folder.write("a, b.map", level(light("a", {{"target", "<&>%0A\x1b[1](x)"}})));
  const json run = report({file}, "sarif")["runs"][0];
  EXPECT_EQ(run["tool"]["driver"]["rules"][0]["id"], "target-missing");
  EXPECT_EQ(run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "a%2C%20b.map");
  EXPECT_THAT(run["results"][0]["message"]["text"].get<std::string>(), Not(HasSubstr("](")));

  const std::string annotations = lint({".", "--format", "github"}).out;
  EXPECT_THAT(annotations, testing::StartsWith("::warning file=a%2C b.map,line="));
  EXPECT_THAT(annotations, HasSubstr("<&>%250A\\x1b"));

  const std::string junit = lint({".", "--format", "junit"}).out;
  EXPECT_THAT(junit, HasSubstr("failures=\"1\""));
  EXPECT_THAT(junit, HasSubstr("&lt;&amp;&gt;"));
  for (const std::string& text : {junit, lint({"."}).out}) EXPECT_THAT(text, Not(HasSubstr("\x1b")));
}

TEST_F(D3lint, DescribesItsRules) {
  folder.write("d3map.toml", "[[rule]]\nid = 'my-rule'\nrequire = ['name']\nmessage = 'Name everything.'\n");
  EXPECT_THAT(lint({"--list-rules"}).out, testing::ContainsRegex("value-empty +off.*my-rule +warning"));
  EXPECT_THAT(lint({"--explain", "my-rule"}).out, HasSubstr("Name everything."));
  EXPECT_EQ(report({"--list-rules"})["rules"][0]["rule"], "syntax");
  EXPECT_THAT(lint({"--explain", "sintax"}).err, HasSubstr("did you mean \"syntax\"?"));
}

}  // namespace
}  // namespace d3map::test
