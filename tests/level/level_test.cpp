// The public API, as a program uses it.
#include <gmock/gmock.h>

#include "d3map/convert.hpp"
#include "d3map/lint.hpp"
#include "d3map/measure.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/map_text.hpp"
#include "support/matchers.hpp"

namespace d3map::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

class Mission : public testing::Test {
 protected:
  static std::string room(const std::string& more = {}) {
    return world_text(room_text({Vec3(-128), Vec3(128)})) +
           entity_text({{"classname", "info_player_start"}, {"name", "start"}, {"origin", "0 0 0"}}) + more;
  }
  static std::string aiming_at(const std::string& target) {
    return entity_text({{"classname", "trigger_relay"}, {"name", "relay"}, {"origin", "8 0 0"}, {"target", target}});
  }
  Level load(const std::string& path, ProjectOptions options = {}) const {
    const Project project = *Project::open(std::move(options));
    return *project.load(project.find_maps({folder_ / path}).at(0));
  }

  TemporaryFolder folder_;
};

TEST_F(Mission, ResultsOutliveTheLevelAndTheProject) {
  write_pk4(folder_ / "m.pk4", {{"maps/a.map", room(aiming_at("gone"))}});
  const LintReport report = *check_level(load("m.pk4"));
  const Statistics statistics = *measure_level(load("m.pk4"), true);
  const BoundsReport bounds = *bound_level(load("m.pk4"), {.depth = BoundsOptions::Depth::entity});
  ASSERT_THAT(report.findings, ElementsAre(Field(&Finding::rule, "target-missing")));
  EXPECT_EQ(report.findings[0].path, folder_ / "m.pk4/maps/a.map");
  EXPECT_EQ(report.findings[0].name, "relay");
  EXPECT_THAT(report.rules, ElementsAre(Field(&RuleInfo::id, "target-missing")));
  EXPECT_EQ(statistics.classnames.at("trigger_relay"), 1U);
  EXPECT_EQ(statistics.world->areas.at(0).entities, 2U);
  EXPECT_EQ(bounds.nodes.at(2).name, "relay");
}

TEST_F(Mission, WhatIsDerivedFollowsAnEdit) {
  folder_.write("a.map", room());
  Level level = load("a.map");
  EXPECT_EQ(world_of(level)->verdict, Verdict::sealed);
  ASSERT_THAT(level.map().remove(*level.map().primitive(0, 0)), Succeeds());
  EXPECT_EQ(world_of(level)->verdict, Verdict::leaks);
  EXPECT_TRUE(check_level(level)->fails);
}

TEST_F(Mission, OptionsTakeThePlaceOfSettings) {
  folder_.write("a.map", room(aiming_at("gone")));
  folder_.write("d3map.toml", "profile = \"prey\"\n[lint]\nfail-on = \"warning\"\n");
  EXPECT_EQ(load("a.map").game().profile(), Profile::prey);
  EXPECT_EQ(load("a.map", {.profile = Profile::bfg}).game().profile(), Profile::bfg);
  EXPECT_TRUE(check_level(load("a.map"))->fails);
  EXPECT_FALSE(check_level(load("a.map"), {.fail_on = "error"})->fails);
  EXPECT_THAT(check_level(load("a.map"), {.ignore = {"target-mising"}}), FailsWith("did you mean"));
}

TEST_F(Mission, FixesAreSavedOnlyOnRequest) {
  const std::string path = folder_.write("a.map", room(aiming_at("START")));
  Level level = load("a.map");
  EXPECT_EQ(*fix_level(level), 1U);
  EXPECT_THAT(*level.diff(), HasSubstr("+\"target\" \"start\""));
  EXPECT_EQ(read_text(path), room(aiming_at("START")));
  EXPECT_THAT(level.save_as(path), FailsWith("would replace an input"));
  ASSERT_THAT(level.save(), Succeeds());
  EXPECT_EQ(read_text(path), room(aiming_at("start")));
  EXPECT_EQ(*level.diff(), "");
}

TEST_F(Mission, ABaselineHidesWhatItAccepted) {
  folder_.write("a.map", room(aiming_at("gone")));
  const std::vector reports{*check_level(load("a.map"))};
  ASSERT_THAT(write_baseline(folder_ / "b.json", reports), Succeeds());
  const LintReport again = *check_level(load("a.map"), {.baseline = folder_ / "b.json"});
  EXPECT_EQ(again.findings.size(), 0U);
  EXPECT_EQ(again.baselined, 1U);
}

TEST_F(Mission, TheGameAnswersForClassesAndFiles) {
  const std::string def = R"(entityDef gate { "spawnclass" "idDoor" "speed" "7" })";
  folder_.write("a.map", room(entity_text({{"classname", "gate"}, {"name", "g"}})));
  const Level level = load("a.map", {.games = {write_files(folder_, "game", whole_game({{"def/gate.def", def}}))}});
  const Entity gate = *level.map().entity_named("g");
  EXPECT_TRUE(level.game().is_whole());
  EXPECT_THAT(level.game().names(AssetKind::entity_class), Contains("gate"));
  EXPECT_EQ(level.game().spawn_value(gate, "speed"), "7");
  EXPECT_EQ(level.game().kind_of(gate), EntityKind::door);
  EXPECT_EQ(*level.game().read("DEF/gate.def"), def);
  EXPECT_THAT(level.game().read("def/none.def"), FailsWith("no such file"));
}

TEST_F(Mission, ConvertsUnlessThatWouldLoseOrReplaceSomething) {
  const std::string path = folder_.write("a.map", room());
  const ConvertReport refused =
      *convert_level(load("a.map"), folder_ / "b.map", {.target = Target::valve, .strict = true});
  EXPECT_FALSE(refused.losses.empty());
  EXPECT_FALSE(std::filesystem::exists(folder_ / "b.map"));
  EXPECT_THAT(convert_level(load("a.map"), path, {}), FailsWith("would replace an input"));
  EXPECT_THAT(convert_level(load("a.map"), folder_ / "b.map", {.target = Target::quake4})->files,
              ElementsAre(folder_ / "b.map"));
  EXPECT_EQ(load("b.map").map().version(), 3);
}

TEST_F(Mission, EveryOperationKeepsTheLimits) {
  std::string copies = entity_text({{"classname", "func_static"}, {"name", "big"}, {"note", std::string(1 << 20, 'x')}},
                                   box_text({Vec3(0), Vec3(8)}));
  for (int copy = 0; copy < 1100; ++copy) copies += entity_text({{"classname", "func_static"}, {"model", "big"}});
  folder_.write("a.map", room(copies));
  Level level = load("a.map");
  const auto refusal = FailsWith("larger than the limit");
  EXPECT_THAT(check_level(level), refusal);
  EXPECT_THAT(fix_level(level), refusal);
  EXPECT_THAT(measure_level(level), refusal);
  EXPECT_THAT(bound_level(level), refusal);
  EXPECT_THAT(world_of(level), refusal);
  EXPECT_THAT(level.make_scene(), refusal);
  EXPECT_THAT(convert_level(std::move(level), folder_ / "a.glb", {.target = Target::glb}), refusal);
}

}  // namespace
}  // namespace d3map::test
