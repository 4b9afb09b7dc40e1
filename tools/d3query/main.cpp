#include <algorithm>

#include "d3query/answers.hpp"
#include "d3query/modes.hpp"
#include "lint/script_rules.hpp"
#include "query/field_hints.hpp"

namespace d3map::tools {
namespace {

struct Job {
  const Request& request;
  std::optional<lua::Script> script;
  /// Whether text must say which map it is about.
  bool titled = false;
};

/// As far as the request can need geometry: a script can cast rays, and any field or condition can be a position.
level::Detail detail_for(const Request& request) {
  if (request.script) return level::Detail::triangles;
  const query::Query& query = request.query;
  const bool only_counts =
      request.count && request.fields.empty() && request.group_by.empty() && !request.sum && !request.sort;
  const bool selects_by_names =
      query.conditions.empty() && query.areas.empty() && !query.inside && !query.touching && !query.around;
  return only_counts && selects_by_names ? level::Detail::text : level::Detail::bounds;
}

Result<MapReport> query_level(const Job& job, const LevelState& level) {
  const Request& request = job.request;
  const MapSource& input = level.source();
  const Result<std::vector<Node>> nodes = select(level, request.query);
  if (!nodes) return nodes.error();
  const query::Selection selection{level, *nodes, request.query.keys};

  if (job.script) return run_script(request, *job.script, selection);
  Result<Answer> answer = answer_for(request, selection);
  if (!answer) return answer.error();
  return render(std::move(*answer), level.map(), input.name, job.titled ? input.name : "", request);
}

/// In a batch, where many a map rightly lacks a key, only likely typos are worth a line.
std::vector<std::string> field_hints(const Job& job, const LevelState& level) {
  const Request& request = job.request;
  std::vector<query::Field> fields = request.fields;
  fields.insert(fields.end(), request.group_by.begin(), request.group_by.end());
  for (const query::Condition& condition : request.query.conditions) fields.push_back(condition.field());
  if (request.sum) fields.push_back(*request.sum);
  if (request.sort && std::ranges::count(columns_for(request), *request.sort) == 0) fields.emplace_back(*request.sort);
  std::vector<std::string> hints;
  for (const query::Field& field : fields) {
    const std::optional<query::FieldHint> hint = hint_if_absent(level, field, request.query.keys);
    if (!hint || (job.titled && !hint->is_likely_typo)) continue;
    if (const std::string line = level.source().name + ": " + hint->text; std::ranges::count(hints, line) == 0)
      hints.push_back(line);
  }
  return hints;
}

int query_all(const CommandLine& command_line, const Request& request) {
  Result<lua::Script> script = request.script ? lua::read_script(*request.script) : lua::Script();
  CommonOptions printing = request;
  // With an edit, -o is where the map goes.
  if (request.edits.any() && !request.diff) printing.output.clear();
  const Result<Workspace> workspace = script ? Workspace::open(command_line, printing) : script.error();
  if (!workspace) return trouble(workspace.error());
  script->take_stuck_thread = &std::thread::detach;
  const std::vector<MapSource>& inputs = workspace->sources;
  if (request.unused) return report_unused(request, *workspace);
  if (const auto complaint = request.edits.any() ? check_edit_targets(request, *workspace) : std::nullopt)
    return command_line.usage_error(*complaint);

  const Job job{request, request.script ? std::optional(*script) : std::nullopt,
                inputs.size() > 1 || (!inputs.empty() && inputs.front().found)};
  const bool one_line = request.group_by.empty() && (request.count || request.sum);
  const BatchLayout layout{csv_header(columns_for(request), request),
                           !one_line && !request.edits.any() && !request.script && !request.no_header};
  return report_on_levels(workspace, layout, [&](Level& level) {
    const auto hints = level::inspect<std::vector<std::string>>(
        level, level::Detail::text, [&](const LevelState& state) { return field_hints(job, state); });
    const auto ask = [&](const LevelState& state) { return query_level(job, state); };
    Result<MapReport> report =
        request.edits.any() ? edit(request, level) : level::inspect<MapReport>(level, detail_for(request), ask);
    if (report && hints) report->notes.insert(report->notes.begin(), hints->begin(), hints->end());
    if (report && !request.query.ancestors.empty() && !level.game().is_whole())
      report->notes.push_back(level.source().name +
                              ": --inherits may miss classes without the base game: give --game or --catalog");
    return report;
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
