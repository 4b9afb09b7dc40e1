#include "assets/game.hpp"

#include <gmock/gmock.h>

#include "assets/catalog.hpp"
#include "base/parallel.hpp"
#include "support/games.hpp"

namespace d3map::assets {
namespace {

using test::FileSet;
using test::whole_game;
using testing::ElementsAre;
using testing::HasSubstr;

enum class Form { folder, pk4, catalog };

/// Every test runs with the base game in each form, which must make no difference.
class AnyBase : public testing::TestWithParam<Form> {
 protected:
  const Game& game(const FileSet& base, const FileSet& mission = {}, Profile profile = Profile::doom3) {
    const std::string name = std::to_string(games_.size());
    GameSources sources{.profile = profile, .folders = {folder_ / name}};
    if (GetParam() == Form::pk4) {
      test::write_pk4(folder_ / (name + "/pak000.pk4"), base);
    } else {
      test::write_files(folder_, name, base);
    }
    if (GetParam() == Form::catalog) {
      sources.catalog = std::make_shared<Catalog>(*parse_catalog(to_json(make_catalog(Game(sources))), "catalog"));
      sources.folders.clear();
    }
    if (!mission.empty()) sources.mission = test::write_files(folder_, name + "_mission", mission);
    return *games_.emplace_back(std::make_unique<Game>(sources));
  }

