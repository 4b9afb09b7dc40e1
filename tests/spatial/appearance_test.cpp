#include <gmock/gmock.h>

#include "assets/game.hpp"
#include "spatial/scene_state.hpp"
#include "support/games.hpp"

namespace d3map::spatial {
namespace {

class WithGame : public testing::Test {
 protected:
  /// The bounds of one entity, whose materials go into `materials`.
  Box bounds(const std::string& keys) {
    const Map map = *parse_map("Version 2\n{ \"classname\" \"worldspawn\" }\n{ \"origin\" \"100 0 0\" " + keys + " }");
    const Scene scene = Access::scene(map, &game);
    materials.clear();
    scene.visit([&](const Viewable& viewable) {
      viewable.meshes([&](const Surface& surface, const Transform&) { materials.emplace_back(surface.material); });
    });
    return scene.bounds(*map.entity(1));
  }

  test::TemporaryFolder folder;
  assets::Game game{
      {.folders = {test::write_files(
           folder, "game",
           test::whole_game({{"def/a.def", R"(entityDef lamp { "inherit" "light" "model" "models/stock.ase"
                                                                             "skin" "lit" })"},
                             {"skins/a.skin", "lit { * textures/lit } dark { * textures/dark }"}}))}}};
  std::vector<std::string> materials;
};

TEST_F(WithGame, AModelIsPlacedAndTurned) {
  EXPECT_EQ(bounds(R"("classname" "func_static" "model" "models/stock.ase" "angle" "90")"),
            (Box{{80, 0, 0}, {100, 10, 5}}));
  EXPECT_THAT(materials, testing::ElementsAre("textures/wall"));
}

TEST_F(WithGame, TheClassGivesModelAndSkinUnlessTheMapDoes) {
  EXPECT_EQ(bounds(R"("classname" "lamp")"), (Box{{100, 0, 0}, {110, 20, 5}}));
  EXPECT_THAT(materials, testing::ElementsAre("textures/lit"));
  bounds(R"("classname" "lamp" "skin" "dark")");
  EXPECT_THAT(materials, testing::ElementsAre("textures/dark"));
}

TEST_F(WithGame, WithoutAModelTheEditorBoxCountsAndThenTheOrigin) {
  EXPECT_EQ(bounds(R"("classname" "lamp" "model" "" "angle" "45")"), (Box{{92, -8, -8}, {108, 8, 8}}));
  EXPECT_EQ(bounds(R"("classname" "func_static" "model" "models/absent.ase")"), (Box{{100, 0, 0}, {100, 0, 0}}));
}

}  // namespace
}  // namespace d3map::spatial
