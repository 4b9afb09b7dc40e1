#include "d3bounds/report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/escape.hpp"
#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/vector_text.hpp"
#include "common/node_fields.hpp"

namespace d3map::tools {
namespace {

/// Leaves room for the rounding of the centre.
double shown_radius(const Sphere& sphere) { return sphere.radius == 0 ? 0 : base::rounded(sphere.radius + 0.0014); }

Row motion_cells(bool with_motion, const NodeBounds& each) {
  return with_motion ? Row{each.mover, each.master} : Row();
}

}  // namespace

std::string csv_header(bool with_motion) {
  return std::string(
             "path,entity,primitive,kind,name,min_x,min_y,min_z,max_x,max_y,max_z,center_x,center_y,center_z,radius") +
         (with_motion ? ",mover,master" : "");
}

MapReport as_json(const Map& map, const BoundsReport& report, bool with_motion) {
  base::Json list = base::Json::array();
  for (const NodeBounds& each : report.nodes) {
    const Box box = base::rounded_outward(each.box);
    base::Json fields = node_json(each);
    base::add_member(fields, "min", box.empty() ? base::Json() : base::to_json(box.min));
    base::add_member(fields, "max", box.empty() ? base::Json() : base::to_json(box.max));
    base::add_member(fields, "center", box.empty() ? base::Json() : base::to_json(each.sphere.center));
    base::add_member(fields, "radius", box.empty() ? base::Json() : base::Json(shown_radius(each.sphere)));
    if (with_motion) {
      base::add_member(fields, "mover", text_or_null(each.mover));
      base::add_member(fields, "master", text_or_null(each.master));
    }
    list.push_back(std::move(fields));
  }
  base::Json fields{{"bounds", base::to_json(report.whole.box)}};
  fields["nodes"] = std::move(list);
  return json_report(map.path(), std::move(fields));
}

MapReport as_csv(const Map& map, const BoundsReport& report, bool with_motion) {
  MapReport result;
  for (const NodeBounds& each : report.nodes) {
    const Box box = base::rounded_outward(each.box);
    Row row = joined({map.path()}, node_row(each));
    for (const Vec3& point : {box.min, box.max, each.sphere.center})
      for (int axis = 0; axis < 3; ++axis) row.push_back(box.empty() ? "" : number_cell(point[axis]));
    row.push_back(box.empty() ? "" : number_cell(shown_radius(each.sphere)));
    result.text += format_csv_row(joined(std::move(row), motion_cells(with_motion, each)));
  }
  return result;
}

MapReport as_text(const Map& map, const BoundsReport& report, bool with_motion) {
  const auto point = [](const Vec3& vector) { return base::format_position(vector, 3); };
  const Box whole = base::rounded_outward(report.whole.box);
  std::string text = base::escape_for_terminal(map.path()) + '\n';
  text += whole.empty()
              ? "  nothing to bound\n"
              : fmt::format("  box     ({}) to ({})\n  size    {}\n  sphere  ({}), radius {}\n", point(whole.min),
                            point(whole.max), point(whole.size()), point(report.whole.sphere.center),
                            number_cell(shown_radius(report.whole.sphere)));
  if (report.nodes.empty() || report.nodes.front().kind == NodeKind::root) return {.text = text};

  std::vector<Row> rows{
      joined(joined(node_headings, with_motion ? Row{"mover", "master"} : Row()), {"min", "max", "center", "radius"})};
  for (const NodeBounds& each : report.nodes) {
    const Box box = base::rounded_outward(each.box);
    rows.push_back(joined(joined(node_row(each), motion_cells(with_motion, each)),
                          box.empty() ? Row{"encloses nothing"}
                                      : Row{point(box.min), point(box.max), point(each.sphere.center),
                                            number_cell(shown_radius(each.sphere))}));
  }
  return {.text = text + '\n' + format_table(rows)};
}

}  // namespace d3map::tools
