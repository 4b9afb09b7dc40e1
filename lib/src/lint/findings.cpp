#include "lint/findings.hpp"

#include <fmt/format.h>

#include "assets/game.hpp"
#include "base/escape.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "lint/context.hpp"
#include "scene/numbering.hpp"

namespace d3map::lint {

Finding& Findings::add_to_map(std::string message) {
  if (findings_.size() == limits::findings_per_rule) {
    skip_in_part(fmt::format("it stopped at {} findings", limits::findings_per_rule));
    return unlisted_;
  }
  return findings_.emplace_back(Finding{.message = std::move(message),
                                        .severity = rule_.severity,
                                        .remedy = rule_.remedy,
                                        .fix_kind = rule_.fix,
                                        .rule = &rule_});
}

Finding& Findings::add_at(Node node, const char* at, std::string message) {
  Finding& finding = add_to_map(std::move(message));
  if (node.kind() != NodeKind::root) finding.node = node;
  finding.at = at;
  return finding;
}

Finding& Findings::add(Node node, std::string message) {
  return add_at(node, scene::node_record(node).extent.begin, std::move(message));
}

Finding& Findings::add(Entity entity, const KeyValue& key, std::string message) {
  const scene::KeyText& text = scene::record(entity).key_texts[static_cast<std::size_t>(&key - entity.keys().data())];
  Finding& finding = add_at(entity, text.text.data() + text.value_begin, std::move(message));
  finding.cause = fmt::format("{} {}", base::to_lower(key.key), key.value);
  return finding;
}

Finding& Findings::add(Entity entity, std::string_view key, std::string message) {
  const std::span<const KeyValue> keys = entity.keys();
  for (auto each = keys.rbegin(); each != keys.rend(); ++each)
    if (base::same_ignoring_case(each->key, key)) return add(entity, *each, std::move(message));
  Finding& finding = add(entity, std::move(message));
  finding.cause = base::to_lower(key);
  return finding;
}

Finding& Findings::add(Face face, std::string message) {
  const scene::PrimitiveRecord& brush = scene::record(face.brush());
  return add_at(face.brush(), brush.text.data() + brush.parts[face.index()].begin, std::move(message));
}

std::string base_game_needed(const Context& context) {
  const assets::GameSources& sources = context.game().sources();
  if (sources.folders.empty() && !sources.catalog) return "needs the base game: give --game DIR or --catalog FILE";
  return "needs the whole base game, but " + context.game().shortfall();
}

std::string did_you_mean(std::optional<std::string_view> name) {
  return name ? fmt::format("; did you mean {}?", base::in_quotes(*name)) : std::string();
}

std::string describe(Node node) {
  const std::optional<Entity> entity = scene::entity_of(node);
  if (!entity) return "the map";
  std::string text = fmt::format("entity {}", entity->index());
  if (!entity->name().empty()) text += ' ' + base::in_quotes(entity->name());
  return node == *entity ? text : fmt::format("primitive {} of {}", node.index(), text);
}

}  // namespace d3map::lint
