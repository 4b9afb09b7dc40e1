#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>

#include "scene/storage.hpp"
#include "support/files.hpp"
#include "support/map_text.hpp"
#include "support/pk4.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string lamp_at(const std::string& name, const std::string& origin) {
  return entity_text({{"classname", "light"}, {"name", name}, {"origin", origin}});
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

class D3diff : public testing::Test {
 protected:
  D3diff() {
    folder.write("old.map", old_text);
    folder.write("new.map", new_text);
  }
  Outcome run(const std::string& command) const { return run_shell(command, {.folder = folder.path()}); }

  TemporaryFolder folder;
  const std::string old_text = world_text() + lamp_at("a", "0 0 0");
  const std::string new_text =
      world_text(box_text({Vec3(0), Vec3(8)}) + box_text({Vec3(8), Vec3(32)})) + lamp_at("a", "0 0 16");
};

TEST_F(D3diff, TextGroupsNeighboursUnlessAllAreWanted) {
  const Outcome outcome = run("d3diff old.map new.map");
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_EQ(outcome.out,
            "old.map -> new.map\nentities: 1 moved; primitives: 2 added\n\n"
            "moved      a (light) at (0 0 16): by (0 0 16)\n"
            "added      2 brushes of worldspawn around (16 16 16)\n");
  EXPECT_THAT(run("d3diff old.map new.map --all").out, HasSubstr("added      brush 1 of worldspawn at (20 20 20)\n"));
  EXPECT_EQ(run("d3diff old.map - --exit-zero < new.map").exit_code, 0);
}

TEST_F(D3diff, GameplayComesFirstAndATurnIsOneLine) {
  const auto prop = [](const std::string& name, const std::string& origin, Keys keys) {
    keys.insert(keys.end(), {{"classname", "func_static"}, {"name", name}, {"origin", origin}});
    return entity_text(keys);
  };
  folder.write("old.map", world_text() + prop("chair", "0 0 0", {{"rotation", "1 0 0 0 1 0 0 0 1"}}) +
                              prop("bed", "5000 0 0", {{"angle", "10"}}) + prop("chest", "9 0 0", {{"locked", "1"}}));
  folder.write("new.map", world_text() + prop("chair", "0 0 0", {{"rotation", "0 1 0 -1 0 0 0 0 1"}}) +
                              prop("bed", "5000 8 0", {{"angle", "-35"}}) +
                              prop("chest", "9 0 0", {{"locked", "0"}, {"_color", "1 0 0"}}));
  const std::string head = "old.map -> new.map\n", chest = "changed    chest (func_static) at (9 0 0)";
  EXPECT_EQ(run("d3diff old.map new.map").out,
            head + "entities: 2 moved, 1 changed\n\nGameplay\n" + chest +
                "\n             locked \"1\" -> \"0\"\n             + _color \"1 0 0\"\n\n"
                "Around (5000 8 0)\nmoved      bed (func_static) at (5000 8 0): by (0 8 0), turned -45 degrees\n\n"
                "Around (0 0 0)\nmoved      chair (func_static) at (0 0 0): turned 90 degrees\n");
  EXPECT_EQ(run("d3diff old.map new.map --only gameplay").out,
            head + "entities: 1 changed\n\nGameplay\n" + chest + ": locked \"1\" -> \"0\"\n");
  EXPECT_THAT(run("d3diff old.map new.map --ignore turned,keys").out,
              testing::EndsWith("1 moved\n\nmoved      bed (func_static) at (5000 8 0): by (0 8 0)\n"));
  EXPECT_EQ(run("d3diff old.map new.map --only moved,brush").exit_code, 0);
  EXPECT_THAT(run("d3diff old.map new.map --only mvoed").err, HasSubstr("there is no kind \"mvoed\""));
  const auto chair = nlohmann::json::parse(run("d3diff old.map new.map --only turned --format json").out)["changes"][0];
  EXPECT_EQ(chair["change"], "keys");
  EXPECT_EQ(chair["turn"], nlohmann::json::parse(R"({"degrees": 90, "axis": [0, 0, 1], "scale": [1, 1, 1]})"));
}

TEST_F(D3diff, ChangesAreGroupedByLocation) {
  // The lamp is in the hall, though nearer to the shed's location entity.
  const auto map = [](const std::string& height, bool sealed) {
    const auto location = [](const std::string& name, const std::string& origin) {
      return entity_text({{"classname", "info_location"}, {"name", name}, {"origin", origin}});
    };
    return world_text(room_text({{0, 0, 0}, {1000, 99, 99}}) +
                      (sealed ? room_text({{1050, 0, 0}, {1100, 99, 99}}) : "")) +
           location("hall", "9 9 9") + location("shed", "1060 9 9") + lamp_at("a", "990 9 " + height);
  };
  for (const bool sealed : {true, false}) {
    folder.write("old.map", map("10", sealed));
    folder.write("new.map", map("20", sealed));
    EXPECT_THAT(run("d3diff old.map new.map").out, HasSubstr(sealed ? "\nIn hall\nmoved " : "\nIn shed\nmoved "));
  }
}

