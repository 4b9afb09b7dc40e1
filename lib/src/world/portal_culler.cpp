#include "world/portal_culler.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "world/doors.hpp"
#include "world/limits.hpp"

namespace d3map::world {
namespace {

/// The renderer's tolerances.
constexpr double behind_portal = 0.1;
constexpr double within_portal = 1;
constexpr double shortest_cross = 0.01;
constexpr std::size_t most_edges = 20;

bool is_outside(const Box& box, std::span<const Plane> planes) {
  const Vec3 center = box.center(), half = box.size() / 2.0;
  return std::ranges::any_of(planes, [&](const Plane& plane) {
    // A wall lies exactly on the plane of a portal that is flush with it.
    return plane.distance(center) - glm::dot(glm::abs(plane.normal), half) > behind_portal;
  });
}

}  // namespace

std::string_view describe(Fallback fallback) {
  switch (fallback) {
    case Fallback::map_not_sealed: return "the map is not sealed";
    case Fallback::eye_in_solid: return "the eye is in solid";
    case Fallback::eye_outside: return "the eye is outside the map's areas";
    case Fallback::too_many_paths: return "there are too many ways through the portals";
    case Fallback::none: break;
  }
  return {};
}

/// One view on its way through the portals. Planes point out of the volume that they bound.
class PortalCuller::Flow {
 public:
  enum class Seek { areas, viewables };

  Flow(const PortalCuller& culler, const Camera& camera, Doors doors, Seek seek)
      : culler_(culler),
        eye_(camera.position),
        frustum_(camera.frustum()),
        doors_(doors),
        seek_(seek),
        settled_(seek == Seek::viewables ? culler.item_count_ : 0),
        entered_(culler.rooms_.size()),
        on_path_(culler.has_door_.size()) {}

  /// False if it takes too many steps.
  bool run(AreaId start) {
    // Not the near plane, which would shut a portal just before the eye.
    planes_.assign(frustum_.planes.begin(), frustum_.planes.begin() + 4);
    enter({start, std::nullopt, 0});
    while (!path_.empty()) {
      if (++steps_ > max_view_steps) return false;
      Stage& stage = path_.back();
      const std::vector<std::uint32_t>& portals = culler_.rooms_[stage.area].portals;
      if (stage.next_portal < portals.size()) {
        pass(portals[stage.next_portal++]);
        continue;
      }
      if (stage.through) on_path_[*stage.through] = false;
      planes_.resize(stage.first_plane);
      path_.pop_back();
    }
    return true;
  }

  PortalView view;
  std::vector<const Viewable*> found;
  std::optional<Brush> shut;
  /// Called with the portals so far, and the area before the last of them, as each further area is entered.
  std::function<void(std::vector<std::uint32_t> chain, AreaId from, AreaId to)> on_passing;

 private:
  /// While it is the last of the path, its planes are the end of `planes_`.
  struct Stage {
    AreaId area;
    std::optional<std::uint32_t> through;
    std::size_t first_plane;
    std::size_t next_portal = 0;
  };

  void enter(const Stage& stage) {
    path_.push_back(stage);
    if (stage.through) on_path_[*stage.through] = true;
    if (!entered_[stage.area]) view.areas.push_back(stage.area);
    entered_[stage.area] = true;
    ++view.work.cells_tested;
    if (on_passing && stage.through) {
      std::vector<std::uint32_t> chain;
      for (const Stage& each : std::span(path_).subspan(1)) chain.push_back(*each.through);
      on_passing(std::move(chain), path_.end()[-2].area, stage.area);
    }
    if (seek_ == Seek::areas) return;

    const std::span<const Plane> planes = std::span(planes_).subspan(stage.first_plane);
    const std::vector<Item>& items = culler_.rooms_[stage.area].items;
    steps_ += items.size();
    for (const Item& item : items) {
      if (settled_[item.number]) continue;
      ++view.work.viewables_tested;
      if (is_outside(item.bounds, planes)) continue;
      settled_[item.number] = true;
      if (frustum_.overlap(item.bounds) != Overlap::outside) found.push_back(item.viewable);
    }
  }

  void pass(std::uint32_t number) {
    if (on_path_[number] || (doors_ == Doors::closed && culler_.has_door_[number])) return;
    const Portal& portal = culler_.world_.portals()[number];
    if (shut == portal.brush) return;
    const bool from_front = portal.front == path_.back().area;
    const Plane facing_us = from_front ? portal.plane : portal.plane.flipped();
    const double distance = facing_us.distance(eye_);
    if (distance < -behind_portal) return;

    const std::size_t first = path_.back().first_plane, end = planes_.size();
    if (distance < within_portal) {
      for (std::size_t i = first; i < end; ++i) planes_.push_back(Plane(planes_[i]));
    } else {
      polygon_ = portal.polygon;
      for (std::size_t i = first; i < end; ++i)
        if (!geometry::clip(polygon_, planes_[i], 0, scratch_)) return;
      if (!from_front) std::reverse(polygon_.begin(), polygon_.end());
      add_edge_planes();
      planes_.push_back(facing_us);
    }
    enter({from_front ? portal.back : portal.front, number, end});
  }

