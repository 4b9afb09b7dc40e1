// Lights by what they cost, and surfaces by how many lights they have.
#pragma once

#include <vector>

#include "measure/lighting.hpp"

namespace d3map::measure {

struct LightCost {
  const spatial::Light* light = nullptr;
  std::size_t surfaces = 0;
  std::size_t triangles = 0;
  /// Those of them that are drawn again for its shadows.
  std::size_t shadow_triangles = 0;

  std::size_t cost() const { return triangles + shadow_triangles; }
  void add(const DrawnSurface& surface, const DrawnSurface::Lit& lit);
};

struct Overlapped {
  const DrawnSurface* surface = nullptr;
  /// Without ambient, fog and blend lights.
  std::size_t lights = 0;
};

/// It points into the Lighting.
struct LightRanking {
  /// The most costly first.
  std::vector<LightCost> lights;
  /// Every drawn surface, that with the most lights first.
  std::vector<Overlapped> surfaces;

  /// How many surfaces have more lights than this.
  std::size_t surfaces_above(std::size_t limit) const;
};

LightRanking rank_lights(const Lighting& lighting);

/// A viewable whose box reaches into a light's volume.
struct Touched {
  Node node;
  /// Those of its drawn surfaces that the light falls on.
  std::vector<std::size_t> faces;
  std::size_t triangles = 0;
};

struct LightReach {
  LightCost cost;
  /// In file order.
  std::vector<Touched> touched;
};

LightReach reach_of(const Lighting& lighting, LightIndex light);

}  // namespace d3map::measure
