#include <fmt/format.h>

#include <numbers>

#include "spawn_cases.hpp"

namespace d3map::test {
namespace {

using Triangles = std::vector<std::array<Vec3, 3>>;

/// With a regular polygon for its base: `sides + 2` faces, `2 * sides` corners and `3 * sides` edges.
Triangles prism(int sides) {
  const auto corner = [&](int i, double z) {
    const double angle = 2 * std::numbers::pi * (i % sides) / sides;
    return Vec3(std::round(64 * std::cos(angle)), std::round(64 * std::sin(angle)), z);
  };
  Triangles triangles;
  for (int i = 0; i < sides; ++i) {
    triangles.push_back({corner(i, 0), corner(i + 1, 0), corner(i + 1, 32)});
    triangles.push_back({corner(i, 0), corner(i + 1, 32), corner(i, 32)});
    if (i == 0 || i == sides - 1) continue;
    triangles.push_back({corner(0, 32), corner(i, 32), corner(i + 1, 32)});
    triangles.push_back({corner(0, 0), corner(i + 1, 0), corner(i, 0)});
  }
  return triangles;
}

std::string ase_of(const std::vector<std::pair<std::string, Triangles>>& surfaces) {
  std::string materials, objects;
  for (std::size_t index = 0; const auto& [material, triangles] : surfaces) {
    std::string vertices, faces;
    for (std::size_t i = 0; i < 3 * triangles.size(); ++i) {
      const Vec3& point = triangles[i / 3][i % 3];
      vertices += fmt::format("*MESH_VERTEX {} {} {} {}\n", i, point.x, point.y, point.z);
      if (i % 3 == 0) faces += fmt::format("*MESH_FACE {}: A: {} B: {} C: {}\n", i / 3, i, i + 1, i + 2);
    }
    materials += fmt::format("*MATERIAL {} {{ *MAP_DIFFUSE {{ *BITMAP \"//base/{}\" }} }}\n", index, material);
    objects += fmt::format(
        "*GEOMOBJECT {{ *MESH {{ *MESH_NUMVERTEX {} *MESH_NUMFACES {}\n*MESH_VERTEX_LIST {{\n{}}}\n"
        "*MESH_FACE_LIST {{\n{}}} }} *MATERIAL_REF {} }}\n",
        3 * triangles.size(), triangles.size(), vertices, faces, index++);
  }
  return "*3DSMAX_ASCIIEXPORT 200\n*MATERIAL_LIST {\n" + materials + "}\n" + objects;
}

constexpr std::string_view hull_rule = "moveable-collision-invalid";

std::vector<std::string> crate_of(const std::string& model, Profile profile = Profile::doom3, FileSet more = {}) {
  more.emplace("models/a.ase", model);
  more.emplace("materials/hull.mtr", "wood { diffusemap _white } hull { collision } glow { nonsolid translucent }");
  return found(hull_rule, thing("crate", "a", {{"model", "models/a.ase"}}), spawn_game({}, profile, std::move(more)));
}

TEST(MoveableCollision, CountsFacesAndEdgesAsMerged) {
  EXPECT_THAT(crate_of(ase_of({{"wood", prism(10)}})), IsEmpty());
  EXPECT_THAT(crate_of(ase_of({{"wood", prism(11)}})), One("16 faces, 32 edges"));
  EXPECT_THAT(crate_of(ase_of({{"wood", prism(16)}}), Profile::darkmod), IsEmpty());
  EXPECT_THAT(crate_of(ase_of({{"wood", prism(17)}}), Profile::darkmod), One("32 corners"));
}

TEST(MoveableCollision, FindsHolesButNotJoinsAtAnEdge) {
  Triangles open = prism(4);
  const auto [a, b, c] = open.back();
  open.pop_back();
  EXPECT_THAT(crate_of(ase_of({{"wood", open}})), One("not a closed hull"));
  EXPECT_THAT(crate_of(ase_of({{"wood", open}}), Profile::doom3, {{"models/a.cm", ""}}), IsEmpty());
  open.insert(open.end(), {{a, b, (b + c) / 2.0}, {a, (b + c) / 2.0, c}});
  EXPECT_THAT(crate_of(ase_of({{"wood", open}})), IsEmpty());
}

TEST(MoveableCollision, TakesOnlyTheSurfacesThatCollide) {
  EXPECT_THAT(crate_of(ase_of({{"wood", prism(40)}, {"hull", prism(4)}})), IsEmpty());
  EXPECT_THAT(crate_of(ase_of({{"glow", prism(40)}, {"wood", prism(4)}})), IsEmpty());
  EXPECT_THAT(crate_of(ase_of({{"glow", prism(4)}}), Profile::darkmod), One("no surface"));
}

TEST(MoveableCollision, NeedsAModelOfTheRightKind) {
  EXPECT_THAT(found(hull_rule, thing("crate", "a", {{"model", "body"}}), spawn_game()), One("gives no collision"));
  EXPECT_THAT(found(hull_rule, thing("crate", "a", {{"clipmodel", "models/gone.ase"}}), spawn_game()),
              One("does not exist"));
  EXPECT_THAT(found(hull_rule, thing("crate", "a"), spawn_game({}, Profile::doom3)), One("neither"));
  EXPECT_THAT(
      found(hull_rule, thing("crate", "a") + thing("crate", "b", {{"model", "b"}}, box_text(cube)), spawn_game()),
      IsEmpty());
}

TEST(AnimationMissing, LooksInTheModelDefAndItsAncestors) {
  const auto with = [](Keys keys, const char* model = "child") {
    keys.emplace_back("model", model);
    return found("animation-missing", thing("func_animate", "a", keys), spawn_game("model child { inherit body }"));
  };
  EXPECT_THAT(with({{"anim", "idle"}, {"start_anim", "idle1"}, {"anim1", "unread"}}), IsEmpty());
  EXPECT_THAT(with({{"anim", "Wave"}}), One("did you mean \"wave\"?"));
  EXPECT_THAT(with({{"num_anims", "1"}, {"anim1", "idle2"}}), One("\"idle2\""));
  EXPECT_THAT(with({{"start_anim", "gone"}, {"hide", "1"}}), IsEmpty());
  EXPECT_THAT(with({{"start_anim", "wave"}}, "models/body.md5mesh"), One("only a model def"));
}

}  // namespace
}  // namespace d3map::test
