#include <gmock/gmock.h>

#include "assets/archive.hpp"
#include "format/geometry_crc.hpp"
#include "support/games.hpp"
#include "support/map_text.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

std::string level_with(const std::string& entities) {
  return world_text(room_text({Vec3(-64), {64, 80, 96}})) +
         entity_text({{"classname", "info_player_start"}, {"name", "start"}, {"origin", "0 0 0"}}) +
         entity_text(
             {{"classname", "func_static"}, {"name", "crate"}, {"origin", "0 0 0"}, {"model", "models/crate.ase"}}) +
         entities;
}

/// A compiled Dark Mod mission in the folder "m", and its game in "game".
class Pack : public testing::Test {
 protected:
  Pack() {
    write_files(folder_, "game",
                whole_game({{"def/more.def", R"(
        entityDef func_static { "spawnclass" "idStaticEntity" }
        entityDef aas_types { "type0" "aas32" "type1" "aas_rat" }
        entityDef atdm:ai_guard { "spawnclass" "idAI" "use_aas" "aas32" })"},
                            {"materials/more.mtr", std::string(stone) + " { diffusemap _white }"}}));
    write_files(folder_, "m",
                {{"darkmod.txt", "Title: A\nDescription: B\nAuthor: C\n"},
                 {"startingmap.txt", "a"},
                 {"models/crate.ase", ase_triangle(stone)},
                 {"sound/spare.ogg", "OggS" + std::string(500, '\0')},
                 {"empty.txt", ""}});
    compile(level_with(""));
  }

  void compile(const std::string& map) {
    crc_ = std::to_string(format::geometry_crc(parsed(map)));
    write_files(folder_, "m/maps",
                {{"a.map", map}, {"a.proc", "mapProcFile003\n"}, {"a.cm", "CM \"1.00\"\n\n" + crc_}});
  }
  Outcome run(const std::string& command) const { return run_shell(command, {.folder = folder_.path()}); }
  Outcome pack(const std::string& more = {}) const { return run("rm -f a.pk4; d3pack m --game game -o a.pk4 " + more); }

  std::vector<std::string> packed(const std::string& more = {}) const {
    const Outcome outcome = pack(more);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
    const Result<assets::Archive> archive = assets::Archive::open(folder_ / "a.pk4");
    std::vector<std::string> paths;
    for (const assets::Archive::Entry& entry : archive->entries()) paths.push_back(entry.path);
    return paths;
  }

  std::string refusal(const std::string& more = {}) const {
    const Outcome outcome = pack(more);
    EXPECT_EQ(outcome.exit_code, 1) << outcome.out << outcome.err;
    EXPECT_FALSE(std::filesystem::exists(folder_ / "a.pk4"));
    return outcome.out;
  }

  TemporaryFolder folder_;
  std::string crc_;
};

TEST_F(Pack, HoldsTheMissionAndNoJunk) {
  for (const char* junk : {".git/HEAD", "maps/a.bak", "maps/a.lin", "maps/autosave.map", "maps/snapshots/a.1.map",
                           "prefabs/door.pfb", "savegames/a.save", "models/Thumbs.db", "Darkmod.cfg", "d3map.toml"})
    folder_.write(std::string("m/") + junk, "");
  EXPECT_THAT(packed(), testing::ElementsAre("darkmod.txt", "empty.txt", "maps/a.cm", "maps/a.map", "maps/a.proc",
                                             "models/crate.ase", "sound/spare.ogg", "startingmap.txt"));
  const Result<assets::Archive> archive = assets::Archive::open(folder_ / "a.pk4");
  for (const assets::Archive::Entry& entry : archive->entries())
    EXPECT_EQ(archive->read(entry, entry.size)->view(), read_text(folder_ / ("m/" + entry.path)));
  EXPECT_TRUE(archive->find("sound/spare.ogg")->stored);
  EXPECT_FALSE(archive->find("maps/a.map")->stored);
  EXPECT_EQ(run("d3lint a.pk4 --game game --select pk4-layout --fail-on info").exit_code, 0);
}

TEST_F(Pack, GivesTheSameBytesAgainEvenBesideItsLastRelease) {
  EXPECT_EQ(run("cd m; d3pack . -o a.pk4 && cp a.pk4 ../first && touch -d 2001-02-03 darkmod.txt && "
                "d3pack . -o a.pk4 -j 1 && cmp a.pk4 ../first")
                .exit_code,
            0);
}

TEST_F(Pack, RefusesErrorsUnlessForced) {
  compile(level_with(entity_text({{"classname", "func_static"}, {"name", "x"}, {"target", "x"}})));
  EXPECT_THAT(refusal(), HasSubstr("[target-self]"));
  EXPECT_THAT(refusal("--dry-run"), HasSubstr("models/crate.ase"));
  EXPECT_THAT(packed("--force"), Contains("maps/a.map"));
}

TEST_F(Pack, ADryRunWritesNothing) {
  EXPECT_THAT(pack("--dry-run").out, HasSubstr("Would pack 8 files."));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "a.pk4"));
}

TEST_F(Pack, RefusesMissingAndStaleCompiledFilesWhateverTheSettings) {
  folder_.write("m/d3map.toml", "[lint]\nignore = [\"compiled-stale\"]\n");
  folder_.write("m/maps/a.cm", "CM \"1.00\"\n\n1\n");
  EXPECT_THAT(refusal(), HasSubstr("a.cm: error: it was compiled from other geometry"));
  run("rm m/maps/a.proc m/maps/a.cm");
  EXPECT_THAT(refusal(), testing::AllOf(HasSubstr("no .proc"), HasSubstr("no .cm")));
}

