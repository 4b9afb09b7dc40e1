#include "measure/view_cost.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "scene/numbering.hpp"

namespace d3map::measure {

std::string_view to_string(Measure measure) {
  return measure == Measure::triangles ? "triangles" : measure == Measure::batches ? "batches" : "lights";
}

std::size_t ViewCost::operator[](Measure measure) const {
  return measure == Measure::triangles ? triangles : measure == Measure::batches ? batches : lights;
}

void ViewCost::raise_to(const ViewCost& other) {
  *this = {std::max(triangles, other.triangles), std::max(batches, other.batches), std::max(lights, other.lights)};
}

Batch unlit_batch(const DrawnSurface& surface) {
  return {surface.area ? 0 : scene::entity_of(surface.node)->id(), surface.area, surface.material, unlit};
}

bool is_in_view(const spatial::Light& light, const Frustum& frustum) {
  return frustum.overlap(light.volume.bounds) != Overlap::outside;
}

ViewCoster::ViewCoster(const Lighting& lighting, world::Doors doors)
    : lighting_(lighting), doors_(doors), nodes_(lighting.id_limit()) {}

const ViewCoster::NodeCost& ViewCoster::cost_of(const Viewable& viewable) const {
  NodeCost& cost = nodes_[viewable.node().id()];
  std::call_once(cost.once, [&] {
    std::vector<Batch> batches;
    for (const DrawnSurface& surface : lighting_.surfaces(viewable)) {
      cost.triangles += surface.triangles;
      batches.push_back(unlit_batch(surface));
      for (const DrawnSurface::Lit& lit : surface.lights) batches.emplace_back(batches.back()).light = lit.light;
    }
    std::sort(batches.begin(), batches.end());
    batches.erase(std::unique(batches.begin(), batches.end()), batches.end());
    const std::lock_guard lock(mutex_);
    for (const Batch& batch : batches) {
      const auto number = static_cast<std::uint32_t>(batch_numbers_.size());
      cost.shares.push_back({batch_numbers_.try_emplace(batch, number).first->second, batch.light});
    }
  });
  return cost;
}

CostedView ViewCoster::look(const Camera& camera, const Scene::Visitor& visitor, std::optional<Brush> shut) const {
  CostedView view{camera};
  if (!lighting_.status()) return view;
  const Frustum frustum = camera.frustum();
  enum class Sight : std::uint8_t { untested, in_view, out_of_view };
  std::vector<Sight> lights(lighting_.lights().size(), Sight::untested);
  const auto in_view = [&](LightIndex index) {
    if (lights[index] == Sight::untested) {
      const spatial::Light& light = lighting_.lights()[index];
      lights[index] = is_in_view(light, frustum) ? Sight::in_view : Sight::out_of_view;
      if (lights[index] == Sight::in_view && light.kind == assets::LightKind::plain) ++view.cost.lights;
    }
    return lights[index] == Sight::in_view;
  };

  std::vector<const Viewable*> seen;
  const Scene::Visitor note = [&](const Viewable& viewable) {
    if (visitor) visitor(viewable);
    seen.push_back(&viewable);
  };
  if (const Portals* portals = lighting_.portals()) {
    view.flow = portals->culler.visit(camera, doors_, note, shut);
    view.area = portals->world.area_at(camera.position);
  } else {
    view.flow.work = lighting_.scene().visit(frustum, note);
  }
  // A first view has all its costs still to work out, and may be the only one.
  if (!has_looked_.exchange(true))
    base::parallel_ranges(seen.size(), 256, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) cost_of(*seen[i]);
    });

  std::vector<bool> counted;
  for (const Viewable* viewable : seen) {
    const NodeCost& cost = cost_of(*viewable);
    view.cost.triangles += cost.triangles;
    for (const Share& share : cost.shares) {
      if (share.batch >= counted.size()) counted.resize(2 * std::size_t{share.batch} + 1);
      if (counted[share.batch]) continue;
      counted[share.batch] = true;
      if (share.light == unlit || in_view(share.light)) ++view.cost.batches;
    }
  }
  return view;
}

}  // namespace d3map::measure
