#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "assets/game.hpp"
#include "base/vector_text.hpp"
#include "diff/diff.hpp"
#include "scene/numbering.hpp"
#include "support/map_text.hpp"

namespace d3map::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Lines = std::vector<std::string>;

std::string at(const Vec3& position) { return " at " + base::format_position(position); }
std::string by(const Vec3& offset) { return " by " + base::format_position(offset); }

/// Such as "moved brush of crate at 8 8 8 by 0 0 4".
Lines changes(const std::string& before, const std::string& after) {
  const Map old_map = parsed(before), new_map = parsed(after);
  Lines lines;
  for (const diff::Change& change : diff::compare(old_map, new_map, assets::Game())) {
    const Node node = change.node();
    std::string line = fmt::format("{} {}", to_string(change.kind), to_string(node.kind()));
    if (const std::string_view name = scene::entity_of(node)->name(); !name.empty())
      line += fmt::format(" {}{}", node.as<Entity>() ? "" : "of ", name);
    if (!node.as<Entity>()) line += at(change.bounds.center());
    if (change.kind == diff::ChangeKind::moved) line += by(change.offset);
    if (change.turn)
      line += fmt::format(" turned {} about {}", change.turn->degrees, base::format_position(change.turn->axis));
    for (const diff::KeyChange& key : change.keys)
      line += fmt::format(" {}:{}>{}", key.key, key.before.value_or("-"), key.after.value_or("-"));
    for (const diff::MaterialChange& swap : change.materials) line += fmt::format(" {}>{}", swap.before, swap.after);
    if (change.realigned > 0) line += fmt::format(" realigned {}", change.realigned);
    lines.push_back(line);
  }
  return lines;
}

std::string cube(const Vec3& corner, std::string_view material = stone) {
  return box_text({corner, corner + 16.0}, material);
}

std::string flat_patch(const Vec3& corner, double lift = 0, std::string_view material = stone) {
  std::vector<Vec3> points;
  for (const double x : {0, 8, 16})
    for (const double y : {0, 8, 16}) points.push_back(corner + Vec3(x, y, x == 8 && y == 8 ? lift : 0));
  return patch_text(3, 3, points, material);
}

std::string model(const std::string& name, const std::string& origin, const std::string& primitives) {
  return entity_text({{"classname", "func_static"}, {"name", name}, {"model", name}, {"origin", origin}}, primitives);
}

std::string lamp(Keys keys) {
  keys.insert(keys.begin(), {"classname", "light"});
  return entity_text(keys);
}

/// A wedge whose sloping face and first texture offset are spelled as given.
std::string wedge(std::string_view slope, std::string_view offset = "0") {
  std::string text = "{\nbrushDef3\n{\n";
  for (const std::string_view plane : {slope, {"0 0 -1 0"}, {"0 -1 0 0"}, {"1 0 0 -64"}, {"-1 0 0 0"}})
    text += fmt::format("( {} ) ( ( 0.01 0 {} ) ( 0 0.01 0 ) ) \"a\" 0 0 0\n", plane, plane == slope ? offset : "0");
  return world_text(text + "}\n}\n");
}

TEST(Compare, KeysAreReadAsTheEngineReadsThem) {
  EXPECT_THAT(changes(world_text() + lamp({{"name", "a"}, {"origin", "1 2.5 0"}, {"x", "old"}, {"x", "new"}}),
                      world_text() + lamp({{"X", "new"}, {"origin", "1.0  2.50 -4.37e-08"}, {"name", "a"}})),
              IsEmpty());
  EXPECT_THAT(changes(world_text() + lamp({{"name", "a"}, {"gone", ""}, {"big", "16777216"}, {"list", "1 2"}}),
                      world_text() + lamp({{"name", "a"}, {"new", "1"}, {"big", "16777217"}, {"list", "1 2 3"}})),
              ElementsAre("keys entity a big:16777216>16777217 gone:>- list:1 2>1 2 3 new:->1"));
}

TEST(Compare, RoundingToFloatsAndWholeRepeatsAreNoChange) {
  const std::string exact = wedge("0 0.8320502943378437 0.5547001962252291 -590.2010087836438");
  EXPECT_THAT(changes(exact, wedge("0 0.8320503234863281 0.5547001957893372 -590.201", "3")), IsEmpty());
  EXPECT_THAT(changes(wedge("0 0.6 0.8 -48"), wedge("0 0.6 0.8 -48", "0.01")),
              ElementsAre("retextured brush at 32 40 30 realigned 1"));
  EXPECT_THAT(changes(wedge("0 0.6 0.8 -48"), wedge("0 0.6 0.8 -48.128")),
              ElementsAre("reshaped brush at 32 40.11 30.08"));
}

