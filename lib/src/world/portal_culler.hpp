// Flows a view through the portals, as the renderer does.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "d3map/scene.hpp"
#include "world/world.hpp"

namespace d3map::world {

enum class Doors { open, closed };

/// Why a view was culled by the frustum alone.
enum class Fallback { none, map_not_sealed, eye_in_solid, eye_outside, too_many_paths };
/// For people, such as "the eye is in solid". Empty for `none`.
std::string_view describe(Fallback fallback);

struct PortalView {
  Fallback fallback = Fallback::none;
  /// The areas that the view reaches: the eye's first, and each once. Empty after a fallback.
  std::vector<AreaId> areas;
  QueryCounts work;
};

/// How a view gets through the portals, which are given by their places in World::portals().
struct PortalTrace {
  struct Passage {
    std::uint32_t portal = 0;
    AreaId from = 0;
  };
  /// By AreaId: the fewest portals through which the view reaches it, from the eye on.
  std::vector<std::vector<std::uint32_t>> chains;
  /// Each portal that the view passes, once. Those behind fewer others come first.
  std::vector<Passage> passages;
};

/// Sorts the scene's viewables into areas once. Any number of threads may then look through it. The world and the
/// scene must outlive it, and the map must not be edited meanwhile.
class PortalCuller {
 public:
  PortalCuller(const World& world, const Scene& scene);

  /// Visits once, in no particular order, each viewable that may be seen: a subset of what Scene::visit() gives for
  /// the camera's frustum. The portals of the brush `shut` are closed.
  PortalView visit(const Camera& camera, Doors doors, const Scene::Visitor& visitor,
                   std::optional<Brush> shut = {}) const;
  /// For a view that visit() does not fall back on.
  PortalTrace trace(const Camera& camera, Doors doors) const;
  /// Only the areas of that view, which is far less work. Nothing where it would fall back.
  std::optional<std::vector<AreaId>> areas_seen(const Camera& camera, Doors doors) const;

 private:
  class Flow;
  struct Item {
    Box bounds;
    const Viewable* viewable;
    std::uint32_t number;
  };
  struct Room {
    std::vector<Item> items;
    /// Into World::portals().
    std::vector<std::uint32_t> portals;
  };

  const World& world_;
  const Scene& scene_;
  std::vector<Room> rooms_;     // by area
  std::vector<bool> has_door_;  // by portal
  std::size_t item_count_ = 0;
};

}  // namespace d3map::world
