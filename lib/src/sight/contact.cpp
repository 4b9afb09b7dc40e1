#include "sight/contact.hpp"

#include <algorithm>

#include "sight/limits.hpp"

namespace d3map::sight {
namespace {

using geometry::Polygon;

class ContactTest {
 public:
  ContactTest(const Scenery& scenery, double margin, Traits theirs)
      : scenery_(scenery), margin_(margin), theirs_(theirs) {}

  bool reaches(const Facet& facet, const Piece& other) {
    if (++steps_ > limits::contact_steps) return true;
    if (other.mesh == nullptr) return reaches_brush(facet, other);
    const Box around = geometry::bounds_of(facet.points).grown(margin_);
    return !scenery_.facets(other, around, theirs_, [&](const Facet& triangle) {
      polygon_.assign(facet.points.begin(), facet.points.end());
      const Vec3 thickness = margin_ * triangle.plane.normal;
      return ++steps_ <= limits::contact_steps && !(keep_behind(triangle.plane.moved(thickness)) &&
                                                    keep_behind(triangle.plane.flipped().moved(-thickness)) &&
                                                    clip_to_outline(polygon_, triangle, margin_, scratch_));
    });
  }

 private:
  bool keep_behind(const Plane& plane) { return geometry::clip(polygon_, plane, 1e-9, scratch_); }

  bool reaches_brush(const Facet& facet, const Piece& brush) {
    polygon_.clear();
    for (const Vec3& point : facet.points) polygon_.push_back(brush.body->to_local(point));
    return std::ranges::all_of(brush.shape->sides, [&](const geometry::Side& side) {
      return side.vertex_count == 0 || keep_behind(side.plane.moved(margin_ * side.plane.normal));
    });
  }

  const Scenery& scenery_;
  double margin_;
  Traits theirs_;
  std::size_t steps_ = 0;
  Polygon polygon_;
  Polygon scratch_;
};

}  // namespace

bool clip_to_outline(Polygon& polygon, const Facet& facet, double margin, Polygon& scratch) {
  Vec3 from = facet.points.back();
  for (const Vec3& to : facet.points) {
    const Vec3 outward = glm::cross(facet.plane.normal, to - from);
    const double length = glm::length(outward);
    if (length > 1e-6 &&
        !geometry::clip(polygon, {outward / length, -glm::dot(outward, to) / length - margin}, 1e-6, scratch))
      return false;
    from = to;
  }
  return true;
}

bool touches(const Scenery& scenery, const Body& body, Traits own, double margin, const Filter& others) {
  ContactTest test(scenery, margin, others.traits);
  return std::ranges::any_of(scenery.pieces(body), [&](const Piece& piece) {
    return !scenery.touching(piece.bounds.grown(margin), others, [&](const Piece& other) {
      return scenery.facets(piece, other.bounds.grown(margin), own,
                            [&](const Facet& facet) { return !test.reaches(facet, other); });
    });
  });
}

std::vector<Vec3> corners_of(const Scenery& scenery, const Body& body, Traits wanted, const Box& within) {
  std::vector<Vec3> corners;
  for (const Piece& piece : scenery.pieces(body)) {
    if (!piece.bounds.touches(within)) continue;
    scenery.facets(piece, within, wanted, [&](const Facet& facet) {
      for (const Vec3& point : facet.points)
        if (within.contains(point)) corners.push_back(point);
      return true;
    });
  }
  std::ranges::sort(corners, {}, [](const Vec3& point) { return std::tuple(point.z, point.y, point.x); });
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  return corners;
}

}  // namespace d3map::sight
