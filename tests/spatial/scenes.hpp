#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "d3map/scene.hpp"
#include "support/map_text.hpp"
#include "support/matchers.hpp"

namespace d3map::test {

MATCHER_P2(IsBoxNear, expected, tolerance, "") {
  return glm::distance(arg.min, expected.min) <= tolerance && glm::distance(arg.max, expected.max) <= tolerance;
}
inline auto is_box(const Vec3& min, const Vec3& max, double tolerance = 1e-6) {
  return IsBoxNear(Box{min, max}, tolerance);
}
inline auto is_at(double x, double y, double z, double tolerance = 1e-6) { return IsNear(Vec3(x, y, z), tolerance); }

/// A named entity with one brush.
inline std::string block(const std::string& classname, const std::string& name, Keys keys = {},
                         const Box& box = {Vec3(-8), Vec3(8)}) {
  keys.insert(keys.begin(), {{"classname", classname}, {"name", name}, {"model", name}});
  return entity_text(keys, box_text(box));
}

/// A map and its scene.
struct Level {
  explicit Level(const std::string& entities, const std::string& world = {})
      : map(parsed(world_text(world) + entities)), scene(map) {}

  Entity operator[](std::string_view name) const { return map.entity_named(name).value(); }
  Box bounds(std::string_view name) const { return scene.bounds((*this)[name]); }
  Transform at(double seconds, std::string_view name) {
    scene.set_time(seconds);
    return scene.to_world((*this)[name]);
  }

  Map map;
  Scene scene;
};

}  // namespace d3map::test
