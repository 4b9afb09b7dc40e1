// An estimate of what the game has to draw for a view.
#pragma once

#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "measure/lighting.hpp"

namespace d3map::measure {

enum class Measure { triangles, batches, lights };
inline constexpr std::array all_measures{Measure::triangles, Measure::batches, Measure::lights};
std::string_view to_string(Measure measure);

struct ViewCost {
  /// Of the drawn surfaces of all that is in view.
  std::size_t triangles = 0;
  /// One for each material of each entity, or of each area of the world, and one more for each light on that.
  std::size_t batches = 0;
  /// Those in view that fall on something in view, without ambient, fog and blend lights.
  std::size_t lights = 0;

  std::size_t operator[](Measure measure) const;
  /// Keeps the larger of each measure.
  void raise_to(const ViewCost& other);
};

struct CostedView {
  Camera camera;
  ViewCost cost;
  /// Where the eye is, if there are portals and it is in an area.
  std::optional<world::AreaId> area;
  /// Without portals, only its `work` is set.
  world::PortalView flow;
};

inline constexpr LightIndex unlit = ~LightIndex{0};

/// What the game draws in one call.
struct Batch {
  std::uint32_t entity;
  std::optional<world::AreaId> area;
  const assets::Material* material;
  LightIndex light;

  auto operator<=>(const Batch&) const = default;
};

Batch unlit_batch(const DrawnSurface& surface);
bool is_in_view(const spatial::Light& light, const Frustum& frustum);

/// Looks through the Lighting's portals, if it has any. Any thread may use it.
class ViewCoster {
 public:
  ViewCoster(const Lighting& lighting, world::Doors doors);

  const Lighting& lighting() const { return lighting_; }
  world::Doors doors() const { return doors_; }
  /// `visitor` gets all that is in view, whether it is drawn or not. The portals of the brush `shut` are closed.
  CostedView look(const Camera& camera, const Scene::Visitor& visitor = {}, std::optional<Brush> shut = {}) const;

 private:
  struct Share {
    std::uint32_t batch;
    LightIndex light;
  };
  struct NodeCost {
    std::once_flag once;
    std::size_t triangles = 0;
    std::vector<Share> shares;
  };

  const NodeCost& cost_of(const Viewable& viewable) const;

  const Lighting& lighting_;
  world::Doors doors_;
  mutable std::vector<NodeCost> nodes_;
  mutable std::atomic<bool> has_looked_ = false;
  mutable std::mutex mutex_;
  mutable std::map<Batch, std::uint32_t> batch_numbers_;
};

}  // namespace d3map::measure
