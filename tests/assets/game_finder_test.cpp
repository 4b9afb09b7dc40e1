#include "assets/game_finder.hpp"

#include <gmock/gmock.h>

#include "support/games.hpp"

namespace d3map::assets {
namespace {

using testing::HasSubstr;

class Finder : public testing::Test {
 protected:
  FoundGame find(std::string_view map, const GameChoice& choice = {}) {
    return *finder.find(folder.write(map, ""), choice, Profile::prey);
  }

  test::TemporaryFolder folder;
  GameFinder finder;
};

TEST_F(Finder, MapsOfOneMissionShareAGame) {
  folder.write("a/darkmod.txt", "");
  folder.write("b/darkmod.txt", "");
  const auto first = find("a/maps/1.map").game;
  EXPECT_NE(find("b/maps/1.map").game, first);
  EXPECT_EQ(find("a/maps/sub/2.map").game, first);
}

TEST_F(Finder, TheProfileComesFromTheUserThenFoldersThenTheMap) {
  folder.write("a/darkmod.txt", "");
  EXPECT_EQ(find("a/maps/1.map", {.profile = Profile::bfg}).game->profile(), Profile::bfg);
  EXPECT_EQ(find("a/maps/1.map").game->profile(), Profile::darkmod);
  EXPECT_EQ(find("loose.map", {.folders = {folder / "a"}}).profile_reason, "the darkmod.txt in a");
  EXPECT_EQ(find("loose.map").game->profile(), Profile::prey);
}

TEST_F(Finder, AnInstallIsUsedUnlessTheUserNamesAGame) {
  test::write_pk4(folder / "doom/base/pak000.pk4", test::whole_game());
  EXPECT_TRUE(find("doom/mod/maps/1.map").game->is_whole());
  EXPECT_FALSE(find("doom/mod/maps/1.map", {.folders = {folder / "doom/mod"}}).game->is_whole());
}

TEST_F(Finder, RefusesWhatIsNoGame) {
  EXPECT_THAT(finder.check({.folders = {folder / "absent"}}).error().message, HasSubstr("no such game folder"));
  EXPECT_THAT(finder.check({.folders = {folder.write("c.json", "{}")}}).error().message, HasSubstr("use --catalog"));
  EXPECT_THAT(finder.check({.catalog = folder / "c.json"}).error().message, HasSubstr("not a catalog"));
}

}  // namespace
}  // namespace d3map::assets