TEST_F(D3diff, AMapAndItsConversionsMeanTheSame) {
  const std::string door = entity_text(
      {{"classname", "func_rotating"}, {"name", "d"}, {"model", "d"}, {"origin", "100 7 3"}, {"angle", "30"}},
      box_text({Vec3(0), {8, 16, 32}}));
  folder.write("a.map", read_text(project_path("samples/maps/keep.map")) + door);
  for (const std::string size : {"", " --texture-size 256x96"}) {
    const Outcome outcome =
        run("d3convert a.map --to valve -o v.map -q" + size + " && d3convert v.map --to doom3 -o b.map -q" + size +
            " && d3diff a.map v.map && d3diff v.map a.map && d3diff a.map b.map && d3diff a.map v.map" + size);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
  }
  EXPECT_THAT(run("d3diff a.map v.map --texture-size 64x64").out, HasSubstr("retextured"));
}

TEST_F(D3diff, AnEntityThatAConversionNamesIsRenamed) {
  folder.write("a.map", world_text() + entity_text({{"classname", "func_wall"}}, box_text({Vec3(0), Vec3(8)})));
  const Outcome outcome =
      run("d3convert a.map --to valve -o v.map -q && d3convert v.map --to doom3 -o b.map -q && d3diff v.map b.map");
  EXPECT_THAT(outcome.out, HasSubstr("entities: 1 renamed\n\nrenamed    func_wall_1"));
}

TEST_F(D3diff, OutlinesASideFile) {
  folder.write("a.darkradiant", R"(DarkRadiant Map Information File Version 2 {
      Layers { Layer 0 { Default } Layer 4 { Attic } } LayerHierarchy { Layer 4 Parent { 0 } }
      NodeToLayerMapping { Node { 0 } Node { 0 4 } } SelectionSets { SelectionSet 0 { "loot" } { ( 1 ) } } })");
  EXPECT_EQ(
      run("d3diff --side-file a.darkradiant").out,
      "layer Attic, in Default: 1 nodes\nlayer Default: 2 nodes\nselection set loot: 1 nodes\n0 groups: 0 nodes\n");
  EXPECT_EQ(run("d3diff --side-file old.map").out, old_text);
}

TEST_F(D3diff, Json) {
  const auto changes = nlohmann::json::parse(run("d3diff old.map new.map --format json").out).at("changes");
  ASSERT_EQ(changes.size(), 3U);
  EXPECT_EQ(changes[0], nlohmann::json::parse(R"({"change": "moved", "kind": "entity", "name": "a",
      "classname": "light", "path": "new.map", "position": [0, 0, 16], "location": null, "offset": [0, 0, 16],
      "old": {"entity": 1, "primitive": null, "name": "a", "line": 5},
      "new": {"entity": 1, "primitive": null, "name": "a", "line": 27}})"));
}

TEST_F(D3diff, AShuffledRenumberedRespelledCrlfCopyIsNoChange) {
  const Map map = parsed(read_text(project_path("samples/maps/keep.map")));
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  std::vector<std::string> entities;
  for (const Entity entity : map.entities()) {
    Keys keys;
    for (const auto& [key, value] : entity.keys()) keys.emplace_back(key, value);
    std::ranges::shuffle(keys, random);
    std::vector<Primitive> primitives(entity.primitives().begin(), entity.primitives().end());
    std::ranges::shuffle(primitives, random);
    std::string text;
    for (const Primitive primitive : primitives)
      text.append("// primitive 7\n")
          .append(replaced(std::string(scene::record(primitive).text), "( 0 ", "( -0.0 ") + '\n');
    entities.push_back(entity_text(keys, text));
  }
  std::shuffle(entities.begin() + 1, entities.end(), random);
  std::string text = "Version 2\n";
  for (const std::string& entity : entities) text += entity;
  const std::string copy = folder.write("copy.map", replaced(text, "\n", "\r\n"));

  const Outcome outcome = run_tool("d3diff", {"samples/maps/keep.map", copy, "--format", "json"});
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_EQ(nlohmann::json::parse(outcome.out), nlohmann::json::parse(R"({"schema": 1, "changes": []})"));
}

