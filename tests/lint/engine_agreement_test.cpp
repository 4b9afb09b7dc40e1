// Places where the engines differ from each other, or from what one would guess.
#include "lint/rule_cases.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

using testing::Not;

const LintSetup rbdoom{.profile = Profile::bfg};

std::vector<Severity> severities_in(std::string_view rule, const std::string& map, LintSetup setup = {}) {
  const Linted linted(rule, map, std::move(setup));
  std::vector<Severity> all;
  for (const Finding& finding : linted.findings()) all.push_back(finding.severity);
  return all;
}
const auto Warns = ElementsAre(Severity::warning);
const auto Stops = ElementsAre(Severity::error);

/// A box of six three-point faces, from 0 0 -8 to 8 8 8, each ending in `texture`.
std::string point_faces(const std::string& texture) {
  std::string text;
  for (const char* points :
       {"( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) ", "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) ", "( 0 0 -8 ) ( 1 0 -8 ) ( 0 1 -8 ) ",
        "( 8 8 8 ) ( 8 9 8 ) ( 9 8 8 ) ", "( 8 8 8 ) ( 9 8 8 ) ( 8 8 9 ) ", "( 8 8 8 ) ( 8 8 9 ) ( 8 9 8 ) "})
    text += points + texture + '\n';
  return text;
}
std::string quake_world(const std::string& faces) { return "{\n\"classname\" \"worldspawn\"\n{\n" + faces + "}\n}\n"; }

TEST(EngineAgreement, AnEscapedQuoteStopsTheEngineOnlyIfTheRestDoesNotLex) {
  const auto map = [](const std::string& value) { return "Version 2\n{\n\"a\" \"" + value + "\"\n}\n"; };
  for (const char* loads : {R"(\"\")", R"(say \"hello, you!\" twice)", R"(\"it's 'x\")", R"(\"a {\")"})
    EXPECT_THAT(severities_in("engine-syntax", map(loads)), Warns) << loads;
  for (const char* stops : {R"(6\" nail)", R"(\"it's\")", R"(\"a@b\")", R"(\"{\")", R"(\"1.2.3\")"})
    EXPECT_THAT(severities_in("engine-syntax", map(stops)), Stops) << stops;
  EXPECT_THAT(findings_of("engine-syntax", map(R"(say \"hi\")")), One("cut to \"say \\"));
}

TEST(EngineAgreement, RbdoomLoadsQuakePrefixesOnValveFaces) {
  const auto first = [](const std::string& material) {
    return severities_in("engine-syntax", quake_world(point_faces(material + " [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1")), rbdoom)
        .at(0);
  };
  for (const char* loads : {"2wall", "*water", "+0button"}) EXPECT_EQ(first(loads), Severity::warning) << loads;
  for (const char* stops : {"22", "a-b"}) EXPECT_EQ(first(stops), Severity::error) << stops;
}

TEST(EngineAgreement, MissingFaceFlagsAreAddedTogetherWithOtherFixes) {
  const std::string whole = world_text(box_text(cube) + box_text({Vec3(16), Vec3(32)}));
  std::string bare = whole;
  for (std::size_t at = 0; (at = bare.find("\" 0 0 0")) != std::string::npos;) bare.erase(at + 1, 6);
  EXPECT_THAT(findings_of("engine-syntax", bare), One("DarkRadiant cannot open"));
  EXPECT_THAT(findings_of("engine-syntax", "Version 3" + bare.substr(9), {.profile = Profile::quake4}), IsEmpty());
  const TemporaryFolder folder;
  const std::string file = folder.write("a.map", bare.replace(bare.rfind(" 16 "), 4, " +16 "));
  run_tool("d3lint", {file, "--select", "engine-syntax", "--fix"});
  EXPECT_EQ(read_text(file), whole);
}

TEST(EngineAgreement, APatchOfAnotherEngineIsNamed) {
  EXPECT_THAT(findings_of("syntax", world_text("{\npatchDefX\n{\n\"a\"\n( 3 3 2 2 0 0 0 )\n(\n)\n}\n}\n")),
              One("\"patchDefX\""));
}

TEST(EngineAgreement, AFaceWithoutAPlaneIsNamedAndLeftOutOfBounds) {
  const std::string none = "( 1 1 1 ) ( 2 2 2 ) ( 3 3 3 ) a 0 0 0 1 1\n",
                    map = quake_world(point_faces("a 0 0 0 1 1") + none + none);
  EXPECT_THAT(findings_of("face-without-plane,brush-duplicate-plane", map), One("face 6 has no plane"));
  const Outcome bounds = run_tool("d3bounds", {"-"}, {.input = map});
  EXPECT_THAT(bounds.out, HasSubstr("0 0 -8"));
  EXPECT_THAT(bounds.err, HasSubstr("no plane: 2"));
}

