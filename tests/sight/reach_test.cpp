#include "assets/game.hpp"
#include "sight/hall.hpp"
#include "sight/sight.hpp"

namespace d3map::test {
namespace {

struct Walked {
  explicit Walked(const std::string& text, Profile profile = Profile::doom3) : map(parsed(text)), game(profile) {}

  bool stands_at(const Vec3& feet) const { return sight.reach().nearest({feet, feet}, 1) != nullptr; }

  Map map;
  assets::Game game;
  geometry::Shapes shapes{map};
  game::Spawns spawns{map, game};
  sight::Sight sight{shapes, game, spawns.all()};
};

std::string plinth(double height) { return box_text({{100, -100, 0}, {300, 100, height}}); }
Vec3 top_of_plinth(double height) { return {200, 0, height}; }
const Vec3 east{400, 0, 0};

TEST(Reach, JumpsLowerThanTheDarkModMantles) {
  const auto gets_onto = [](double height, Profile profile) {
    return Walked(hall_with(plinth(height)), profile).stands_at(top_of_plinth(height));
  };
  EXPECT_TRUE(gets_onto(64, Profile::doom3));
  EXPECT_FALSE(gets_onto(72, Profile::doom3));
  EXPECT_TRUE(gets_onto(132, Profile::darkmod));
  EXPECT_FALSE(gets_onto(144, Profile::darkmod));
}

TEST(Reach, PassesWhereverThePlayersBoxFits) {
  const auto passes = [](double left, double width, double height) {
    return Walked(hall_with(box_text({{3, -512, 0}, {5, left, 512}}) + box_text({{3, left + width, 0}, {5, 512, 512}}) +
                            box_text({{3, -512, height}, {5, 512, 512}})))
        .stands_at(east);
  };
  for (const double left : {0.0, 1.0, 7.5, 15.0}) EXPECT_TRUE(passes(left, 32, 38)) << left;
  EXPECT_FALSE(passes(0, 15, 96));
  EXPECT_FALSE(passes(0, 64, 30));
}

TEST(Reach, StopsAtClipAndSheetsButNotAtDoorsOrMonsterclip) {
  const Box wall{{0, -512, 0}, {8, 512, 512}};
  EXPECT_FALSE(Walked(hall_with(box_text(wall, "textures/common/player_clip"))).stands_at(east));
  EXPECT_FALSE(Walked(hall_with("", block("func_static", "wall", wall))).stands_at(east));
  EXPECT_TRUE(Walked(hall_with(box_text(wall, "textures/common/monster_clip"))).stands_at(east));
  EXPECT_TRUE(Walked(hall_with("", block("func_static", "wall", wall, {{"solid", "0"}}))).stands_at(east));
  EXPECT_TRUE(Walked(hall_with("", block("func_door", "wall", wall))).stands_at(east));

  // It has no thickness, and lies exactly between two columns of two tiles.
  std::vector<Vec3> points;
  for (const double y : {-512, 0, 512})
    for (const double z : {0, 256, 512}) points.emplace_back(0, y, z);
  EXPECT_FALSE(Walked(hall_with(patch_text(3, 3, points))).stands_at(east));
}

TEST(Reach, ClimbsLaddersSwimsAndRidesLifts) {
  const std::string tower = plinth(300);
  const Box shaft{{40, -32, 0}, {100, 32, 300}};
  EXPECT_FALSE(Walked(hall_with(tower)).stands_at(top_of_plinth(300)));
  for (const std::string& map : {hall_with(tower + box_text({{96, -16, 0}, {100, 16, 300}}, "textures/common/ladder")),
                                 hall_with(tower + box_text(shaft, "textures/water_source/water_clear")),
                                 hall_with(tower, block("func_plat", "lift", {shaft.min, {100, 32, 8}}))})
    EXPECT_TRUE(Walked(map).stands_at(top_of_plinth(300)));
}

TEST(Reach, LeapsFurtherDownThanAcross) {
  const auto leaps = [](double gap, double height) {
    const std::string towers =
        box_text({{-512, -64, 0}, {-200, 64, 300}}) + box_text({{-200 + gap, -64, 0}, {512, 64, height}});
    return Walked(world_text(room_text(hall) + towers) + placed("info_player_start", "start", {-400, 0, 301}))
        .stands_at({400, 0, height});
  };
  EXPECT_TRUE(leaps(160, 300));
  EXPECT_FALSE(leaps(240, 300));
  EXPECT_TRUE(leaps(240, 100));
}

TEST(Reach, TakesAFloorWithLootForReachedButNotForCertain) {
  const Walked level(hall_with(plinth(300), placed("atdm:loot_coin", "coin", top_of_plinth(300))));
  const sight::Place* place = level.sight.reach().nearest({top_of_plinth(300), top_of_plinth(300)}, 1);
  ASSERT_NE(place, nullptr);
  EXPECT_FALSE(place->is_certain);
  EXPECT_TRUE(Walked(hall_with(plinth(300), placed("info_player_teleport", "up", top_of_plinth(300))))
                  .stands_at(top_of_plinth(300)));
}

TEST(Reach, KnowsNothingWithoutAStartOverAFloor) {
  EXPECT_EQ(Walked(world_text(room_text(hall))).sight.reach().state(), sight::Reach::State::no_start);
  EXPECT_EQ(Walked(world_text() + placed("info_player_start", "start", {0, 0, 0})).sight.reach().state(),
            sight::Reach::State::no_start);
}

TEST(Reach, GivesUpOnAHeapOfBrushesInOnePlace) {
  std::string heap;
  for (int i = 0; i < 1200; ++i) heap += plinth(16);
  EXPECT_EQ(Walked(hall_with(heap)).sight.reach().state(), sight::Reach::State::too_large);
}

TEST(Sight, SeesThroughADoorwayButNotAWallOrFromBelow) {
  const std::string clip = box_text({{0, -24, 0}, {8, 24, 96}}, "textures/common/player_clip");
  const Walked level(hall_with(partition() + clip + box_text({{-300, 300, 0}, {-200, 400, 256}})));
  const std::optional<sight::Sighting> far_wall = level.sight.look_at({{512, 0, 64}, {-1, 0, 0}});
  ASSERT_TRUE(far_wall);
  EXPECT_LT(far_wall->eye.x, 0);
  EXPECT_NEAR(far_wall->distance, 540, 100);
  EXPECT_FALSE(level.sight.look_at({{8, 300, 64}, {1, 0, 0}}));
  EXPECT_FALSE(level.sight.look_at({{-250, 350, 256}, {0, 0, 1}}));
  EXPECT_TRUE(level.sight.look_at({{-250, 300, 250}, {0, -1, 0}}));
}

}  // namespace
}  // namespace d3map::test
