#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/numbers.hpp"
#include "base/vector_text.hpp"
#include "convert/plane_forms.hpp"
#include "d3convert/converting.hpp"
#include "geometry/pivot.hpp"
#include "scene/primitive_text.hpp"
#include "support/map_text.hpp"
#include "support/matchers.hpp"
#include "support/random.hpp"

namespace d3map::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::array map_targets{Target::doom3,  Target::quake4, Target::bfg, Target::valve,
                                 Target::quake3, Target::mapx,   Target::json};
const std::string cube = box_text({Vec3(0), Vec3(64)});

/// A turned box with two more planes, which may cut it or miss it, under sheared textures.
std::string random_brush(Random& random) {
  const Transform place{random.one_in(3) ? Mat3(1) : to_axes(random.angles()), random.point(300)};
  std::vector<Plane> planes = box_planes({Vec3(-40), glm::abs(random.point(100))});
  for (int i = 0; i < 2; ++i) planes.push_back({random.direction(), -random.between(20, 200)});
  std::string text = "{\nbrushDef3\n{\n";
  const auto row = [&] { return base::format_vector(random.point(1) * Vec3(0.02, 0.02, 9)); };
  for (const Plane& plane : planes) {
    const std::string s = row(), t = row();
    text += fmt::format("( {} {} ) ( ( {} ) ( {} ) ) \"textures/2-b\" 0 0 0\n",
                        base::format_vector(place(plane).normal), place(plane).d, s, t);
  }
  return text + "}\n}\n";
}

std::string random_map(Random& random) {
  std::string text = world_text(random_brush(random));
  for (const char* name : {"a", "b", "c", "d"}) {
    std::vector<Vec3> points(15);
    for (Vec3& point : points) point = random.point(500);
    const Keys keys{{"classname", "func_static"},
                    {"name", name},
                    {"model", name},
                    {"origin", base::format_position(random.point(4000), 3)}};
    text += entity_text(keys, random_brush(random) + patch_text(3, 5, points));
  }
  return text;
}

TEST(Dialects, EveryPairKeepsSurfacesTexturesAndPivots) {
  Random random(11);
  for (const Target first : map_targets) {
    for (const Target second : map_targets) {
      SCOPED_TRACE(fmt::format("{} to {}", static_cast<int>(first), static_cast<int>(second)));
      const std::string source = random_map(random);
      const ConvertedText result = converted(converted(source, to(first)).text, to(second));
      const Map before = parsed(source), after = parsed(result.text);
      EXPECT_EQ(result.losses, "");
      expect_same_surfaces(before, after);
      const Entity door = *after.entity(1);
      EXPECT_THAT(door.placement()(geometry::pivot_of(door).value_or(Vec3(0))),
                  IsNear(before.entity(1)->placement().origin, 1e-8));
    }
  }
}

TEST(Dialects, TenRoundTripsEndWhereOneDoes) {
  Random random(12);
  const std::string barely_turned =
      "{ brushDef3 {\n( 0 1 0 24 ) ( ( 2e-7 -0.039063 4 ) ( 0.039062 2e-7 5 ) ) \"textures/a\"\n} }\n";
  for (const Target target : map_targets) {
    const auto trip = [&](const std::string& text) {
      return converted(converted(text, to(target)).text, to(Target::doom3)).text;
    };
    const std::string once = trip(random_map(random) + entity_text({}, barely_turned));
    std::string often = once;
    for (int i = 1; i < 10; ++i) often = trip(often);
    EXPECT_EQ(often, once) << static_cast<int>(target);
  }
}

TEST(Dialects, PointsAreIntegersOnTheFace) {
  const std::array face{Vec3(0.5, 0, 0.375), Vec3(0.5, 9.5, 0.375), Vec3(40.5, 9.5, 30.375), Vec3(40.5, 0, 30.375)};
  const Plane plane{{-0.6, 0, 0.8}, 0};
  const std::array<Vec3, 3> points = convert::points_on_face(plane, face, Vec3(0));
  EXPECT_THAT(scene::plane_through(points).normal, IsNear(plane.normal, 1e-15));
  for (const Vec3& point : points) {
    EXPECT_EQ(point, glm::round(point));
    EXPECT_TRUE((Box{face[0], face[2]}.contains(point)));
  }
}

