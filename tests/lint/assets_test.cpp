#include <gmock/gmock.h>

#include "support/games.hpp"
#include "support/linting.hpp"

namespace d3map::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

FileSet game_files() {
  return whole_game({{"def/more.def", R"(
entityDef speaker { "spawnclass" "idSound" }
entityDef trigger_once { "spawnclass" "idTrigger_Multi" "editor_mins" "?" "editor_maxs" "?" }
entityDef func_spring { "spawnclass" "idSpring" "editor_mins" "?" "editor_maxs" "?" }
entityDef func_clipmodel { "spawnfunc" "remove" }
entityDef abstract { "health" "1" }
entityDef orphan { "inherit" "absent" }
entityDef guard { "spawnclass" "idAI" "model" "guard" "snd_shout" "stock_typo" }
entityDef ghost { "spawnclass" "idAI" "model" "models/ghost.lwo" }
entityDef mangled { key value }
model guard { mesh models/guard.md5mesh })"},
                     {"models/guard.md5mesh", md5_triangle()},
                     {"models/chair.obj", ""},
                     {"models/Props/a.ase", ase_triangle()},
                     {"models/Props/b.ase", ase_triangle()},
                     {"models/Capital.ase", ase_triangle()},
                     {"materials/more.mtr", "textures/old { diffusemap textures/Old/d } textures/typo { nonsold }"},
                     {"textures/Old/d.tga", ""},
                     {"guis/paper.tga", ""},
                     {"particles/a.prt", "particle smoke { }"},
                     {"skins/a.skin", "rusty { * textures/wall }"},
                     {"sound/a.sndshd", "wind { minDistance 5 maxDistance 20 sound/wind.ogg }"},
                     {"sound/wind.ogg", ""}});
}

std::string brush(const std::string& material = "textures/wall") {
  std::string text = "{ brushDef3 {\n";
  for (const char* normal : {"1 0 0", "-1 0 0", "0 1 0", "0 -1 0", "0 0 1", "0 0 -1"})
    text += std::string("( ") + normal + " -8 ) ( ( 1 0 0 ) ( 0 1 0 ) ) \"" + material + "\" 0 0 0\n";
  return text + "} }\n";
}

/// `keys` is written with single quotes.
std::string entity(const std::string& classname, std::string keys = {}, const std::string& primitives = {}) {
  std::ranges::replace(keys, '\'', '"');
  return "{\n\"classname\" \"" + classname + "\"\n" + keys + "\n" + primitives + "}\n";
}

std::string map_of(const std::string& entities) { return "Version 2\n" + entity("worldspawn") + entities; }

std::vector<std::string> found_with_game(std::string_view rule, const std::string& entities) {
  return findings_of(rule, map_of(entities), {.game = game_files()});
}

std::string showing(const std::string& model) { return entity("func_static", "'model' '" + model + "'"); }
std::string textured(const std::string& material) { return entity("func_static", "", brush(material)); }

TEST(GameRules, AreSkippedWithoutTheWholeGame) {
  const Linted linted(
      "classname-unknown class-not-spawnable brush-entity-empty point-entity-has-brushes bind-joint-invalid "
      "material-missing material-implicit model-missing skin-missing sound-missing",
      map_of(entity("odd", "'model' 'a.ase' 'skin' 'b' 's_shader' 'c'", brush("d"))),
      {.game = {{"def/a.def", "entityDef mine { }"}}});
  EXPECT_THAT(linted.findings(), IsEmpty());
  ASSERT_EQ(linted.report().skipped.size(), 10U);
  EXPECT_THAT(linted.report().skipped[0].reason, HasSubstr("declares no info_player_start"));
}

TEST(ClassnameUnknown, SuggestsTheNearestClass) {
  EXPECT_THAT(found_with_game("classname-unknown", entity("func_statc")),
              ElementsAre(EndsWith("did you mean \"func_static\"?")));
  EXPECT_THAT(found_with_game("classname-unknown", entity("FUNC_Static") + entity("func_group") + entity("")),
              IsEmpty());
}

