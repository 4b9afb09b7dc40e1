// The expected values are worked out from the formulas in docs/movers.md.
#include "assets/game.hpp"
#include "spatial/curve.hpp"
#include "spatial/scene_state.hpp"
#include "spatial/scenes.hpp"
#include "support/games.hpp"

namespace d3map::test {
namespace {

constexpr Box leaf{{0, 0, 0}, {64, 8, 96}};

Transform mover_at(double seconds, const std::string& classname, const Keys& keys, const Box& box = leaf) {
  return Level(block(classname, "m", keys, box)).at(seconds, "m");
}

double roll_of(const Transform& transform) { return to_angles(transform.axes).roll; }

TEST(Rotating, AddsSpeedTimesTimeToOneAngle) {
  EXPECT_NEAR(to_angles(mover_at(0.5, "func_rotating", {{"angle", "20"}}).axes).yaw, 70, 1e-9);
  EXPECT_NEAR(roll_of(mover_at(2, "func_rotating", {{"speed", "-30"}, {"x_axis", "1"}, {"y_axis", "1"}})), -60, 1e-9);
  // Pitch turns about the entity's own left, which is -X here.
  const Transform pitched = mover_at(1, "func_rotating", {{"speed", "90"}, {"y_axis", "1"}, {"angle", "90"}});
  EXPECT_THAT(pitched.axes[0], is_at(0, 0, -1));
  EXPECT_THAT(pitched.axes[1], is_at(-1, 0, 0));
}

TEST(Rotating, TurnsAboutAnOriginBrushInAFileWithoutAVersion) {
  const std::string brushes = box_text({{98, -2, -2}, {102, 2, 2}}, "common/origin") + box_text(leaf);
  const Map map = parsed(entity_text({{"classname", "worldspawn"}}) +
                         entity_text({{"classname", "func_rotating"}, {"speed", "90"}}, brushes));
  Scene scene(map);
  EXPECT_EQ(scene.to_world(*map.entity(1)), Transform());
  scene.set_time(1);
  EXPECT_THAT(scene.to_world(*map.entity(1))(Vec3(110, 0, 0)), is_at(100, 10, 0));
}

TEST(Rotating, KeepsAScale) {
  const Transform turned = mover_at(1, "func_rotating", {{"speed", "90"}, {"rotation", "2 0 0 0 3 0 0 0 -1"}});
  EXPECT_THAT(turned(Vec3(1)), is_at(-3, 2, -1));
}

TEST(Bobbing, HasSpeedForHalfItsPeriod) {
  EXPECT_THAT(mover_at(2, "func_bobbing", {}).origin, is_at(0, 0, 90.509668));
  EXPECT_THAT(mover_at(4, "func_bobbing", {}).origin, is_at(0, 0, 0));
  // 10 · 2 / √2 · sin(π (0.5 − 1) / 2)
  const Keys keys{{"height", "10"}, {"speed", "2"}, {"phase", "1"}, {"y_axis", "1"}, {"angle", "90"}};
  EXPECT_THAT(mover_at(0.5, "func_bobbing", keys).origin, is_at(0, -10, 0));
  EXPECT_THAT(mover_at(1, "func_bobbing", {{"speed", "0"}}).origin, is_at(0, 0, 0));
}

TEST(Pendulum, SwingsInRoll) {
  EXPECT_NEAR(roll_of(mover_at(1, "func_pendulum", {{"freq", "0.5"}})), 42.426407, 1e-6);
  EXPECT_NEAR(roll_of(mover_at(0, "func_pendulum", {{"freq", "1"}, {"speed", "10"}, {"phase", "0.25"}})), -5, 1e-6);
  EXPECT_EQ(roll_of(mover_at(1, "func_pendulum", {{"freq", "0"}})), 0);
}

TEST(Pendulum, TakesItsFrequencyFromItsLength) {
  // freq is 0.30001 for a length of 100, and 1.06070 for the least length of 8.
  EXPECT_NEAR(roll_of(mover_at(0.5 / 0.30001, "func_pendulum", {}, {{-4, -4, -100}, {4, 4, 0}})), 70.708, 2e-3);
  EXPECT_NEAR(roll_of(mover_at(0.5 / 1.06070, "func_pendulum", {})), 19.999, 2e-3);
}

TEST(SlidingDoor, TravelsItsSizeLessItsLip) {
  EXPECT_THAT(mover_at(9, "func_door", {}).origin, is_at(56, 0, 0));
  EXPECT_THAT(mover_at(0.1, "func_door", {{"movedir", "-1"}}).origin, is_at(0, 0, 40));
  EXPECT_THAT(mover_at(1, "func_door", {{"movedir", "-2"}, {"lip", "16"}, {"time", "4"}}).origin, is_at(0, 0, -20));
  EXPECT_THAT(mover_at(-1, "func_door", {}).origin, is_at(0, 0, 0));
  EXPECT_THAT(mover_at(0, "func_door", {{"start_open", "1"}}).origin, is_at(56, 0, 0));
  EXPECT_THAT(mover_at(9, "func_door", {{"start_open", "1"}}).origin, is_at(0, 0, 0));
}

TEST(SlidingDoor, IsTurnedByItsAngleOnlyIfItHasAMovedir) {
  EXPECT_EQ(mover_at(9, "func_door", {{"angle", "180"}}), (Transform{.origin = {-56, 0, 0}}));
  EXPECT_THAT(mover_at(9, "func_door", {{"angle", "90"}, {"movedir", "90"}}).origin, is_at(0, 56, 0));
}

TEST(FrobMover, OpensByRotateAndTranslate) {
  EXPECT_THAT(mover_at(9, "atdm:mover_door", {}).axes[0], is_at(0, 1, 0));
  const Transform half =
      mover_at(2, "atdm:mover_door", {{"rotate", "0 0 -60"}, {"translate", "0 10 0"}, {"move_time", "4"}});
  EXPECT_NEAR(roll_of(half), -30, 1e-9);
  EXPECT_THAT(half.origin, is_at(0, 5, 0));
  EXPECT_EQ(mover_at(2, "atdm:mover_door_sliding", {{"translate", "0 0 64"}, {"translate_speed", "8"}}),
            (Transform{.origin = {0, 0, 16}}));
}

TEST(FrobMover, ClosesIfItStartsOpen) {
  const Keys open{{"translate", "0 0 64"}, {"open", "1"}}, ajar{open[0], open[1], {"start_position", "0 0 8"}};
  EXPECT_THAT(mover_at(0, "atdm:mover_door_sliding", open).origin, is_at(0, 0, 64));
  EXPECT_THAT(mover_at(0.5, "atdm:mover_door_sliding", ajar).origin, is_at(0, 0, 4));
}

TEST(Splines, AreTravelledAtASteadySpeed) {
  const Keys keys{{"curve_CatmullRomSpline", "3 ( 0 0 0  100 0 0  400 0 0 )"}};
  EXPECT_THAT(mover_at(1.5, "func_splinemover", keys).origin, is_at(150, 0, 0, 0.01));
  EXPECT_THAT(mover_at(2, "func_mover", {keys[0], {"time", "8"}}).origin, is_at(100, 0, 0, 0.01));
  EXPECT_THAT(mover_at(99, "func_splinemover", keys).origin, is_at(400, 0, 0));
}

TEST(Splines, TakeTheirKindFromTheKey) {
  // Halfway is the middle point, or for a B-spline (a + 4b + c) / 6.
  for (const auto& [key, y] :
       {std::pair{"CURVE_catmullromspline", 60}, {"curve_Nurbs", 40}, {"curve_nubs", 40}, {"curve_x", 40}}) {
    const Keys keys{{key, "3 ( 0 0 0  100 60 0  200 0 0 )"}, {"time", "2"}};
    EXPECT_THAT(mover_at(1, "func_splinemover", keys).origin, is_at(100, y, 0));
    EXPECT_THAT(mover_at(2, "func_splinemover", keys).origin, is_at(200, 0, 0));
    EXPECT_THAT(spatial::curve_of(Level(block("x", "m", keys))["m"])->bounds(), is_box({0, 0, 0}, {200, y, 0}));
  }
}

TEST(Splines, MayBeMalformed) {
  for (const char* value : {"", "3", "0 ( )", "2000000000 ( 1 2", "-1 ( 1 2 3 )"})
    EXPECT_EQ(mover_at(1, "func_splinemover", {{"curve_Nurbs", value}}), Transform());
  EXPECT_THAT(mover_at(1, "func_splinemover", {{"curve_Nurbs", "9 ( 1 2 3 )"}}).origin, is_at(1, 2, 3));
}

TEST(Movers, WaitIfNothingTriggersThem) {
  Level level(block("func_rotating", "off") + block("func_rotating", "on", {{"start_on", "1"}}) +
              block("func_door", "door"));
  EXPECT_NE(level.at(1, "off"), Transform());
  spatial::Access::state(level.scene).motion().set_triggering(spatial::Triggering::never);
  EXPECT_EQ(level.at(1, "off"), Transform());
  EXPECT_EQ(level.at(1, "door"), Transform());
  EXPECT_NE(level.at(1, "on"), Transform());
}

TEST(Movers, TakeTheirClassAndDefaultsFromTheGame) {
  const TemporaryFolder folder;
  const FileSet files{{"def/a.def", R"(entityDef hatch { "spawnclass" "idDoor" "lip" "4" }
                                       entityDef drawer { "inherit" "atdm:mover_door_sliding" "translate" "9 0 0" })"}};
  const assets::Game game({.folders = {write_files(folder, "base", files)}});
  const Map map = parsed(world_text() + block("hatch", "a", {{"angle", "90"}}, leaf) + block("drawer", "b"));
  Scene scene = spatial::Access::scene(map, &game);
  scene.set_time(9);
  EXPECT_EQ(scene.to_world(*map.entity(1)), (Transform{.origin = {0, 4, 0}}));
  EXPECT_EQ(scene.to_world(*map.entity(2)), (Transform{.origin = {9, 0, 0}}));
}

}  // namespace
}  // namespace d3map::test
