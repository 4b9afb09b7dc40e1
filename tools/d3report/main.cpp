#include "audit/script/script_rules.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "common/batch.hpp"
#include "common/log.hpp"
#include "common/output.hpp"
#include "d3report/destinations.hpp"
#include "export/report/pictures.hpp"
#include "export/report/report_page.hpp"
#include "lint/baseline.hpp"
#include "lint/rules/shared_world.hpp"
#include "spatial/size_limits.hpp"

namespace d3map::tools {
namespace {

namespace fs = std::filesystem;
using exporting::PlanView;

struct ReportOptions {
  CommonOptions common;
  std::string view = "top";
  std::optional<double> cut;
  bool no_baseline = false;

  bool svg() const { return common.format == "svg"; }
  exporting::PlanOptions plan() const {
    return {view == "top" ? PlanView::top : view == "front" ? PlanView::front : PlanView::side, cut};
  }
};

struct Document {
  std::string text;
  exporting::IndexRow row;
  std::vector<std::string> details;
};

/// What d3lint would report.
Result<lint::Report> findings_of(const lint::Context& context, const ReportOptions& options) {
  const Result<lint::Plan> plan = audit::plan_with_scripts(context.settings());
  if (!plan) return plan.error();
  lint::Report report = lint::check(context, *plan);
  const fs::path& file = context.settings().baseline;
  if (file.empty() || options.no_baseline) return report;
  const Result<lint::Baseline> baseline = lint::read_baseline(file);
  if (!baseline) return baseline.error();
  baseline->filter(config::path_from_folder_of(file, context.map().path()), report.findings);
  return report;
}

Result<Document> make_document(const Input& input, const Workspace& workspace, const ReportOptions& options) {
  Result<LoadedMap> loaded = workspace.load_leniently(input);
  if (!loaded) return loaded.error();
  if (!loaded->reading.errors.empty() && loaded->map().root().child_count() == 0) return loaded->reading.errors.front();
  if (const Status fits = spatial::check_surfaces(loaded->map()); !fits) return fits.error();
  const lint::Context context({loaded->reading, *loaded->game, loaded->settings, input.own_file()});
  const Result<lint::Report> report = findings_of(context, options);
  if (!report) return report.error();
  return loaded->unless_past_limit<Document>(Document{
      options.svg() ? exporting::level_svg(lint::world_of(context), context.scene(), report->findings, options.plan())
                    : exporting::report_page(context, *report),
      exporting::index_row(context, *report), std::move(loaded->details)});
}

int trouble(const Error& error) {
  log_error(error);
  return exit_trouble;
}

int write(const std::string& text, const fs::path& file, const std::vector<Input>& inputs) {
  // If the folder cannot be made, opening the file says why.
  std::error_code ignored;
  fs::create_directories(file.parent_path(), ignored);
  Result<base::OutputFile> output = open_report(file.string(), inputs);
  if (!output) return trouble(output.error());
  output->write(text);
  return finish(*output, exit_ok);
}

int report_on_one(const std::vector<Input>& inputs, const Workspace& workspace, const ReportOptions& options) {
  const Result<Document> document = make_document(inputs.front(), workspace, options);
  if (!document) return trouble(document.error());
  for (const std::string& detail : document->details) log_detail(detail);
  return write(document->text, options.common.output, inputs);
}

int report_on_several(const std::vector<Input>& inputs, const Workspace& workspace, const ReportOptions& options) {
  const Destinations destinations = destinations_for(inputs, options.common.output, '.' + options.common.format);
  std::vector<exporting::IndexRow> rows;
  int exit_code = exit_ok;
  base::parallel_in_order(inputs.size(), [&](std::size_t index) -> std::function<void()> {
    return [&, index, document = make_document(inputs[index], workspace, options)] {
      if (!document) {
        exit_code = trouble(document.error());
        rows.push_back({.map = inputs[index].name, .error = to_string(document.error())});
        return;
      }
      for (const std::string& detail : document->details) log_detail(detail);
      const fs::path& page = destinations.reports[index];
      rows.emplace_back(document->row).page = page.generic_string();
      if (write(document->text, destinations.index.parent_path() / page, inputs) != exit_ok) {
        exit_code = exit_trouble;
        rows.back().error = "its report could not be written";
      }
      show_progress(index + 1, inputs.size());
    };
  });
  clear_progress();
  return std::max(exit_code, write(exporting::index_page(rows), destinations.index, inputs));
}

int report(const CommandLine& command_line, const ReportOptions& options) {
  const CommonOptions& common = options.common;
  if (common.inputs.empty())
    return command_line.usage_error("name at least one map or folder, or - for standard input");
  if (!options.svg() && (command_line.given("--view") || options.cut))
    return command_line.usage_error("--view and --cut need --format svg; the page has its own controls for them");
  for (const std::string_view extension : {".png", ".jpg", ".jpeg", ".pdf"})
    if (base::ends_ignoring_case(common.output, extension))
      return command_line.usage_error("reports are HTML or SVG, so -o should end in .html or .svg");
  if (common.output.empty() && base::is_terminal(base::Stream::output))
    return command_line.usage_error("name the file to write, as in -o report." + common.format);
  const Workspace workspace(common);
  if (const Status usable = workspace.check(); !usable) return trouble(usable.error());

  const std::vector<Input> inputs = workspace.inputs();
  const fs::path output(common.output);
  std::error_code ignored;
  const bool to_standard_output = output.empty() || output == "-";
  const bool to_folder = !to_standard_output && (!output.has_filename() || fs::is_directory(output, ignored) ||
                                                 (!output.has_extension() && !inputs.empty() && inputs[0].found));
  if (inputs.size() == 1 && !to_folder) return report_on_one(inputs, workspace, options);
  if (to_standard_output || base::ends_ignoring_case(common.output, ".svg"))
    return command_line.usage_error("several maps need a folder for their reports, as in -o reports");
  return report_on_several(inputs, workspace, options);
}

int run(int argc, char** argv) {
  CommandLine command_line("d3report", "Draw a level's plan, with its findings and statistics, on one page",
                           {"d3report samples/maps/keep_faulty.map -o report.html", "d3report samples/maps -o reports",
                            "d3report samples/maps/keep.map --cut 128 -o plan.svg"});
  ReportOptions options;
  add_map_inputs(command_line, options.common);
  command_line.flag("--no-baseline", options.no_baseline, "Also show the findings that the baseline accepts");
  command_line.group("SVG");
  command_line.choice("--view", options.view, {"top", "front", "side"}, "Where the plan is seen from");
  command_line.option("--cut", "N", options.cut, "Leave out what is above this Z (front: before this Y; side: this X)");
  add_common_options(command_line, options.common, {"html", "svg"});
  return run_tool(command_line, options.common, argc, argv, [&] {
    if (!command_line.given("--format") && base::ends_ignoring_case(options.common.output, ".svg"))
      options.common.format = "svg";
    return report(command_line, options);
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
