#include "spatial/light_volume.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "base/vector_text.hpp"
#include "geometry/polygon.hpp"

namespace d3map::spatial {
namespace {

/// In the light's own space, with normals of any length.
using Planes = std::array<Plane, 6>;

constexpr double parallel_distance = 100000;
constexpr double largest_reach = 1e6;

Vec3 vector_or(KeyLookup keys, std::string_view key, const Vec3& fallback) {
  const std::optional<std::string_view> text = keys(key);
  return text ? base::parse_vector(*text) : fallback;
}

Planes box_planes(const Vec3& radius) {
  return {{{{-1, 0, 0}, -radius.x},
           {{1, 0, 0}, -radius.x},
           {{0, -1, 0}, -radius.y},
           {{0, 1, 0}, -radius.y},
           {{0, 0, -1}, -radius.z},
           {{0, 0, 1}, -radius.z}}};
}

/// Nothing unless the planes close around some space.
std::optional<LightVolume> volume_within(const Planes& planes, const Transform& to_world) {
  LightVolume volume;
  for (std::size_t i = 0; i < planes.size(); ++i) {
    if (!std::isnormal(glm::length(planes[i].normal)) || !std::isfinite(planes[i].d)) return std::nullopt;
    volume.frustum.planes[i] = to_world(planes[i]);
  }
  geometry::Polygon face, scratch;
  std::size_t faces = 0;
  for (const Plane& plane : volume.frustum.planes) {
    geometry::make_square(plane, 4 * largest_reach, face);
    const auto survives = [&](const Plane& other) {
      return &other == &plane || geometry::clip(face, other, 0, scratch);
    };
    if (!std::ranges::all_of(volume.frustum.planes, survives) || geometry::area(face) < 1e-6) continue;
    volume.bounds.add(geometry::bounds_of(face));
    ++faces;
  }
  const Box allowed{Vec3(-2 * largest_reach), Vec3(2 * largest_reach)};
  if (faces < 4 || !allowed.contains(volume.bounds.min) || !allowed.contains(volume.bounds.max)) return std::nullopt;
  return volume;
}

std::optional<LightVolume> projected_volume(KeyLookup keys, const Transform& to_world, Profile profile) {
  const Vec3 target = vector_or(keys, "light_target", Vec3(0)), right = vector_or(keys, "light_right", Vec3(0)),
             up = vector_or(keys, "light_up", Vec3(0));
  const Vec3 start = vector_or(keys, "light_start", Vec3(0)), end = vector_or(keys, "light_end", target);
  Vec3 axis = glm::normalize(facts::projects_lights_along_target(profile) ? target : glm::cross(up, right));
  if (glm::dot(target, axis) < 0) axis = -axis;
  const double depth = glm::dot(target, axis);

  // Inside, each of the texture coordinates s·p and t·p lies between 0 and axis·p.
  const auto coordinate = [&](const Vec3& side) {
    const Vec3 across = side * (depth / (2 * glm::dot(side, side)));
    return across + (0.5 - glm::dot(across, target) / depth) * axis;
  };
  const Vec3 s = coordinate(right), t = coordinate(-up);
  const auto closed_by = [&](const Vec3& way, double from, double to) {
    return volume_within({{{-s, 0}, {s - axis, 0}, {-t, 0}, {t - axis, 0}, {-way, from}, {way, -to}}}, to_world);
  };
  if (facts::projects_lights_along_target(profile)) {
    const double from = std::max(glm::dot(start, axis), 8.0);
    return closed_by(axis, from, from + std::max(glm::dot(end, axis), 16.0));
  }
  const Vec3 falloff = end - start;
  std::optional<LightVolume> volume = closed_by(falloff, glm::dot(start, falloff), glm::dot(end, falloff));
  return volume || !facts::mends_light_falloff(profile) ? volume : closed_by(axis, 0, depth);
}

}  // namespace

std::string_view to_string(LightShape shape) {
  return shape == LightShape::point ? "point" : shape == LightShape::projected ? "projected" : "parallel";
}

std::optional<ShapedLight> shape_light(KeyLookup keys, const Transform& to_world, Profile profile) {
  if (!std::isnormal(glm::determinant(to_world.axes))) return std::nullopt;
  if (keys("light_target") || keys("light_up") || keys("light_right")) {
    const std::optional<LightVolume> volume = projected_volume(keys, to_world, profile);
    if (!volume) return std::nullopt;
    return ShapedLight{LightShape::projected, *volume, to_world.origin};
  }
  const Vec3 radius = vector_or(keys, "light_radius", Vec3(base::leading_number(keys("light").value_or("300"))));
  if (std::min({radius.x, radius.y, radius.z}) <= 0) return std::nullopt;
  ShapedLight light{.volume = {.bounds = to_world(Box{-radius, radius})}};
  std::ranges::transform(box_planes(radius), light.volume.frustum.planes.begin(), to_world);

  const Vec3 center = vector_or(keys, "light_center", Vec3(0));
  light.source = to_world(center);
  if (base::leading_integer(keys("parallel").value_or("")) != 0) {
    light.shape = LightShape::parallel;
    light.source = to_world.origin + parallel_distance * (center == Vec3(0) ? Vec3(0, 0, 1) : glm::normalize(center));
  }
  return light;
}

}  // namespace d3map::spatial
