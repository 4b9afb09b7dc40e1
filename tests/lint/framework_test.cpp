#include "lint/baseline.hpp"
#include "rule_cases.hpp"
#include "support/matchers.hpp"
#include "support/random.hpp"

namespace d3map::test {
namespace {

TEST(Registry, EveryRuleIsDocumented) {
  const lint::Registry registry;
  for (const lint::Rule& rule : registry.rules()) {
    EXPECT_FALSE(rule.summary.empty() || rule.why.empty() || rule.remedy.empty()) << rule.id;
    EXPECT_EQ(rule.fix == FixKind::none, rule.fix_summary.empty()) << rule.id;
  }
}

TEST(Registry, RefusesIdsThatAreTakenOrMalformed) {
  lint::Registry registry;
  EXPECT_THAT(registry.add("Mine", {{.id = "syntax"}}), FailsWith("already"));
  EXPECT_THAT(registry.add("Mine", {{.id = "My Rule"}}), FailsWith("lower-case"));
  EXPECT_THAT(registry.add("Mine", {{.id = "my-rule"}}), Succeeds());
}

TEST(Plan, LaterChoicesWin) {
  const config::Settings settings{
      .rule_choices = {
          {.ignore = {{"bind-*"}}, .levels = {{{"target-missing"}, {"error"}}, {{"key-empty"}, {"off"}}}}}};
  const lint::Registry registry;
  const Result<lint::Plan> plan = lint::make_plan(registry, settings, {.extend_select = {{"bind-self"}}});
  const auto severity = [&](std::string_view id) { return plan->severity_of(*registry.find(id)); };
  EXPECT_EQ(severity("target-missing"), Severity::error);
  EXPECT_EQ(severity("bind-self"), Severity::error);
  for (const char* off : {"bind-cycle", "key-empty", "value-empty"}) EXPECT_FALSE(severity(off)) << off;
  EXPECT_THAT(lint::make_plan(registry, {}, {.ignore = {{"bind-slef"}}}), FailsWith("did you mean \"bind-self\"?"));
}

TEST(Check, LocatesAFindingInTheTextAndInTheWorld) {
  const std::string map = world_text() + brush_model("a", box_text(cube) + box_text({Vec3(0), Vec3(8, 8, 0)}));
  const Linted linted("brush-degenerate", map);
  const Finding& finding = linted.findings().at(0);
  EXPECT_EQ(finding.entity, 1U);
  EXPECT_EQ(finding.primitive, 1U);
  EXPECT_EQ(finding.line, parsed(map).primitive(1, 1)->location().line);
  EXPECT_EQ(finding.name, "a");
  EXPECT_EQ(finding.position, Vec3(5, 6, 3));
}

TEST(Check, AKeySuppressesFindingsOnItsEntityOnly) {
  const Linted linted("target-missing, bind-missing, player-start-missing",
                      thing("worldspawn", "", {{"d3lint_ignore", "player-start-missing bind-missing"}}) +
                          prop("a", {{"target", "x"}, {"bind", "x"}, {"d3lint_ignore", "target-*"}}));
  ASSERT_EQ(linted.findings().size(), 1U);
  EXPECT_EQ(linted.findings()[0].rule, "bind-missing");
  EXPECT_EQ(linted.report().suppressed, 2U);
}

TEST(Check, ASyntaxErrorHasNoFalseFollowers) {
  const Linted linted("syntax, name*, target-missing, classname-missing, origin-missing",
                      world_text() + prop("a", {{"target", "b"}}) + "{\n\"classname\" \"light\n\"name\" \"b\"\n}\n");
  ASSERT_EQ(linted.findings().size(), 1U);
  EXPECT_EQ(linted.findings()[0].rule, "syntax");
  EXPECT_EQ(linted.report().skipped.at(0).reason, "needs a map without syntax errors");
}

std::string fixed(const std::string& text, FixKind allowed = FixKind::safe) {
  Level level = level_of(format::read_leniently(base::Bytes(text), "test.map"), std::make_shared<assets::Game>());
  EXPECT_THAT(fix_level(level, allowed, {.extend_select = {"path-backslash", "brush-redundant-plane"}}), Succeeds());
  return map_bytes(level.map());
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(Fix, MendsKeysAndNames) {
  const std::string world = world_text();
  EXPECT_EQ(fixed(world + prop("gate") + prop("a", {{"target", "x"}, {"target", "GATE"}, {"model", "a\\b.lwo"}})),
            world + prop("gate") + prop("a", {{"target", "gate"}, {"model", "a/b.lwo"}}));
  EXPECT_EQ(fixed(world + prop("a", {{"target", "a_1"}}) + brush_model("a")),
            world + prop("a", {{"target", "a_1"}}) + brush_model("a_2"));
  EXPECT_EQ(fixed(world + prop("a") + thing("func_static", "a", {}, box_text(cube))),
            world + prop("a") + brush_model("a_1"));
  EXPECT_EQ(fixed(world + thing(" light", "")), world + thing("light", "light_1"));
  EXPECT_EQ(fixed(world + thing("func_static", "", {{"model", "gate"}}, box_text(cube))),
            world + thing("func_static", "", {{"model", "gate"}, {"name", "gate"}}, box_text(cube)));
}

TEST(Fix, MendsOneBrushInSeveralWays) {
  std::vector<Plane> planes = box_planes(cube);
  planes.insert(planes.end(), {planes[1], {{1, 0, 0}, -99}, planes[2]});
  const std::string faulty =
      replaced(replaced(brush_text(planes), "( 1 0 0 -8 )", "( +1 0 0 -8E0 )"), "( 0 1 0 -8", "( 0 1 0 -08");
  EXPECT_EQ(fixed(world_text(faulty)), world_text(box_text(cube)));
}

TEST(Fix, RespellsOnlyNumbersWithOneMeaning) {
  const std::string clean = world_text(box_text(cube)), octal = replaced(clean, "( 1 0 0 -8 )", "( 1 0 0 -010f )");
  EXPECT_EQ(fixed(replaced(clean, "( 1 0 0 -8 )", "( 1f 0 0 -8.0u )")), clean);
  EXPECT_EQ(fixed(octal), octal);
}

TEST(Fix, DeletesOnlyWhenAllowed) {
  const std::string clean = world_text(box_text(cube)) + prop("a");
  const std::string faulty =
      world_text(box_text(cube) + box_text(cube) + box_text({Vec3(1), Vec3(0)})) + prop("a") + prop("b");
  EXPECT_EQ(fixed(faulty), faulty);
  EXPECT_EQ(fixed(faulty, FixKind::unsafe), clean);
  const std::string needed = clean + prop("b") + prop("c", {{"bind", "b"}});
  EXPECT_EQ(fixed(needed, FixKind::unsafe), needed);
}

TEST(Fix, NeverMakesAFatalLinkOrTouchesABrokenMap) {
  const std::string self = world_text() + prop("a", {{"target", "A"}});
  EXPECT_EQ(fixed(self), self);
  const std::string broken = world_text() + prop("a") + prop("a") + "{\n\"open";
  EXPECT_EQ(fixed(broken), broken);
}

TEST(Fix, ASecondRunChangesNothing) {
  Random random(7);
  const std::vector<std::string> names{"", "a", "A", "b", "a_1", "light_1"},
      classes{"light", "func_static", "func_statc"}, keys{"target", "Target", "bind", "model", "name", ""};
  for (int round = 0; round < 150; ++round) {
    std::string text = world_text();
    for (std::size_t entities = random.below(7); entities > 0; --entities) {
      Keys pairs;
      for (std::size_t count = random.below(4); count > 0; --count)
        pairs.push_back({random.pick(keys), random.pick(names)});
      std::string primitives;
      for (std::size_t count = random.below(3); count > 0; --count) primitives += box_text(cube);
      const std::string classname = random.pick(classes);
      text += thing(classname, random.pick(names), pairs, primitives);
    }
    for (const FixKind allowed : {FixKind::safe, FixKind::unsafe}) {
      const std::string once = fixed(text, allowed);
      ASSERT_EQ(fixed(once, allowed), once) << text;
      ASSERT_THAT(findings_of("name-duplicate, name-missing, key-duplicate", once), IsEmpty()) << text;
    }
  }
}

std::vector<std::string> left_by(const lint::Baseline& baseline, const std::string& path, const std::string& map) {
  const Linted linted("target-missing, brush-degenerate, player-start-missing", map);
  const std::vector<bool> known = baseline.accepts(path, linted.findings());
  std::vector<std::string> left;
  for (std::size_t i = 0; i < known.size(); ++i)
    if (!known[i]) left.push_back(linted.findings()[i].rule + ' ' + linted.findings()[i].name);
  return left;
}

const std::string flat = box_text({Vec3(0), Vec3(8, 8, 0)});
const std::string accepted = world_text(flat) + prop("a", {{"target", "gone"}});

lint::Baseline version_one() {
  return *lint::Baseline::parse(base::Bytes(read_text(project_path("tests/lint/data/baseline-1.json"))), "");
}

TEST(Baseline, VersionOneIsWrittenAndReadAsEver) {
  const Linted linted("target-missing, brush-degenerate, player-start-missing", accepted);
  lint::Baseline baseline;
  baseline.record("maps/a.map", linted.findings());
  EXPECT_EQ(baseline.to_json(), read_text(project_path("tests/lint/data/baseline-1.json")));
  EXPECT_THAT(left_by(version_one(), "maps/a.map", accepted), IsEmpty());
}

TEST(Baseline, SurvivesRenumberingAndHidesNothingNew) {
  const std::string edited = world_text(box_text(cube) + flat + flat) + prop("new", {{"target", "gone"}}) +
                             prop("a", {{"skin", "x"}, {"target0", "gone"}, {"target1", "lost"}});
  EXPECT_THAT(left_by(version_one(), "maps/a.map", edited),
              ElementsAre("brush-degenerate ", "target-missing new", "target-missing a"));
}

TEST(Baseline, FollowsARenamedMapButNoStranger) {
  EXPECT_THAT(left_by(version_one(), "maps/a_v2.map", accepted), IsEmpty());
  EXPECT_THAT(left_by(version_one(), "maps/other.map", world_text()), ElementsAre("player-start-missing "));
}

TEST(Baseline, SaysWhatIsWrongWithAFile) {
  const auto parse = [](std::string_view text) { return lint::Baseline::parse(base::Bytes(text), "b.json"); };
  EXPECT_THAT(parse("[]"), FailsWith("not a baseline"));
  EXPECT_THAT(parse("{\n<<<<<<< HEAD\n"), FailsWith("b.json:2:1: the baseline is damaged: it holds a merge conflict"));
  EXPECT_THAT(parse(R"({"format": "d3lint-baseline", "schema": 2})"), FailsWith("version 2"));
  EXPECT_THAT(parse(R"({"format": "d3lint-baseline", "schema": 1, "maps": 3})"), FailsWith("wrong type"));
}

}  // namespace
}  // namespace d3map::test
