#include <gmock/gmock.h>

#include <bit>

#include "assets/image_size.hpp"
#include "assets/model_parsers.hpp"
#include "support/games.hpp"

namespace d3map::assets {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

Result<Model> parsed_model(std::string_view bytes, const std::string& path) {
  return parse_model(base::Bytes(bytes), path);
}

std::string fault_of(std::string_view bytes, const std::string& path) {
  const Result<Model> model = parsed_model(bytes, path);
  return model ? "" : to_string(model.error());
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

std::string big_endian(std::uint32_t value, int size) {
  std::string bytes;
  for (int shift = 8 * (size - 1); shift >= 0; shift -= 8) bytes += static_cast<char>(value >> shift);
  return bytes;
}

std::string shorts(std::initializer_list<std::uint32_t> values) {
  std::string bytes;
  for (const std::uint32_t value : values) bytes += big_endian(value, 2);
  return bytes;
}

std::string floats(std::initializer_list<float> values) {
  std::string bytes;
  for (const float value : values) bytes += big_endian(std::bit_cast<std::uint32_t>(value), 4);
  return bytes;
}

std::string chunk(const std::string& id, const std::string& data) {
  return id + big_endian(static_cast<std::uint32_t>(data.size()), 4) + data;
}

std::string lwo_points() { return chunk("PNTS", floats({0, 0, 0, 0, 5, 20, 10, 0, 0, 99, 99, 99})); }

/// The triangle of ase_triangle(), with a quad and a second layer that the engine drops.
std::string lwo_triangle() {
  const std::string polygons = chunk("POLS", "FACE" + shorts({3, 0, 1, 2, 4, 0, 1, 2, 3}));
  const std::string uv_map = "TXUV" + shorts({2}) + "uv\0\0"s;
  return chunk("FORM", "LWO2" + chunk("TAGS", "part\0\0textures/wall\0"s) + chunk("LAYR", "") + lwo_points() +
                           chunk("VMAP", uv_map + shorts({0}) + floats({0, 0}) + shorts({1}) + floats({0, 0.75}) +
                                             shorts({2}) + floats({9, 9})) +
                           polygons + chunk("PTAG", "SURF" + shorts({0, 1, 1, 1})) +
                           chunk("VMAD", uv_map + shorts({2, 0}) + floats({1, 0})) + chunk("LAYR", "") + lwo_points() +
                           polygons);
}

constexpr std::string_view obj_triangle =
    "# a comment\r\nv 0 0 0\r\nv 10 0 0\r\nv 0 20 5\r\nvt 0 0\r\nvt 1 0\r\nvt 0 0.75\r\nvn 0 0 1\r\n"
    "usemtl textures/wall\r\nf 1/1/1 2/2/1 -1/-1/1 1/1/1\r\nf 1/1/1 2/2/1 9/1/1\r\n";

TEST(Models, AllStaticFormatsGiveTheSameClockwiseTriangle) {
  for (const auto& [path, bytes] : test::FileSet{
           {"a.ASE", test::ase_triangle()}, {"a.lwo", lwo_triangle()}, {"a.obj", std::string(obj_triangle)}}) {
    SCOPED_TRACE(path);
    const Model model = *parsed_model(bytes, path);
    ASSERT_EQ(model.surfaces.size(), 1U);
    const Surface& surface = model.surfaces[0];
    EXPECT_EQ(surface.material, "textures/wall");
    EXPECT_THAT(surface.positions, ElementsAre(Vec3(0, 0, 0), Vec3(0, 20, 5), Vec3(10, 0, 0)));
    EXPECT_THAT(surface.texture_coordinates, ElementsAre(Vec2(0, 1), Vec2(0, 0.25), Vec2(1, 1)));
    EXPECT_THAT(surface.triangles, ElementsAre(ElementsAre(0, 1, 2)));
    EXPECT_EQ(model.bounds, (Box{{0, 0, 0}, {10, 20, 5}}));
  }
}

TEST(Models, OldLightWave) {
  const Model model = *parsed_model(
      chunk("FORM", "LWOB" + lwo_points() + chunk("SRFS", "textures/wall\0"s) + chunk("POLS", shorts({3, 0, 1, 2, 1}))),
      "a.lwo");
  EXPECT_EQ(model.surfaces.at(0).material, "textures/wall");
  EXPECT_EQ(model.bounds, (Box{{0, 0, 0}, {10, 20, 5}}));
}

TEST(Models, AseBitmapOutsideAnyGameFolderGivesTheDefaultMaterial) {
  const std::string in_mod = replaced(test::ase_triangle(), "\\base\\", "\\mymod\\");
  EXPECT_EQ(parsed_model(in_mod, "a.ase")->surfaces.at(0).material, "textures/wall");
  EXPECT_EQ(parsed_model(replaced(in_mod, "textures/wall", "wall"), "a.ase")->surfaces.at(0).material, "_default");
}

TEST(Models, Md5VerticesFollowTheirJoints) {
  const Model model = *parsed_model(test::md5_triangle(), "a.md5mesh");
  EXPECT_THAT(model.joints, ElementsAre("origin", "hand"));
  const Surface& surface = model.surfaces.at(0);
  EXPECT_LT(glm::distance(surface.positions.at(1), Vec3(10, 4, 0)), 1e-6);
  EXPECT_LT(glm::distance(surface.positions.at(2), Vec3(5, 0, 8)), 1e-6);
  EXPECT_EQ(surface.texture_coordinates.at(0), Vec2(0, 0.25));
}

TEST(Models, FaultsAreLocated) {
  EXPECT_THAT(fault_of(replaced(test::ase_triangle(), "C: 2", "C: 3"), "a.ase"), HasSubstr("a.ase:14:7: this face"));
  EXPECT_THAT(fault_of(test::ase_triangle().substr(0, 400), "a.ase"), HasSubstr("cut short"));
  EXPECT_THAT(fault_of("v 0 0 0\nf 1//1 1//1 1//1", "a.obj"), HasSubstr("a.obj:2:3: the engine needs"));
  EXPECT_THAT(fault_of(replaced(test::md5_triangle(), "weight 1 1", "weight 1 2"), "a.md5mesh"), HasSubstr(":19:3:"));
  EXPECT_THAT(fault_of(lwo_triangle().substr(0, 70), "a.lwo"), HasSubstr("cut short"));
  EXPECT_THAT(fault_of("version https://git-lfs.github.com/spec/v1\n", "a.lwo"), HasSubstr("git lfs pull"));
}

TEST(Models, NoTruncationGivesMoreThanTheWhole) {
  for (const auto& [path, bytes] : test::FileSet{{"a.ase", test::ase_triangle()},
                                                 {"a.lwo", lwo_triangle()},
                                                 {"a.obj", std::string(obj_triangle)},
                                                 {"a.md5mesh", test::md5_triangle()}}) {
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      const Result<Model> model = parsed_model(bytes.substr(0, size), path);
      EXPECT_TRUE(model ? model->triangle_count() <= 1 : model.error().path == path) << path << size;
    }
  }
}

TEST(ImageSize, EachFormat) {
  const ImageSize size{300, 2};
  EXPECT_EQ(parse_image_size(test::tga_header(300, 2)), size);
  EXPECT_EQ(parse_image_size("DDS ........\x02\0\0\0\x2C\x01\0\0"s), size);
  EXPECT_EQ(parse_image_size("\x89PNG\r\n\x1A\n....IHDR" + big_endian(300, 4) + big_endian(2, 4)), size);
  EXPECT_EQ(parse_image_size("BM................\x2C\x01\0\0\xFE\xFF\xFF\xFF"s), size);
  const std::string jpeg =
      "\xFF\xD8\xFF\xC4" + shorts({4, 0}) + "\xFF\xFF\xC2" + shorts({11}) + "\x08" + shorts({2, 300});
  EXPECT_EQ(parse_image_size(jpeg), size);
  EXPECT_FALSE(parse_image_size(jpeg.substr(0, jpeg.size() - 1)));
  EXPECT_FALSE(parse_image_size("version https://git-lfs.github.com/spec/v1"));
}

}  // namespace
}  // namespace d3map::assets
