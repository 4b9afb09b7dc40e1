#include "d3cull/cull.hpp"
#include "support/files.hpp"

namespace d3map::test {
namespace {

std::string cube(const std::string& name, const std::string& origin, Keys keys = {},
                 std::string_view material = stone) {
  keys.insert(keys.begin(), {{"classname", "func_static"}, {"name", name}, {"origin", origin}});
  return entity_text(keys, box_text({Vec3(-8), Vec3(8)}, material));
}

const std::string compass =
    world_text() + entity_text({{"classname", "info_player_start"}, {"origin", "0 0 -68"}, {"angle", "90"}}) +
    cube("east", "200 0 0") + cube("north", "0 200 0") + cube("west", "-200 0 0") + cube("below", "0 0 -200") +
    entity_text(
        {{"classname", "func_rotating"}, {"name", "post"}, {"origin", "0 0 0"}, {"angle", "180"}, {"speed", "-90"}});

/// The names of the brush entities in view.
std::string seen(const std::string& options, const std::string& map = compass) {
  std::string names;
  const json report = cull_json(options, map);
  for (const json& node : report["visible"])
    if (node["kind"] == "brush") names += (names.empty() ? "" : " ") + node["name"].get<std::string>();
  return names;
}

TEST(Camera, IsGivenInEveryWay) {
  EXPECT_EQ(seen(""), "north");
  EXPECT_EQ(seen("--eye '0 0 0'"), "east");
  EXPECT_EQ(seen("--eye '0 0 0' --angles '90 0 0'"), "below");
  EXPECT_EQ(seen("--look-at '-50 0 0'"), "west");
  EXPECT_EQ(seen("--from post"), "west");
  EXPECT_EQ(seen("--from post --time 1"), "north");
  EXPECT_EQ(seen("--viewpos '(0 0 0) 180'"), "west");
  EXPECT_EQ(seen("--viewpos '0 0 0   90 0 0'"), "below");
}

TEST(Camera, HasALens) {
  EXPECT_EQ(seen("--angles '0 45 0' --fov 60"), "");
  EXPECT_EQ(seen("--angles '0 45 0' --fov 100"), "east north");
  EXPECT_EQ(seen("--angles '45 0 0' --fov 60 --aspect 1:2"), "east below");
  EXPECT_EQ(seen("--far 191"), "");
  EXPECT_EQ(seen("--near 209"), "");
}

TEST(Camera, SaysWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{{"--from nort", R"(did you mean "north")"},
                                                               {"--fov 180", "--fov"},
                                                               {"--aspect 0", "--aspect"},
                                                               {"--near 9 --far 9", "--far"},
                                                               {"--viewpos here", "getviewpos"},
                                                               {"--look-at '0 0 0'", "own position"},
                                                               {"--eye '0 0 0' --from post", "--from"},
                                                               {"--doors closed", "--portals"},
                                                               {"--survey --ray", "--ray"},
                                                               {"--lights --max-triangles 5", "no effect on --lights"}};
  for (const auto& [options, cause] : cases) {
    const Outcome outcome = cull(options, compass);
    EXPECT_EQ(outcome.exit_code, 2) << options;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_THAT(cull("", world_text()).err, HasSubstr("no player start"));
}

TEST(View, IsWrittenInEachFormat) {
  EXPECT_THAT(cull("", compass).out,
              testing::AllOf(HasSubstr("visible  1 of 6: 1 brushes"), HasSubstr("3  north  func_static")));
  EXPECT_THAT(cull("--format csv", compass).out,
              testing::MatchesRegex("path,entity,primitive,kind,name\n[^,]*,3,0,brush,north\n"));
  const json report = cull_json("", compass);
  EXPECT_EQ(report["camera"]["eye"], json({0, 0, 0}));
  EXPECT_EQ(report["counts"]["triangles"], 12);
}

TEST(View, HoldsHiddenEntitiesAndToolsUnlessToldNotTo) {
  const std::string map =
      compass + cube("ghost", "0 100 0", {{"hide", "1"}}) + cube("clip", "0 150 0", {}, "textures/common/clip");
  EXPECT_EQ(seen("", map), "north ghost clip");
  EXPECT_EQ(seen("--no-hidden", map), "north clip");
  EXPECT_EQ(seen("--no-tools", map), "north ghost");
  EXPECT_EQ(cull_json("", map)["cost"]["triangles"], 12);
}

TEST(View, CostsABatchForEachMaterialAndEachLightOnIt) {
  const std::string map = compass + cube("second", "0 300 0") + light_text("both", "0 250 50") +
                          light_text("one", "0 180 0", {{"light", "20"}}) +
                          light_text("fill", "0 0 0", {{"light", "900"}, {"texture", "lights/ambientlight"}}) +
                          light_text("behind", "0 -900 0");
  EXPECT_EQ(cull_json("", map)["cost"], json({{"triangles", 24}, {"batches", 7}, {"lights", 2}}));
}

TEST(Budgets, GiveExit1OnlyWhenExceeded) {
  EXPECT_EQ(cull("--max-triangles 12 --max-batches 1 --max-lights 0", compass).exit_code, 0);
  const Outcome over = cull("--max-triangles 11", compass);
  EXPECT_EQ(over.exit_code, 1);
  EXPECT_THAT(over.out, HasSubstr("triangles 11: EXCEEDED by 1 view, with up to 12"));
  EXPECT_THAT(cull("--max-batches 0 --format csv", compass).err, HasSubstr("batches 0: EXCEEDED"));
}

TEST(Budgets, ComeFromTheConfigurationUnlessAnOptionIsGiven) {
  const TemporaryFolder folder;
  const std::string config =
      "--config " +
      shell_quoted(folder.write(
          "d3map.toml", "[budgets]\nview-triangles = 1\nview-batches = 1000\nview-lights = 100\nsurface-lights = 1\n"));
  EXPECT_EQ(cull_json(config)["budgets"].size(), 3U);
  EXPECT_EQ(cull(config + " --survey").exit_code, 1);
  EXPECT_EQ(cull(config + " --survey --max-triangles 9999").exit_code, 0);
  EXPECT_EQ(cull(config + " --lights").exit_code, 1);
}

TEST(ViewBudget, SaysWhatItCouldNotCount) {
  const std::string map =
      room_with(entity_text({{"classname", "func_static"}, {"origin", "0 0 8"}, {"model", "models/a.ase"}}));
  EXPECT_THAT(cull("--max-triangles 1000", map).err, HasSubstr("the models of 1 entities"));
  EXPECT_EQ(cull("", map).err, "");
}

TEST(ViewAspect, MustBeFinite) { EXPECT_EQ(cull("--aspect 1e300:1e-300").exit_code, 2); }

TEST(Ray, GivesTheFirstHit) {
  const json hit = cull_json("--ray", compass)["hit"];
  EXPECT_EQ(hit["name"], "north");
  EXPECT_EQ(hit["face"], 3);
  EXPECT_EQ(hit["material"], std::string(stone));
  EXPECT_EQ(hit["distance"], 192);
  EXPECT_THAT(cull("--ray --format csv", compass).out,
              HasSubstr(",3,0,brush,north,3,textures/test/stone,192,0,192,0,0,-1,0\n"));
  EXPECT_TRUE(cull_json("--ray --far 191", compass)["hit"].is_null());
  EXPECT_THAT(cull("--ray --angles '-90 0 0'", compass).out, HasSubstr("nothing"));
}

TEST(Ray, PassesItsOwnEntityAndWhatItIsToldTo) {
  EXPECT_THAT(cull("--ray --from candle --angles '90 0 0'").out,
              testing::AllOf(HasSubstr("(desk)"), HasSubstr("distance  3,")));
  EXPECT_EQ(cull_json("--ray --time 9")["hit"]["material"], "textures/common/nodraw");
  EXPECT_EQ(cull_json("--ray --time 9 --no-tools")["hit"]["point"], json({800, 0, 68}));
}

}  // namespace
}  // namespace d3map::test
