#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/map_text.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

const std::string level =
    world_text(box_text({{0, 0, 0}, {6, 8, 24}}) + box_text({{0, 0, 0}, {8, 8, 0}})) +
    entity_text({{"classname", "func_rotating"}, {"name", "fan"}, {"origin", "100 0 0"}, {"speed", "90"}},
                box_text({{0, 0, 0}, {40, 30, 8}})) +
    entity_text({{"classname", "light"}, {"name", "a,b"}, {"origin", "110 0 0"}, {"bind", "fan"}});

Outcome bounds(const std::string& options, const std::string& map = level) {
  return run_shell("d3bounds - " + options, {.input = map});
}

json report(const std::string& options) { return json::parse(bounds(options + " --format json").out)["maps"][0]; }
std::string box_of(const json& node) { return node["min"].dump() + node["max"].dump(); }

TEST(D3bounds, BoundsTheMapAsText) {
  const Outcome outcome = bounds("");
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.out, HasSubstr("  box     (0 0 0) to (140 30 24)\n  size    140 30 24\n"));
  EXPECT_THAT(bounds("--level primitive").out, HasSubstr("encloses nothing"));
  EXPECT_THAT(bounds("", world_text()).out, HasSubstr("nothing to bound"));
}

TEST(D3bounds, ListsEachLevelAsJson) {
  EXPECT_EQ(box_of(report("")["bounds"]), "[0,0,0][140,30,24]");
  EXPECT_EQ(report("--level entity")["nodes"].size(), 3U);
  const json nodes = report("--level primitive")["nodes"];
  ASSERT_EQ(nodes.size(), 3U);
  EXPECT_EQ(nodes[0]["center"], json({3, 4, 12}));
  EXPECT_NEAR(nodes[0]["radius"].get<double>(), 13, 0.002);
  EXPECT_TRUE(nodes[1]["min"].is_null());
  EXPECT_EQ(nodes[2]["entity"], 1);
  EXPECT_EQ(nodes[2]["primitive"], 0);
  EXPECT_EQ(nodes[2]["kind"], "brush");
}

TEST(D3bounds, WritesCsv) {
  const std::string csv = bounds("--level entity --format csv").out;
  EXPECT_THAT(csv, testing::StartsWith("path,entity,primitive,kind,name,min_x,"));
  EXPECT_THAT(csv, HasSubstr(",2,,entity,\"a,b\",110,0,0,110,0,0,110,0,0,0\n"));
  EXPECT_THAT(bounds("--moving --format csv").out,
              testing::AllOf(HasSubstr(",radius,mover,master\n"), HasSubstr(",rotating,\n")));
}

TEST(D3bounds, PlacesMoversAtATime) {
  const json nodes = report("--moving --time 1")["nodes"];
  ASSERT_EQ(nodes.size(), 2U);
  EXPECT_EQ(box_of(nodes[0]), "[70,0,0][100,40,8]");
  EXPECT_EQ(box_of(nodes[1]), "[100,10,0][100,10,0]");
  EXPECT_EQ(nodes[1]["master"], "fan");
  EXPECT_EQ(box_of(report("--moving --time 1 --idle")["nodes"][0]), "[100,0,0][140,30,8]");
}

TEST(D3bounds, SweepsAMoversWholeTravel) {
  const json swept = report("--level entity --swept");
  EXPECT_EQ(box_of(swept["bounds"]), "[0,-50,0][150,50,24]");
  EXPECT_EQ(box_of(swept["nodes"][2]), "[90,-10,0][110,10,0]");
}

TEST(D3bounds, ReportsBindCycles) {
  const Outcome outcome = bounds("--time 1", world_text() + entity_text({{"name", "a"}, {"bind", "b"}}) +
                                                 entity_text({{"name", "b"}, {"bind", "a"}}));
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.err, HasSubstr(R"(form a cycle, and are not followed: "a" -> "b" -> "a")"));
}

TEST(D3bounds, RefusesOptionsThatMakeNoSense) {
  for (const char* options : {"--time 1 --swept", "--time -1", "--time soon", "--time nan", "--idle", "--level face"})
    EXPECT_EQ(bounds(options).exit_code, 2) << options;
}

}  // namespace
}  // namespace d3map::test