TEST(Dialects, ClassicFacesBecomeValveOnesWithoutImageSizes) {
  const std::string classic =
      "{\n\"classname\" \"worldspawn\"\n{\n( 8 0 16 ) ( 0 0 16 ) ( 0 8 16 ) *oak 4 2 90 0.5 2\n}\n}\n";
  const ConvertedText valve = converted(classic, {.target = Target::valve});
  EXPECT_THAT(valve.text,
              HasSubstr("\n( 8 0 16 ) ( 0 0 16 ) ( 0 8 16 ) \"*oak\" [ 0 1 0 4 ] [ 1 0 0 2 ] 0 0.5 2 0 0 0\n"));
  EXPECT_EQ(valve.losses, "");
  EXPECT_THAT(converted(classic, {.target = Target::doom3}).losses, HasSubstr("assumed to be 32x32: 1"));
  expect_same_surfaces(parsed(classic), parsed(converted(classic, to(Target::doom3)).text));
}

TEST(Dialects, AnOriginAfterThePrimitivesMovesNothing) {
  const std::string late = world_text() + "{\n" + cube + patch_text(1, 1, {Vec3(5)}) + "\"origin\" \"7 8 9\"\n}\n";
  for (const Target target : map_targets) expect_same_surfaces(parsed(late), parsed(converted(late, to(target)).text));
}

TEST(Dialects, GroupsStayWhatTheyWere) {
  const std::string own = world_text() + entity_text({{"classname", "func_group"}, {"origin", "8 0 0"}}, cube);
  const ConvertedText there = converted(own, to(Target::quake4));
  EXPECT_THAT(there.losses, HasSubstr("func_groups"));
  EXPECT_EQ(parsed(converted(there.text, to(Target::doom3)).text).entity(0)->value("moveFuncGroups"), "0");

  std::string merged = there.text;
  merged.erase(merged.find("\"moveFunc"), std::string_view("\"moveFuncGroups\" \"0\"").size());
  const Map doom3 = parsed(converted(merged, to(Target::doom3)).text);
  EXPECT_EQ(doom3.entity(0)->value("moveFuncGroups"), "1");
  expect_same_surfaces(parsed(own), doom3);
}

TEST(Dialects, BrushEntitiesGetWhatDmapNeeds) {
  const std::string valve =
      converted(world_text() + entity_text({{"classname", "func_door"}}, cube), to(Target::valve)).text;
  const Map map = parsed(converted(valve, to(Target::doom3)).text);
  EXPECT_EQ(map.entity(1)->name(), "func_door_1");
  EXPECT_EQ(map.entity(1)->value("model"), "func_door_1");
}

TEST(Dialects, WhatATargetCannotHoldIsCounted) {
  const std::string source = R"(Version 3
// entity 0
{ // mine
"say" "a \"b\" c"
{ brushDef3 {
"group" "x"
( 0 0 1 0 ) ( ( 1 0 0 ) ( 0 1 0 ) ) "models/a" -1 2 0
} }
{ patchDef3 { "textures/a" ( 1 1 2 2 0 0 0 ) ( ( ( 0 0 0 0 0 ) ) ) } }
{ meshDef { ( 0 0 0 0 0 ) ( ) ( ) } }
}
)";
  const auto losses = [&](Target target) { return converted(source, to(target)).losses; };
  EXPECT_EQ(losses(Target::json), "comments left out: 1\nkeys within primitives left out: 1\n");
  EXPECT_THAT(losses(Target::quake3),
              testing::AllOf(HasSubstr("subdivisions: 1"), HasSubstr("its name: 1"), HasSubstr("meshes")));
  EXPECT_THAT(losses(Target::quake4), testing::AllOf(HasSubstr("lose flags"), HasSubstr("apostrophes")));
  EXPECT_THAT(losses(Target::valve), HasSubstr("meshes kept"));
  EXPECT_THAT(converted(source, to(Target::valve)).text, HasSubstr("\"models/a\" 4294967295 2 0\n"));
  EXPECT_EQ(parsed(converted(source, to(Target::mapx)).text).entity(0)->value("say"), "a \"b\" c");
}

