#include "base/text.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/escape.hpp"
#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/source_text.hpp"
#include "base/suggest.hpp"
#include "base/word_scan.hpp"
#include "support/random.hpp"

namespace d3map::base {
namespace {

using namespace std::string_literals;

TEST(Text, CanonicalNamesAreCutAtTheLastDot) {
  EXPECT_EQ(canonical_name("Textures\\A.tga"), "textures/a");
  EXPECT_EQ(canonical_name("v1.2/wall"), "v1");
}

TEST(Text, GlobsIgnoreCase) {
  EXPECT_TRUE(matches_glob("ATDM:loot_crown", "atdm:*_cr?wn"));
  EXPECT_TRUE(matches_glob("", "**"));
  EXPECT_TRUE(matches_glob("aab", "*ab"));
  EXPECT_FALSE(matches_glob("light_1", "light"));
  EXPECT_FALSE(matches_glob(std::string(200, 'a'), "*a*a*a*a*a*a*a*a*b"));
}

TEST(Text, TheVectorSearchAgreesWithThePortableOne) {
  test::Random random(3);
  for (int round = 0; round < 2000; ++round) {
    std::string text(random.below(70), ' ');
    for (char& c : text) c = static_cast<char>(random.below(256));
    const Bytes bytes(text);
    ASSERT_EQ(find_or_control(bytes.view().begin(), '"'), find_or_control_portably(bytes.view().begin(), '"'));
  }
}

TEST(Suggest, CountsEachKindOfEditOnce) {
  EXPECT_EQ(edit_distance("func_static", "FUNC_STATIC", 3), 0);
  EXPECT_EQ(edit_distance("func_statc", "func_static", 3), 1);
  EXPECT_EQ(edit_distance("lihgt", "light", 3), 1);
  EXPECT_EQ(edit_distance("kitten", "sitting", 3), 3);
  EXPECT_EQ(edit_distance("kitten", "sitting", 1), 2);
}

TEST(Suggest, PicksTheNearestWhateverTheOrder) {
  EXPECT_EQ(nearest_name("door_3", std::array{"door_2", "door_1", "floor_3"}), "door_1");
  EXPECT_EQ(nearest_name("door_3", std::array{"floor_3", "door_1", "door_2"}), "door_1");
  EXPECT_EQ(nearest_name("door_3", std::array{"window"}), std::nullopt);
}

TEST(Encoding, KeepsUtf8AndReadsOtherBytesAsWindows1252) {
  EXPECT_EQ(to_valid_utf8("Zoë 日本"), "Zoë 日本");
  EXPECT_EQ(to_valid_utf8("Zo\xEB \x80"), "Zoë €");
  EXPECT_EQ(to_valid_utf8("\xC0\xAF"), "À¯");   // an overlong slash
  EXPECT_FALSE(is_valid_utf8("\xED\xA0\x80"));  // a surrogate
}

TEST(Encoding, AnyUtf16SurvivesTheRoundTrip) {
  test::Random random(1);
  for (int round = 0; round < 500; ++round) {
    std::string bytes;
    for (int i = 0; i < 12; ++i)
      bytes += static_cast<char>(random.one_in(2) ? 0xD8 + random.below(8) : random.below(256));
    for (const Encoding encoding : {Encoding::utf16_little_endian, Encoding::utf16_big_endian})
      ASSERT_EQ(utf8_to_utf16(utf16_to_utf8(bytes, encoding), encoding), bytes);
  }
}

TEST(Escape, TerminalTextCannotMoveTheCursorOrReorder) {
  EXPECT_EQ(escape_for_terminal("a\x1b[2J\r\n\xC2\x9B\xE2\x80\xA8é"), "a\\x1b[2J\\x0d\\x0a\\x9b\\u2028é");
}

TEST(Escape, MarkupStaysText) { EXPECT_EQ(escape_for_markup("</a b='\"&\x01"), "&lt;/a b=&#39;&quot;&amp;\uFFFD"); }

TEST(Escape, CsvDisarmsFormulasButNotNumbers) {
  EXPECT_EQ(escape_for_csv("=cmd|'/c calc'"), "'=cmd|'/c calc'");
  EXPECT_EQ(escape_for_csv("-1+1"), "'-1+1");
  EXPECT_EQ(escape_for_csv("-16 -8.5 0"), "-16 -8.5 0");
  EXPECT_EQ(escape_for_csv("a,\"b\""), "\"a,\"\"b\"\"\"");
}

TEST(Numbers, ReadsAsTheCLibraryDoes) {
  EXPECT_EQ(leading_number(" +1.5abc"), 1.5);
  EXPECT_EQ(leading_number("true"), 0);
  EXPECT_EQ(leading_number("nan"), 0);
  EXPECT_EQ(leading_integer("-12.9"), -12);
  EXPECT_EQ(leading_integer("99999999999999999999999"), std::numeric_limits<int>::max());
  EXPECT_EQ(whole_number("1,5"), std::nullopt);
}

TEST(Numbers, WritesTheShortestSpellingThatEnginesTake) {
  EXPECT_EQ(format_number(-64), "-64");
  EXPECT_EQ(format_number(0.1), "0.1");
  EXPECT_EQ(format_number(100000), "100000");
  EXPECT_EQ(format_number(5e9), "5e+09");
  EXPECT_EQ(format_number(-0.0), "-0");
  test::Random random(2);
  for (int round = 0; round < 2000; ++round) {
    const double value = random.between(-1, 1) * std::pow(10, random.between(-20, 20));
    ASSERT_EQ(whole_number(format_number(value)), value);
  }
}

TEST(Json, IsValidWhateverTheBytes) {
  const Json value{{"Zo\xEB", "\"\\\x01\xFF\0"s}, {"list", {1.5, -2, 3U}}, {"none", nullptr}, {"nan", std::nan("")}};
  const Json expected{{"Zoë", "\"\\\x01ÿ\0"s}, {"list", {1.5, -2, 3}}, {"none", nullptr}, {"nan", nullptr}};
  EXPECT_EQ(Json::parse(format_json(value)), expected);
  EXPECT_EQ(format_json({{"a", {{"b", {1, 2}}}}}), "{\n  \"a\": {\"b\": [1, 2]}\n}");
}

TEST(SourceText, CountsLinesAndCharacters) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const SourceText source(Bytes(std::string("\xEF\xBB\xBFone").append(end).append("é two").append(end)), "a.map");
    const Error error = source.error_at(source.text().data() + source.text().find("two"), "why");
    EXPECT_EQ(to_string(error), "a.map:2:3: why");
    EXPECT_EQ(error.excerpt, "é two");
    EXPECT_EQ(error.excerpt_offset, 3);
    EXPECT_EQ(source.position(source.start()).column, 1);
    EXPECT_EQ(source.line_end(), end);
  }
}

TEST(SourceText, ShowsOnlyPartOfALongLine) {
  const SourceText source(Bytes(std::string(9000, 'a') + 'b' + std::string(9000, 'a')), "");
  const Error error = source.error_at(source.text().data() + 9000, "why");
  EXPECT_EQ(error.column, 9001);
  EXPECT_LT(error.excerpt.size(), 300);
  EXPECT_EQ(error.excerpt[error.excerpt_offset], 'b');
}

}  // namespace
}  // namespace d3map::base
