#include "geometry/shapes.hpp"
#include "support/map_text.hpp"
#include "support/matchers.hpp"
#include "support/random.hpp"

namespace d3map::geometry {
namespace {

using namespace test;

const Box cube{Vec3(-8), Vec3(8)};

BrushShape shape_of(const std::vector<Plane>& planes, SlightTilt tilt = SlightTilt::kept) {
  const Map map = parsed(world_text(brush_text(planes)));
  return BrushShaper(tilt).shape(*map.primitive(0, 0)->as<Brush>());
}

std::vector<Plane> cube_and(const Plane& extra) {
  std::vector<Plane> planes = box_planes(cube);
  planes.push_back(extra);
  return planes;
}

/// The polygons lie on their planes and behind all others, run clockwise, and close the surface.
void expect_closed_solid(const BrushShape& shape) {
  ASSERT_EQ(shape.defect, BrushDefect::none);
  Vec3 outward(0);
  for (const Side& side : shape.sides) {
    const std::span<const Vec3> polygon = shape.polygon(side);
    outward += side.plane.normal * area(polygon);
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      ASSERT_NEAR(side.plane.distance(polygon[i]), 0, 1e-6);
      for (const Side& other : shape.sides) ASSERT_LE(other.plane.distance(polygon[i]), 1e-6);
      if (i >= 2) {
        ASSERT_LE(glm::dot(glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]), side.plane.normal), 1e-6);
      }
    }
  }
  ASSERT_THAT(outward, IsNear(Vec3(0), 1e-4));
}

TEST(BrushShape, ABoxIsTheSameWithAndWithoutClipping) {
  for (const BrushShape& shape : {shape_of(box_planes(cube)), shape_of(cube_and({{1, 0, 0}, -100}))}) {
    expect_closed_solid(shape);
    EXPECT_EQ(shape.bounds, cube);
    EXPECT_EQ(shape.triangle_count(), 12);
  }
}

TEST(BrushShape, RandomSolidsAreClosedEvenFarAway) {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    const Transform place{to_axes(round % 2 == 0 ? Angles{} : random.angles()), random.point(100000)};
    std::vector<Plane> planes = box_planes({Vec3(-64), Vec3(64)});
    for (std::size_t cuts = random.below(round % 10 == 0 ? 80 : 6); cuts > 0; --cuts)
      planes.push_back({random.direction(), -random.between(20, 90)});
    for (Plane& plane : planes) plane = place(plane);
    ASSERT_NO_FATAL_FAILURE(expect_closed_solid(shape_of(planes))) << round;
  }
}

TEST(BrushShape, APlaneThatOnlyTouchesGetsNoPolygon) {
  const BrushShape shape = shape_of(cube_and({glm::normalize(Vec3(1, 1, 0)), -8 * std::sqrt(2.0)}));
  EXPECT_EQ(shape.sides.back().vertex_count, 0);
  EXPECT_EQ(shape.triangle_count(), 12);
}

TEST(BrushShape, ARepeatedPlaneIsDropped) {
  const BrushShape shape = shape_of(cube_and({{1, 0, 0}, -7.995}));
  EXPECT_TRUE(shape.sides.back().duplicate);
  EXPECT_EQ(shape.bounds, cube);
}

TEST(BrushShape, NamesWhyItEnclosesNothing) {
  std::vector<Plane> open = box_planes(cube), inside_out = open;
  open.pop_back();
  for (Plane& plane : inside_out) plane.d = -plane.d;
  EXPECT_EQ(shape_of(open).defect, BrushDefect::open);
  EXPECT_TRUE(shape_of(open).bounds.empty());
  EXPECT_EQ(shape_of(inside_out).defect, BrushDefect::no_volume);
  EXPECT_EQ(shape_of({}).defect, BrushDefect::no_volume);
  EXPECT_EQ(shape_of(box_planes({Vec3(0), Vec3(8, 8, 0)})).defect, BrushDefect::zero_thickness);
  EXPECT_EQ(shape_of(box_planes({Vec3(200000), Vec3(200008)})).defect, BrushDefect::none);
}

TEST(BrushShape, SnapsNormalsAsDmapDoes) {
  std::vector<Plane> planes = box_planes(cube);
  planes[0] = {{2, 0, 0}, -8.004};
  EXPECT_EQ(shape_of(planes).bounds.max.x, 8);
  planes[0] = {{1, 0.0001, 0}, -8};
  EXPECT_NEAR(shape_of(planes).bounds.max.x, 8.0008, 1e-6);
  EXPECT_EQ(shape_of(planes, SlightTilt::snapped).bounds.max.x, 8);
  planes[0] = {{3, 3, 0}, -8};
  EXPECT_TRUE(shape_of(planes).sides[0].bad_normal);
}

TEST(Shapes, FollowEdits) {
  Map map = parsed(world_text(box_text(cube, "a") + box_text(cube, "b") + box_text(cube, "a")));
  const Shapes shapes(map);
  EXPECT_THAT(shapes.materials(), testing::ElementsAre("a", "b"));
  EXPECT_THAT(shapes.materials(*map.primitive(0, 2)), testing::Each(0));
  EXPECT_EQ(shapes.shape(*map.primitive(0, 1)->as<Brush>()).bounds, cube);
  const Primitive added = *map.add_primitive(*map.entity(0), box_text(cube.grown(1), "c"));
  EXPECT_EQ(shapes.shape(*added.as<Brush>()).bounds, cube.grown(1));
  EXPECT_EQ(shapes.materials()[shapes.materials(added)[5]], "c");
}

}  // namespace
}  // namespace d3map::geometry
