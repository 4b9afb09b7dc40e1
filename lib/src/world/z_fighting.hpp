// Finds brush faces that are drawn in the same place, and so flicker.
#pragma once

#include <vector>

#include "geometry/texture_projection.hpp"
#include "world/drawn_faces.hpp"
#include "world/world.hpp"

namespace d3map::world {

struct Fight {
  /// Of the brush that comes later in the file.
  Face face;
  Face rival;
  /// The parts of the overlap that are not buried, and their area together.
  std::vector<geometry::Polygon> parts;
  double area;
  Vec3 normal;
  /// They differ only in how the texture is aligned.
  bool same_material;
  /// The largest part of the overlap that can be seen.
  geometry::Polygon overlap;
};

/// The fights of brushes with earlier ones, in file order, and for each brush the largest first. An overlap counts
/// where at least `least` space lies in front of it, and no opaque brush.
std::vector<Fight> find_fights(const World& world, const DrawnFaces& faces, Space least);

/// Whether an overlap of this shape is large enough to be noticed.
bool is_noticeable(std::span<const Vec3> polygon);
/// Skies and mirrors look the same however they are aligned.
bool shows_alignment(const assets::Material& material);
/// Whether they differ by the same whole number of repeats all over the overlap.
bool are_aligned(const geometry::Projection& ours, const geometry::Projection& theirs, std::span<const Vec3> overlap);

}  // namespace d3map::world
