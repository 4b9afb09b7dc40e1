#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "d3map/map.hpp"
#include "geometry/brush_shape.hpp"
#include "scene/storage.hpp"

namespace d3map::geometry {

/// A dense number for each distinct spelling of a material in a map, in order of first use.
using MaterialId = std::uint32_t;

/// Every brush's shape and every part's material, for work that goes over them more than once. Each table is built
/// on first use, in parallel, and again after an edit. Any thread may ask while nobody edits. The map must outlive it.
class Shapes {
 public:
  explicit Shapes(const Map& map) : map_(map) {}

  const Map& map() const { return map_; }
  /// With its planes snapped as dmap snaps them. The brush must be in the graph.
  const BrushShape& shape(Brush brush) const;

  /// By MaterialId.
  std::span<const std::string_view> materials() const { return material_table().names; }
  /// One for each face of a brush or polygon of a mesh; one for a patch.
  std::span<const MaterialId> materials(Primitive primitive) const;

 private:
  struct MaterialTable {
    std::vector<std::string_view> names;
    std::vector<MaterialId> of_parts;
    std::vector<std::uint32_t> first_part;  // by node
  };
  const MaterialTable& material_table() const;

  const Map& map_;
  scene::Lazy<std::vector<BrushShape>> shapes_;  // by node
  scene::Lazy<MaterialTable> materials_;
};

}  // namespace d3map::geometry
