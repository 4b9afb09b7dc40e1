#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/map_text.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

/// Brushes 0 to 3 are the walls of a room without a ceiling. The rest are its floor, and a pit in that.
std::string roofless_room(const Box& pit) {
  std::string brushes;
  const double bottom = pit.min.z - 16;
  for (const Box& box : std::initializer_list<Box>{{{-16, 0, 0}, {0, 512, 256}},
                                                   {{512, 0, 0}, {528, 512, 256}},
                                                   {{0, -16, 0}, {512, 0, 256}},
                                                   {{0, 512, 0}, {512, 528, 256}},
                                                   {{0, 0, bottom}, {pit.min.x, 512, 0}},
                                                   {{pit.max.x, 0, bottom}, {512, 512, 0}},
                                                   {{pit.min.x, 0, bottom}, {pit.max.x, pit.min.y, 0}},
                                                   {{pit.min.x, pit.max.y, bottom}, {pit.max.x, 512, 0}},
                                                   {{pit.min.x, pit.min.y, bottom}, {pit.max.x, pit.max.y, pit.min.z}}})
    brushes += box_text(box);
  return world_text(brushes);
}

/// What d3lint says of the sample keep without one of its world's brushes.
std::string leaks_without(int brush) {
  std::string map = run_shell("cat samples/maps/keep.map").out;
  std::size_t keyword = 0;
  for (int count = 0; count <= brush; ++count) keyword = map.find("brushDef3", keyword + 1);
  const std::size_t start = map.rfind('{', keyword);
  map.erase(start, map.find('}', map.find('}', keyword) + 1) + 1 - start);
  return run_tool("d3lint", {"-", "--select", "leak"}, {map}).out;
}

TEST(OpenRoom, HasItsRealRimWhereLeavesReachIntoTheVoid) {
  EXPECT_THAT(leaks_without(11), testing::HasSubstr("640 by 384 units at (640 0 272), where it is open above, between "
                                                    "world brushes 11, 14, 17 and 18;"));
  EXPECT_THAT(leaks_without(37), testing::HasSubstr("256 by 144 units at (1536 0 -24), where it is open towards +X"));
  // This wall leads to a yard between other rooms, which is no room without a ceiling.
  EXPECT_THAT(leaks_without(5), testing::Not(testing::HasSubstr("open above")));
}

TEST(OpenRoom, IsReportedAtItsRimWhereverThePitAndTheEntityAre) {
  for (const Box& pit : {Box{{192, 192, -128}, {320, 320, 0}}, Box{{16, 300, -512}, {400, 490, 0}}})
    for (const char* origin : {"64 64 8", "256 310 100", "480 256 200"}) {
      const std::string map =
          roofless_room(pit) + entity_text({{"classname", "info_player_start"}, {"origin", origin}});
      const Outcome outcome = run_tool("d3lint", {"-", "--select", "leak", "--format", "json"}, {map});
      const nlohmann::json findings = nlohmann::json::parse(outcome.out)["maps"][0]["findings"];
      ASSERT_EQ(findings.size(), 1U) << origin;
      EXPECT_THAT(findings[0]["message"].get<std::string>(),
                  testing::HasSubstr("a gap of 512 by 512 units at (256 256 256), where it is open above, between "
                                     "world brushes 0, 1, 2 and 3;"))
          << origin;
    }
}

}  // namespace
}  // namespace d3map::test
