#include <cmath>

#include "assets/game.hpp"
#include "base/parallel.hpp"
#include "spatial/scene_state.hpp"
#include "spatial/scenes.hpp"
#include "support/games.hpp"

namespace d3map::test {
namespace {

constexpr Vec3 down(0, 0, -1), up(0, 0, 1);

TEST(Rays, GiveNodeFaceMaterialAndDistance) {
  const Level level("", box_text({{0, 0, 0}, {64, 64, 16}}, "floor") + box_text({{0, 0, 40}, {64, 64, 44}}, "glass"));
  const std::optional<Hit> hit = level.scene.cast({{8, 8, 100}, {0, 0, -25}});
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->node, *level.map.primitive(0, 1));
  EXPECT_EQ(hit->face, 4U);
  EXPECT_EQ(hit->material, "glass");
  EXPECT_EQ(hit->distance, 56);
  EXPECT_EQ(hit->point, Vec3(8, 8, 44));
  EXPECT_EQ(hit->normal, up);
  EXPECT_EQ(level.scene.cast({{8, 8, 100}, down}, [](const Hit& each) { return each.material != "glass"; })->distance,
            84);
  EXPECT_TRUE(level.scene.cast({{8, 8, 100}, down, 56}));
  EXPECT_FALSE(level.scene.cast({{8, 8, 100}, down, 55.9}));
}

TEST(Rays, LeaveABrushFreelyAndHitOneThatTheyStartOn) {
  const Level level("", box_text({{0, 0, 0}, {64, 64, 16}}));
  EXPECT_FALSE(level.scene.cast({{8, 8, 8}, up}));
  EXPECT_FALSE(level.scene.cast({{8, 8, 16}, up}));
  EXPECT_EQ(level.scene.cast({{8, 8, 16}, down}).value().distance, 0);
}

TEST(Rays, FindNoCrackBetweenNeighbours) {
  const Level level("", box_text({{0, 0, 0}, {64, 64, 16}}) + box_text({{64, 0, 0}, {128, 64, 16}}));
  EXPECT_EQ(level.scene.cast({{64, 8, 100}, down}).value().node, *level.map.primitive(0, 0));
}

TEST(Rays, HitPatchesFromBothSides) {
  std::vector<Vec3> points;
  for (const double x : {0, 32, 64})
    for (const double y : {0, 32, 64}) points.emplace_back(x, y, 10);
  const Level level("", patch_text(3, 3, points));
  EXPECT_THAT(level.scene.cast({{32, 32, 30}, down}).value().normal, is_at(0, 0, 1));
  EXPECT_THAT(level.scene.cast({{32, 32, 0}, up}).value().normal, is_at(0, 0, -1));
}

TEST(Rays, ThatAreNoRaysHitNothing) {
  const Level level("", room_text({Vec3(-64), Vec3(64)}));
  EXPECT_FALSE(level.scene.cast({Vec3(0), Vec3(0)}));
  EXPECT_FALSE(level.scene.cast({Vec3(std::nan("")), up}));
  EXPECT_FALSE(level.scene.cast({Vec3(0), up, -1}));
  EXPECT_FALSE(Level("").scene.cast({}));
}

TEST(Rays, ReachWhatIsFarBeyondTheWorldOrScaled) {
  const Level level(block("func_static", "far", {{"origin", "50000000 0 0"}, {"rotation", "2 0 0 0 1 0 0 0 1"}}));
  EXPECT_EQ(level.scene.cast({}).value().distance, 50000000 - 16);
}

TEST(Rays, HitModelsWhereEachIsPlaced) {
  const TemporaryFolder folder;
  const assets::Game game({.folders = {write_files(folder, "base", whole_game({{"models/a.ase", ase_triangle()}}))}});
  const Map map = parsed(world_text() + entity_text({{"model", "models/a.ase"}, {"origin", "0 0 0"}}) +
                         entity_text({{"model", "models/a.ase"}, {"origin", "100 0 0"}, {"angle", "180"}}));
  const Scene scene = spatial::Access::scene(map, &game);
  const std::optional<Hit> hit = scene.cast({{99, -8, 50}, down});
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->node, *map.entity(2));
  EXPECT_EQ(hit->material, "textures/wall");
  EXPECT_NEAR(hit->distance, 48, 1e-9);
  EXPECT_EQ(scene.cast({{1, 8, 50}, down}).value().node, *map.entity(1));
  EXPECT_FALSE(scene.cast({{9, 18, 50}, down}));
}

TEST(Rays, MayBeCastFromManyThreadsAtOnce) {
  std::string floor;
  for (int i = 0; i < 500; ++i) floor += box_text({{i, 0, -1}, {i + 1, 1, i}});
  const Level level("", floor);
  base::parallel_for(2000, [&](std::size_t i) {
    const auto x = static_cast<double>(i % 500);
    EXPECT_EQ(level.scene.cast({{x + 0.5, 0.5, 1000}, down}).value().distance, 1000 - x);
  });
}

}  // namespace
}  // namespace d3map::test
