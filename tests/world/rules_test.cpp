#include <gmock/gmock.h>

#include "base/vector_text.hpp"
#include "support/games.hpp"
#include "support/linting.hpp"
#include "support/reading.hpp"
#include "world/levels.hpp"

namespace d3map::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view caulk = "textures/common/caulk", wood = "textures/test/wood";

LintSetup declared(Profile profile = Profile::darkmod) {
  return {.profile = profile,
          .game = {{"materials/test.mtr",
                    "textures/test/stone { diffusemap stone }\ntextures/test/wood { diffusemap wood }\n"
                    "textures/test/glass { translucent { blend add map glass } }\ntextures/test/stain { polygonOffset "
                    "diffusemap stain }\n"}}};
}

std::vector<std::string> found(std::string_view rule, const std::string& brushes, const std::string& entities = {}) {
  return findings_of(rule, world_text(brushes) + player + entities, declared());
}

std::string static_text(const std::string& brushes, Keys more = {}) {
  more.insert(more.end(), {{"classname", "func_static"}, {"name", "trim"}, {"model", "trim"}});
  return entity_text(more, brushes);
}

/// The west room alone, so that the doorway leads to the void.
std::string open_room() {
  return box_text({Vec3(-272), {-256, 272, 272}}) + box_text({Vec3(-272), {16, -256, 272}}) +
         box_text({Vec3(-272), {16, 272, -256}}) + box_text({{-272, 256, -272}, {16, 272, 272}}) +
         box_text({{-272, -272, 256}, {16, 272, 272}}) + two_rooms_text().substr(room_text(room).size());
}

/// The message says this, and then a position within the box.
MATCHER_P2(PointsInto, words, box, "") {
  const std::size_t at = arg.find(std::string(words) + " (");
  return at != std::string::npos && box.contains(base::parse_vector(arg.substr(arg.find('(', at) + 1)));
}

TEST(LeakRule, GivesTheGapAndItsRim) {
  EXPECT_THAT(found("leak", open_room()),
              ElementsAre(HasSubstr("gap of 64 by 64 units at (0 0 0), between world brushes 5, 6, 7 and 8")));
  EXPECT_THAT(found("leak", open_room() + box_text(doorway)), IsEmpty());
}

TEST(LeakRule, NamesWhatLooksSolid) {
  EXPECT_THAT(found("leak", open_room() + with_face(box_text(doorway), 2, nodraw)),
              ElementsAre(AllOf(HasSubstr("primitive 9"), HasSubstr("\"textures/common/nodraw\" is not opaque"))));
  EXPECT_THAT(found("leak", open_room(), static_text(box_text(doorway))),
              ElementsAre(HasSubstr("only brushes of the worldspawn seal")));
  EXPECT_THAT(found("leak", open_room() + visportal_text(doorway)),
              ElementsAre(HasSubstr("a visportal does not seal")));
}

TEST(LeakRule, TellsAnEntityInTheVoidFromAGap) {
  const std::string stray = point_entity("speaker", {-300, 0, 0});
  EXPECT_THAT(found("leak", room_text(room), stray), ElementsAre(HasSubstr("(-300 0 0), is in the void")));
  EXPECT_THAT(found("leak", open_room(), stray), ElementsAre(HasSubstr("gap"), HasSubstr("void")));
}

TEST(LeakRule, IsSkippedWhereMeshesMaySealTheWorld) {
  const std::string mesh =
      "{ meshDef { ( 3 1 0 0 0 ) ( ( 0 0 0 0 0 0 0 1 ) ( 0 8 0 0 1 0 0 1 ) ( 8 0 0 1 0 0 0 1 ) )\n"
      "( \"textures/test/stone\" 3 = 0 1 2 ) } }\n";
  const Linted unsure("leak,visportal-dropped", world_text(open_room() + mesh) + player, declared(Profile::bfg));
  EXPECT_THAT(unsure.findings(), IsEmpty());
  ASSERT_EQ(unsure.report().skipped.size(), 2U);
  EXPECT_THAT(unsure.report().skipped[0].reason, HasSubstr("meshes"));
  EXPECT_THAT(findings_of("leak", world_text(room_text(room) + mesh) + player, declared(Profile::bfg)), IsEmpty());
  EXPECT_EQ(findings_of("leak", world_text(open_room()) + player + static_text(mesh), declared(Profile::bfg)).size(),
            1U);
}

