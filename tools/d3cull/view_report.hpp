#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"
#include "d3map/scene.hpp"
#include "world/portal_culler.hpp"

namespace d3map::tools {

/// What one camera sees.
struct View {
  Camera camera;
  /// In file order.
  std::vector<Node> visible;
  std::size_t viewables = 0;
  std::size_t triangles = 0;
  QueryCounts work;
  /// Those that the view reaches, the eye's first. Empty unless it was culled by portals.
  std::vector<world::AreaId> areas;
  world::Doors doors = world::Doors::open;
  world::Fallback fallback = world::Fallback::none;
};

/// By the frustum alone if `portals` is null.
View look(const Scene& scene, const Camera& camera, const world::PortalCuller* portals, world::Doors doors);

base::Json view_json(const View& view);
std::string view_text(const View& view, const Map& map);
std::string view_csv(const View& view, const Map& map);

}  // namespace d3map::tools