TEST(EngineAgreement, AnOverlayMayRepeatNamesAndIsMergedIntoItsMap) {
  const std::string extra = "Version 3\n" + thing("env_probe", "probe") + thing("env_probe", "probe") +
                            thing("env_probe", "Probe") + thing("info_player_start", "start") +
                            entity_text({{"name", "LAMP"}, {"target", ""}, {"levels", "1"}});
  EXPECT_THAT(
      findings_of("name-duplicate,name-case-collision", extra, {.profile = Profile::bfg, .path = "m_extra_ents.map"}),
      IsEmpty());
  const std::string map = thing("light", "lamp", {{"target", "gone"}, {"target1", "probe"}, {"levels", "0"}});
  const char* const rules = "target-missing,light-invalid,player-start-missing";
  EXPECT_THAT(found(rules, map, {.profile = Profile::bfg, .beside = {{"test_extra_ents.map", extra}}}), IsEmpty());
  EXPECT_EQ(found(rules, map, {.beside = {{"test_extra_ents.map", extra}}}).size(), 4U);
}

TEST(EngineAgreement, TheDarkModTakesAnAseForAMissingLwo) {
  const FileSet game = whole_game({{"models/a.ase", ase_triangle()}});
  const std::string map = prop("p", {{"model", "models/a.lwo"}});
  EXPECT_THAT(found("model-missing", map, {Profile::darkmod, game}), IsEmpty());
  EXPECT_THAT(found("model-missing", map, {Profile::doom3, game}), One("does not exist"));

  const TemporaryFolder folder;
  write_files(folder, "fm",
              {{"darkmod.txt", ""},
               {"models/a.ase", ase_triangle()},
               {"models/b.ase", ase_triangle()},
               {"maps/m.map", world_text() + map}});
  EXPECT_THAT(run_tool("d3query", {folder / "fm", "--unused"}).out,
              testing::AllOf(HasSubstr("b.ase"), Not(HasSubstr("a.ase"))));
}

TEST(EngineAgreement, APortablePrefabIsAPrefab) {
  const TemporaryFolder folder;
  const std::string prefab = folder.write("a.pfb", "Version 2\n" + prop("p", {{"target", "gone"}}));
  ASSERT_EQ(run_tool("d3convert", {prefab, "--to", "mapx", "-o", folder / "a.pfbx"}).exit_code, 0);
  EXPECT_EQ(
      run_tool("d3lint", {folder / "a.pfbx", "--select", "worldspawn-missing,target-missing", "--fail-on", "warning"})
          .exit_code,
      0);
}

TEST(EngineAgreement, SeveritiesFollowTheProfile) {
  const std::string cycle = world_text() + prop("a", {{"bind", "b"}}) + prop("b", {{"bind", "a"}});
  EXPECT_THAT(severities_in("bind-cycle", cycle), Stops);
  EXPECT_THAT(severities_in("bind-cycle", cycle, darkmod), Warns);
  const std::string spring = world_text() + thing("func_spring", "s", {{"ent2", "gone"}});
  EXPECT_THAT(severities_in("reference-missing", spring), Warns);
  EXPECT_THAT(severities_in("reference-missing", spring, darkmod), Stops);
  EXPECT_THAT(severities_in("reference-missing", spring, rbdoom), Stops);
}

TEST(EngineAgreement, RbdoomsLights) {
  EXPECT_THAT(found("name-missing", thing("light", ""), rbdoom), IsEmpty());
  EXPECT_THAT(found("light-invalid", thing("light", "a", {{"health", "5"}}), rbdoom), One("health"));
  EXPECT_THAT(found("light-invalid", thing("light", "a", {{"health", "5"}, {"modelTarget", "b"}}), rbdoom), IsEmpty());
}

TEST(EngineAgreement, ModelFilesShareTheSlotsOfCollisionModels) {
  const auto props = [](const Keys& more) {
    std::string text;
    for (int i = 0; i < 2050; ++i) {
      Keys keys = more;
      keys.emplace_back("model", std::to_string(i) + ".ase");
      text += prop("", keys);
    }
    return text;
  };
  EXPECT_THAT(found("entity-limit", props({}), rbdoom), One("2050 model files"));
  EXPECT_THAT(found("entity-limit", props({{"noclipmodel", "1"}}), rbdoom), IsEmpty());
  EXPECT_THAT(found("entity-limit", props({}), darkmod), IsEmpty());
}

