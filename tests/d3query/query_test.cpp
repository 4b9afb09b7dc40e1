#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "d3query/workbench.hpp"
#include "support/games.hpp"

namespace d3map::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

/// The names of what the arguments select in the sample level.
std::string names(const std::string& arguments) {
  const Outcome outcome = run_shell("d3query samples/maps/keep.map --fields name --no-header " + arguments);
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  std::string text = outcome.out;
  std::ranges::replace(text, '\n', ' ');
  return text.substr(0, text.size() - 1);
}

std::string keep(const std::string& arguments) { return run_shell("d3query samples/maps/keep.map " + arguments).out; }

TEST(Select, ByKeys) {
  EXPECT_EQ(names("--class 'ATDM:loot_c*' --class speaker"), "coins crown yard_wind");
  EXPECT_EQ(names("--name 'cr?te*' --where '!angle'"), "crate");
  EXPECT_EQ(names("--where 'inv_loot_value > 75' --where 'inv_loot_value<=125'"), "coins");
  EXPECT_EQ(names("--where 'inv_loot_value>=300'"), "crown");
  EXPECT_EQ(names("--where 'origin=0 0.0 2.8e2'"), "moonlight");
  EXPECT_EQ(names("--where name==Gate"), "");
  EXPECT_EQ(names("--where 'obj*=crown'"), "objectives");
  EXPECT_EQ(names("--class 'atdm:loot*' --where 'name!=c*'"), "goblet");
  EXPECT_EQ(names("--class light --where 'z<70'"), "stairs_torch vault_spot");
}

TEST(Select, ByGameData) {
  EXPECT_EQ(names("--game samples/game --inherits keep:loot"), "goblet coins crown");
  EXPECT_EQ(names("--game samples/game --where 'model=*goblet*'"), "goblet");
  EXPECT_EQ(names("--game samples/game --where 'sk*=keep_*'"), "goblet");
  EXPECT_EQ(names("--game samples/game --where 'model=*goblet*' --own-keys"), "");
  EXPECT_THAT(run_shell("d3query samples/maps/keep.map --inherits keep:loot").err, HasSubstr("may miss classes"));
}

TEST(Select, ByLinksAndAreas) {
  EXPECT_EQ(names("--linked-to gate --linked-to crown --linked-to crate"), "gate_trigger crate_copy objectives");
  EXPECT_EQ(names("--linked-from vault_door"), "vault_key");
  EXPECT_EQ(names("--area library --where inv_loot_value"), "goblet");
  EXPECT_THAT(run_shell("d3query samples/maps/keep.map --area vualt").err, HasSubstr("did you mean \"vault\""));
}

using Query = Workbench;

TEST_F(Query, ByPlaceMaterialAndLayer) {
  const auto found = [&](const std::string& arguments) {
    return query(arguments + " --fields entity,primitive --format csv --no-header | cut -d, -f2- | xargs").out;
  };
  EXPECT_EQ(found("--level primitive --inside '17 17 17 0 0 0'"), "0,0\n");
  EXPECT_EQ(found("--level any --touching '16 0 0 100 1 1'"), "0,0 0,1 1,\n");
  EXPECT_EQ(found("--around '0 0 74' --radius 10"), "2,\n");
  EXPECT_EQ(found("--around '0 0 74' --radius 9.9"), "\n");
  EXPECT_EQ(found("--level brush --around 0/0 --radius 16"), "0,1\n");
  EXPECT_EQ(found("--level primitive --material 'wo*'"), "0,1\n");
  EXPECT_EQ(found("--level patch"), "1,1\n");
  EXPECT_EQ(found("--level any --layer roof"), "0,1 2,\n");
  EXPECT_EQ(found("--siblings door/0"), "1,1\n");
  EXPECT_EQ(found("--children root --class light"), "2,\n");
  EXPECT_EQ(found("--siblings root"), "\n");
}

TEST_F(Query, WhatTheMapCannotAnswerIsAnErrorAndNotAnEmptyResult) {
  for (const char* arguments : {"--layer rofo", "--area 0", "--fields areas", "--around nobody", "--children 0/9",
                                "--around worldspawn", "--group-by name --sort nothing"})
    EXPECT_EQ(query(arguments).exit_code, 2) << arguments;
  folder.write("a.map", text + entity_text({{"classname", "light"}}));
  EXPECT_THAT(query("--layer roof").err, HasSubstr("a.darkradiant"));
}

TEST_F(Query, BadUsage) {
  for (const char* arguments :
       {"--where '=1'", "--where 'a<b'", "--where 'a=>1'", "--expect 5..1", "--expect ..", "--inside '1 2 3'",
        "--count --tree", "--radius 4", "--delete", "--in-place", "--set a --diff", "--delete --limit 1 --in-place",
        "--extract --in-place", "--unused --class light", "--set a=b -o a.map", "a.map --set a=b --in-place"}) {
    const Outcome outcome = query(arguments);
    EXPECT_EQ(outcome.exit_code, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr("d3query")) << arguments;
  }
}