TEST(LeakRule, ALightThatMayBeFogIsAWarningUntilTheGameIsKnown) {
  const std::string map =
      world_text(room_text(room, caulk)) + player + point_entity("light", Vec3(500), {{"texture", "lights/haze"}});
  EXPECT_EQ(Linted("leak", map).findings().at(0).severity, Severity::warning);
  EXPECT_EQ(Linted("leak", map, {.game = whole_game()}).findings().at(0).severity, Severity::error);
}

TEST(LeakRule, AnUndeclaredMaterialLeaksOnlyWithTheWholeGameAndNeverInAPrefab) {
  const std::string map = world_text(open_room() + box_text(doorway, "textures/test/lost")) + player;
  LintSetup setup = declared();
  const Linted unsure("leak", map, setup);
  EXPECT_THAT(unsure.findings(), IsEmpty());
  EXPECT_THAT(unsure.report().skipped.at(0).reason, HasSubstr("taken for opaque"));
  setup.game = whole_game(setup.game);
  EXPECT_THAT(findings_of("leak", map, setup), ElementsAre(HasSubstr("is not declared")));
  setup.path = "test.pfb";
  EXPECT_THAT(Linted("leak", map, setup).findings(), IsEmpty());
}

TEST(EntityRules, InSolid) {
  const Vec3 buried(0, 0, -260);
  EXPECT_THAT(findings_of("no-entity-inside", world_text(room_text(room)) + point_entity("light", buried)),
              ElementsAre(HasSubstr("no entity")));
  EXPECT_THAT(found("no-entity-inside", room_text(room), point_entity("light", buried)), IsEmpty());
  EXPECT_THAT(found("entity-in-solid", room_text(room), point_entity("atdm:ai_guard", buried)),
              ElementsAre(HasSubstr("inside")));
  EXPECT_THAT(found("entity-in-solid", room_text(room),
                    point_entity("light", buried) + point_entity("atdm:ai_guard", {0, 0, -256})),
              IsEmpty());
}

TEST(VisportalRules, AGoodOneHasNoFinding) {
  EXPECT_THAT(found("visportal-*", two_rooms_text() + visportal_text(doorway)), IsEmpty());
  // Its second portal face is buried, and the halves of the other only meet.
  EXPECT_THAT(found("visportal-*", two_rooms_text() + with_face(visportal_text(doorway), 4, visportal)), IsEmpty());
  EXPECT_THAT(found("visportal-*", two_rooms_text() + visportal_text({doorway.min, {8, 0, 32}}) +
                                       visportal_text({{0, 0, -32}, doorway.max})),
              IsEmpty());
}

TEST(VisportalRules, EachFaultHasOneFinding) {
  const auto faults = [](const std::string& brushes, const std::string& entities = {}) {
    return found("visportal-*", two_rooms_text() + brushes, entities);
  };
  const std::string good = visportal_text(doorway);
  EXPECT_THAT(faults("", static_text(good)), ElementsAre(HasSubstr("belongs to a \"func_static\"")));
  EXPECT_THAT(faults(with_face(good, 1, visportal)), ElementsAre(HasSubstr("2 faces")));
  EXPECT_THAT(faults(with_face(good, 1, caulk)), ElementsAre(HasSubstr("solid material")));
  EXPECT_THAT(faults(good + good), ElementsAre(HasSubstr("same opening")));
  EXPECT_THAT(faults(visportal_text({doorway.min, {8, 32, 24}})),
              ElementsAre(PointsInto("gap at its edge, near", Box{{8, -32, 24}, {8, 32, 32}})));
  EXPECT_THAT(faults(visportal_text({{4, 64, 0}, {8, 128, 64}})), ElementsAre(HasSubstr("buried")));
  EXPECT_THAT(faults(visportal_text({{-8, 64, 0}, {0, 128, 64}})), ElementsAre(HasSubstr("flat against a wall")));
  EXPECT_THAT(faults(visportal_text({Vec3(500), Vec3(564)})), ElementsAre(HasSubstr("void")));
}

