#include <gmock/gmock.h>

#include "base/encoding.hpp"
#include "doomscript/scripts.hpp"

namespace d3map::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

Lines strings_of(const std::string& text) {
  const doomscript::Report report = report_on(text);
  EXPECT_THAT(errors_of(report), IsEmpty());
  Lines texts;
  texts.reserve(report.strings.size());
  for (const doomscript::Literal& literal : report.strings) texts.push_back(literal.text);
  return texts;
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

TEST(ScriptMacros, PasteQuoteAndContinue) {
  EXPECT_THAT(strings_of("#define NAMED(a, n) string a ## n = \\\n #a \"\\x21\";\nNAMED(lamp, 2)\nvoid f() { lamp2; }"),
              ElementsAre("lamp!"));
}

TEST(ScriptMacros, ChooseBranches) {
  EXPECT_THAT(
      strings_of("#define N 2\n#if N * 2 == 5 || !defined(N)\nstring a = \"a\";\n#elif N << 1 == 4\n"
                 "string b = \"b\";\n#else\nstring c = \"c\";\n#endif\n#undef N\n#ifndef N\nstring d = \"d\";\n#endif"),
      ElementsAre("b", "d"));
}

TEST(ScriptMacros, FaultsAreErrors) {
  EXPECT_THAT(errors_of(report_on("#endif\n#if NONE\n#endif\n#if 1 / 0\n#endif\n#error \"stop\"\n#defin A\n")),
              ElementsAre(StartsWith("1:2: #endif has no #if"), StartsWith("2:5: 'NONE'"), HasSubstr("by zero"),
                          "6:2: #error 'stop'", StartsWith("7:2: the game has no directive")));
}

TEST(ScriptMacros, AFaultInOneIsPlacedAtItsUse) {
  EXPECT_THAT(errors_of(report_on("#define NAP sys.wait()\nvoid f() {\n  NAP;\n}")), ElementsAre(StartsWith("3:3: ")));
}

TEST(ScriptIncludes, AreListedAndKeepTheirOwnPositions) {
  const doomscript::Report report =
      report_on("#include \"script/b.script\"\n#include \"c.script\"\nvoid g() { lost(); }", small_game(),
                {{"script/b.script", "\nvoid f() { break; }"}});
  EXPECT_THAT(errors_of(report),
              ElementsAre(StartsWith("script/b.script:2:12: "), StartsWith("2:10: the included file")));
  ASSERT_EQ(report.includes.size(), 2U);
  EXPECT_EQ(report.includes[0].path, "script/b.script");
  EXPECT_TRUE(report.includes[0].is_found);
  EXPECT_FALSE(report.includes[1].is_found);
}

TEST(ScriptIncludes, CannotCrossBraces) {
  const ScriptTexts others{{"open", "void f() {\n  f();\n"}, {"whole", "float n;"}};
  EXPECT_THAT(errors_of(report_on("#include \"open\"\nvoid g() { f(); }", small_game(), others)),
              ElementsAre(StartsWith("open:2:6: the file ends inside")));
  EXPECT_THAT(errors_of(report_on("namespace a {\n#include \"whole\"\nfloat m;\n}", small_game(), others)),
              ElementsAre(HasSubstr("inside braces")));
}

TEST(ScriptEncodings, DoNotMoveNames) {
  const std::string text = "// caf\xE9\r\nvoid f() {\r\n  $door.hide();\r\n}\r\n";
  for (const std::string& bytes : {text, "\xEF\xBB\xBF" + text}) {
    const doomscript::Report report = report_on(bytes);
    EXPECT_THAT(report.problems, IsEmpty());
    const doomscript::Place place = report.mentions.at(0).name.place;
    EXPECT_EQ(bytes.substr(place.begin, place.end - place.begin), "door");
    EXPECT_EQ(std::pair(place.line, place.column), std::pair(3U, 4U));
  }
}

TEST(ScriptEncodings, ThatTheGameCannotReadAreNamed) {
  const std::string bytes =
      base::utf8_to_utf16("\xEF\xBB\xBF// \xF0\x9F\x9A\xAA\nentity e = $ab;", base::Encoding::utf16_little_endian);
  const doomscript::Report report = report_on(bytes);
  EXPECT_THAT(errors_of(report), ElementsAre(HasSubstr("UTF-16")));
  const doomscript::Place place = report.mentions.at(0).name.place;
  EXPECT_EQ(bytes.substr(place.begin, place.end - place.begin), std::string("a\0b\0", 4));
  EXPECT_THAT(warnings_of(report_on("// one\rvoid f() {}\r")), ElementsAre(HasSubstr("CR alone")));
}

TEST(ScriptLimits, EndTheCheck) {
  const auto expect_limit = [](const std::string& text, const char* words, ScriptTexts others = {}) {
    const doomscript::Report report = report_on(text, small_game(), std::move(others));
    EXPECT_THAT(errors_of(report), Contains(HasSubstr(words)));
    EXPECT_EQ(report.problems.back().kind, doomscript::ProblemKind::over_limit);
  };
  expect_limit("#define A B\n#define B A\nA", "without end");
  expect_limit("#define A(x) x\n" + repeated("A(", 1000), "nested more than 200");
  for (const char* opener : {"(", "{", "!", "if (1) ", "1 = "})
    expect_limit("void f() { " + repeated(opener, 1000), "nested more than 200");
  expect_limit(repeated("namespace a {", 1000), "nested more than 200");
  expect_limit("void f() {\n" + repeated("break;\n", 200), "more than 100 errors");
  expect_limit(repeated("#include \"b\"\n", 10'001), "more than 10000 includes", {{"b", ""}});
  expect_limit(std::string((32 << 20) + 1, ' '), "larger than 32 MiB");
  ScriptTexts chain;
  for (int i = 0; i < 70; ++i) chain[std::to_string(i)] = "#include \"" + std::to_string(i + 1) + "\"\n";
  expect_limit("#include \"0\"", "more than 64 deep", chain);
}

TEST(ScriptLimits, AllowLongChains) {
  EXPECT_THAT(report_on("void f() { " + repeated("if (1) f(); else ", 500) + repeated("1 + ", 500) + "1; }").problems,
              IsEmpty());
}

}  // namespace
}  // namespace d3map::test
