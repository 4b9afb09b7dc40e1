#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/node_fields.hpp"
#include "d3cull/budgets.hpp"
#include "d3cull/explanation_text.hpp"
#include "d3cull/fields.hpp"
#include "d3cull/reports.hpp"
#include "measure/survey.hpp"
#include "world/areas.hpp"

namespace d3map::tools {
namespace {

class SurveyWriter {
 public:
  SurveyWriter(const Stage& stage, const measure::Survey& survey, const Verdicts& verdicts)
      : stage_(stage),
        survey_(survey),
        verdicts_(verdicts),
        areas_(world::describe_areas(*stage.world(), stage.scene())),
        profile_(stage.map().profile()) {}

  base::Json json() const {
    base::Json worst, areas = base::Json::array();
    for (const measure::Measure measure : measure::all_measures) {
      base::Json& list = worst[std::string(to_string(measure))] = base::Json::array();
      for (const measure::CostedView* view : ranking(measure)) {
        list.push_back(view_json(*view, profile_));
        list.back()["location"] = location_json(view->area);
      }
    }
    for (world::AreaId area = 0; area < survey_.areas.size(); ++area) {
      const std::optional<measure::ViewCost>& most = survey_.areas[area];
      areas.push_back(
          {{"area", area}, {"location", location_json(area)}, {"most", most ? cost_json(*most) : base::Json()}});
    }
    return {{"survey",
             {{"views", survey_.views.size()},
              {"places", survey_.places()},
              {"culling", stage_.world()->sealed() ? "portals" : "frustum"},
              {"doors", stage_.options().doors},
              {"worst", std::move(worst)},
              {"areas", std::move(areas)}}},
            {"budgets", verdicts_.json()}};
  }

  std::string csv() const {
    std::string text;
    for (const measure::CostedView& view : survey_.views)
      text += format_csv_row(joined({stage_.map().path(), location(view.area)}, view_csv_cells(view, profile_)));
    return text;
  }

  std::string text() const {
    const auto visited = std::ranges::count_if(survey_.areas, [](const auto& most) { return most.has_value(); });
    std::string text = fmt::format("  survey   {} views from {} places{}\n", survey_.views.size(), survey_.places(),
                                   stage_.world()->sealed() ? fmt::format(" in {} of {} areas, doors {}", visited,
                                                                          areas_.size(), stage_.options().doors)
                                                            : ", without portals") +
                       verdicts_.text();
    for (const measure::Measure measure : measure::all_measures) {
      std::vector<Row> rows{{"triangles", "batches", "lights", "area", "location", "go there"}};
      for (const measure::CostedView* view : ranking(measure))
        rows.push_back(joined(cost_cells(view->cost),
                              {area_cell(view->area), location(view->area), setviewpos_of(view->camera, profile_)}));
      text += fmt::format("\n  most {}\n{}", to_string(measure), format_table(rows, "    "));
    }
    return text;
  }

 private:
  std::vector<const measure::CostedView*> ranking(measure::Measure measure) const {
    return survey_.worst(measure, stage_.options().rows(5));
  }
  std::string location(const std::optional<world::AreaId>& area) const {
    return area ? std::string(areas_[*area].location) : "";
  }
  base::Json location_json(const std::optional<world::AreaId>& area) const {
    return location(area).empty() ? base::Json() : base::Json(location(area));
  }

  const Stage& stage_;
  const measure::Survey& survey_;
  const Verdicts& verdicts_;
  std::vector<world::Area> areas_;
  Profile profile_;
};

}  // namespace

Result<MapReport> survey_report(Stage& stage) {
  const CullOptions& options = stage.options();
  const Result<measure::Survey> made =
      measure::survey(stage.level(), stage.coster(), options.camera.lens(stage.map().profile()),
                      options.views.value_or(measure::default_survey_views),
                      options.all_floors ? measure::Floors::all : measure::Floors::reachable);
  if (!made) return made.error();
  const measure::Survey& survey = *made;
  if (survey.views.empty())
    return Error{.message = "there is no floor with room for a player to stand, so nothing to survey",
                 .path = stage.map().path()};
  if (!stage.world()->sealed())
    stage.note("culled by the frustum alone, as " + std::string(describe(world::Fallback::map_not_sealed)));
  stage.note_what_is_unknown();
  const Verdicts verdicts(stage, survey.views);
  const SurveyWriter writer(stage, survey, verdicts);
  const measure::CostedView& worst = *survey.worst(measure::Measure::triangles, 1).front();
  const std::optional<measure::ViewExplanation> explanation = stage.explain(worst.camera);
  const auto json = [&] {
    base::Json fields = writer.json();
    if (explanation) fields["explanation"] = explanation_json(*explanation, options.rows(all_rows));
    return fields;
  };
  const auto text = [&] {
    if (!explanation)
      return writer.text() + "\n  to see why a view is heavy: --viewpos \"setviewpos ...\" --portals --explain\n";
    return writer.text() +
           fmt::format("\n  the view with most triangles, {}:\n", setviewpos_of(worst.camera, stage.map().profile())) +
           explanation_text(*explanation, worst.cost, options.rows(explanation_rows));
  };
  return verdicts.judge(stage.report(json, [&] { return writer.csv(); }, text));
}

}  // namespace d3map::tools
