// Which surfaces the game draws, and which lights fall on each.
#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "spatial/lights.hpp"
#include "spatial/materials.hpp"
#include "spatial/octree.hpp"
#include "world/budget.hpp"
#include "world/portal_culler.hpp"

namespace d3map::measure {

/// The most lights that The Dark Mod's authors advise on one surface.
inline constexpr std::size_t advised_lights_per_surface = 3;

/// Into Lighting::lights().
using LightIndex = std::uint32_t;

/// A brush's face, a patch, a mesh's polygon or a model's surface.
struct DrawnSurface {
  struct Lit {
    LightIndex light;
    /// Those that reach into the light's volume and face its source.
    std::size_t triangles;
  };

  Node node;
  std::size_t face = 0;
  const assets::Material* material = nullptr;
  std::size_t triangles = 0;
  Vec3 center{0};
  bool casts_shadows = true;
  /// For the world's own surfaces, on a sealed map.
  std::optional<world::AreaId> area;
  /// In the order of the lights.
  std::vector<Lit> lights;
};

/// A map's areas, with the scene's viewables sorted into them.
struct Portals {
  Portals(const world::World& its_world, const Scene& scene) : world(its_world), culler(its_world, scene) {}

  const world::World& world;
  world::PortalCuller culler;
};

/// Of a scene as it is now: the scene must not change while this lives. Any thread may ask.
///
/// Nothing casts a shadow here. With portals, though, a light that casts shadows reaches only the areas that its
/// source can see, as in the game, and the world's faces that dmap would remove are left out.
class Lighting {
 public:
  /// `portals` may be null.
  Lighting(const Scene& scene, const Portals* portals);

  const Scene& scene() const { return scene_; }
  const Portals* portals() const { return portals_; }
  const spatial::Lights& found() const { return found_; }
  const std::vector<spatial::Light>& lights() const { return found_.lights; }
  const spatial::Materials& materials() const { return materials_; }
  /// Above every Node::id().
  std::size_t id_limit() const { return nodes_.size(); }

  /// Worked out when first asked. None for what is hidden, and none of tool materials.
  std::span<const DrawnSurface> surfaces(const Viewable& viewable) const;
  /// Fails once too many lights have fallen on too many surfaces. Those asked for since then are not to be trusted.
  Status status() const;
  /// How many of the surface's lights are of this kind.
  std::size_t count(const DrawnSurface& surface, assets::LightKind kind) const;

 private:
  class SurfaceLister;
  /// A light's volume, as an item of an octree.
  struct PlacedLight final : spatial::Occupant {
    PlacedLight(const spatial::Light& its_light, LightIndex its_index) : light(its_light), index(its_index) {}
    Node node() const override { return light.entity; }
    Box bounds() const override { return light.volume.bounds; }
    bool visible() const override { return true; }
    void meshes(const MeshVisitor& /*visit*/) const override {}

    const spatial::Light& light;
    LightIndex index;
    mutable std::once_flag once;
    mutable std::vector<world::AreaId> areas;
  };
  struct NodeData {
    mutable std::once_flag once;
    mutable std::vector<DrawnSurface> surfaces;
  };

  /// Those whose volume the box reaches into, in order.
  std::vector<LightIndex> lights_near(const Box& box) const;
  /// Sorted. Empty for a light that walls do not stop. Worked out when first asked.
  const std::vector<world::AreaId>& areas_reached(LightIndex light) const;

  const Scene& scene_;
  const Portals* portals_;
  spatial::Materials materials_;
  spatial::Lights found_;
  std::deque<PlacedLight> placed_lights_;
  spatial::Octree light_tree_;
  std::vector<NodeData> nodes_;
  mutable world::Budget budget_;
};

}  // namespace d3map::measure
