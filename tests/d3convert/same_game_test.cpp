// A conversion must leave the game as it was, or report a loss.
#include <gmock/gmock.h>

#include "d3convert/converting.hpp"
#include "support/games.hpp"
#include "support/map_text.hpp"

namespace d3map::test {
namespace {

using testing::HasSubstr;

const std::string post = box_text({Vec3(0), Vec3(8, 8, 64)});

std::string without_version(const std::string& entities) {
  return entity_text({{"classname", "worldspawn"}}) + entities;
}
convert::Conversion turned(const Angles& angles) { return {.motion = {.axes = to_axes(angles)}}; }

TEST(SameGame, ValveKeepsTheOriginKeyWhereAnOriginBrushWouldNotDo) {
  std::vector<Vec3> grid;
  grid.reserve(9);
  for (int i = 0; i < 9; ++i) grid.emplace_back(100 + i % 3 * 8, i - i % 3, 0);
  const auto placed = [](const std::string& classname, const std::string& primitives) {
    return entity_text({{"classname", classname}, {"name", "a"}, {"model", "a"}, {"origin", "100 3 5"}}, primitives);
  };
  const std::string source = world_text() + placed("func_static", post + patch_text(3, 3, grid)) +
                             placed("light", post) + placed("func_static", post);
  const Map valve = parsed(converted(source, to(Target::valve)).text);
  EXPECT_EQ(valve.entity(1)->value("origin"), "100 3 5");
  EXPECT_EQ(valve.entity(1)->child_count(), 2U);
  EXPECT_EQ(valve.entity(2)->value("origin"), "100 3 5");
  EXPECT_FALSE(valve.entity(3)->find("origin"));
  expect_same_surfaces(parsed(source), valve);
}

TEST(SameGame, WhatTrenchBroomRefusesIsALoss) {
  EXPECT_THAT(converted(world_text(box_text({Vec3(0), Vec3(8)}, "models/skin")), to(Target::valve)).losses,
              HasSubstr("TrenchBroom refuses"));
  EXPECT_THAT(converted(world_text("{ meshDef { ( 0 0 0 0 0 ) ( ) ( ) } }\n"), to(Target::valve)).losses,
              HasSubstr("TrenchBroom refuses"));
}

TEST(SameGame, AnyMaterialWithTheOriginKeywordMarksAPivot) {
  const TemporaryFolder folder;
  const assets::Game game(assets::GameSources{
      .profile = Profile::bfg,
      .folders = {write_files(folder, "base", {{"materials/a.mtr", "textures/hinge { origin }"}})}});
  const std::string source = without_version(entity_text(
      {{"classname", "func_door"}}, box_text({Vec3(0), Vec3(8)}, "wood") + box_text({Vec3(2), Vec3(4)}, "hinge")));
  std::string text;
  ASSERT_TRUE(convert::convert(parsed(source), game, {}, to(Target::doom3), "a.map",
                               [&](std::string_view piece) { text += piece; }));
  EXPECT_THAT(text, testing::AllOf(HasSubstr(R"("origin" "3 3 3")"), testing::Not(HasSubstr("hinge"))));
  EXPECT_FALSE(game.material("textures/hinge").contents.has(assets::Content::solid));
}

TEST(SameGame, TargetnamesBecomeNamesAndLinksReachEveryBearer) {
  const std::string door =
      entity_text({{"classname", "func_door"}, {"targetname", "gate"}}, box_text({Vec3(0), Vec3(8)}, "wood"));
  const ConvertedText result = converted(
      without_version(
          door + door +
          entity_text({{"classname", "trigger_relay"}, {"target", "gate"}, {"target1", "x"}, {"killtarget", "gate"}})),
      to(Target::doom3));
  const Map map = parsed(result.text);
  EXPECT_EQ(map.entity(1)->name(), "gate");
  EXPECT_EQ(map.entity(2)->value("model"), "gate_1");
  EXPECT_FALSE(map.entity(2)->find("targetname"));
  EXPECT_EQ(map.entity(3)->value("target"), "gate");
  EXPECT_EQ(map.entity(3)->value("target2"), "gate_1");
  EXPECT_THAT(result.losses, HasSubstr("killtarget: 1"));
}

TEST(SameGame, AFaceWithoutAPlaneIsLeftOut) {
  std::vector<Plane> planes = box_planes({Vec3(-8), Vec3(8)});
  planes.insert(planes.begin() + 2, Plane{Vec3(0), 0});
  const ConvertedText result = converted(world_text(brush_text(planes)), to(Target::valve));
  EXPECT_THAT(result.losses, HasSubstr("without a plane left out, as in an editor: 1"));
  expect_same_surfaces(parsed(world_text(box_text({Vec3(-8), Vec3(8)}))), parsed(result.text));
}

TEST(SameGame, TurningKeepsWhatGuardsDo) {
  const auto at = [](const std::string& classname, Keys keys = {}) {
    keys.insert(keys.begin(), {{"classname", classname}, {"origin", "8 0 0"}});
    return entity_text(keys);
  };
  const std::string source =
      world_text() + at("path_wait") + at("path_turn") +
      at("path_sit", {{"angle", "300"}, {"rotation", "1 0 0 0 1 0 0 0 1"}, {"sit_down_angle", "180"}}) +
      at("atdm:conversation_info", {{"conv_1_cmd_2_type", "WalkToPosition"}, {"conv_1_cmd_2_arg_1", "5 0 1"}}) +
      at("func_forcefield", {{"uniform", "9 0 0"}});
  const Map map = parsed(converted(source, turned({.yaw = 90})).text);
  EXPECT_EQ(map.entity(1)->keys().size(), 2U);
  EXPECT_EQ(map.entity(2)->value("angle"), "90");
  EXPECT_EQ(map.entity(3)->value("angle"), "30");
  EXPECT_EQ(map.entity(3)->value("sit_down_angle"), "270");
  EXPECT_EQ(map.entity(4)->value("conv_1_cmd_2_arg_1"), "0 5 1");
  EXPECT_EQ(map.entity(5)->value("uniform"), "0 9 0");
  EXPECT_THAT(converted(source, turned({.pitch = 90})).losses, HasSubstr("only turn about Z: 3"));
}

TEST(SameGame, AHatchOfBrushesSwingsAboutItsTurnedHinge) {
  const std::string source =
      world_text() + entity_text({{"classname", "atdm:mover_door"}, {"origin", "0 0 0"}, {"rotate", "80 0 0"}}, post);
  const Mat3 turn = to_axes({.yaw = 90});
  EXPECT_EQ(parsed(converted(source, turned({.yaw = 90})).text).entity(1)->value("rotate"), "0 0 -80");
  EXPECT_LT(glm::length((to_axes({.roll = -80}) * turn - turn * to_axes({.pitch = 80})) * Vec3(1, 2, 3)), 1e-9);
  EXPECT_THAT(converted(source, turned({.yaw = 30})).losses, HasSubstr("old axes"));
  EXPECT_THAT(converted(world_text() + entity_text({{"classname", "func_rotating"}, {"x_axis", "1"}}, post),
                        turned({.yaw = 90}))
                  .losses,
              HasSubstr("old axis"));
}

TEST(SameGame, ALeakThatComesOfTurningIsALoss) {
  const auto room_with = [](const std::string& origin) {
    return world_text(room_text({Vec3(-64), Vec3(64)})) +
           entity_text({{"classname", "info_player_start"}, {"origin", "0 0 8"}}) +
           entity_text({{"classname", "light"}, {"origin", origin}});
  };
  EXPECT_THAT(converted(room_with("-80 0 8"), turned({.yaw = 180})).losses,
              HasSubstr("leaks that the map did not have"));
  EXPECT_EQ(converted(room_with("-70 0 8"), turned({.yaw = 180})).losses, "");
}

}  // namespace
}  // namespace d3map::test
