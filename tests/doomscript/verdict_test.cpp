// What Doom 3's compiler accepts and refuses, and where we place the fault.
#include <gmock/gmock.h>

#include "doomscript/scripts.hpp"

namespace d3map::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

std::string in_main(const std::string& statements) {
  return "void main() { float f; vector v; string s; boolean b; entity e; crate c;\n" + statements + "\n}\n";
}

TEST(ScriptVerdict, AcceptsStatements) {
  for (const char* statements :
       {"s = f; s = v; s = b; b = f; f = b; e = c; c = e;", "f = v * v; v = f * v * 2; s = s + v + 1; v /= 2;",
        "f = c == e || b && !s;", "c.weight = b; c.size_x = v_y; c.open(true); c.owner.hide(); c.hide();",
        "sys.getEntity(\"a\" \"b\").hide(); sys.trigger(c); sys.println(v);", "f = thread c.open(1); thread main();",
        "if (f) { float g; } g = util::twice(util::up_z);", "f = int((f * 2)) + 0x1F + 010 + 1.5e-3f + .5;",
        "do f--; while (f); for (f = 0, b = 1; f < 2; f++) continue; eachFrame { break; }",
        "v = -'1 -2 3 4'; s++; 1 + 2;", "f = $evalint((1 << 3) / 2); e = $\"a-b\";"})
    EXPECT_THAT(errors_of(report_on(in_main(statements))), IsEmpty()) << statements;
}

struct Refusal {
  const char* text;
  const char* place;
  const char* words;
};

TEST(ScriptVerdict, RefusesStatements) {
  for (const Refusal& refusal :
       std::initializer_list<Refusal>{{"f = s;", "2:3", "a string cannot be assigned to a float"},
                                      {"f = b == 1;", "2:7", "test the boolean alone"},
                                      {"if (e && f) f++;", "2:7", "$null_entity"},
                                      {"s += s;", "2:3", "write a = a + b"},
                                      {"c.weight += 1;", "2:10", "does not work on a field"},
                                      {"c.owner = c;", "2:9", "a field that is an entity"},
                                      {"float h = v_z;", "2:11", "part of a vector"},
                                      {"f = v.x;", "2:7", "v_x"},
                                      {"f = 1 / (2 - 2);", "2:7", "by zero"},
                                      {"f = int(f * 2);", "2:11", "two pairs of brackets"},
                                      {"f = f ? 1 : 2;", "2:7", "no such operator"},
                                      {"sys.hide();", "2:5", "not of sys"},
                                      {"sys.printn(s);", "2:5", "did you mean 'println'?"},
                                      {"wait(1);", "2:1", "needs 'sys.'"},
                                      {"sys.wait();", "2:5", "takes 1 argument, not 0"},
                                      {"sys.wait(s);", "2:10", "must be a float, not a string"},
                                      {"sys.println(\")\");", "2:13", "for a bracket"},
                                      {"e.open(1);", "2:3", "a method of 'crate'"},
                                      {"e.main();", "2:3", "plain function"},
                                      {"thread sys.wait(1);", "2:12", "only a function can be a thread"},
                                      {"thread f;", "2:1", "call of a function"},
                                      {"if (f) { }", "2:8", "empty block"},
                                      {"for (;;) f++;", "2:7", "cannot be left out"},
                                      {"for (float i = 0; i < 2; i++) f = i;", "2:6", "before the loop"},
                                      {"break;", "2:1", "not inside a loop"},
                                      {"return 1;", "2:8", "must return void"},
                                      {"float wait;", "2:7", "an event of the game"},
                                      {"float v_x;", "2:7", "already the name"},
                                      {"int n = 1; n++;", "2:1", "use float"},
                                      {"$crate.hide();", "2:1", "for the type 'crate'"},
                                      {"s = \"models\\chair\";", "2:12", "backslash"},
                                      {"s = \"open;", "2:5", "closing \" is missing"},
                                      {"v = '1, 2, 3';", "2:5", "three numbers"},
                                      {"f = START_UP_ONLY;", "2:5", "not declared"}})
    EXPECT_THAT(errors_of(report_on(in_main(refusal.text))),
                ElementsAre(AllOf(StartsWith(std::string(refusal.place) + ": "), HasSubstr(refusal.words))))
        << refusal.text;
}

TEST(ScriptVerdict, AcceptsDeclarations) {
  for (const char* text :
       {"", "float a = -1, b; entity e = $door; ;", "void f(); void f(); void f() {}", "float f() { return \"1\"; }",
        "namespace a { void f(); } void a::f() {} namespace b { void f() {} } namespace a { float n; }",
        "object box : crate { float n; void init() { n++; open(weight); } }; void box::extra() { self.init(); }",
        "void f() {\nvoid crate::inside() {}\n}", "float $odd; void f() { odd = 1; }"})
    EXPECT_THAT(errors_of(report_on(text)), IsEmpty()) << text;
}

