#include <gmock/gmock.h>

#include "assets/archive.hpp"
#include "assets/game.hpp"
#include "assets/mission.hpp"
#include "support/games.hpp"

namespace d3map::assets {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string content(const Game& game, std::string_view path) {
  const GameFile* file = game.file(path);
  return file == nullptr ? "absent" : std::string(game.read(*file)->view());
}

class Files : public testing::Test {
 protected:
  test::TemporaryFolder folder;
};

TEST_F(Files, LooseFilesBeatPk4sAndLaterOnesBeatEarlierOnes) {
  test::write_pk4(folder / "base/pak_.pk4", {{"x/1", "_"}, {"x/2", "_"}, {"x/3", "_"}, {"x/4", "_"}});
  test::write_pk4(folder / "base/PAKA.PK4", {{"X\\2", "a"}, {"x/3", "a"}});
  test::write_pk4(folder / "base/sub/zz.pk4", {{"x/1", "unmounted"}});
  test::write_pk4(folder / "base/zz.pk4", {{"addon.conf", ""}, {"x/1", "unmounted"}});
  test::write_files(folder, "base", {{"x/3", "loose"}, {"x/4", "loose"}, {"fms/other/x/1", ""}, {".git/config", ""}});
  test::write_pk4(folder / "mod/a.pk4", {{"x/4", "mod"}});
  const Game game({.folders = {folder / "base", folder / "mod"}});
  EXPECT_EQ(content(game, "x/1"), "_");
  EXPECT_EQ(content(game, "x/2"), "a");
  EXPECT_EQ(content(game, "x/3"), "loose");
  EXPECT_EQ(content(game, "x/4"), "mod");
  EXPECT_EQ(game.file("x/4")->location, folder / "mod/a.pk4/x/4");
  EXPECT_EQ(game.files().size(), 5U);
}

TEST_F(Files, CapitalsInALooseFolderWorkOnlyOnWindows) {
  test::write_pk4(folder / "game/a.pk4", {{"Models/packed.ase", ""}, {"models/props/both.ase", ""}});
  const Game game(
      {.mission = test::write_files(
           folder, "game", {{"models/Props/a.ase", ""}, {"models/Props/both.ase", ""}, {"models/B.ase", ""}})});
  EXPECT_TRUE(game.file("models/props/a.ase")->windows_only);
  for (const char* path : {"models/b.ase", "models/packed.ase", "models/props/both.ase"})
    EXPECT_FALSE(game.file(path)->windows_only) << path;
}

TEST_F(Files, ALoopOfLinksEnds) {
  folder.write("game/models/a.ase", "");
  for (const char* link : {"game/models/x", "game/models/y"}) fs::create_directory_symlink(".", folder / link);
  EXPECT_LE(Game({.mission = folder / "game"}).files().size(), 2U);
}

TEST_F(Files, TwoLinksToOneFolderBothCount) {
  folder.write("shared/a.ase", "found");
  fs::create_directories(folder / "game/models");
  for (const char* link : {"game/models/x", "game/models/y"})
    fs::create_directory_symlink("../../shared", folder / link);
  const Game game({.mission = folder / "game"});
  EXPECT_EQ(content(game, "models/x/a.ase"), "found");
  EXPECT_EQ(content(game, "models/y/a.ase"), "found");
}

TEST_F(Files, APk4ThatIsNoneSaysWhatItIs) {
  const auto error = [&](std::string_view bytes) {
    return Archive::open(folder.write("a.pk4", bytes)).error().message;
  };
  EXPECT_THAT(error(""), HasSubstr("not a zip file"));
  EXPECT_THAT(error("version https://git-lfs.github.com/spec/v1\n"), HasSubstr("run git lfs pull"));
}

TEST_F(Files, APk4ThatGoesOrShrinksIsAnError) {
  const Archive archive = *Archive::open(test::write_pk4(folder / "a.pk4", {{"a", "stored"}}));
  fs::resize_file(folder / "a.pk4", 10);
  EXPECT_FALSE(archive.read(archive.entries()[0], 100));
  fs::remove(folder / "a.pk4");
  EXPECT_FALSE(archive.read(archive.entries()[0], 100));
}

TEST_F(Files, AnUnreadablePk4IsAWarningAndMakesTheGamePartial) {
  const Game game({.folders = {test::write_files(folder, "game", test::whole_game({{"pak001.pk4", "not a zip"}}))}});
  EXPECT_NE(game.entity_class("light"), nullptr);
  EXPECT_EQ(game.completeness(), Completeness::partial);
  ASSERT_EQ(game.file_warnings().size(), 1U);
  EXPECT_THAT(to_string(game.file_warnings()[0]), HasSubstr("pak001.pk4: cannot open the pk4: it is not a zip"));
}

TEST_F(Files, AnEntryIsUnpackedOnlyWithinTheLimit) {
  const Archive archive = *Archive::open(test::write_pk4(folder / "a.pk4", {{"big", std::string(3 << 20, ' ')}}));
  EXPECT_THAT(to_string(archive.read(archive.entries()[0], 2 << 20).error()),
              HasSubstr("a.pk4/big: it unpacks to more than the limit of 2 MiB"));
  EXPECT_EQ(archive.read(archive.entries()[0], 3 << 20)->size(), 3U << 20);
  EXPECT_EQ(archive.read_start(archive.entries()[0], 2)->view(), "  ");
}

TEST_F(Files, ADamagedEntryIsAnError) {
  std::string bytes = test::read_text(test::write_pk4(folder / "a.pk4", {{"a", "stored"}}));
  bytes.at(bytes.find("stored")) = 'S';
  const Archive archive = *Archive::open(folder.write("a.pk4", bytes));
  EXPECT_THAT(archive.read(archive.entries()[0], 100).error().message, HasSubstr("cannot unpack"));
}

TEST_F(Files, AnEntryThatTheGamesCannotUnpackSaysWhy) {
  const std::string whole = test::read_text(test::write_pk4(folder / "a.pk4", {{"a", "stored"}}));
  const auto error_with = [&](std::size_t field, char value) {
    std::string bytes = whole;
    bytes.at(bytes.find("PK\x01\x02") + field) = value;
    const Archive archive = *Archive::open(folder.write("a.pk4", bytes));
    return archive.read(archive.entries()[0], 100).error().message;
  };
  EXPECT_THAT(error_with(8, 1), HasSubstr("encrypted"));
  EXPECT_THAT(error_with(10, 12), HasSubstr("only stored and deflated"));
}

TEST_F(Files, APk4MayHoldNoFilesOrVeryMany) {
  for (const std::size_t count : {0U, 0xFFFFU, 0x10001U}) {
    test::FileSet files;
    while (files.size() < count) files[std::to_string(files.size())] = "";
    const Result<Archive> archive = Archive::open(test::write_pk4(folder / "a.pk4", files));
    ASSERT_TRUE(archive) << count;
    EXPECT_EQ(archive->entries().size(), count);
  }
}

TEST_F(Files, AMissionInARepository) {
  folder.write("keep/darkmod.txt", "");
  const Mission mission = find_mission(folder.write("keep/maps/parts/a.map", ""));
  EXPECT_EQ(mission.root, folder / "keep");
  EXPECT_THAT(mission.install, IsEmpty());
  EXPECT_EQ(mission.profile.value().profile, Profile::darkmod);
  EXPECT_EQ(mission.profile.value().reason, "the darkmod.txt in keep");
}

TEST_F(Files, AFolderOfMapsIsNoMission) {
  const Mission mission = find_mission(folder.write("maps/a.map", ""));
  EXPECT_TRUE(mission.root.empty());
  EXPECT_FALSE(mission.profile);
}

TEST_F(Files, MissionsInInstalls) {
  for (const char* pk4 : {"tdm/tdm_base01.pk4", "d3/base/pak000.pk4", "q4/q4base/pak001.pk4"}) folder.write(pk4, "");
  EXPECT_THAT(find_mission(folder.write("tdm/fms/keep/maps/a.map", "")).install, ElementsAre(folder / "tdm"));
  EXPECT_THAT(find_mission(folder.write("tdm/fms/keep/keep.pk4", "")).install, ElementsAre(folder / "tdm"));
  EXPECT_THAT(find_mission(folder.write("tdm/maps/a.map", "")).install, ElementsAre(folder / "tdm"));
  EXPECT_THAT(find_mission(folder.write("d3/mod/maps/a.map", "")).install, ElementsAre(folder / "d3/base"));
  EXPECT_EQ(find_mission(folder.write("q4/mod/maps/a.map", "")).profile.value().profile, Profile::quake4);
}

TEST_F(Files, ADownloadedPk4StandsAlone) {
  folder.write("other.pk4", "");
  const Mission mission = find_mission(test::write_pk4(folder / "keep.pk4", {{"darkmod.txt", ""}, {"maps/a.map", ""}}));
  EXPECT_EQ(mission.root, folder / "keep.pk4");
  EXPECT_EQ(mission.profile.value().profile, Profile::darkmod);
}

}  // namespace
}  // namespace d3map::assets
