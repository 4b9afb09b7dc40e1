#include "merge/layers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "diff/hash.hpp"

namespace d3map::merge {
namespace {

using format::EditorData;
using format::EditorId;
using format::Layer;
using format::Membership;
using Ids = std::vector<EditorId>;

/// DarkRadiant drops the blanks from a name that it reads.
constexpr std::string_view conflict_layer = "merge_conflicts";

/// What a side has changed, and else what the base has. Where both have, ours.
template <typename T>
T three_way(const std::optional<T>& base, const std::optional<T>& ours, const std::optional<T>& theirs) {
  return ours && (!theirs || ours != base) ? *ours : theirs ? *theirs : *base;
}

/// Layers, groups or sets. Each side numbers its new ones as it likes, so they are matched by name or by members.
class BagMerger {
 public:
  /// Groups and sets are given as layers without a parent.
  using Bags = Lineage<std::vector<Layer>>;

  BagMerger(const EditorVersions& versions, Bags bags, Ids Membership::* list, std::span<const Node> nodes,
            const Lineages& lineages)
      : versions_(versions), bags_(std::move(bags)), list_(list), nodes_(nodes), lineages_(lineages) {}

  std::vector<Layer> merge(EditorData& result) {
    if (bags_.base)
      for (const Layer& bag : *bags_.base) entries_[add_entry(base_entries_, bag.id)].base = bag;
    for (const Side side : both_sides)
      if (bags_[side]) match(side);

    std::vector<bool> has_members(entries_.size());
    for (const Node node : nodes_) {
      Ids& merged = result.nodes[node.id()].*list_;
      merged = merge_lists(lineages_[node.id()]);
      for (const EditorId entry : merged) has_members[static_cast<std::size_t>(entry)] = true;
    }
    const Ids ids = assign_ids(has_members);
    for (const Node node : nodes_)
      for (EditorId& entry : result.nodes[node.id()].*list_) entry = ids[static_cast<std::size_t>(entry)];

    std::vector<Layer> merged;
    for (std::size_t entry = 0; entry < entries_.size(); ++entry)
      if (ids[entry] >= 0) merged.push_back(merge_entry(entry, ids));
    std::ranges::sort(merged, {}, &Layer::id);
    return merged;
  }

  const std::vector<Lineage<Layer>>& entries() const { return entries_; }

 private:
  /// From a version's own numbers to indices of `entries_`.
  using EntryIndex = std::unordered_map<EditorId, std::size_t>;
  /// By a version's own numbers: equal for bags with the same members.
  using Signatures = std::unordered_map<EditorId, std::uint64_t>;

  std::size_t add_entry(EntryIndex& index, EditorId id) {
    const auto [entry, is_new] = index.try_emplace(id, entries_.size());
    if (is_new) entries_.emplace_back();
    return entry->second;
  }

  const Ids* list_of(const std::optional<EditorData>& data, const std::optional<Node>& node) const {
    return data && node ? &(data->of(*node).*list_) : nullptr;
  }

  /// Over the nodes that the side shares with the base, or with the other side.
  void sign(Side side, bool with_base, Signatures& own, Signatures& others, std::set<EditorId>& in_common) const {
    for (const Node node : nodes_) {
      const Lineage<Node>& lineage = lineages_[node.id()];
      const Ids* mine = list_of(versions_[side], lineage[side]);
      const Ids* theirs = with_base ? list_of(versions_.base, lineage.base) : list_of(versions_.ours, lineage.ours);
      if (mine == nullptr || theirs == nullptr) continue;
      const std::uint64_t mark = diff::Hash().word(node.id()).value();
      for (const EditorId id : *mine) own[id] += mark;
      for (const EditorId id : *theirs) {
        others[id] += mark;
        if (std::ranges::find(*mine, id) != mine->end()) in_common.insert(id);
      }
    }
  }

  /// Gives each bag of the side that has none yet the free entry for which the two functions give the same key.
  template <typename KeyOfBag, typename KeyOfEntry>
  void match_by(Side side, const KeyOfBag& key_of_bag, const KeyOfEntry& key_of_entry) {
    std::multimap<std::string, std::size_t> free;
    for (std::size_t entry = 0; entry < entries_.size(); ++entry)
      if (std::string key = entries_[entry][side] ? "" : key_of_entry(entries_[entry]); !key.empty())
        free.emplace(std::move(key), entry);
    for (const Layer& bag : *bags_[side]) {
      const std::string key = key_of_bag(bag);
      const auto found = free.lower_bound(key);
      if (side_entries_[side].contains(bag.id) || found == free.end() || found->first != key) continue;
      side_entries_[side][bag.id] = found->second;
      entries_[found->second][side] = bag;
      free.erase(found);
    }
  }

