#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/numbers.hpp"
#include "base/parallel.hpp"
#include "common/node_fields.hpp"
#include "d3cull/budgets.hpp"
#include "d3cull/fields.hpp"
#include "d3cull/reports.hpp"
#include "measure/camera_path.hpp"

namespace d3map::tools {
namespace {

struct Moment {
  double distance = 0;
  std::optional<double> time;
  std::size_t visible = 0;
};

/// Both by frame.
struct Flight {
  std::vector<Moment> moments;
  std::vector<measure::CostedView> views;
};

Result<std::vector<measure::Frame>> frames_of(const Stage& stage) {
  const CullOptions& options = stage.options();
  const Result<Entity> start = named_entity(stage.map(), *options.path);
  if (start) return measure::frames_along(stage.map(), *start, options.frames);
  std::error_code ignored;
  if (!std::filesystem::exists(*options.path, ignored))
    return Error{.message = "--path names no file, and " + start.error().message, .path = stage.map().path()};
  if (options.frames) return Error{.message = "--frames has no effect on a file of views", .path = *options.path};
  return measure::read_frames(*options.path);
}

Flight fly(Stage& stage, const std::vector<measure::Frame>& frames) {
  const CullOptions& options = stage.options();
  Flight flight{std::vector<Moment>(frames.size()), std::vector<measure::CostedView>(frames.size())};
  const auto look = [&](std::size_t i, const measure::ViewCoster& coster) {
    Moment& moment = flight.moments[i] = {frames[i].distance, stage.scene().time()};
    flight.views[i] =
        coster.look(options.camera.aimed(frames[i].view, stage.map().profile()), [&](const Viewable& viewable) {
          if (stage.lists(viewable.node())) ++moment.visible;
        });
  };
  if (!options.time.seconds) {
    const measure::ViewCoster& coster = stage.coster();
    base::parallel_for(frames.size(), [&](std::size_t i) { look(i, coster); });
    return flight;
  }
  for (std::size_t i = 0; i < frames.size(); ++i) {
    stage.set_time(*options.time.seconds + frames[i].distance / *options.speed);
    look(i, stage.coster());
  }
  return flight;
}

Row moment_cells(const Flight& flight, std::size_t frame) {
  const Moment& moment = flight.moments[frame];
  return {std::to_string(frame), number_cell(moment.distance), moment.time ? number_cell(*moment.time) : "",
          std::to_string(moment.visible)};
}

base::Json as_json(const Flight& flight, const Verdicts& verdicts, Profile profile) {
  base::Json frames = base::Json::array();
  for (const Moment& moment : flight.moments) {
    base::Json fields{{"frame", frames.size()},
                      {"distance", base::rounded(moment.distance)},
                      {"time", moment.time ? base::Json(base::rounded(*moment.time)) : base::Json()},
                      {"visible", moment.visible}};
    fields.update(view_json(flight.views[frames.size()], profile));
    frames.push_back(std::move(fields));
  }
  return {{"budgets", verdicts.json()}, {"frames", std::move(frames)}};
}

std::string as_csv(const Flight& flight, const Map& map) {
  std::string text;
  for (std::size_t i = 0; i < flight.views.size(); ++i)
    text += format_csv_row(
        joined(joined({map.path()}, moment_cells(flight, i)), view_csv_cells(flight.views[i], map.profile())));
  return text;
}

std::string as_text(const Flight& flight, const Verdicts& verdicts, Profile profile) {
  measure::ViewCost most;
  std::vector<Row> rows{{"frame", "distance", "time", "visible", "triangles", "batches", "lights", "area", "go there"}};
  for (std::size_t i = 0; i < flight.views.size(); ++i) {
    const measure::CostedView& view = flight.views[i];
    most.raise_to(view.cost);
    rows.push_back(joined(joined(moment_cells(flight, i), cost_cells(view.cost)),
                          {area_cell(view.area), setviewpos_of(view.camera, profile)}));
  }
  return fmt::format("  path     {} frames over {:.0f} units\n  most     {} triangles, {} batches, {} lights\n{}\n{}",
                     flight.views.size(), flight.moments.back().distance, most.triangles, most.batches, most.lights,
                     verdicts.text(), format_table(rows));
}

}  // namespace

Result<MapReport> path_report(Stage& stage) {
  const Result<std::vector<measure::Frame>> frames = frames_of(stage);
  if (!frames) return frames.error();
  const Flight flight = fly(stage, *frames);
  const auto fell_back = [](const measure::CostedView& view) { return view.flow.fallback != world::Fallback::none; };
  if (const auto first = std::ranges::find_if(flight.views, fell_back); first != flight.views.end())
    stage.note(fmt::format("{} of {} frames were culled by the frustum alone; in frame {}, {}",
                           std::ranges::count_if(flight.views, fell_back), flight.views.size(),
                           first - flight.views.begin(), describe(first->flow.fallback)));
  stage.note_what_is_unknown();
  const Verdicts verdicts(stage, flight.views);
  const Profile profile = stage.map().profile();
  return verdicts.judge(stage.report([&] { return as_json(flight, verdicts, profile); },
                                     [&] { return as_csv(flight, stage.map()); },
                                     [&] { return as_text(flight, verdicts, profile); }));
}

}  // namespace d3map::tools
