#include "spatial/lights.hpp"

#include "assets/game.hpp"
#include "spatial/scene_state.hpp"
#include "spatial/scenes.hpp"
#include "support/games.hpp"

namespace d3map::test {
namespace {

using assets::LightKind;

spatial::Lights lights_with(Keys keys, Profile profile = Profile::doom3) {
  keys.insert(keys.begin(), {{"classname", "light"}, {"origin", "100 0 0"}});
  static std::optional<Level> level;  // the result refers to its map
  level.emplace(entity_text(keys));
  level->map.set_profile(profile);
  return spatial::lights_of(level->scene);
}

spatial::Light light_with(const Keys& keys, Profile profile = Profile::doom3) {
  return lights_with(keys, profile).lights.at(0);
}

Keys spot(Keys more = {}) {
  more.insert(more.begin(), {{"light_target", "0 0 -200"}, {"light_right", "50 0 0"}, {"light_up", "0 30 0"}});
  return more;
}

TEST(PointLights, AreBoxes) {
  EXPECT_THAT(light_with({}).volume.bounds, is_box({-200, -300, -300}, {400, 300, 300}));
  EXPECT_THAT(light_with({{"light", "10"}}).volume.bounds, is_box({90, -10, -10}, {110, 10, 10}));
  const spatial::Light turned = light_with({{"light_radius", "30 20 10"}, {"angle", "90"}, {"light_center", "5 0 0"}});
  EXPECT_THAT(turned.volume.bounds, is_box({80, -30, -10}, {120, 30, 10}));
  EXPECT_THAT(turned.source, is_at(100, 5, 0));
  EXPECT_TRUE(turned.volume.frustum.contains({119, 29, 9}));
  EXPECT_FALSE(turned.volume.frustum.contains({121, 0, 0}));
}

TEST(PointLights, TakeTheirOwnOriginAndRotation) {
  const Keys keys{{"light_radius", "30 20 10"},
                  {"angle", "45"},
                  {"light_origin", "0 0 50"},
                  {"light_rotation", "0 1 0 -1 0 0 0 0 1"}};
  EXPECT_THAT(light_with(keys).volume.bounds, is_box({-20, -30, 40}, {20, 30, 60}));
}

TEST(PointLights, ShineFromAfarIfParallel) {
  const spatial::Light sun = light_with({{"parallel", "1"}, {"light_center", "3 0 4"}, {"angle", "90"}});
  EXPECT_EQ(sun.shape, spatial::LightShape::parallel);
  EXPECT_THAT(sun.source, is_at(60100, 0, 80000));
}

TEST(ProjectedLights, ArePyramids) {
  const LightVolume volume = light_with(spot()).volume;
  EXPECT_THAT(volume.bounds, is_box({50, -30, -200}, {150, 30, 0}, 1e-4));
  EXPECT_TRUE(volume.frustum.contains({124, 14, -100}));
  EXPECT_FALSE(volume.frustum.contains({126, 0, -100}));
  EXPECT_FALSE(volume.frustum.contains({100, -16, -100}));
  EXPECT_THAT(light_with(spot({{"light_start", "0 0 -50"}, {"light_end", "0 0 -100"}})).volume.bounds,
              is_box({75, -15, -100}, {125, 15, -50}, 1e-4));
}

TEST(ProjectedLights, DifferBetweenEngines) {
  EXPECT_THAT(light_with(spot(), Profile::bfg).volume.bounds, is_box({48, -31.2, -208}, {152, 31.2, -8}, 1e-4));
  const Keys unclosed = spot({{"light_end", "10 0 0"}});
  EXPECT_EQ(lights_with(unclosed).shapeless.size(), 1U);
  EXPECT_THAT(light_with(unclosed, Profile::darkmod).volume.bounds, is_box({50, -30, -200}, {150, 30, 0}, 1e-4));
}

TEST(Lights, WithoutAVolumeAreSetApart) {
  for (const Keys& keys :
       {Keys{{"light_radius", "10 0 10"}}, Keys{{"light_target", "0 0 -1"}}, spot({{"light_up", "1 0 0"}}),
        spot({{"light_target", "1 1 0"}}), Keys{{"rotation", "0 0 0 0 0 0 0 0 0"}}}) {
    const spatial::Lights found = lights_with(keys);
    EXPECT_EQ(found.lights.size(), 0U);
    EXPECT_EQ(found.shapeless.size(), 1U);
  }
}

TEST(Lights, AreClassifiedWithoutGameData) {
  EXPECT_TRUE(light_with({}).casts_shadows);
  EXPECT_FALSE(light_with({{"noshadows", "1"}}).casts_shadows);
  EXPECT_FALSE(light_with({{"start_off", "1"}}).on);
  EXPECT_EQ(light_with({{"texture", "lights/biground1"}}).kind, LightKind::plain);
  EXPECT_EQ(light_with({{"texture", "lights/ambientLightNFO"}}).kind, LightKind::ambient);
  EXPECT_EQ(light_with({{"texture", "tdm_fogs/cloud_fog"}}).kind, LightKind::fog);
  EXPECT_FALSE(light_with({{"texture", "fogs/basicfog"}}).casts_shadows);
  EXPECT_EQ(lights_with({{"classname", "atdm:lamp_lit"}, {"light_radius", "9 9 9"}}).lights.size(), 1U);
  EXPECT_EQ(lights_with({{"classname", "light_torchflame"}}).unknown.size(), 1U);
  EXPECT_EQ(lights_with({{"classname", "atdm:torch_wall"}}).unknown.size(), 1U);
  EXPECT_EQ(lights_with({{"classname", "func_static"}}).unknown.size(), 0U);
}

TEST(Lights, FollowTheirMasters) {
  Level level(block("func_rotating", "hub", {{"speed", "90"}}) + entity_text({{"classname", "light"},
                                                                              {"name", "lamp"},
                                                                              {"origin", "100 0 0"},
                                                                              {"light_radius", "30 20 10"},
                                                                              {"bind", "hub"}}));
  level.scene.set_time(1);
  EXPECT_THAT(level.scene.light_volumes(level["lamp"]).at(0).bounds, is_box({-20, 70, -10}, {20, 130, 10}));
  EXPECT_TRUE(level.scene.light_volumes(level["hub"]).empty());
}

TEST(Lights, TakeKeysMaterialsAndAttachmentsFromTheGame) {
  const TemporaryFolder folder;
  const FileSet files{{"materials/a.mtr", "lights/haze { fogLight { map _white } }"}, {"def/a.def", R"(
    entityDef flame { "spawnclass" "idLight" "light_radius" "10 10 10" }
    entityDef mist { "inherit" "flame" "texture" "lights/haze" }
    entityDef candle { "spawnclass" "idMoveable" "def_attach" "flame" "pos_attach" "wick" "name_attach" "flame"
                       "attach_pos_name_1" "wick" "attach_pos_origin_1" "0 0 6" }
    entityDef holder { "spawnclass" "idMoveable" "def_attach1" "candle" "pos_attach1" "cup"
                       "attach_pos_name_c" "cup" "attach_pos_origin_c" "4 0 0" }
    entityDef endless { "spawnclass" "idMoveable" "def_attach" "endless" })"}};
  const assets::Game game({.folders = {write_files(folder, "base", whole_game(files))}});
  const Map map =
      parsed(world_text() + entity_text({{"classname", "mist"}}) + entity_text({{"classname", "endless"}}) +
             entity_text({{"classname", "holder"}, {"angle", "90"}, {"set light_radius on flame", "2 2 2"}}));
  const std::vector<spatial::Light> lights = spatial::lights_of(spatial::Access::scene(map, &game)).lights;
  ASSERT_EQ(lights.size(), 2U);
  EXPECT_EQ(lights[0].kind, LightKind::fog);
  EXPECT_THAT(lights[0].volume.bounds, is_box(Vec3(-10), Vec3(10)));
  EXPECT_EQ(lights[1].attachment, "flame");
  EXPECT_THAT(lights[1].volume.bounds, is_box({-2, 2, 4}, {2, 6, 8}));
}

}  // namespace
}  // namespace d3map::test