TEST(Compare, TheOrderOfFacesAndFacesThatMissTheBrushAreNoChange) {
  std::vector<Plane> planes = box_planes({Vec3(0), Vec3(16)});
  std::ranges::reverse(planes);
  planes.push_back({{0, 0, 1}, -100});
  EXPECT_THAT(changes(world_text(cube({0, 0, 0})), world_text(brush_text(planes))), IsEmpty());
}

TEST(Compare, AFaceThatRoundingMakesOrUnmakesIsNoChange) {
  // The slope meets the floor at y = 64, where the last plane cuts off nothing, a sliver, or a real face.
  const auto ramp = [](double end) {
    return world_text(brush_text(std::vector<Plane>{{{0, 0.6, 0.8}, -38.4},
                                                    {{0, 0, -1}, 0},
                                                    {{0, -1, 0}, 0},
                                                    {{1, 0, 0}, -64},
                                                    {{-1, 0, 0}, 0},
                                                    {{0, 1, 0}, -end}}));
  };
  for (const auto& [before, after] : {std::pair(64.00001, 63.99999), {63.996, 63.991}, {63.995, 64.0}}) {
    EXPECT_THAT(changes(ramp(before), ramp(after)), IsEmpty()) << before;
    EXPECT_THAT(changes(ramp(after), ramp(before)), IsEmpty()) << before;
  }
  EXPECT_THAT(changes(ramp(64), ramp(63.5)), ElementsAre(testing::StartsWith("reshaped brush")));
  EXPECT_THAT(changes(ramp(63.5), ramp(64)), ElementsAre(testing::StartsWith("reshaped brush")));
}

TEST(Compare, NumbersInCurvesAndKeysThatSayNothing) {
  const auto map = [](Keys keys) {
    keys.emplace_back("name", "a");
    return world_text() + lamp(keys);
  };
  const std::string curve = map({{"curve_Nurbs", "2 ( 0.000000 0 0  64 0 0 )"}});
  EXPECT_THAT(changes(curve, map({{"curve_Nurbs", "2 (0 0 0 6.4e1 0 0)"}, {"rotation", "1 0 0 0 1.0 0 0 0 1"}})),
              IsEmpty());
  EXPECT_EQ(changes(curve, map({{"curve_Nurbs", "2 ( 0 0 0 65 0 0 )"}})).size(), 1U);
  EXPECT_EQ(changes(curve, map({{"curve_Nurbs", "2 0 ( 0 0 64 0 0 )"}})).size(), 1U);
  // It overrides the angle.
  EXPECT_THAT(changes(map({{"angle", "90"}}), map({{"angle", "90"}, {"rotation", "1 0 0 0 1 0 0 0 1"}})),
              ElementsAre("keys entity a turned -90 about 0 0 1 rotation:->1 0 0 0 1 0 0 0 1"));
}

TEST(Compare, TurnedPrimitivesAreMoved) {
  const auto scene = [](const Transform& motion) {
    std::vector<Plane> planes = box_planes({{0, 0, 0}, {64, 16, 8}});
    for (Plane& plane : planes) plane = motion(plane);
    std::vector<Vec3> points;
    for (const double x : {0, 32, 64})
      for (const double y : {0, 8, 16}) points.push_back(motion(Vec3(x, y, 8)));
    return world_text(brush_text(planes) + patch_text(3, 3, points));
  };
  EXPECT_THAT(changes(scene({}), scene({to_axes({.yaw = 90})})),
              ElementsAre("moved brush at -8 32 4 by -40 24 0 turned 90 about 0 0 1",
                          "moved patch at -8 32 8 by -40 24 0 turned 90 about 0 0 1"));
  EXPECT_THAT(changes(scene({}), scene({to_axes({.roll = -30}), {500, 0, 0}})),
              testing::Each(testing::EndsWith("turned -30 about 1 0 0")));
}

TEST(Compare, PrimitivesThatFollowTheirEntityAreNotListed) {
  EXPECT_THAT(changes(world_text() + model("a", "0 0 0", cube({0, 0, 0}) + flat_patch({0, 0, 20})),
                      world_text() + model("a", "5 0 0", cube({0, 0, 0}) + flat_patch({5, 0, 20}))),
              ElementsAre("moved entity a by 5 0 0"));
}

