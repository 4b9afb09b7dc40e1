#include "assets/catalog.hpp"

#include <gmock/gmock.h>

#include "assets/game.hpp"
#include "support/games.hpp"

namespace d3map::assets {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string version_1() { return test::read_text(test::project_path("tests/assets/data/catalog-1.json")); }

std::string error_after(std::string_view from, std::string_view to) {
  std::string text = version_1();
  return to_string(parse_catalog(text.replace(text.find(from), from.size(), to), "c.json").error());
}

TEST(Catalog, Version1StillReads) {
  const Game game({.profile = Profile::darkmod, .catalog = std::make_shared<Catalog>(*parse_catalog(version_1(), ""))});
  EXPECT_TRUE(game.is_whole());
  EXPECT_EQ(game.entity_class("lamp")->value("spawnclass"), "idLight");
  EXPECT_EQ(game.entity_class("broken")->lineage()[0]->fault.value().line, 3U);
  EXPECT_EQ(game.material("fogs/mist").light, LightKind::fog);
  EXPECT_TRUE(game.material("textures/wall").contents.has(Content::opaque));
  EXPECT_EQ(game.editor_image_size("textures/wall"), (ImageSize{128, 64}));
  EXPECT_EQ(game.model("lamp")->bounds, (Box{{-1, -2, -4.5}, {1, 2, 4.5}}));
  EXPECT_EQ(game.model("lamp")->triangle_count(), 12U);
  EXPECT_EQ(game.sound("hum")->max_distance, 7.5);
  EXPECT_TRUE(game.image_file("textures/old/wall_d")->windows_only);
  EXPECT_THAT(game.read(*game.file("def/a.def")).error().message, HasSubstr("does not hold it"));
}

TEST(Catalog, WritesWhatItRead) { EXPECT_EQ(to_json(*parse_catalog(version_1(), "")), version_1()); }

TEST(Catalog, SaysWhatIsWrong) {
  EXPECT_THAT(error_after("\"schema\": 1", "\"schema\": 3"),
              HasSubstr("has version 3, but this d3map reads up to version 2"));
  EXPECT_THAT(error_after("d3map-catalog", "other"), HasSubstr("c.json: this is not a catalog"));
  EXPECT_THAT(error_after("\"skins\"", "<<<<<<< HEAD"), HasSubstr("c.json:18:1: the catalog is damaged"));
  EXPECT_THAT(error_after("\"translucent\"", "\"clear\""), HasSubstr("\"clear\" is unknown"));
  EXPECT_THAT(error_after("\"triangles\":12", "\"triangles\":-1"), HasSubstr("not a whole number"));
  EXPECT_THAT(error_after("[-1.0,-2.0,0.0]", "[]"), HasSubstr("the wrong type"));
  EXPECT_THAT(error_after("\"skins\"", "\"skin\""), HasSubstr("is missing"));
  EXPECT_THAT(error_after("\"width\":128", "\"width\":0"), HasSubstr("has no size"));
  EXPECT_THAT(error_after("{", "Version 2"), HasSubstr("c.json: this is not a catalog"));
  EXPECT_THAT(error_after("{", "version https://git-lfs.github.com"), HasSubstr("run git lfs pull"));
}

TEST(Catalog, HoldsNoHelpTextsAndNoLocalPaths) {
  const test::TemporaryFolder folder;
  const std::string root = test::write_files(
      folder, "game",
      {{"def/a.def", R"(entityDef a { "editor_usage" "prose" "editor_bool on" "prose" "editor_var x" "prose" })"},
       {"models/bad.ase", "?"}});
  const std::string json = to_json(make_catalog(Game({.folders = {root}})));
  EXPECT_THAT(json, HasSubstr(R"("keys":[["editor_bool on",""]])"));
  EXPECT_THAT(json, Not(HasSubstr("prose")));
  EXPECT_THAT(json, Not(HasSubstr(root)));
}

}  // namespace
}  // namespace d3map::assets
