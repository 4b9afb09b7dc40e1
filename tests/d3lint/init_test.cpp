#include <gmock/gmock.h>

#include "d3map/setup.hpp"
#include "support/games.hpp"
#include "support/map_text.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

std::string mission_map(const std::string& classname = "light") {
  return world_text(room_text({Vec3(-64), Vec3(64)}, "textures/common/caulk")) +
         entity_text({{"classname", "info_player_start"}, {"name", "start"}, {"origin", "0 0 0"}}) +
         entity_text({{"classname", classname}, {"name", "lamp"}, {"origin", "0 0 8"}, {"target", "gone"}});
}

/// A home folder with a mission in `work`.
class Init : public testing::Test {
 protected:
  Init() { home.write("work/maps/a.map", mission_map()); }

  Outcome run(const std::string& command, const std::string& folder = "work") const {
    return run_shell(
        "unset XDG_CONFIG_HOME XDG_DATA_HOME; export HOME=" + shell_quoted(home.path().string()) + "; " + command,
        {.folder = home / folder});
  }
  std::string written(const std::string& name) const { return read_text(home / ("work/" + name)); }

  TemporaryFolder home;
};

TEST_F(Init, MakesLintGreenUntilThereIsANewFault) {
  write_files(home, "doom/base", whole_game());
  const Outcome init = run("d3lint --init --game ../doom && rm -r ../doom");
  EXPECT_EQ(init.exit_code, 0) << init.err;
  for (const char* file :
       {"d3map-catalog.json", "d3lint-baseline.json", "d3map.toml", ".gitattributes", ".github/workflows/d3lint.yml"})
    EXPECT_THAT(init.out, testing::ContainsRegex(std::string("Wrote +") + file));
  EXPECT_THAT(init.out, HasSubstr("d3merge --setup"));
  const Outcome green = run("d3lint .");
  EXPECT_EQ(green.exit_code, 0) << green.out << green.err;
  EXPECT_THAT(green.out, Not(HasSubstr("base game")));

  home.write("work/maps/a.map", mission_map("lihgt"));
  const Outcome red = run("d3lint .");
  EXPECT_EQ(red.exit_code, 1);
  EXPECT_THAT(red.out, HasSubstr("[classname-unknown]"));
}

TEST_F(Init, WithoutAGameSaysWhatThatCostsAndTakesOneLater) {
  EXPECT_THAT(run("d3lint --init --profile prey").out, HasSubstr("an unknown classname"));
  EXPECT_EQ(run("d3lint .").exit_code, 0);
  const std::string config = written("d3map.toml");
  write_files(home, "game", whole_game());
  EXPECT_THAT(run("d3lint --init --game ../game").out, testing::ContainsRegex("Wrote +d3map-catalog.json"));
  EXPECT_EQ(written("d3map.toml"), config);
  EXPECT_THAT(run("d3lint .").out, Not(HasSubstr("base game")));
}

TEST_F(Init, RunAgainRefreshesTheCatalogAndNothingElse) {
  write_files(home, "game", whole_game());
  run("d3lint --init --game ../game");
  const std::string sums = "cksum d3map.toml d3lint-baseline.json .gitattributes .github/workflows/*";
  const std::string before = run("echo '# mine' | tee -a d3map.toml .gitattributes >/dev/null; " + sums).out;
  home.write("game/def/more.def", "entityDef newcomer { }");
  home.write("work/maps/a.map", mission_map("lihgt"));
  const Outcome again = run("d3lint --init --game ../game");
  EXPECT_THAT(again.out, testing::ContainsRegex("Refreshed +d3map-catalog.json"));
  EXPECT_THAT(again.out, HasSubstr("that the baseline lacks"));
  EXPECT_THAT(written("d3map-catalog.json"), HasSubstr("newcomer"));
  EXPECT_EQ(run(sums).out, before);

  home.write("part/def/few.def", "entityDef few { }");
  run("d3lint --init --game ../part");
  EXPECT_THAT(written("d3map-catalog.json"), HasSubstr("newcomer"));
  home.write("work/d3map-catalog.json", "my notes");
  EXPECT_EQ(run("d3lint --init --game ../game").exit_code, 2);
  EXPECT_EQ(written("d3map-catalog.json"), "my notes");
}

TEST_F(Init, SaysWhatToAddToFilesThatItKeeps) {
  home.write("work/d3map.toml", "exclude = ['old']\n");
  home.write("work/.gitattributes", "*.tga binary\n");
  home.write("work/.gitlab-ci.yml", "build:\n  script: make\n");
  const std::string advice = run("d3lint --init").out;
  EXPECT_THAT(advice, HasSubstr("baseline = \"d3lint-baseline.json\""));
  EXPECT_THAT(advice, HasSubstr("*.map diff=d3map"));
  EXPECT_THAT(advice, HasSubstr("- local: .gitlab/d3lint.yml"));
  EXPECT_EQ(written("d3map.toml") + written(".gitattributes"), "exclude = ['old']\n*.tga binary\n");
  EXPECT_THAT(written(".gitlab/d3lint.yml"), HasSubstr("codequality:"));
}

