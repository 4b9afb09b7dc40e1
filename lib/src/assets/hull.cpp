#include "assets/hull.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <utility>

#include "base/profile_facts.hpp"
#include "base/text.hpp"
#include "base/words.hpp"

namespace d3map::assets {
namespace {

/// The game takes points this near on every axis for one.
constexpr double weld_distance = 0.1;
constexpr std::size_t most_hull_corners = 32;
/// A flat mesh of more is not judged, so that the work stays small.
constexpr std::size_t most_hull_points = 1000;

bool is_within(const Vec3& a, const Vec3& b, double distance) {
  return std::abs(a.x - b.x) < distance && std::abs(a.y - b.y) < distance && std::abs(a.z - b.z) < distance;
}

class HullMeasure {
 public:
  explicit HullMeasure(Profile profile) : profile_(profile) {}

  /// False once more triangles cannot change the verdict.
  bool add(const std::array<Vec3, 3>& triangle, bool two_sided) {
    std::array<std::size_t, 3> ids{};
    for (std::size_t i = 0; i < 3; ++i) ids[i] = point_id(triangle[i]);
    const Vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    if (ids[0] != ids[1] && ids[1] != ids[2] && ids[2] != ids[0] && glm::length(normal) > 0) {
      const Vec3 unit = glm::normalize(normal);
      const std::size_t face = face_id(unit, glm::dot(unit, triangle[0]));
      if (two_sided) face_id(-unit, -glm::dot(unit, triangle[0]));
      for (std::size_t i = 0; i < 3; ++i) {
        faces_at_[ids[i]] |= std::uint64_t{1} << face;
        if (!two_sided) count_edge(unpaired_, ids[i], ids[(i + 1) % 3], 1);
      }
    }
    return !has_too_many_faces() && points_.size() <= most_hull_points;
  }

  Hull verdict() const {
    if (has_too_many_faces()) return Hull::too_complex;
    if (points_.size() > most_hull_points) return Hull::unknown;
    if (faces_.empty()) return Hull::empty;
    std::size_t corners = 0, edge_ends = 0;
    for (const std::uint64_t faces : faces_at_) {
      const auto count = static_cast<std::size_t>(std::popcount(faces));
      corners += count >= 3 ? 1 : 0;
      edge_ends += count >= 3 ? count : 0;
    }
    if (has_hole()) return Hull::open;
    return corners > most_hull_corners || edge_ends / 2 > facts::hull_edges(profile_) ? Hull::too_complex : Hull::fit;
  }

 private:
  /// How many more triangles run along an edge from its lower point than toward it.
  using Balance = std::map<std::pair<std::size_t, std::size_t>, int>;

  static void count_edge(Balance& balance, std::size_t from, std::size_t to, int times) {
    const auto edge = balance.try_emplace({std::min(from, to), std::max(from, to)}).first;
    edge->second += from < to ? times : -times;
    if (edge->second == 0) balance.erase(edge);
  }

  bool has_too_many_faces() const { return faces_.size() > facts::hull_faces(profile_); }

  std::size_t point_id(const Vec3& point) {
    for (std::size_t i = points_.size(); i-- > 0;)
      if (is_within(points_[i], point, weld_distance)) return i;
    points_.push_back(point);
    faces_at_.push_back(0);
    return points_.size() - 1;
  }

  /// The game merges faces only within 0.0001, so these tolerances leave it no fewer.
  std::size_t face_id(const Vec3& normal, double distance) {
    for (std::size_t i = 0; i < faces_.size(); ++i)
      if (is_within(faces_[i].first, normal, 0.002) && std::abs(faces_[i].second - distance) < 0.02) return i;
    faces_.emplace_back(normal, distance);
    return faces_.size() - 1;
  }

  /// An edge that is paired only piece by piece may close when the game merges faces, so that is no hole.
  bool has_hole() const {
    if (unpaired_.size() > most_hull_points) return true;
    Balance pieces;
    for (const auto& [edge, times] : unpaired_) {
      const Vec3 start = points_[edge.first], along = points_[edge.second] - start;
      std::map<double, std::size_t> stops{{1, edge.second}};
      for (std::size_t i = 0; i < points_.size(); ++i) {
        const double share = glm::dot(points_[i] - start, along) / glm::dot(along, along);
        if (i != edge.second && share > 0 && share < 1 && is_within(start + share * along, points_[i], weld_distance))
          stops.emplace(share, i);
      }
      for (std::size_t from = edge.first; const auto& [share, to] : stops)
        count_edge(pieces, std::exchange(from, to), to, times);
    }
    return !pieces.empty();
  }

  Profile profile_;
  std::vector<Vec3> points_;
  /// For each point, a bit for each face that it is on.
  std::vector<std::uint64_t> faces_at_;
  /// Normals and distances.
  std::vector<std::pair<Vec3, double>> faces_;
  Balance unpaired_;
};

bool collides(const Material& material) {
  return (material.contents.bits & ~(Contents::bit(Content::area_portal) | Contents::bit(Content::no_csg))) != 0;
}

}  // namespace

Hull judge_hull(const Model& model, const Game& game) {
  if (model.hull != Hull::unknown || model.surfaces.empty()) return model.hull;
  bool has_collision_surface = false;
  for (const Surface& surface : model.surfaces) {
    const Material& material = game.material(surface.material);
    const bool is_known = material.source != MaterialSource::unknown && material.source != MaterialSource::standard;
    if (!is_known || surface.triangles.empty()) return Hull::unknown;
    has_collision_surface |= material.collision;
  }
  HullMeasure measure(game.profile());
  for (const Surface& surface : model.surfaces) {
    const Material& material = game.material(surface.material);
    if (!collides(material) || (has_collision_surface && !material.collision)) continue;
    for (const auto& [a, b, c] : surface.triangles)
      if (!measure.add({surface.positions[a], surface.positions[b], surface.positions[c]}, material.two_sided))
        return measure.verdict();
  }
  return measure.verdict();
}

bool has_collision_format(std::string_view path, Profile profile) {
  return std::ranges::any_of(base::split_words(facts::collision_model_formats(profile)),
                             [&](std::string_view extension) { return base::ends_ignoring_case(path, extension); });
}

}  // namespace d3map::assets
