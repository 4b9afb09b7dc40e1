#include "format/geometry_crc.hpp"
#include "rule_cases.hpp"

namespace d3map::test {
namespace {

std::string cube_with(const Plane& extra) {
  std::vector<Plane> planes = box_planes(cube);
  planes.push_back(extra);
  return brush_text(planes);
}

std::vector<std::string> in_world(std::string_view rule, const std::string& primitives, LintSetup setup = {}) {
  return findings_of(rule, world_text(primitives), std::move(setup));
}

/// Point (i, j) is at i·along + j·across.
std::string sheet(const Vec3& along, const Vec3& across, std::size_t width = 3) {
  std::vector<Vec3> points;
  for (std::size_t i = 0; i < width; ++i)
    for (const double j : {0, 1, 2}) points.push_back(static_cast<double>(i) * along + j * across);
  return patch_text(width, 3, points);
}

TEST(BrushRules, Degenerate) {
  const std::vector<Plane> planes = box_planes(cube);
  EXPECT_THAT(in_world("brush-degenerate", brush_text(std::span(planes).first(5))), One("not closed"));
  EXPECT_THAT(in_world("brush-degenerate", brush_text(std::span(planes).first(3))), One("only 3"));
  EXPECT_THAT(in_world("brush-degenerate", box_text({Vec3(0), Vec3(8, 8, 0)})), One("no thickness"));
  EXPECT_THAT(in_world("brush-degenerate", box_text({Vec3(8), Vec3(0)})), One("no volume"));
  EXPECT_THAT(in_world("brush-degenerate", cube_with({{0.6, 0.8, 0}, -99})), IsEmpty());
}

TEST(BrushRules, NeedlessPlanes) {
  const std::string repeated = cube_with({{1, 0, 0}, -8.005}), beyond = cube_with({{1, 0, 0}, -9});
  EXPECT_THAT(in_world("brush-duplicate-plane", repeated + beyond), One("face 6 repeats the plane of face 0"));
  EXPECT_THAT(in_world("brush-redundant-plane", repeated + beyond + cube_with({{0.6, 0.8, 0}, -9})), One("face 6"));
}

TEST(BrushRules, WhatStopsDmap) {
  EXPECT_THAT(in_world("brush-normal-invalid", cube_with({{3, 4, 0}, -5}) + cube_with({{0.6, 0.8, 0}, -1})),
              One("length 5"));
  std::vector<Plane> planes = box_planes(cube);
  while (planes.size() < 300) planes.push_back({{1, 0, 0}, -static_cast<double>(planes.size()) - 9});
  EXPECT_THAT(in_world("brush-too-many-sides", brush_text(planes)), IsEmpty());
  planes.push_back({{0, 1, 0}, -99});
  EXPECT_THAT(in_world("brush-too-many-sides", brush_text(planes)), One("301"));
}

TEST(BrushRules, Materials) {
  EXPECT_THAT(in_world("brush-multiple-mirrors", box_text(cube, "textures/common/mirror")), One("more than one face"));
  std::string one_mirror = box_text(cube);
  one_mirror.replace(one_mirror.find(stone), stone.size(), "textures/common/mirror");
  EXPECT_THAT(in_world("brush-multiple-mirrors", one_mirror), IsEmpty());

  const std::string portal = box_text(cube, "textures/editor/visportal"), group = thing("func_group", "g", {}, portal);
  EXPECT_THAT(findings_of("visportal-in-entity", world_text(portal) + group), One("func_group"));
  EXPECT_THAT(findings_of("visportal-in-entity", thing("worldspawn", "", {{"moveFuncGroups", "1"}}) + group),
              IsEmpty());
}

TEST(BrushRules, GridAndTextures) {
  EXPECT_THAT(in_world("brush-off-grid", box_text(cube) + box_text({Vec3(0), Vec3(8, 8, 8.5)})), One("8.5"));
  const auto smeared = [](std::string_view material) {
    std::string text = box_text(cube, material);
    const std::size_t begin = text.find("( ( "), end = text.find('"');
    return text.replace(begin, end - begin, "( ( 0.5 0 0 ) ( 0.5 0 0 ) ) ");
  };
  EXPECT_THAT(in_world("texture-degenerate", smeared(stone) + smeared("textures/common/caulk")), One("face 0"));
}

TEST(PatchRules, AreaAndSize) {
  EXPECT_THAT(in_world("patch-degenerate", sheet({8, 0, 0}, {4, 0, 0}) + sheet({8, 0, 0}, {0, 8, 0})), One("no area"));
  const Vec3 tip(0, 0, 8);
  EXPECT_THAT(
      in_world("patch-degenerate", patch_text(3, 3, {tip, tip, tip, tip, tip, tip, {8, 0, 0}, {8, 8, 0}, {0, 8, 0}})),
      IsEmpty());
  EXPECT_THAT(in_world("patch-size-invalid", sheet({8, 0, 0}, {0, 8, 0}, 4) + sheet({8, 0, 0}, {0, 8, 0}, 5)),
              One("4 by 3"));
}

TEST(PatchRules, TheCapOfAnArchHasAreaThoughItsGridHasNone) {
  const Vec3 foot(0, 0, 0), corner(0, 0, 64), crown(64, 0, 64);
  EXPECT_THAT(in_world("patch-degenerate",
                       patch_text(3, 3, {foot, corner, corner, corner, corner, corner, crown, crown, crown})),
              IsEmpty());
}

TEST(BoundsRule, FindsWhatLiesBeyondTheWorld) {
  EXPECT_THAT(in_world("outside-world-bounds", box_text({Vec3(0), Vec3(131073)}) + box_text({Vec3(0), Vec3(131072)})),
              One("brush"));
  EXPECT_THAT(in_world("outside-world-bounds", sheet({70000, 0, 0}, {0, 8, 0})), One("patch"));
  EXPECT_THAT(found("outside-world-bounds", entity_text({{"origin", "0 -2e5 0"}})), One("entity"));
}

TEST(DuplicateRules, Primitives) {
  std::vector<Plane> reversed = box_planes(cube);
  std::reverse(reversed.begin(), reversed.end());
  EXPECT_THAT(in_world("primitive-duplicate", box_text(cube) + brush_text(reversed)), One("copy of primitive 0"));
  const std::string front = sheet({8, 0, 0}, {0, 8, 0}), back = sheet({0, 8, 0}, {8, 0, 0});
  EXPECT_THAT(in_world("primitive-duplicate", front + back + front), One("patch is a copy of primitive 0"));
  EXPECT_THAT(in_world("primitive-duplicate",
                       box_text(cube) + box_text(cube, "textures/common/clip") + cube_with({{0.6, 0.8, 0}, -9})),
              IsEmpty());
  EXPECT_THAT(found("primitive-duplicate", brush_model("a") + brush_model("b")), IsEmpty());
}

TEST(DuplicateRules, Entities) {
  EXPECT_THAT(found("entity-duplicate", thing("light", "a") + thing("light", "b")), One("copy of entity 1 \"a\""));
  EXPECT_THAT(found("entity-duplicate", brush_model("a") + brush_model("b")), One("copy"));
  EXPECT_THAT(found("entity-duplicate", brush_model("a") + brush_model("b", box_text(cube.grown(1)))), IsEmpty());
  EXPECT_THAT(found("entity-duplicate", prop("a", {{"angle", "90"}}) + prop("b", {{"angle", "180"}})), IsEmpty());
  EXPECT_THAT(found("entity-duplicate", prop("a") + prop("b") + prop("c", {{"target", "a"}, {"target1", "b"}})),
              IsEmpty());
}

TEST(NeighbourRules, CompiledStale) {
  const std::string map = world_text(box_text({Vec3(1, 2, 3), Vec3(40, 50, 60)}));
  const std::string crc = std::to_string(format::geometry_crc(parsed(map)));
  const FileSet files{{"test.cm", "CM \"1.00\"\r\n\r\n" + crc + "\r\n"},
                      {"test.aas_rat", "DewmAAS \"1.07\"\n\n123\n"},
                      {"other.cm", "CM \"1.00\"\n\n123\n"}};
  EXPECT_THAT(findings_of("compiled-stale", map, {.beside = files}), One("test.aas_rat"));
  EXPECT_THAT(findings_of("compiled-stale", map, {.beside = {{"test.cm", "CM \"1.00\"\n\n1\n"}}}), One("test.cm"));
}

TEST(NeighbourRules, SidecarMismatch) {
  const LintSetup two_nodes{
      .beside = {
          {"test.darkradiant",
           "DarkRadiant Map Information File Version 2\n{\nNodeToLayerMapping\n{\nNode { 0 }\nNode { 0 }\n}\n}\n"}}};
  EXPECT_THAT(found("sidecar-mismatch", prop("a"), two_nodes), IsEmpty());
  EXPECT_THAT(found("sidecar-mismatch", prop("a") + prop("b"), two_nodes), testing::SizeIs(1));
}

TEST(ProjectRules, Budgets) {
  const std::string map = world_text(box_text(cube) + sheet({8, 0, 0}, {0, 4, 0})) + thing("light", "a");
  EXPECT_THAT(findings_of("budget-exceeded", map, {.settings = {.budgets = {2, 1, 1, 1, 25}}}), IsEmpty());
  EXPECT_THAT(findings_of("budget-exceeded", map, {.settings = {.budgets = {1, 0, 0, 0, 23}}}),
              ElementsAre(HasSubstr("2 entities"), HasSubstr("1 brushes"), HasSubstr("1 patches"),
                          HasSubstr("1 lights"), HasSubstr("budget is 23")));
}

TEST(ProjectRules, Keys) {
  const config::ProjectRule rule{
      .id = {"mine"}, .match = {{"classname", "li*"}}, .require = {{"_color", "1 *"}}, .forbid = {{"hide", "1"}}};
  const LintSetup setup{.settings = {.project_rules = {rule}}};
  EXPECT_THAT(found("mine", thing("light", "a"), setup), One("must have \"_color\""));
  EXPECT_THAT(found("mine", thing("light", "a", {{"_color", "0 1 1"}, {"hide", "1"}}), setup),
              ElementsAre(HasSubstr("must match"), HasSubstr("must not have")));
  EXPECT_THAT(found("mine", thing("light", "a", {{"_color", "1 1 1"}, {"hide", "0"}}) + prop("b"), setup), IsEmpty());
}

}  // namespace
}  // namespace d3map::test
