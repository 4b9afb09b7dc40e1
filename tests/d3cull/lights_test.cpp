#include "d3cull/cull.hpp"

namespace d3map::test {
namespace {

/// Each reaches the floor and nothing else.
std::string floor_lights(int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += light_text("l" + std::to_string(i), "0 0 16", {{"light", "32"}});
  return text;
}

TEST(Light, ListsWhatItTouchesAndWhichFacesItFallsOn) {
  const std::string map = room_with(light_text("lamp", "0 0 128", {{"light", "64"}}),
                                    box_text({{-16, -16, 80}, {16, 16, 96}}) +
                                        box_text({{32, 32, 150}, {48, 48, 160}}, "textures/common/caulk") +
                                        box_text({{64, -16, 120}, {80, 16, 136}}));
  const json light = cull_json("--light lamp", map)["lights"][0];
  ASSERT_EQ(light["touched"].size(), 3U);
  EXPECT_EQ(light["touched"][0]["lit_faces"], json::array({4}));
  EXPECT_EQ(light["touched"][1]["lit_triangles"], 0);
  EXPECT_EQ(light["touched"][2]["lit_triangles"], 0);  // the light ends on it
  EXPECT_EQ(light["cost"], 4);
  EXPECT_THAT(cull("--light lamp --format csv", map).out, HasSubstr(",0,6,brush,,,4,2\n"));
  EXPECT_THAT(cull("--light lamp", map).out, HasSubstr("lamp: point, shadows"));
}

TEST(Light, MovesWithItsMaster) {
  // The crane has made a whole turn, and the hook hangs straight down.
  const json source = cull_json("--light lantern --time 18")["lights"][0]["source"];
  EXPECT_EQ(source, json({752, 96, 96}));
  EXPECT_NE(cull_json("--light lantern --time 4")["lights"][0]["source"], source);
}

TEST(Light, SaysWhyThereIsNone) {
  EXPECT_THAT(cull("--light desk").err, HasSubstr("is not a light"));
  EXPECT_THAT(cull("--light a", room_with(light_text("a", "0 0 9", {{"light", "0"}}))).err, HasSubstr("no volume"));
  EXPECT_THAT(cull("--light a", room_with(entity_text({{"classname", "atdm:torch_wall"}, {"name", "a"}}))).err,
              HasSubstr("--game"));
}

TEST(Lights, TellAmbientAndFogApart) {
  const std::string map =
      room_with(floor_lights(3) + light_text("fill", "0 0 99", {{"texture", "lights/ambientlightnfo"}}) +
                light_text("mist", "0 0 99", {{"texture", "fogs/basicfog"}}));
  const json report = cull_json("--lights", map);
  EXPECT_EQ(report["overlap"], json({{"limit", 3}, {"over", 0}, {"surfaces_by_lights", {5, 0, 0, 1}}}));
  EXPECT_EQ(report["surfaces"][0]["lit_by"], json({2, 3, 4}));
  EXPECT_EQ(report["surfaces"][0]["ambient"], 1);
  EXPECT_EQ(report["surfaces"][0]["fog"], 1);
  EXPECT_EQ(report["lights"][0]["kind"], "ambient");
  EXPECT_EQ(report["lights"][0]["cost"], 12);
  EXPECT_THAT(cull("--lights --format csv", map).out, HasSubstr(",fog-light,6,,entity,mist,"));
}

TEST(Lights, FailOnlyAgainstABudget) {
  const std::string map = room_with(floor_lights(4));
  const Outcome advice = cull("--lights", map);
  EXPECT_EQ(advice.exit_code, 0);
  EXPECT_THAT(advice.out, HasSubstr("1 of 6 drawn surfaces have more than 3"));
  EXPECT_EQ(cull("--lights --max-surface-lights 3", map).exit_code, 1);
  EXPECT_EQ(cull("--lights --max-surface-lights 4", map).exit_code, 0);
}

TEST(Lights, AreStoppedByWallsOnlyIfTheyCastShadows) {
  const auto lit = [](const char* noshadows) {
    const std::string map = room_with(light_text("lamp", "32 0 16", {{"light", "100"}, {"noshadows", noshadows}}),
                                      box_text({{-8, -256, 0}, {8, 256, 256}}) + box_text({{-64, -8, 0}, {-48, 8, 8}}));
    return cull_json("--light lamp", map)["lights"][0]["touched"].back()["lit_triangles"];
  };
  EXPECT_EQ(lit("0"), 0);
  EXPECT_EQ(lit("1"), 4);
}

}  // namespace
}  // namespace d3map::test