TEST(EngineAgreement, TheDarkModsBrokenModelMustBeAFile) {
  const FileSet game = whole_game({{"models/a.ase", ase_triangle()}});
  const std::string map = brush_model("rubble") + prop("a", {{"broken", "-"}}) + prop("b", {{"broken", "1"}}) +
                          prop("c", {{"broken", "rubble"}}) + prop("d", {{"broken", "models/a.lwo"}}) +
                          prop("e", {{"broken", "models/a.ase"}}) + prop("f", {{"broken", ""}});
  EXPECT_THAT(found("model-missing", map, {Profile::darkmod, game}),
              testing::AllOf(testing::SizeIs(4), testing::Each(HasSubstr("is no file"))));
  EXPECT_THAT(found("model-missing", map, {Profile::doom3, game}), One("a.lwo"));
}

TEST(EngineAgreement, TheEnginesDefaultTimesCountWhereTheClassIsKnown) {
  const std::string defs =
      R"(entityDef trigger_multiple { "spawnclass" "idTrigger_Multi" } entityDef trigger_touch { "spawnclass" "idTrigger_Touch" })";
  const std::string lone = thing("trigger_multiple", "a", {{"random_delay", "1"}, {"random", "0.4"}});
  EXPECT_THAT(found("random-exceeds-wait", lone, with_defs(defs)), One("random_delay"));
  EXPECT_THAT(found("random-exceeds-wait", lone), IsEmpty());
  const std::string touch = thing("trigger_touch", "a", {{"random", "0.4"}});
  EXPECT_THAT(found("random-exceeds-wait", touch, with_defs(defs, Profile::darkmod)), One("\"wait\", which is 0"));
  EXPECT_THAT(found("random-exceeds-wait", touch, with_defs(defs)), IsEmpty());
}

TEST(EngineAgreement, TheDarkModsDmapWarnsOfScalingAnythingButAFuncStatic) {
  const Keys scaled{{"rotation", "2 0 0 0 2 0 0 0 2"}};
  EXPECT_THAT(found("rotation-invalid", prop("a", scaled) + thing("atdm:statue", "b", scaled), darkmod),
              One("dmap warns"));
}

TEST(EngineAgreement, RbdoomKeepsTheCaseOfAnImagesFolder) {
  const auto setup = [](const std::string& image) {
    return LintSetup{
        Profile::bfg,
        {{"textures/Stone/a.tga", tga_header(4, 4)}, {"materials/a.mtr", "textures/a { diffusemap " + image + " }"}}};
  };
  const std::string map = world_text(box_text(cube, "textures/a"));
  EXPECT_THAT(findings_of("asset-case", map, setup("textures/Stone/a")), IsEmpty());
  EXPECT_THAT(findings_of("asset-case", map, setup("textures/stone/a")), One("textures/Stone"));
}

TEST(EngineAgreement, AFileThatTheGameLoadsInPlaceOfTheMap) {
  const FileSet beside{{"test.reg", ""}, {"test.glb", ""}, {"other.json", ""}};
  EXPECT_THAT(found("map-shadowed", "", {.profile = Profile::darkmod, .beside = beside}), One("test.reg"));
  EXPECT_THAT(found("map-shadowed", "", {.profile = Profile::bfg, .beside = beside}), One("test.glb"));
  EXPECT_THAT(found("map-shadowed", "", {.beside = {{"test.glb", ""}}}), IsEmpty());
}

TEST(EngineAgreement, ALeftOverWordCostsOnlyItself) {
  const TemporaryFolder folder;
  const assets::Game game(assets::GameSources{
      .folders = {write_files(
          folder, "base",
          whole_game({{"skins/a.skin", "skin s { a b c }"}, {"def/a.def", R"(entityDef e { "k" "v" "lone" })"}}))}});
  EXPECT_TRUE(game.skin("s")->fault);
  EXPECT_EQ(game.skinned("a", "s").name, "b");
  EXPECT_EQ(game.skinned("c", "s").name, "_default");
  EXPECT_EQ(game.skinned("d", "s").name, "d");
  EXPECT_EQ(game.entity_class("e")->value("k"), "v");
}

TEST(EngineAgreement, ModelsThatAnEngineDoesNotLoadWhole) {
  const FileSet game = whole_game(
      {{"models/a.dae", ""},
       {"models/quad.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1 4/1/1\n"}});
  EXPECT_THAT(found("model-missing", prop("a", {{"model", "models/a.dae"}}), {Profile::bfg, game}), One("format"));
  EXPECT_THAT(found("asset-broken", prop("a", {{"model", "models/quad.obj"}}), {Profile::darkmod, game}),
              One("only one triangle"));
}

}  // namespace
}  // namespace d3map::test
