#include "base/json.hpp"
#include "d3map/camera.hpp"
#include "support/matchers.hpp"
#include "support/random.hpp"

namespace d3map {
namespace {

using namespace test;

TEST(Angles, FollowTheEngine) {
  EXPECT_EQ(base::format_rotation(to_axes({.yaw = 90})), "0 1 0 -1 0 0 0 0 1");
  EXPECT_EQ(to_axes({.pitch = 90})[0], Vec3(0, 0, -1));
  EXPECT_EQ(to_axes({.roll = -270})[1], Vec3(0, 0, 1));
}

TEST(Angles, ComeBackFromTheirAxes) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    const Mat3 axes = to_axes(round < 2 ? Angles{round == 0 ? 90.0 : -90.0, 30, 20} : random.angles());
    for (int axis = 0; axis < 3; ++axis) ASSERT_THAT(to_axes(to_angles(axes))[axis], IsNear(axes[axis], 1e-9));
  }
}

TEST(VectorText, FillsWhatIsMissingAsTheEngineDoes) {
  EXPECT_EQ(base::parse_vector("1,5 2 3"), Vec3(1, 0, 0));
  EXPECT_EQ(base::format_rotation(base::parse_rotation("2 0 0 0 3")), "2 0 0 0 3 0 0 0 1");
}

TEST(Transform, CarriesPlanesWithTheirPoints) {
  Random random(2);
  for (int round = 0; round < 200; ++round) {
    const Transform transform{Mat3{random.point(2), random.point(2), random.point(2)}, random.point(500)};
    const Vec3 on = random.point(100), normal = random.direction();
    const Plane moved = transform(Plane{normal, 0}.moved(on));
    ASSERT_NEAR(moved.distance(transform(on)), 0, 1e-6);
    ASSERT_GT(moved.distance(transform(on + normal)), 0);
    ASSERT_THAT(transform.inverse()(transform(on)), IsNear(on, 1e-6));
    ASSERT_TRUE(transform(Box{Vec3(-100), Vec3(100)}).contains(transform(on)));
  }
}

TEST(Sphere, GrowsOnlyAsMuchAsItMust) {
  Sphere sphere;
  sphere.add({{0, 0, 0}, 1});
  sphere.add({{10, 0, 0}, 3});
  sphere.add({{5, 1, 0}, 1});
  sphere.add({});
  EXPECT_EQ(sphere.center, Vec3(6, 0, 0));
  EXPECT_EQ(sphere.radius, 7);
}

TEST(Box, IsRoundedOutwardButNotByNoise) {
  EXPECT_EQ(base::rounded_outward({{-1e-12, 0.0004, -0.0004}, {8 + 1e-12, 0.0004, -0.0004}}),
            (Box{{0, 0, -0.001}, {8, 0.001, 0}}));
}

TEST(Camera, HasTheGamesVerticalAngle) { EXPECT_NEAR(Camera().vertical_fov(), 73.74, 0.005); }

TEST(Camera, LooksAtAPoint) {
  Camera camera{.position = {10, 10, 10}};
  camera.look_at({10, 110, -90});
  EXPECT_NEAR(camera.angles().pitch, 45, 1e-9);
  EXPECT_NEAR(camera.angles().yaw, 90, 1e-9);
  // What is to the right and above lands at positive x and y of the eye's space.
  camera.look_at({10, 110, 10});
  EXPECT_THAT(Vec3(camera.view_matrix() * glm::dvec4(11, 110, 12, 1)), IsNear(Vec3(1, 2, -100), 1e-9));
}

TEST(Camera, FrustumIsTheClipVolumeOfItsMatrices) {
  Random random(3);
  int inside = 0;
  for (int round = 0; round < 3000; ++round) {
    Camera camera{.position = random.point(100),
                  .fov = random.between(20, 160),
                  .aspect = random.between(0.5, 3),
                  .near_distance = 20,
                  .far_distance = 200};
    camera.set_angles(random.angles());
    const Vec3 point = random.point(200);
    const glm::dvec4 clip = camera.projection_matrix() * camera.view_matrix() * glm::dvec4(point, 1);
    const bool expected = std::max({std::abs(clip.x), std::abs(clip.y), std::abs(clip.z)}) <= clip.w;
    ASSERT_EQ(camera.frustum().contains(point), expected);
    ASSERT_EQ(camera.frustum().overlap({point, point}), expected ? Overlap::inside : Overlap::outside);
    inside += expected ? 1 : 0;
  }
  EXPECT_GT(inside, 100);
  EXPECT_EQ(Camera().frustum().overlap({Vec3(-10), Vec3(10)}), Overlap::partial);
}

}  // namespace
}  // namespace d3map