TEST(VisportalRules, AWayAroundIsShownWhereItPassesTheWall) {
  const std::string pillar = room_text({{-256, -96, -32}, {256, 96, 32}}) + box_text({{0, -32, -32}, {16, 32, 32}});
  const std::string good = visportal_text({{0, 32, -32}, {8, 96, 32}});
  EXPECT_THAT(found("visportal-dropped", pillar + good),
              ElementsAre(PointsInto("a way around it, through", Box{{8, -96, -32}, {8, -32, 32}})));
  EXPECT_THAT(found("visportal-dropped", pillar + good + visportal_text({{0, -96, -32}, {8, -32, 16}})),
              ElementsAre(HasSubstr("past the edge of another"), HasSubstr("gap at its edge")));
}

// dhewm3's dmap gives these verdicts too.
TEST(RoundingInDmap, IsToldFromAGap) {
  const auto said = [](std::string_view rule, std::uint64_t seed) {
    return findings_of(rule, shaken_level(seed, 1).text(), declared(Profile::doom3));
  };
  EXPECT_THAT(said("leak", 864), AllOf(testing::Not(IsEmpty()), testing::Each(HasSubstr("where there is no gap"))));
  for (const std::uint64_t seed : {4U, 328U})
    EXPECT_THAT(said("visportal-dropped", seed), ElementsAre(HasSubstr("it fits, but dmap's rounding"))) << seed;
}

TEST(RoundingInDmap, IsNotBlamedForAHoleWhoseMiddleTouchesABrush) {
  for (const Box& post : {Box{{-16, 0, -8}, {0, 8, 0}}, Box{{0, 0, -32}, {16, 16, 0}}, Box{{16, 0, -8}, {32, 8, 0}}})
    EXPECT_THAT(found("leak", open_room() + box_text(post)), ElementsAre(HasSubstr("through a gap")));
}

