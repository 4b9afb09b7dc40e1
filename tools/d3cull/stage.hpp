#pragma once

#include <optional>

#include "common/batch.hpp"
#include "d3cull/cull_options.hpp"
#include "geometry/shapes.hpp"
#include "level/level_state.hpp"
#include "measure/view_explanation.hpp"

namespace d3map::tools {

/// A map at a time, with what the options' question needs of it.
class Stage {
 public:
  Stage(const Workspace& workspace, const LevelState& level, const CullOptions& options);

  const CullOptions& options() const { return options_; }
  const Map& map() const { return level_.map(); }
  const config::Budgets& budgets() const { return level_.settings().budgets; }
  const assets::Game& game() const { return level_.game(); }
  const geometry::Shapes& shapes() const { return level_.shapes(); }
  const Scene& scene() const { return scene_; }
  /// Null unless the question takes portals into account.
  const world::World* world() const { return world_; }
  const LevelState& level() const { return level_; }
  const Workspace& workspace() const { return workspace_; }
  /// Built on the first call after the time has changed.
  const measure::ViewCoster& coster();
  /// Nothing without --explain.
  std::optional<measure::ViewExplanation> explain(const Camera& camera);
  void set_time(double seconds);
  /// Fails if the costs at any time so far have passed a limit, and so are wrong.
  Status status() const { return earlier_status_ && lighting_ ? lighting_->status() : earlier_status_; }

  /// Whether --no-hidden and --no-tools let it through.
  bool lists(Node node) const;
  bool lists(const Hit& hit) const;

  /// In the format that was asked for.
  MapReport report(base::FunctionRef<base::Json()> json, base::FunctionRef<std::string()> csv,
                   base::FunctionRef<std::string()> text) const;
  /// For standard error. The map's path is put in front.
  void note(const std::string& message);
  /// Says what the costs leave out for lack of game data.
  void note_what_is_unknown();

 private:
  const Workspace& workspace_;
  const LevelState& level_;
  const CullOptions& options_;
  Scene scene_;
  const world::World* world_ = nullptr;
  std::optional<measure::Portals> portals_;
  std::optional<measure::Lighting> lighting_;
  std::optional<measure::ViewCoster> coster_;
  Status earlier_status_ = success;
  std::vector<std::string> notes_;
};

}  // namespace d3map::tools
