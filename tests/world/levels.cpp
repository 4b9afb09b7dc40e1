#include "world/levels.hpp"

#include <algorithm>

#include "base/vector_text.hpp"

namespace d3map::test {
namespace {

constexpr double wall = 16, height = 160;

Map parsed_as(std::string_view text, Profile profile) {
  Map map = parsed(text);
  map.set_profile(profile);
  return map;
}

/// The wall's thin axis is `axis`.
void add_doorway(Level& level, const Box& whole, int axis, Random& random) {
  const int along = 1 - axis;
  Box hole = whole;
  hole.min[along] += 16 + static_cast<double>(random.below(48));
  hole.max[along] = hole.min[along] + 64;
  hole.max.z = 112;
  Box left = whole, right = whole, lintel = hole;
  left.max[along] = hole.min[along];
  right.min[along] = hole.max[along];
  lintel.min.z = hole.max.z;
  lintel.max.z = whole.max.z;
  for (const Box& box : {left, right, lintel}) level.blocks.push_back({box});
  hole.min[axis] += 4;
  hole.max[axis] -= 4;
  level.blocks.push_back({.box = hole, .portal_face = 2 * static_cast<std::size_t>(axis) + random.below(2)});
}

}  // namespace

std::string with_face(std::string brush, std::size_t face, std::string_view material) {
  std::size_t open = brush.find('"');
  for (std::size_t i = 0; i < 2 * face; ++i) open = brush.find('"', open + 1);
  return brush.replace(open + 1, brush.find('"', open + 1) - open - 1, material);
}

std::string visportal_text(const Box& box, std::size_t face) {
  return with_face(box_text(box, nodraw), face, visportal);
}

std::string point_entity(std::string_view classname, const Vec3& origin, Keys more) {
  more.insert(more.begin(), {{"classname", std::string(classname)}, {"origin", base::format_vector(origin)}});
  return entity_text(more);
}

std::string two_rooms_text() {
  return room_text({Vec3(-256), Vec3(256)}) + box_text({{0, -256, -256}, {16, -32, 256}}) +
         box_text({{0, 32, -256}, {16, 256, 256}}) + box_text({{0, -32, -256}, {16, 32, -32}}) +
         box_text({{0, -32, 32}, {16, 32, 256}});
}

std::vector<Plane> Level::planes(const Block& block) const {
  std::vector<Plane> placed = box_planes(block.box);
  for (Plane& plane : placed) plane = to_world(plane);
  return placed;
}

std::string Level::text() const {
  std::string brushes;
  for (const Block& block : blocks)
    brushes += block.portal_face ? with_face(brush_text(planes(block), nodraw), *block.portal_face, visportal)
                                 : brush_text(planes(block));
  std::string all = world_text(brushes);
  for (const Box& room : rooms) all += point_entity("light", to_world(room.center()));
  return all;
}

std::optional<std::pair<double, std::size_t>> Level::first_hit(const Vec3& from, const Vec3& to, double depth) const {
  const Transform to_level = to_world.inverse();
  const Vec3 start = to_level(from), change = to_level(to) - start;
  std::optional<std::pair<double, std::size_t>> first;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    if (blocks[i].portal_face) continue;
    const Box box = blocks[i].box.grown(-depth);
    double enter = 0, leave = 1;
    for (int axis = 0; axis < 3; ++axis) {
      const double low = (box.min[axis] - start[axis]) / change[axis],
                   high = (box.max[axis] - start[axis]) / change[axis];
      enter = std::max(enter, std::min(low, high));
      leave = std::min(leave, std::max(low, high));
    }
    if (enter < leave && (!first || enter < first->first)) first = {enter, i};
  }
  return first;
}

Level make_level(std::uint64_t seed, int side) {
  Random random(seed);
  Level level;
  if (seed % 3 != 0) level.to_world.axes = to_axes(random.angles());
  level.to_world.origin = seed % 3 == 2 ? random.point(100'000) : glm::round(random.point(1000));
  const auto depth = static_cast<double>(random.below(400));
  const Vec3 pitch(192 + static_cast<double>(random.below(400)), 192 + depth, 0);
  for (int cell = 0; cell < side * side; ++cell) {
    const int place[] = {cell % side, cell / side};
    const Vec3 corner = pitch * Vec3(place[0], place[1], 0);
    const Box room{corner, corner + pitch + Vec3(-wall, -wall, height)};
    level.rooms.push_back(room);
    const Vec3 low = room.min - Vec3(wall), high = room.max + Vec3(wall);
    level.blocks.push_back({{low, {high.x, high.y, 0}}, true});
    level.blocks.push_back({{{low.x, low.y, height}, high}, true});
    for (int axis = 0; axis < 2; ++axis) {
      Box before{{low.x, low.y, 0}, {high.x, high.y, height}}, after = before;
      before.max[axis] = room.min[axis];
      after.min[axis] = room.max[axis];
      if (place[axis] == 0) level.blocks.push_back({before, true});
      if (place[axis] == side - 1) {
        level.blocks.push_back({after, true});
      } else {
        add_doorway(level, after, axis, random);
      }
    }
  }
  return level;
}

Level shaken_level(std::uint64_t seed, int times) {
  Random random(seed);
  Level level = make_level(seed, 3);
  while (times-- > 0) {
    level.to_world.origin += random.point(5000);
    for (std::size_t i = level.blocks.size(); i > 1; --i) std::swap(level.blocks[i - 1], level.blocks[random.below(i)]);
  }
  return level;
}

Built::Built(std::string_view text, Profile profile)
    : map(parsed_as(text, profile)), game(profile), shapes(map), world(shapes, game) {}

}  // namespace d3map::test
