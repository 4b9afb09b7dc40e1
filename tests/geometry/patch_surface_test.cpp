#include "geometry/patch_surface.hpp"

#include "base/limits.hpp"
#include "geometry/surfaces.hpp"
#include "support/map_text.hpp"
#include "support/matchers.hpp"
#include "support/random.hpp"
#include "support/reading.hpp"

namespace d3map::geometry {
namespace {

using namespace test;

/// 64 by 64, with the middle of its width raised.
std::string arch(double height) {
  std::vector<Vec3> points;
  for (int i = 0; i < 3; ++i)
    for (int j = 0; j < 3; ++j) points.emplace_back(32 * i, 32 * j, i == 1 ? height : 0);
  return patch_text(3, 3, points);
}

Grid tessellated(const std::string& text) { return tessellate(*parsed(world_text(text)).primitive(0, 0)->as<Patch>()); }

TEST(Patch, IsDividedUntilItsErrorIsFourUnits) {
  // The error of the whole span is half the height, and each halving quarters it.
  for (const auto& [height, width] :
       std::vector<std::pair<double, std::size_t>>{{0, 2}, {8, 3}, {9, 5}, {32, 5}, {33, 9}}) {
    const Grid grid = tessellated(arch(height));
    EXPECT_EQ(grid.width, width) << height;
    EXPECT_EQ(grid.height, 2) << height;
    for (const Vertex& point : grid.points) {
      const double u = point.position.x / 64;
      EXPECT_NEAR(point.position.z, 2 * u * (1 - u) * height, 1e-9);
      EXPECT_NEAR(point.uv.x, 2 * u, 1e-9);
    }
  }
}

TEST(Patch, ExplicitSubdivisionsAreKeptEvenWhereFlat) {
  const Grid grid = tessellated(replaced(replaced(arch(32), "patchDef2", "patchDef3"), "( 3 3 0", "( 3 3 6 0 0"));
  EXPECT_EQ(grid.width, 7);
  EXPECT_EQ(grid.height, 5);
  EXPECT_EQ(grid.triangles().size(), 3 * 48);
  EXPECT_THAT(grid.at(3, 1).position, IsNear(Vec3(32, 16, 16), 1e-9));
}

TEST(Patch, AbsurdCurvesStayWithinTheLimit) { EXPECT_LE(tessellated(arch(1e30)).width, limits::patch_grid_side); }

TEST(Patch, TheCountOfVerticesIsKnownBeforehand) {
  const auto most = [](const std::string& text) {
    return most_vertices(*parsed(world_text(text)).primitive(0, 0)->as<Patch>());
  };
  EXPECT_EQ(most(arch(33)), 9 * 3);
  EXPECT_EQ(most(replaced(replaced(arch(32), "patchDef2", "patchDef3"), "( 3 3 0", "( 3 3 6 0 0")), 7 * 5);
  Random random(2);
  for (int round = 0; round < 50; ++round) {
    std::vector<Vec3> points(15);
    for (Vec3& point : points) point = random.point(20.0 * round);
    EXPECT_GE(most(patch_text(5, 3, points)), tessellated(patch_text(5, 3, points)).points.size());
  }
}

TEST(Patch, FacesAlongWidthCrossHeight) {
  const Map map = parsed(world_text(arch(0)));
  std::vector<Vec3> normals;
  for_each_surface(
      *map.primitive(0, 0), [](std::string_view) { return Vec2(1); },
      [&](const Surface& surface, std::size_t) { normals = surface.normals; });
  EXPECT_EQ(normals, std::vector(4, Vec3(0, 0, 1)));
}

TEST(Patch, ALastEvenRowBelongsToNoCurve) {
  std::vector<Vec3> points;
  for (int i = 0; i < 4; ++i)
    for (int j = 0; j < 4; ++j) points.emplace_back(i, j, 0);
  const Map map = parsed(world_text(patch_text(4, 4, points) + patch_text(2, 8, points)));
  EXPECT_EQ(surface_bounds(control_grid(*map.primitive(0, 0)->as<Patch>()), {}), (Box{Vec3(0), {2, 2, 0}}));
  EXPECT_TRUE(surface_bounds(control_grid(*map.primitive(0, 1)->as<Patch>()), {}).empty());
}

TEST(Patch, BoundsHoldTheTrueSurfaceTightly) {
  Random random(1);
  for (int round = 0; round < 30; ++round) {
    std::vector<Vec3> points(15);
    for (Vec3& point : points) point = random.point(300);
    const Map map = parsed(
        world_text(replaced(replaced(patch_text(5, 3, points), "patchDef2", "patchDef3"), "( 5 3 0", "( 5 3 80 80 0")));
    const Patch patch = *map.primitive(0, 0)->as<Patch>();
    const Transform place{to_axes(random.angles()), random.point(1000)};
    Box sampled;
    for (const Vertex& point : tessellate(patch).points) sampled.add(place(point.position));
    const Box box = surface_bounds(control_grid(patch), place);
    ASSERT_TRUE(box.grown(1e-9).contains(sampled.min) && box.grown(1e-9).contains(sampled.max));
    ASSERT_TRUE(sampled.grown(0.15).contains(box.min) && sampled.grown(0.15).contains(box.max));
  }
}

}  // namespace
}  // namespace d3map::geometry
