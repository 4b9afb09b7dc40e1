#include "report/plan_drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/encoding.hpp"
#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "report/embedded.hpp"

namespace d3map::report {
namespace {

using base::escape_for_markup;
using geometry::Polygon;

// In pixels.
constexpr double longest_side = 1400, least_width = 900, margin = 40, footer = 56, letter_width = 7;
/// A wall is drawn if it stands this far out from the floor, as if the plan were cut there.
constexpr double knee_height = 40;
constexpr std::size_t most_labels = 500;

Mat3 axes_of(PlanView view) {
  if (view == PlanView::top) return {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}};
  if (view == PlanView::front) return {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}};
  return {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}};
}

std::string path_through(std::span<const Vec3> projected) {
  std::string path;
  for (const Vec3& point : projected) {
    path += path.empty() ? 'M' : ' ';
    base::append_number(path, base::rounded(point.x, 1));
    path += ',';
    base::append_number(path, base::rounded(point.y, 1));
  }
  return path;
}

/// Andrew's monotone chain, on X and Y.
Polygon convex_hull(Polygon points) {
  if (points.size() < 3) return points;
  std::ranges::sort(points, {}, [](const Vec3& point) { return std::pair(point.x, point.y); });
  Polygon hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = hull.size();
    for (const Vec3& point : points) {
      while (hull.size() > start + 1 && glm::cross(hull.back() - hull.end()[-2], point - hull.back()).z <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

/// A facet as it is painted, the deepest first.
struct Stroke {
  double depth;
  std::string style;
  std::string path;
};

std::string fill_style(const Facet& facet, std::optional<int> hue, double facing) {
  const double lightness = (facet.kind == FacetKind::structure ? 66 : 58) + 3 * std::round(6 * facing);
  if (facet.kind == FacetKind::water) hue = 205;
  return fmt::format(R"svg(class="floor" color="hsl({},{}%,{}%)")svg", hue.value_or(220), hue ? 52 : 8, lightness);
}

}  // namespace

PlanDrawing::PlanDrawing(const Box& frame, const PlanOptions& options)
    : options_(options),
      axes_(axes_of(options.view)),
      frame_(Transform{axes_}(frame.empty() ? Box{Vec3(0), Vec3(0)}.grown(64) : frame.grown(16))),
      scale_(longest_side / std::max(frame_.size().x, frame_.size().y)) {}

Vec3 PlanDrawing::project(const Vec3& point) const {
  const Vec3 turned = axes_ * point;
  return {margin + (turned.x - frame_.min.x) * scale_, margin + (turned.y - frame_.min.y) * scale_, turned.z};
}

bool PlanDrawing::is_cut_away(const Vec3& point) const {
  return options_.cut && project(point).z > project(Vec3(*options_.cut)).z;
}

void PlanDrawing::add_plan(const FloorPlan& plan, base::FunctionRef<std::optional<int>(const Facet&)> hue_of) {
  std::vector<Stroke> strokes;
  std::string masonry;
  Polygon polygon, scratch;
  for (const Facet& facet : plan.facets) {
    const double facing = (axes_ * facet.normal).z;
    if (facing < -0.1 || (facet.overhead && options_.view == PlanView::top)) continue;
    polygon.clear();
    for (const Vec3& point : plan.polygon(facet)) polygon.push_back(project(point));
    if (options_.cut && !geometry::clip(polygon, {{0, 0, 1}, -project(Vec3(*options_.cut)).z}, 0, scratch)) continue;
    const Box box = geometry::bounds_of(polygon);
    if (std::max(box.size().x, box.size().y) < 1) continue;
    if (facing > 0.1) {
      strokes.push_back({box.center().z, fill_style(facet, hue_of(facet), facing), path_through(polygon) + 'z'});
      continue;
    }
    if (box.size().z < knee_height || facet.kind == FacetKind::water) continue;
    const int along = box.size().x > box.size().y ? 0 : 1;
    const auto [from, to] = std::ranges::minmax(polygon, {}, [&](const Vec3& point) { return point[along]; });
    const std::string path = path_through(std::array{from, to});
    const bool structure = facet.kind == FacetKind::structure;
    if (structure) masonry += path;
    const std::string_view style = structure ? "wall" : facet.kind == FacetKind::door ? "leaf" : "edge";
    strokes.push_back({box.min.z + knee_height, fmt::format(R"(class="{}")", style), path});
  }
  body_ += fmt::format(R"(<path class="masonry" stroke-width="{:.1f}" d="{}"/>)", 20 * scale_, masonry) + '\n';
  std::ranges::stable_sort(strokes, {}, &Stroke::depth);
  for (std::size_t i = 0; i < strokes.size();) {
    const std::string& style = strokes[i].style;
    body_ += "<path " + style + " d=\"";
    for (; i < strokes.size() && strokes[i].style == style; ++i) body_ += strokes[i].path;
    body_ += "\"/>\n";
  }
}

void PlanDrawing::add_outline(std::span<const Vec3> points, std::string_view style, std::string_view title) {
  Polygon projected;
  for (const Vec3& point : points) projected.push_back(project(point));
  if (projected.empty()) return;
  body_ += fmt::format("<path class=\"{}\" d=\"{}z\"><title>{}</title></path>\n", style,
                       path_through(convex_hull(std::move(projected))), escape_for_markup(title));
}

void PlanDrawing::add_line(std::span<const Vec3> points, std::string_view style, std::string_view title) {
  Polygon projected;
  for (const Vec3& point : points) projected.push_back(project(point));
  if (projected.empty()) return;
  body_ += fmt::format("<path class=\"line {}\" d=\"{}\"><title>{}</title></path>\n", style, path_through(projected),
                       escape_for_markup(title));
}

void PlanDrawing::add_dot(const Vec3& position, double pixels, std::string_view style, std::string_view title) {
  const Vec3 at = project(position);
  if (is_cut_away(position) || !std::isfinite(at.x + at.y)) return;
  body_ += fmt::format("<circle class=\"dot {}\" cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{}\"><title>{}</title></circle>\n",
                       style, at.x, at.y, pixels, escape_for_markup(title));
}

void PlanDrawing::add_label(const Vec3& position, std::string_view text) {
  const Vec3 at(project(position).x, project(position).y, 0);
  const Vec3 half(letter_width * static_cast<double>(base::count_characters(text)) / 2 + 2, 8, 0);
  const Box box{at - half, at + half};
  if (is_cut_away(position) || labels_.size() == most_labels ||
      std::ranges::any_of(labels_, [&](const Box& earlier) { return earlier.touches(box); }))
    return;
  labels_.push_back(box);
  body_ += fmt::format("<text class=\"label\" x=\"{:.1f}\" y=\"{:.1f}\">{}</text>\n", at.x, at.y + 4,
                       escape_for_markup(text));
}

void PlanDrawing::add_key(std::string_view style, std::string_view text) {
  legend_ += fmt::format(R"(<circle class="dot {}" cx="{}" cy="-4" r="5"/><text x="{}">{}</text>)", style,
                         legend_width_ + 5, legend_width_ + 15, escape_for_markup(text));
  legend_width_ += 30 + letter_width * static_cast<double>(base::count_characters(text));
}

std::string PlanDrawing::finish(std::string_view title) const {
  const double bar_units = std::exp2(std::floor(std::log2(160 / scale_))), legend_start = 300;
  const double width =
      std::ceil(std::max({least_width, frame_.size().x * scale_, legend_start + legend_width_}) + 2 * margin);
  const double height = std::ceil(frame_.size().y * scale_ + 2 * margin + footer);
  return fmt::format(R"svg(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}">
<title>{2}</title>
<style>
{3}</style>
<rect class="paper" width="{0}" height="{1}"/>
{4}<rect class="paper" y="{5}" width="{0}" height="{6}"/>
<g transform="translate({7} {8})">
<text class="heading" y="-20">{2}</text>
<path class="scale" d="M0,-8V0H{9:.1f}V-8"/><text x="{10:.1f}">{11} units</text>
<g transform="translate({12} 0)">{13}</g>
</g>
</svg>
)svg",
                     width, height, escape_for_markup(title), embedded::drawing_css(), body_, height - footer, footer,
                     margin, height - 14, bar_units * scale_, bar_units * scale_ + 8, bar_units, legend_start, legend_);
}

}  // namespace d3map::report
