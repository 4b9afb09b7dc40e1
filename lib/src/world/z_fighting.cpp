#include "world/z_fighting.hpp"

#include <algorithm>
#include <mutex>
#include <optional>
#include <tuple>
#include <utility>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "geometry/texture_projection.hpp"
#include "world/interior.hpp"
#include "world/limits.hpp"

namespace d3map::world {
namespace {

using geometry::Polygon;

/// Narrower or smaller overlaps come from rounding, or cover too few pixels to be noticed.
constexpr double least_width = 0.25;
constexpr double least_area = 4;
/// In repeats of the texture.
constexpr double least_shift = 0.01;
/// Of one face.
constexpr int most_losses = 4;

struct Found {
  DrawnFace face;
  DrawnFace rival;
  std::vector<Polygon> parts;
  double area;
  Vec3 normal;
  bool same_material;

  auto order() const { return std::tuple(face.brush, -area, face.face, rival.brush, rival.face); }
};

/// Sweeps along the faces of one plane at a time.
class PlaneSweep {
 public:
  PlaneSweep(const World& world, const DrawnFaces& faces, std::span<const char> shows_alignment, Space least)
      : world_(world), faces_(faces), shows_alignment_(shows_alignment), least_(least) {}

  void sweep(std::span<const FlatFace> on_plane) {
    if (on_plane.size() < 2) return;
    bool has_normal = false;
    lay_out(on_plane);
    std::size_t allowance = max_neighbours * max_neighbours;
    for (auto first = items_.begin(); first != items_.end(); ++first) {
      std::size_t passed = 0, compared = 0;
      allowance += overlaps_per_face;
      for (auto second = first + 1; second != items_.end() && second->low.x < first->high.x; ++second) {
        if (++passed > 16 * max_neighbours) break;
        if (std::max(first->low.y, second->low.y) >= std::min(first->high.y, second->high.y)) continue;
        // On most planes no two faces meet, and then no brush has to be read.
        if (!std::exchange(has_normal, true))
          normal_ = faces_.brush(on_plane[0].face.brush).plane(on_plane[0].face.face).normal;
        const bool first_is_later = first->face.brush > second->face.brush;
        compare(first_is_later ? *first : *second, first_is_later ? *second : *first);
        if (--allowance == 0 || ++compared == max_neighbours) break;
      }
    }
  }

  std::vector<Found> found;

 private:
  struct Item {
    /// Its box, seen along the plane's main axis and a little shrunk. The sweep runs along x.
    Vec2 low;
    Vec2 high;
    DrawnFace face;
    /// Into `projections_`, plus 1, once it is needed.
    std::uint32_t projection = 0;
    int losses = 0;
  };

  void lay_out(std::span<const FlatFace> on_plane) {
    items_.clear();
    projections_.clear();
    Vec2 low = on_plane[0].low, high = on_plane[0].high, lengths(0);
    for (const FlatFace& flat : on_plane) {
      low = glm::min(low, flat.low);
      high = glm::max(high, flat.high);
      lengths += flat.high - flat.low;
    }
    const bool turned = lengths.x * (high.y - low.y) > lengths.y * (high.x - low.x);
    const auto turn = [&](const Vec2& point) { return turned ? Vec2(point.y, point.x) : point; };
    for (const FlatFace& flat : on_plane) {
      const Item item{turn(flat.low + least_width / 4), turn(flat.high - least_width / 4), flat.face};
      if (item.low.x < item.high.x) items_.push_back(item);
    }
    std::sort(items_.begin(), items_.end(), [](const Item& a, const Item& b) {
      return std::tuple(a.low.x, a.face.brush, a.face.face) < std::tuple(b.low.x, b.face.brush, b.face.face);
    });
  }

  void compare(Item& later, Item& earlier) {
    const PlacedBrush &ours = faces_.brush(later.face.brush), &theirs = faces_.brush(earlier.face.brush);
    if (later.losses == most_losses || &ours == &theirs || (ours.modes & theirs.modes) == 0) return;
    const assets::Material& material = world_.interior().materials[ours.materials[later.face.face]];
    const assets::Material& other = world_.interior().materials[theirs.materials[earlier.face.face]];
    // Neither writes depth, so they blend.
    if (material.coverage == assets::Coverage::translucent && other.coverage == assets::Coverage::translucent) return;
    const bool same_material = &material == &other || material.name == other.name;
    if (same_material && shows_alignment_[ours.materials[later.face.face]] == 0) return;
    if (!intersect(later.face, earlier.face) ||
        (same_material && are_aligned(projection_of(later), projection_of(earlier), overlap_)))
      return;

    std::vector<Polygon> parts = world_.parts_before(overlap_, normal_, least_);
    if (!parts.empty()) remove_screened(parts, ours.modes & theirs.modes);
    if (std::ranges::none_of(parts, is_noticeable)) return;
    double area = 0;
    for (const Polygon& part : parts) area += geometry::area(part);
    found.push_back({later.face, earlier.face, std::move(parts), area, normal_, same_material});
    ++later.losses;
  }

