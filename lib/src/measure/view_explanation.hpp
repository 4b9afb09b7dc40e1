// What makes a view heavy.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "measure/view_cost.hpp"

namespace d3map::measure {

/// Each list has the heaviest first. Those of entities, materials and areas add up to the view's triangles and
/// batches; a batch that several share counts for the first in the file. It refers to the map and the game.
struct ViewExplanation {
  struct Share {
    std::size_t triangles = 0;
    std::size_t batches = 0;
  };
  struct EntityRow : Share {
    Entity entity;
  };
  struct ModelRow : Share {
    std::string_view model;
    /// Those in view that show it.
    std::vector<Entity> entities;
  };
  struct MaterialRow : Share {
    std::string_view material;
  };
  /// The triangles that it falls on, and the batches that it adds.
  struct LightRow : Share {
    const spatial::Light* light = nullptr;
  };
  struct AreaRow : Share {
    /// Nothing for what is in no area.
    std::optional<world::AreaId> area;
    std::string location;
    /// The fewest portals through which the eye sees it, from the eye on. Empty for the eye's own, and without portals.
    std::vector<Brush> chain;
  };
  struct PortalRow {
    Brush brush;
    /// On the eye's side, and beyond.
    world::AreaId from = 0;
    world::AreaId to = 0;
    std::optional<Entity> door;
    /// Were it alone closed.
    ViewCost saves;
  };

  std::vector<EntityRow> entities;
  std::vector<ModelRow> models;
  std::vector<MaterialRow> materials;
  std::vector<LightRow> lights;
  std::vector<AreaRow> areas;
  std::vector<PortalRow> portals;
};

/// Explains the views of a coster, which must outlive it. Any thread may use it.
class ViewExplainer {
 public:
  /// The world names the areas, also where the coster does not look through portals.
  ViewExplainer(const ViewCoster& coster, const world::World& world);

  ViewExplanation explain(const Camera& camera) const;

 private:
  const ViewCoster& coster_;
  const world::World& world_;
  std::vector<WorldReport::Area> areas_;
  std::vector<std::optional<Entity>> doors_;
};

/// With at most `rows` in each list.
base::Json explanation_json(const ViewExplanation& explanation, std::size_t rows);

}  // namespace d3map::measure
