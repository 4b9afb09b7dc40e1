#include <gmock/gmock.h>

#include "d3convert/converting.hpp"
#include "support/map_text.hpp"
#include "support/matchers.hpp"
#include "support/random.hpp"

namespace d3map::test {
namespace {

using convert::Conversion;

const std::string block = box_text({Vec3(0), Vec3(64)});

TEST(Rewrites, NormalizingAndUnnumbering) {
  const std::string messy = "Version 2.00\r\n// entity 7\r\n {\t\"a\"\t\"// entity 1\"\r\n}";
  EXPECT_EQ(converted(messy, {.normalize = true}).text,
            "Version 2\r\n// entity 0\r\n{\r\n\"a\" \"// entity 1\"\r\n}\r\n");
  EXPECT_EQ(converted(messy, {.printing = {format::NodeComments::none}}).text,
            "Version 2.00\r\n {\t\"a\"\t\"// entity 1\"\r\n}");
}

TEST(Rewrites, TheFirstMatchingRuleApplies) {
  convert::Replacements rules;
  ASSERT_TRUE(rules.add_table("\xEF\xBB\xBF# old,new\r\na/x;\"b c\"\r\n,\r\na/*_*\tz/*/*\r\na/y_1=never\r\n", "t"));
  EXPECT_EQ(rules.replaced("A\\X"), "b c");
  EXPECT_EQ(rules.replaced("a/y_1"), "z/y/1");
  EXPECT_EQ(rules.replaced("a/Y_1_2"), "z/Y/1_2");
  EXPECT_EQ(rules.replaced("a/y"), std::nullopt);
  EXPECT_THAT(rules.add_table("a b\nc\n", "t"), FailsWith("t:2:1: expected an old name and a new one"));
  EXPECT_THAT(rules.add_table("", "t"), FailsWith("no rules"));
  EXPECT_THAT(rules.add_rule("a=*"), FailsWith("more *"));
}

TEST(Rewrites, ReplacingChangesNothingElse) {
  Conversion conversion;
  ASSERT_TRUE(conversion.materials.add_rule("*/stone=*/brick"));
  ASSERT_TRUE(conversion.classnames.add_rule("*=new_*"));
  EXPECT_EQ(
      converted(world_text(block) + entity_text({{"classname", "light"}}), conversion).text,
      world_text(box_text({Vec3(0), Vec3(64)}, "textures/test/brick")) + entity_text({{"classname", "new_light"}}));
}

TEST(Rewrites, MovingLocksTexturesAndCarriesEntities) {
  const std::string source =
      world_text(block) + entity_text({{"origin", "10 20 30"}}, block + patch_text(1, 1, {Vec3(5)})) +
      entity_text({{"origin", "1 2 3"}, {"angle", "30"}}, block) + entity_text({{"angle", "45"}}, block) +
      entity_text({{"origin", "4 5 6"}, {"angle", "10"}, {"model", "a.ase"}});
  Random random(3);
  for (int trial = 0; trial < 12; ++trial) {
    const Transform motion{to_axes(trial % 3 == 0 ? Angles{.yaw = 30.0 * trial} : random.angles()), random.point(999)};
    const Map before = parsed(source), after = parsed(converted(source, {.motion = motion}).text);
    expect_same_surfaces(before, after, motion);
    EXPECT_THAT(after.entity(4)->placement()(Vec3(7, 8, 9)),
                IsNear(motion(before.entity(4)->placement()(Vec3(7, 8, 9))), 1e-6));
  }
}

TEST(Rewrites, TurningReachesDoorsLightsAndSplines) {
  const std::string source =
      world_text() + entity_text({{"classname", "func_door"}, {"angle", "300"}, {"translate", "8 0 0"}}, block) +
      entity_text({{"classname", "light"}, {"light_origin", "1 0 0"}, {"curve_Nurbs", "2 ( 1 0 0 2 0 0 )"}});
  const Map map = parsed(converted(source, {.motion = {to_axes({.yaw = 90}), Vec3(0, 0, 5)}}).text);
  EXPECT_EQ(map.entity(1)->value("angle"), "30");
  EXPECT_EQ(map.entity(1)->value("translate"), "0 8 0");
  EXPECT_EQ(map.entity(2)->value("light_origin"), "0 1 5");
  EXPECT_EQ(map.entity(2)->value("rotation"), "0 1 0 -1 0 0 0 0 1");
  EXPECT_EQ(map.entity(2)->value("curve_Nurbs"), "2 ( 0 1 5 0 2 5 )");
}

TEST(Rewrites, NoEntityBecomesTheWorld) {
  convert::Replacements rules;
  ASSERT_TRUE(rules.add_rule("func_*=worldspawn"));
  Map map = parsed(world_text() + entity_text({{"classname", "func_group"}}));
  EXPECT_FALSE(convert::replace_classnames(map, rules));
}

}  // namespace
}  // namespace d3map::test
