#include "spatial/viewpoint.hpp"

#include "spatial/scenes.hpp"

namespace d3map::test {
namespace {

TEST(Viewpos, IsReadAsEachGamePrintsIt) {
  for (const char* line : {"(1 2 3) 90", "1 2 3   0 90 0", " setviewpos 1 2 3 90", "setviewpos 1 2 3 0 90"}) {
    const spatial::Viewpoint view = spatial::parse_viewpos(line).value();
    EXPECT_EQ(view.eye, Vec3(1, 2, 3));
    EXPECT_EQ(view.angles.pitch, 0);
    EXPECT_EQ(view.angles.yaw, 90);
  }
  for (const char* line : {"", "1 2", "1 2 3 north", "1 2 3 4 5 6 7"}) EXPECT_FALSE(spatial::parse_viewpos(line));
}

TEST(Viewpos, IsWrittenWithAPitchOnlyForTheDarkMod) {
  const spatial::Viewpoint view{{1.26, 2, 3}, {10, 90, 0}};
  EXPECT_EQ(spatial::setviewpos_command(view, Profile::doom3), "setviewpos 1.3 2 3 90");
  EXPECT_EQ(spatial::setviewpos_command(view, Profile::darkmod), "setviewpos 1.3 2 3 10 90");
}

TEST(FieldOfView, KeepsItsVerticalAngleOnWiderScreens) {
  EXPECT_EQ(spatial::default_fov(Profile::doom3, 4.0 / 3), 90);
  EXPECT_NEAR(spatial::default_fov(Profile::darkmod, 16.0 / 9), 106.26, 0.01);
  EXPECT_EQ(spatial::default_fov(Profile::bfg, 16.0 / 9), 80);
}

}  // namespace
}  // namespace d3map::test