TEST_F(Pack, NoticesABrushEntityThatWasRenamedAfterDmap) {
  compile(
      level_with(entity_text({{"classname", "func_static"}, {"name", "gate"}, {"model", "gate"}, {"origin", "0 0 0"}},
                             box_text({Vec3(8), Vec3(16)}))));
  folder_.write("m/maps/a.proc", "mapProcFile003\n\nmodel { /* name = */ \"Gate\" /* numSurfaces = */ 0\n}\n");
  EXPECT_EQ(pack().exit_code, 0);
  run("sed -i s/Gate/door/ m/maps/a.proc");
  EXPECT_THAT(refusal(), HasSubstr("one named \"door\""));
}

TEST_F(Pack, WantsPathsForEachSizeOfAi) {
  compile(level_with(entity_text({{"classname", "atdm:ai_guard"}, {"name", "bob"}, {"origin", "0 0 0"}})));
  EXPECT_THAT(run("d3pack m --dry-run").out, HasSubstr("no .aas file"));
  folder_.write("m/maps/a.aas_rat", "DewmAAS \"1.07\"\n\n1\n");
  EXPECT_THAT(refusal(), HasSubstr("no .aas32 file"));
  folder_.write("m/maps/a.aas32", "DewmAAS \"1.07\"\n\n1\n");
  EXPECT_THAT(refusal(), HasSubstr("a.aas32: error"));
  folder_.write("m/maps/a.aas32", "DewmAAS \"1.07\"\n\n" + crc_);
  EXPECT_THAT(packed(), testing::AllOf(Contains("maps/a.aas32"), Not(Contains("maps/a.aas_rat"))));
}

TEST_F(Pack, TakesOverTheFilesOfOtherPk4s) {
  run("rm m/models/crate.ase");
  write_pk4(folder_ / "m/props.pk4",
            {{"models/crate.ase", ase_triangle(stone)}, {"startingmap.txt", "b"}, {"__MACOSX/x", ""}, {"../up", ""}});
  EXPECT_THAT(packed(), testing::AllOf(testing::SizeIs(8), Contains("models/crate.ase")));
  EXPECT_THAT(run("d3pack m -o m/props.pk4").err, HasSubstr("would replace"));
}

TEST_F(Pack, RefusesToLeaveOutWhatIsNeeded) {
  EXPECT_THAT(refusal("--exclude models"), HasSubstr("[file-left-out]"));
  ASSERT_EQ(run("d3pack m -o m/old.pk4 && rm m/models/crate.ase").exit_code, 0);
  EXPECT_THAT(refusal(), HasSubstr("old.pk4/models/crate.ase: error"));
}

TEST_F(Pack, RefusesFilesThatWouldNotWork) {
  folder_.write("m/sound/big.wav", "version https://git-lfs.github.com/spec/v1\n");
  run("ln -s gone m/models/link.ase; ln -s .. m/models/loop; touch m/Empty.txt; rm m/darkmod.txt");
  EXPECT_THAT(refusal("--profile darkmod"),
              testing::AllOf(HasSubstr("LFS"), HasSubstr("broken link"), HasSubstr("only in case"),
                             HasSubstr("no darkmod.txt"), Not(HasSubstr("loop"))));
}

TEST_F(Pack, PrunesAssetsAndMapsThatNothingReaches) {
  write_files(folder_, "m", {{"maps/test.map", level_with("")}, {"maps/test.script", ""}});
  EXPECT_THAT(refusal(), HasSubstr("--exclude \"maps/test.map\""));
  EXPECT_THAT(packed("--exclude maps/test.map"), testing::SizeIs(8));
  EXPECT_THAT(packed("--prune"), testing::AllOf(testing::SizeIs(7), Not(Contains("sound/spare.ogg"))));
  compile(level_with(entity_text({{"classname", "func_static"}, {"name", "exit"}, {"nextMap", "test"}})));
  EXPECT_THAT(refusal("--prune"), HasSubstr("test.map: error"));
}

TEST_F(Pack, ShowsLeftoversFromTesting) {
  compile(level_with(entity_text({{"classname", "func_static"}, {"name", "debug_teleport"}})));
  const Outcome outcome = pack();
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.out, HasSubstr("[release-test-entity]"));
}

TEST_F(Pack, NamesAWrongUse) {
  for (const char* arguments :
       {"m", "m -o m/maps/a.map", "m/maps -o a.pk4", "m/maps/a.map -o a.pk4", "m m -o a.pk4", "m -o no/a.pk4"})
    EXPECT_EQ(run(std::string("d3pack ") + arguments).exit_code, 2) << arguments;
}

TEST_F(Pack, LintFindsAWrongLayout) {
  const std::string map = level_with("");
  const auto lint = [&](const FileSet& files) {
    write_pk4(folder_ / "x.pk4", files);
    return run("d3lint x.pk4 --select pk4-layout").out;
  };
  EXPECT_THAT(
      lint({{"m/maps/a.map", map}, {"m/maps/b.map", map}, {"m/darkmod.txt", ""}}),
      testing::AllOf(HasSubstr("x.pk4:1:1: error: its files lie in the extra folder \"m/\""), HasSubstr("1 error")));
  EXPECT_THAT(lint({{"a.map", map}}), HasSubstr("no maps/ folder"));
  EXPECT_THAT(lint({{"maps/a.map", map}, {"startingmap.txt", "a"}, {"more.pk4", ""}, {"a.ogg", std::string(99, 'x')}}),
              testing::AllOf(HasSubstr("no darkmod.txt"), HasSubstr("maps/a.proc"), HasSubstr("more.pk4"),
                             HasSubstr("compressed")));
  EXPECT_THAT(lint({{"maps/a.map", map}, {"old/a.map", map}}), HasSubstr("No findings"));
}

}  // namespace
}  // namespace d3map::test
