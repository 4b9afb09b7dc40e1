// Files as people really save them: each reads like the clean one, comes back byte for byte, and has its quirk noted.
#include "base/encoding.hpp"
#include "support/map_text.hpp"
#include "support/matchers.hpp"
#include "support/random.hpp"
#include "support/reading.hpp"

namespace d3map::format {
namespace {

using namespace test;
using enum QuirkKind;

struct Form {
  std::string name;
  std::string text;
  std::optional<QuirkKind> quirk;
};

std::string without_comments(std::string text) {
  for (std::size_t at = text.find("// "); at != std::string::npos; at = text.find("// ", at))
    text.erase(at, text.find('\n', at) + 1 - at);
  return text;
}

std::vector<Form> forms() {
  const std::string& clean = every_syntax;
  const std::string mark(base::byte_order_mark);
  const auto with = [&](std::string_view from, std::string_view to) { return replaced(clean, from, to); };
  return {
      {"CR LF", with("\n", "\r\n"), {}},
      {"CR CR LF", with("\n", "\r\r\n"), {}},
      {"CR", with("\n", "\r"), lone_carriage_return},
      {"one CR", with("// entity 1\n", "// entity 1\r"), lone_carriage_return},
      {"no final line end", clean.substr(0, clean.size() - 1), {}},
      {"Ctrl-Z", clean + "\x1A", {}},
      {"zero padding", clean + std::string(3, '\0'), trailing_nul},
      {"BOM", mark + clean, byte_order_mark},
      {"UTF-16 LE", base::utf8_to_utf16(mark + clean, base::Encoding::utf16_little_endian), utf16},
      {"UTF-16 BE without a BOM", base::utf8_to_utf16(clean, base::Encoding::utf16_big_endian), utf16},
      {"Latin-1 comment", with("// entity 1", "// Zo\xEB"), {}},
      {"no-break spaces", with(") (", ")\xC2\xA0("), odd_blank},
      {"header comment", "\n// my map\n\n" + clean, {}},
      {"lower-case header", with("Version", "version"), version_spelling},
      {"header on two lines", with("Version 2", "Version\n2"), version_on_next_line},
      {"tabs", replaced(with("\n", " \t\n\t"), "\" \"", "\"\t\""), {}},
      {"tight brackets", replaced(with("( ", "("), " )", ")"), {}},
      {"no comments", without_comments(clean), {}},
      {"comments everywhere", replaced(with(" ) (", " /* 1 } \" */ ) ("), "0 0 0\n", "0 0 0 // -1 {\n"), {}},
      {"tight comment", with("// entity 1\n{", "/* 1 */{"), byte_after_comment},
      {"commented-out entity", with("// entity 1\n", "/*\n{\n\"classname\" \"x\"\n{\nbrushDef3\n*/\n"), {}},
      {"TrenchBroom comment", with("// entity 1", "; entity 1"), semicolon_comment},
      {"one line", replaced(without_comments(clean), "\n", " "), {}},
      {"no flags", with("\" 0 0 0\n", "\"\n"), face_flags_missing},
      {"no flags before a brace", with("\" 0 0 0\n}", "\" }"), token_after_face},
      {"negative flags", with("\" 0 0 0\n", "\" 0 0 -1\n"), face_flags_misread},
      {"capital exponent", with("e-07", "E-07"), number_refused},
      {"suffixes", with("( 0 1 0 -8 )", "( 0uL 1.0f 0.0l -8l )"), {}},
      {"float suffix on an integer", with("( 0 1 0 -8 )", "( 0 1f 0 -8 )"), number_refused},
      {"integer suffix on a float", with("( 0 1 0 -8 )", "( 0 1.0u 0 -8 )"), number_refused},
      {"octal", with("( 0 1 0 -8 )", "( 0 1 0 -010 )"), number_in_other_base},
      {"value on its own line", with("\"name\" \"gate\"", "\"name\"\n\"gate\""), value_on_next_line},
      {"material on its own line", with(") \"textures/demo/oak\"", ")\n\"textures/demo/oak\""), material_on_next_line},
      {"key after the last face", with("0 0 0\n}\n}\n}", "0 0 0\n\"a\" \"b\"\n}\n}\n}"), key_ends_brush},
  };
}

std::vector<QuirkKind> quirks_of(const Reading& reading) {
  std::vector<QuirkKind> kinds;
  for (const Quirk& quirk : reading.quirks)
    if (quirk.kind != face_flags && quirk.kind != classic_faces && quirk.kind != valve_faces && quirk.kind != mesh &&
        std::find(kinds.begin(), kinds.end(), quirk.kind) == kinds.end())
      kinds.push_back(quirk.kind);
  return kinds;
}

TEST(SavedForms, ReadLikeTheCleanFileAndAreWrittenBackUnchanged) {
  const std::string expected = describe(parsed(every_syntax));
  for (const Form& form : forms()) {
    SCOPED_TRACE(form.name);
    const Reading reading = reading_of(form.text);
    ASSERT_TRUE(reading.errors.empty()) << to_string(reading.errors.front());
    EXPECT_EQ(describe(reading.map), expected);
    EXPECT_EQ(map_bytes(reading.map), form.text);
    EXPECT_EQ(quirks_of(reading), form.quirk ? std::vector{*form.quirk} : std::vector<QuirkKind>());
  }
}

TEST(SavedForms, SurviveEdits) {
  const auto edit = [](Map& map) {
    const Entity added = map.create_entity();
    return map.set_key(added, "name", "new") && map.insert(added, map.entity(0)) &&
           map.set_key(*map.entity(2), "skin", "red") && map.remove(*map.primitive(2, 1)) &&
           map.reparent(*map.primitive(2, 0), *map.entity(3)) && map.remove_key(*map.entity(3), "name") &&
           map.insert(map.create_entity());
  };
  Map clean = parsed(every_syntax);
  ASSERT_TRUE(edit(clean));
  for (const Form& form : forms()) {
    Map map = parsed(form.text);
    ASSERT_TRUE(edit(map)) << form.name;
    EXPECT_EQ(describe(parsed(map_bytes(map))), describe(clean)) << form.name;
  }
}

TEST(Quirks, DependOnTheProfile) {
  const auto verdict = [](const std::string& text, QuirkKind kind, Profile profile) -> std::optional<Consequence> {
    Reading reading = reading_of(text);
    reading.map.set_profile(profile);
    const auto quirk = std::find_if(reading.quirks.begin(), reading.quirks.end(),
                                    [&](const Quirk& each) { return each.kind == kind; });
    if (quirk == reading.quirks.end()) throw std::runtime_error("the quirk was not noted");
    const std::optional<EngineVerdict> found = engine_verdict(*quirk);
    return found ? std::optional(found->consequence) : std::nullopt;
  };
  const std::string version3 = replaced(every_syntax, "Version 2", "Version 3");
  EXPECT_EQ(verdict(version3, face_flags, Profile::quake4), Consequence::refused);
  EXPECT_EQ(verdict(version3, face_flags, Profile::bfg), std::nullopt);
  EXPECT_EQ(verdict(every_syntax, face_flags, Profile::quake4), std::nullopt);
  EXPECT_EQ(verdict(every_syntax, valve_faces, Profile::doom3), Consequence::refused);
  EXPECT_EQ(verdict(every_syntax, valve_faces, Profile::bfg), std::nullopt);
  EXPECT_EQ(verdict(every_syntax, classic_faces, Profile::doom3), Consequence::misread);
  EXPECT_EQ(verdict(every_syntax, classic_faces, Profile::bfg), Consequence::refused);
  EXPECT_EQ(verdict("/**/{}", byte_after_comment, Profile::darkmod), std::nullopt);
  EXPECT_EQ(verdict("{\n\"a\" \"b\\\"c\"\n}", escaped_quote, Profile::darkmod), Consequence::refused);
  EXPECT_EQ(verdict("{\n\"a\"\n\"b\" \"c\"\n}", value_missing, Profile::doom3), Consequence::misread);
  EXPECT_EQ(verdict(entity_text({}, box_text({Vec3(0), Vec3(8)})), material_prefix_doubled, Profile::doom3),
            Consequence::misread);
}

std::string outcome(const Reading& reading) {
  std::string text = describe(reading.map);
  for (const Error& error : reading.errors) text += to_string(error) + '\n';
  for (const Quirk& quirk : reading.quirks)
    text += std::to_string(static_cast<int>(quirk.kind)) + ' ' + std::to_string(quirk.node.id()) + ' ' +
            std::string(quirk.text) + '\n';
  return text;
}

TEST(Sections, GiveTheSameReadingAsOnePass) {
  for (const Form& form : forms())
    for (const std::size_t section_bytes : {16U, 100U, 700U})
      ASSERT_EQ(outcome(reading_of(form.text, section_bytes)), outcome(reading_of(form.text))) << form.name;
}

TEST(Sections, AgreeOnDamagedTextAndLoseNoByteOfIt) {
  Random random(1);
  const std::array pieces{"{", "}", "\"", "/*", "*/", "//",      "\n",        "(", ")", " ",
                          "-", ".", "e",  "0",  "\\", "<<<<<<<", "brushDef3", ";", "'"};
  for (int round = 0; round < 1500; ++round) {
    std::string text = every_syntax;
    for (std::size_t edits = 1 + random.below(3); edits > 0; --edits)
      text.replace(random.below(text.size()), random.below(4), random.pick(pieces));
    const Reading whole = reading_of(text);
    ASSERT_EQ(outcome(reading_of(text, 64)), outcome(whole)) << text;
    ASSERT_EQ(map_bytes(whole.map), text);
  }
}

}  // namespace
}  // namespace d3map::format
