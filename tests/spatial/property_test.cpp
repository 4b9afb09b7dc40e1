// After any sequence of edits and moves, a scene equals a fresh one, and each query equals brute force.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "spatial/scenes.hpp"
#include "support/random.hpp"

namespace d3map::test {
namespace {

constexpr double reach = 600;

class Drift final : public Controller {
 public:
  void update(Pose& pose, double seconds) const override { pose.position.x += 20 * seconds; }
};

/// Changes a map and a scene at random, and remembers what it has told the scene.
class Editor {
 public:
  explicit Editor(std::uint64_t seed) : random(seed), map(parsed(world_text())), scene(map) {
    for (int i = 0; i < 120; ++i) EXPECT_THAT(map.add_primitive(*map.entity(0), primitive_text()), Succeeds());
    for (int i = 0; i < 24; ++i) add_entity();
  }

  void change() {
    const Entity entity = *map.entity(1 + random.below(map.root().child_count() - 1));
    const Entity owner = random.one_in(3) ? *map.entity(0) : entity;
    const std::optional<Primitive> primitive =
        owner.child_count() > 0 ? map.primitive(owner.index(), random.below(owner.child_count())) : std::nullopt;
    const Node node = primitive && random.one_in(2) ? Node(*primitive) : random.one_in(12) ? map.root() : Node(entity);
    switch (random.below(12)) {
      case 0: return add_entity();
      case 1: EXPECT_THAT(map.add_primitive(owner, primitive_text()), Succeeds()); return;
      case 2:
        EXPECT_THAT(map.remove(primitive && random.one_in(2) ? Node(*primitive) : Node(entity)), Succeeds());
        return;
      case 3:
        if (primitive) {
          EXPECT_THAT(map.reparent(*primitive, *map.entity(random.below(map.root().child_count()))), Succeeds());
        }
        return;
      case 4:
      case 5:
      case 6: return set_any_key(entity);
      case 7:
        EXPECT_THAT(map.remove_key(entity, random.pick(entity.keys()).key), Succeeds());
        return set_any_key(entity);
      case 8:
        poses_[node.id()] = {node, random.one_in(4) ? std::nullopt : std::optional(pose())};
        EXPECT_THAT(scene.set_pose(node, poses_[node.id()]->second), Succeeds());
        return;
      case 9:
        drifting_.push_back(node);
        EXPECT_THAT(scene.set_controller(node, std::make_shared<Drift>()), Succeeds());
        return;
      case 10: return scene.set_time(random.one_in(4) ? std::nullopt : std::optional(random.between(0, 3)));
      default: EXPECT_THAT(map.set_key(*map.entity(0), "moveFuncGroups", random.one_in(2) ? "1" : "0"), Succeeds());
    }
  }

  Scene fresh_scene() const {
    Scene fresh(map);
    fresh.set_time(scene.time());
    for (const auto& [id, given] : poses_)
      EXPECT_EQ(static_cast<bool>(fresh.set_pose(given->first, given->second)), given->first.exists());
    for (const Node node : drifting_)
      EXPECT_EQ(static_cast<bool>(fresh.set_controller(node, std::make_shared<Drift>())), node.exists());
    return fresh;
  }

  Random random;
  Map map;
  Scene scene;

 private:
  Pose pose() { return {random.point(reach), random.point(20), to_axes(random.angles()), !random.one_in(4)}; }
  std::string name() { return fmt::format("e{}", random.below(16)); }

  std::string primitive_text() {
    const Vec3 corner = random.point(reach / 2);
    if (!random.one_in(4)) return box_text({corner, corner + 1.0 + glm::abs(random.point(150))});
    std::vector<Vec3> points;
    for (const double i : {0, 60, 120})
      for (const double j : {0, 60, 120}) points.push_back(corner + Vec3(i, j, random.between(0, 60)));
    return patch_text(3, 3, points);
  }