TEST(Dialects, NumbersHaveTheirShortestSpelling) {
  const auto spelled = [](double value) {
    std::string text;
    format::append_map_number(text, value);
    return text;
  };
  EXPECT_EQ(spelled(-0.0), "-0");
  EXPECT_EQ(spelled(4294967296), "4.294967296e+09");
  EXPECT_EQ(spelled(-2.2250738585072014e-308), "-2.2250738585072014e-308");
  Random random(13);
  for (int i = 0; i < 20000; ++i) {
    const double any = random.between(-1, 1) * std::pow(10, i % 13 - 3);
    for (const double value : {any, base::rounded(any, i % 11), std::nextafter(std::round(any), 0.5)}) {
      if (std::abs(value) < 1e-4 || std::abs(value) >= 1e9) continue;
      ASSERT_EQ(spelled(value), base::format_number(value));
    }
    ASSERT_EQ(base::rounded(any, 6), std::round(any * 1e6) / 1e6);
  }
}

TEST(Dialects, APatchWithoutSubdivisionsGetsSome) {
  const std::string source = world_text("{ patchDef3 { \"textures/a\" ( 1 1 0 2 0 0 0 ) ( ( ( 0 0 0 0 0 ) ) ) } }\n");
  EXPECT_THAT(converted(source, to(Target::bfg)).text, HasSubstr("( 1 1 4 2 0 0 0 )"));
  EXPECT_THAT(converted(source, {.normalize = true}).text, HasSubstr("( 1 1 0 2 0 0 0 )"));
}

TEST(Dialects, MergedDarkModGroupsStayInPlaceInRbdoom) {
  const std::string source = "Version 2\n" + entity_text({{"classname", "worldspawn"}, {"moveFuncGroups", "1"}}) +
                             entity_text({{"classname", "func_group"}, {"origin", "8 0 0"}}, cube) +
                             entity_text({{"classname", "atdm:mover_door"}});
  ASSERT_EQ(parsed(source).profile(), Profile::darkmod);
  expect_same_surfaces(parsed(source), parsed(converted(source, to(Target::bfg)).text));
}

TEST(Dialects, NormalizingLeavesAQuakeMapOne) {
  const std::string source = R"(// Game: Quake 2
// Format: Quake2
// entity 0
{
"classname" "worldspawn"
// brush 0
{
( 8 0 16 ) ( 0 0 16 ) ( 0 8 16 ) oak 4 2 90 0.5 2
( 0 8 0 ) ( 0 0 0 ) ( 8 0 0 ) oak 0 0 0 1 1 0 0 0
}
}
)";
  EXPECT_EQ(converted(source, {.normalize = true}).text, source);
}

TEST(Dialects, ClassicFacesTurnFreelyOnTheWayToAnotherDialect) {
  const std::string source = R"({
"classname" "worldspawn"
}
{
"classname" "func_wall"
"origin" "5 6 7"
{
( 8 0 16 ) ( 0 0 17 ) ( 0 8 19 ) oak 4 2 30 0.5 2
}
}
)";
  convert::Conversion conversion = to(Target::doom3);
  conversion.motion = {to_axes({20, 30, 40}), Vec3(1, 2, 3)};
  expect_same_surfaces(parsed(source), parsed(converted(source, conversion).text), conversion.motion);
}

TEST(Dialects, LeavingTheWorldIsALoss) {
  const auto losses = [](double x) { return converted(world_text(cube), {.motion = {.origin = {x, 0, 0}}}).losses; };
  EXPECT_EQ(losses(131000), "");
  EXPECT_THAT(losses(131070), HasSubstr("out of the engine's world"));
}

TEST(Dialects, NumbersThatNoEngineCouldReadAreRefused) {
  const std::string text = world_text() + entity_text({{"name", "a"}, {"origin", "1e308 0 0"}}, cube);
  for (const Target target : {Target::valve, Target::quake3}) {
    const auto result = convert::convert(parsed(text), assets::Game(), {}, to(target), "a.map");
    ASSERT_FALSE(result);
    EXPECT_THAT(to_string(result.error()), HasSubstr(":1: primitives that lie too far out"));
  }
}

}  // namespace
}  // namespace d3map::test
