#include "spatial/sweep.hpp"

#include <fmt/format.h>

#include "spatial/scenes.hpp"
#include "support/random.hpp"

namespace d3map::test {
namespace {

Box swept(const std::string& entities, std::string_view name = "m") {
  const Level level(entities);
  return spatial::SweptBounds(level.scene).bounds(level[name]);
}

constexpr Box blade{{0, 0, 0}, {40, 30, 8}};

TEST(Sweep, IsExactForOneMover) {
  EXPECT_THAT(swept(block("func_static", "m", {}, blade)), is_box(blade.min, blade.max));
  EXPECT_THAT(swept(block("func_rotating", "m", {{"origin", "100 0 0"}}, blade)), is_box({50, -50, 0}, {150, 50, 8}));
  EXPECT_THAT(swept(block("func_door", "m", {{"angle", "180"}}, blade)), is_box({-32, 0, 0}, {40, 30, 8}));
  EXPECT_THAT(swept(block("func_bobbing", "m", {}, blade)), is_box({0, 0, -90.509668}, {40, 30, 98.509668}));
  EXPECT_THAT(swept(block("atdm:mover_door", "m", {}, blade)), is_box({-30, 0, 0}, {40, 50, 8}));
  EXPECT_THAT(swept(block("atdm:mover_door", "m", {{"rotate", "0 -90 0"}}, blade)), is_box({0, -40, 0}, {50, 30, 8}));
}

TEST(Sweep, CarriesFollowers) {
  const std::string hub = block("func_rotating", "hub");
  const Keys keys{{"origin", "100 0 0"}, {"bind", "hub"}};
  EXPECT_THAT(swept(hub + entity_text({{"name", "m"}, keys[0], keys[1]})), is_box({-100, -100, 0}, {100, 100, 0}));
  EXPECT_THAT(swept(hub + block("func_static", "m", {keys[0], keys[1], {"bindOrientated", "0"}})),
              is_box({92, -8, -8}, {108, 8, 8}));
}

TEST(Sweep, HoldsEveryMomentOfAnyChain) {
  Random random(7);
  for (int round = 0; round < 30; ++round) {
    std::string text;
    const int length = round == 0 ? 14 : 3;
    for (int i = 0; i < length; ++i) {
      const auto vector = [&](double reach) { return base::format_vector(random.point(reach)); };
      std::vector<Vec3> points;
      while (points.size() < 9) points.push_back(random.point(90));
      text +=
          entity_text({{"classname", random.pick(std::array{"func_rotating", "func_bobbing", "func_pendulum",
                                                            "func_door", "atdm:mover_door", "func_splinemover"})},
                       {"name", fmt::format("m{}", i)},
                       {"bind", fmt::format("m{}", i - 1)},
                       {"bindOrientated", random.one_in(4) ? "0" : "1"},
                       {"origin", vector(200)},
                       {"rotation", base::format_rotation(to_axes(random.angles()))},
                       {random.pick(std::array{"x_axis", "y_axis", "open"}), "1"},
                       {"rotate", vector(40)},
                       {"translate", vector(50)},
                       {"start_rotate", random.one_in(2) ? vector(20) : ""},
                       {"curve_CatmullRomSpline", "3 ( " + vector(99) + ' ' + vector(99) + ' ' + vector(99) + " )"}},
                      random.one_in(3) ? patch_text(3, 3, points) : box_text(blade));
    }
    Level level(text);
    const spatial::SweptBounds boxes(level.scene);
    for (int moment = 0; moment < 60; ++moment) {
      level.scene.set_time(random.between(0, moment % 2 == 0 ? 1 : 12));
      for (const Entity entity : level.map.entities()) {
        Box both = boxes.bounds(entity).grown(0.011);  // a patch's box exceeds it by up to 0.01
        both.add(level.scene.bounds(entity));
        ASSERT_EQ(both, boxes.bounds(entity).grown(0.011)) << "round " << round << ", " << entity.name();
      }
    }
  }
}

}  // namespace
}  // namespace d3map::test