TEST(ScriptVerdict, RefusesDeclarations) {
  for (const Refusal& refusal : std::initializer_list<Refusal>{
           {"boolean b = 1;", "1:13", "cannot be given a value"},
           {"float f = 1 + 2;", "1:13", "single literal"},
           {"void f() {}\nvoid f() {}", "2:6", "defined before"},
           {"void f();", "1:6", "never gets a body"},
           {"void f(float a);\nvoid f(string a) {}", "2:6", "declared before as 'void f(float)'"},
           {"void f(float a);\nvoid f(float b) { b = 1; }", "2:19", "takes the names from the first"},
           {"void f(void) {}", "1:8", "write ()"},
           {"void f(crate c) {}\nvoid g() { f($a); }", "2:14", "not an entity"},
           {"object box : crate { ; };\nvoid f(crate c) { box b = c; }", "2:27",
            "its value is an object of type crate"},
           {"object box { string s; void f() { s++; } };", "1:35", "does not work on a string"},
           {"object crate { ; };", "1:8", "already the name of an object"},
           {"object box { };", "1:14", "without members"},
           {"entity f() { return $a; }\nvoid g() { f().hide(); }", "2:15", "store the result"},
           {"scriptEvent void fly();", "1:18", "no event 'fly'"},
           {"scriptEvent float show();", "1:19", "'void show()'"}})
    EXPECT_THAT(errors_of(report_on(refusal.text)),
                ElementsAre(AllOf(StartsWith(std::string(refusal.place) + ": "), HasSubstr(refusal.words))))
        << refusal.text;
}

TEST(ScriptRecovery, GivesEachFaultOnce) {
  const doomscript::Report report = report_on(
      "void a() {\n  sys.wait(1)\n  nothing = 1;\n  nothing = 2;\n  if (1 { sys.wait(1); } else { ; }\n  break;\n}\n");
  EXPECT_THAT(errors_of(report), ElementsAre("2:14: a ';' is missing after ')'", StartsWith("3:3: 'nothing'"),
                                             "5:9: expected ')', but found '{'", StartsWith("6:3: 'break'")));
  EXPECT_EQ(report.problems.front().error.excerpt, "  sys.wait(1)");
}

TEST(ScriptRecovery, PlacesAMissingBraceAtTheNextDeclaration) {
  EXPECT_THAT(errors_of(report_on("void a() {\n  if (1) {\n    a();\n}\nvoid b() { a(); }\nvoid c() { b(); }\n")),
              ElementsAre(StartsWith("5:1: a '}' is missing")));
  EXPECT_THAT(errors_of(report_on("void crate::a() {\n  a();\nvoid crate::b() { a(); }\nvoid crate::c() { b(); }\n")),
              ElementsAre(StartsWith("3:1: a '}' is missing")));
  EXPECT_THAT(errors_of(report_on("object box {\n  void a();\nvoid box::a() {}\nvoid box::b() { a(); }\n")),
              ElementsAre(StartsWith("3:1: a '};' is missing")));
}

TEST(ScriptRecovery, SkipsWhatAnExtraBraceLeavesOutside) {
  EXPECT_THAT(errors_of(report_on("void a() {\n  }\n  a();\n  float n = 1 + 2;\n}\nvoid b() { break; }\n")),
              ElementsAre(StartsWith("3:3: expected a declaration"), StartsWith("6:12: 'break'")));
}

TEST(ScriptTraps, AreWarnings) {
  for (const Refusal& trap : std::initializer_list<Refusal>{{"f = -f + 1;", "2:5", "'-(a + b)'"},
                                                            {"f = !f == 2;", "2:5", "'!(a == b)'"},
                                                            {"f = f && b;", "2:7", "'(x = a) && b'"},
                                                            {"if (f || b && f) f++;", "2:12", "'(a || b) && c'"},
                                                            {"do continue; while (f);", "2:4", "without testing"},
                                                            {"f = /* less */-f;", "2:15", "drops the '-'"}}) {
    const doomscript::Report report = report_on(in_main(trap.text));
    EXPECT_THAT(errors_of(report), IsEmpty()) << trap.text;
    EXPECT_THAT(warnings_of(report), ElementsAre(AllOf(StartsWith(trap.place), HasSubstr(trap.words)))) << trap.text;
  }
  EXPECT_THAT(report_on(in_main("f = -1 + f; f = -f * 2; f = -(f + 1); f = (f && b); if (f && b || !f) f++;")).problems,
              IsEmpty());
}

}  // namespace
}  // namespace d3map::test