TEST_F(Query, Tree) {
  EXPECT_EQ(query("--tree --name door").out,
            "root (3 children)\n  entity 1 func_door \"door\" (2 children)\n    brush 0\n    patch 1\n"
            "8 nodes on 3 levels, 4 shown\n");
  EXPECT_THAT(query("--tree --depth 2").out, Not(HasSubstr("brush")));
  const json map = json::parse(query("--tree --format json").out)["maps"][0];
  EXPECT_EQ(map["nodes"], map["tree"].size());
  EXPECT_EQ(map["tree"][2], json::parse(R"({"level": 2, "entity": 0, "primitive": 0, "kind": "brush",
                                            "classname": "worldspawn", "name": null, "children": 0})"));
}

TEST_F(Query, TextFromAMapStaysText) {
  folder.write("a.map", world_text() + entity_text({{"name", "=cmd|x\\"}, {"target", "\x1b[2J\xE9"}, {"n", "-5"}}) +
                            entity_text({{"classname", "a"}, {"name", "b\\"}, {"bind", "gone"}}));
  EXPECT_EQ(query("--where n --fields name,n --format csv").out, "path,name,n\na.map,'=cmd|x\\,-5\n");
  EXPECT_THAT(query("--fields target").out, Not(HasSubstr("\x1b")));
  EXPECT_EQ(json::parse(query("--where n --fields target --format jsonl").out)["target"], "\x1b[2J\u00e9");
  EXPECT_THAT(query("--links").out, Not(HasSubstr("\x1b")));
  EXPECT_THAT(query("--links --class a").out,
              HasSubstr("  \"gone\" [color=red, style=dashed];\n  \"b\\\\\" -> \"gone\" [label=\"bind\""));
}

TEST(Results, ASumSaysWhenItCannotSeeInheritedValues) {
  std::vector<std::string> arguments{"samples/maps/keep.map", "--sum", "inv_loot_value"};
  EXPECT_THAT(run_tool("d3query", arguments).err, testing::HasSubstr("inherited from the base game"));
  arguments.insert(arguments.end(), {"--game", "samples/game"});
  EXPECT_EQ(run_tool("d3query", arguments).err, "");
}

TEST(Results, CountsSumsAndOrder) {
  EXPECT_EQ(keep("--class light --count"), "8\n");
  EXPECT_EQ(keep("--sum inv_loot_value --format csv"), "path,sum\nsamples/maps/keep.map,500\n");
  EXPECT_EQ(keep("--group-by classname --limit 2"),
            "classname      count\nlight              8\ninfo_location      6\n");
  EXPECT_EQ(names("--sort inv_loot_value --limit 3"), "goblet coins crown");
  EXPECT_EQ(names("--sort inv_loot_value --reverse --limit 2"), "crown coins");
  EXPECT_EQ(keep("samples/maps/keep.map --class speaker --count"),
            "samples/maps/keep.map: 1\nsamples/maps/keep.map: 1\n");
  EXPECT_EQ(json::parse(keep("--class speaker --count --expect 2 --format json"))["maps"][0],
            json::parse(R"({"path": "samples/maps/keep.map", "count": 1, "as_expected": false})"));
}

TEST(Results, Expectations) {
  for (const auto& [range, exit_code] : {std::pair("8", 0), {"7", 1}, {"8..", 0}, {"9..", 1}, {"..7", 1}, {"1..8", 0}})
    EXPECT_EQ(run_tool("d3query", {"samples/maps/keep.map", "--class", "light", "--expect", range}).exit_code,
              exit_code)
        << range;
}

TEST(Results, AssetsIncludeWhatClassesAndSkinsBring) {
  EXPECT_EQ(keep("--game samples/game --name goblet --assets --format csv --no-header | cut -d, -f2-"),
            "class,atdm:loot_goblet,1,def/keep.def\nmaterial,textures/keep/silver,1,materials/keep.mtr\n"
            "model,models/keep/goblet.obj,1,models/keep/goblet.obj\nskin,keep_silver,1,skins/keep.skin\n");
}

TEST_F(Query, UnusedFollowsDeclarationsScriptsAndAllMaps) {
  write_files(
      folder, "m",
      {{"darkmod.txt", ""},
       {"def/a.def", "entityDef chair { \"model\" \"models/chair.ase\" } entityDef spare { }"},
       {"materials/a.mtr", "textures/wall { diffusemap textures/wall_d } textures/old { diffusemap textures/old_d }"},
       {"models/chair.ase", ase_triangle()},
       {"models/spawned.ase", ase_triangle()},
       {"dds/textures/wall_d.dds", ""},
       {"textures/old_d.tga", ""},
       {"guis/assets/menu.tga", ""},
       {"sound/bell.ogg", ""},
       {"maps/a.script", "void main() { $e.setModel(\"models/spawned.ase\"); }"},
       {"maps/a.map", world_text() + entity_text({{"classname", "chair"}})},
       {"maps/b.map", world_text() + entity_text({{"s_shader", "sound/bell.wav"}})}});
  EXPECT_EQ(
      run("d3query m/maps --unused --format csv --no-header | cut -d, -f2-4").out,
      "class,spare,def/a.def\nmaterial,textures/old,materials/a.mtr\nfile,textures/old_d.tga,textures/old_d.tga\n");
  const Outcome one = run("d3query m/maps/a.map --unused --expect 0");
  EXPECT_EQ(one.exit_code, 1);
  EXPECT_THAT(one.out, HasSubstr("sound/bell.ogg"));
  EXPECT_THAT(one.err, HasSubstr("maps/b.map was not named"));
  EXPECT_THAT(one.err, Not(HasSubstr("maps/a.map was not named")));
}

}  // namespace
}  // namespace d3map::test
