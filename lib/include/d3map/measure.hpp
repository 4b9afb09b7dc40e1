// Counts, bounds, and the map compiler's verdict. Entities and primitives are given by their numbers.
#pragma once

#include <map>

#include "d3map/level.hpp"

namespace d3map {

enum class Verdict {
  sealed,
  leaks,
  /// No entity floods from open space, which stops dmap too.
  no_entity_inside,
  /// Dividing space would pass the limits, so nothing is known.
  too_complex,
  /// The world has no brushes and no patches, so dmap neither looks for a leak nor makes an area.
  empty_world,
};
D3MAP_API std::string_view to_string(Verdict verdict);

/// There are no areas or portals unless the map is sealed.
struct WorldReport {
  struct Area {
    /// Of its open space.
    Box bounds;
    /// The name of the location that it belongs to, if any.
    std::string location;
    std::size_t portals = 0;
    /// Those whose origin is in it, or else the middle of whose bounds is.
    std::size_t entities = 0;
    /// Of those entities: the ones of the class `light` itself, and all of EntityKind::light.
    std::size_t lights = 0;
    std::size_t light_sources = 0;
    /// Of the drawn world faces that face it, and of the patches, brush entities and models that touch it.
    std::size_t triangles = 0;
  };
  struct Portal {
    std::size_t entity = 0;
    std::size_t primitive = 0;
    Vec3 position{0};
    std::array<std::size_t, 2> areas{};
    /// The entity that shuts it.
    std::optional<std::size_t> door;
  };

  Verdict verdict = Verdict::too_complex;
  /// How many materials of sealing brushes are not declared, and were taken for opaque.
  std::size_t assumed_materials = 0;
  /// Whether the world has polygon meshes, which may seal it in RBDOOM's dmap but do not here.
  bool has_meshes = false;
  std::vector<Area> areas;
  std::vector<Portal> portals;
  std::size_t failed_visportals = 0;
};

D3MAP_API Result<WorldReport> world_of(const Level& level);

struct Statistics {
  struct MaterialUse {
    /// Brush faces as written, and the polygons of meshes.
    std::size_t faces = 0;
    std::size_t patches = 0;
    /// In square units, before hidden faces are removed or an entity's `rotation` scales them.
    double area = 0;
    void operator+=(const MaterialUse& more) { *this = {faces + more.faces, patches + more.patches, area + more.area}; }
  };
  /// Before dmap removes hidden faces and splits others, and with tool materials included.
  struct Triangles {
    std::size_t brushes = 0;
    std::size_t patches = 0;
    std::size_t meshes = 0;
    /// Model files, and brush models that another entity shows again.
    std::size_t models = 0;
    std::size_t total() const { return brushes + patches + meshes + models; }
  };
  /// Of the class `light` itself.
  struct Lights {
    std::size_t point = 0;
    std::size_t projected = 0;
    std::size_t casting_shadows = 0;
  };
  struct EntitySize {
    std::size_t entity = 0;
    std::string name;
    std::string classname;
    std::size_t primitives = 0;
    std::size_t triangles = 0;
  };

  std::size_t entities = 0;
  std::size_t brushes = 0;
  std::size_t patches = 0;
  std::size_t meshes = 0;
  std::size_t faces = 0;
  std::size_t nodes = 0;
  std::size_t levels = 0;
  std::map<std::string, std::size_t> classnames;
  std::map<std::string, MaterialUse> materials;
  Box bounds;
  std::uint32_t geometry_crc = 0;
  Triangles triangles;
  Lights lights;
  /// The entities of EntityKind::light and of EntityKind::door.
  std::size_t light_sources = 0;
  std::size_t doors = 0;
  /// Every entity with triangles, most first.
  std::vector<EntitySize> entities_by_size;
  std::optional<WorldReport> world;
};

/// Asking for the world here is quicker than calling world_of() afterwards.
D3MAP_API Result<Statistics> measure_level(const Level& level, bool with_world = false);

struct BoundsOptions {
  enum class Depth { map, entity, primitive };
  Depth depth = Depth::map;
  /// Seconds after all movers were triggered, or with `idle`, after none was. Without it, everything is at rest.
  std::optional<double> time;
  bool idle = false;
  /// Bounds the whole travel of each mover and of all that is bound to it.
  bool swept = false;
  bool only_moving = false;

  bool with_motion() const { return time || swept || only_moving; }
};

struct NodeBounds {
  std::optional<std::size_t> entity;
  std::optional<std::size_t> primitive;
  NodeKind kind = NodeKind::root;
  /// The entity's name, and with motion, the kind of mover that it is and the name of its master.
  std::string name;
  std::string mover;
  std::string master;
  Box box;
  Sphere sphere;
};

struct BoundsReport {
  NodeBounds whole;
  std::vector<NodeBounds> nodes;
  /// With motion, one for each cycle of `bind` keys.
  std::vector<Error> warnings;
};

D3MAP_API Result<BoundsReport> bound_level(const Level& level, const BoundsOptions& options = {});

}  // namespace d3map