  bool intersect(DrawnFace a, DrawnFace b) {
    const PlacedBrush &ours = faces_.brush(a.brush), &theirs = faces_.brush(b.brush);
    overlap_.clear();
    for (const Vec3& point : ours.shape->polygon(ours.shape->sides[a.face])) overlap_.push_back(ours.place(point));
    const std::span<const Vec3> outline = theirs.shape->polygon(theirs.shape->sides[b.face]);
    Vec3 from = theirs.place(outline.back());
    for (const Vec3& point : outline) {
      const Vec3 to = theirs.place(point), outward = glm::cross(normal_, to - from);
      const double length = glm::length(outward);
      if (length > 1e-6 &&
          !geometry::clip(overlap_, {outward / length, -glm::dot(outward, to) / length}, 1e-6, scratch_))
        return false;
      from = to;
    }
    return is_noticeable(overlap_);
  }

  geometry::Projection projection_of(Item& item) {
    if (item.projection == 0) {
      const PlacedBrush& placed = faces_.brush(item.face.brush);
      const geometry::Projection local = geometry::local_projection(placed.brush.face(item.face.face));
      projections_.push_back(placed.to_world != nullptr ? local.carried_by(*placed.to_world) : local);
      item.projection = static_cast<std::uint32_t>(projections_.size());
    }
    return projections_[item.projection - 1];
  }

  /// Gives up, and keeps nothing, in a thicket of brushes.
  void remove_screened(std::vector<Polygon>& parts, int modes) {
    const Vec3 lift = on_epsilon * normal_;
    const Box bounds = geometry::bounds_of(overlap_);
    std::size_t seen = 0;
    faces_.screens_touching({bounds.min + lift, bounds.max + lift}, [&](const PlacedBrush& screen) {
      if ((screen.modes & modes) == modes) {
        std::vector<Polygon> rest;
        for (const Polygon& part : parts) subtract(part, screen, -lift, rest);
        parts = std::move(rest);
      }
      if (++seen > max_neighbours || parts.size() > max_neighbours) parts.clear();
      return !parts.empty();
    });
  }

  /// Appends what lies outside the brush when that is moved by `shift`.
  void subtract(const Polygon& part, const PlacedBrush& screen, const Vec3& shift, std::vector<Polygon>& rest) {
    const std::size_t before = rest.size();
    Polygon inside = part;
    for (std::size_t face = 0; face < screen.shape->sides.size(); ++face) {
      const Plane plane = screen.plane(face).moved(shift);
      if (std::ranges::none_of(inside, [&](const Vec3& point) { return plane.distance(point) > 1e-3; })) continue;
      geometry::clip(rest.emplace_back(inside), plane.flipped(), 1e-3, scratch_);
      if (geometry::clip(inside, plane, 1e-3, scratch_)) continue;
      rest.resize(before);
      rest.push_back(part);
      return;
    }
  }

  const World& world_;
  const DrawnFaces& faces_;
  std::span<const char> shows_alignment_;  // by material
  Space least_;
  Vec3 normal_{0};
  std::vector<Item> items_;
  std::vector<geometry::Projection> projections_;
  Polygon overlap_;
  Polygon scratch_;
};

}  // namespace

bool is_noticeable(std::span<const Vec3> polygon) {
  const double area = geometry::area(polygon);
  return area >= least_area && area >= least_width * glm::length(geometry::bounds_of(polygon).size());
}

bool shows_alignment(const assets::Material& material) {
  if (material.source == assets::MaterialSource::unknown) return !base::matches_glob(material.name, "*sky*");
  return material.source != assets::MaterialSource::standard && !material.mirror && !material.diffuse_image.empty();
}

bool are_aligned(const geometry::Projection& ours, const geometry::Projection& theirs, std::span<const Vec3> overlap) {
  const Vec2 repeats = glm::round(ours(overlap[0]) - theirs(overlap[0]));
  return std::ranges::none_of(
      overlap, [&](const Vec3& point) { return glm::length(ours(point) - theirs(point) - repeats) > least_shift; });
}

std::vector<Fight> find_fights(const World& world, const DrawnFaces& faces, Space least) {
  std::vector<char> shown(world.shapes().materials().size());
  for (geometry::MaterialId id = 0; id < shown.size(); ++id)
    shown[id] = shows_alignment(world.interior().materials[id]) ? 1 : 0;
  std::vector<Found> found;
  std::mutex found_mutex;
  base::parallel_ranges(faces.plane_count(), 64, [&](std::size_t begin, std::size_t end) {
    PlaneSweep sweep(world, faces, shown, least);
    for (std::size_t plane = begin; plane < end; ++plane) sweep.sweep(faces.on_plane(plane));
    const std::lock_guard lock(found_mutex);
    found.insert(found.end(), sweep.found.begin(), sweep.found.end());
  });
  std::ranges::sort(found, {}, &Found::order);

  std::vector<Fight> fights;
  fights.reserve(found.size());
  for (Found& each : found)
    fights.push_back({faces.brush(each.face.brush).brush.face(each.face.face),
                      faces.brush(each.rival.brush).brush.face(each.rival.face), std::move(each.parts), each.area,
                      each.normal, each.same_material});
  return fights;
}

}  // namespace d3map::world