  void set_any_key(Entity entity) {
    const Keys keys{
        {"origin", base::format_vector(random.point(reach))},
        {"angle", std::to_string(random.below(360))},
        {"name", name()},
        {"model", name()},
        {"bind", name()},
        {"bind", name()},
        {"bindOrientated", std::to_string(random.below(2))},
        {"hide", std::to_string(random.below(2))},
        {"classname", random.pick(std::array{"func_static", "func_rotating", "func_bobbing", "func_pendulum",
                                             "func_door", "atdm:mover_door", "func_group"})}};
    const auto [key, value] = random.pick(keys);
    EXPECT_THAT(map.set_key(entity, key, value), Succeeds());
  }

  void add_entity() {
    const Entity entity = map.create_entity();
    EXPECT_THAT(map.set_key(entity, "name", name()), Succeeds());
    for (int i = 0; i < 7; ++i) set_any_key(entity);
    for (std::size_t i = random.below(3); i > 0; --i)
      EXPECT_THAT(map.add_primitive(entity, primitive_text()), Succeeds());
    EXPECT_THAT(map.insert(entity, map.entity(1 + random.below(40))), Succeeds());
  }

  std::map<std::uint32_t, std::optional<std::pair<Node, std::optional<Pose>>>> poses_;
  std::vector<Node> drifting_;
};

void expect_same_bounds(const Scene& scene, const Scene& fresh, Node node) {
  ASSERT_EQ(scene.bounds(node), fresh.bounds(node)) << "node " << node.id();
  const Sphere sphere = scene.sphere(node);
  ASSERT_EQ(sphere.center, fresh.sphere(node).center);
  ASSERT_EQ(sphere.radius, fresh.sphere(node).radius);
  Box merged;
  for (const Node child : node.children()) {
    expect_same_bounds(scene, fresh, child);
    merged.add(scene.bounds(child));
  }
  if (node.child_count() > 0) {
    ASSERT_EQ(scene.bounds(node), merged);
  }
}

template <typename Shape, typename Touches>
std::size_t expect_brute_force(const Scene& scene, const Scene& fresh, const Shape& shape, const Touches& touches) {
  std::vector<std::pair<std::uint32_t, bool>> found, expected;
  const QueryCounts counts =
      scene.visit(shape, [&](const Viewable& each) { found.emplace_back(each.node().id(), each.visible()); });
  fresh.visit([&](const Viewable& each) {
    if (touches(each.bounds())) expected.emplace_back(each.node().id(), each.visible());
  });
  std::ranges::sort(found);
  std::ranges::sort(expected);
  EXPECT_EQ(found, expected);
  EXPECT_EQ(counts.viewables_found, found.size());
  return found.size();
}

LightVolume any_light(Random& random) {
  Keys keys{{"classname", "light"},
            {"name", "light"},
            {"light_radius", "400 300 200"},
            {"origin", base::format_vector(random.point(reach))},
            {"rotation", base::format_rotation(to_axes(random.angles()))}};
  if (random.one_in(2))
    keys.insert(keys.end(), {{"light_target", "900 0 0"}, {"light_right", "0 500 0"}, {"light_up", "0 50 400"}});
  const Level level(entity_text(keys));
  return level.scene.light_volumes(level["light"]).at(0);
}

struct Triangle {
  std::array<Vec3, 3> corners;
  Node node;
};

std::vector<Triangle> triangles_of(const Scene& scene) {
  std::vector<Triangle> triangles;
  scene.visit([&](const Viewable& viewable) {
    viewable.meshes([&](const Surface& surface, const Transform& to_world) {
      const auto at = [&](std::size_t i) { return to_world(surface.vertices[surface.indices[i]].position); };
      for (std::size_t i = 0; i < surface.indices.size(); i += 3)
        triangles.push_back({{at(i), at(i + 1), at(i + 2)}, viewable.node()});
    });
  });
  return triangles;
}

/// By planes and edges, which is not how the library does it.
std::optional<double> nearest_hit(const std::vector<Triangle>& triangles, const Ray& ray) {
  std::optional<double> nearest;
  for (const auto& [corners, node] : triangles) {
    const Vec3 normal = glm::cross(corners[2] - corners[0], corners[1] - corners[0]);
    const double facing = glm::dot(normal, ray.direction),
                 distance = glm::dot(normal, corners[0] - ray.origin) / facing;
    if (!(distance >= 0 && distance <= nearest.value_or(ray.length))) continue;
    if (facing > 0 && node.kind() == NodeKind::brush) continue;
    const Vec3 point = ray.origin + distance * ray.direction;
    const auto within = [&](std::size_t i) {
      return glm::dot(glm::cross(point - corners[i], corners[(i + 1) % 3] - corners[i]), normal) >= 0;
    };
    if (within(0) && within(1) && within(2)) nearest = distance;
  }
  return nearest;
}

TEST(SceneProperties, BoundsEqualThoseOfAFreshScene) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Editor editor(seed);
    for (int step = 0; step < 80 && !HasFailure(); ++step) {
      SCOPED_TRACE(fmt::format("seed {}, step {}", seed, step));
      for (std::size_t i = 1 + editor.random.below(3); i > 0; --i) editor.change();
      const Scene fresh = editor.fresh_scene();
      expect_same_bounds(editor.scene, fresh, editor.map.root());
      if (seed % 2 == 0) {
        EXPECT_EQ(editor.scene.bind_cycles(), fresh.bind_cycles());
      }
    }
  }
}

