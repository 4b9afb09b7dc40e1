#include <gmock/gmock.h>

#include "support/games.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class D3Index : public testing::Test {
 protected:
  Outcome run(const std::vector<std::string>& arguments) {
    return run_tool("d3index", arguments, {.folder = folder.path()});
  }
  TemporaryFolder folder;
};

TEST_F(D3Index, WritesTheSameBytesForLooseFilesPk4sAndAnyNumberOfThreads) {
  write_files(folder, "loose", whole_game());
  write_pk4(folder / "packed/a.pk4", whole_game());
  const Outcome loose = run({"--game", "loose", "-j", "1"});
  EXPECT_EQ(loose.exit_code, 0);
  EXPECT_THAT(loose.err, HasSubstr("4 classes, 2 materials, 1 models"));
  EXPECT_EQ(run({"packed", "-o", "catalog.json", "-q"}).err, "");
  EXPECT_EQ(read_text(folder / "catalog.json"), loose.out);
}

TEST_F(D3Index, ABrokenAssetIsALocatedWarning) {
  write_pk4(folder / "game/a.pk4", whole_game({{"def/bad.def", "entityDef bad {\n  key 1\n}"}}));
  const Outcome outcome = run({"--game", "game", "-v"});
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.err, HasSubstr("game/a.pk4/def/bad.def:2:3:"));
  EXPECT_THAT(run({"--game", "game"}).err, HasSubstr("faults in the game's files: 1"));
}

TEST_F(D3Index, SaysWhenTheGameIsNotWhole) {
  folder.write("mod/def/a.def", "entityDef a { }");
  EXPECT_THAT(run({"mod"}).err, HasSubstr("not a whole game"));
  EXPECT_THAT(run({write_files(folder, "game", whole_game())}).err, Not(HasSubstr("not a whole game")));
}

TEST_F(D3Index, AWrongFolderLeavesTheOldCatalogAlone) {
  folder.write("catalog.json", "old");
  folder.write("empty/readme.txt", "");
  for (const char* game : {"empty", "absent"}) EXPECT_EQ(run({"--game", game, "-o", "catalog.json"}).exit_code, 2);
  EXPECT_EQ(run({"-o", "catalog.json"}).exit_code, 2);
  EXPECT_EQ(read_text(folder / "catalog.json"), "old");
}

/// What every tool gets from the code that they share.
class GameOptions : public D3Index {
 protected:
  Outcome shell(std::string_view command) { return run_shell(command, {.folder = folder.path()}); }
  const std::string map = R"(Version 2
{ "classname" "worldspawn" }
{ "classname" "func_static" "model" "models/stock.ase" "origin" "100 0 0" })";
};

TEST_F(GameOptions, ACatalogGivesTheBoundsAndTrianglesOfTheInstall) {
  write_files(folder, "game", whole_game());
  folder.write("a.map", map);
  ASSERT_EQ(run({"game", "-o", "catalog.json"}).exit_code, 0);
  for (const std::string command : {"d3stats a.map", "d3cull a.map --eye '0 0 0' --angles '0 0 0'"}) {
    EXPECT_EQ(shell(command + " --catalog catalog.json").out, shell(command + " --game game").out);
    EXPECT_NE(shell(command + " --catalog catalog.json").out, shell(command).out);
  }
}

TEST_F(GameOptions, MapsInAPk4AreInputsAndFindItsAssets) {
  write_pk4(folder / "m.pk4", whole_game({{"maps/a.map", map}, {"maps/b.map", map}, {"darkmod.txt", ""}}));
  const Outcome all = shell("d3bounds m.pk4 -v");
  EXPECT_EQ(all.exit_code, 0);
  EXPECT_THAT(all.out, HasSubstr("m.pk4/maps/b.map"));
  EXPECT_THAT(all.out, HasSubstr("(110 20 5)"));
  EXPECT_THAT(all.err, HasSubstr("profile darkmod, from the darkmod.txt in m.pk4"));
  EXPECT_THAT(shell("d3bounds m.pk4/maps/a.map").out, testing::AllOf(HasSubstr("(110 20 5)"), Not(HasSubstr("b.map"))));
  EXPECT_THAT(shell("d3bounds m.pk4/maps/c.map").err, HasSubstr("no such file"));
  EXPECT_THAT(shell("d3bounds m.pk4/maps/a.map -o m.pk4").err, HasSubstr("would replace an input"));
}

TEST_F(GameOptions, BadPk4sAreErrors) {
  write_pk4(folder / "none.pk4", {{"readme.txt", ""}});
  write_pk4(folder / "out.pk4", {{"../a.map", map}});
  folder.write("cut.pk4", "PK");
  const Outcome outcome = shell("d3bounds none.pk4 out.pk4 cut.pk4");
  EXPECT_EQ(outcome.exit_code, 2);
  for (const char* cause : {"no maps in this pk4", "leads out of the pk4", "not a zip file"})
    EXPECT_THAT(outcome.err, HasSubstr(cause));
}

TEST(D3index, ReadsMorePk4sThanItMayHaveOpen) {
  const TemporaryFolder folder;
  for (int i = 0; i < 100; ++i) {
    const std::string name = "c" + std::to_string(i);
    write_pk4(folder / ("game/" + name + ".pk4"), {{"def/" + name + ".def", name + " {}"}});
  }
  EXPECT_THAT(run_shell("ulimit -n 32; d3index " + shell_quoted(folder / "game")).err, HasSubstr("100 classes"));
}

}  // namespace
}  // namespace d3map::test