  void match(Side side) {
    const bool are_groups = list_ == &Membership::groups;
    const auto members = [](Signatures& signatures, const Layer& bag) {
      return signatures[bag.id] == 0 ? "" : fmt::format("{} {}", signatures[bag.id], bag.name);
    };
    const auto name = [&](const Layer& bag) { return are_groups ? "" : bag.name; };
    Signatures own, others;
    std::set<EditorId> in_common;
    sign(side, true, own, others, in_common);
    const auto of_base = [](const auto& key) {
      return [&key](const Lineage<Layer>& entry) { return entry.base ? key(*entry.base) : std::string(); };
    };
    const auto number = [&](const Layer& bag) {
      return in_common.contains(bag.id) || others[bag.id] == 0 ? std::to_string(bag.id) : "";
    };
    match_by(side, name, of_base(name));
    match_by(
        side, [&](const Layer& bag) { return members(own, bag); },
        of_base([&](const Layer& bag) { return members(others, bag); }));
    match_by(side, number, of_base(number));

    if (side == Side::theirs) {
      own.clear();
      others.clear();
      sign(side, false, own, others, in_common);
      match_by(
          side, [&](const Layer& bag) { return are_groups ? members(own, bag) : bag.name; },
          [&](const Lineage<Layer>& entry) {
            return !entry.ours || entry.base ? "" : are_groups ? members(others, *entry.ours) : entry.ours->name;
          });
    }
    for (const Layer& bag : *bags_[side])
      if (!side_entries_[side].contains(bag.id)) entries_[add_entry(side_entries_[side], bag.id)][side] = bag;
  }

  /// As indices of `entries_`.
  Ids merge_lists(const Lineage<Node>& lineage) const {
    const auto entries_of = [](const Ids* list, const EntryIndex& index) {
      std::optional<Ids> entries;
      if (list == nullptr) return entries;
      entries.emplace();
      for (const EditorId id : *list)
        if (const auto entry = index.find(id); entry != index.end())
          entries->push_back(static_cast<EditorId>(entry->second));
      return entries;
    };
    const std::optional<Ids> base = entries_of(list_of(versions_.base, lineage.base), base_entries_);
    const std::optional<Ids> ours = entries_of(list_of(versions_.ours, lineage.ours), side_entries_.ours);
    const std::optional<Ids> theirs = entries_of(list_of(versions_.theirs, lineage.theirs), side_entries_.theirs);
    if (!ours && !theirs) return base.value_or(Ids());
    if (!ours || !theirs || ours == base || ours == theirs) return three_way(base, ours, theirs);

    const auto has = [](const std::optional<Ids>& ids, EditorId id) { return ids && std::ranges::count(*ids, id) > 0; };
    Ids merged = *ours;
    std::erase_if(merged, [&](EditorId id) { return has(base, id) && !has(theirs, id); });
    for (const EditorId id : *theirs)
      if (!has(base, id) && !has(ours, id)) merged.push_back(id);
    return merged;
  }

  /// -1 for a bag that a side has removed, unless the other has put something into it.
  Ids assign_ids(const std::vector<bool>& has_members) const {
    Ids ids(entries_.size(), -1);
    std::set<EditorId> used;
    std::vector<std::size_t> unnumbered;
    for (const bool of_ours : {true, false}) {
      for (std::size_t index = 0; index < entries_.size(); ++index) {
        const Lineage<Layer>& entry = entries_[index];
        const bool removed = entry.base && ((bags_.ours && !entry.ours) || (bags_.theirs && !entry.theirs));
        if (entry.ours.has_value() != of_ours || (removed && !has_members[index])) continue;
        const EditorId wanted = (entry.ours ? entry.ours : entry.theirs ? entry.theirs : entry.base)->id;
        wanted >= 0 && used.insert(wanted).second ? void(ids[index] = wanted) : unnumbered.push_back(index);
      }
    }
    EditorId next = 1;
    for (const std::size_t index : unnumbered) {
      while (used.contains(next)) ++next;
      ids[index] = next++;
    }
    return ids;
  }

  Layer merge_entry(std::size_t index, const Ids& ids) const {
    const Lineage<Layer>& entry = entries_[index];
    const auto merged = [&]<typename T>(T Layer::* field) {
      const auto of = [&](const std::optional<Layer>& bag) { return bag ? std::optional(*bag.*field) : std::nullopt; };
      return three_way(of(entry.base), of(entry.ours), of(entry.theirs));
    };
    const auto parent = [&](const std::optional<Layer>& bag, const EntryIndex& entries) -> std::optional<EditorId> {
      if (!bag) return std::nullopt;
      const auto found = entries.find(bag->parent);
      return found == entries.end() ? -1 : ids[found->second];
    };
    return {ids[index], merged(&Layer::name),
            three_way(parent(entry.base, base_entries_), parent(entry.ours, side_entries_.ours),
                      parent(entry.theirs, side_entries_.theirs)),
            merged(&Layer::active), merged(&Layer::hidden)};
  }

