// Maps on which dmap's tolerances and the order of its work decide. For the `doom3` profile, the expected verdicts,
// areas and portal faces are those of dhewm3's dmap.
#include <gmock/gmock.h>

#include <array>

#include "support/linting.hpp"
#include "world/levels.hpp"

namespace d3map::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using WallOrder = std::array<std::size_t, 6>;

/// One room. Its walls are numbered: the floor, the ceiling, and those at -X, +X, -Y and +Y.
Level cell(double thickness, const Transform& to_world = {}, const WallOrder& order = {0, 1, 2, 3, 4, 5}) {
  const Box inside{Vec3(0), {160, 96, 112}};
  const Vec3 low(-thickness), high = inside.max + thickness;
  const std::array<Box, 6> walls{{{low, {high.x, high.y, 0}},
                                  {{low.x, low.y, 112}, high},
                                  {{low.x, 0, 0}, {0, 96, 112}},
                                  {{160, 0, 0}, {high.x, 96, 112}},
                                  {{low.x, low.y, 0}, {high.x, 0, 112}},
                                  {{low.x, 96, 0}, {high.x, high.y, 112}}}};
  Level level{.rooms = {inside}, .to_world = to_world};
  for (const std::size_t wall : order) level.blocks.push_back({walls[wall]});
  return level;
}

bool is_sealed(const std::string& text, Profile profile = Profile::doom3) {
  return Built(text, profile).world.sealed();
}

std::vector<std::string> said_of(std::string_view rule, const std::string& text, Profile profile = Profile::doom3) {
  return findings_of(rule, text, {.profile = profile});
}

TEST(DmapFaults, AFaceThatIsTippedAcrossAPlaneGoesToTheSideThatItFaces) {
  const Level level = cell(8);
  std::string brushes;
  for (std::size_t wall = 0; wall < 6; ++wall) {
    std::vector<Plane> planes = box_planes(level.blocks[wall].box);
    if (wall == 4) {
      // Its foot is 0.15 to one side of y = 0, and its top as far to the other.
      const Vec3 normal = glm::normalize(Vec3(0, 1, -0.15 / 56));
      planes[2] = {normal, -56 * normal.z};
    }
    brushes += brush_text(planes);
  }
  EXPECT_TRUE(is_sealed(world_text(brushes) + point_entity("info_player_start", {80, 48, 56})));
}

TEST(DmapFaults, AnOpeningIsNotCutIfOneHalfWouldBeTiny) {
  Level level = cell(8, {}, {0, 3, 4, 2, 1, 5});
  level.blocks[3].box.max.z -= 0.125;
  EXPECT_TRUE(is_sealed(level.text()));
  level.blocks[5].box.max.z += 0.125;
  EXPECT_FALSE(is_sealed(level.text()));
}

TEST(DmapFaults, OnlyTheDarkModKeepsAnOpeningThatHugsASideOfItsCell) {
  const std::string text = cell(8, {to_axes({0.25, 0.01, 0.1}), {0, -96, 1000}}, {0, 1, 3, 4, 5, 2}).text();
  EXPECT_TRUE(is_sealed(text, Profile::doom3));
  EXPECT_FALSE(is_sealed(text, Profile::darkmod));
}

TEST(DmapFaults, NearlyAxialWallsLeakAtTheGrid) {
  const Vec3 astride(-2120, -2140, 980);
  const std::string text = cell(4, {to_axes({1, -1, 2}), astride}).text();
  for (const Profile profile : {Profile::doom3, Profile::darkmod})
    EXPECT_THAT(said_of("leak", text, profile), ElementsAre(AllOf(HasSubstr("without a gap"), HasSubstr("y = -2048"))));
  // Each of the remedies works.
  EXPECT_TRUE(is_sealed(cell(4, {Mat3(1), astride}).text()));
  EXPECT_TRUE(is_sealed(cell(4, {to_axes({3, -3, 3}), astride}).text()));
  EXPECT_TRUE(is_sealed(cell(4, {to_axes({1, -1, 2}), astride + Vec3(0, 200, 0)}).text()));
}

TEST(DmapFaults, AHoleIsNotBlamedOnTheGrid) {
  Level level = cell(4, {to_axes({1, -1, 2}), {-2120, -2140, 980}});
  level.blocks[2].box.max.y -= 8;
  EXPECT_THAT(said_of("leak", level.text()), testing::Contains(HasSubstr("through a gap")));
}

TEST(DmapFaults, AVisportalIsDroppedAtTheGrid) {
  Level level = cell(32, {to_axes({0, 1, -2}), {-110, 928, -96}});
  level.blocks.push_back({.box = {{76, 0, 0}, {84, 96, 112}}, .portal_face = 0});
  EXPECT_THAT(said_of("visportal-dropped", level.text()), ElementsAre(HasSubstr("meet its grid")));
}

TEST(DmapFaults, ABrushThatDoesNotSealCanTurnAPlaneRound) {
  const Level level = cell(4, {to_axes({1, -1, 2}), {-2120, -2140, 980}});
  // Its -Y face is on the plane y = 96, which the walls would give the direction +Y.
  const std::string filler = brush_text(level.planes({{{0, 96, 0}, {160, 100, 112}}}), nodraw);
  std::string walls;
  for (const Level::Block& block : level.blocks) walls += brush_text(level.planes(block));
  const std::string start = point_entity("info_player_start", level.to_world(level.rooms[0].center()));
  EXPECT_FALSE(is_sealed(world_text(walls + filler) + start));
  EXPECT_TRUE(is_sealed(world_text(filler + walls) + start));
}

