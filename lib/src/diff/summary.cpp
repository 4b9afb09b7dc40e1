#include "diff/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>
#include <unordered_map>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "base/vector_text.hpp"
#include "diff/keys.hpp"
#include "game/effective_keys.hpp"
#include "scene/numbering.hpp"
#include "scene/placement.hpp"

namespace d3map::diff {
namespace {

/// Changes this close are seen together in an editor.
constexpr double neighbourhood = 256;
constexpr std::size_t groups_searched = 32;
constexpr std::size_t names_shown = 4;

/// Changes outside any named location share a heading if they are this close to the first of them.
constexpr double district_radius = 1024;

/// What a line says about one node.
struct Item {
  const Change* change;
  ChangeKind kind;
  std::vector<std::string> details;
  std::string_view location;
  bool is_gameplay = false;
};

struct Group {
  ChangeKind kind;
  std::string_view location;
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

std::string describe(const KeyChange& key) {
  if (!key.before) return fmt::format("+ {} \"{}\"", key.key, *key.after);
  if (!key.after) return fmt::format("- {} \"{}\"", key.key, *key.before);
  return fmt::format("{} \"{}\" -> \"{}\"", key.key, *key.before, *key.after);
}

std::string describe(const Turn& turn) {
  std::string text;
  if (turn.degrees != 0) {
    const std::string axis = base::format_position(turn.axis, 2);
    text = fmt::format("turned {} degrees", base::format_number(turn.degrees));
    if (axis != "0 0 1") text += " about " + (axis == "1 0 0" ? "X" : axis == "0 1 0" ? "Y" : '(' + axis + ')');
  }
  if (turn.scale != Vec3(1)) {
    const bool is_even = turn.scale == Vec3(turn.scale.x);
    append(text, "scaled by " +
                     (is_even ? base::format_number(turn.scale.x) : '(' + base::format_position(turn.scale, 3) + ')'));
  }
  return text;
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
  if (change.kind == ChangeKind::moved)
    lines.push_back(change.turn ? describe(*change.turn) : "by (" + base::format_position(change.offset, 3) + ")");
  for (const bool gameplay : {true, false})
    for (const KeyChange& key : change.keys)
      if (is_gameplay_key(key.key) == gameplay && !is_part_of_turn(change, key)) lines.push_back(describe(key));
  for (const MaterialChange& swap : change.materials) lines.push_back(fmt::format("{} -> {}", swap.before, swap.after));
  if (change.realigned > 0 && (lines.empty() || detail == Detail::full)) lines.emplace_back("alignment");
  return lines;
}

/// An entity's turn leaves its keys and joins its move.
std::vector<Item> items_of(const std::vector<Change>& changes, const std::vector<std::string>& locations,
                           Detail detail) {
  std::vector<Item> items;
  std::unordered_map<std::uint32_t, std::size_t> moves;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const Change& change = changes[i];
    if (change.kind == ChangeKind::moved) moves[change.node().id()] = items.size();
    if (change.kind == ChangeKind::keys && change.turn) {
      const auto [move, is_new] = moves.try_emplace(change.node().id(), items.size());
      if (is_new) items.push_back({&change, ChangeKind::moved, {""}, locations[i]});
      append(items[move->second].details.front(), describe(*change.turn));
    }
    std::vector<std::string> details = details_of(change, detail);
    if (change.kind != ChangeKind::keys || !details.empty())
      items.push_back({&change, change.kind, std::move(details), locations[i], has_gameplay_keys(change)});
  }
  std::ranges::stable_sort(
      items, {}, [](const Item& item) { return std::pair(item.change->node().kind() != NodeKind::entity, item.kind); });
  return items;
}

/// Equal for changes that may share a line.
std::string likeness(const Item& item) {
  const Node node = item.change->node();
  const std::optional<Entity> entity = node.as<Entity>();
  std::string text = fmt::format("{}\n{}\n{}\n{}", to_string(item.kind), entity ? 0 : node.parent()->id(),
                                 entity ? entity->classname() : "", item.location);
  for (const std::string& line : item.details) append(text, line, "\n");
  return text;
}

std::vector<Group> group(const std::vector<const Item*>& items, Detail detail) {
  std::vector<Group> groups;
  std::unordered_map<std::string, std::vector<std::size_t>> alike;
  for (const Item* item : items) {
    const Box& bounds = item->change->bounds;
    std::vector<std::size_t>& earlier = alike[likeness(*item)];
    const std::span recent = std::span(earlier).last(std::min(earlier.size(), groups_searched));
    const auto found = std::ranges::find_if(
        recent, [&](std::size_t index) { return groups[index].bounds.grown(neighbourhood).touches(bounds); });
    if (detail == Detail::grouped && found != recent.end()) {
      groups[*found].changes.push_back(item->change);
      groups[*found].bounds.add(bounds);
    } else {
      earlier.push_back(groups.size());
      groups.push_back({item->kind, item->location, {item->change}, item->details, bounds});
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

SummaryLine line_of(const Group& group) {
  const std::string position = group.bounds.empty() ? ""
                                                    : fmt::format("{} ({})", group.changes.size() > 1 ? "around" : "at",
                                                                  base::format_position(group.bounds.center(), 0));
  return {group.kind, subject_of(group), position, group.details, {}, group.changes};
}

/// Sections for what lies in no named location.
class Districts {
 public:
  void add(const Group& group) {
    if (group.bounds.empty()) return nowhere_.lines.push_back(line_of(group));
    const Vec3 point = group.bounds.center(), cell = glm::floor(point / district_radius);
    std::optional<std::size_t> nearest;
    double reach = district_radius;
    for (const double x : {cell.x - 1, cell.x, cell.x + 1})
      for (const double y : {cell.y - 1, cell.y, cell.y + 1})
        for (const double z : {cell.z - 1, cell.z, cell.z + 1})
          for (auto [each, end] = by_cell_.equal_range({x, y, z}); each != end; ++each) {
            const double distance = glm::distance(districts_[each->second].first, point);
            if (!(distance < reach)) continue;
            nearest = each->second;
            reach = distance;
          }
    if (!nearest) {
      nearest = districts_.size();
      if (std::isfinite(glm::length(cell))) by_cell_.emplace(std::array{cell.x, cell.y, cell.z}, *nearest);
      districts_.emplace_back(point, Section{"Around (" + base::format_position(point, 0) + ')'});
    }
    districts_[*nearest].second.lines.push_back(line_of(group));
  }

  void move_to(std::vector<Section>& sections) {
    const bool is_all = sections.empty() && districts_.size() + (nowhere_.lines.empty() ? 0 : 1) == 1;
    for (auto& [center, section] : districts_) sections.push_back(std::move(section));
    if (!nowhere_.lines.empty()) sections.push_back(std::move(nowhere_));
    if (is_all) sections.front().heading.clear();
  }

 private:
  std::vector<std::pair<Vec3, Section>> districts_;
  std::multimap<std::array<double, 3>, std::size_t> by_cell_;
  Section nowhere_{"Without a position"};
};

std::string totals_of(const std::vector<Item>& items) {
  std::map<ChangeKind, std::size_t> entities, primitives;
  for (const Item& item : items) ++(item.change->node().kind() == NodeKind::entity ? entities : primitives)[item.kind];
  std::string text;
  for (const auto& [heading, counts] : {std::pair("entities", &entities), std::pair("primitives", &primitives)}) {
    std::string list;
    for (const auto& [kind, count] : *counts) append(list, fmt::format("{} {}", count, verb(kind)));
    if (!list.empty()) append(text, fmt::format("{}: {}", heading, list), "; ");
  }
  return text;
}

}  // namespace

bool is_part_of_turn(const Change& change, const KeyChange& key) {
  if (!change.turn) return false;
  if (is_orientation_key(key.key)) return true;
  return base::same_ignoring_case(key.key, "light_rotation") && key.after &&
         game::same_value(*key.after, change.after->as<Entity>()->value("rotation"));
}

bool has_gameplay_keys(const Change& change) {
  return std::ranges::any_of(change.keys, is_gameplay_key, &KeyChange::key);
}

std::string_view verb(ChangeKind kind) { return kind == ChangeKind::keys ? "changed" : to_string(kind); }

Summary summarize(const std::vector<Change>& changes, const std::vector<std::string>& locations, Detail detail) {
  const std::vector<Item> items = items_of(changes, locations, detail);
  std::vector<const Item*> gameplay, others;
  for (const Item& item : items) (item.is_gameplay ? gameplay : others).push_back(&item);

  Summary summary{totals_of(items)};
  if (!gameplay.empty()) summary.sections.push_back({"Gameplay"});
  std::ranges::stable_sort(gameplay, {}, &Item::location);
  for (const Group& each : group(gameplay, detail))
    summary.sections.front().lines.emplace_back(line_of(each)).location = each.location;

  std::map<std::string_view, std::vector<SummaryLine>> named;
  Districts districts;
  for (const Group& each : group(others, detail))
    each.location.empty() ? districts.add(each) : named[each.location].push_back(line_of(each));
  for (auto& [name, lines] : named) summary.sections.push_back({fmt::format("In {}", name), std::move(lines)});
  districts.move_to(summary.sections);
  return summary;
}

}  // namespace d3map::diff