TEST(SceneProperties, QueriesEqualBruteForce) {
  std::array<std::size_t, 4> found{};
  for (std::uint64_t seed = 100; seed < 106; ++seed) {
    Editor editor(seed);
    Random& random = editor.random;
    for (int step = 0; step < 60 && !HasFailure(); ++step) {
      SCOPED_TRACE(fmt::format("seed {}, step {}", seed, step));
      for (std::size_t i = 1 + random.below(3); i > 0; --i) editor.change();
      const Scene fresh = editor.fresh_scene();
      Camera camera{
          .position = random.point(reach), .fov = random.between(20, 140), .far_distance = random.between(50, 900)};
      camera.set_angles(random.angles());
      const Frustum frustum = camera.frustum();
      const Sphere ball{random.point(reach), random.between(0, 500)};
      const Box region{ball.center, ball.center + glm::abs(random.point(reach))};
      const LightVolume light = any_light(random);
      const auto in_frustum = [&](const Box& box) { return frustum.overlap(box) != Overlap::outside; };

      found[0] += expect_brute_force(editor.scene, fresh, frustum, in_frustum);
      found[1] += expect_brute_force(editor.scene, fresh, region, [&](const Box& box) { return region.touches(box); });
      found[2] += expect_brute_force(editor.scene, fresh, ball, [&](const Box& box) {
        return glm::distance(glm::clamp(ball.center, box.min, box.max), ball.center) <= ball.radius;
      });
      found[3] += expect_brute_force(editor.scene, fresh, light, [&](const Box& box) {
        return light.bounds.touches(box) && light.frustum.overlap(box) != Overlap::outside;
      });
    }
  }
  EXPECT_THAT(found, testing::Each(testing::Gt(200U)));
}

TEST(SceneProperties, RaysEqualBruteForce) {
  std::size_t hits = 0;
  for (std::uint64_t seed = 200; seed < 204; ++seed) {
    Editor editor(seed);
    Random& random = editor.random;
    for (int step = 0; step < 12 && !HasFailure(); ++step) {
      SCOPED_TRACE(fmt::format("seed {}, step {}", seed, step));
      for (std::size_t i = 1 + random.below(16); i > 0; --i) editor.change();
      const std::vector<Triangle> triangles = triangles_of(editor.fresh_scene());
      for (int i = 0; i < 16; ++i) {
        const Triangle aim = random.pick(triangles);
        const Vec3 target = aim.corners[0] + random.point(30);
        const Vec3 direction = i % 4 == 0 ? Vec3(0, 0, -1) : random.direction();
        const Ray ray{target - direction * random.between(0, i == 1 ? 1e6 : 500), direction, i % 3 == 0 ? 300.0 : 1e7};
        const std::optional<double> expected = nearest_hit(triangles, ray);
        const std::optional<Hit> hit = editor.scene.cast(ray);
        ASSERT_EQ(hit.has_value(), expected.has_value());
        if (!hit) continue;
        ++hits;
        EXPECT_NEAR(hit->distance, *expected, 1e-4);
        EXPECT_TRUE(editor.scene.bounds(hit->node).grown(1e-4).contains(hit->point));
      }
    }
  }
  EXPECT_GT(hits, 300U);
}

}  // namespace
}  // namespace d3map::test
