#include "d3diff/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <unordered_map>

#include "base/vector_text.hpp"
#include "game/effective_keys.hpp"
#include "scene/numbering.hpp"
#include "scene/placement.hpp"

namespace d3map::tools {
namespace {

using diff::Change;
using diff::ChangeKind;

/// Changes this close are seen together in an editor.
constexpr double neighbourhood = 256;
constexpr std::size_t groups_searched = 32;
constexpr std::size_t names_shown = 4;

struct Group {
  std::vector<const Change*> changes;
  std::vector<std::string> details;
  Box bounds;
};

void append(std::string& list, std::string_view item, std::string_view separator = ", ") {
  list.append(list.empty() ? "" : separator).append(item);
}

/// Such as "2 brushes and 1 patch".
template <typename Nodes>
std::string count_kinds(const Nodes& nodes) {
  std::map<NodeKind, std::size_t> counts;
  for (const Node node : nodes) ++counts[node.kind()];
  std::string text;
  for (const auto& [kind, count] : counts)
    append(text, fmt::format("{} {}{}", count, to_string(kind), count == 1 ? "" : "es"), " and ");
  return text;
}

std::string label(Node node) {
  const Entity entity = *scene::entity_of(node);
  if (scene::is_worldspawn(entity)) return "worldspawn";
  return entity.name().empty() ? fmt::format("entity {}", entity.index()) : std::string(entity.name());
}

std::string describe(const diff::KeyChange& key) {
  if (!key.before) return fmt::format("+ {} \"{}\"", key.key, *key.after);
  if (!key.after) return fmt::format("- {} \"{}\"", key.key, *key.before);
  return fmt::format("{} \"{}\" -> \"{}\"", key.key, *key.before, *key.after);
}

std::vector<std::string> contents(Entity entity, Detail detail) {
  std::vector<std::string> lines;
  if (entity.child_count() > 0) lines.push_back("with " + count_kinds(entity.children()));
  if (detail == Detail::full) {
    for (const KeyValue& pair : game::effective_keys(entity))
      lines.push_back(fmt::format("{} \"{}\"", pair.key, pair.value));
  } else if (const std::string_view model = entity.value("model"); !model.empty() && model != entity.name()) {
    lines.emplace_back(model);
  }
  return lines;
}

std::vector<std::string> details_of(const Change& change, Detail detail) {
  std::vector<std::string> lines;
  const std::optional<Entity> entity = change.node().as<Entity>();
  if (entity && (!change.before || !change.after)) return contents(*entity, detail);
  if (change.kind == ChangeKind::renamed) lines.push_back("was " + label(*change.before));
  if (change.kind == ChangeKind::reparented) lines.push_back("from " + label(*change.before));
  if (change.kind == ChangeKind::moved) lines.push_back("by (" + base::format_position(change.offset, 3) + ")");
  for (const diff::KeyChange& key : change.keys) lines.push_back(describe(key));
  for (const diff::MaterialChange& swap : change.materials)
    lines.push_back(fmt::format("{} -> {}", swap.before, swap.after));
  if (change.realigned > 0 && (lines.empty() || detail == Detail::full)) lines.emplace_back("alignment");
  return lines;
}

/// Equal for changes that may share a line.
std::string likeness(const Change& change, const std::vector<std::string>& details) {
  const std::optional<Entity> entity = change.node().as<Entity>();
  std::string text = fmt::format("{}\n{}\n{}", to_string(change.kind), entity ? 0 : change.node().parent()->id(),
                                 entity ? entity->classname() : "");
  for (const std::string& line : details) append(text, line, "\n");
  return text;
}

std::vector<Group> group(const std::vector<Change>& changes, Detail detail) {
  std::vector<Group> groups;
  std::unordered_map<std::string, std::vector<std::size_t>> alike;
  for (const Change& change : changes) {
    std::vector<std::string> details = details_of(change, detail);
    std::vector<std::size_t>& earlier = alike[likeness(change, details)];
    const std::span recent = std::span(earlier).last(std::min(earlier.size(), groups_searched));
    const auto found = std::ranges::find_if(
        recent, [&](std::size_t index) { return groups[index].bounds.grown(neighbourhood).touches(change.bounds); });
    if (detail == Detail::grouped && found != recent.end()) {
      groups[*found].changes.push_back(&change);
      groups[*found].bounds.add(change.bounds);
    } else {
      earlier.push_back(groups.size());
      groups.push_back({{&change}, std::move(details), change.bounds});
    }
  }
  return groups;
}

std::string subject_of(const Group& group) {
  const Node first = group.changes.front()->node();
  if (const std::optional<Entity> entity = first.as<Entity>()) {
    if (scene::is_worldspawn(*entity)) return label(first);
    const std::size_t count = group.changes.size();
    std::string names;
    for (std::size_t i = 0; i < std::min(count, names_shown); ++i) append(names, label(group.changes[i]->node()));
    if (count > names_shown) names += fmt::format(" and {} more", count - names_shown);
    return fmt::format("{} ({})", names, entity->classname());
  }
  if (group.changes.size() == 1)
    return fmt::format("{} {} of {}", to_string(first.kind()), first.index(), label(first));
  std::vector<Node> nodes;
  nodes.reserve(group.changes.size());
  for (const Change* change : group.changes) nodes.push_back(change->node());
  return count_kinds(nodes) + " of " + label(first);
}

}  // namespace

std::string_view verb(ChangeKind kind) { return kind == ChangeKind::keys ? "changed" : to_string(kind); }

std::vector<SummaryLine> summarize(const std::vector<Change>& changes, Detail detail) {
  std::vector<SummaryLine> lines;
  for (Group& each : group(changes, detail)) {
    const std::string position = each.bounds.empty() ? ""
                                                     : fmt::format("{} ({})", each.changes.size() > 1 ? "around" : "at",
                                                                   base::format_position(each.bounds.center(), 0));
    lines.push_back({each.changes.front()->kind, subject_of(each), position, std::move(each.details)});
  }
  return lines;
}

std::string totals(const std::vector<Change>& changes) {
  std::map<ChangeKind, std::size_t> entities, primitives;
  for (const Change& change : changes)
    ++(change.node().kind() == NodeKind::entity ? entities : primitives)[change.kind];
  std::string text;
  for (const auto& [heading, counts] : {std::pair("entities", &entities), std::pair("primitives", &primitives)}) {
    std::string list;
    for (const auto& [kind, count] : *counts) append(list, fmt::format("{} {}", count, verb(kind)));
    if (!list.empty()) append(text, fmt::format("{}: {}", heading, list), "; ");
  }
  return text;
}

}  // namespace d3map::tools
