#include <gmock/gmock.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "d3convert/converting.hpp"
#include "mesh/png.hpp"
#include "support/games.hpp"
#include "support/map_text.hpp"
#include "support/matchers.hpp"

namespace d3map::test {
namespace {

using testing::HasSubstr;

TEST(Meshes, GltfIsInMetresWithYUpAndFacesOutward) {
  const std::string source =
      world_text(box_text({Vec3(0), Vec3(100, 200, 300)}) + box_text({Vec3(0), Vec3(999)}, "textures/common/caulk")) +
      entity_text({{"classname", "light"}, {"origin", "0 100 0"}, {"note", "a\\b\xEB"}});
  const ConvertedText result = converted(source, to(Target::gltf));
  const nlohmann::json gltf = nlohmann::json::parse(result.text);
  EXPECT_EQ(gltf["nodes"][1]["translation"].dump(), "[0,0,-2.54]");
  EXPECT_EQ(gltf["nodes"][1]["extras"]["note"], "a\\bë");
  EXPECT_EQ(gltf["extensions"]["KHR_lights_punctual"]["lights"][0]["range"], 7.62);
  EXPECT_NEAR(gltf["accessors"][0]["max"][1].get<double>(), 7.62, 1e-6);
  ASSERT_EQ(gltf["accessors"][3]["count"], 36);

  std::array<mesh::MeshVertex, 24> vertices{};
  std::array<std::uint32_t, 36> indices{};
  ASSERT_EQ(result.companion.size(), sizeof vertices + sizeof indices);
  std::memcpy(vertices.data(), result.companion.data(), sizeof vertices);
  std::memcpy(indices.data(), result.companion.data() + sizeof vertices, sizeof indices);
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const auto at = [&](std::size_t corner) { return Vec3(vertices.at(indices[i + corner]).position); };
    const Vec3 front = glm::normalize(glm::cross(at(1) - at(0), at(2) - at(0)));
    EXPECT_THAT(front, IsNear(Vec3(vertices[indices[i]].normal), 1e-6));
    EXPECT_GT(glm::dot(front, at(0) - Vec3(1, 1, -1)), 0);
  }
}

TEST(Meshes, ModelsAreSharedUnlessSheared) {
  const TemporaryFolder folder;
  const assets::Game game(
      assets::GameSources{.folders = {write_files(folder, "base", {{"models/a.ase", ase_triangle()}})}});
  const auto placed = [](const std::string& rotation) {
    return entity_text({{"model", "models/a.ase"}, {"rotation", rotation}});
  };
  const Map map = parsed(world_text() + placed("0 2 0 -2 0 0 0 0 2") + placed("-1 0 0") + placed("1 1 0") +
                         entity_text({{"model", "gone.lwo"}}));
  format::Remarks remarks(map);
  const mesh::MeshModel model = *build_mesh_model(map, game, mesh::MeshOptions(), remarks);
  ASSERT_EQ(model.shapes.size(), 2U);
  EXPECT_EQ(model.entities[2].shape, 0U);
  EXPECT_EQ(model.entities[3].placement.axes, Mat3(1));
  EXPECT_THAT(model.shapes[1].batches[0].runs[0].vertices,
              testing::Contains(testing::Field(&mesh::MeshVertex::position, glm::vec3(10, 10, 0))));
  EXPECT_THAT(remarks.all().at(0).text.message, HasSubstr("lacks their model: 1"));
}

TEST(Meshes, ObjNamesItsLibraryAndKeepsToolMaterialsOnRequest) {
  convert::Conversion conversion = to(Target::obj);
  conversion.tool_materials = mesh::ToolMaterials::included;
  const ConvertedText result =
      converted(world_text(box_text({Vec3(0), Vec3(8, 16, 32)}, "textures/common/caulk")), conversion);
  EXPECT_THAT(result.text, testing::AllOf(HasSubstr("mtllib out.mtl\no worldspawn\n"), HasSubstr("\nv 8 16 32\n"),
                                          HasSubstr("\nf 1/1/1 3/3/3 2/2/2\n")));
  EXPECT_THAT(result.companion, HasSubstr("newmtl textures/common/caulk\n"));
}

TEST(Meshes, DdsAndTgaOfOnePictureGiveThePixels) {
  using namespace std::string_literals;
  // One DXT1 block: red, blue and the two colours between them, in one row.
  std::string dds = "DDS " + std::string(124, '\0') + "\x00\xF8\x1F\x00\xE4\x00\x00\x00"s;
  dds.replace(84, 4, "DXT1");
  dds[12] = 1;
  dds[16] = 4;
  const std::string tga =
      "\0\0\2\0\0\0\0\0\0\0\0\0\4\0\1\0\x20\x08"s + "\0\0\xFF\xFF\xFF\0\0\xFF\x55\0\xAA\xFF\xAA\0\x55\xFF"s;
  EXPECT_EQ(mesh::decode_image(dds).value().pixels, mesh::decode_image(tga).value().pixels);
  EXPECT_EQ(mesh::decode_image(*mesh::encode_png(*mesh::decode_image(tga))).value().pixels,
            mesh::decode_image(tga)->pixels);
  EXPECT_FALSE(mesh::decode_image(dds.substr(0, dds.size() - 1)));

  // The same block as the second half of one for a normal map.
  dds.insert(128, "\x80\x80\0\0\0\0\0\0"s);
  EXPECT_EQ(mesh::decode_image(dds.replace(84, 4, "RXGB")).value().pixels[1], (mesh::Pixel{128, 0, 255, 255}));
  dds.replace(136, 8, dds.substr(128, 8));
  EXPECT_EQ(mesh::decode_image(dds.replace(84, 4, "ATI2")).value().pixels[1], (mesh::Pixel{128, 128, 255, 255}));
}

TEST(Meshes, ManyBrushesOfOneMaterialAreOnePrimitive) {
  std::string brushes;
  for (int i = 0; i < 600; ++i) brushes += box_text({Vec3(i, 0, 0), Vec3(i + 1, 1, 1)});
  const ConvertedText result = converted(world_text(brushes), to(Target::gltf));
  const nlohmann::json gltf = nlohmann::json::parse(result.text);
  ASSERT_EQ(gltf["accessors"].size(), 4U);
  std::vector<std::uint32_t> indices(gltf["accessors"][3]["count"].get<std::size_t>());
  ASSERT_EQ(indices.size(), 600U * 36);
  std::memcpy(indices.data(), &result.companion.at(gltf["bufferViews"][1]["byteOffset"]), 4 * indices.size());
  for (std::size_t i = 0; i < indices.size(); ++i) ASSERT_EQ(indices[i] / 24, i / 36);
}

TEST(Meshes, AnObjOfTooManyTrianglesIsRefused) {
  std::string source = world_text() + entity_text({{"name", "a"}}, R"({ patchDef3 { "textures/a" ( 3 3 200 200 0 0 0 ) (
( ( 0 0 0 0 0 ) ( 0 99 0 0 0 ) ( 0 200 0 0 0 ) )
( ( 99 0 0 0 0 ) ( 99 99 99 0 0 ) ( 99 200 0 0 0 ) )
( ( 200 0 0 0 0 ) ( 200 99 0 0 0 ) ( 200 200 0 0 0 ) ) ) } }
)");
  for (int i = 0; i < 400; ++i) source += entity_text({{"model", "a"}});
  const auto result = convert::convert(parsed(source), assets::Game(), {}, to(Target::obj), "a.obj",
                                       [](std::string_view /*piece*/) { FAIL(); });
  ASSERT_FALSE(result);
  EXPECT_THAT(result.error().message, HasSubstr("limit of 25 million"));
}

}  // namespace
}  // namespace d3map::test
