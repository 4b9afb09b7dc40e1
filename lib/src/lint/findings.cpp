#include "lint/findings.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace d3map::lint {

Draft& Findings::add_to_map(std::string message) {
  if (findings_.size() == limits::findings_per_rule) {
    skip_in_part(fmt::format("it stopped at {} findings", limits::findings_per_rule));
    return unlisted_;
  }
  Draft& finding =
      findings_.emplace_back(Draft{{{std::move(message)}, rule_.id, rule_.severity, rule_.remedy, rule_.fix}});
  finding.definition = &rule_;
  return finding;
}

Draft& Findings::add_at(Node node, const char* at, std::string message) {
  Draft& finding = add_to_map(std::move(message));
  if (node.kind() != NodeKind::root) finding.node = node;
  finding.at = at;
  return finding;
}

Draft& Findings::add(Node node, std::string message) {
  return add_at(node, scene::node_record(node).extent.begin, std::move(message));
}

Draft& Findings::add(Entity entity, const KeyValue& key, std::string message) {
  const scene::KeyText& text = scene::record(entity).key_texts[static_cast<std::size_t>(&key - entity.keys().data())];
  Draft& finding = add_at(entity, text.text.data() + text.value_begin, std::move(message));
  finding.cause = fmt::format("{} {}", base::to_lower(key.key), key.value);
  return finding;
}

Draft& Findings::add(Entity entity, std::string_view key, std::string message) {
  const std::span<const KeyValue> keys = entity.keys();
  for (auto each = keys.rbegin(); each != keys.rend(); ++each)
    if (base::same_ignoring_case(each->key, key)) return add(entity, *each, std::move(message));
  Draft& finding = add(entity, std::move(message));
  finding.cause = base::to_lower(key);
  return finding;
}

Draft& Findings::add(Face face, std::string message) {
  const scene::PrimitiveRecord& brush = scene::record(face.brush());
  return add_at(face.brush(), brush.text.data() + brush.parts[face.index()].begin, std::move(message));
}

std::string base_game_needed(const LevelState& level) {
  const assets::GameSources& sources = level.game().sources();
  const std::string& options = level.game().options_to_be_whole();
  if (!sources.folders.empty() || sources.catalog || (sources.declared_whole && !sources.mission.empty()))
    return "needs the whole base game, but " + level.game().shortfall() +
           (options.empty() ? "" : "; if it is whole, give " + options);
  if (!options.empty()) return "needs the base game: if this project is all of it, give " + options;
  return "needs the base game: give --game DIR or --catalog FILE, or run d3lint --init";
}

}  // namespace d3map::lint