TEST(Compare, APrimitiveMayFollowItsEntityAndBeReshaped) {
  EXPECT_THAT(changes(world_text() + model("a", "0 0 0", cube({0, 0, 0})),
                      world_text() + model("a", "99 99 99", box_text({Vec3(0), {16, 16, 32}}))),
              ElementsAre("moved entity a by 99 99 99", "reshaped brush of a at 107 107 115"));
}

TEST(Compare, ANewPivotMovesNothing) {
  EXPECT_THAT(changes(world_text() + model("a", "0 0 0", cube({0, 0, 0})),
                      world_text() + model("a", "8 8 0", cube({-8, -8, 0}))),
              ElementsAre("keys entity a origin:0 0 0>8 8 0"));
}

TEST(Compare, OnlyLinksMayFollowARenameUnlisted) {
  const auto map = [](const std::string& name) {
    return world_text() + model(name, "0 0 0", cube({0, 0, 0})) +
           lamp(
               {{"name", "l"}, {"xdata_contents", name}, {"add_link1", "self to " + name}, {"obj1_1_spec_val1", name}});
  };
  EXPECT_THAT(changes(map("a"), map("b")), ElementsAre("renamed entity b", "keys entity l xdata_contents:a>b"));
}

TEST(Compare, LinksAndTheModelFollowARename) {
  const auto map = [](const std::string& name, const std::string& target, const std::string& more = "") {
    return world_text() + model(name, "0 0 0", cube({0, 0, 0}) + more) + lamp({{"name", "l"}, {"target", target}});
  };
  EXPECT_THAT(changes(map("a", "a"), map("b", "b")), ElementsAre("renamed entity b"));
  EXPECT_THAT(changes(map("a", "a"), map("b", "c")), ElementsAre("renamed entity b", "keys entity l target:a>c"));
  EXPECT_THAT(changes(map("a", "a"), map("b", "b", cube({32, 0, 0}))),
              ElementsAre("renamed entity b", "added brush of b at 40 8 8"));
}

TEST(Compare, AnotherEntityInAnotherPlaceIsNoRename) {
  EXPECT_THAT(changes(world_text() + lamp({{"name", "a"}, {"origin", "0 0 0"}}),
                      world_text() + lamp({{"name", "b"}, {"origin", "9 0 0"}})),
              ElementsAre("added entity b", "removed entity a"));
}

TEST(Compare, NamelessEntitiesAreKnownByTheirContent) {
  const auto group = [](const std::string& primitives) {
    return entity_text({{"classname", "func_group"}}, primitives);
  };
  const std::string first = cube({0, 0, 0}) + cube({32, 0, 0}), second = group(cube({64, 0, 0}));
  EXPECT_THAT(changes(world_text() + group(first) + second + lamp({{"origin", "0 0 0"}}) + lamp({{"origin", "1 0 0"}}),
                      world_text() + second + lamp({{"origin", "1 0 0"}}) + lamp({{"origin", "0 0 7"}}) +
                          group(first + flat_patch({0, 0, 0}))),
              ElementsAre("moved entity by 0 0 7", "added patch at 8 8 0"));
}

TEST(Compare, ASelectionOfEqualBrushesMovesByOneOffset) {
  EXPECT_THAT(
      changes(world_text(cube({0, 0, 0}) + cube({100, 0, 0}) + cube({300, 0, 0})),
              world_text(cube({190, 0, 0}) + cube({90, 0, 0}))),
      ElementsAre("removed brush at 308 8 8", "moved brush at 198 8 8 by 90 0 0", "moved brush at 98 8 8 by 90 0 0"));
}

TEST(Compare, Patches) {
  const std::string before = world_text(flat_patch({0, 0, 0}));
  EXPECT_THAT(changes(before, world_text(flat_patch({0, 0, 0}, 4))), ElementsAre("reshaped patch at 8 8 2"));
  EXPECT_THAT(changes(before, world_text(flat_patch({0, 0, 0}, 0, "b"))),
              ElementsAre("retextured patch at 8 8 0 textures/test/stone>b"));
  EXPECT_THAT(changes(before, world_text() + model("a", "4 4 4", flat_patch({0, 0, 0}))),
              ElementsAre("added entity a", "reparented patch of a at 8 8 0"));
}

