#include <fmt/format.h>

#include "spatial/scene_state.hpp"
#include "spatial/scenes.hpp"

namespace d3map::test {
namespace {

using testing::ElementsAre;

std::string row_of_blocks(int count) {
  std::string text;
  for (int i = 0; i < count; ++i)
    text += block("func_static", fmt::format("b{}", i), {{"origin", fmt::format("{} 0 0", 100 * i)}});
  return text;
}

TEST(Bounds, MergeUpTheTree) {
  const Level level(block("func_static", "a", {{"origin", "100 0 0"}, {"angle", "90"}}, {{0, 0, 0}, {30, 10, 5}}),
                    box_text({{-6, -8, 0}, {0, 0, 24}}));
  EXPECT_THAT(level.bounds("a"), is_box({90, 0, 0}, {100, 30, 5}));
  EXPECT_THAT(level.scene.bounds(level.map.root()), is_box({-6, -8, 0}, {100, 30, 24}));
  const Sphere brush = level.scene.sphere(*level.map.primitive(0, 0));
  EXPECT_THAT(brush.center, is_at(-3, -4, 12));
  EXPECT_DOUBLE_EQ(brush.radius, 13);
  const Sphere all = level.scene.sphere(level.map.root());
  for (const Vec3& corner : {Vec3(-6, -8, 24), Vec3(100, 30, 0)})
    EXPECT_LE(glm::distance(corner, all.center), all.radius + 1e-9);
}

TEST(Bounds, AreEmptyOutsideTheGraph) {
  Level level(block("func_static", "a")), other(block("func_static", "a"));
  const Entity a = level["a"], detached = level.map.create_entity();
  ASSERT_THAT(level.map.add_primitive(detached, box_text({Vec3(0), Vec3(64)})), Succeeds());
  EXPECT_TRUE(level.scene.bounds(detached).empty());
  EXPECT_TRUE(level.scene.bounds(other["a"]).empty());
  EXPECT_THAT(level.scene.set_pose(other["a"], Pose()), FailsWith("another map"));
  ASSERT_THAT(level.map.remove(a), Succeeds());
  EXPECT_TRUE(level.scene.sphere(a).empty());
  EXPECT_THAT(level.scene.set_controller(a, nullptr), FailsWith("removed"));
  ASSERT_THAT(level.map.insert(detached), Succeeds());
  EXPECT_THAT(level.scene.bounds(level.map.root()), is_box(Vec3(0), Vec3(64)));
}

TEST(Bounds, OfABorrowedModelFollowItsLender) {
  Level level(block("func_static", "crate") +
              entity_text({{"classname", "func_static"}, {"name", "copy"}, {"model", "CRATE"}, {"origin", "0 0 100"}}));
  EXPECT_THAT(level.bounds("copy"), is_box({-8, -8, 92}, {8, 8, 108}));
  ASSERT_THAT(level.map.add_primitive(level["crate"], box_text({Vec3(0), Vec3(20)})), Succeeds());
  EXPECT_THAT(level.bounds("copy"), is_box({-8, -8, 92}, {20, 20, 120}));
  ASSERT_THAT(level.map.set_key(level["crate"], "name", "box"), Succeeds());
  EXPECT_THAT(level.bounds("copy"), is_box({0, 0, 100}, {0, 0, 100}));
}

TEST(Bounds, OnlyThoseAffectedAreRecomputed) {
  std::string world;
  for (int i = 0; i < 100; ++i) world += box_text({Vec3(i), Vec3(i + 1)});
  Level level(row_of_blocks(200), world);
  auto work = [&, done = std::size_t{0}]() mutable {
    const std::size_t total = spatial::Access::state(level.scene).bounds_up_to_date().boxes_computed();
    return total - std::exchange(done, total);
  };
  EXPECT_EQ(work(), level.map.node_count());
  EXPECT_EQ(work(), 0U);
  ASSERT_THAT(level.map.set_key(level["b7"], "origin", "0 0 900"), Succeeds());
  EXPECT_EQ(work(), 3U);  // its brush, itself and the root
  ASSERT_THAT(level.scene.set_pose(level["b8"], Pose{.position = {0, 0, -900}}), Succeeds());
  EXPECT_EQ(work(), 3U);
  ASSERT_THAT(level.map.remove(*level.map.primitive(0, 5)), Succeeds());
  EXPECT_EQ(work(), 3U);
  ASSERT_THAT(level.map.reparent(*level.map.primitive(0, 5), level["b9"]), Succeeds());
  EXPECT_EQ(work(), 4U);
  ASSERT_THAT(level.map.set_key(*level.map.entity(0), "gravity", "10"), Succeeds());
  EXPECT_EQ(work(), 2U);
}

TEST(Octree, PassesOverWhatIsFarAway) {
  const Level level(row_of_blocks(1000));
  std::vector<std::string_view> names;
  const QueryCounts counts = level.scene.visit(Sphere{{5000, 0, 0}, 20}, [&](const Viewable& each) {
    names.push_back(each.node().as<Primitive>()->entity().name());
  });
  EXPECT_THAT(names, ElementsAre("b50"));
  EXPECT_LT(counts.viewables_tested + counts.cells_tested, 100U);
  EXPECT_EQ(level.scene.visit(Box{Vec3(-1e6), Vec3(1e6)}, [](const Viewable&) {}).viewables_tested, 0U);
  EXPECT_EQ(level.scene.visit(Box(), [](const Viewable&) {}).viewables_found, 0U);
  EXPECT_EQ(level.scene.visit(Sphere(), [](const Viewable&) {}).viewables_found, 0U);
}

TEST(Poses, ComposeAboutThePivot) {
  Level level(block("func_static", "a", {{"origin", "100 0 0"}, {"angle", "90"}}, {{0, 0, 0}, {20, 10, 10}}));
  EXPECT_EQ(level.scene.pose(level["a"]), (Pose{.position = {100, 0, 0}, .rotation = to_axes({.yaw = 90})}));
  const Node brush = *level["a"].first_child();
  ASSERT_THAT(level.scene.set_pose(brush, Pose{{20, 0, 0}, {20, 0, 0}, to_axes({.yaw = 180})}), Succeeds());
  EXPECT_THAT(level.scene.to_world(brush)(Vec3(0)), is_at(100, 40, 0));
  EXPECT_THAT(level.bounds("a"), is_box({100, 20, 0}, {110, 40, 10}));
  ASSERT_THAT(level.scene.set_pose(level.map.root(), Pose{.position = {0, 0, 5}}), Succeeds());
  ASSERT_THAT(level.scene.set_pose(brush, std::nullopt), Succeeds());
  EXPECT_THAT(level.bounds("a"), is_box({90, 0, 5}, {100, 20, 15}));
}

TEST(Poses, HiddenNodesAreFoundButNotVisible) {
  Level level(block("func_static", "a", {{"hide", "1"}}) + block("func_static", "b", {{"bind", "a"}}));
  const auto flags = [&] {
    std::vector<bool> visible;
    level.scene.visit([&](const Viewable& each) { visible.push_back(each.visible()); });
    return visible;
  };
  EXPECT_THAT(flags(), ElementsAre(false, true));
  ASSERT_THAT(level.scene.set_pose(level["a"], Pose()), Succeeds());
  ASSERT_THAT(level.scene.set_pose(*level["b"].first_child(), Pose{.visible = false}), Succeeds());
  EXPECT_THAT(flags(), ElementsAre(true, false));
}

TEST(Binds, FollowersMoveWithTheirMasters) {
  Level level(block("func_static", "tip", {{"origin", "200 0 0"}, {"bind", "arm"}}) +
              block("func_static", "arm", {{"origin", "100 0 0"}, {"bind", "hub"}}) +
              block("func_static", "cabin", {{"origin", "100 0 -50"}, {"bind", "arm"}, {"bindOrientated", "0"}}) +
              block("func_rotating", "hub", {{"speed", "90"}}));
  EXPECT_THAT(level.at(1, "tip").origin, is_at(0, 200, 0));
  EXPECT_THAT(level.at(1, "tip").axes[0], is_at(0, 1, 0));
  EXPECT_THAT(level.at(1, "cabin").origin, is_at(0, 100, -50));
  EXPECT_EQ(level.at(1, "cabin").axes, Mat3(1));
  EXPECT_EQ(level.scene.master(level["tip"]), level["arm"]);
  EXPECT_EQ(level["tip"].parent(), level.map.root());
  ASSERT_THAT(level.map.remove(level["arm"]), Succeeds());
  EXPECT_THAT(level.at(1, "tip").origin, is_at(200, 0, 0));
}

TEST(Binds, CyclesAreReportedAndNotFollowed) {
  Level level(block("func_static", "tail", {{"bind", "a"}}) + block("func_static", "a", {{"bind", "b"}}) +
              block("func_static", "b", {{"bind", "a"}}) + block("func_static", "self", {{"bind", "self"}}) +
              block("func_static", "lost", {{"bind", "nobody"}}));
  EXPECT_THAT(level.scene.bind_cycles(), ElementsAre(ElementsAre(level["a"], level["b"]), ElementsAre(level["self"])));
  EXPECT_FALSE(level.scene.master(level["lost"]));
  ASSERT_THAT(level.scene.set_pose(level["a"], Pose{.position = {5, 0, 0}}), Succeeds());
  EXPECT_THAT(level.scene.to_world(level["b"]).origin, is_at(0, 0, 0));
  EXPECT_THAT(level.scene.to_world(level["tail"]).origin, is_at(5, 0, 0));
  ASSERT_THAT(level.map.remove_key(level["a"], "bind"), Succeeds());
  EXPECT_THAT(level.scene.to_world(level["b"]).origin, is_at(5, 0, 0));
}

TEST(Binds, AChainMayBeVeryLong) {
  std::string text;
  for (int i = 50000; i > 0; --i)
    text += fmt::format("{{\n\"name\" \"n{}\"\n\"origin\" \"1 0 0\"\n\"bind\" \"n{}\"\n}}\n", i, i - 1);
  Level level(text + block("func_rotating", "n0", {{"speed", "90"}}));
  EXPECT_THAT(level.at(1, "n50000").origin, is_at(0, 1, 0));
}

TEST(Controllers, AUserCanWriteOne) {
  struct Fall final : Controller {
    void update(Pose& pose, double seconds) const override { pose.position.z -= 5 * seconds * seconds; }
  };
  Level level(block("func_bobbing", "a", {{"origin", "0 0 100"}}));
  ASSERT_THAT(level.scene.set_controller(level["a"], std::make_shared<Fall>()), Succeeds());
  EXPECT_THAT(level.scene.pose(level["a"]).position, is_at(0, 0, 100));
  EXPECT_THAT(level.at(2, "a").origin, is_at(0, 0, 80));
  EXPECT_THAT(level.at(1, "a").origin, is_at(0, 0, 95));
  ASSERT_THAT(level.scene.set_controller(level["a"], nullptr), Succeeds());
  EXPECT_THAT(level.at(1, "a").origin, is_at(0, 0, 100));
}

}  // namespace
}  // namespace d3map::test
