#include "d3cull/explanation_text.hpp"

#include <fmt/format.h>

#include "common/node_fields.hpp"
#include "d3cull/fields.hpp"

namespace d3map::tools {
namespace {

using measure::ViewExplanation;

class RankingWriter {
 public:
  RankingWriter(const measure::ViewCost& cost, std::size_t rows) : cost_(cost), rows_(rows) {}

  template <typename Item, typename Cells>
  std::string table(std::string_view title, const Row& headings, const std::vector<Item>& items,
                    const Cells& cells) const {
    if (items.empty()) return {};
    std::vector<Row> rows{joined({"triangles", "%", "batches"}, headings)};
    ViewExplanation::Share rest;
    for (const Item& item : items) {
      if (rows.size() <= rows_) {
        rows.push_back(joined(share_cells(item), cells(item)));
        continue;
      }
      rest.triangles += item.triangles;
      rest.batches += item.batches;
    }
    std::string text = fmt::format("\n  {}\n{}", title, format_table(rows, "    "));
    if (items.size() <= rows_) return text;
    return text + fmt::format("    and {} more, with {} triangles in {} batches\n", items.size() - rows_,
                              rest.triangles, rest.batches);
  }

 private:
  Row share_cells(const ViewExplanation::Share& share) const {
    const std::size_t all = std::max<std::size_t>(cost_.triangles, 1);
    return {std::to_string(share.triangles), std::to_string((100 * share.triangles + all / 2) / all),
            std::to_string(share.batches)};
  }

  measure::ViewCost cost_;
  std::size_t rows_;
};

/// Its number among the world's primitives, or "entity.primitive" in a group.
std::string portal_cell(Brush brush) {
  const std::size_t entity = brush.entity().index();
  return (entity == 0 ? "" : std::to_string(entity) + '.') + std::to_string(brush.index());
}

std::string portals_text(std::span<const ViewExplanation::PortalRow> portals, std::size_t most) {
  if (portals.empty()) return {};
  std::vector<Row> rows{{"triangles", "batches", "lights", "brush", "areas", "door"}};
  for (const ViewExplanation::PortalRow& row : portals.first(std::min(most, portals.size())))
    rows.push_back(joined(cost_cells(row.saves), {portal_cell(row.brush), fmt::format("{} > {}", row.from, row.to),
                                                  row.door ? std::string(row.door->name()) : ""}));
  return "\n  what closing each portal would save\n" + format_table(rows, "    ") +
         (portals.size() > most ? fmt::format("    and {} more\n", portals.size() - most) : "");
}

}  // namespace

std::string explanation_text(const ViewExplanation& explanation, const measure::ViewCost& cost, std::size_t rows) {
  const RankingWriter writer(cost, rows);
  const auto entity = [](const ViewExplanation::EntityRow& row) -> Row {
    return {std::to_string(row.entity.index()), std::string(row.entity.name()), std::string(row.entity.classname())};
  };
  const auto model = [](const ViewExplanation::ModelRow& row) -> Row {
    return {std::to_string(row.entities.size()), std::string(row.model)};
  };
  const auto material = [](const ViewExplanation::MaterialRow& row) { return Row{std::string(row.material)}; };
  const auto light = [](const ViewExplanation::LightRow& row) -> Row {
    const bool plain = row.light->kind == assets::LightKind::plain;
    return {std::to_string(row.light->entity.index()),
            std::string(row.light->entity.name()) + (plain ? "" : " (ambient, fog or blend)")};
  };
  const auto area = [](const ViewExplanation::AreaRow& row) -> Row {
    std::string chain;
    for (const Brush brush : row.chain) chain += (chain.empty() ? "brush " : " > ") + portal_cell(brush);
    return {row.area ? area_cell(row.area) : "none", std::string(row.location), chain};
  };
  return writer.table("entities", {"entity", "name", "class"}, explanation.entities, entity) +
         writer.table("models", {"copies", "model"}, explanation.models, model) +
         writer.table("materials", {"material"}, explanation.materials, material) +
         writer.table("lights, and what each falls on", {"entity", "name"}, explanation.lights, light) +
         writer.table("areas", {"area", "location", "through the portals"}, explanation.areas, area) +
         portals_text(explanation.portals, rows);
}

}  // namespace d3map::tools
