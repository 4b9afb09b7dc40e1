// Draws a floor plan, and marks on it, as SVG.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "report/floor_plan.hpp"

namespace d3map::report {

/// As in the editors: `front` looks along +Y, and `side` along -X.
enum class PlanView : std::uint8_t { top, front, side };

struct PlanOptions {
  PlanView view = PlanView::top;
  /// Leaves out what is nearer to the viewer than this Z, Y or X.
  std::optional<double> cut;
};

/// What is added later lies on top. A `style` is a class in page/drawing.css; all other text is escaped here.
class PlanDrawing {
 public:
  /// `frame` is what the picture must hold.
  PlanDrawing(const Box& frame, const PlanOptions& options);

  /// `hue_of` gives a facet's colour in degrees, or nothing for grey.
  void add_plan(const FloorPlan& plan, base::FunctionRef<std::optional<int>(const Facet&)> hue_of);
  /// Around the points as the viewer sees them.
  void add_outline(std::span<const Vec3> points, std::string_view style, std::string_view title);
  void add_line(std::span<const Vec3> points, std::string_view style, std::string_view title);
  void add_dot(const Vec3& position, double pixels, std::string_view style, std::string_view title);
  /// Unless it would cover an earlier label.
  void add_label(const Vec3& position, std::string_view text);
  /// An entry of the legend.
  void add_key(std::string_view style, std::string_view text);

  bool is_cut_away(const Vec3& point) const;
  /// The document, with a scale and the legend.
  std::string finish(std::string_view title) const;

 private:
  /// In pixels from the top left, and in units towards the viewer.
  Vec3 project(const Vec3& point) const;

  PlanOptions options_;
  /// From the world to right, down and near.
  Mat3 axes_{1};
  Box frame_;
  double scale_ = 1;
  std::string body_;
  std::string legend_;
  double legend_width_ = 0;
  std::vector<Box> labels_;
};

}  // namespace d3map::report