  /// The polygon runs clockwise seen from the eye.
  void add_edge_planes() {
    for (std::size_t i = 0; i < std::min(polygon_.size(), most_edges); ++i) {
      const Vec3 outward = glm::cross(polygon_[(i + 1) % polygon_.size()] - eye_, polygon_[i] - eye_);
      const double length = glm::length(outward);
      if (length >= shortest_cross) planes_.push_back({outward / length, -glm::dot(outward, eye_) / length});
    }
  }

  const PortalCuller& culler_;
  Vec3 eye_;
  Frustum frustum_;
  Doors doors_;
  Seek seek_;
  std::size_t steps_ = 0;
  std::vector<bool> settled_;  // by item
  std::vector<bool> entered_;  // by area
  std::vector<bool> on_path_;  // by portal
  std::vector<Stage> path_;
  std::vector<Plane> planes_;
  geometry::Polygon polygon_;
  geometry::Polygon scratch_;
};

PortalCuller::PortalCuller(const World& world, const Scene& scene)
    : world_(world), scene_(scene), rooms_(world.area_count()) {
  if (!world.sealed()) return;
  std::vector<Item> items;
  scene.visit([&](const Viewable& viewable) {
    items.push_back({viewable.bounds(), &viewable, static_cast<std::uint32_t>(items.size())});
  });
  item_count_ = items.size();
  std::vector<std::vector<AreaId>> areas(items.size());
  base::parallel_ranges(items.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) areas[i] = world.areas_touching(items[i].bounds);
  });
  for (const Item& item : items)
    for (const AreaId area : areas[item.number]) rooms_[area].items.push_back(item);

  const std::vector<std::optional<Entity>> doors = portal_doors(world, scene);
  for (std::uint32_t number = 0; number < doors.size(); ++number) {
    has_door_.push_back(doors[number].has_value());
    rooms_[world.portals()[number].front].portals.push_back(number);
    rooms_[world.portals()[number].back].portals.push_back(number);
  }
}

std::optional<std::vector<AreaId>> PortalCuller::areas_seen(const Camera& camera, Doors doors) const {
  const std::optional<AreaId> start = world_.area_at(camera.position);
  Flow flow(*this, camera, doors, Flow::Seek::areas);
  if (!start || !flow.run(*start)) return std::nullopt;
  return std::move(flow.view.areas);
}

PortalTrace PortalCuller::trace(const Camera& camera, Doors doors) const {
  PortalTrace trace{.chains = std::vector<std::vector<std::uint32_t>>(rooms_.size())};
  const std::optional<AreaId> start = world_.area_at(camera.position);
  if (!start) return trace;
  std::vector<std::size_t> depths(has_door_.size());
  Flow flow(*this, camera, doors, Flow::Seek::areas);
  flow.on_passing = [&](std::vector<std::uint32_t> chain, AreaId from, AreaId to) {
    std::size_t& depth = depths[chain.back()];
    if (depth == 0) trace.passages.push_back({chain.back(), from});
    depth = depth == 0 ? chain.size() : std::min(depth, chain.size());
    std::vector<std::uint32_t>& known = trace.chains[to];
    if (to != *start && (known.empty() || chain.size() < known.size())) known = std::move(chain);
  };
  flow.run(*start);
  std::ranges::stable_sort(trace.passages, {},
                           [&](const PortalTrace::Passage& passage) { return depths[passage.portal]; });
  return trace;
}

PortalView PortalCuller::visit(const Camera& camera, Doors doors, const Scene::Visitor& visitor,
                               std::optional<Brush> shut) const {
  const auto fall_back = [&](Fallback why) { return PortalView{why, {}, scene_.visit(camera.frustum(), visitor)}; };
  if (!world_.sealed()) return fall_back(Fallback::map_not_sealed);
  const std::optional<AreaId> start = world_.area_at(camera.position);
  if (!start)
    return fall_back(world_.space_at(camera.position) == Space::solid ? Fallback::eye_in_solid : Fallback::eye_outside);

  Flow flow(*this, camera, doors, Flow::Seek::viewables);
  flow.shut = shut;
  if (!flow.run(*start)) return fall_back(Fallback::too_many_paths);
  for (const Viewable* viewable : flow.found) visitor(*viewable);
  flow.view.work.viewables_found = flow.found.size();
  return std::move(flow.view);
}

}  // namespace d3map::world
