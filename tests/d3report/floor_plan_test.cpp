#include "report/floor_plan.hpp"

#include <gmock/gmock.h>

#include <set>

#include "assets/game.hpp"
#include "geometry/shapes.hpp"
#include "report/facet_text.hpp"
#include "report/frustum_corners.hpp"
#include "support/linting.hpp"
#include "support/map_text.hpp"

namespace d3map::report {
namespace {

using namespace test;
using testing::ElementsAre;

const Box hall{{0, 0, 0}, {1024, 1024, 512}};

std::string player_at(const std::string& origin) {
  return entity_text({{"classname", "info_player_start"}, {"origin", origin}});
}

struct Level {
  explicit Level(const std::string& text) {
    const d3map::Level level = level_of({parsed(text)}, std::make_shared<const assets::Game>());
    const Status made = level::run_checked(level, level::Detail::triangles, [&](const LevelState& state) {
      plan = make_floor_plan(state);
      is_sealed = state.world().sealed();
    });
    EXPECT_TRUE(made);
  }

  /// Of what is seen from above.
  std::set<double> floor_heights() const {
    std::set<double> heights;
    for (const Facet& facet : plan.facets)
      if (facet.is_floor() && !facet.overhead) heights.insert(plan.polygon(facet)[0].z);
    return heights;
  }

  FloorPlan plan;
  bool is_sealed = false;
};

TEST(FloorPlan, HasOnlyTheInsideOfASealedRoom) {
  const Level level(world_text(room_text(hall)) + player_at("64 64 0"));
  EXPECT_EQ(level.plan.bounds, hall);
  double size = 0;
  for (const Facet& facet : level.plan.facets) {
    size += facet.size;
    EXPECT_EQ(facet.area, 0U);
    EXPECT_GT(glm::dot(facet.normal, hall.center() - level.plan.polygon(facet)[0]), 0);
  }
  EXPECT_DOUBLE_EQ(size, 2 * 1024 * 1024 + 4 * 1024 * 512);
}

TEST(FloorPlan, DropsARoofButKeepsAStoreyThatIsUsed) {
  const std::string text = world_text(room_text(hall) + box_text({{256, 256, 300}, {768, 768, 316}}));
  EXPECT_THAT(Level(text + player_at("64 64 0")).floor_heights(), ElementsAre(0));
  EXPECT_THAT(Level(text + player_at("512 512 316")).floor_heights(), ElementsAre(0, 316));
}

TEST(FloorPlan, KeepsAStoreyThatStairsLeadTo) {
  std::string brushes = room_text(hall) + box_text({{512, 0, 112}, {1024, 1024, 128}});
  for (int step = 0; step < 16; ++step)
    brushes += box_text({{256 + 16 * step, 0, 8 * step}, {272 + 16 * step, 64, 8 * step + 8}});
  EXPECT_THAT(Level(world_text(brushes) + player_at("64 512 0")).floor_heights(), testing::Contains(128));
}

TEST(FloorPlan, TakesTheLidOffAMapThatIsNotSealed) {
  const std::string slabs = box_text({{0, 0, -16}, {512, 512, 0}}) + box_text({{0, 0, 128}, {512, 512, 144}});
  for (const std::string& entities : {player_at("64 64 0"), std::string()}) {
    const Level level(world_text(slabs) + entities);
    EXPECT_FALSE(level.is_sealed);
    EXPECT_THAT(level.floor_heights(), ElementsAre(0));
  }
}

TEST(FloorPlan, LeavesOutToolBrushes) {
  const std::string clip = box_text({{100, 100, 0}, {200, 200, 32}}, "textures/common/monster_clip");
  EXPECT_THAT(Level(world_text(room_text(hall) + clip) + player_at("64 64 0")).floor_heights(), ElementsAre(0));
}

TEST(FacetText, GivesChangesAsVariableLengthNumbers) {
  const FloorPlan plan{
      {{.point_count = 2, .kind = FacetKind::door, .overhead = true}}, {}, {{1, -1, 16}, {1, 0, 15.8}}};
  // 42; -1, 0, -1, -1; 1, -1, 16; 0, 1, 0
  EXPECT_EQ(facet_text(plan), "0CDADDCDgBACA");
}

TEST(FrustumCorners, SpanTheFarPlane) {
  const std::vector<Vec3> corners = frustum_corners(Camera{.fov = 90, .aspect = 2, .far_distance = 100}.frustum());
  EXPECT_EQ(corners.size(), 8U);
  EXPECT_LT(glm::distance(geometry::bounds_of(corners).max, Vec3(100, 100, 50)), 1e-6);
}

}  // namespace
}  // namespace d3map::report
