#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/process.hpp"

namespace d3map::test {
namespace {

nlohmann::json world_of(const std::string& map) {
  return nlohmann::json::parse(run_tool("d3stats", {map, "--areas"}).out)["maps"][0]["world"];
}

TEST(D3statsAreas, ListsTheAreasAndPortalsOfASealedMap) {
  const nlohmann::json world = world_of("samples/maps/keep.map");
  EXPECT_EQ(world["sealed"], true);
  EXPECT_EQ(world["areas"], 6);
  EXPECT_EQ(world["area_details"].size(), 6U);
  ASSERT_EQ(world["portals"].size(), 6U);
  EXPECT_EQ(world["portals"][0]["entity"], 0);
  EXPECT_NE(world["portals"][0]["areas"][0], world["portals"][0]["areas"][1]);

  const std::string csv = run_tool("d3stats", {"samples/maps/keep.map", "--areas", "--format", "csv"}).out;
  EXPECT_EQ(std::ranges::count(csv, '\n'), 7);
  EXPECT_THAT(csv, testing::HasSubstr(",library,"));
}

TEST(D3statsAreas, HasNoAreasOnALeak) {
  const nlohmann::json world = world_of("samples/maps/keep_faulty.map");
  EXPECT_EQ(world["sealed"], false);
  EXPECT_EQ(world["areas"], nullptr);
  EXPECT_EQ(world["portals"], nullptr);
}

}  // namespace
}  // namespace d3map::test
