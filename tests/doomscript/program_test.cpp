// Programs on top of each other, the other games, and what a report lists.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <future>

#include "doomscript/scripts.hpp"

namespace d3map::test {
namespace {

using doomscript::MentionKind;
using doomscript::Program;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

Program empty_game(Profile profile) { return Program::from_declarations(profile, {}); }

TEST(ScriptProgram, SurvivesExportAndImport) {
  const doomscript::Declarations declarations = small_game().declarations();
  EXPECT_TRUE(declarations.is_complete);
  EXPECT_THAT(declarations.default_macros, ElementsAre(StartsWith("eachFrame for ("), "true 1"));
  const Program imported = Program::from_declarations(Profile::doom3, declarations);
  EXPECT_EQ(imported.declarations(), declarations);
  EXPECT_THAT(errors_of(report_on("void f(crate c) { eachFrame { c.open(util::up_x + true); }\nc.open(); }", imported)),
              ElementsAre("2:3: 'open' takes 1 argument, not 0"));
}

TEST(ScriptProgram, AnAdditionSeesTheStartUpMacrosAndAMapDoesNot) {
  const doomscript::Compilation addition =
      small_game().compile_addition("b", files_of({{"b", "float n = START_UP_ONLY;\n#define MINE 1\n"}}));
  EXPECT_THAT(addition.report.problems, IsEmpty());
  EXPECT_THAT(errors_of(report_on("void f() { n = true;\nn = MINE; }", addition.program)),
              ElementsAre(StartsWith("2:5")));
}

TEST(ScriptProgram, FindsWhatKeysName) {
  const Program program = small_game().compile("a", files_of({{"a", "object box : crate { ; };"}})).program;
  EXPECT_EQ(
      program.find_function("util::twice"),
      (doomscript::Declaration{doomscript::DeclarationKind::function, "util", "twice", "float", {{"float", "n"}}}));
  EXPECT_FALSE(program.find_function("twice"));
  EXPECT_FALSE(program.find_function("hide"));
  EXPECT_TRUE(program.find_object("box"));
  EXPECT_TRUE(program.find_method("box", "open"));
  EXPECT_FALSE(program.find_method("box", "weight"));
  EXPECT_FALSE(small_game().find_object("box"));
}

TEST(ScriptProgram, IsSharedByThreads) {
  const auto check = [] {
    return errors_of(report_on("namespace util { float more; }\nvoid crate::shut() { open(1); }"));
  };
  std::future<Lines> first = std::async(std::launch::async, check), second = std::async(std::launch::async, check);
  EXPECT_THAT(first.get(), IsEmpty());
  EXPECT_THAT(second.get(), IsEmpty());
}

TEST(ScriptProgram, AFileThatOnlyTheGameHasMakesNamesUnsure) {
  doomscript::ScriptFiles files = files_of({{"a", "#include \"stock\"\nvoid f() { from_stock(); }"}});
  files.exists = [](const std::string& path) { return path == "stock"; };
  const doomscript::Compilation result = small_game().compile("a", files);
  EXPECT_THAT(result.report.problems, IsEmpty());
  EXPECT_FALSE(result.program.is_complete());
}

TEST(ScriptWithoutGame, AcceptsWhatTheGameMayDeclare) {
  const char* const text = R"(#include "script/stock.script"
    #if STOCK_VERSION < 2
    #error "too old"
    #endif
    float limit = STOCK_LIMIT;
    STOCK_TABLE(a, b)
    object mine : stock { other field; };
    void stock::extra(other o) { self.anything(o.part.more(), "a" STOCK_TEXT, space::value); }
    void main() { other o = $a; eachFrame { break; } waitUntil(o.done) sys.unheard(NULL); })";
  for (const Profile profile : {Profile::doom3, Profile::darkmod, Profile::quake4})
    EXPECT_THAT(errors_of(report_on(text, Program::without_game(profile))), IsEmpty());
}

TEST(ScriptWithoutGame, ReportsWhatIsCertain) {
  EXPECT_THAT(errors_of(report_on("void f() { $a.hide() }\nvoid g() { float n = \"a\"; }",
                                  Program::without_game(Profile::doom3))),
              ElementsAre(StartsWith("1:21: a ';'"), StartsWith("2:22: 'n' is a float")));
}

TEST(ScriptDialects, TheDarkModDeclaresItsEventsAndMayHaveMore) {
  const doomscript::Report report = report_on(
      "scriptEvent float hide(float wrong);\nvoid f(vector v) { float h = /**/v_z; "
      "$a.setFrobable(1);\n$a.hied();\n$a.hide(1); }",
      empty_game(Profile::darkmod));
  EXPECT_THAT(errors_of(report), ElementsAre(StartsWith("4:4: 'hide' takes 0")));
  EXPECT_THAT(warnings_of(report), ElementsAre("3:4: 'hied' is no known event; did you mean 'hide'?"));
  EXPECT_EQ(report.problems.front().kind, doomscript::ProblemKind::unknown_event);
}

TEST(ScriptDialects, TheDarkModIncludesByWildcardInOrder) {
  const doomscript::Report report = report_on(
      "#include \"script/x_*.script\"\n#include \"script/none*.script\"\nvoid f() { b(); }",
      empty_game(Profile::darkmod),
      {{"script/x_a.script", "void a() {}"}, {"script/x_b.script", "void b() { a(); }"}, {"script/y.script", "?"}});
  EXPECT_THAT(report.problems, IsEmpty());
  EXPECT_THAT(report.files, ElementsAre("maps/a.script", "script/x_a.script", "script/x_b.script"));
}

TEST(ScriptDialects, OnlySyntaxIsAnErrorWhereTheCompilerIsUnknown) {
  const doomscript::Report report =
      report_on("scriptEvent void fly();\nvoid f() { sys.fly();\nfloat n = \"a\";\nn = ; }", empty_game(Profile::prey));
  EXPECT_THAT(warnings_of(report), ElementsAre(StartsWith("3:11")));
  EXPECT_THAT(errors_of(report), ElementsAre(StartsWith("4:5")));
}

TEST(ScriptReport, ListsWhatNamesSomething) {
  const std::string text = R"(#define GATE $gate
    void f(float i) {
      GATE.hide(); GATE.setSkin("worn"); $"a-b".setSkin(""); sys.trigger($null_entity);
      sys.getEntity("lamp_" + i).setName("torch"); sys.getEntity("be" "ll").setModel("smoke.prt");
      sys.setSpawnArg("name", "rat"); sys.setSpawnArg("target", "cheese");
    })";
  const doomscript::Report report = report_on(text);
  EXPECT_THAT(report.problems, IsEmpty());
  std::vector<std::pair<MentionKind, std::string>> found;
  found.reserve(report.mentions.size());
  for (const doomscript::Mention& mention : report.mentions) {
    const doomscript::Literal& name = mention.name;
    EXPECT_EQ(name.is_verbatim, text.substr(name.place.begin, name.place.end - name.place.begin) == name.text);
    EXPECT_EQ(name.is_quoted, name.text != "gate");
    found.emplace_back(mention.kind, fmt::format("{} {}{}{}{}", name.place.line, mention.key, name.text,
                                                 mention.is_computed ? "*" : "", name.is_verbatim ? "" : "!"));
  }
  using testing::Pair;
  EXPECT_THAT(found,
              ElementsAre(Pair(MentionKind::entity_variable, "1 gate"), Pair(MentionKind::skin, "3 worn"),
                          Pair(MentionKind::entity_variable, "3 a-b"), Pair(MentionKind::entity, "4 lamp_*"),
                          Pair(MentionKind::new_entity_name, "4 torch"), Pair(MentionKind::entity, "4 bell!"),
                          Pair(MentionKind::particle, "4 smoke.prt"), Pair(MentionKind::new_entity_name, "5 namerat"),
                          Pair(MentionKind::key_value, "5 targetcheese")));
}

TEST(ScriptReport, ListsDefinitions) {
  const doomscript::Report report =
      report_on("namespace a { object box { void f(entity by); }; }\nnamespace a { void box::f(entity by) {} }");
  ASSERT_EQ(report.definitions.size(), 2U);
  EXPECT_EQ(report.definitions[0].declaration.kind, doomscript::DeclarationKind::object);
  EXPECT_EQ(
      report.definitions[1].declaration,
      (doomscript::Declaration{doomscript::DeclarationKind::function, "a::box", "f", "void", {{"entity", "by"}}}));
  EXPECT_EQ(report.definitions[1].place.line, 2U);
}

TEST(ScriptReport, NamesAScriptThatCannotBeRead) {
  EXPECT_THAT(errors_of(small_game().compile("a", files_of({})).report), ElementsAre(HasSubstr("cannot be read")));
}

}  // namespace
}  // namespace d3map::test