TEST(ClassNotSpawnable, NeedsASpawnclassFromAnywhere) {
  EXPECT_THAT(found_with_game("class-not-spawnable", entity("abstract") + entity("orphan")),
              ElementsAre(HasSubstr("neither"), HasSubstr("ancestor \"absent\"")));
  EXPECT_THAT(
      found_with_game("class-not-spawnable", entity("abstract", "'spawnclass' 'idLight'") + entity("func_clipmodel") +
                                                 entity("func_group") + entity("unknown") + entity("mangled")),
      IsEmpty());
}

TEST(BrushEntityEmpty, SparesWhatHasAShapeOrNeedsNone) {
  EXPECT_THAT(found_with_game("brush-entity-empty", entity("func_static") + entity("trigger_once", "'name' 't'")),
              ElementsAre(HasSubstr("func_static"), HasSubstr("trigger_once")));
  EXPECT_THAT(
      found_with_game("brush-entity-empty", showing("a.ase") + textured("a") + entity("func_static", "'size' '1 1 1'") +
                                                entity("func_spring") + entity("trigger_once", "'name' 't'") +
                                                entity("light", "'target' 't'")),
      IsEmpty());
}

TEST(PointEntityHasBrushes, SparesPrimitivesThatAreShown) {
  EXPECT_THAT(found_with_game("point-entity-has-brushes", entity("light", "'name' 'a'", brush())),
              ElementsAre(HasSubstr("light")));
  EXPECT_THAT(found_with_game("point-entity-has-brushes", entity("light", "'name' 'a' 'model' 'a'", brush()) +
                                                              entity("light", "'name' 'b'", brush()) + showing("B") +
                                                              textured("c")),
              IsEmpty());
}

TEST(BindJointInvalid, ChecksTheMastersSkeleton) {
  const std::string masters = entity("guard", "'name' 'g'") + entity("ghost", "'name' 'lost'") +
                              entity("func_static", "'name' 's' 'model' 'models/stock.ase'");
  const auto bound = [](const std::string& master, const std::string& joint) {
    return entity("light", "'bind' '" + master + "' 'bindToJoint' '" + joint + "'");
  };
  EXPECT_THAT(found_with_game("bind-joint-invalid", masters + bound("g", "hnad") + bound("s", "hand")),
              ElementsAre(EndsWith("did you mean \"hand\"?"), EndsWith("no skeletal model")));
  EXPECT_THAT(found_with_game("bind-joint-invalid", masters + bound("g", "Hand") + bound("s", "") +
                                                        bound("nobody", "x") + bound("lost", "x")),
              IsEmpty());
}

TEST(MaterialMissing, ReportsEachMaterialOnce) {
  EXPECT_THAT(
      found_with_game("material-missing",
                      textured("textures/wal") + textured("Textures/Wal") + entity("light", "'texture' 'lights/none'")),
      ElementsAre("the material \"textures/wal\" does not exist (on 12 surfaces); did you mean \"textures/wall\"?",
                  HasSubstr("lights/none")));
  EXPECT_THAT(found_with_game("material-missing", textured("Textures\\Wall.tga") + textured("textures/wall_d") +
                                                      entity("speaker", "'texture' 'none'")),
              IsEmpty());
}

TEST(MaterialImplicit, SparesGuiImagesAndLights) {
  EXPECT_THAT(found_with_game("material-implicit", textured("textures/wall_d")),
              ElementsAre(HasSubstr("does not seal")));
  EXPECT_THAT(
      found_with_game("material-implicit", textured("guis/paper") + textured("textures/wall") + textured("absent") +
                                               entity("light", "'texture' 'textures/wall_d'")),
      IsEmpty());
}

