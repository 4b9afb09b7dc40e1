#include "d3cull/cull.hpp"

namespace d3map::test {
namespace {

std::size_t sum_of(const json& rows, const std::string& field) {
  std::size_t sum = 0;
  for (const json& row : rows) sum += row[field].get<std::size_t>();
  return sum;
}

/// Three rooms along X, with a visportal (brushes 6 and 7) between each two, and a crate in the last.
std::string three_rooms() {
  std::string portals;
  for (const double x : {256.0, 512.0}) {
    std::string brush = box_text({{x, -64, 0}, {x + 8, 64, 128}}, "textures/common/nodraw");
    portals += brush.replace(brush.find("common/nodraw"), 13, "editor/visportal");
  }
  return world_text(room_text({{0, -64, 0}, {768, 64, 128}}) + portals) +
         entity_text({{"classname", "info_player_start"}, {"origin", "32 0 0"}}) +
         entity_text({{"classname", "func_static"}, {"name", "crate"}, {"model", "crate"}, {"origin", "640 0 8"}},
                     box_text({{-8, -8, -8}, {8, 8, 8}}, "textures/test/wood")) +
         light_text("lamp", "640 0 64", {{"light_radius", "100 100 100"}});
}

TEST(D3cullExplain, SharesAddUpToTheView) {
  for (const std::string options : {"", " --portals", " --portals --doors closed --game samples/game"}) {
    const json view = cull_json("--explain" + options);
    EXPECT_EQ(view["cost"], cull_json(options)["cost"]);
    for (const char* list : {"entities", "materials", "areas"}) {
      const json& rows = view["explanation"][list];
      EXPECT_EQ(sum_of(rows, "triangles"), view["cost"]["triangles"]) << list << options;
      EXPECT_EQ(sum_of(rows, "batches"), view["cost"]["batches"]) << list << options;
      for (std::size_t i = 1; i < rows.size(); ++i) EXPECT_GE(rows[i - 1]["triangles"], rows[i]["triangles"]);
    }
    const json& lights = view["explanation"]["lights"];
    EXPECT_EQ(std::ranges::count(lights, json(true), [](const json& row) { return row["counted"]; }),
              view["cost"]["lights"]);
  }
}

TEST(D3cullExplain, NamesTheChainOfPortalsAndWhatClosingEachSaves) {
  const json view = cull_json("--portals --explain", three_rooms());
  const json& explanation = view["explanation"];
  std::vector<std::vector<int>> chains;
  for (const json& area : explanation["areas"]) {
    chains.emplace_back();
    for (const json& portal : area["chain"]) chains.back().push_back(portal["primitive"]);
  }
  EXPECT_THAT(chains, testing::UnorderedElementsAre(std::vector<int>{}, std::vector{6}, std::vector{6, 7}));
  ASSERT_EQ(explanation["portals"].size(), 2U);
  // The crate's 12 triangles, and the 2 of the far wall.
  for (const json& portal : explanation["portals"]) EXPECT_EQ(portal["saves"]["triangles"], 14);
  EXPECT_EQ(explanation["entities"][0]["name"], "crate");
  EXPECT_EQ(explanation["lights"][0]["name"], "lamp");
  EXPECT_THAT(cull("--portals --explain", three_rooms()).out, HasSubstr("brush 6 > 7"));
}

TEST(D3cullExplain, GivesTheFiguresOfTheSurvey) {
  const json survey = cull_json("--survey --views 64 --explain");
  const json& worst = survey["survey"]["worst"]["triangles"][0];
  const json view = cull_json("--portals --explain --viewpos '" + worst["setviewpos"].get<std::string>() + "'");
  for (const char* measure : {"triangles", "batches", "lights"}) EXPECT_EQ(view["cost"][measure], worst[measure]);
  EXPECT_EQ(view["explanation"], survey["explanation"]);
}

TEST(D3cullExplain, SaysWhatItLeavesOut) {
  EXPECT_THAT(cull("--explain --top 1").out, HasSubstr(" more, with "));
  EXPECT_THAT(run_shell("d3cull samples/maps/keep.map --portals --explain").out, HasSubstr(" yard"));
  EXPECT_THAT(cull("--explain").err, HasSubstr("add --portals"));
  for (const char* options : {"--explain --format csv", "--explain --lights", "--top 3"})
    EXPECT_EQ(cull(options).exit_code, 2);
}

}  // namespace
}  // namespace d3map::test
