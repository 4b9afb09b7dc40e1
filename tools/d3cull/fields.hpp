// What several reports say in the same way.
#pragma once

#include <span>
#include <string>

#include "base/json.hpp"
#include "common/table.hpp"
#include "measure/view_cost.hpp"

namespace d3map::tools {

Vec3 angles_of(const Camera& camera);
std::string setviewpos_of(const Camera& camera, Profile profile);
/// Three cells.
Row vector_cells(const Vec3& vector);

base::Json cost_json(const measure::ViewCost& cost);
Row cost_cells(const measure::ViewCost& cost);

/// "eye", "angles", "area", the costs and "setviewpos".
base::Json view_json(const measure::CostedView& view, Profile profile);
Row view_csv_cells(const measure::CostedView& view, Profile profile);
inline constexpr std::string_view view_csv_headings = "x,y,z,pitch,yaw,roll,area,triangles,batches,lights,setviewpos";

std::string area_cell(const std::optional<world::AreaId>& area);
/// A row for each entity, with the numbers of its primitives. The nodes must be in file order.
std::string entity_table(std::span<const Node> nodes);

}  // namespace d3map::tools
