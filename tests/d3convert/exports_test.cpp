// Materials and collision in glTF, and maps for stock TrenchBroom.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "d3convert/converting.hpp"
#include "mesh/image_store.hpp"
#include "mesh/material_stages.hpp"
#include "mesh/triangles.hpp"
#include "support/games.hpp"
#include "support/map_text.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

using Json = nlohmann::json;
using mesh::Pixel;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const Box crate{Vec3(0), Vec3(16)};

/// An image of one column.
std::string column_png(const std::vector<Pixel>& pixels) { return *mesh::encode_png({1, pixels.size(), pixels}); }

const FileSet images{
    {"red.png", column_png({{200, 0, 0, 255}})},
    {"grey.png", column_png({{128, 128, 128, 255}, {255, 255, 255, 255}})},
    {"holes.png", column_png({{9, 9, 9, 0}, {9, 9, 9, 255}})},
    {"rising.png", column_png({{0, 0, 0, 255}, {64, 64, 64, 255}, {128, 128, 128, 255}, {0, 0, 0, 255}})}};

/// A map as glTF, in a game of the images above and these files.
class Exported {
 public:
  Exported(const std::string& map, FileSet files, convert::Conversion conversion = {.textures = true}) {
    files.insert(images.begin(), images.end());
    const assets::Game game(
        assets::GameSources{.profile = Profile::darkmod, .folders = {write_files(folder_, "base", files)}});
    conversion.target = Target::gltf;
    result_ = *convert::convert(parsed(map), game, {}, conversion, "out.gltf");
    std::string text;
    for (const std::string& piece : result_.output.pieces) text += piece;
    gltf = Json::parse(text);
    for (const format::Remark& remark : result_.remarks)
      if (remark.weight == format::Weight::loss) losses += remark.text.message + '\n';
  }
  /// Of a box in one material.
  explicit Exported(const std::string& stages)
      : Exported(world_text(box_text(crate, "textures/m")), {{"materials/m.mtr", "textures/m {\n" + stages + "\n}"}}) {}

  const Json& material() const { return gltf.at("materials").at(0); }
  std::vector<Pixel> pixels(const Json& use) const {
    const std::size_t image = gltf["textures"][use.at("index").get<std::size_t>()]["source"];
    return mesh::decode_image(result_.output.images.at(image).pieces.front()).value().pixels;
  }
  std::vector<Pixel> color() const { return pixels(material().at("pbrMetallicRoughness").at("baseColorTexture")); }
  const Json& node(const std::string& name) const {
    for (const Json& each : gltf["nodes"])
      if (each["name"] == name) return each;
    throw std::runtime_error("no node " + name);
  }
  std::vector<std::string> children(const std::string& name) const {
    std::vector<std::string> names;
    for (const std::size_t child : node(name).value("children", Json::array()))
      names.push_back(gltf["nodes"][child]["name"]);
    return names;
  }
  std::size_t triangles(const std::string& name) const {
    std::size_t corners = 0;
    for (const Json& primitive : gltf["meshes"][node(name).at("mesh").get<std::size_t>()]["primitives"])
      corners += gltf["accessors"][primitive["indices"].get<std::size_t>()]["count"].get<std::size_t>();
    return corners / 3;
  }

  Json gltf;
  std::string losses;

 private:
  TemporaryFolder folder_;
  convert::Converted result_;
};

TEST(GltfMaterials, ASlopeThatRisesDownTheImageFacesUpIt) {
  const Exported exported("diffusemap red\nbumpmap addnormals(_flat, heightmap(rising, 4))\nspecularmap grey");
  EXPECT_EQ(exported.pixels(exported.material()["normalTexture"]).at(0), (Pixel{128, 201, 232, 255}));
  EXPECT_TRUE(exported.gltf["meshes"][0]["primitives"][0]["attributes"].contains("TANGENT"));
  EXPECT_EQ(exported.pixels(exported.material()["extensions"]["KHR_materials_specular"]["specularColorTexture"]).size(),
            2U);
  const std::vector<Pixel> roughness =
      exported.pixels(exported.material()["pbrMetallicRoughness"]["metallicRoughnessTexture"]);
  EXPECT_GT(roughness.at(0)[1], roughness.at(1)[1]);
  EXPECT_EQ(exported.losses, "");
}