  const EditorVersions& versions_;
  Bags bags_;
  Ids Membership::* list_;
  std::span<const Node> nodes_;
  const Lineages& lineages_;
  std::vector<Lineage<Layer>> entries_;
  EntryIndex base_entries_;
  BySide<EntryIndex> side_entries_;
};

template <typename Bag>
BagMerger::Bags bags_of(const EditorVersions& versions, std::vector<Bag> EditorData::* list) {
  const auto of = [&](const std::optional<EditorData>& data) -> std::optional<std::vector<Layer>> {
    if (!data) return std::nullopt;
    std::vector<Layer> bags;
    for (const Bag& bag : *data.*list) {
      if constexpr (std::is_same_v<Bag, Layer>) {
        bags.push_back(bag);
      } else {
        bags.push_back({bag.id, bag.name});
      }
    }
    return bags;
  };
  return {{of(versions.ours), of(versions.theirs)}, of(versions.base)};
}

/// DarkRadiant wants a layer 0, one active layer, names that differ, and no layer within itself.
void make_sound(std::vector<Layer>& layers) {
  if (layers.empty() || layers.front().id != 0) layers.insert(layers.begin(), {0, "Default"});
  std::map<EditorId, Layer*> by_id;
  std::map<std::string, std::size_t> names;
  bool has_active = false;
  for (Layer& layer : layers) {
    by_id[layer.id] = &layer;
    if (const std::size_t count = ++names[layer.name]; count > 1) layer.name += fmt::format("_{}", count);
    layer.active = layer.active && !std::exchange(has_active, true);
  }
  // Each layer is visited once: by the first walk up that reaches it.
  std::map<EditorId, EditorId> reached_from;
  for (Layer& start : layers) {
    for (Layer* layer = &start; layer && reached_from.emplace(layer->id, start.id).second;) {
      const auto above = reached_from.find(layer->parent);
      if (above != reached_from.end() && above->second == start.id) layer->parent = -1;
      layer = layer->parent < 0 ? nullptr : by_id[layer->parent];
    }
  }
}

std::vector<std::pair<std::string, std::string>> merge_properties(const EditorVersions& versions) {
  std::map<std::string, Lineage<std::string>> values;
  if (versions.base)
    for (const auto& [key, value] : versions.base->properties) values[key].base = value;
  for (const Side side : both_sides)
    if (versions[side])
      for (const auto& [key, value] : versions[side]->properties) values[key][side] = value;
  std::vector<std::pair<std::string, std::string>> merged;
  for (const auto& [key, value] : values) {
    const auto removed_by = [&, &each = value](Side side) {
      return versions[side] && !each[side] && (!each[other(side)] || each[other(side)] == each.base);
    };
    if (removed_by(Side::ours) || removed_by(Side::theirs)) continue;
    merged.emplace_back(key, three_way(value.base, value.ours, value.theirs));
    if (key != "EditTimeInSeconds" || !value.base || !value.ours || !value.theirs || value.ours == value.theirs)
      continue;
    const auto seconds = [](const std::string& text) -> std::int64_t { return base::leading_integer(text); };
    merged.back().second =
        std::to_string(seconds(*value.ours) + std::max<std::int64_t>(0, seconds(*value.theirs) - seconds(*value.base)));
  }
  return merged;
}

}  // namespace

EditorData merge_editor_data(const EditorVersions& versions, const Map& result, const Lineages& lineages,
                             std::vector<std::string>& warnings) {
  std::vector<Node> nodes;
  for (const Entity entity : result.entities()) {
    nodes.push_back(entity);
    nodes.insert(nodes.end(), entity.children().begin(), entity.children().end());
  }
  EditorData data{.properties = merge_properties(versions), .nodes = std::vector<Membership>(lineages.size())};
  BagMerger layers(versions, bags_of(versions, &EditorData::layers), &Membership::layers, nodes, lineages);
  data.layers = layers.merge(data);
  make_sound(data.layers);
  for (Membership& membership : data.nodes)
    if (membership.layers.empty()) membership.layers = {0};
  for (const Lineage<Layer>& layer : layers.entries())
    if (layer.base && layer.ours && layer.theirs &&
        std::set{layer.base->name, layer.ours->name, layer.theirs->name}.size() == 3)
      warnings.push_back(fmt::format("both sides renamed the layer {}; it is {}, not {}",
                                     base::in_quotes(layer.base->name), base::in_quotes(layer.ours->name),
                                     base::in_quotes(layer.theirs->name)));

  for (const auto& [bags, list] :
       {std::pair(&EditorData::groups, &Membership::groups), std::pair(&EditorData::sets, &Membership::sets)})
    for (const Layer& bag : BagMerger(versions, bags_of(versions, bags), list, nodes, lineages).merge(data))
      (data.*bags).push_back({bag.id, bag.name});
  return data;
}

void add_conflict_layer(EditorData& data, std::span<const Node> nodes, const Lineages& lineages) {
  auto layer = std::ranges::find(data.layers, conflict_layer, &Layer::name);
  if (layer == data.layers.end()) {
    // The layers are sorted by their ids, from 0.
    EditorId id = 0;
    for (layer = data.layers.begin(); layer != data.layers.end() && layer->id == id; ++layer) ++id;
    layer = data.layers.insert(layer, {id, std::string(conflict_layer)});
  }
  layer->hidden = false;
  data.nodes.resize(lineages.size());
  for (const Node node : nodes) {
    Ids& layers = data.nodes[node.id()].layers;
    if (!lineages[node.id()].ours && !lineages[node.id()].theirs) layers.clear();
    if (std::ranges::count(layers, layer->id) == 0) layers.push_back(layer->id);
  }
}

}  // namespace d3map::merge
