#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/encoding.hpp"
#include "d3merge/merged_text.hpp"
#include "support/linting.hpp"
#include "support/map_text.hpp"
#include "support/reading.hpp"

namespace d3map::test {
namespace {

using merge::Side;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

std::string lamp(const std::string& name, const std::string& origin, const Keys& more = {}) {
  Keys keys{{"classname", "light"}, {"name", name}, {"origin", origin}};
  keys.insert(keys.end(), more.begin(), more.end());
  return entity_text(keys);
}

std::string model(const std::string& name, const std::string& origin, const std::string& primitives,
                  const Keys& more = {}) {
  Keys keys{{"classname", "func_static"}, {"name", name}, {"model", name}, {"origin", origin}};
  keys.insert(keys.end(), more.begin(), more.end());
  return entity_text(keys, primitives);
}

std::string cube(const Vec3& corner, double size = 16) { return box_text({corner, corner + size}); }

/// A box whose top has the given material and numbers.
std::string slab(const Box& box, std::string_view material = "a", std::string_view top = "0.01 0 0 ) ( 0 0.01 0",
                 std::string_view flag = "0") {
  std::string text = "{\nbrushDef3\n{\n";
  for (const auto& [n, d] : box_planes(box))
    text += fmt::format("( {} {} {} {} ) ( ( {} ) ) \"{}\" {} 0 0\n", n.x, n.y, n.z, d,
                        n.z > 0 ? top : "0 0 0 ) ( 0 0 0", n.z > 0 ? material : "a", flag);
  return text + "}\n}\n";
}

std::string sheet(const Vec3& corner, std::string_view material = stone) {
  std::vector<Vec3> points;
  for (const double x : {0, 8, 16})
    for (const double y : {0, 8, 16}) points.push_back(corner + Vec3(x, y, 0));
  return patch_text(3, 3, points, material);
}

/// In either order.
void expect_clean(const std::string& base, const std::string& a, const std::string& b, const std::string& both) {
  for (const MergeOutcome& outcome : {merged(base, a, b), merged(base, b, a)}) {
    EXPECT_THAT(outcome.conflicts, IsEmpty());
    EXPECT_THAT(differences(both, outcome.map), IsEmpty()) << outcome.map;
  }
}

/// Also that each side can win it, and that lint fails until then.
void expect_conflict(const std::string& base, const std::string& ours, const std::string& theirs,
                     const std::string& wanted) {
  const MergeOutcome open = merged(base, ours, theirs);
  EXPECT_THAT(open.conflicts, ElementsAre(wanted));
  EXPECT_THAT(findings_of("merge-conflict", open.map), testing::SizeIs(1));
  EXPECT_THAT(differences(ours, merged(base, ours, theirs, {Side::ours}).map), IsEmpty());
  EXPECT_THAT(differences(theirs, merged(base, ours, theirs, {Side::theirs}).map), IsEmpty());
}

TEST(Merge, KeepsUntouchedBytesAndCountsAnew) {
  const std::string head = "Version 2\n// entity 0\n{\n\"classname\" \"worldspawn\"\n";
  const std::string first = cube({0, 0, 0}), second = replaced(cube({64, 0, 0}, 8), "( 1 0 0", "  ( 1.000 0 0");
  const std::string base = head + "// primitive 0\n" + first + "// primitive 1\n" + second + "}\n// entity 1\n" +
                           lamp("a", "0 0 0", {{"z", "1"}});
  const std::string ours = replaced(base, "\"z\" \"1\"", "\"z\"   \"2\" // mine");
  const std::string theirs = head + "// primitive 0\n" + cube({64, 0, 0}, 8) + "}\n// entity 1\n" +
                             lamp("b", "9 9 99") + "// entity 2\n" + lamp("a", "0.0 0 0", {{"m", "new"}, {"z", "1"}});
  const auto expected =
      head + "// primitive 0\n" + second + "}\n// entity 1\n" +
      replaced(lamp("a", "0 0 0", {{"m", "new"}, {"z", "1"}}), "\"z\" \"1\"", "\"z\"   \"2\" // mine") +
      "// entity 2\n" + lamp("b", "9 9 99");
  EXPECT_EQ(merged(base, ours, theirs).map, expected);
  EXPECT_EQ(merged(base, replaced(ours, "\n", "\r\n"), theirs).map, replaced(expected, "\n", "\r\n"));
  EXPECT_EQ(merged(base, ours, replaced(theirs, "\n", "\r\n")).map, expected);
  EXPECT_EQ(merged(base, ours, base).map, ours);
  EXPECT_EQ(merged(base, base, theirs).map, theirs);
  EXPECT_EQ(merged(base, theirs, theirs).map, theirs);
}

TEST(Merge, TakesTextInTheEncodingOfOurs) {
  const auto wide = [](const std::string& text) {
    return base::utf8_to_utf16(std::string(base::byte_order_mark) + text, base::Encoding::utf16_little_endian);
  };
  const auto map = [](const std::string& a, const std::string& b) {
    return world_text() + lamp("a", "0 0 0", {{"a", a}, {"b", b}});
  };
  EXPECT_EQ(merged(map("1", "1"), map("T\xFCr", "1"), wide(map("1", "gr\xC3\xBCn"))).map, map("T\xFCr", "gr\xFCn"));
  EXPECT_EQ(merged(map("1", "1"), wide(map("2", "1")), map("1", "gr\xFCn")).map, wide(map("2", "gr\xC3\xBCn")));
}

TEST(Merge, OneSideRetexturesWhatTheOtherMovesOrReshapes) {
  const Box here{Vec3(0), {64, 32, 16}}, there{{10, 20, 0}, {74, 52, 16}}, taller{Vec3(0), {64, 32, 40}};
  const std::string base = world_text(slab(here)), painted = world_text(slab(here, "b", "0.02 0 0.25 ) ( 0 0.02 0"));
  // On the top, s runs along Y and t along X.
  expect_clean(base, painted, world_text(slab(there, "a", "0.01 0 -0.2 ) ( 0 0.01 -0.1")),
               world_text(slab(there, "b", "0.02 0 -0.15 ) ( 0 0.02 -0.2")));
  expect_clean(base, painted, world_text(slab(there)), world_text(slab(there, "b", "0.02 0 0.25 ) ( 0 0.02 0")));
  expect_clean(base, painted, world_text(slab(taller)), world_text(slab(taller, "b", "0.02 0 0.25 ) ( 0 0.02 0")));
  expect_clean(world_text(sheet({0, 0, 0})), world_text(sheet({0, 0, 0}, "b")), world_text(sheet({5, 0, 9})),
               world_text(sheet({5, 0, 9}, "b")));
}

TEST(Merge, KeepsWhatIsTooSmallForADiff) {
  const auto map = [](double top, const char* flag, const char* on) {
    return world_text(slab({Vec3(0), {64, 32, top}}, "a", "0 0 0 ) ( 0 0 0", flag)) + lamp("a", "0 0 0", {{"on", on}});
  };
  EXPECT_EQ(merged(map(15.996, "0", "1"), map(15.996, "0", "0"), map(16, "0", "1")).map, map(16, "0", "0"));
  EXPECT_EQ(merged(map(16, "0", "1"), map(20, "0", "1"), map(16, "134217728", "1")).map, map(20, "134217728", "1"));
  EXPECT_EQ(merged(map(16, "0", "1"), map(16, "0", "0"), map(16.000001, "0", "1")).map, map(16, "0", "0"));
}

TEST(Merge, PrimitivesFollowTheirEntityOrStayWhenItsPivotMoves) {
  const std::string base = world_text() + model("m", "0 0 0", cube({0, 0, 0}) + sheet({0, 0, 20}));
  const std::string grown =
      world_text() + model("m", "0 0 0", cube({0, 0, 0}) + sheet({0, 0, 20}, "b") + sheet({99, 0, 0}, "c"));
  // Whole repeats of the texture, so that it makes no difference whether that follows.
  expect_clean(
      base, grown, world_text() + model("m", "640 0 0", cube({0, 0, 0}) + sheet({640, 0, 20})),
      world_text() + model("m", "640 0 0", cube({0, 0, 0}) + sheet({640, 0, 20}, "b") + sheet({739, 0, 0}, "c")));
  expect_clean(base, world_text() + model("m", "0 0 0", cube({0, 0, 0}) + sheet({0, 0, 20}) + cube({50, 0, 0}, 4)),
               world_text() + model("m", "8 0 0", cube({-8, 0, 0}) + sheet({0, 0, 20})),
               world_text() + model("m", "8 0 0", cube({-8, 0, 0}) + sheet({0, 0, 20}) + cube({42, 0, 0}, 4)));
}

TEST(Merge, OneSideRegroupsWhatTheOtherEdits) {
  const Box box{Vec3(0), {64, 32, 16}}, local{{-8, 0, 0}, {56, 32, 16}};
  expect_clean(world_text(slab(box)), world_text() + model("m", "8 0 0", slab(local)), world_text(slab(box, "b")),
               world_text() + model("m", "8 0 0", slab(local, "b")));
  expect_clean(world_text() + model("m", "8 0 0", slab(local)), world_text(slab(box)),
               world_text() + model("m", "8 0 0", slab({local.min, local.max + Vec3(0, 0, 4)})),
               world_text(slab({box.min, box.max + Vec3(0, 0, 4)})));
}

TEST(Merge, RenamesOneOfTwoNewEntitiesWithItsModelAndLinks) {
  const auto side = [](const std::string& name, double x, const std::string& user) {
    return model(name, fmt::format("{} 0 0", x), cube({0, 0, 0})) +
           lamp(user, fmt::format("{} 99 0", x), {{"target0", name}, {"bind", name}, {"note", "func_static_812"}});
  };
  const std::string base = world_text() + lamp("func_static_900", "0 0 500");
  EXPECT_EQ(merged(base, base + side("func_static_812", 0, "a"), base + side("func_static_812", 64, "b")).map,
            base + side("func_static_812", 0, "a") + side("func_static_901", 64, "b"));
}

TEST(Merge, KeepsTheSameAdditionOnce) {
  const std::string added = model("m", "0 0 0", cube({0, 0, 50})) + lamp("a", "0 0 0", {{"target", "m"}});
  expect_clean(world_text(), world_text(cube({0, 0, 0})) + added,
               world_text(cube({0, 0, 0}) + cube({99, 0, 0})) + added,
               world_text(cube({0, 0, 0}) + cube({99, 0, 0})) + added);
  // One side has also removed a brush of that size, which looks like a move.
  expect_clean(world_text(cube({500, 0, 0})), world_text(cube({500, 0, 0}) + cube({0, 0, 0})),
               world_text(cube({0, 0, 0})), world_text(cube({0, 0, 0})));
  // These read the same, but lead to different entities.
  const auto side = [](const char* at) {
    return world_text() + lamp("a_1", "0 0 0", {{"target", "b_1"}}) + lamp("b_1", at);
  };
  EXPECT_EQ(merged(world_text(), side("99 0 0"), side("0 99 0")).map,
            side("99 0 0") + lamp("a_2", "0 0 0", {{"target", "b_2"}}) + lamp("b_2", "0 99 0"));
}

TEST(Merge, NewLinksFollowTheOtherSidesRename) {
  const auto map = [](const std::string& name, const Keys& keys, const std::string& more) {
    return world_text() + model(name, "0 0 0", cube({0, 0, 0}), keys) + more;
  };
  expect_clean(map("old", {}, ""), map("new", {}, ""),
               map("old", {{"k", "1"}}, lamp("a", "99 0 0", {{"target", "old"}})),
               map("new", {{"k", "1"}}, lamp("a", "99 0 0", {{"target", "new"}})));
}

TEST(Merge, ConflictsOfEntities) {
  const auto map = [](const Keys& keys) { return world_text() + lamp("a", "0 0 0", keys); };
  expect_conflict(map({{"on", "1"}}), map({{"on", "2"}}), map({}), "key: a (light): key on: 2 / -");
  expect_conflict(map({}), world_text(), map({{"on", "1"}}),
                  "removal: a (light): removed and changed: removed it / set on to 1");
  expect_conflict(map({}), world_text() + lamp("b", "0 0 0"), world_text() + lamp("c", "0 0 0"),
                  "key: b (light): key name: b / c");
  EXPECT_THAT(merged(map({}), map({{"angle", "90"}}), map({{"rotation", "-1 0 0 0 -1 0 0 0 1"}})).conflicts,
              testing::SizeIs(2));
  const auto at = [](double x) { return world_text() + model("m", fmt::format("{} 0 0", x), sheet({x, 0, 0})); };
  expect_conflict(at(0), at(8), at(16), "key: m (func_static): key origin: 8 0 0 / 16 0 0");
  expect_conflict(at(0), world_text() + model("m", "0 0 0", sheet({0, 0, 0}) + cube({0, 0, 0})), world_text(),
                  "removal: m (func_static): removed and changed: changed 1 of its primitives / removed it");
}

TEST(Merge, AnEditDoesNotLandOnAnotherThingOfTheSameName) {
  const auto map = [](const char* origin, const char* file, const char* skin) {
    return world_text() + lamp("a", origin, {{"model", file}, {"skin", skin}});
  };
  const std::string base = map("0 0 0", "fence", "1"), painted = map("0 0 0", "fence", "2");
  EXPECT_THAT(merged(base, painted, map("999 0 0", "cloud", "1")).conflicts,
              ElementsAre(HasSubstr("key skin, where theirs has given the name to another thing")));
  expect_clean(base, painted, map("999 0 0", "fence", "1"), map("999 0 0", "fence", "2"));
  expect_clean(base, painted, map("8 0 0", "gate", "1"), map("8 0 0", "gate", "2"));
}

TEST(Merge, ConflictsOfPrimitives) {
  const Box box{Vec3(0), {64, 32, 16}};
  const std::string base = world_text(slab(box)), raised = world_text(slab({{0, 0, 8}, {64, 32, 24}}));
  expect_conflict(base, raised, world_text(slab({Vec3(0), {99, 32, 16}})),
                  "shape: a brush of worldspawn: its shape or place: moved it by (0 0 8) / reshaped it to fill (0 0 0) "
                  "to (99 32 16)");
  expect_conflict(base, world_text(slab(box, "b")), world_text(slab(box, "c")),
                  "texture: a brush of worldspawn: its textures: made the face towards (0 0 1) b / made the face "
                  "towards (0 0 1) c");
  expect_conflict(base, world_text(), raised,
                  "removal: a brush of worldspawn: removed and changed: removed it / moved it by (0 0 8)");
  const auto in = [&](const std::string& first, const std::string& second, const std::string& world) {
    return world_text(world) + model("m", "0 0 0", cube({0, 0, 99}) + first) +
           model("n", "0 0 0", cube({0, 99, 0}) + second);
  };
  expect_conflict(in("", "", slab(box)), in(slab(box), "", ""), in("", slab(box), ""),
                  "parent: a brush of worldspawn: its entity: made it a brush of m / made it a brush of n");
}

TEST(Merge, AMarkerHoldsTheirVersionInALayerOfItsOwn) {
  const auto files = [](double z) {
    return Files(world_text(cube({0, 0, z}) + cube({99, 0, 0}, 4)),
                 side_file_text({"Default", "Attic"}, {"0", "1", "1"}));
  };
  const MergeOutcome outcome = merged(files(0), files(64), files(128));
  EXPECT_THAT(layers_of(outcome),
              ElementsAre("Default", "Attic+merge_conflicts", "Attic", "merge_conflicts", "merge_conflicts"));
  // As DarkRadiant's "Revert to worldspawn" would.
  Map map = parsed(outcome.map);
  const Entity world = *map.entity(0), marker = *map.entity_named("merge_conflict_1");
  EXPECT_EQ(marker.value("origin"), "8 8 72");
  ASSERT_TRUE(map.remove(*world.first_child()) && map.reparent(*marker.primitives().begin(), world) &&
              map.remove(marker));
  EXPECT_THAT(differences(files(128).map, map_bytes(map)), IsEmpty());
}

TEST(Merge, ManyConflictsLeaveRoomInTheMap) {
  const auto map = [](const std::string& value) {
    std::string text = world_text();
    for (int i = 0; i < 300; ++i) text += lamp(fmt::format("a{}", i), "0 0 0", {{"on", value}});
    return text;
  };
  const MergeOutcome outcome = merged(map("0"), map("1"), map("2"));
  EXPECT_EQ(outcome.conflicts.size(), 300U);
  EXPECT_EQ(parsed(outcome.map).root().child_count(), 1U + 300 + 256);
  EXPECT_THAT(outcome.map, HasSubstr("key on, and 44 more conflicts"));
}

TEST(Merge, LayersAreKnownByNameOrByMembers) {
  const std::string map = world_text(cube({0, 0, 0}));
  const std::string unknown = "\tSomePlugin\n\t{\n\t\tSetting { 1 }\n\t}\n";
  const auto timed = [&](int seconds) {
    return unknown + fmt::format("\tMapProperties {{ KeyValue {{ \"EditTimeInSeconds\" \"{}\" }} }}\n", seconds);
  };
  const MergeOutcome outcome =
      merged({map, side_file_text({"Default", "Old"}, {"0", "1"}, timed(100))},
             {map + lamp("a", "0 0 99"),
              side_file_text({"Default", "Renamed", "Lights", "Shared"}, {"0", "1", "2 3"}, timed(110))},
             {map + lamp("b", "0 99 0"),
              side_file_text({"Default", "Old", "Shared", "Loot"}, {"0", "1 3", "1 2"}, timed(125))});
  EXPECT_THAT(layers_of(outcome), ElementsAre("Default", "Loot+Renamed", "Lights+Shared", "Renamed+Shared"));
  EXPECT_THAT(outcome.side_file, testing::AllOf(HasSubstr(unknown), HasSubstr("\"135\"")));
}

TEST(Merge, ASideFileThatDoesNotFitSaysNothing) {
  const std::string map = world_text(cube({0, 0, 0})), side_file = side_file_text({"Default", "Attic"}, {"0", "1"});
  const MergeOutcome outcome =
      merged({map, side_file}, {world_text(cube({99, 0, 0}, 4) + cube({0, 0, 0})), side_file},
             {map + lamp("a", "0 0 99"), side_file_text({"Default", "Attic"}, {"0", "1", "1"})});
  EXPECT_THAT(layers_of(outcome), ElementsAre("Default", "Default", "Attic", "Attic"));
  EXPECT_THAT(outcome.warnings, ElementsAre(HasSubstr("is left out")));
}

TEST(Merge, ReportsWhatOnlyTheTwoTogetherBreak) {
  // A closed cupboard beside the room. One side opens it from within, the other from without.
  const std::string room = room_text({Vec3(0), Vec3(256)}), start = lamp("start", "8 8 8");
  const std::string inner = box_text({{200, 0, 0}, {208, 256, 256}});
  const auto without_wall = [](const std::string& text) {
    Map map = parsed(text);
    static_cast<void>(map.remove(*map.primitive(0, 1)));
    return map_bytes(map);
  };
  const std::string base = world_text(room + inner) + start;
  EXPECT_THAT(merged(base, world_text(room) + start, without_wall(base)).damage, ElementsAre(StartsWith("leak: ")));
  EXPECT_THAT(merged(base, base + lamp("b", "230 8 8"), without_wall(base)).damage, ElementsAre(StartsWith("leak: ")));
  EXPECT_THAT(merged(base, base + lamp("b", "99 8 8"), without_wall(base)).damage, IsEmpty());
  EXPECT_THAT(merged(base, base + lamp("b", "99 8 8"), without_wall(world_text(room) + start)).damage, IsEmpty());

  const std::string two = world_text() + lamp("a", "0 0 0") + lamp("b", "99 0 0", {{"target", "a"}});
  EXPECT_THAT(merged(two, two + lamp("c", "0 99 0", {{"bind", "a"}}), replaced(two, lamp("a", "0 0 0"), "")).damage,
              ElementsAre("link: the key bind of c (light) names a, which theirs removed"));
  EXPECT_THAT(
      merged(world_text(), world_text(cube({0, 0, 0})) + lamp("a", "99 0 0"),
             world_text(cube({8, 8, 8}, 20) + cube({-16, 0, 0})) + lamp("b", "99 2 0"))
          .damage,
      ElementsAre("overlap: a brush of worldspawn from ours and a brush of worldspawn from theirs are in one place",
                  "overlap: a (light) from ours and b (light) from theirs are in one place"));
  const auto holding = [](const std::string& primitives) { return world_text() + model("m", "0 0 0", primitives); };
  EXPECT_THAT(
      merged(holding(cube({0, 0, 0}) + sheet({0, 0, 99})), holding(cube({0, 0, 0})), holding(sheet({0, 0, 99}))).damage,
      ElementsAre(StartsWith("emptied: m (func_static)")));
}

}  // namespace
}  // namespace d3map::test
