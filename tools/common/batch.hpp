// A tool's run over many maps: loading them, working on them in parallel, and reporting in their order.
#pragma once

#include "base/json.hpp"
#include "base/os.hpp"
#include "base/parallel.hpp"
#include "common/log.hpp"
#include "common/options.hpp"
#include "d3map/level.hpp"

namespace d3map::tools {

/// Lines for -v.
using Details = std::vector<std::string>;

/// The project and the maps that the options name.
struct Workspace {
  /// Fails if a configuration, game or catalog cannot be used.
  static Result<Workspace> open(const CommandLine& command_line, const CommonOptions& options);
  static Result<Workspace> open(const CommandLine& command_line, const CommonOptions& options,
                                base::FunctionRef<Result<std::vector<MapSource>>(const Project&)> find);

  Result<Level> load(const MapSource& source, Details& details, Project::Syntax syntax = Project::Syntax::strict) const;
  /// Ends a level. Freeing a large one takes a twentieth of a run, so the only one is left to the end of the process.
  void discard(Level level) const;
  /// Standard output for an empty path or "-"; else a file that appears only when finish() succeeds.
  Result<base::OutputFile> open_output(const std::filesystem::path& path) const;
  /// Writes a whole text to such an output, and gives the exit code.
  int write(std::string_view text, const std::filesystem::path& path) const;

  const CommonOptions& options;
  Project project;
  std::vector<MapSource> sources;
};

/// The one batch loop. Runs `work(index, details)` in parallel, and `done(index, result)` in order. A failure is
/// logged, does not stop the others, and makes the exit code exit_trouble.
template <typename T, typename Work, typename Done>
int run_batch(std::size_t count, const Work& work, const Done& done, bool with_progress = true) {
  int exit_code = exit_ok;
  base::parallel_in_order(count, [&](std::size_t index) -> std::function<void()> {
    Details details;
    const auto result = std::make_shared<Result<T>>(work(index, details));
    return [&, index, result, details = std::move(details)] {
      clear_progress();
      for (const std::string& detail : details) log_detail(detail);
      if (!*result) exit_code = trouble(result->error());
      done(index, *result);
      if (with_progress && index + 1 < count) show_progress(index + 1, count);
    };
  });
  return exit_code;
}

struct MapReport {
  /// In the chosen format. For JSON, use json_report().
  std::string text;
  /// For standard error, unless -q.
  std::vector<std::string> notes;
  int exit_code = exit_ok;
};

/// One element of the document's "maps": "path", then the fields.
MapReport json_report(const std::string& path, base::Json fields);

struct BatchLayout {
  /// The first line, if the format is CSV.
  std::string csv_header;
  /// Whether text reports get a blank line between them.
  bool spaced = true;
};

/// Writes one document on all sources to -o, and gives the worst of their exit codes. One that fails is listed with
/// "error" in JSON.
int report_on_sources(const Workspace& workspace, const BatchLayout& layout,
                      base::FunctionRef<Result<MapReport>(const MapSource&, Details&)> report);
/// The same for their levels.
int report_on_levels(const Result<Workspace>& workspace, const BatchLayout& layout,
                     base::FunctionRef<Result<MapReport>(Level&)> report);

}  // namespace d3map::tools