 private:
  test::TemporaryFolder folder_;
  std::vector<std::unique_ptr<Game>> games_;
};

INSTANTIATE_TEST_SUITE_P(Game, AnyBase, testing::Values(Form::folder, Form::pk4, Form::catalog));

TEST(Game, WithoutFilesKnowsOnlyToolMaterials) {
  const Game game(Profile::darkmod);
  EXPECT_EQ(game.completeness(), Completeness::nothing);
  EXPECT_EQ(game.material("Textures/Common/Nodraw").source, MaterialSource::standard);
  EXPECT_EQ(game.material("textures/stone").source, MaterialSource::unknown);
  EXPECT_TRUE(game.material("textures/stone").seals());
  EXPECT_EQ(game.entity_class("light"), nullptr);
}

TEST(Game, AMissionIsNeverWholeByItself) {
  const test::TemporaryFolder folder;
  const std::string root = test::write_files(folder, "mod", whole_game());
  EXPECT_EQ(Game({.mission = root}).completeness(), Completeness::partial);
  const std::string tools = test::write_files(folder, "tools", {{"materials/a.mtr", "textures/common/caulk { }"}});
  EXPECT_EQ(Game({.folders = {tools}, .mission = root}).completeness(), Completeness::partial);
  EXPECT_EQ(Game({.folders = {root}, .mission = root}).completeness(), Completeness::whole);
}

TEST_P(AnyBase, IsWholeOnlyWithEveryPart) {
  EXPECT_TRUE(game(whole_game()).is_whole());
  for (const auto& [path, content] : whole_game()) {
    FileSet files = whole_game();
    files.erase(path);
    EXPECT_THAT(game(files).shortfall(), HasSubstr("the game folder")) << path;
  }
}

TEST_P(AnyBase, OwnKeysWinAndThenTheEarliestParent) {
  const Game& found = game({{"def/a.def", R"(
    entityDef top { "a" "top" "b" "top" "c" "top" "editor_mins" "-1 -2 -3" "editor_maxs" "1 2 3" }
    entityDef first { "inherit" "top" "b" "first" }
    entityDef second { "a" "second" "d" "second" })"}},
                           {{"def/m.def", R"(entityDef Mine { "inherit" "first" "inherit2" "second" "C" "" })"}});
  const EntityClass& mine = *found.entity_class("MINE");
  EXPECT_EQ(mine.value("a"), "top");
  EXPECT_EQ(mine.value("B"), "first");
  EXPECT_EQ(mine.find("c"), "");
  EXPECT_EQ(mine.value("d"), "second");
  EXPECT_EQ(mine.find("inherit"), std::nullopt);
  EXPECT_EQ(mine.editor_box(), (Box{{-1, -2, -3}, {1, 2, 3}}));
  EXPECT_TRUE(mine.complete());
  EXPECT_TRUE(found.entity_class("mine")->inherits("Top"));
  EXPECT_FALSE(found.entity_class("top")->inherits("mine"));
}

TEST_P(AnyBase, CyclesUnknownParentsAndLongChainsEnd) {
  std::string defs = R"(entityDef a { "inherit" "b" } entityDef b { "inherit" "a" "k" "v" })";
  for (int i = 0; i < 1000; ++i)
    defs += "entityDef c" + std::to_string(i) + " { \"inherit\" \"c" + std::to_string(i + 1) + "\" }\n";
  const Game& found = game({{"def/a.def", defs}});
  EXPECT_EQ(found.entity_class("a")->value("k"), "v");
  EXPECT_FALSE(found.entity_class("c0")->complete());
  EXPECT_THAT(found.entity_class("c999")->unknown_ancestors(), ElementsAre("c1000"));
  EXPECT_TRUE(found.entity_class("c998")->inherits("c1000"));
}

TEST_P(AnyBase, TheFirstDeclarationWinsInTheProfilesOrder) {
  const FileSet base{{"materials/m.mtr", "early { translucent } late { translucent }"}};
  const FileSet mission{{"materials/a.mtr", "early { forceOpaque }"}, {"materials/z.mtr", "late { forceOpaque }"}};
  EXPECT_TRUE(game(base, mission).material("early").seals());
  EXPECT_FALSE(game(base, mission).material("late").seals());
  EXPECT_TRUE(game(base, mission, Profile::darkmod).material("late").seals());
}

TEST_P(AnyBase, AFileOfTheSamePathHidesAllOfTheOther) {
  const Game& found = game(whole_game({{"skins/a.skin", "gone { } twice { }"}, {"skins/b.skin", "twice { }"}}),
                           {{"skins/A.skin", "mine { }"}, {"skins/sub/c.skin", "unread { }"}});
  EXPECT_THAT(found.names(AssetKind::skin), ElementsAre("mine", "twice"));
  EXPECT_EQ(found.skin("twice")->file, "skins/b.skin");
}

TEST_P(AnyBase, UndeclaredMaterialsDoNotSealInAWholeGame) {
  const Game& found = game(whole_game({{"dds/textures/a/b/c/d e.dds", ""}, {"textures/p.png", ""}}));
  EXPECT_EQ(found.material("textures/wall_d").source, MaterialSource::implicit);
  EXPECT_EQ(found.material("textures/a/b/c/d/e").source, MaterialSource::implicit);
  EXPECT_EQ(found.material("_white").source, MaterialSource::implicit);
  EXPECT_EQ(found.material("textures/p").source, MaterialSource::missing);
  EXPECT_FALSE(found.material("textures/wall_d").seals());
  EXPECT_EQ(found.editor_image_size("textures/wall"), (ImageSize{256, 128}));
  EXPECT_EQ(found.editor_image_size("textures/common/caulk"), std::nullopt);
}

TEST_P(AnyBase, ModelValues) {
  const Game& found = game(whole_game({{"models/a.md5mesh", test::md5_triangle()},
                                       {"models/a.obj", ""},
                                       {"models/t\xFCr.ase", "broken"},
                                       {"particles/a.prt", "particle smoke { }"},
                                       {"def/m.def",
                                        "model plain { mesh models/a.md5mesh skin red }\n"
                                        "model lifted { inherit plain offset ( 0 0 100 ) }\n"
                                        "model lost { mesh models/b.md5mesh }"}}));
  EXPECT_EQ(found.model("/Models\\Stock.ASE")->bounds, (Box{{0, 0, 0}, {10, 20, 5}}));
  EXPECT_EQ(found.model("models/stock.ase")->triangle_count(), 1U);
  EXPECT_EQ(found.model("lifted")->bounds.max.z, 108);
  EXPECT_EQ(found.model("lifted")->skin, "red");
  EXPECT_THAT(found.model("lifted")->joints, ElementsAre("origin", "hand"));
  EXPECT_THAT(found.model("lost")->fault.value().message, HasSubstr("does not exist"));
  EXPECT_EQ(found.model("models/t\xFCr.ase")->fault.value().line, 1U);
  EXPECT_TRUE(found.has_model("smoke.prt"));
  for (const char* value : {"smoke", "particles/a.prt", "models/stock", "models/a.obj", "models/../models/stock.ase"})
    EXPECT_FALSE(found.has_model(value)) << value;
}

TEST_P(AnyBase, Skins) {
  const FileSet files = whole_game({{"skins/a.skin", "red { textures/wall textures/red * textures/rest }"}});
  const Game& found = game(files);
  EXPECT_EQ(found.skinned("textures/wall", "").name, "textures/wall");
  EXPECT_EQ(found.skinned("textures/wall", "Red").name, "textures/red");
  EXPECT_EQ(found.skinned("textures/other", "red").name, "textures/rest");
  EXPECT_EQ(found.skinned("textures/wall", "blue").name, "_default");
  EXPECT_EQ(found.skinned("_default", "textures/wall").name, "textures/wall");
  EXPECT_EQ(found.skinned("textures/common/caulk", "red").name, "textures/common/caulk");
  EXPECT_EQ(game(files, {}, Profile::darkmod).skinned("textures/common/caulk", "red").name, "textures/rest");
}

TEST_P(AnyBase, ThreadsGetTheSameObjects) {
  const Game& found = game(whole_game());
  std::vector<const Model*> models(64);
  base::parallel_for(models.size(), [&](std::size_t i) {
    if (found.material("textures/wall").seals()) models[i] = found.model("models/stock.ase");
  });
  EXPECT_THAT(models, testing::Each(found.model("models/stock.ase")));
}

}  // namespace
}  // namespace d3map::assets
