#include <gmock/gmock.h>

#include "world/areas.hpp"
#include "world/doors.hpp"
#include "world/interior.hpp"
#include "world/levels.hpp"
#include "world/portal_culler.hpp"

namespace d3map::test {
namespace {

using testing::ElementsAre;
using world::Space;

Verdict verdict_of(const std::string& text, Profile profile = Profile::doom3) {
  return Built(text, profile).world.verdict();
}

/// With its ceiling raised off the walls.
std::string room_with_slit(double width) {
  std::string text = box_text({{-272, -272, 256 + width}, Vec3(272)}) + box_text({Vec3(-272), {272, 272, -256}});
  for (const double low : {-272.0, 256.0})
    text += box_text({{low, -272, -256}, {low + 16, 272, 256}}) + box_text({{-272, low, -256}, {272, low + 16, 256}});
  return text;
}

TEST(World, OnlyEntitiesThatFloodCanLeak) {
  const std::string sealed = world_text(room_text(room)) + player;
  const Vec3 out(500, 0, 0);
  EXPECT_EQ(verdict_of(sealed), Verdict::sealed);
  EXPECT_EQ(verdict_of(sealed + point_entity("unheard_of", out)), Verdict::leaks);
  EXPECT_EQ(verdict_of(sealed + point_entity("light", out)), Verdict::leaks);
  EXPECT_EQ(verdict_of(sealed + point_entity("light", out, {{"noflood", "0"}})), Verdict::sealed);
  EXPECT_EQ(verdict_of(sealed + point_entity("light", out, {{"light_start", "0 0 1"}})), Verdict::sealed);
  EXPECT_EQ(verdict_of(sealed + point_entity("light", out, {{"texture", "fogs/basicfog"}})), Verdict::sealed);
  EXPECT_EQ(verdict_of(sealed + point_entity("Light", out, {{"texture", "fogs/basicfog"}})), Verdict::leaks);
  EXPECT_EQ(verdict_of(sealed + entity_text({{"classname", "func_static"}}, box_text({out, out + 8.0}))),
            Verdict::sealed);
}

TEST(World, APointOnAFloorIsAboveItAndOneOnACeilingIsInIt) {
  EXPECT_EQ(verdict_of(world_text(room_text(room)) + point_entity("light", {0, 0, -256})), Verdict::sealed);
  EXPECT_EQ(verdict_of(world_text(room_text(room)) + point_entity("light", {0, 0, 256})), Verdict::no_entity_inside);
}

TEST(World, AnEmptyWorldIsNotSealed) {
  EXPECT_EQ(verdict_of(world_text() + player), Verdict::empty_world);
  EXPECT_EQ(verdict_of(world_text(box_text({Vec3(0), {0, 8, 8}})) + player), Verdict::empty_world);
  EXPECT_EQ(verdict_of(world_text()), Verdict::empty_world);
  EXPECT_EQ(verdict_of("Version 2\n"), Verdict::empty_world);
}

TEST(World, WithoutSealingBrushesThereIsNoWayOut) {
  const std::string world = world_text(box_text(doorway, nodraw));
  EXPECT_EQ(verdict_of(world + player), Verdict::sealed);
  EXPECT_EQ(verdict_of(world), Verdict::no_entity_inside);
}

TEST(World, SlitsLeakFromAFifthOfAUnit) {
  EXPECT_EQ(verdict_of(world_text(room_with_slit(0.125)) + player), Verdict::sealed);
  EXPECT_EQ(verdict_of(world_text(room_with_slit(0.25)) + player), Verdict::leaks);
}

TEST(World, OnlyTheDarkModTestsTheFirstFace) {
  const auto with_nodraw = [](std::size_t face) {
    return world_text(with_face(room_text(room), face, nodraw)) + player;
  };
  EXPECT_EQ(verdict_of(with_nodraw(0), Profile::doom3), Verdict::sealed);
  EXPECT_EQ(verdict_of(with_nodraw(0), Profile::darkmod), Verdict::leaks);
  EXPECT_EQ(verdict_of(with_nodraw(1), Profile::doom3), Verdict::leaks);
}

TEST(World, AFaceAHairPastTheGridDoesNotCostACut) {
  const Built built(world_text(box_text({{8, -2048, 8}, {16, 1e-5, 16}}) + box_text({{8, 400, 8}, {16, 500, 16}})));
  EXPECT_EQ(built.world.interior().tree.grid.size(), 2U);  // at 0 and at -1024
}

TEST(World, AGroupSealsOnlyIfItIsMovedIntoTheWorld) {
  const std::string rest = entity_text({{"classname", "func_group"}}, room_text(room)) + player;
  const std::string block = box_text({Vec3(1000), Vec3(1016)});
  EXPECT_EQ(verdict_of(world_text(block) + rest), Verdict::leaks);
  EXPECT_EQ(
      verdict_of("Version 2\n" + entity_text({{"classname", "worldspawn"}, {"moveFuncGroups", "1"}}, block) + rest),
      Verdict::sealed);
}

TEST(World, ARoomWithoutAnEntityIsFilled) {
  const Built built(world_text(room_text(room) + room_text({Vec3(1000), Vec3(1100)})) + player);
  EXPECT_EQ(built.world.area_count(), 1U);
  EXPECT_EQ(built.world.space_at(Vec3(0)), Space::open);
  EXPECT_EQ(built.world.space_at(Vec3(260)), Space::solid);
  EXPECT_EQ(built.world.space_at(Vec3(1050)), Space::outside);
}

TEST(World, APortalFacesItsFrontArea) {
  const Built built(world_text(two_rooms_text() + visportal_text(doorway)) + player);
  const world::AreaId west = built.world.area_at({-100, 0, 0}).value(), east = built.world.area_at({100, 0, 0}).value();
  ASSERT_EQ(built.world.portals().size(), 1U);
  const world::Portal& portal = built.world.portals()[0];
  EXPECT_EQ(portal.front, east);
  EXPECT_EQ(portal.back, west);
  EXPECT_EQ(built.world.area_before(portal.polygon, {1, 0, 0}), east);
  EXPECT_EQ(built.world.area_before(portal.polygon, {-1, 0, 0}), west);
  EXPECT_THAT(built.world.areas_touching({{-272, 0, 0}, {-256, 8, 8}}), ElementsAre(west));
  EXPECT_THAT(built.world.areas_touching({{0, 100, 0}, {16, 108, 8}}), ElementsAre(0, 1));
}

TEST(World, OutsideTheDarkModAShortPortalCanWorkByLuck) {
  const std::string text = world_text(two_rooms_text() + visportal_text({doorway.min, {8, 32, 24}})) + player;
  EXPECT_EQ(Built(text, Profile::doom3).world.area_count(), 2U);
  EXPECT_EQ(Built(text, Profile::darkmod).world.area_count(), 1U);
}

TEST(Areas, HaveBoundsLocationsEntitiesAndTriangles) {
  const Built built(world_text(two_rooms_text() + visportal_text(doorway)) + player +
                    point_entity("light", {-64, 0, 0}) +
                    point_entity("info_location", {-32, 0, 0}, {{"name", "hall"}}) +
                    point_entity("info_locationseparator", {12, 0, 0}));
  const std::vector<world::Area> areas = world::describe_areas(built.world, Scene(built.map));
  const world::Area &west = areas.at(*built.world.area_at({-100, 0, 0})),
                    &east = areas.at(*built.world.area_at({100, 0, 0}));
  EXPECT_EQ(west.bounds, (Box{Vec3(-256), {8, 256, 256}}));
  EXPECT_EQ(west.location, "hall");
  EXPECT_EQ(east.location, "");
  EXPECT_EQ(west.entities, 3U);
  EXPECT_EQ(west.lights, 1U);
  // Six faces of the hull, four on each side of the wall, and four in the doorway.
  EXPECT_EQ(west.triangles + east.triangles, 2U * (6 + 4 + 4 + 4));
}

TEST(PortalCuller, AClosedDoorHidesWhatIsBehindIt) {
  const Built built(world_text(two_rooms_text() + visportal_text(doorway)) + player +
                    entity_text({{"classname", "func_door"}}, box_text({{6, -32, -32}, {10, 32, 32}})) +
                    point_entity("light", {128, 0, 0}, {{"name", "in_line"}}) +
                    point_entity("light", {128, 200, 0}, {{"name", "aside"}}));
  const Scene scene(built.map);
  EXPECT_THAT(world::portal_doors(built.world, scene), ElementsAre(built.map.entity(2)));
  const world::PortalCuller culler(built.world, scene);
  const auto lights_seen = [&](const Vec3& eye, world::Doors doors, world::Fallback fallback) {
    std::vector<std::string_view> names;
    const world::PortalView view = culler.visit({.position = eye}, doors, [&](const Viewable& viewable) {
      if (const auto entity = viewable.node().as<Entity>(); entity && entity->classname() == "light")
        names.push_back(entity->name());
    });
    EXPECT_EQ(view.fallback, fallback);
    return names;
  };
  EXPECT_THAT(lights_seen({-128, 0, 0}, world::Doors::open, world::Fallback::none), ElementsAre("in_line"));
  EXPECT_THAT(lights_seen({-128, 0, 0}, world::Doors::closed, world::Fallback::none), ElementsAre());
  EXPECT_EQ(lights_seen({-260, 0, 0}, world::Doors::closed, world::Fallback::eye_in_solid).size(), 2U);
  EXPECT_EQ(lights_seen({-300, 0, 0}, world::Doors::closed, world::Fallback::eye_outside).size(), 2U);
}

TEST(PortalCuller, FallsBackInAMazeOfPortals) {
  // Every portal passes through the eye, so none narrows the view, and the paths grow as a factorial.
  std::string brushes = room_text(room);
  Random random(1);
  for (int i = 0; i < 8; ++i) {
    const Transform turn{to_axes(random.angles())};
    std::vector<Plane> planes = box_planes({{-4, -600, -600}, {0, 600, 600}});
    for (Plane& plane : planes) plane = turn(plane);
    brushes += with_face(brush_text(planes, nodraw), 0, visportal);
  }
  const Built built(world_text(brushes) + player);
  ASSERT_GE(built.world.area_count(), 27U);
  const Scene scene(built.map);
  const world::PortalView view =
      world::PortalCuller(built.world, scene).visit({}, world::Doors::open, [](const Viewable&) {});
  EXPECT_EQ(view.fallback, world::Fallback::too_many_paths);
  EXPECT_GT(view.work.viewables_found, 0U);
}

TEST(World, DegenerateBrushesAndSliversDoNoHarm) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Random random(seed);
    std::string brushes = room_text(room);
    for (int i = 0; i < 40; ++i) {
      const Vec3 size(random.pick(std::array{-1.0, 0.0, 1e-5, 0.05, 0.15, 0.3}), random.between(0, 60),
                      random.between(0, 60));
      std::vector<Plane> planes = box_planes({Vec3(0), size});
      const Transform place{to_axes({i * 7.0, i * 0.01, 0}), Vec3(100) + random.point(30)};
      for (Plane& plane : planes) plane = place(plane);
      if (random.one_in(5)) planes.pop_back();
      if (random.one_in(5)) planes.push_back({Vec3(0), 0});
      brushes += random.one_in(4) ? with_face(brush_text(planes, nodraw), 0, visportal) : brush_text(planes);
    }
    EXPECT_EQ(verdict_of(world_text(brushes) + player, Profile::darkmod), Verdict::sealed) << seed;
  }
}

TEST(World, ThousandsOfBrushesInOnePlaceAndTheLargestRoomAreDivided) {
  std::string brushes = room_text({Vec3(-131'000), Vec3(131'000)});
  for (int i = 0; i < 5000; ++i) brushes += box_text({{i * 0.03, 0, 0}, {i * 0.03 + 64, 64, 64}});
  EXPECT_EQ(verdict_of(world_text(brushes) + player), Verdict::sealed);
}

}  // namespace
}  // namespace d3map::test
