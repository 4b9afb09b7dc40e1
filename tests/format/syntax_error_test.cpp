#include "base/limits.hpp"
#include "support/map_text.hpp"
#include "support/matchers.hpp"
#include "support/reading.hpp"

namespace d3map::format {
namespace {

using namespace test;
using namespace std::string_literals;
using testing::HasSubstr;
using testing::StartsWith;

std::string with(std::string_view from, std::string_view to) { return replaced(every_syntax, from, to); }

TEST(SyntaxErrors, NameTheirPlaceAndCauseOnce) {
  struct Case {
    std::string text;
    std::string place;
    std::string cause;
  };
  const std::vector<Case> cases{
      {with("-64 )", "-15,75 )"), "9:9", "decimal comma"},
      {with("-64 )", "1.#QNAN )"), "9:9", "not a finite number"},
      {with("-64 )", "-inf )"), "9:9", "not a finite number"},
      {with("-64 )", "1e999 )"), "9:9", "not a valid number"},
      {with("-64 )", "1.2.3 )"), "9:9", "not a valid number"},
      {with("-64 )", "--1 )"), "9:9", "not a valid number"},
      {with("-64 )", "−64 )"), "9:9", "typographic dash"},
      {with("-64 )", ")"), "9:9", "expected a number"},
      {with("-64 )", "\0 )"s), "9:9", "zero byte"},
      {with("\"name\" \"gate\"", "\"name\" \"gate"), "21:8", "not closed"},
      {with("\"name\" \"gate\"", "“name” “gate”"), "21:1", "typographic quote"},
      {with("\"name\" \"gate\"", "origin 1 2 3"), "21:8", "a value in quotes"},
      {with("\"name\" \"gate\"", "<<<<<<< HEAD\n\"a\" \"1\"\n=======\n\"a\" \"2\"\n>>>>>>> other"), "21:1",
       "merge conflict"},
      {with("// entity 1\n", "<<<<<<< HEAD\n// entity 1\n=======\n// entity 2\n>>>>>>> x\n"), "18:1", "merge conflict"},
      {with("// entity 2\n", "/* entity 2\n"), "93:1", "never closed"},
      {with("}\n// entity 1", "// entity 1"), "18:1", "lacks its closing }"},
      {with("// entity 1", "}"), "18:1", "closes nothing"},
      {with("{\nbrushDef3", "brushDef3"), "6:1", "lacks its opening {"},
      {with("brushDef3", "brshDef3"), "7:1", "kind of primitive"},
      {with("( 3 3 0 0 0 )", "( 3 5 0 0 0 )"), "58:56", "header's size"},
      {with("( 3 3 0 0 0 )", "( 0 3 0 0 0 )"), "56:3", "width must be"},
      {with("( 3 3 0 0 0 )", "( 3 99999 0 0 0 )"), "56:5", "from 1 to 255"},
      {with("( 3 3 4 2", "( 3 3 1e9 2"), "69:7", "subdivision"},
      {with("= 0 1 2", "= 0 1 3"), "88:30", "vertex index"},
      {with("Version 2", "Version two"), "1:9", "after Version"},
      {every_syntax.substr(0, every_syntax.find("-64")), "9:8", "truncated"},
      {every_syntax.substr(0, every_syntax.find("/oak")), "9:62", "truncated"},
      {with("\"textures/demo/oak", "textures/demo/oak"), "9:79", "opening quote"},
      {"", "1:1", "empty"},
      {"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n", "1:1", "Git LFS"},
      {"\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s, "1:1", "binary"},
      {R"({"version":3,"sources":["a.js"],"mappings":"AAAA"})", "1:1", "JavaScript source map"},
      {"\xFF\xFE{\0}\0\n"s, "1:3", "UTF-16"},
  };
  for (const Case& each : cases) {
    SCOPED_TRACE(each.cause);
    const Reading reading = reading_of(each.text);
    ASSERT_EQ(reading.errors.size(), 1);
    EXPECT_THAT(to_string(reading.errors[0]), StartsWith("test.map:" + each.place + ": "));
    EXPECT_THAT(reading.errors[0].message, HasSubstr(each.cause));
    EXPECT_THAT(parse_map(each.text), FailsWith(each.cause));
  }
}

TEST(SyntaxErrors, ReadingGoesOnAtTheNextPrimitiveOrKey) {
  const Reading reading = reading_of(
      replaced(replaced(with("0.5 ) ( 0 0.02", "0,5 ) ( 0 0.02"), "( 132 4 99", "( 132 x 99"), "\"lamp\"", "\"lamp"));
  ASSERT_EQ(reading.errors.size(), 3);
  EXPECT_EQ(reading.errors[0].entity, 1);
  EXPECT_EQ(reading.errors[0].primitive, 0);
  EXPECT_THAT(reading.errors[0].excerpt, HasSubstr("0,5"));
  EXPECT_EQ(reading.errors[1].primitive, 3);
  EXPECT_EQ(reading.errors[2].entity, 2);
  EXPECT_EQ(reading.errors[2].primitive, std::nullopt);
  EXPECT_EQ(reading.map.entity(1)->child_count(), 4);
  EXPECT_EQ(reading.map.entity(2)->value("origin"), "1 2 3");
  EXPECT_FALSE(scene::record(*reading.map.entity(0)).damaged);
  EXPECT_TRUE(scene::record(*reading.map.entity(1)).damaged);
}

TEST(SyntaxErrors, AMapCutAnywhereInsideAnEntityIsRefused) {
  const std::size_t begin = every_syntax.find("// entity 1\n{") + 13, end = every_syntax.find("}\n// entity 2");
  for (std::size_t size = begin; size <= end; ++size) ASSERT_FALSE(parse_map(every_syntax.substr(0, size))) << size;
}

TEST(SyntaxErrors, HaveLimits) {
  std::string broken = "Version 2\n";
  for (int i = 0; i < 500; ++i) broken += "{\n\"a\" \"b\n}\n";
  EXPECT_EQ(reading_of(broken).errors.size(), limits::syntax_errors);
  const auto brush_of = [](std::size_t faces) {
    return world_text(brush_text(std::vector(faces, Plane{{1, 0, 0}, 0})));
  };
  EXPECT_THAT(parse_map(brush_of(limits::faces_per_brush)), Succeeds());
  EXPECT_THAT(parse_map(brush_of(limits::faces_per_brush + 1)), FailsWith("more than the limit of 1024 faces"));
}

}  // namespace
}  // namespace d3map::format
