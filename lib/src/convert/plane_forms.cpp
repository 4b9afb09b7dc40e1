#include "convert/plane_forms.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "base/numbers.hpp"
#include "scene/primitive_text.hpp"

namespace d3map::convert {
namespace {

using Triangle = std::array<Vec3, 3>;

// How far integer points may take a plane. Editors that keep floats are this far off the plane that was drawn.
constexpr double slanted_slack = 5e-4;
constexpr double axial_slack = 1e-6;
constexpr double normal_slack = 1e-6;
constexpr double distance_slack = 2e-3;
/// Points that span less than this would not fix a plane in the engine's floats.
constexpr double thinnest_face = 0.05;

/// How far from a corner integer points are sought, along each axis.
constexpr int reach = 4;

/// Offsets on the integer grid, the nearest first.
const std::vector<Vec2>& neighbourhood() {
  static const std::vector<Vec2> offsets = [] {
    std::vector<Vec2> all;
    for (int x = -reach; x <= reach; ++x)
      for (int y = -reach; y <= reach; ++y) all.emplace_back(x, y);
    std::ranges::stable_sort(all, {}, [](const Vec2& offset) { return glm::dot(offset, offset); });
    return all;
  }();
  return offsets;
}

/// Doubles of this size have no fraction, so the sum rounds as std::nearbyint does, without the call.
double whole(double value) {
  constexpr double shift = 0x1.8p52;
  return std::abs(value) < 0x1p51 ? value + shift - shift : value;
}

/// Whether the height comes near an integer anywhere in the neighbourhood. For most slanted planes it does not, which
/// is quick to tell in fixed point, where whole units overflow and vanish.
bool may_reach_integer(double height, const Vec2& slope) {
  const auto fixed = [](double value) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>((value - whole(value)) * 0x1p32));
  };
  if (!(std::abs(height) < 1e9)) return true;
  const std::uint32_t margin = fixed(1.01 * slanted_slack), step_x = fixed(slope.x), step_y = fixed(slope.y);
  std::uint32_t row = fixed(height) + margin - reach * (step_x + step_y), nearest = row;
  for (int y = -reach; y <= reach; ++y, row += step_y) {
#pragma GCC unroll 9
    for (std::uint32_t x = 0; x <= 2 * reach; ++x) nearest = std::min(nearest, row + x * step_x);
  }
  return nearest <= 2 * margin;
}

/// A large triangle of the face's corners, unless the face is a sliver.
std::optional<Triangle> wide_triangle(std::span<const Vec3> face) {
  if (face.size() < 3) return std::nullopt;
  const auto farthest = [&](const auto& away) {
    const Vec3* best = face.data();
    double most = 0;
    for (const Vec3& corner : face) {
      const Vec3 offset = away(corner);
      const double squared = glm::dot(offset, offset);
      if (squared > most) best = &corner;
      most = std::max(most, squared);
    }
    return *best;
  };
  const Vec3 a = farthest([&](const Vec3& corner) { return corner - face[0]; });
  const Vec3 b = farthest([&](const Vec3& corner) { return corner - a; });
  const Vec3 c = farthest([&](const Vec3& corner) { return glm::cross(b - a, corner - a); });
  if (glm::length(glm::cross(b - a, c - a)) <= thinnest_face * glm::length(b - a)) return std::nullopt;
  return Triangle{a, c, b};
}

/// Sees the plane along its dominant axis, where two coordinates are free and give the third.
class PointFinder {
 public:
  PointFinder(const Plane& plane, std::span<const Vec3> face) : plane_(plane), face_(face) {
    const Vec3 size = glm::abs(plane.normal);
    up_ = size.z >= size.x && size.z >= size.y ? 2 : size.x >= size.y ? 0 : 1;
    flat_normal_ = flat(plane.normal);
    slack_ = size[up_] == 1 ? axial_slack : slanted_slack;
  }

  Triangle find(const Vec3& anchor) {
    if (const std::optional<Triangle> corners = whole_corners()) return *corners;
    std::optional<Triangle> corners = wide_triangle(face_);
    if (!corners) {
      const Vec2 middle = glm::round(flat(face_.empty() ? anchor - plane_.distance(anchor) * plane_.normal : face_[0]));
      corners = {lifted(middle + Vec2(16, 0)), lifted(middle), lifted(middle + Vec2(0, 16))};
      face_ = {};
    }
    if (const std::optional<Triangle> integers = integer_points(*corners)) return *integers;
    for (Vec3& corner : *corners) {
      const Vec2 free(base::rounded(flat(corner).x, 6), base::rounded(flat(corner).y, 6));
      const double height = height_at(free), shorter = base::rounded(height, 6);
      corner = raised(free, std::abs(shorter - height) < 1e-11 ? shorter : height);
    }
    return facing_out(*corners);
  }