TEST(VisportalRules, TheLimitDependsOnTheEngine) {
  std::string brushes = room_text({{-256, -32, -32}, {17'000, 32, 32}});
  for (int i = 0; i < 1025; ++i)
    brushes += visportal_text({doorway.min + Vec3(16 * i, 0, 0), doorway.max + Vec3(16 * i, 0, 0)});
  EXPECT_THAT(findings_of("visportal-limit", world_text(brushes) + player), ElementsAre(HasSubstr("1025 portals")));
  EXPECT_THAT(found("visportal-limit", brushes), IsEmpty());
}

TEST(LocationRules, LocationsNeedAnAreaAndASeparator) {
  const std::string rooms = two_rooms_text() + visportal_text(doorway),
                    separator = point_entity("info_locationseparator", {24, 0, 0});
  const std::string west = point_entity("info_location", {-64, 0, 0}), east = point_entity("info_location", {64, 0, 0});
  EXPECT_THAT(found("location-*,separator-*", rooms, west + east + separator), IsEmpty());
  EXPECT_THAT(found("location-overlap", rooms, west + east), ElementsAre(HasSubstr("without a separator, at (8 0 0)")));
  EXPECT_THAT(found("location-overlap", rooms, west + west), ElementsAre(HasSubstr("same area")));
  EXPECT_THAT(found("location-outside", rooms, point_entity("info_location", {8, 100, 0})),
              ElementsAre(HasSubstr("inside a brush")));
  EXPECT_THAT(findings_of("location-outside", world_text(rooms) + point_entity("info_location", {64, 0, -256})),
              ElementsAre(HasSubstr("exactly on")));
  EXPECT_THAT(found("separator-no-portal", rooms, point_entity("info_locationseparator", {25, 0, 0})),
              ElementsAre(HasSubstr("no portal")));
  EXPECT_THAT(found("separator-ambiguous", rooms, separator + separator), ElementsAre(HasSubstr("same portal")));
  EXPECT_THAT(found("separator-ambiguous", rooms + visportal_text({{10, -32, -32}, {14, 32, 32}}), separator),
              ElementsAre(HasSubstr("two visportals")));
}

/// Flush with the floor, and sunk into it.
const Box inlay{{0, 0, -260}, {32, 32, -256}};

TEST(ZFighting, FindsFacesThatLookDifferent) {
  const std::string walls = room_text(room);
  EXPECT_THAT(found("z-fighting", walls + box_text(inlay, wood)),
              ElementsAre(HasSubstr("1024 square units at (16 16 -256)")));
  EXPECT_THAT(found("z-fighting", walls,
                    static_text(box_text({{-32, -32, -4}, Vec3(0)}, wood), {{"origin", "0 0 -256"}, {"angle", "30"}})),
              ElementsAre(HasSubstr("1024 square units")));
  // Textures are projected from world space, so an origin does not shift them.
  EXPECT_THAT(found("z-fighting", walls, static_text(box_text(inlay), {{"origin", "8 0 0"}})), IsEmpty());
  const auto shifted = [](const std::string& repeats) {
    return replaced(box_text(inlay), "( 0.015625 0 0 )", "( 0.015625 0 " + repeats + " )");
  };
  EXPECT_THAT(found("z-fighting", walls + shifted("0.25")), ElementsAre(HasSubstr("aligned differently")));
  EXPECT_THAT(found("z-fighting", walls + shifted("3")), IsEmpty());
  for (const std::string_view material :
       {stone, caulk, std::string_view("textures/test/stain"), std::string_view("textures/decals/unknown")})
    EXPECT_THAT(found("z-fighting", walls + box_text(inlay, material)), IsEmpty()) << material;
}

TEST(ZFighting, PassesOverWhatCannotBeSeen) {
  const std::string fight = room_text(room) + box_text(inlay, wood);
  const Box crate{{-8, -8, -256}, {40, 40, -200}};
  EXPECT_THAT(found("z-fighting", fight + box_text(crate)), IsEmpty());
  EXPECT_THAT(found("z-fighting", fight, static_text(box_text(crate))), IsEmpty());
  EXPECT_THAT(found("z-fighting", fight, static_text(box_text({crate.min, {16, 40, -200}}))),
              ElementsAre(HasSubstr("512 square")));
  EXPECT_THAT(found("z-fighting", fight, static_text(box_text(crate, "textures/test/glass"))),
              ElementsAre(HasSubstr("1024 square")));
  EXPECT_THAT(found("z-fighting", room_text(room), static_text(box_text(inlay, wood), {{"hide", "1"}})), IsEmpty());
}

TEST(ZFighting, IsStillFoundBeyondAHeapOfBrushes) {
  std::string brushes = room_text(room);
  for (int copy = 0; copy < 1000; ++copy) brushes += box_text({{-200, -200, 0}, {-192, -192, 8}});
  const Box distant{{100, 100, 0}, {108, 108, 8}};
  EXPECT_EQ(found("z-fighting", brushes + box_text(distant) + with_face(box_text(distant), 4, wood)).size(), 1U);
}

TEST(ZFighting, TheVoidCountsOnlyInAPrefab) {
  const std::string outer = box_text({{-64, 0, -272}, {-32, 32, -268}}, wood),
                    inner = box_text({{-64, 0, -260}, {-32, 32, -256}}, wood);
  const auto count = [](const std::string& brushes, const std::string& path) {
    LintSetup setup = declared();
    setup.path = path;
    return findings_of("z-fighting", world_text(brushes) + player, setup).size();
  };
  EXPECT_EQ(count(room_text(room) + outer, "test.map"), 0U);
  EXPECT_EQ(count(room_text(room) + outer, "test.pfb"), 1U);
  EXPECT_EQ(count(open_room() + outer, "test.map"), 0U);
  EXPECT_EQ(count(open_room() + inner, "test.map"), 1U);
}

TEST(MixedOpacity, FlagsWallsButNotWindowsOrPanels) {
  const Box block{Vec3(64), Vec3(96)};
  const std::string walls = room_text(room), pane = with_face(box_text(doorway, caulk), 1, "textures/test/glass");
  EXPECT_THAT(found("brush-mixed-opacity", walls + with_face(box_text(block), 3, nodraw)),
              ElementsAre(HasSubstr("5 of its 6")));
  EXPECT_THAT(found("brush-mixed-opacity", walls + pane + with_face(box_text(block, nodraw), 3, wood)), IsEmpty());
  EXPECT_THAT(found("brush-mixed-opacity", open_room() + pane), ElementsAre(HasSubstr("glass")));
}

}  // namespace
}  // namespace d3map::test
