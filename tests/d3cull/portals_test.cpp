#include <gmock/gmock.h>

#include "support/process.hpp"

namespace d3map::test {
namespace {

using testing::HasSubstr;

TEST(D3cullPortals, SaysWhichCullingItUsed) {
  EXPECT_THAT(run_shell("d3cull samples/maps/keep.map").out, HasSubstr("culling  frustum\n"));
  EXPECT_THAT(run_shell("d3cull samples/maps/keep.map --portals --doors closed").out,
              HasSubstr("portals, doors closed"));
  EXPECT_THAT(run_shell("d3cull samples/maps/keep.map --portals --eye '0 0 -4'").out, HasSubstr("the eye is in solid"));
  EXPECT_THAT(run_shell("d3cull samples/maps/keep_faulty.map --portals --format csv").err, HasSubstr("not sealed"));
}

TEST(D3cullPortals, DoorsNeedPortals) {
  EXPECT_EQ(run_shell("d3cull samples/maps/keep.map --doors closed").exit_code, 2);
}

}  // namespace
}  // namespace d3map::test