TEST(GltfMaterials, TheBitangentPointsUpTheImageEvenIfThatIsMirrored) {
  for (const float mirror : {1.0F, -1.0F}) {
    const glm::vec3 up(0, 0, 1);
    const mesh::Triangles run{{{{0, 0, 0}, up, {0, 0}}, {{1, 0, 0}, up, {mirror, 0}}, {{0, 1, 0}, up, {0, -1}}},
                              {0, 1, 2}};
    EXPECT_EQ(mesh::tangents_of(run).at(0), glm::vec4(mirror, 0, 0, mirror));
  }
}

TEST(GltfMaterials, AdditiveStagesGlowAndThoseThatAreOffDoNot) {
  const Exported exported(
      "diffusemap grey\n{ blend add map red rgb 2 - 2 - 1 }\n{ if ( parm11 > 0 ) blend add map grey }");
  EXPECT_THAT(exported.pixels(exported.material()["emissiveTexture"]), ElementsAre(Pixel{200, 0, 0, 255}));
  EXPECT_EQ(exported.material()["emissiveFactor"].dump(), "[1,1,1]");
  EXPECT_FALSE(exported.material().contains("alphaMode"));
  EXPECT_EQ(exported.losses, "");
}

TEST(GltfMaterials, AnAlphaTestMayComeOfAnotherStage) {
  const Exported exported("twoSided\ndiffusemap red\n{ blend none map holes alphaTest 0.25 }");
  EXPECT_EQ(exported.material()["alphaMode"], "MASK");
  EXPECT_EQ(exported.material()["alphaCutoff"], 0.25);
  EXPECT_EQ(exported.material()["doubleSided"], true);
  EXPECT_THAT(exported.color(), ElementsAre(Pixel{200, 0, 0, 0}, Pixel{200, 0, 0, 255}));
}

TEST(GltfMaterials, ADecalIsClearWhereItChangesNothing) {
  const Exported filter("DECAL_MACRO clamp\n{ blend gl_dst_color, gl_zero map grey }");
  EXPECT_EQ(filter.material()["alphaMode"], "BLEND");
  EXPECT_THAT(filter.color(), ElementsAre(Pixel{0, 0, 0, 199}, Pixel{}));
  EXPECT_EQ(filter.gltf["samplers"][0]["wrapS"], 33071);
  EXPECT_THAT(filter.losses, testing::AllOf(HasSubstr("add or filter"), HasSubstr("--lift-decals")));
  EXPECT_EQ(Exported("{ blend gl_zero, gl_one_minus_src_color map grey }").color().at(1), (Pixel{0, 0, 0, 255}));
  EXPECT_THAT(Exported("{ blend add map red }").color(), ElementsAre(Pixel{255, 0, 0, 149}));
  const Exported mixed("{ blend blend map holes }");
  EXPECT_EQ(mixed.color().at(0)[3], 0);
  EXPECT_TRUE(mixed.material()["extensions"].contains("KHR_materials_unlit"));
  EXPECT_EQ(mixed.losses, "");
}

TEST(GltfMaterials, WhatGltfCannotHoldIsALoss) {
  const Exported moving("{ blend diffusemap map red scale 2, 3 translate 0.5 + time, 0 }");
  EXPECT_THAT(moving.losses, HasSubstr("animation"));
  EXPECT_EQ(moving.material()["pbrMetallicRoughness"]["baseColorTexture"]["extensions"]["KHR_texture_transform"].dump(),
            R"({"offset":[1,0],"scale":[2,3]})");
  EXPECT_THAT(Exported("diffusemap red\ndiffusemap grey").losses, HasSubstr("more layers"));
  EXPECT_THAT(Exported("diffusemap red\nbumpmap gone").losses, HasSubstr("missing"));
  const Exported glass("qer_editorimage red\ntranslucent\n{ blend add\ncubeMap env/a\ntexgen reflect }");
  EXPECT_THAT(glass.losses, HasSubstr("reflection"));
  EXPECT_EQ(glass.material()["pbrMetallicRoughness"]["baseColorFactor"][3], 0.1);
}

