#include "format/geometry_crc.hpp"
#include "scene/primitive_text.hpp"
#include "support/map_text.hpp"
#include "support/matchers.hpp"
#include "support/reading.hpp"

namespace d3map::format {
namespace {

using namespace test;
using testing::ElementsAre;

const std::string face = R"(( 0 0 1 -16 ) ( ( 0.01 0 0 ) ( 0 0.01 0 ) ) "demo/oak")";
const std::string valve_face = "( 8 0 16 ) ( 0 0 16 ) ( 0 8 16 ) demo/oak [ 1 0 0 4 ] [ 0 -1 0 0 ] 0 0.5 0.5\n";
const std::vector<Vec3> flat(9, Vec3(0));

std::string keyword_brush(const std::string& body, const std::string& keyword = "brushDef3") {
  return "{\n" + keyword + "\n{\n" + body + "\n}\n}\n";
}
std::string world_without_version(const std::string& primitives) {
  return entity_text({{"classname", "worldspawn"}}, primitives);
}
Face first_face(const Map& map, std::size_t entity = 0, std::size_t primitive = 0) {
  return map.primitive(entity, primitive)->as<Brush>()->face(0);
}

TEST(Dialects, PlanesAreRelativeToTheOriginAndPointsAreNot) {
  const Map map = parsed(every_syntax + entity_text({{"origin", "0 0 100"}}, keyword_brush(face)));
  EXPECT_EQ(first_face(map, 3).plane(), (Plane{{0, 0, 1}, -16}));
  for (std::size_t primitive = 0; primitive < 3; ++primitive)
    EXPECT_EQ(first_face(map, 1, primitive).plane(), (Plane{{0, 0, 1}, -20}));
  EXPECT_EQ(map.primitive(1, 3)->as<Patch>()->control_points()[1].position, Vec3(0, -16, 101));
  EXPECT_EQ(map.primitive(1, 5)->as<Mesh>()->vertices()[1].position, Vec3(0, 8, 0));
}

TEST(Dialects, OnlyAnOriginBeforeAPrimitiveCounts) {
  const std::string patch = patch_text(3, 3, flat);
  const Map map = parsed("Version 2\n" + entity_text({{"classname", "worldspawn"}, {"origin", "5 5 5"}}, patch) +
                         entity_text({}, patch + "\"origin\" \"1 2 3\"\n" + patch));
  const auto first_point = [&](std::size_t e, std::size_t p) {
    return map.primitive(e, p)->as<Patch>()->control_points()[0].position;
  };
  EXPECT_EQ(first_point(0, 0), Vec3(0));
  EXPECT_EQ(first_point(1, 0), Vec3(0));
  EXPECT_EQ(first_point(1, 1), Vec3(-1, -2, -3));
}

TEST(Dialects, EachSyntaxGivesItsNumbers) {
  const Map map = parsed(every_syntax);
  EXPECT_EQ(std::get<MatrixTexture>(first_face(map).texture()).t, Vec3(0, 0.03125, -1.5e-07));
  EXPECT_EQ(std::get<MatrixTexture>(first_face(map, 1, 0).texture()).s, Vec3(0.01, 0, 0.5));
  const auto classic = std::get<ClassicTexture>(first_face(map, 1, 1).texture());
  EXPECT_THAT((std::array{classic.shift.x, classic.shift.y, classic.angle, classic.scale.x, classic.scale.y}),
              ElementsAre(4, 0, 90, 0.5, 0.25));
  const auto valve = std::get<ValveTexture>(first_face(map, 1, 2).texture());
  EXPECT_EQ(valve.v, Vec3(0, -1, 0));
  EXPECT_EQ(valve.shift, Vec2(4, 2));
  EXPECT_EQ(valve.scale, Vec2(0.5, 0.25));
  EXPECT_EQ(map.primitive(1, 3)->as<Patch>()->subdivisions(), std::nullopt);
  EXPECT_THAT(*map.primitive(1, 4)->as<Patch>()->subdivisions(), ElementsAre(4, 2));
  const Mesh mesh = *map.primitive(1, 5)->as<Mesh>();
  EXPECT_EQ(mesh.normals()[2], Vec3(0, 0, 1));
  EXPECT_EQ(mesh.polygons().at(0).material, "textures/demo/fir2");
  EXPECT_THAT(mesh.polygons()[0].indices, ElementsAre(0, 1, 2));
}

TEST(Dialects, TheMaterialPrefixDependsOnVersionAndSyntax) {
  EXPECT_EQ(first_face(parsed(world_text(keyword_brush(face)))).material(), "demo/oak");
  EXPECT_EQ(first_face(parsed("Version 1\n" + world_without_version(keyword_brush(face)))).material(),
            "textures/demo/oak");
  EXPECT_EQ(first_face(parsed(world_without_version(keyword_brush(face)))).material(), "textures/demo/oak");
  EXPECT_EQ(first_face(parsed(every_syntax), 1, 1).material(), "textures/demo/ash");

  const Map valve = parsed(world_without_version("{\n" + valve_face + "}\n" + keyword_brush(face) +
                                                 patch_text(3, 3, flat, "a") + patch_text(3, 3, flat, "textures/b")));
  EXPECT_EQ(first_face(valve).material(), "textures/demo/oak");
  EXPECT_EQ(first_face(valve, 0, 1).material(), "demo/oak");
  EXPECT_EQ(valve.primitive(0, 2)->as<Patch>()->material(), "textures/a");
  EXPECT_EQ(valve.primitive(0, 3)->as<Patch>()->material(), "textures/b");
}

TEST(Dialects, QuakeNamesNeedNoQuotes) {
  for (const std::string name : {"*water1", "+0lamp", "{fence", "wall-2", "2wall"})
    EXPECT_EQ(
        first_face(parsed(world_without_version("{\n" + replaced(valve_face, "demo/oak", name) + "}\n"))).material(),
        "textures/" + name);
}

TEST(Dialects, KeywordsIgnoreCaseAndKeysMayStandInPrimitives) {
  const Map map = parsed(
      world_text(keyword_brush("\"group\" \"3 {\"\n" + face + " 134217728 0 0\n\"a\" \"b\"\n" + face, "BRUSHDEF2") +
                 replaced(patch_text(3, 3, flat), ")\n}\n}", ")\n\"group\" \"1\"\nstray\n}\n}")));
  EXPECT_EQ(map.entity(0)->keys().size(), 1);
  EXPECT_EQ(map.primitive(0, 0)->as<Brush>()->face_count(), 2);
  EXPECT_THAT(scene::face_flags(first_face(map)), ElementsAre(134217728, 0, 0));
  EXPECT_THAT(scene::face_flags(map.primitive(0, 0)->as<Brush>()->face(1)), ElementsAre());
  EXPECT_EQ(map.primitive(0, 1)->kind(), NodeKind::patch);
}

TEST(Dialects, TheProfileIsGuessedFromTheContent) {
  EXPECT_EQ(parsed(world_text()).profile(), Profile::doom3);
  EXPECT_EQ(parsed(world_text() + entity_text({{"classname", "atdm:loot"}})).profile(), Profile::darkmod);
  EXPECT_EQ(parsed(world_text(box_text({Vec3(0), Vec3(8)}, "textures/darkmod/a"))).profile(), Profile::darkmod);
  EXPECT_EQ(parsed(world_text() + entity_text({{"classname", "object_portal"}})).profile(), Profile::prey);
  EXPECT_EQ(parsed("Version 3\n" + world_without_version(keyword_brush(face))).profile(), Profile::quake4);
  EXPECT_EQ(parsed("Version 3\n" + world_without_version(keyword_brush(face + " 0 0 0"))).profile(), Profile::bfg);
  EXPECT_EQ(parsed("Version 3\n" + entity_text({{"classname", "light"}})).profile(), Profile::bfg);
  EXPECT_EQ(parsed(world_without_version("{\n" + valve_face + "}\n")).profile(), Profile::bfg);
}

TEST(Dialects, NumbersHaveTheEnginesMeaning) {
  const std::vector<std::pair<std::string, double>> cases{{"12", 12},
                                                          {"1.", 1},
                                                          {".5", 0.5},
                                                          {"1e3", 1000},
                                                          {"2e+3", 2000},
                                                          {"- 5", -5},
                                                          {"010", 8},
                                                          {"0x1F", 31},
                                                          {"0b11", 3},
                                                          {"1.5f", 1.5},
                                                          {"7u", 7},
                                                          {"+1", 1},
                                                          {"1E3", 1000},
                                                          {"08", 8},
                                                          {"00.5", 0.5},
                                                          {"5000000000", 5e9},
                                                          {"0.1234567890123456789", 0.1234567890123456789},
                                                          {"9007199254740993.0", 9007199254740992.0}};
  for (const auto& [text, value] : cases) {
    const Map map = parsed(world_text(keyword_brush(replaced(face, "-16", text))));
    EXPECT_EQ(first_face(map).plane().d, value) << text;
    EXPECT_EQ(std::get<MatrixTexture>(first_face(map).texture()).s.x, 0.01) << text;
  }
}

TEST(Dialects, KeysFollowTheEngine) {
  const Map map = parsed(
      "Version 2.00\n{\n\"Name \" \" a \"\n\"name\" \"b\"\n\"empty\" \"\"\nclassname light\n'x' 'y'\nlevel 3\n}\n");
  const Entity entity = *map.entity(0);
  EXPECT_EQ(entity.keys()[0].key, "Name");
  EXPECT_EQ(entity.keys()[0].value, " a");
  EXPECT_EQ(entity.name(), "b");
  EXPECT_EQ(entity.find("empty"), "");
  EXPECT_EQ(entity.find("absent"), std::nullopt);
  EXPECT_EQ(entity.classname(), "light");
  EXPECT_EQ(entity.value("x"), "y");
  EXPECT_EQ(entity.value("level"), "3");
}

TEST(Dialects, ABackslashBeforeAQuoteIsReadByItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases{{R"("c:\maps\")", R"(c:\maps\)"},
                                                               {R"("c:\maps\" // "note")", R"(c:\maps\)"},
                                                               {R"("c:\maps\" "b" "c")", R"(c:\maps\)"},
                                                               {R"("say \"hi\" now")", R"(say "hi" now)"},
                                                               {R"("\"hi\"")", R"("hi")"},
                                                               {R"("a 5\" nail")", R"(a 5" nail)"},
                                                               {R"("gfx\new")", R"(gfx\new)"}};
  for (const auto& [text, value] : cases)
    EXPECT_EQ(parsed("{\n\"a\" " + text + "\n}\n").entity(0)->value("a"), value) << text;
}

TEST(GeometryCrc, HasTheEnginesCheckValue) {
  const std::string brush = keyword_brush(R"(( 1 0 0 -64 ) ( ( 1 0 0 ) ( 0 1 0 ) ) "ab" 0 0 0)");
  EXPECT_EQ(geometry_crc(parsed(world_text(brush))), 0xFD0000A5);
  EXPECT_EQ(geometry_crc(parsed(world_text(brush + brush))), 0);
  EXPECT_EQ(geometry_crc(parsed(world_text(replaced(brush, "1 0 0 -64", "1 -0 0 -64")))), 0x7D0000A5);
  EXPECT_EQ(geometry_crc(parsed(world_text(replaced(brush, "\"ab\"", "\"ab\xE9\"")))), 0xFD0000A5 ^ 0xFFFFFFA4);
}

TEST(GeometryCrc, TakesPatchesRelativeToTheOriginAndQuake4sModels) {
  // Nine equal points leave the bits of one: 1.0f, 2.0f and 0.
  const std::string patch = patch_text(3, 3, std::vector(9, Vec3(11, 12, 10)), "a");
  Map map = parsed("Version 2\n" + entity_text({{"origin", "10 10 10"}, {"model", "b"}}, patch));
  EXPECT_EQ(geometry_crc(map), 0x3F800000U ^ 0x40000000U ^ 'a');
  map.set_profile(Profile::quake4);
  EXPECT_EQ(geometry_crc(map), 0x3F800000U ^ 0x40000000U ^ 'a' ^ 'b');
}

}  // namespace
}  // namespace d3map::format
