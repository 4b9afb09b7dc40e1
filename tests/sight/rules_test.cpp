#include "sight/hall.hpp"

namespace d3map::test {
namespace {

const LintSetup in_darkmod{.profile = Profile::darkmod};

/// Each finding as "severity: message". It must have a viewpoint unless it says that nobody sees it.
std::vector<std::string> said(std::string_view rule, const std::string& map, LintSetup setup = {}) {
  const Linted linted(rule, map, std::move(setup));
  for (const SkippedRule& skipped : linted.report().skipped) EXPECT_TRUE(skipped.in_part) << skipped.reason;
  std::vector<std::string> lines;
  for (const Finding& finding : linted.findings()) {
    EXPECT_NE(finding.viewpoint.has_value(), finding.message.find("no player sees") != std::string::npos);
    lines.push_back(fmt::format("{}: {}", to_string(finding.severity), finding.message));
  }
  return lines;
}

auto Only(const std::string& part) { return ElementsAre(HasSubstr(part)); }

std::string unknown_model(const Vec3& origin) {
  return placed("func_static", "unknown", origin, {{"model", "models/absent.lwo"}});
}

std::string two_slabs(double x, double size, double top) {
  return box_text({{x, 0, 0}, {x + size, size, top}}) +
         box_text({{x + 4, 4, top - 4}, {x + size - 4, size - 4, top}}, wood);
}

TEST(Flicker, IsAWarningOnlyWhereItShowsAndThePlainestComesFirst) {
  EXPECT_THAT(said("z-fighting", hall_with(two_slabs(-200, 128, 300) + two_slabs(0, 16, 16) + two_slabs(200, 64, 16))),
              ElementsAre(HasSubstr("warning: faces flicker over 3136"), HasSubstr("warning: faces flicker over 64"),
                          AllOf(HasSubstr("info: "), HasSubstr("no player sees"))));
  EXPECT_THAT(said("z-fighting", hall_with(two_slabs(0, 16, 16), unknown_model({8, 8, 16}))),
              ElementsAre(AllOf(HasSubstr("info: "), HasSubstr("unknown model"))));
  const std::string lamp = placed("func_static", "lamp", {60, 8, 16}, {{"model", "models/lights/streetlamp.lwo"}});
  EXPECT_THAT(said("z-fighting", hall_with(two_slabs(0, 16, 16), lamp)), Only("warning: "));
}

TEST(Flicker, KeepsItsFingerprintWhenItIsNoLongerSeen) {
  const auto fingerprint = [](const std::string& more) {
    return Linted("z-fighting", hall_with(two_slabs(0, 16, 16), more)).findings().at(0).fingerprint;
  };
  EXPECT_EQ(fingerprint(""), fingerprint(block("func_static", "wall", {{-100, -512, 0}, {-90, 512, 512}})));
}

TEST(Flicker, FindsPatchesButNotDecalsOrLiftedOnes) {
  const auto with_patch = [](double z, std::string_view material) {
    return said("z-fighting", hall_with(floor_patch({{0, 0, z}, {64, 64, z}}, material)));
  };
  EXPECT_THAT(with_patch(0, wood), Only("warning: faces flicker over 4096"));
  EXPECT_THAT(with_patch(0.125, wood), IsEmpty());
  EXPECT_THAT(with_patch(0, "textures/decals/dirt"), IsEmpty());
  EXPECT_THAT(said("z-fighting", hall_with(floor_patch({{0, 0, 4}, {64, 64, 4}}, wood) +
                                           floor_patch({{32, 0, 4}, {96, 64, 4}}, stone))),
              Only("over 2048"));
}

TEST(Props, FloatOnlyIfTheyTouchNothing) {
  const auto crate = [](const Vec3& corner, const Keys& keys = {}, const std::string& more = {}) {
    return said("prop-floating", hall_with("", block("func_static", "crate", {corner, corner + 32.0}, keys) + more));
  };
  EXPECT_THAT(crate({0, 0, 0.5}), Only("floats 0.5 units above"));
  EXPECT_THAT(crate({0, 0, 4.2}), Only("floats 4.2 units above"));
  EXPECT_THAT(crate({0, 0, 0}), IsEmpty());
  EXPECT_THAT(crate({0, 0, 40}), IsEmpty());
  EXPECT_THAT(crate({480, 0, 2}), IsEmpty());
  EXPECT_THAT(crate({0, 0, 2}, {{"bind", "start"}}), IsEmpty());
  EXPECT_THAT(crate({0, 0, 2}, {}, block("func_static", "chain", {{15, 15, 34}, {17, 17, 512}})), IsEmpty());
  EXPECT_THAT(crate({0, 0, 2}, {}, unknown_model({64, 0, 0})), IsEmpty());
}

TEST(Props, SayHowManyWereLeftUnjudged) {
  const Linted linted("prop-floating", hall_with("", block("func_static", "crate", {{0, 0, 2}, {32, 32, 34}}) +
                                                         unknown_model({64, 0, 0})));
  EXPECT_THAT(linted.report().skipped.at(0).reason, HasSubstr("props left unjudged for want of a model's shape: 2"));
}

TEST(Props, AMoveableMayDropButNotStartSunk) {
  const auto moveable = [](double z, const Keys& keys = {}) {
    return said("prop-floating", hall_with("", block("moveable_crate", "crate", {{0, 0, z}, {32, 32, z + 32}}, keys)));
  };
  EXPECT_THAT(moveable(-2), Only("starts 2 units inside"));
  EXPECT_THAT(moveable(0), IsEmpty());
  EXPECT_THAT(moveable(2), IsEmpty());
  EXPECT_THAT(moveable(2, {{"nodrop", "1"}}), Only("floats 2 units"));
}

TEST(Doors, LeaveASlitUnlessAStopCoversIt) {
  const auto door = [](double north, double top, const std::string& more = {}) {
    return said("door-gap", hall_with(partition() + more,
                                      block("func_door", "door", {{3, -24, 0}, {5, north, top}}, {{"movedir", "90"}})));
  };
  EXPECT_THAT(door(24, 96), IsEmpty());
  EXPECT_THAT(door(23.8, 96), Only("slit of 0.2 units beside"));
  EXPECT_THAT(door(24, 95.5), Only("slit of 0.5 units above"));
  EXPECT_THAT(door(23.5, 96, box_text({{6, 22, 0}, {8, 24, 96}})), IsEmpty());
  EXPECT_THAT(door(12, 96), IsEmpty());
}

TEST(Doors, MustNotOpenThroughAWall) {
  const auto hinged = [](const std::string& turn) {
    return said("door-gap",
                hall_with(partition() + box_text({{8, -40, 0}, {200, -8, 512}}),
                          placed("atdm:mover_door", "door", {4, -24, 0}, {{"rotate", turn}},
                                 box_text({{-1, 0, 0}, {1, 48, 96}}))),
                in_darkmod);
  };
  EXPECT_THAT(hinged("0 -90 0"), Only("swings into"));
  EXPECT_THAT(hinged("0 90 0"), IsEmpty());

  const std::string short_wall = box_text({{0, 24, 0}, {8, 32, 512}}) + box_text({{0, -512, 0}, {8, -24, 512}});
  const auto sliding = [&](const std::string& way) {
    return said("door-gap",
                hall_with(short_wall, block("func_door", "door", {{3, -24, 0}, {5, 24, 96}}, {{"movedir", way}})));
  };
  EXPECT_THAT(sliding("90"), Only("slides out through"));
  EXPECT_THAT(sliding("270"), IsEmpty());
}

TEST(Caulk, ShowsUnlessItIsCoveredOrOutOfSight) {
  const Box pillar{{64, 64, 0}, {96, 96, 64}};
  EXPECT_THAT(said("caulk-visible", hall_with(box_text(pillar, caulk))), Only("warning: a face of"));
  EXPECT_THAT(said("caulk-visible", hall_with(box_text(pillar, caulk), block("func_static", "skin", pillar))),
              IsEmpty());
  EXPECT_THAT(said("caulk-visible", hall_with(box_text(pillar, caulk), unknown_model(pillar.center()))), IsEmpty());
  EXPECT_THAT(said("caulk-visible", hall_with(box_text(pillar, caulk) + box_text({{0, -512, 0}, {8, 512, 512}}))),
              IsEmpty());
  EXPECT_THAT(said("caulk-visible", hall_with("", block("func_static", "invisible", pillar, {}, caulk))), IsEmpty());
}

TEST(Caulk, IsTheSkyInTheDarkMod) {
  const std::string lid = box_text({{-512, -512, 256}, {512, 512, 512}}, caulk);
  EXPECT_THAT(said("caulk-visible", hall_with(lid)), Only("warning: "));
  EXPECT_THAT(said("caulk-visible", hall_with(lid), in_darkmod), IsEmpty());
  EXPECT_THAT(said("caulk-visible", hall_with(box_text({{64, 64, 0}, {96, 96, 64}}, caulk)), in_darkmod),
              Only("plain view"));
}

/// With a visportal in the doorway.
std::string two_rooms(const std::string& entities) {
  std::string portal = box_text({{3, -24, 0}, {5, 24, 96}}, "textures/common/nodraw");
  const std::string_view nodraw = "textures/common/nodraw";
  portal.replace(portal.find(nodraw), nodraw.size(), "textures/editor/visportal");
  return hall_with(partition() + portal, entities);
}

TEST(Walls, ABackThatPokesThroughIsFoundButNotABeamOrAFrame) {
  const auto thing = [](double west, double east) {
    return said("pokes-through-wall", two_rooms(block("func_static", "thing", {{west, 100, 20}, {east, 140, 60}})));
  };
  EXPECT_THAT(thing(-40, 9), Only("pokes 1 unit through"));
  EXPECT_THAT(thing(-40, 7), IsEmpty());
  EXPECT_THAT(thing(-100, 40), IsEmpty());
  EXPECT_THAT(thing(-2, 10), IsEmpty());
}

TEST(Walls, LightComesThroughOnlyWithoutShadows) {
  const auto lamp = [](double x, Keys keys) {
    keys.emplace_back("light_radius", "256 256 256");
    return said("light-through-wall", two_rooms(placed("light", "lamp", {x, 250, 64}, keys)));
  };
  EXPECT_THAT(lamp(-16, {{"noshadows", "1"}}), Only("shines through"));
  EXPECT_THAT(lamp(-16, {}), IsEmpty());
  EXPECT_THAT(lamp(-240, {{"noshadows", "1"}}), IsEmpty());
  EXPECT_THAT(lamp(-16, {{"noshadows", "1"}, {"texture", "lights/ambientlightnfo"}}), IsEmpty());
}

TEST(Routes, NeedMonsterclipAroundWhatStandsOnThem) {
  const auto patrol = [](const Box& box, const std::string& brushes = {}, const Keys& keys = {}) {
    return said(
        "monsterclip-missing",
        hall_with(brushes, placed("path_corner", "a", {-200, 0, 0}, {{"target", "rest"}}) +
                               placed("path_wait", "rest", {0, 300, 0}, {{"target", "b"}}) +
                               placed("path_corner", "b", {200, 0, 0}) + block("func_static", "table", box, keys)));
  };
  const Box table{{-20, -20, 0}, {20, 20, 36}};
  EXPECT_THAT(patrol(table), Only("from \"a\" to \"b\""));
  EXPECT_THAT(patrol(table, box_text(table, "textures/common/monster_clip")), IsEmpty());
  EXPECT_THAT(patrol(table, "", {{"solid", "0"}}), IsEmpty());
  EXPECT_THAT(patrol({{-20, -20, 0}, {20, 20, 12}}), IsEmpty());
  EXPECT_THAT(patrol({{-20, 40, 0}, {20, 80, 36}}), IsEmpty());
}

TEST(Frobbing, ReachesTenUnitsBeyondWhatIsLookedAt) {
  const auto coin = [](double x, const Keys& keys = {}, const LintSetup& setup = in_darkmod) {
    return said("frob-through-wall", two_rooms(placed("atdm:loot_coin", "coin", {x, 200, 40}, keys)), setup);
  };
  EXPECT_THAT(coin(9), Only("can be frobbed through"));
  EXPECT_THAT(coin(11), IsEmpty());
  EXPECT_THAT(coin(9, {{"frobable", "0"}}), IsEmpty());
  EXPECT_THAT(coin(9, {{"frob_distance", "10"}}), IsEmpty());
  EXPECT_THAT(coin(9, {}, {}), IsEmpty());
}

TEST(Frobbing, AChestNeedsItsTarget) {
  const std::string sides = box_text({{0, 0, 0}, {2, 20, 20}}) + box_text({{18, 0, 0}, {20, 20, 20}}) +
                            box_text({{2, 0, 0}, {18, 2, 20}}) + box_text({{2, 18, 0}, {18, 20, 20}});
  const std::string chest =
      block("atdm:mover_door", "lid", {{0, 0, 20}, {20, 20, 22}}) + placed("atdm:loot_coin", "coin", {8, 10, 4});
  EXPECT_THAT(said("frob-through-wall", hall_with(sides, chest), in_darkmod), Only("without opening"));
  const std::string guard = block("atdm:target_set_frobable", "guard", {{2, 2, 0}, {18, 18, 20}});
  EXPECT_THAT(said("frob-through-wall", hall_with(sides, chest + guard), in_darkmod), IsEmpty());
}

}  // namespace
}  // namespace d3map::test
