// A hall with a player in it, for tests of what he reaches and sees.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/linting.hpp"
#include "support/map_text.hpp"

namespace d3map::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline const Box hall{{-512, -512, 0}, {512, 512, 512}};
inline constexpr std::string_view caulk = "textures/common/caulk", wood = "textures/test/wood";

inline std::string placed(const std::string& classname, const std::string& name, const Vec3& origin, Keys keys = {},
                          std::string_view primitives = {}) {
  keys.insert(
      keys.begin(),
      {{"classname", classname}, {"name", name}, {"origin", fmt::format("{} {} {}", origin.x, origin.y, origin.z)}});
  if (!primitives.empty()) keys.emplace_back("model", name);
  return entity_text(keys, primitives);
}

/// An entity of one brush, with its origin in the middle. The box is in world space.
inline std::string block(const std::string& classname, const std::string& name, const Box& box, const Keys& keys = {},
                         std::string_view material = wood) {
  return placed(classname, name, box.center(), keys,
                box_text({box.min - box.center(), box.max - box.center()}, material));
}

/// The player starts in the west.
inline std::string hall_with(const std::string& brushes, const std::string& entities = {}) {
  return world_text(room_text(hall) + brushes) + placed("info_player_start", "start", {-400, 0, 1}) + entities;
}

/// A wall from x = 0 to 8, with a doorway that is 48 wide and 96 high.
inline std::string partition() {
  return box_text({{0, -512, 0}, {8, -24, 512}}) + box_text({{0, 24, 0}, {8, 512, 512}}) +
         box_text({{0, -24, 96}, {8, 24, 512}});
}

/// A flat patch that faces up.
inline std::string floor_patch(const Box& box, std::string_view material) {
  std::vector<Vec3> points;
  for (const double x : {box.min.x, box.center().x, box.max.x})
    for (const double y : {box.min.y, box.center().y, box.max.y}) points.emplace_back(x, y, box.min.z);
  return patch_text(3, 3, points, material);
}

}  // namespace d3map::test