TEST(DmapFaults, OfTwoPortalFacesTheFirstThatIsMetIsKept) {
  const auto kept = [](const Box& box, std::size_t one, std::size_t other) {
    const Built built(world_text(two_rooms_text() + with_face(visportal_text(box, one), other, visportal)) + player);
    return std::pair(built.world.visportals()[0].face, built.world.area_count());
  };
  const Box reaching_west{{-200, -32, -32}, doorway.max}, reaching_east{doorway.min, {200, 32, 32}};
  EXPECT_EQ(kept(doorway, 0, 1), std::pair(std::size_t{0}, std::size_t{2}));
  EXPECT_EQ(kept(reaching_west, 0, 4), std::pair(std::size_t{0}, std::size_t{2}));
  EXPECT_EQ(kept(reaching_east, 1, 4), std::pair(std::size_t{1}, std::size_t{2}));
  EXPECT_EQ(kept(reaching_east, 0, 1), std::pair(std::size_t{0}, std::size_t{1}));
}

TEST(DmapFaults, AWorkingVisportalIsNotCalledUselessForItsBuriedFirstFace) {
  const std::string portal = with_face(visportal_text({{-32, 0, -32}, {32, 8, 32}}, 0), 2, visportal);
  const std::string text = world_text(room_text({{-32, -256, -32}, {32, 256, 32}}) + portal) +
                           point_entity("info_player_start", {0, 128, 0});
  EXPECT_THAT(said_of("visportal-*", text, Profile::darkmod), IsEmpty());
}

TEST(DmapFaults, TheDarkModWarnsOfAVisportalThatPokesIntoAThirdRoom) {
  const std::string text = world_text(two_rooms_text() + room_text({{-64, 272, -64}, {64, 400, 64}}) +
                                      visportal_text({doorway.min, {8, 300, 32}})) +
                           player + point_entity("info_player_start", {32, 350, 0});
  EXPECT_EQ(Built(text, Profile::darkmod).world.portals().size(), 1U);
  EXPECT_THAT(said_of("visportal-*", text, Profile::darkmod),
              ElementsAre(AllOf(HasSubstr("works, but"), HasSubstr("(8 286 "))));
  EXPECT_THAT(said_of("visportal-*", text), IsEmpty());
}

TEST(OriginTies, FloatsDecideTheSideOfAFace) {
  for (const auto& [floor, feet] : {std::pair(double{40.7F}, 40.7), std::pair(40.7 + 1e-7, 40.7)})
    EXPECT_TRUE(is_sealed(world_text(room_text({{-256, -256, floor}, Vec3(256)})) +
                          point_entity("info_player_start", {0, 0, feet})));
}

TEST(OriginTies, AreThoseBetweenAWallAndTheVoid) {
  std::string text = world_text(room_text(room) + room_text({Vec3(1000), Vec3(1100)})) + player;
  // On both outer faces, on both inner ones, in the wall, and on the wall of a room that is filled.
  for (const Vec3& origin : {Vec3(-272, 0, 0), Vec3(272, 0, 0), Vec3(-256, 0, 0), Vec3(256, 0, 0), Vec3(-271.9, 0, 0),
                             Vec3(1100, 1050, 1050)})
    text += point_entity("info_null", origin);
  text += point_entity("info_null", {-272, 0, 0}, {{"noflood", "1"}});

  const Built built(text);
  const std::span<const world::OriginTie> ties = built.world.origin_ties();
  ASSERT_EQ(ties.size(), 2U);
  EXPECT_EQ(std::pair(ties[0].entity.index(), ties[0].in_void), std::pair(std::size_t{2}, false));
  EXPECT_EQ(std::pair(ties[1].entity.index(), ties[1].in_void), std::pair(std::size_t{3}, true));
  EXPECT_THAT(said_of("origin-on-hull", text), ElementsAre(HasSubstr("(-272 0 0), is exactly between a wall and")));
  EXPECT_THAT(said_of("leak", text), ElementsAre(HasSubstr("(272 0 0), is exactly on the outer face")));
}

TEST(OriginTies, AreWarningsOnASlantedWall) {
  const auto severity = [](const Angles& angles) {
    const Level level = cell(8, {to_axes(angles)});
    const std::string text = level.text() + point_entity("info_null", level.to_world(Vec3(-7.999, 48, 56)));
    return Linted("origin-on-hull", text).findings().at(0).severity;
  };
  EXPECT_EQ(severity({}), Severity::info);
  EXPECT_EQ(severity({.yaw = 30}), Severity::warning);
}

TEST(OriginTies, TheGameAndDmapPutALocationOnOppositeSidesOfAFace) {
  const auto said = [](std::string_view rule, const Vec3& origin, Profile profile) {
    return said_of(rule, world_text(room_text(room)) + player + point_entity("info_location", origin), profile);
  };
  const Vec3 on_floor(0, 0, -256), on_wall(0, 256, 0);
  EXPECT_THAT(said("location-outside", on_floor, Profile::darkmod), ElementsAre(HasSubstr("in no area")));
  EXPECT_THAT(said("location-outside", on_wall, Profile::darkmod), ElementsAre(HasSubstr("works, but dmap warns")));
  EXPECT_THAT(said("location-outside", on_wall, Profile::doom3), IsEmpty());
  EXPECT_THAT(said("entity-in-solid", on_wall, Profile::doom3), ElementsAre(HasSubstr("exactly on a face")));
}

TEST(EmptyWorld, HasNoLeakAndItsRulesAreSkipped) {
  const Linted linted("leak,no-entity-inside,location-outside", world_text());
  EXPECT_THAT(linted.findings(), IsEmpty());
  ASSERT_EQ(linted.report().skipped.size(), 1U);
  EXPECT_EQ(linted.report().skipped[0].reason, "the world has no brushes");
}

}  // namespace
}  // namespace d3map::test
