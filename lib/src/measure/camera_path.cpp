#include "measure/camera_path.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "base/escape.hpp"
#include "base/os.hpp"
#include "base/source_text.hpp"
#include "base/text.hpp"
#include "spatial/curve.hpp"

namespace d3map::measure {
namespace {

constexpr double default_frame_spacing = 32;

std::optional<Entity> first_target(const Map& map, Entity entity) {
  for (const KeyValue& pair : entity.keys())
    if (base::starts_ignoring_case(pair.key, "target"))
      if (const std::optional<Entity> target = map.entity_named(pair.value)) return target;
  return std::nullopt;
}

/// A chain that comes back to one of its nodes ends there.
std::vector<Vec3> chain_from(const Map& map, Entity start) {
  std::vector<Vec3> points;
  std::unordered_set<std::uint32_t> seen;
  for (std::optional<Entity> node = start; node; node = first_target(map, *node)) {
    const bool on_floor = base::starts_ignoring_case(node->classname(), "path_");
    // Nodes that make a walker wait, turn or sit may lie anywhere; it does not go to them.
    const bool is_place = !on_floor || base::same_ignoring_case(node->classname(), "path_corner") ||
                          base::ends_ignoring_case(node->classname(), "_point");
    if (is_place) points.push_back(spatial::view_from(*node, {}).eye + Vec3(0, 0, on_floor ? spatial::eye_height : 0));
    if (!seen.insert(node->id()).second) break;
  }
  points.erase(std::unique(points.begin(), points.end()), points.end());
  return points;
}

}  // namespace

Result<std::vector<Frame>> frames_along(const Map& map, Entity start, std::optional<std::size_t> count) {
  std::optional<spatial::Curve> curve = spatial::curve_of(start);
  if (!curve)
    if (const std::vector<Vec3> points = chain_from(map, start); !points.empty())
      curve.emplace(spatial::Curve::Kind::straight, points);
  if (!curve || !std::isnormal(curve->length()))
    return Error{
        .message = base::in_quotes(start.name()) + " leads nowhere: it needs a curve_ key, or a target elsewhere",
        .path = map.path(),
        .line = start.location().line,
        .column = start.location().column};

  const double spaces = std::min(std::ceil(curve->length() / default_frame_spacing), most_frames - 1.0);
  std::vector<Frame> frames(count.value_or(static_cast<std::size_t>(spaces) + 1));
  Camera camera;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const double distance =
        i == 0 ? 0 : curve->length() * static_cast<double>(i) / static_cast<double>(frames.size() - 1);
    camera.look_at(curve->direction_at(distance));
    frames[i] = {{curve->point_at(distance), camera.angles()}, distance};
  }
  return frames;
}

Result<std::vector<Frame>> read_frames(const std::string& path) {
  Result<base::Bytes> bytes = base::read_file(path);
  if (!bytes) return bytes.error();
  const base::SourceText source(std::move(*bytes), path);
  std::vector<Frame> frames;
  for (std::string_view rest(source.start(), source.text().data() + source.text().size()); !rest.empty();) {
    std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    line = base::trim(line.substr(0, std::min(line.find('#'), line.find("//"))));
    if (line.empty()) continue;
    const std::optional<spatial::Viewpoint> view = spatial::parse_viewpos(line);
    if (!view) return source.error_at(line.data(), "expected what getviewpos prints, such as (128 -64 68) 90");
    if (frames.size() == most_frames)
      return source.error_at(line.data(), "more than " + std::to_string(most_frames) + " views");
    frames.push_back(
        {*view, frames.empty() ? 0 : frames.back().distance + glm::distance(frames.back().view.eye, view->eye)});
  }
  if (frames.empty()) return Error{.message = "there is no view in this file", .path = path};
  return frames;
}

}  // namespace d3map::measure