TEST_F(D3diff, TextFromAMapStaysText) {
  folder.write("odd.map", old_text + lamp_at("`@all|<b>\x1b.", "0 0 0"));
  EXPECT_THAT(run("d3diff old.map odd.map --format markdown").out,
              HasSubstr("| added | `` `@all\\|<b>\\x1b. (light) `` | at (0 0 0) |  |\n"));
  EXPECT_THAT(run("d3diff old.map odd.map").out, Not(HasSubstr("\x1b")));
}

TEST_F(D3diff, MarkdownFitsInAComment) {
  std::string text = old_text;
  for (int i = 1; i < 3000; ++i) text += lamp_at("n" + std::to_string(i), std::to_string(i * 1000) + " 0 0");
  folder.write("many.map", text);
  const std::string markdown = run("d3diff old.map many.map --format markdown").out;
  EXPECT_LT(markdown.size(), 65536U);
  EXPECT_THAT(markdown, HasSubstr("more, which `d3diff --all` lists"));
  run("mkdir v1 v2 && cp many.map v2/a.map && cp many.map v2/b.map");
  EXPECT_LT(run("d3diff v1 v2 --format markdown").out.size(), 65536U);
}

TEST_F(D3diff, FoldersAndArchivesArePairedByPath) {
  write_pk4(folder / "v1.pk4", {{"maps/a.map", old_text}, {"maps/same.map", old_text}, {"maps/gone.map", old_text}});
  folder.write("v2/maps/a.map", new_text);
  folder.write("v2/maps/same.map", old_text);
  const std::string text = run("d3diff v1.pk4 v2").out;
  EXPECT_THAT(text, HasSubstr("maps/a.map\nentities: 1 moved"));
  EXPECT_THAT(text, HasSubstr("maps/gone.map\nentities: 2 removed"));
  EXPECT_THAT(text, Not(HasSubstr("same.map")));
}

TEST_F(D3diff, PathsArePairedWhateverTheirCase) {
  write_pk4(folder / "v1.pk4", {{"Maps/A.map", old_text}, {"maps/same.map", old_text}});
  write_pk4(folder / "v2.pk4", {{"maps/a.map", new_text}, {"maps/SAME.map", old_text}});
  const std::string text = run("d3diff v1.pk4 v2.pk4").out;
  EXPECT_THAT(text, HasSubstr("maps/a.map\nentities: 1 moved"));
  EXPECT_THAT(text, Not(HasSubstr("removed")));
}

TEST_F(D3diff, TroubleExitsWith2) {
  folder.write("bad.map", "Version 2\n{\n");
  for (const char* arguments : {"old.map", "old.map none.map", "old.map .", "- -", "old.map new.map -o new.map"})
    EXPECT_EQ(run(std::string("d3diff ") + arguments).exit_code, 2) << arguments;
  EXPECT_THAT(run("d3diff . none").err, HasSubstr("no such file or folder: none"));
  const Outcome outcome = run("d3diff old.map bad.map --format json --exit-zero");
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(nlohmann::json::parse(outcome.out).at("errors").at(0).get<std::string>(), HasSubstr("bad.map:"));
}

TEST_F(D3diff, ServesGitAsDiffDriverAndDifftool) {
  const auto git = [&](const std::string& commands) {
    const Outcome outcome = run("export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 && " + commands);
    EXPECT_EQ(outcome.exit_code, 0) << commands << '\n' << outcome.err;
    return outcome.out + outcome.err;
  };
  git(R"(git init -q . && git config user.name test && git config user.email test@example.org &&
      echo '*.map diff=d3map' > .gitattributes && git config diff.d3map.command "d3diff --git --" &&
      git config difftool.d3diff.cmd 'd3diff --exit-zero "$LOCAL" "$REMOTE"' &&
      cp old.map './-my level.map' && git add . && git commit -qm first && cp new.map './-my level.map')");
  const auto moved = HasSubstr("moved      a (light) at (0 0 16)");
  EXPECT_THAT(git("git diff"), testing::AllOf(testing::StartsWith("-my level.map\n"), moved));
  EXPECT_THAT(git("git difftool -y -t d3diff"), moved);
  EXPECT_THAT(git("git difftool -d -t d3diff"), moved);
  EXPECT_THAT(git("git show --ext-diff"), HasSubstr("added      a (light)"));
  EXPECT_THAT(git("git commit -qam second && echo '// x' >> new.map && git diff"), testing::IsEmpty());
  EXPECT_EQ(git("git mv new.map b.map && git diff HEAD"), "new.map -> b.map: renamed, and means the same\n");
  EXPECT_THAT(git("echo '{' >> b.map && rm old.map && git diff"),
              testing::AllOf(HasSubstr("b/b.map:"), HasSubstr("removed    a (light)")));
}

}  // namespace
}  // namespace d3map::test
