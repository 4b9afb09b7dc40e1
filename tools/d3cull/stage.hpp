#pragma once

#include <optional>

#include "audit/view_cost.hpp"
#include "common/batch.hpp"
#include "d3cull/cull_options.hpp"
#include "geometry/shapes.hpp"

namespace d3map::tools {

/// A map at a time, with what the options' question needs of it.
class Stage {
 public:
  Stage(const LoadedMap& loaded, const CullOptions& options);

  const CullOptions& options() const { return options_; }
  const Map& map() const { return loaded_.map(); }
  const config::Budgets& budgets() const { return loaded_.settings.budgets; }
  const assets::Game& game() const { return *loaded_.game; }
  const geometry::Shapes& shapes() const { return shapes_; }
  const Scene& scene() const { return scene_; }
  /// Null unless the question takes portals into account.
  const world::World* world() const { return world_ ? &*world_ : nullptr; }
  /// Built on the first call after the time has changed.
  const audit::ViewCoster& coster();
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
  const LoadedMap& loaded_;
  const CullOptions& options_;
  Scene scene_;
  geometry::Shapes shapes_;
  std::optional<world::World> world_;
  std::optional<audit::Portals> portals_;
  std::optional<audit::Lighting> lighting_;
  std::optional<audit::ViewCoster> coster_;
  Status earlier_status_ = success;
  std::vector<std::string> notes_;
};

}  // namespace d3map::tools