 private:
  /// Most faces are upright rectangles on the grid.
  std::optional<Triangle> whole_corners() const {
    if (slack_ != axial_slack || face_.size() != 4) return std::nullopt;
    const Triangle corners{face_[0], face_[1], face_[2]};
    for (const Vec3& corner : corners)
      if (corner != Vec3(whole(corner.x), whole(corner.y), whole(corner.z)) || plane_.distance(corner) != 0)
        return std::nullopt;
    if (glm::cross(corners[0] - corners[1], corners[2] - corners[1]) == Vec3(0)) return std::nullopt;
    return facing_out({corners[0] + 0.0, corners[1] + 0.0, corners[2] + 0.0});
  }

  Vec2 flat(const Vec3& p) const { return up_ == 2 ? Vec2(p.x, p.y) : up_ == 0 ? Vec2(p.y, p.z) : Vec2(p.z, p.x); }

  Vec3 raised(const Vec2& free, double height) const {
    return up_ == 2 ? Vec3(free, height) : up_ == 0 ? Vec3(height, free) : Vec3(free.y, height, free.x);
  }

  double height_at(const Vec2& free) const {
    return -(glm::dot(flat_normal_, free) + plane_.d) / plane_.normal[up_] + 0.0;
  }

  Vec3 lifted(const Vec2& free) const { return raised(free, height_at(free)); }

  Triangle facing_out(Triangle points) const {
    if (glm::dot(glm::cross(points[0] - points[1], points[2] - points[1]), plane_.normal) < 0)
      std::swap(points[0], points[2]);
    return points;
  }

  bool is_on_face(const Vec3& point) const {
    constexpr double margin = 0.002;
    for (std::size_t i = 0; i < face_.size(); ++i) {
      const Vec3 edge = face_[i + 1 == face_.size() ? 0 : i + 1] - face_[i];
      const double outside = glm::dot(glm::cross(edge, point - face_[i]), plane_.normal);
      if (outside > 1e-9 && outside * outside > margin * margin * glm::dot(edge, edge)) return false;
    }
    return true;
  }

  /// `least` and `most` bound the free coordinates.
  std::optional<Vec3> integer_point_near(const Vec3& start, const Vec2& least, const Vec2& most) const {
    const Vec2 middle(whole(flat(start).x), whole(flat(start).y));
    const double middle_height = height_at(middle);
    const Vec2 slope = flat_normal_ / -plane_.normal[up_];
    if (slack_ == slanted_slack && !may_reach_integer(middle_height, slope)) return std::nullopt;
    for (const Vec2& offset : neighbourhood()) {
      const double guess = middle_height + glm::dot(slope, offset);
      if (slack_ == slanted_slack && std::abs(guess - whole(guess)) > 2 * slanted_slack) continue;
      const Vec2 free = middle + offset;
      if (free.x < least.x || free.x > most.x || free.y < least.y || free.y > most.y) continue;
      const double height = height_at(free);
      if (std::abs(height - whole(height)) <= slack_) {
        if (const Vec3 point = raised(free, whole(height)); is_on_face(point)) return point;
      } else if (slack_ == axial_slack) {
        break;
      }
    }
    return std::nullopt;
  }

  std::optional<Triangle> integer_points(Triangle corners) const {
    constexpr double margin = 0.01, endless = std::numeric_limits<double>::infinity();
    Vec2 least(face_.empty() ? -endless : endless), most = -least;
    for (const Vec3& corner : face_) {
      least = glm::min(least, flat(corner) - margin);
      most = glm::max(most, flat(corner) + margin);
    }
    // Three points that are not in a line need two integers along each axis.
    if (whole(least.x + 0.5) + 1 > most.x || whole(least.y + 0.5) + 1 > most.y) return std::nullopt;
    const Vec3 center = (corners[0] + corners[1] + corners[2]) / 3.0;
    for (Vec3& corner : corners) {
      std::optional<Vec3> found = integer_point_near(corner, least, most);
      if (!found) found = integer_point_near((corner + center) / 2.0, least, most);
      if (!found) return std::nullopt;
      corner = *found;
    }
    corners = facing_out(corners);
    const Plane through = scene::plane_through(corners);
    if (glm::length(through.normal - plane_.normal) > normal_slack || std::abs(through.d - plane_.d) > distance_slack)
      return std::nullopt;
    return corners;
  }

  Plane plane_;
  std::span<const Vec3> face_;
  int up_;
  Vec2 flat_normal_;
  double slack_;
};

}  // namespace

std::array<Vec3, 3> points_on_face(const Plane& plane, std::span<const Vec3> face, const Vec3& anchor) {
  return PointFinder(plane, face).find(anchor);
}

Plane rounded_plane_through(const std::array<Vec3, 3>& points) {
  Vec3 normal = scene::plane_through(points).normal;
  if (normal == Vec3(0)) return {};
  // Rounding changes the length, and the normal must round to itself when it has been made a unit again.
  for (int pass = 0; pass < 3; ++pass) {
    normal = glm::normalize(normal);
    for (int axis = 0; axis < 3; ++axis) normal[axis] = base::rounded(normal[axis], 10);
  }
  const bool axial = std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z) == 1;
  return {normal, base::rounded(-glm::dot(normal, points[1]), axial ? 9 : 6)};
}

}  // namespace d3map::convert
