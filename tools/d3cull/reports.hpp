// The answer to each Question.
#pragma once

#include "d3cull/stage.hpp"

namespace d3map::tools {

Result<MapReport> view_report(Stage& stage);
Result<MapReport> path_report(Stage& stage);
Result<MapReport> survey_report(Stage& stage);
Result<MapReport> light_report(Stage& stage);
Result<MapReport> lights_report(Stage& stage);
Result<MapReport> ray_report(Stage& stage);

}  // namespace d3map::tools
