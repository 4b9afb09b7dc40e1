#include "d3merge/merged_text.hpp"

#include <fmt/format.h>

#include <set>
#include <stdexcept>

#include "assets/game.hpp"
#include "diff/diff.hpp"
#include "level/loading.hpp"
#include "support/map_text.hpp"

namespace d3map::test {
namespace {

template <typename T>
T or_throw(Result<T> result) {
  if (!result) throw std::runtime_error(to_string(result.error()));
  return std::move(*result);
}

merge::Version version_of(const Files& files) {
  static const Project project = or_throw(Project::open());
  merge::Version version{or_throw(level::load_from(project, {.name = "a.map"}, base::Bytes(files.map)))};
  if (!files.side_file.empty()) version.side_file = or_throw(format::parse_sidecar(files.side_file));
  return version;
}

}  // namespace

MergeOutcome merged(const Files& base, const Files& ours, const Files& theirs, const merge::Options& options) {
  const merge::Merged result =
      or_throw(merge::Merged::of(version_of(base), version_of(ours), version_of(theirs), options));
  MergeOutcome outcome{{or_throw(result.map_bytes()), result.side_file_bytes().value_or("")}};
  for (const merge::Conflict& each : result.conflicts())
    outcome.conflicts.push_back(fmt::format("{}: {}: {}: {} / {}", to_string(each.kind), each.subject, each.aspect,
                                            each.ours.value_or("-"), each.theirs.value_or("-")));
  for (const merge::Damage& each : or_throw(result.find_damage()))
    outcome.damage.push_back(fmt::format("{}: {}", to_string(each.kind), each.message));
  for (const Error& warning : result.warnings()) outcome.warnings.push_back(warning.message);
  return outcome;
}

Lines differences(const std::string& a, const std::string& b) {
  const Map first = parsed(a), second = parsed(b);
  Lines lines;
  for (const diff::Change& change : diff::compare(first, second, assets::Game()))
    lines.push_back(fmt::format("{} {}", to_string(change.kind), to_string(change.node().kind())));
  return lines;
}

std::string side_file_text(const Lines& layer_names, const Lines& layers_of_nodes, const std::string& more) {
  std::string text = "DarkRadiant Map Information File Version 2\n{\n" + more + "\tLayers\n\t{\n";
  for (std::size_t id = 0; id < layer_names.size(); ++id)
    text += fmt::format("\t\tLayer {} {{ {} }}\n", id, layer_names[id]);
  text += "\t}\n\tNodeToLayerMapping\n\t{\n";
  for (const std::string& layers : layers_of_nodes) text += fmt::format("\t\tNode {{ {} }}\n", layers);
  return text + "\t}\n}\n";
}

Lines layers_of(const Files& files) {
  const Map map = parsed(files.map);
  const format::Sidecar side_file = or_throw(format::parse_sidecar(files.side_file));
  if (const std::optional<Error> fault = format::misfit(side_file, map)) throw std::runtime_error(fault->message);
  Lines lines;
  for (const format::Sidecar::LayerEntry& entry : side_file.layer_entries) {
    std::set<std::string_view> names;
    for (const format::EditorId id : entry.layers) names.insert(side_file.names.layer_name(id));
    lines.push_back(fmt::format("{}", fmt::join(names, "+")));
  }
  return lines;
}

}  // namespace d3map::test