TEST(ModelMissing, NamesTheCause) {
  EXPECT_THAT(found_with_game("model-missing", showing("models/old/stock.lwo") + showing("smok.prt") +
                                                   showing("models/chair.obj") +
                                                   entity("func_static", "'name' 'a' 'model' 'a'") + entity("ghost") +
                                                   entity("ghost") + entity("light", "'broken' 'b.ase'")),
              ElementsAre(EndsWith("mean \"models/stock.ase\"?"), EndsWith("mean \"smoke.prt\"?"), HasSubstr("format"),
                          HasSubstr("own name"), HasSubstr("of the class \"ghost\""), HasSubstr("b.ase")));
}

TEST(ModelMissing, SparesEverythingThatResolves) {
  std::string entities = entity("func_static", "'name' 'crate' 'model' 'crate'", brush()) +
                         entity("func_splinemover", "'name' 'p' 'model' 'p'") + entity("ghost", "'model' ''") +
                         entity("light", "'model' 'a.ase' 'model' ''") +
                         entity("func_static", "'name' 's' 'model' 's' 'curve_Nurbs' '0 ( )' 'modelTarget' 'x'");
  for (const char* model : {"Crate", "guard", "smoke.prt", "MODELS\\stock.ase", "-", "_beam"})
    entities += showing(model);
  EXPECT_THAT(found_with_game("model-missing", entities), IsEmpty());
}

TEST(SkinMissing, TakesAMaterialForASkin) {
  EXPECT_THAT(found_with_game("skin-missing", entity("guard", "'skin' 'rusyt'")),
              ElementsAre(EndsWith("mean \"rusty\"?")));
  EXPECT_THAT(
      found_with_game("skin-missing", entity("guard", "'skin' 'Rusty'") + entity("guard", "'skin' 'textures/wall'") +
                                          entity("guard", "'skin' ''")),
      IsEmpty());
}

TEST(SoundMissing, TakesAFileForAShader) {
  EXPECT_THAT(found_with_game("sound-missing", entity("speaker", "'s_shader' 'wnid'\n'snd_open' 'sound/door.ogg'")),
              ElementsAre(EndsWith("mean \"wind\"?"), HasSubstr("door.ogg")));
  EXPECT_THAT(
      found_with_game("sound-missing", entity("guard", "'s_shader' 'Wind' 'snd_a' 'sound/wind.wav' 'snd_b' ''")),
      IsEmpty());
}

TEST(SpeakerRange, FallsBackOnTheShader) {
  const auto speaker = [](const std::string& keys) { return entity("speaker", "'s_shader' 'wind' " + keys); };
  EXPECT_THAT(found_with_game("speaker-range", speaker("'s_maxdistance' '4.5'")),
              ElementsAre("the sound's minimum distance, 5 m, is above its maximum, 4.5 m"));
  EXPECT_THAT(found_with_game("speaker-range", speaker("'s_mindistance' '15' 's_maxdistance' '0'") + speaker("")),
              IsEmpty());
  EXPECT_EQ(findings_of("speaker-range", map_of(speaker("'s_mindistance' '3' 's_maxdistance' '2'"))).size(), 1U);
  EXPECT_EQ(Linted("speaker-range", map_of(speaker("'s_mindistance' '30'"))).report().skipped.size(), 1U);
}

TEST(AssetCase, ReportsEachFolderOnce) {
  EXPECT_THAT(found_with_game("asset-case",
                              showing("models/props/a.ase") + showing("models/Props/b.ase") + textured("textures/old")),
              ElementsAre(HasSubstr("folder \"models/Props\""), HasSubstr("folder \"textures/Old\"")));
  EXPECT_THAT(found_with_game("asset-case", showing("Models/capital.ASE") + textured("Textures/Wall")), IsEmpty());
}

TEST(AssetBroken, ReportsOnlyWhatTheMapUses) {
  EXPECT_THAT(
      found_with_game("asset-broken", entity("mangled") + entity("mangled") + textured("textures/typo")),
      ElementsAre(AllOf(HasSubstr("class \"mangled\""), HasSubstr("def/more.def:10:21:")), HasSubstr("nonsold")));
  EXPECT_THAT(found_with_game("asset-broken", entity("guard") + textured("textures/wall")), IsEmpty());
}

}  // namespace
}  // namespace d3map::test
