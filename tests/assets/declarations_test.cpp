#include <gmock/gmock.h>

#include "assets/declaration_parsers.hpp"
#include "assets/declaration_scanner.hpp"
#include "assets/standard_materials.hpp"

namespace d3map::assets {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

template <typename T>
T parsed(std::string_view body, Profile profile = Profile::doom3) {
  const base::SourceText source(base::Bytes(body), "file");
  T declaration;
  parse({source, source.text(), profile}, declaration);
  return declaration;
}

struct Scan {
  std::vector<std::string> names;
  std::vector<std::string> warnings;
};

Scan scan(std::string_view text, Profile profile = Profile::doom3) {
  const base::SourceText source(base::Bytes(text), "file");
  const ScannedFile file = scan_declarations(source, DeclarationType::material, profile);
  Scan result;
  for (const Declaration& each : file.declarations) result.names.push_back(each.name);
  for (const Error& warning : file.warnings) result.warnings.push_back(to_string(warning));
  return result;
}

TEST(Scanner, FindsCanonicalNamesAndIgnoresBracesInStringsAndComments) {
  const Scan found = scan("\xEF\xBB\xBFTextures\\A.tga { \"}\" // }\n /* } */ { } }\ntable t { {1} } SKIN \"b-c\"{}");
  EXPECT_THAT(found.names, ElementsAre("textures/a", "t", "b-c"));
  EXPECT_THAT(found.warnings, IsEmpty());
}

TEST(Scanner, AnUnquotedHyphenDeclaresTheRest) {
  const Scan found = scan("textures/a-b { }");
  EXPECT_THAT(found.names, ElementsAre("b"));
  EXPECT_THAT(found.warnings, ElementsAre(testing::AllOf(HasSubstr("file:1:1:"), HasSubstr("needs quotes"))));
}

TEST(Scanner, AMissingBraceSwallowsTheRest) {
  const Scan found = scan("a { }\nb { {\n}\nc { }");
  EXPECT_THAT(found.names, ElementsAre("a", "b"));
  EXPECT_THAT(found.warnings, ElementsAre(HasSubstr("file:2:1: \"b\" has no closing }")));
}

TEST(Scanner, AStrayBraceCostsTheNextDeclaration) {
  const Scan found = scan("a { } }\nb { }\nc { }");
  EXPECT_THAT(found.names, ElementsAre("a", "c"));
  EXPECT_THAT(found.warnings, ElementsAre(HasSubstr("closes nothing")));
}

TEST(Scanner, ABlockWithoutANameIsSkipped) {
  const Scan found = scan("{ a { } }\nb { }");
  EXPECT_THAT(found.names, ElementsAre("b"));
  EXPECT_THAT(found.warnings, ElementsAre(HasSubstr("has no name")));
}

TEST(Scanner, KnowsQuake4TemplatesAndForeignTypes) {
  const Scan found = scan("guide textures/a generic(\"x\", \"y\")\nplayerModel p { }\nb { }", Profile::quake4);
  EXPECT_THAT(found.names, ElementsAre("textures/a", "p", "b"));
  EXPECT_THAT(found.warnings, IsEmpty());
}

TEST(ClassDef, KeepsTheLastValueAndTakesOutParents) {
  const auto def = parsed<ClassDef>(R"("inherit" "A" "Health" "1" "inherit2" "b" "health" 5 "help" "x" \ "y" })");
  EXPECT_THAT(def.parents, ElementsAre("a", "b"));
  EXPECT_THAT(def.keys, ElementsAre(Pair("Health", "5"), Pair("help", "xy")));
}

TEST(ClassDef, AnUnquotedKeyLosesEverything) {
  const auto def = parsed<ClassDef>("\"a\" \"1\"\n  health \"5\" }");
  EXPECT_THAT(def.keys, IsEmpty());
  EXPECT_EQ(to_string(def.fault.value()), "file:2:3: expected a key in quotes, but found \"health\"");
}

TEST(Material, Coverage) {
  using enum Coverage;
  const std::vector<std::pair<std::string_view, Coverage>> cases{
      {"", translucent},
      {"forceOpaque", opaque},
      {"mirror", opaque},
      {"diffusemap a", opaque},
      {"{ blend add map a } { blend bumpmap map b }", opaque},
      {"{ map a } { blend add map b }", opaque},
      {"{ blend add map a } { map b }", translucent},
      {"{ blend gl_one, gl_zero map a }", opaque},
      {"{ blend GL_DST_COLOR, GL_ZERO map a }", translucent},
      {"{ blend gl_one_minus_dst_alpha, gl_zero map a }", translucent},
      {"{ blend gl_one, gl_one map a }", translucent},
      {"translucent diffusemap a", translucent},
      {"forceOpaque { map a alphaTest 0.5 }", perforated},
      {"{ map a alphaTest 0.5 } forceOpaque", opaque},
      {"DECAL_MACRO diffusemap a", opaque},
      {"GLASS_MACRO diffusemap a", translucent},
      {"forceOpaque { fragmentMap 0 _currentRender }", translucent},
      {"forceOpaque sort portalSky { map _currentRender }", opaque}};
  for (const auto& [body, coverage] : cases) {
    const auto material = parsed<Material>(body);
    EXPECT_FALSE(material.fault) << body;
    EXPECT_EQ(material.coverage, coverage) << body;
  }
}

TEST(Material, ContentsApplyInOrder) {
  EXPECT_TRUE(parsed<Material>("discrete solid").contents.has(Content::solid));
  EXPECT_FALSE(parsed<Material>("solid discrete").contents.has(Content::solid));
  EXPECT_EQ(parsed<Material>("playerclip").contents.bits, 0b1001U);
  EXPECT_EQ(parsed<Material>("areaportal").contents.bits, 1U << 20);
  EXPECT_EQ(parsed<Material>("forceOpaque { map _currentRender }").contents.bits, 0b11U);
}

TEST(Material, Flags) {
  EXPECT_FALSE(parsed<Material>("forceOpaque").drawn);
  EXPECT_TRUE(parsed<Material>("guisurf entity").drawn);
  EXPECT_TRUE(parsed<Material>("diffusemap a").casts_shadows);
  EXPECT_FALSE(parsed<Material>("twoSided diffusemap a").casts_shadows);
  EXPECT_TRUE(parsed<Material>("nonsolid forceShadows").casts_shadows);
  EXPECT_TRUE(parsed<Material>("polygonOffset -1.5 twoSided").two_sided);
  EXPECT_TRUE(parsed<Material>("polygonOffset\ntwoSided").decal);
  EXPECT_TRUE(parsed<Material>("{ mirrorRenderMap 256 256 }").mirror);
  EXPECT_EQ(parsed<Material>("fogLight").light, LightKind::fog);
}

TEST(Material, Images) {
  const auto lit = parsed<Material>("bumpmap addnormals(t/n, heightmap(t/h.tga, 4))\n{ blend diffusemap map t/d }");
  EXPECT_THAT(lit.images, ElementsAre("t/n", "t/h.tga", "t/d"));
  EXPECT_EQ(lit.editor_image, "t/d");
  EXPECT_EQ(parsed<Material>("qer_editorimage t/e\ndiffusemap t/d").editor_image, "t/e");
  EXPECT_EQ(parsed<Material>("{ map makeAlpha(t/a) }").editor_image, "t/a");
  EXPECT_EQ(parsed<Material>("{ cubeMap env/a }").images.size(), 6U);
}

TEST(Material, AnUnknownKeywordCountsOnlyWhereWeCanBeSure) {
  const auto broken = parsed<Material>("nonsolid\nnoshadow\ndiffusemap a");
  EXPECT_THAT(to_string(broken.fault.value()), HasSubstr("file:2:1: \"noshadow\" is not a material keyword; did you"));
  EXPECT_TRUE(broken.contents.has(Content::solid));
  EXPECT_FALSE(broken.seals());
  EXPECT_TRUE(parsed<Material>("noshadow", Profile::darkmod).fault);
  EXPECT_TRUE(parsed<Material>("somethingNew 1 2\ndiffusemap a", Profile::darkmod).seals());
  EXPECT_TRUE(parsed<Material>("matter_metal\ndiffusemap a", Profile::prey).seals());
}

TEST(Material, Standard) {
  EXPECT_TRUE(standard_material("textures/common/caulk", Profile::doom3).value().seals());
  EXPECT_FALSE(standard_material("textures/common/caulk", Profile::doom3).value().drawn);
  EXPECT_TRUE(standard_material("textures/editor/visportal", Profile::prey).value().contents.has(Content::area_portal));
  EXPECT_FALSE(standard_material("textures/common/tdm_nodrawsolid_wood", Profile::darkmod).value().seals());
  EXPECT_FALSE(standard_material("textures/common/tdm_nodrawsolid_wood", Profile::doom3));
}

TEST(ModelDef, Fields) {
  const auto def = parsed<ModelDef>(
      "skin lost inherit Base mesh m/a.md5mesh channel legs ( *mesh -skin ) offset ( 0 -2 1.5 )\n"
      "anim idle m/1.md5anim, m/2.md5anim { frame 1 skin other } }");
  EXPECT_EQ(def.parent, "base");
  EXPECT_EQ(def.mesh, "m/a.md5mesh");
  EXPECT_EQ(def.skin, "");
  EXPECT_EQ(def.offset, Vec3(0, -2, 1.5));
  EXPECT_THAT(def.animations, ElementsAre("m/1.md5anim", "m/2.md5anim"));
  EXPECT_TRUE(parsed<ModelDef>("mesh a.ase }").fault);
}

TEST(Skin, Pairs) {
  EXPECT_THAT(parsed<Skin>("model m/a.ase T/A-1 t/b * t/c }").replacements,
              ElementsAre(Pair("t/a-1", "t/b"), Pair("*", "t/c")));
  EXPECT_TRUE(parsed<Skin>("t/a }").fault);
}

TEST(Sound, Fields) {
  const auto sound = parsed<Sound>("volume -7 minDistance 2.5 shakes 0.5 looping sound/a.ogg }");
  EXPECT_EQ(sound.min_distance, 2.5);
  EXPECT_EQ(sound.max_distance, 10);
  EXPECT_THAT(sound.samples, ElementsAre("sound/a.ogg"));
  EXPECT_TRUE(parsed<Sound>("loop }").fault);
  EXPECT_FALSE(parsed<Sound>("frequencyShift 1 }", Profile::quake4).fault);
}

TEST(Particle, Materials) {
  EXPECT_THAT(parsed<Particle>("{ count 1 material T/A } { material t/b } }").materials, ElementsAre("t/a", "t/b"));
}

}  // namespace
}  // namespace d3map::assets
