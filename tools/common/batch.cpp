#include "common/batch.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace d3map::tools {

Result<Workspace> Workspace::open(const CommandLine& command_line, const CommonOptions& options) {
  return open(command_line, options, [&](const Project& project) -> Result<std::vector<MapSource>> {
    return project.find_maps({options.inputs.begin(), options.inputs.end()});
  });
}

Result<Workspace> Workspace::open(const CommandLine& command_line, const CommonOptions& options,
                                  base::FunctionRef<Result<std::vector<MapSource>>(const Project&)> find) {
  const Result<Project> project = Project::open({options.profile,
                                                 {options.games.begin(), options.games.end()},
                                                 options.catalog,
                                                 options.config,
                                                 options.force_exclude,
                                                 command_line.named_files(),
                                                 log_warning,
                                                 options.whole_game});
  Result<std::vector<MapSource>> sources = project ? find(*project) : project.error();
  if (const Status usable = sources ? project->prepare(*sources) : sources.error(); !usable) return usable.error();
  return Workspace{options, *project, std::move(*sources)};
}

Result<Level> Workspace::load(const MapSource& source, Details& details, Project::Syntax syntax) const {
  Result<Level> level = project.load(source, syntax);
  if (level && options.verbose) details = level->provenance();
  return level;
}

void Workspace::discard(Level level) const {
  // The pointer is kept for leak checkers.
  [[maybe_unused]] static const Level* volatile kept = nullptr;
  if (sources.size() == 1) kept = new Level(std::move(level));
}

Result<base::OutputFile> Workspace::open_output(const std::filesystem::path& path) const {
  if (path.empty() || path == "-") return base::OutputFile::standard_output();
  if (const Status allowed = project.check_output(path, Project::Output::report); !allowed) return allowed.error();
  return base::OutputFile::create(path);
}

int Workspace::write(std::string_view text, const std::filesystem::path& path) const {
  Result<base::OutputFile> output = open_output(path);
  if (!output) return trouble(output.error());
  output->write(text);
  return finish(*output, exit_ok);
}

MapReport json_report(const std::string& path, base::Json fields) {
  base::Json entry{{"path", path}};
  for (auto field = fields.begin(); field != fields.end(); ++field)
    base::add_member(entry, field.key(), std::move(*field));
  return {.text = base::format_json(entry, 2)};
}

int report_on_sources(const Workspace& workspace, const BatchLayout& layout,
                      base::FunctionRef<Result<MapReport>(const MapSource&, Details&)> report) {
  const CommonOptions& options = workspace.options;
  Result<base::OutputFile> output = workspace.open_output(options.output);
  if (!output) return trouble(output.error());
  const bool json = options.format == "json";
  if (json) output->write("{\n  \"schema\": 1,\n  \"maps\": [");
  if (options.format == "csv" && !layout.csv_header.empty()) output->write(layout.csv_header + '\n');

  int worst = exit_ok;
  bool first = true;
  const auto emit = [&](const MapReport& part) {
    for (const std::string& note : part.notes) log_note(note);
    worst = std::max(worst, part.exit_code);
    if (part.text.empty()) return;
    if (json) output->write(first ? "\n    " : ",\n    ");
    if (options.format == "text" && layout.spaced && !first) output->write("\n");
    first = false;
    output->write(part.text);
    // A failure to write is kept for finish() to report.
    if (!json) static_cast<void>(output->flush());
  };
  const auto done = [&](std::size_t index, const Result<MapReport>& part) {
    if (part) return emit(*part);
    const std::string &path = workspace.sources[index].name, error = to_string(part.error());
    if (json) emit(json_report(path, {{"error", error}}));
    if (options.format == "jsonl") emit({base::format_json_line({{"path", path}, {"error", error}}) + '\n'});
  };
  const auto work = [&](std::size_t index, Details& details) { return report(workspace.sources[index], details); };
  const bool with_progress = !(json && options.output.empty() && base::is_terminal(base::Stream::output));
  const int exit_code = run_batch<MapReport>(workspace.sources.size(), work, done, with_progress);
  if (json) output->write("\n  ]\n}\n");
  return finish(*output, std::max(exit_code, worst));
}

int report_on_levels(const Result<Workspace>& workspace, const BatchLayout& layout,
                     base::FunctionRef<Result<MapReport>(Level&)> report) {
  if (!workspace) return trouble(workspace.error());
  return report_on_sources(*workspace, layout, [&](const MapSource& source, Details& details) -> Result<MapReport> {
    Result<Level> level = workspace->load(source, details);
    if (!level) return level.error();
    Result<MapReport> part = report(*level);
    workspace->discard(std::move(*level));
    return part;
  });
}

}  // namespace d3map::tools
