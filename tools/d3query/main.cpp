#include "audit/script/script_rules.hpp"
#include "common/log.hpp"
#include "d3query/answers.hpp"
#include "d3query/modes.hpp"
#include "spatial/size_limits.hpp"

namespace d3map::tools {
namespace {

struct Job {
  const Request& request;
  const Workspace& workspace;
  std::optional<audit::Script> script;
  /// Whether text must say which map it is about.
  bool titled = false;
};

/// As far as the request can need geometry: a script can cast rays, and any field or condition can be a position.
Status check_size(const Request& request, const Map& map) {
  if (request.script) return spatial::check_surfaces(map);
  const audit::Query& query = request.query;
  const bool only_counts =
      request.count && request.fields.empty() && request.group_by.empty() && !request.sum && !request.sort;
  const bool selects_by_names =
      query.conditions.empty() && query.areas.empty() && !query.inside && !query.touching && !query.near;
  return only_counts && selects_by_names ? success : spatial::check_copies(map);
}

Result<MapReport> query_map(const Job& job, const Input& input, std::vector<std::string>& details) {
  const Request& request = job.request;
  Result<LoadedMap> loaded = job.workspace.load(input);
  if (!loaded) return loaded.error();
  if (const Status fits = check_size(request, loaded->map()); !fits) return fits.error();
  details = std::move(loaded->details);
  const lint::Context context({loaded->reading, *loaded->game, loaded->settings, input.own_file()});
  const Result<std::vector<Node>> nodes = loaded->unless_past_limit(select(context, request.query));
  if (!nodes) return nodes.error();
  const audit::Selection selection{context, *nodes, request.query.keys};

  Result<MapReport> report = MapReport();
  if (request.edits.any()) {
    report = edit(request, selection, input, loaded->map());
  } else if (job.script) {
    report = run_script(request, *job.script, selection);
  } else {
    Result<Answer> answer = answer_for(request, selection);
    if (!answer) return answer.error();
    report = render(std::move(*answer), context.map(), input.name, job.titled ? input.name : "", request);
  }
  if (report && !request.query.ancestors.empty() && !loaded->game->is_whole())
    report->notes.push_back(input.name +
                            ": --inherits may miss classes without the base game: give --game or --catalog");
  return loaded->unless_past_limit(std::move(report));
}

int query_all(const CommandLine& command_line, const Request& request) {
  const Workspace workspace(request);
  const Result<audit::Script> script = request.script ? audit::read_script(*request.script) : audit::Script();
  if (const Status usable = script ? workspace.check() : script.error(); !usable) {
    log_error(usable.error());
    return exit_trouble;
  }
  const std::vector<Input> inputs = workspace.inputs();
  if (request.unused) return report_unused(request, workspace, inputs);

  CommonOptions printing = request;
  if (request.edits.any() && !inputs.empty()) {
    if (const auto complaint = check_edit_targets(request, inputs)) return command_line.usage_error(*complaint);
    // -o is then where the map goes.
    if (!request.diff) printing.output.clear();
  }
  const Job job{request, workspace, request.script ? std::optional(*script) : std::nullopt,
                inputs.size() > 1 || (!inputs.empty() && inputs.front().found)};
  const bool one_line = request.group_by.empty() && (request.count || request.sum);
  const BatchLayout layout{csv_header(columns_for(request), request),
                           !one_line && !request.edits.any() && !request.script && !request.no_header};
  return report_on_inputs(inputs, printing, layout, [&](const Input& input, std::vector<std::string>& details) {
    return query_map(job, input, details);
  });
}

int run(int argc, char** argv) {
  CommandLine command_line("d3query", "Select, count, check and edit what maps hold, or run a Lua script on them",
                           {"d3query samples/maps/keep.map --class info_player_start --expect 1",
                            "d3query samples/maps/keep.map --where 'inv_loot_value>=100' --fields name,inv_loot_value",
                            "d3query samples/maps/keep.map --name gate --rename portcullis --diff",
                            "d3query samples/maps/keep.map --script samples/scripts/release_gate.lua"});
  Request request;
  RequestReader reader(command_line, request);
  return run_tool(command_line, request, argc, argv, [&] {
    const std::optional<std::string> complaint = reader.finish();
    return complaint ? command_line.usage_error(*complaint) : query_all(command_line, request);
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
