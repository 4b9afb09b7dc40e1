#include "base/escape.hpp"
#include "geometry/planeless_faces.hpp"
#include "measure/statistics.hpp"
#include "scene/numbering.hpp"
#include "spatial/scene_state.hpp"
#include "spatial/sweep.hpp"

namespace d3map {
namespace {

/// Bounds the nodes at one depth of the graph.
class BoundsWalker final : public Walker {
 public:
  BoundsWalker(const LevelState& level, const BoundsOptions& options) : scene_(level.make_scene()), options_(options) {
    if (options.swept || options.only_moving) sweep_.emplace(scene_);
    if (options.with_motion())
      report.warnings = measure::set_in_motion(scene_, level.map(), options.time, options.idle);
    report.whole = bound(level.map().root());
  }

  BoundsReport report;

  bool pre(const Path& path) override {
    if (const std::optional<Entity> entity = path.top().as<Entity>()) {
      if (options_.only_moving && !sweep_->moves(*entity)) return false;
      of_entity_ = {.name = std::string(entity->name())};
      if (options_.with_motion()) note_motion(*entity);
    }
    const bool at_depth = path.size() == static_cast<std::size_t>(options_.depth) + 1;
    if (at_depth) report.nodes.push_back(bound(path.top()));
    return !at_depth;
  }

 private:
  void note_motion(Entity entity) {
    if (const std::optional<Entity> master = scene_.master(entity)) of_entity_.master = master->name();
    if (const auto mover = spatial::Access::state(scene_).mover(entity)) of_entity_.mover = to_string(mover->kind());
  }

  NodeBounds bound(Node node) const {
    const auto [entity, primitive] = scene::numbers_of(node);
    return {entity,
            primitive,
            node.kind(),
            of_entity_.name,
            of_entity_.mover,
            of_entity_.master,
            options_.swept ? sweep_->bounds(node) : scene_.bounds(node),
            options_.swept ? sweep_->sphere(node) : scene_.sphere(node)};
  }

  Scene scene_;
  const BoundsOptions& options_;
  std::optional<spatial::SweptBounds> sweep_;
  NodeBounds of_entity_;
};

}  // namespace

std::vector<Error> measure::set_in_motion(Scene& scene, const Map& map, std::optional<double> time, bool idle) {
  if (idle) spatial::Access::state(scene).motion().set_triggering(spatial::Triggering::never);
  scene.set_time(time);
  constexpr std::size_t most_names = 8;
  std::vector<Error> warnings;
  for (const std::vector<Entity>& cycle : scene.bind_cycles()) {
    std::string names;
    for (std::size_t i = 0; i < std::min(cycle.size(), most_names); ++i)
      names += base::in_quotes(cycle[i].name()) + " -> ";
    names += cycle.size() > most_names ? "..." : base::in_quotes(cycle.front().name());
    const Location place = cycle.front().location();
    warnings.push_back(
        {"these binds form a cycle, and are not followed: " + names, map.path(), place.line, place.column});
  }
  return warnings;
}

Result<BoundsReport> bound_level(const Level& level, const BoundsOptions& options) {
  return level::inspect<BoundsReport>(level, level::Detail::bounds, [&](const LevelState& state) {
    BoundsWalker walker(state, options);
    state.map().walk(walker);
    if (const std::vector<Face> faces = geometry::planeless_faces(state.map()); !faces.empty()) {
      const Location place = faces.front().brush().location();
      walker.report.warnings.push_back(
          {"faces left out, as their three points give no plane: " + std::to_string(faces.size()), state.map().path(),
           place.line, place.column});
    }
    return std::move(walker.report);
  });
}

}  // namespace d3map
