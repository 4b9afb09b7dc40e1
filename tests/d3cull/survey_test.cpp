#include "d3cull/cull.hpp"

namespace d3map::test {
namespace {

TEST(Survey, VisitsEveryAreaHoweverFewTheViews) {
  const json survey = cull_json("--survey --views 1")["survey"];
  EXPECT_EQ(survey["views"], 12);
  EXPECT_EQ(survey["culling"], "portals");
  std::vector<std::string> visited;
  for (const json& area : survey["areas"])
    if (!area["most"].is_null()) visited.push_back(area["location"]);
  EXPECT_THAT(visited, testing::UnorderedElementsAre("yard", "works", "office"));
  EXPECT_EQ(cull_json("--survey --views 80")["survey"]["views"], 80);
}

TEST(Survey, RanksViewsThatCanBeSeenAgain) {
  const json worst = cull_json("--survey")["survey"]["worst"];
  for (const char* measure : {"triangles", "batches", "lights"}) {
    ASSERT_EQ(worst[measure].size(), 5U);
    for (std::size_t i = 1; i < 5; ++i) EXPECT_GE(worst[measure][i - 1][measure], worst[measure][i][measure]);
    const json again =
        cull_json("--portals --viewpos " + shell_quoted(worst[measure][0]["setviewpos"].get<std::string>()));
    EXPECT_EQ(again["cost"][measure], worst[measure][0][measure]);
  }
}

TEST(Survey, SeesLessWithDoorsClosed) {
  const auto most = [](const char* options) {
    return cull_json(options)["survey"]["worst"]["triangles"][0]["triangles"];
  };
  EXPECT_LT(most("--survey --doors closed"), most("--survey"));
}

TEST(Survey, StandsOnlyWhereThereIsRoom) {
  // A low shelf covers the west, and clip fills the north to the ceiling.
  const std::string map = room_with(
      "", box_text({{-256, -256, 40}, {0, 0, 48}}) + box_text({{-256, 0, 0}, {256, 256, 256}}, "textures/common/clip"));
  const json views = cull_json("--survey --top 0", map)["survey"]["worst"]["triangles"];
  EXPECT_GT(views.size(), 10U);
  for (const json& view : views) {
    EXPECT_LE(view["eye"][1], -16);
    EXPECT_EQ(view["eye"][2], view["eye"][0] < 0 ? 116 : 68);
  }
}

TEST(Survey, KeepsToWhereThePlayerGetsUnlessAsked) {
  const std::string map = room_with("", box_text({{64, 64, 0}, {256, 256, 128}}));
  const auto highest_eye = [&](const std::string& options) {
    const json views = cull_json("--survey --top 0" + options, map)["survey"]["worst"]["triangles"];
    double highest = 0;
    for (const json& view : views) highest = std::max(highest, view["eye"][2].get<double>());
    return highest;
  };
  EXPECT_EQ(highest_eye(""), 68);
  EXPECT_EQ(highest_eye(" --all-floors"), 196);
}

TEST(Survey, IsTheSameOnAnyNumberOfThreads) {
  const std::string csv = cull("--survey --format csv -j 1").out;
  EXPECT_THAT(csv, HasSubstr("mill.map,office,"));
  EXPECT_EQ(csv, cull("--survey --format csv -j 4").out);
}

TEST(Survey, SaysWhatItCannotDo) {
  const Outcome leaky =
      cull("--survey", world_text(box_text({{0, 0, -8}, {256, 256, 0}})) + light_text("a", "64 64 64"));
  EXPECT_EQ(leaky.exit_code, 0);
  EXPECT_THAT(leaky.err, HasSubstr("frustum alone"));
  EXPECT_THAT(leaky.out, HasSubstr("setviewpos "));
  EXPECT_EQ(cull("--survey", world_text()).exit_code, 2);
  EXPECT_THAT(cull("--survey", room_with(entity_text({{"classname", "func_static"}, {"model", "models/a.lwo"}}))).err,
              HasSubstr("the models of 1 entities"));
}

TEST(Survey, GivesUpWhereTooManyLightsOverlap) {
  std::string lights, brushes;
  for (int i = 0; i < 900; ++i) {
    lights += light_text("", "0 0 128", {{"noshadows", "1"}});
    brushes += box_text({{-64, -64, 0}, {-32, -32, 32}});
  }
  const std::string map = room_with(lights, brushes);
  for (const char* question : {"--survey", "--lights", "--portals", "--light last"}) {
    const Outcome outcome = cull(question, map + light_text("last", "0 0 128"));
    EXPECT_EQ(outcome.exit_code, 2) << question;
    EXPECT_THAT(outcome.err, HasSubstr("so many lights overlap")) << question;
  }
  const Outcome report = run_tool("d3report", {"-"}, {.input = map});
  EXPECT_EQ(report.exit_code, 0);
  EXPECT_NE(report.out.find(R"("surveyFault": "so many lights)"), std::string::npos);
}

TEST(Lights, GiveUpWhereTooManyFallOnTooManyTriangles) {
  std::vector<Vec3> points;
  for (int i = 0; i < 5; ++i)
    for (int j = 0; j < 5; ++j) points.emplace_back(32 * i, 32 * j, 8);
  std::string patch = patch_text(5, 5, points), lights;
  patch.replace(patch.find("patchDef2"), 9, "patchDef3").replace(patch.find("( 5 5"), 5, "( 5 5 256 256");
  for (int i = 0; i < 5000; ++i) lights += light_text("", "0 0 128");
  EXPECT_THAT(cull("--lights", room_with(lights, patch)).err, HasSubstr("so many lights overlap"));
}

}  // namespace
}  // namespace d3map::test
