#include <nlohmann/json.hpp>

#include "game/reach.hpp"
#include "mission/mission.hpp"
#include "query/unused.hpp"

namespace d3map::test {
namespace {

using nlohmann::json;

class Graph : public Mission {
 protected:
  std::string unused(const std::string& game = "--game g") const {
    return run("d3query m/maps --unused --format csv --no-header " + game + " | cut -d, -f3 | xargs").out;
  }

  template <typename Work>
  void with_level(const Work& work) const {
    const Project project = *Project::open({.games = {folder / "g"}});
    const Level level = *project.load(project.find_maps({folder / "m/maps/inn.map"}).at(0));
    ASSERT_TRUE(level::run_checked(level, level::Detail::text, work));
  }
};

TEST_F(Graph, AFindingInASharedFileAppearsOnceInEveryFormat) {
  remove("sound/inn/drone.ogg");
  write("startingmap.txt", "gone");
  write("maps/yard.map", read_text(folder / "m/maps/inn.map"));
  const std::string command = "d3lint m --game g --select sample-missing,starting-map-invalid ";
  const json document = json::parse(run(command + "--format json").out);
  EXPECT_EQ(document["maps"][0]["findings"].at(0)["file"], "m/sound/inn.sndshd");
  EXPECT_EQ(document["maps"][0]["findings"].size() + document["maps"][1]["findings"].size(), 1U);
  ASSERT_EQ(document["missions"].size(), 1U);
  EXPECT_EQ(document["missions"][0]["path"], "m");
  ASSERT_EQ(document["missions"][0]["findings"].size(), 1U);
  EXPECT_EQ(document["missions"][0]["findings"][0]["file"], "m/startingmap.txt");
  const json results = json::parse(run(command + "--format sarif").out)["runs"][0]["results"];
  ASSERT_EQ(results.size(), 2U);
  EXPECT_EQ(results[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "m/sound/inn.sndshd");
  EXPECT_EQ(run(command + "--format github | grep -c 'file=m/sound/inn.sndshd,line=3'").out, "1\n");
}

TEST_F(Graph, ABaselineOutlivesMovedLinesAndNewMaps) {
  remove("sound/inn/drone.ogg");
  const std::string command = "d3lint m --game g --select sample-missing --fail-on warning ";
  ASSERT_EQ(run(command + "--write-baseline b.json").exit_code, 0);
  edit("sound/inn.sndshd", "looping", "\n\nlooping");
  write("maps/yard.map", read_text(folder / "m/maps/inn.map"));
  EXPECT_EQ(run(command + "--baseline b.json").exit_code, 0);
  edit("sound/inn.sndshd", "looping", "sound/inn/other.ogg");
  EXPECT_THAT(run(command + "--baseline b.json").out, AllOf(HasSubstr("other.ogg"), Not(HasSubstr("drone.wav"))));
}

TEST_F(Graph, UnusedHasSizesAndATotal) {
  EXPECT_EQ(unused(), "\n");
  write("textures/inn/spare.tga", std::string(1000, 'x'));
  write("skins/inn.skin", "skin spare { a b }");
  const json listed = json::parse(run("d3query m/maps --unused --game g --format json").out)["maps"][0];
  EXPECT_EQ(listed["unused"], json::parse(R"([{"kind": "skin", "name": "spare", "file": "skins/inn.skin", "bytes": 13},
      {"kind": "file", "name": "textures/inn/spare.tga", "file": "textures/inn/spare.tga", "bytes": 1000}])"));
  EXPECT_EQ(listed["bytes"], 1013);
  EXPECT_THAT(run("d3query m/maps --unused").out, HasSubstr("2 unused, 1013 bytes in all"));
}

TEST_F(Graph, UnusedListsNothingThatTheGameNeeds) {
  for (const char* path :
       {"textures/_prt_gen/cstm__rain_0_0.tga", "models/book.cm", "textures/inn/frame_1.tga", "env/sky_px.tga",
        "textures/menu.tga", "textures/potion.tga", "textures/lamp.tga", "textures/fm.tga"})
    write(path, "x");
  set_main("$ledger.setShader(\"textures/inn/frame_\" + 1);");
  edit("materials/inn.mtr", "{\n{", "{\nlightAmbientDiffuse env/sky\n{");
  write("guis/mainmenu_custom_defs.gui", "#define MM_PICTURE \"textures/menu\"\n");
  write("guis/stock.gui", "windowDef Desktop { background \"textures/fm\" }");
  write("def/more_inn.def",
        R"(entityDef ShopItem_potion { "image" "textures/potion" } entityDef light { "texture" "textures/lamp" })");
  EXPECT_EQ(unused(), "\n");
  write("script/spare.script", "void f() { $a.setShader(\"textures/dead\"); }");
  write("textures/dead.tga", "x");
  EXPECT_EQ(unused(), "script/spare.script textures/dead.tga\n");
}

TEST_F(Graph, UnusedWorksWhereTheProjectIsTheGame) {
  folder.write("g/maps/a.map", world_text());
  folder.write("g/def/player.def",
               R"(entityDef player_doommarine { "snd_pain" "sound/pain.ogg" } entityDef spare { })");
  folder.write("g/sound/pain.ogg", "x");
  EXPECT_THAT(run("d3query g/maps --unused --game g --profile doom3").out,
              AllOf(HasSubstr(" spare "), Not(HasSubstr("pain")), Not(HasSubstr("doommarine"))));
}

TEST_F(Graph, WhyGivesTheChainWithItsLines) {
  const std::string chain = run("d3query m/maps/inn.map --game g --why textures/inn/cover_d | cut -d' ' -f1-3").out;
  EXPECT_THAT(chain, HasSubstr(": class book\nm/def/inn.def:1:50: file models/book.ase\nm/models/book.ase:"));
  EXPECT_THAT(chain, testing::EndsWith("m/materials/inn.mtr:4:5: image dds/textures/inn/cover_d.dds\n"));
  EXPECT_EQ(run("d3query m/maps/inn.map --why m/script/bells.script").out,
            "m/maps/inn.map: file maps/inn.script (the game loads it with this file)\nm/maps/inn.script:1:10: file "
            "script/bells.script\n");
  EXPECT_THAT(run("d3query m/maps/inn.map --why '#str_20001'").out, HasSubstr("\"inv_name\" of entity 1"));
  EXPECT_EQ(run("d3query m/maps/inn.map --why textures/none --expect 1..").exit_code, 1);
}

TEST_F(Graph, WhyPrefersTheGamesWayToAWordThatHappensToFit) {
  add_entity({{"classname", "func_static"}, {"name", "note"}, {"comment", "see textures/inn/cover_d"}});
  const std::string chain = run("cd m && d3query maps/inn.map --why textures/inn/cover_d").out;
  EXPECT_THAT(chain, AllOf(HasSubstr("\nmaterials/inn.mtr:4:5:"), Not(HasSubstr("comment"))));
}

TEST_F(Graph, AssetsFollowTheMissionsFiles) {
  EXPECT_THAT(run("d3query m/maps/inn.map --assets --name ledger --format csv").out,
              AllOf(HasSubstr("xdata,readables/ledger,1,xdata/inn.xd"), HasSubstr("gui,guis/page.gui,1,guis/page.gui"),
                    HasSubstr("image,textures/inn/cover_d,1,dds/textures/inn/cover_d.dds"), Not(HasSubstr("drone"))));
}

TEST_F(Graph, AFileOfDeclarationsIsUnusedOnlyIfAllOfThemAre) {
  write("skins/spare.skin", "skin spare { a b }");
  edit("materials/inn.mtr", "textures/inn/cover {", "textures/spare { }\ntextures/inn/cover {");
  write("readme.txt", "Enjoy");
  with_level([](const LevelState& level) {
    game::Reach reach(level.game(), game::Depth::everything);
    reach.add_mission();
    query::add_level(reach, level);
    EXPECT_THAT(reach.unused_files(), ElementsAre(level.game().file("skins/spare.skin")));
  });
}

TEST_F(Graph, EntityMentionsAreWhereTheySay) {
  set_main("sys.getEntity(\"cellar\");");
  with_level([](const LevelState& level) {
    std::vector<std::string> written;
    for (const game::EntityMention& mention : level.files().entity_mentions())
      written.push_back(read_text(mention.file->location).substr(mention.begin, mention.end - mention.begin));
    EXPECT_THAT(written, ElementsAre("cellar", "drone", "cellar"));
  });
}

TEST(SampleMission, HasNoFindings) {
  for (const char* game : {"", " --game samples/game"})
    EXPECT_THAT(run_shell(std::string("d3lint samples/mission") + game).out, testing::StartsWith("No findings"));
}

}  // namespace
}  // namespace d3map::test
