#include "base/paths.hpp"
#include "base/program.hpp"
#include "base/text.hpp"
#include "common/batch.hpp"
#include "d3report/destinations.hpp"
#include "d3report/old_versions.hpp"
#include "diff/locations.hpp"
#include "report/pictures.hpp"
#include "report/report_page.hpp"

namespace d3map::tools {
namespace {

namespace fs = std::filesystem;
using report::PlanView;

struct ReportOptions {
  CommonOptions common;
  std::string view = "top";
  std::optional<double> cut;
  bool no_baseline = false;
  std::optional<std::string> against;

  bool svg() const { return common.format == "svg"; }
  report::PlanOptions plan() const {
    return {view == "top" ? PlanView::top : view == "front" ? PlanView::front : PlanView::side, cut};
  }
};

struct Document {
  std::string text;
  report::IndexRow row;
};

/// `index` is the path from the page to its index, if it has one.
Result<Document> make_document(const MapSource& source, const Workspace& workspace, const ReportOptions& options,
                               const std::optional<OldVersions>& old_versions, const std::string& index,
                               Details& details) {
  const Result<Level> loaded = workspace.load(source, details, Project::Syntax::lenient);
  if (!loaded) return loaded.error();
  if (!loaded->syntax_errors().empty() && loaded->map().root().child_count() == 0)
    return loaded->syntax_errors().front();
  LintOptions lint{.take_stuck_thread = &std::thread::detach};
  if (options.no_baseline) lint.baseline = fs::path();
  const Result<LintReport> found = check_level(*loaded, lint);
  if (!found) return found.error();

  report::PageExtras extras{index};
  std::optional<Level> old;
  const Map nothing;
  std::vector<diff::Change> changes;
  if (old_versions) {
    const MapSource* old_source = old_versions->of(source);
    if (old_source != nullptr) {
      Result<Level> read = workspace.load(*old_source, details);
      if (!read) return read.error();
      // An old version in a temporary folder has no mission around it to give its game away.
      old.emplace(std::move(*read)).map().set_profile(loaded->map().profile());
    }
    changes = diff::compare(old ? old->map() : nothing, loaded->map(), *level::Access::contents(*loaded).game);
    extras.comparison = {old_source != nullptr ? old_source->name : *options.against,
                         summarize(changes, diff::locations_of(changes, *loaded), diff::Detail::grouped)};
  }
  return level::inspect<Document>(*loaded, level::Detail::triangles, [&](const LevelState& level) {
    Document document{options.svg() ? report::level_svg(level, found->findings, options.plan())
                                    : report::report_page(level, *found, extras),
                      report::index_row(level, *found)};
    if (extras.comparison) document.row.changes = changes.empty() ? "no changes" : extras.comparison->summary.totals;
    return document;
  });
}

/// Without an index, `pages` has the one file to write.
int write_reports(const Workspace& workspace, const ReportOptions& options, const Destinations& pages) {
  const auto write = [&](const std::string& text, const fs::path& file) {
    // If the folder cannot be made, opening the file says why.
    std::error_code ignored;
    fs::create_directories(file.parent_path(), ignored);
    return workspace.write(text, file);
  };
  std::optional<OldVersions> old_versions;
  if (options.against) {
    Result<OldVersions> found = OldVersions::find(*options.against, workspace);
    if (!found) return trouble(found.error());
    old_versions = std::move(*found);
  }
  std::vector<report::IndexRow> rows;
  int written = exit_ok;
  const auto work = [&](std::size_t index, Details& details) {
    const std::string way_back =
        pages.index.empty()
            ? ""
            : base::path_text(pages.index.filename().lexically_relative(pages.reports[index].parent_path()));
    return make_document(workspace.sources[index], workspace, options, old_versions, way_back, details);
  };
  const int made =
      run_batch<Document>(workspace.sources.size(), work, [&](std::size_t index, const Result<Document>& document) {
        if (!document)
          return rows.push_back({.map = workspace.sources[index].name, .error = to_string(document.error())});
        rows.emplace_back(document->row).page = base::path_text(pages.reports[index]);
        if (write(document->text, pages.index.parent_path() / pages.reports[index]) == exit_ok) return;
        written = exit_trouble;
        rows.back().error = "its report could not be written";
      });
  return std::max({made, written, pages.index.empty() ? exit_ok : write(report::index_page(rows), pages.index)});
}

int report_on_all(const CommandLine& command_line, const ReportOptions& options) {
  const CommonOptions& common = options.common;

  if (!options.svg() && (command_line.given("--view") || options.cut))
    return command_line.usage_error("--view and --cut need --format svg; the page has its own controls for them");
  if (options.svg() && options.against) return command_line.usage_error("--against needs the HTML page");
  for (const std::string_view extension : {".png", ".jpg", ".jpeg", ".pdf"})
    if (base::ends_ignoring_case(common.output, extension))
      return command_line.usage_error("reports are HTML or SVG, so -o should end in .html or .svg");
  if (common.output.empty() && base::is_terminal(base::Stream::output))
    return command_line.usage_error("name the file to write, as in -o report." + common.format);
  const Result<Workspace> workspace = Workspace::open(command_line, common);
  if (!workspace) return trouble(workspace.error());
  const std::vector<MapSource>& inputs = workspace->sources;
  const fs::path output(common.output);
  std::error_code ignored;
  const bool to_standard_output = output.empty() || output == "-";
  const bool to_folder = !to_standard_output && (!output.has_filename() || fs::is_directory(output, ignored) ||
                                                 (!output.has_extension() && !inputs.empty() && inputs[0].found));
  if (inputs.size() == 1 && !to_folder) return write_reports(*workspace, options, {{}, {output}});
  if (to_standard_output || base::ends_ignoring_case(common.output, ".svg"))
    return command_line.usage_error("several maps need a folder for their reports, as in -o reports");
  return write_reports(*workspace, options, destinations_for(inputs, output, '.' + common.format));
}

/// For what is dropped on the program in Explorer. The page goes to the temporary folder, so no mission gains a file.
int report_in_browser(const CommandLine& command_line, ReportOptions& options) {
  const fs::path name = fs::path(options.common.inputs.front()).stem();
  fs::path page = fs::temp_directory_path() / "d3report" / (name.empty() ? "maps" : name);
  page += ".html";
  options.common.output = base::path_text(page);
  std::error_code ignored;
  fs::remove(page, ignored);
  const int exit_code = report_on_all(command_line, options);
  const Status opened = fs::exists(page, ignored) ? base::open_in_browser(page) : success;
  return opened ? exit_code : trouble(opened.error());
}

int run(int argc, char** argv) {
  CommandLine command_line("d3report", "Show a level as a plan and in 3D, with its findings and costs, on one page",
                           {"d3report samples/maps/keep_faulty.map -o report.html", "d3report samples/maps -o reports",
                            "d3report samples/maps/keep_faulty.map --against samples/maps/keep.map -o review.html",
                            "d3report samples/maps/keep.map --cut 128 -o plan.svg"});
  ReportOptions options;
  add_map_inputs(command_line, options.common);
  command_line.flag("--no-baseline", options.no_baseline, "Also show the findings that the baseline accepts");
  command_line.option("--against", "OLD", options.against, "Also show what has changed since this map, folder or pk4");
  command_line.group("SVG");
  command_line.choice("--view", options.view, {"top", "front", "side"}, "Where the plan is seen from");
  command_line.option("--cut", "N", options.cut, "Leave out what is above this Z (front: before this Y; side: this X)");
  add_common_options(command_line, options.common, {"html", "svg"});
  return run_tool(command_line, options.common, argc, argv, [&] {
    if (!command_line.given("--format") && base::ends_ignoring_case(options.common.output, ".svg"))
      options.common.format = "svg";
    if (base::was_started_from_desktop()) return report_in_browser(command_line, options);
    return report_on_all(command_line, options);
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
