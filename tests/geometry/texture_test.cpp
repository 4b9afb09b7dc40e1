#include "geometry/primitive_transform.hpp"
#include "geometry/surfaces.hpp"
#include "geometry/texture_projection.hpp"
#include "support/map_text.hpp"
#include "support/matchers.hpp"
#include "support/random.hpp"
#include "support/reading.hpp"

namespace d3map::geometry {
namespace {

using namespace test;

constexpr Vec2 image{256, 128};

TEST(Projection, AxialFacesHaveTheEnginesAxes) {
  const Vec3 x(1, 0, 0), y(0, 1, 0), z(0, 0, 1);
  // The normal; S and T of a matrix; U and V of a classic face.
  for (const auto& [normal, s, t, u, v] : std::vector<std::array<Vec3, 5>>{{x, y, -z, y, -z},
                                                                           {-x, -y, -z, y, -z},
                                                                           {y, -x, -z, x, -z},
                                                                           {-y, x, -z, x, -z},
                                                                           {z, y, x, x, -y},
                                                                           {-z, y, -x, x, -y}}) {
    EXPECT_EQ(matrix_basis(normal).s, s);
    EXPECT_EQ(matrix_basis(normal).t, t);
    const Projection classic = projection_of(ClassicTexture{Vec2(0), 0, Vec2(1)}, normal, Vec2(1));
    EXPECT_EQ(classic.s_axis, u);
    EXPECT_EQ(classic.t_axis, v);
  }
}

TEST(Projection, TakesWorldPointsButForValveFaces) {
  const Map map = parsed(every_syntax);
  const auto at_origin = [&](std::size_t primitive) {
    return local_projection(map.primitive(1, primitive)->as<Brush>()->face(0), image)(Vec3(0));
  };
  EXPECT_THAT(at_origin(0), IsNear(Vec2(0.01 * 20 + 0.5, 0.02 * 100), 1e-12));
  EXPECT_THAT(at_origin(1), IsNear(Vec2((20 / 0.5 + 4) / 256, 100 / 0.25 / 128), 1e-12));
  EXPECT_THAT(at_origin(2), IsNear(Vec2(4.0 / 256, 2.0 / 128), 1e-12));
}

TEST(Projection, ConversionsAgreeOnThePlane) {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    const Vec3 point = random.point(2000);
    const Plane plane = Plane{random.direction(), 0}.moved(point);
    const ClassicTexture classic{Vec2(random.point(99)), random.between(-180, 180),
                                 Vec2(random.between(0.1, 2), -random.between(0.1, 2))};
    const Projection original = projection_of(classic, plane.normal, image);
    const Projection matrix = projection_of(to_matrix(original, plane), plane.normal, image);
    ASSERT_THAT(matrix(point), IsNear(original(point), 1e-8));
    ASSERT_THAT(projection_of(to_valve(matrix, image), plane.normal, image)(point), IsNear(original(point), 1e-8));
    ASSERT_THAT(projection_of(to_classic(matrix, plane, image).value(), plane.normal, image)(point),
                IsNear(original(point), 1e-8));
  }
  EXPECT_EQ(to_classic({{1, 0, 0}, {1, 1, 0}, Vec2(0)}, {{0, 0, 1}, 0}, image), std::nullopt);
}

struct Corner {
  std::size_t part;
  Vec3 position;
  Vec2 uv;
  Vec3 normal;
};

std::vector<Corner> corners(Primitive primitive, const Transform& transform) {
  std::vector<Corner> all;
  for_each_surface(
      primitive, [](std::string_view) { return image; },
      [&](const Surface& surface, std::size_t part) {
        for (const Vertex& vertex : surface.vertices) {
          const auto corner = [&](std::size_t i) { return surface.vertices[surface.indices[i]].position; };
          const Vec3 front = glm::cross(corner(2) - corner(0), corner(1) - corner(0));
          all.push_back({part, transform(vertex.position), vertex.uv, transform(Plane{front, 0}).normal});
        }
      });
  return all;
}

void expect_same_corners(const std::vector<Corner>& before, const std::vector<Corner>& after) {
  ASSERT_EQ(after.size(), before.size());
  ASSERT_FALSE(before.empty());
  for (const Corner& corner : before) {
    ASSERT_TRUE(std::any_of(after.begin(), after.end(),
                            [&](const Corner& other) {
                              return other.part == corner.part &&
                                     glm::distance(other.position, corner.position) < 1e-6 &&
                                     glm::distance(other.uv, corner.uv) < 1e-6 &&
                                     glm::distance(other.normal, corner.normal) < 1e-6;
                            }))
        << "part " << corner.part << " at " << base::format_position(corner.position);
  }
}

TEST(Reparent, KeepsThePlaceAndTheTexturesOfEverySyntax) {
  Random random(2);
  for (int round = 0; round < 12; ++round) {
    Map map = parsed(every_syntax);
    const Entity target = *map.entity(2);
    ASSERT_THAT(map.set_key(target, "origin", base::format_vector(random.point(3000))), Succeeds());
    const bool turned = round % 2 == 1;
    if (turned) {
      ASSERT_THAT(map.set_key(target, "rotation", base::format_rotation(to_axes(random.angles()))), Succeeds());
    }
    for (const std::size_t entity : {0U, 1U}) {
      for (const Primitive primitive : map.entity(entity)->primitives()) {
        SCOPED_TRACE(testing::Message() << "round " << round << ", node " << primitive.id());
        const std::vector<Corner> before = corners(primitive, primitive.instance()->to_world);
        const std::string text = map_bytes(map);
        const Status moved = map.reparent(primitive, target);
        if (turned && scene::record(primitive).syntax == scene::Syntax::brush_classic) {
          ASSERT_THAT(moved, FailsWith("classic face"));
          ASSERT_EQ(map_bytes(map), text);
          continue;
        }
        ASSERT_THAT(moved, Succeeds());
        expect_same_corners(before, corners(primitive, primitive.instance()->to_world));
      }
    }
  }
}

TEST(Reparent, ChangesOnlyTheDistancesOfABrushDef3) {
  Map map = parsed(world_text(box_text({Vec3(0), Vec3(8)})) + entity_text({{"origin", "8 4 0.5"}}));
  ASSERT_THAT(map.reparent(*map.primitive(0, 0), *map.entity(1)), Succeeds());
  EXPECT_EQ(map_bytes(map),
            world_text() + entity_text({{"origin", "8 4 0.5"}}, box_text({{-8, -4, -0.5}, {0, 4, 7.5}})));
}

TEST(Reparent, RefusesAnEntityThatCollapsesSpace) {
  Map map = parsed(world_text(box_text({Vec3(0), Vec3(8)})) + entity_text({{"rotation", "0 0 0 0 1 0 0 0 1"}}));
  EXPECT_THAT(map.reparent(*map.primitive(0, 0), *map.entity(1)), FailsWith("collapses"));
}

TEST(TransformPrimitive, MirroringKeepsFacesOutward) {
  Map map = parsed(every_syntax);
  const Transform mirror{Mat3{-1, 0, 0, 0, 1, 0, 0, 0, 1}, {5, 6, 7}};
  for (const Entity entity : map.entities()) {
    for (const Primitive primitive : entity.primitives()) {
      SCOPED_TRACE(primitive.id());
      const std::vector<Corner> expected = corners(primitive, mirror);
      ASSERT_THAT(transform_primitive(map, primitive, mirror, scene::record(primitive).file_origin), Succeeds());
      expect_same_corners(expected, corners(primitive, {}));
    }
  }
}

}  // namespace
}  // namespace d3map::geometry
