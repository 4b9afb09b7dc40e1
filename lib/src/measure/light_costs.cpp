#include "measure/light_costs.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace d3map::measure {

void LightCost::add(const DrawnSurface& surface, const DrawnSurface::Lit& lit) {
  ++surfaces;
  triangles += lit.triangles;
  if (light->casts_shadows && surface.casts_shadows) shadow_triangles += lit.triangles;
}

std::size_t LightRanking::surfaces_above(std::size_t limit) const {
  const auto end = std::ranges::partition_point(surfaces, [&](const Overlapped& each) { return each.lights > limit; });
  return static_cast<std::size_t>(end - surfaces.begin());
}

LightRanking rank_lights(const Lighting& lighting) {
  std::vector<const Viewable*> viewables;
  lighting.scene().visit([&](const Viewable& viewable) { viewables.push_back(&viewable); });
  base::parallel_ranges(viewables.size(), 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) lighting.surfaces(*viewables[i]);
  });

  LightRanking ranking;
  for (const spatial::Light& light : lighting.lights()) ranking.lights.push_back({&light});
  for (const Viewable* viewable : viewables) {
    for (const DrawnSurface& surface : lighting.surfaces(*viewable)) {
      ranking.surfaces.push_back({&surface, lighting.count(surface, assets::LightKind::plain)});
      for (const DrawnSurface::Lit& lit : surface.lights) ranking.lights[lit.light].add(surface, lit);
    }
  }
  std::ranges::stable_sort(ranking.lights, std::greater(), &LightCost::cost);
  std::ranges::stable_sort(ranking.surfaces, std::greater(), &Overlapped::lights);
  return ranking;
}

LightReach reach_of(const Lighting& lighting, LightIndex light) {
  LightReach reach{{&lighting.lights()[light]}};
  lighting.scene().visit(reach.cost.light->volume, [&](const Viewable& viewable) {
    Touched touched{viewable.node()};
    for (const DrawnSurface& surface : lighting.surfaces(viewable)) {
      const auto lit = std::ranges::find(surface.lights, light, &DrawnSurface::Lit::light);
      if (lit == surface.lights.end()) continue;
      reach.cost.add(surface, *lit);
      touched.faces.push_back(surface.face);
      touched.triangles += lit->triangles;
    }
    reach.touched.push_back(std::move(touched));
  });
  std::ranges::sort(reach.touched, {}, [](const Touched& touched) { return touched.node.id(); });
  return reach;
}

}  // namespace d3map::measure