TEST(GltfMaterials, DeepExpressionsEndQuickly) {
  std::string nested;
  for (int i = 0; i < 50'000; ++i) nested += "add(";
  EXPECT_FALSE(
      mesh::read_stages("{ rgb " + std::string(50'000, '(') + " map " + nested + " } }").stages.at(0).image.is_known());
}

TEST(GltfMaterials, ASkinAppliesToBrushes) {
  const Exported exported(
      world_text() + entity_text({{"name", "a"}, {"model", "a"}, {"skin", "s"}}, box_text(crate, "textures/old")),
      {{"skins/a.skin", "skin s { textures/old textures/new }"}});
  EXPECT_EQ(exported.material()["name"], "textures/new");
}

TEST(GltfMaterials, ABatchDecodesEachImageOnceAndSharesItsFolder) {
  const TemporaryFolder folder;
  const std::string map = world_text(box_text(crate, "textures/m"));
  write_files(folder, "fm",
              {{"maps/a.map", map},
               {"maps/sub/b.map", map},
               {"materials/m.mtr", "textures/m { diffusemap makeIntensity(a)\nbumpmap heightmap(a.png, 1) }"},
               {"a.png", images.at("grey.png")}});
  const Outcome outcome =
      run_shell("d3convert fm/maps --game fm --profile darkmod --to glb --texture-folder out/images -o out -v",
                {.folder = folder.path()});
  EXPECT_THAT(outcome.err, HasSubstr("image files decoded: 1\n"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "out/images"), {}), 2);
  EXPECT_THAT(read_text(folder / "out/a.glb"), HasSubstr(R"("uri":"images/a-)"));
  EXPECT_THAT(read_text(folder / "out/sub/b.glb"), HasSubstr(R"("uri":"../images/a_normal-)"));
}

TEST(GltfMaterials, AStoreWithoutRoomStillMakesEachImageOnce) {
  const TemporaryFolder folder;
  const assets::Game game(
      assets::GameSources{.profile = Profile::darkmod, .folders = {write_files(folder, "base", images)}});
  mesh::ImageStore store(0);
  const auto inverse_of = [&](const char* name) {
    return store.png(applied(mesh::ImageStep::invert_color, {mesh::image_named(name)}), game);
  };
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(inverse_of("red"), column_png({{55, 255, 255, 255}}));
    EXPECT_EQ(inverse_of("grey"), column_png({{127, 127, 127, 255}, {0, 0, 0, 255}}));
  }
  EXPECT_EQ(store.files_decoded(), 2U);
}

TEST(GltfCollision, BodiesAreNamedAndMarkedForGodot) {
  const auto brushes = [](const std::string& classname, const std::string& name, const std::string& primitives,
                          const std::string& solid = "1") {
    return entity_text({{"classname", classname}, {"name", name}, {"model", name}, {"solid", solid}}, primitives);
  };
  const std::string sensor = box_text(crate, "textures/common/trigmulti");
  const Exported exported(
      world_text(box_text(crate) + box_text(crate, "textures/common/caulk") +
                 box_text(crate, "textures/common/player_clip") + box_text(crate, "textures/common/monster_clip") +
                 box_text(crate, "textures/common/nodraw")) +
          brushes("trigger_once", "t", sensor + sensor) + brushes("func_static", "cart_wheel_1", box_text(crate), "0") +
          entity_text({{"classname", "func_static"}, {"name", "prop"}, {"model", "models/a.ase"}}),
      {{"models/a.ase", ase_triangle()}}, {.collision = true});
  EXPECT_THAT(exported.children("worldspawn"), ElementsAre("worldspawn_solid-colonly", "worldspawn_player_clip-colonly",
                                                           "worldspawn_monster_clip-noimp"));
  EXPECT_EQ(exported.triangles("worldspawn"), 12U);
  EXPECT_EQ(exported.triangles("worldspawn_solid-colonly"), 24U);
  EXPECT_EQ(exported.triangles("prop_solid-colonly"), 1U);
  EXPECT_THAT(exported.children("t_trigger"), ElementsAre("t_trigger_0", "t_trigger_1"));
  EXPECT_EQ(exported.node("t_trigger_1")["extensions"]["OMI_physics_body"]["trigger"]["shape"], 1);
  EXPECT_EQ(exported.gltf["extensions"]["OMI_physics_shape"]["shapes"][1]["convex"]["mesh"],
            exported.node("t_trigger_1-noimp")["mesh"]);
  EXPECT_THAT(exported.children("cart_wheel_1-node"), testing::IsEmpty());
}

TEST(GltfCollision, ADoorStandsAtItsOriginBrush) {
  const std::string source =
      world_text() +
      entity_text({{"classname", "func_door"}, {"name", "d"}, {"model", "d"}, {"origin", "100 0 0"}}, box_text(crate));
  const Exported exported(converted(source, to(Target::valve)).text, {}, {.collision = true});
  EXPECT_EQ(exported.node("d")["translation"].dump(), "[2.54,0,0]");
  EXPECT_EQ(exported.gltf["accessors"][0]["min"][0], 0);
  EXPECT_EQ(exported.triangles("d_solid-colonly"), 12U);
}

TEST(GltfCollision, BuriedFacesAndThoseTowardTheVoidCanBeLeftOut) {
  const std::string map = world_text(room_text({Vec3(0), Vec3(128)}) + box_text({Vec3(32, 32, 0), Vec3(48)})) +
                          entity_text({{"classname", "info_player_start"}, {"origin", "64 64 64"}});
  EXPECT_EQ(Exported(map, {}, {}).triangles("worldspawn"), 7U * 12);
  EXPECT_EQ(Exported(map, {}, {.visible_only = true}).triangles("worldspawn"), 2U * (6 + 5));
}

std::vector<Vec3> flat_grid(std::size_t width) {
  std::vector<Vec3> grid;
  for (std::size_t x = 0; x < width; ++x)
    for (int y = 0; y < 3; ++y) grid.emplace_back(static_cast<double>(x) * 8, y * 8, 0);
  return grid;
}

TEST(StockTrenchBroom, HasOnlyWhatItsParserTakesAndConvertsBack) {
  const std::string source =
      world_text(box_text(crate, "models/skin") + patch_text(3, 3, flat_grid(3), "models/skin")) +
      entity_text(
          {{"classname", "func_door"}, {"name", "d"}, {"model", "d"}, {"origin", "100 3 5"}, {"a", "1"}, {"a", "c:\\"}},
          box_text(crate) + patch_text(3, 3, flat_grid(3)));
  const ConvertedText stock = converted(source, to(Target::trenchbroom));
  EXPECT_EQ(stock.losses, "");
  EXPECT_THAT(stock.text,
              testing::AllOf(HasSubstr("// Format: Quake3 (Valve)\n"), HasSubstr(") ../models/skin ["),
                             HasSubstr(") origin ["), HasSubstr("\"a\" \"c:\\ \"\n"), Not(HasSubstr("\"a\" \"1\"")),
                             Not(HasSubstr("brushDef")), Not(HasSubstr("\"origin\""))));
  for (const std::string& text : {stock.text, converted(stock.text, to(Target::json)).text}) {
    for (const Target target : {Target::doom3, Target::bfg}) {
      const Map back = parsed(converted(text, to(target)).text);
      expect_same_surfaces(parsed(source), back);
      EXPECT_EQ(back.entity(1)->value("origin"), "100 3 5");
      EXPECT_EQ(back.entity(1)->value("a"), "c:\\");
    }
  }
  convert::Conversion swap;
  ASSERT_TRUE(swap.materials.add_rule("models/skin=textures/skin") &&
              swap.materials.add_rule("textures/test/*=models/*"));
  EXPECT_THAT(converted(stock.text, swap).text,
              testing::AllOf(HasSubstr(") skin ["), HasSubstr(") ../models/stone [")));
  EXPECT_EQ(parsed(converted(stock.text, to(Target::valve)).text).entity(1)->value("origin"), "100 3 5");
}

TEST(StockTrenchBroom, WhatItWouldRefuseIsALoss) {
  const ConvertedText stock = converted(
      world_text(patch_text(4, 3, flat_grid(4)) + "{ brushDef3 { } }\n" + box_text({Vec3(40000), Vec3(40008)})),
      to(Target::trenchbroom));
  EXPECT_THAT(stock.losses, testing::AllOf(HasSubstr("refuses them: 2"), HasSubstr("32768: 1")));
  EXPECT_EQ(parsed(stock.text).entity(0)->child_count(), 1U);
}

TEST(StockTrenchBroom, ImagesTakeTheirMaterialsNamesAndReplaceNothing) {
  const TemporaryFolder folder;
  write_files(folder, "fm",
              {{"a.map", world_text(box_text(crate, "textures/x/a") + box_text(crate, "textures/x/b") +
                                    box_text(crate, "textures/../c"))},
               {"materials/m.mtr",
                "textures/x/a { diffusemap red } textures/x/b { diffusemap red } textures/../c { diffusemap red }"},
               {"red.png", images.at("red.png")}});
  const std::string mine = folder.write("textures/x/b.png", "mine");
  run_shell("d3convert fm/a.map --game fm --profile darkmod --to trenchbroom --textures -o a.map",
            {.folder = folder.path()});
  EXPECT_EQ(read_text(folder / "textures/x/a.png"), images.at("red.png"));
  EXPECT_EQ(read_text(mine), "mine");
  EXPECT_FALSE(std::filesystem::exists(folder / "c.png"));
}

}  // namespace
}  // namespace d3map::test
