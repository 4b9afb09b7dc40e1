#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "base/parallel.hpp"
#include "world/interior.hpp"
#include "world/levels.hpp"
#include "world/portal_culler.hpp"
#include "world/ways_around.hpp"

namespace d3map::test {
namespace {

constexpr std::uint64_t seeds = 30;

Profile profile_for(std::uint64_t seed) { return seed % 2 == 0 ? Profile::doom3 : Profile::darkmod; }

void expect_clear(const Level& level, std::span<const Vec3> path) {
  ASSERT_GE(path.size(), 2U);
  for (std::size_t i = 1; i < path.size(); ++i)
    EXPECT_FALSE(level.first_hit(path[i - 1], path[i], 0.25)) << "leg " << i;
}

TEST(WorldProperties, SealedStaysSealedWhenMovedAndReordered) {
  // In these, and only these, dhewm3's dmap loses a visportal to its rounding.
  const std::set<std::pair<std::uint64_t, int>> lose_one{{4, 1}, {25, 1}};
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    for (int times = 0; times < 3; ++times) {
      SCOPED_TRACE(testing::PrintToString(std::pair(seed, times)));
      const std::string text = shaken_level(seed, times).text();
      const Built doom3(text, Profile::doom3), darkmod(text, Profile::darkmod);
      ASSERT_TRUE(doom3.world.sealed() && darkmod.world.sealed());
      EXPECT_EQ(doom3.world.area_count(), 9 - lose_one.count({seed, times}));
      EXPECT_EQ(doom3.world.portals().size(), 12 - lose_one.count({seed, times}));
      const std::vector<world::WayAround> ways = world::ways_around(darkmod.world);
      EXPECT_EQ(darkmod.world.portals().size() + ways.size(), 12U);
      EXPECT_LE(ways.size(), 1U);
      EXPECT_TRUE(std::ranges::all_of(ways, &world::WayAround::by_rounding));
    }
  }
}

TEST(WorldProperties, WithoutAHullBrushItLeaksThereByAClearPath) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Level level = make_level(seed, 3);
    std::size_t taken = 0;
    do taken = random.below(level.blocks.size());
    while (!level.blocks[taken].is_hull);
    level.blocks.erase(level.blocks.begin() + static_cast<std::ptrdiff_t>(taken));

    const Built built(level.text(), profile_for(seed));
    ASSERT_EQ(built.world.verdict(), Verdict::leaks);
    ASSERT_FALSE(built.world.leaks().empty());
    for (const world::Leak& leak : built.world.leaks()) expect_clear(level, leak.path);
  }
}

TEST(WorldProperties, ASlitIsFoundWhereItIs) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Level level = make_level(seed, 3);
    std::size_t lowered = 0;
    do lowered = random.below(level.blocks.size());
    while (!level.blocks[lowered].is_hull || level.blocks[lowered].box.size().z < 100);
    Box slit = level.blocks[lowered].box;
    slit.min.z = level.blocks[lowered].box.max.z -= 1;

    const Built built(level.text(), profile_for(seed));
    ASSERT_FALSE(built.world.leaks().empty());
    for (const world::Leak& leak : built.world.leaks()) {
      ASSERT_TRUE(leak.gap);
      EXPECT_FALSE(world::sealing_brush_at(built.world.interior().hull, leak.gap->widest));
      EXPECT_TRUE(slit.grown(0.25).contains(level.to_world.inverse()(leak.gap->position)));
      expect_clear(level, leak.path);
    }
  }
}

TEST(WorldProperties, TheWayAroundADroppedPortalIsClear) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(seed);
    Level level = make_level(seed, 2);
    std::ranges::find_if(level.blocks, [](const Level::Block& each) {
      return each.portal_face.has_value();
    })->box.max.z -= 8;
    const Built built(level.text(), Profile::darkmod);
    const std::vector<world::WayAround> ways = world::ways_around(built.world);
    ASSERT_EQ(ways.size(), 1U);
    EXPECT_TRUE(ways[0].at_edge);
    EXPECT_FALSE(ways[0].by_rounding);
    EXPECT_NEAR(level.to_world.inverse()(ways[0].crossing).z, 108, 4.1);
    EXPECT_EQ(ways[0].loop.front(), ways[0].loop.back());
    expect_clear(level, ways[0].loop);
  }
}

TEST(WorldProperties, WhatARayFromTheEyeHitsSurvivesPortalCulling) {
  std::size_t by_portals = 0, by_frustum = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Level level = make_level(seed, 3);
    const Built built(level.text(), profile_for(seed));
    const Scene scene(built.map);
    const world::PortalCuller culler(built.world, scene);
    for (int view = 0; view < 6; ++view) {
      // Half of the eyes are in a doorway, on or beside its portal.
      const Box place =
          view % 2 == 0 ? random.pick(level.rooms) : level.blocks[random.pick(built.world.portals()).brush.index()].box;
      Camera camera{.position = level.to_world(place.center() + random.point(0.49) * place.size())};
      camera.set_angles(random.angles());

      std::set<std::size_t> visible;
      const world::PortalView flow = culler.visit(camera, world::Doors::open, [&](const Viewable& viewable) {
        EXPECT_TRUE(!viewable.node().as<Brush>() || visible.insert(viewable.node().index()).second);
      });
      ASSERT_EQ(flow.fallback, world::Fallback::none);
      by_portals += flow.work.viewables_found;
      by_frustum += scene.visit(camera.frustum(), [](const Viewable&) {}).viewables_found;
      for (int ray = 0; ray < 25; ++ray) {
        const Vec3 change = camera.axes() * Vec3(1, random.between(-0.99, 0.99), random.between(-0.74, 0.74)) * 5000.0;
        const auto hit = level.first_hit(camera.position, camera.position + change, 0);
        ASSERT_TRUE(hit);
        EXPECT_TRUE(hit->first * 5000 < camera.near_distance || visible.contains(hit->second));
      }
    }
  }
  EXPECT_LT(by_portals, by_frustum);
}

TEST(WorldProperties, AreasHaveTheSameNumbersForAnyNumberOfThreads) {
  const Level level = make_level(1, 8);
  const auto numbers = [&](std::size_t threads) {
    std::vector<std::optional<world::AreaId>> areas;
    base::with_threads(threads, [&] {
      const Built built(level.text());
      for (const Box& room : level.rooms) areas.push_back(built.world.area_at(level.to_world(room.center())));
    });
    return areas;
  };
  const auto alone = numbers(1);
  EXPECT_EQ(std::set(alone.begin(), alone.end()).size(), 64U);
  EXPECT_EQ(alone, numbers(4));
}

}  // namespace
}  // namespace d3map::test
