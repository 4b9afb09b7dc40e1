#include "d3cull/stage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/escape.hpp"
#include "measure/statistics.hpp"
#include "spatial/scene_state.hpp"

namespace d3map::tools {

Stage::Stage(const Workspace& workspace, const LevelState& level, const CullOptions& options)
    : workspace_(workspace), level_(level), options_(options), scene_(level.make_scene()) {
  if (options.time.seconds)
    for (const Error& warning : measure::set_in_motion(scene_, map(), options.time.seconds, options.time.idle))
      notes_.push_back(to_string(warning));
  if (options.portals || options.survey || options.light || options.lights) world_ = &level.world();
}

const measure::ViewCoster& Stage::coster() {
  if (coster_) return *coster_;
  lighting_.emplace(scene_, world_ ? &portals_.emplace(*world_, scene_) : nullptr);
  return coster_.emplace(*lighting_, options_.doors == "closed" ? world::Doors::closed : world::Doors::open);
}

std::optional<measure::ViewExplanation> Stage::explain(const Camera& camera) {
  if (!options_.explain) return std::nullopt;
  return measure::ViewExplainer(coster(), level_.world()).explain(camera);
}

void Stage::set_time(double seconds) {
  if (scene_.time() == seconds) return;
  earlier_status_ = status();
  coster_.reset();
  scene_.set_time(seconds);
}

bool Stage::lists(Node node) const {
  if (options_.no_hidden && !spatial::Access::state(scene_).is_visible(node)) return false;
  const std::optional<Primitive> primitive = node.as<Primitive>();
  return !options_.no_tools || !primitive ||
         std::ranges::any_of(shapes().materials(*primitive),
                             [&](geometry::MaterialId id) { return game().material(shapes().materials()[id]).drawn; });
}

bool Stage::lists(const Hit& hit) const {
  return lists(hit.node) && (!options_.no_tools || game().material(hit.material).drawn);
}

MapReport Stage::report(base::FunctionRef<base::Json()> json, base::FunctionRef<std::string()> csv,
                        base::FunctionRef<std::string()> text) const {
  const std::string& format = options_.common.format;
  MapReport result = format == "json"  ? json_report(map().path(), json())
                     : format == "csv" ? MapReport{csv()}
                                       : MapReport{base::escape_for_terminal(map().path()) + '\n' + text()};
  result.notes = notes_;
  return result;
}

void Stage::note(const std::string& message) { notes_.push_back(map().path() + ": " + message); }

void Stage::note_what_is_unknown() {
  const spatial::SceneState& state = spatial::Access::state(scene_).bounds_up_to_date();
  const auto lacks_model = [&](Entity entity) {
    const spatial::SceneState::EntityData& data = state.entity_data(entity);
    return !data.has_primitives && !data.lender && data.model.find('/') != std::string_view::npos &&
           !game().has_model(data.model);
  };
  const auto models = std::count_if(map().entities().begin(), map().entities().end(), lacks_model);
  const std::size_t lights = coster().lighting().found().unknown.size();
  if (models > 0 || lights > 0)
    note(fmt::format(
        "not counted, for lack of game data: the models of {} entities and the lights of {}; give --game or --catalog",
        models, lights));
}

}  // namespace d3map::tools
