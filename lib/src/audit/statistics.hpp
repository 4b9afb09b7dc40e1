#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "d3map/scene.hpp"

namespace d3map::audit {

struct MaterialUse {
  /// Brush faces as written, and the polygons of meshes.
  std::size_t faces = 0;
  std::size_t patches = 0;
  /// In square units, before hidden faces are removed or an entity's `rotation` scales them.
  double area = 0;

  void operator+=(const MaterialUse& more) { *this = {faces + more.faces, patches + more.patches, area + more.area}; }
};

/// Before dmap removes hidden faces and splits others, and with tool materials included.
struct TriangleCounts {
  std::size_t brushes = 0;
  std::size_t patches = 0;
  std::size_t meshes = 0;
  /// Model files, and brush models that another entity shows again.
  std::size_t models = 0;

  std::size_t total() const { return brushes + patches + meshes + models; }
};

struct LightCounts {
  std::size_t point = 0;
  std::size_t projected = 0;
  /// Of both kinds: those without `noshadows`.
  std::size_t casting_shadows = 0;
};

struct EntitySize {
  Entity entity;
  std::size_t triangles = 0;
};

struct Statistics {
  std::size_t entities = 0;
  std::size_t brushes = 0;
  std::size_t patches = 0;
  std::size_t meshes = 0;
  std::size_t faces = 0;
  std::size_t nodes = 0;
  std::size_t levels = 0;
  std::map<std::string_view, std::size_t> classnames;
  std::map<std::string_view, MaterialUse> materials;
  Box bounds;
  std::uint32_t geometry_crc = 0;
  TriangleCounts triangles;
  LightCounts lights;
  /// Every entity with triangles, most first.
  std::vector<EntitySize> entities_by_size;
};

/// The scene must be the map's.
Statistics measure(const Map& map, const Scene& scene);

}  // namespace d3map::audit
