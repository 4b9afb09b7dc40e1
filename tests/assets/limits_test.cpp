#include "assets/limits.hpp"

#include <gmock/gmock.h>

#include "assets/catalog.hpp"
#include "assets/game.hpp"
#include "assets/model_parsers.hpp"
#include "support/games.hpp"

namespace d3map::assets {
namespace {

using testing::Field;
using testing::HasSubstr;

std::string times(std::size_t count, std::string_view text) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

std::string numbered(std::size_t count, std::string_view before, std::string_view after) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) all.append(before).append(std::to_string(i)).append(after);
  return all;
}

class GameLimits : public testing::Test {
 protected:
  const Game& game(const test::FileSet& files) {
    return game_.emplace(GameSources{.folders = {test::write_pk4(folder_ / "a.pk4", test::whole_game(files))}});
  }

  /// The rest of the game is still read, but what it seems to lack may be in that file.
  void expect_left_out(const std::string& path, const std::string& text, const std::string& reason) {
    const Game& partial = game({{path, text}});
    const std::vector<Error> warnings(partial.file_warnings().begin(), partial.file_warnings().end());
    EXPECT_THAT(warnings, testing::Contains(
                              testing::AllOf(Field(&Error::path, path), Field(&Error::message, HasSubstr(reason)))));
    EXPECT_EQ(partial.skin("a"), nullptr);
    EXPECT_NE(partial.entity_class("light"), nullptr);
    EXPECT_FALSE(partial.is_whole());
  }

 private:
  test::TemporaryFolder folder_;
  std::optional<Game> game_;
};

TEST_F(GameLimits, Declarations) {
  expect_left_out("skins/a.skin", times(limits::declarations, "a{}"), "limit of 250000 declarations");
}

TEST_F(GameLimits, Words) {
  expect_left_out("skins/a.skin", "a{" + times(limits::declaration_words, "a ") + "}", "limit of 8000000 words");
}

TEST_F(GameLimits, ThePathOfADeclarationFile) {
  expect_left_out("skins/" + std::string(250, 'a') + ".skin", "a{}", "longer than 255 bytes");
}

TEST_F(GameLimits, KeysOfAClass) {
  const Game& found = game({{"def/z.def", "full {" + numbered(limits::class_keys, "\"k", "\" 1 ") +
                                              "} heir { \"inherit\" full \"own\" 1 }"}});
  EXPECT_TRUE(found.entity_class("full")->complete());
  EXPECT_EQ(found.entity_class("full")->value("k8191"), "1");
  EXPECT_FALSE(found.entity_class("heir")->complete());
  EXPECT_EQ(found.entity_class("heir")->value("own"), "1");
}

TEST_F(GameLimits, TheFirstMatchOfALongSkinWins) {
  const Game& found =
      game({{"skins/z.skin", "s {" + numbered(1000, "m", " first ") + "m7 second * rest late never }"}});
  EXPECT_EQ(found.skinned("m7", "s").name, "first");
  EXPECT_EQ(found.skinned("late", "s").name, "rest");
}

std::string refusal_of(const std::string& path, const std::string& bytes) {
  const Result<Model> model = parse_model(base::Bytes(bytes), path);
  return model ? "read" : model.error().message;
}

std::string lwo_of_zeros(const std::string& chunk_id, std::size_t size) {
  const auto chunk = [](std::string id, const std::string& content) {
    for (const int shift : {24, 16, 8, 0}) id += static_cast<char>(content.size() >> shift);
    return id + content;
  };
  return chunk("FORM", "LWO2" + chunk(chunk_id, std::string(size, '\0')));
}

TEST(ModelLimits, Elements) {
  const auto too_many = HasSubstr("limit of 4000000 vertices");
  EXPECT_THAT(refusal_of("a.obj", times(limits::model_elements + 1, "vt\n") + "v\n"), too_many);
  EXPECT_THAT(refusal_of("a.lwo", lwo_of_zeros("POLS", 2 * limits::model_elements + 6)), too_many);
}

TEST(ModelLimits, Triangles) {
  EXPECT_THAT(refusal_of("a.obj", "v\nvt\n" + times(limits::model_triangles + 1, "f 1/1/1 1/1/1 1/1/1\n")),
              HasSubstr("limit of 1000000 triangles"));
}

TEST(ModelLimits, Parts) {
  const std::size_t count = limits::model_parts + 1;
  const auto too_many = HasSubstr("limit of 16384 objects");
  EXPECT_EQ(refusal_of("a.ase", times(count - 1, "*GEOMOBJECT ")), "read");
  EXPECT_THAT(refusal_of("a.ase", times(count, "*GEOMOBJECT ")), too_many);
  EXPECT_EQ(refusal_of("a.obj", "v\n" + times(count, "usemtl a\nusemtl b\n")), "read");
  EXPECT_THAT(refusal_of("a.obj", "v\n" + numbered(count, "usemtl m", "\n")), too_many);
  EXPECT_THAT(refusal_of("a.lwo", lwo_of_zeros("TAGS", 2 * count)), too_many);
  EXPECT_THAT(refusal_of("a.md5mesh", "MD5Version 10 joints {" + times(count, " j 0 0 0 0 0 0 0") + " }"), too_many);
}

TEST(ModelLimits, AllInMemory) {
  const test::TemporaryFolder folder;
  const test::FileSet files{{"models/a.md5mesh", test::md5_triangle()},
                            {"models/b.ase", test::ase_triangle()},
                            {"def/a.def", numbered(2, "model m", " { mesh models/a.md5mesh }\n")}};
  const Game game({.folders = {test::write_files(folder, "game", files)}, .most_model_bytes = 100});
  EXPECT_TRUE(game.status());
  EXPECT_EQ(game.model("m0")->triangle_count(), 1);
  ASSERT_FALSE(game.status());
  EXPECT_THAT(game.status().error().message, HasSubstr("more memory than the limit"));
  for (const char* name : {"m1", "models/b.ase"}) EXPECT_EQ(game.model(name)->triangle_count(), 0) << name;
  EXPECT_EQ(game.model("models/a.md5mesh")->triangle_count(), 1);
}

TEST(CatalogLimits, NestingAndSize) {
  const auto error = [](const std::string& text) { return parse_catalog("{\"a\":" + text, "").error().message; };
  const auto too_large = HasSubstr("larger or deeper");
  EXPECT_THAT(error(times(limits::catalog_nesting, "[")), too_large);
  EXPECT_THAT(error("[" + times(limits::catalog_objects, "{},")), too_large);
  EXPECT_THAT(error("[" + times(limits::catalog_values, "0,")), too_large);
  EXPECT_THAT(error("\"\\\"" + times(limits::catalog_nesting, "[") + "\"}"), HasSubstr("not a catalog"));
}

}  // namespace
}  // namespace d3map::assets