TEST_F(Init, FindsTheGameWhereverItIsUsuallyInstalled) {
  const std::string library = home / "library";
  struct Place {
    std::string game, hint_file, hint, source;
  };
  const std::vector<Place> places{
      {"elsewhere/base", "roaming/DarkRadiant/3.10/user.xml",
       "<user><paths><enginePath>" + home / "elsewhere/" + "</enginePath></paths></user>", "DarkRadiant"},
      {"older/base", ".config/darkradiant/user.xml",
       "<user><game><type value='Doom 3'/></game><paths><enginePath value='" + home / "older" + "'/></paths></user>",
       "DarkRadiant"},
      {"library/steamapps/common/Doom 3/base", "programs/Steam/steamapps/libraryfolders.vdf",
       R"("libraryfolders" { "0" { "path" "D:\\gone" } "1" { "path"  ")" + library + "\" } }", "Steam"},
      {"drive/GOG Games/DOOM 3/base", "unused", "", "GOG"},
      {"games/doom3/base", "unused", "", "the usual places"}};
  for (const auto& [game, hint_file, hint, source] : places) {
    write_files(home, game, whole_game());
    home.write(hint_file, hint);
    const Outcome init =
        run(R"(env APPDATA=~/roaming SystemDrive=~/drive "ProgramFiles(x86)=$HOME/programs" d3lint --init)");
    EXPECT_THAT(init.out, HasSubstr(game + ", from " + source)) << init.err;
    fs::remove_all(home / game);
  }
}

TEST_F(Init, TakesOnlyTheMissionsOwnKindOfGame) {
  home.write("work/darkmod.txt", "Title: A");
  write_files(home, "games/doom3/base", whole_game());
  EXPECT_THAT(run("d3lint --init").out, Not(HasSubstr("games/doom3")));
  write_files(home, "tdm", whole_game());
  const Outcome inside = run("mkdir tdm/fms && mv work tdm/fms && d3lint --init tdm/fms/work", ".");
  EXPECT_THAT(inside.out, HasSubstr("Profile: darkmod"));
  EXPECT_THAT(inside.out, HasSubstr("tdm, from the place of the mission"));
}

TEST_F(Init, PutsTheJobAtTheTopOfTheRepository) {
  home.write(".git/config", "[remote \"origin\"]\nurl = git@gitlab.example.com:a/b.git\n");
  run("d3lint --init");
  EXPECT_THAT(read_text(home / ".gitlab-ci.yml"), HasSubstr("MISSION: \"work\""));
  ASSERT_TRUE(set_up_mission(
      home / "work",
      {.project = {.profile = Profile::prey}, .ci = CiService::github, .repository = "a/b", .tag = "v1.2.3"}));
  EXPECT_THAT(read_text(home / ".github/workflows/d3lint.yml"), HasSubstr("uses: a/b/action@v1.2.3\n"));
}

TEST_F(Init, RefusesTheWrongFolderAndWritesNothing) {
  home.write("work/darkmod.txt", "Title: A");
  home.write("empty/notes.txt", "");
  EXPECT_THAT(run("d3lint --init", "work/maps").err, HasSubstr("set up its top folder"));
  EXPECT_THAT(run("d3lint --init", "empty").err, HasSubstr("no maps"));
  EXPECT_THAT(run("d3lint --init --game ../empty").err, HasSubstr("no game data"));
  EXPECT_EQ(run("find . -type f | wc -l", ".").out, "3\n");
}

using OwnGame = Init;

TEST_F(OwnGame, InAFolderNamedBaseIsRecognised) {
  write_files(home, "free/base", whole_game({{"maps/a.map", mission_map("lihgt")}}));
  EXPECT_THAT(run("d3lint .", "free").out, HasSubstr("[classname-unknown]"));
  EXPECT_THAT(run("d3lint --init && cat d3map.toml", "free").out, HasSubstr("game = [\"base\"]"));
}

TEST_F(OwnGame, IsNotAssumedForCopiesOfDeclarationsWithoutTheirImages) {
  std::string stock;
  for (const char name : std::string("abcdefgh"))
    stock += std::string("textures/") + name + " { diffusemap textures/absent }\n";
  write_files(home, "mod/base", whole_game({{"maps/a.map", mission_map("lihgt")}, {"materials/copied.mtr", stock}}));
  EXPECT_THAT(run("d3lint .", "mod").out, HasSubstr("if this project is all of it, give --game base)"));
}

TEST_F(OwnGame, ThatIsDoubtedCanBeDeclaredWhole) {
  write_files(home, "kit/base", whole_game({{"maps/a.map", mission_map("lihgt")}}));
  EXPECT_THAT(run("sed -i s/func_static/other/ base/def/* && d3lint .", "kit").out,
              HasSubstr("give --game base --whole-game"));
  for (const char* command : {"d3lint . --game base --whole-game", "d3lint . --whole-game",
                              "d3lint --init --whole-game -q && d3lint . --no-baseline"})
    EXPECT_THAT(run(command, "kit").out, HasSubstr("[classname-unknown]")) << command;
}

TEST_F(OwnGame, SkippedRulesAreCountedAndOnlyListedOnRequest) {
  EXPECT_THAT(run("d3lint .").out,
              testing::ContainsRegex("Skipped [0-9]+ rules \\(needs the base game[^\n]{1,90}-v lists them"));
  EXPECT_THAT(run("d3lint . -v").out, testing::ContainsRegex("Skipped [^\n]*classname-unknown"));
}

}  // namespace
}  // namespace d3map::test