TEST(Compare, BrushesThatEncloseNothingOrOverflowAreStillCompared) {
  const auto open = [](double d) { return world_text(brush_text(std::vector<Plane>{{{0, 0, 1}, d}})); };
  EXPECT_THAT(changes(open(-4), open(-8)), ElementsAre("moved brush at 0 0 8 by 0 0 4"));
  EXPECT_THAT(changes(wedge("0 0.6 0.8 -48"), wedge("1e38 1e38 0 1e38")), testing::Not(IsEmpty()));
}

TEST(Compare, HeapsInOnePlaceAndOfOneName) {
  std::string old_brushes, new_brushes, old_lamps, new_lamps;
  for (int i = 0; i < 5000; ++i) {
    old_brushes += cube({0, 0, 0});
    new_brushes += cube({0, 0, 4});
    old_lamps += lamp({{"name", "a"}, {"n", std::to_string(i)}});
    new_lamps += lamp({{"name", "a"}, {"n", std::to_string(4999 - i)}});
  }
  EXPECT_EQ(changes(world_text(old_brushes) + old_lamps, world_text(new_brushes) + new_lamps),
            Lines(5000, "moved brush at 8 8 12 by 0 0 4"));
}

/// Builds two versions of a map and the list of what differs. No two brushes are alike or share a plane.
class RandomEdits {
 public:
  explicit RandomEdits(unsigned seed) : random_(seed) {
    for (int i = 0; i < 40; ++i) add_brush(i);
    for (int i = 0; i < 20; ++i) add_lamp(i);
    for (Version* version : {&before, &after}) {
      std::string world;
      std::ranges::shuffle(version->brushes, random_);
      for (const std::string& brush : version->brushes) world += brush;
      version->entities.push_back(model("group", "0 0 0", version->group));
      std::ranges::shuffle(version->entities, random_);
      version->text = world_text(world);
      for (const std::string& entity : version->entities) version->text += entity;
    }
  }

  struct Version {
    Lines brushes, entities;
    std::string group, text;
  };
  Version before, after;
  Lines expected;

 private:
  double number(unsigned limit) { return static_cast<double>(random_() % limit); }
  Vec3 offset() { return Vec3{number(9) + 1, -number(9), number(9)}; }

  void add_brush(int i) {
    const Vec3 corner(i * 200.0);
    Box box{corner, corner + Vec3{16 + 2 * i, 16 + number(64), 16 + number(64)}};
    const auto edit = random_() % 9;
    if (edit != 0) before.brushes.push_back(box_text(box));
    const Vec3 shift = edit == 2 ? offset() : Vec3(0);
    box = {box.min + shift, box.max + shift + Vec3(edit == 3 ? 1 : 0, 0, 0)};
    const std::string where = at(box.center());
    const Lines lines{"added brush" + where,
                      "removed brush" + where,
                      "moved brush" + where + by(shift),
                      "reshaped brush" + where,
                      "retextured brush" + where + " textures/test/stone>wood",
                      "reparented brush of group" + where};
    if (edit < lines.size()) expected.push_back(lines[edit]);
    if (edit == 5) after.group += box_text(box);
    if (edit != 1 && edit != 5) after.brushes.push_back(box_text(box, edit == 4 ? "wood" : stone));
  }

  void add_lamp(int i) {
    const std::string name = fmt::format("lamp_{}", i);
    const Vec3 origin(i * 50, 0, 0);
    const auto edit = random_() % 8;
    const Vec3 shift = edit == 2 ? offset() : Vec3(0);
    if (edit != 0)
      before.entities.push_back(lamp({{"name", name}, {"origin", base::format_vector(origin)}, {"on", "1"}}));
    if (edit != 1) {
      after.entities.push_back(lamp({{"on", edit == 3 ? "0" : "1.0"},
                                     {"origin", base::format_vector(origin + shift)},
                                     {"name", edit == 4 ? name + "b" : name}}));
    }
    const Lines lines{"added entity " + name, "removed entity " + name, "moved entity " + name + by(shift),
                      "keys entity " + name + " on:1>0", "renamed entity " + name + "b"};
    if (edit < lines.size()) expected.push_back(lines[edit]);
  }

  std::mt19937 random_;
};

TEST(Compare, RandomKnownEditsAreReportedExactly) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    RandomEdits edits(seed);
    Lines found = changes(edits.before.text, edits.after.text);
    std::ranges::sort(found);
    std::ranges::sort(edits.expected);
    ASSERT_EQ(found, edits.expected) << "seed " << seed;
  }
}

}  // namespace
}  // namespace d3map::test
