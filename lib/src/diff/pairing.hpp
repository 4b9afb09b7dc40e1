#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "scene/storage.hpp"

namespace d3map::diff {

enum class Version { before, after };

/// Which node of the old map has become which of the new one.
class Pairing {
 public:
  Pairing(const Map& before, const Map& after)
      : before_(before), after_(scene::id_limit(before)), taken_(scene::id_limit(after), scene::no_node) {}

  void join(Node before, Node after) {
    after_[before.id()] = after;
    taken_[after.id()] = before.id();
  }
  /// Makes the pair a removed node and an added one.
  void part(Node before, Node after) {
    after_[before.id()].reset();
    taken_[after.id()] = scene::no_node;
  }
  /// The same node in the other version.
  std::optional<Node> partner(Node node) const {
    if (version_of(node) == Version::before) return after_[node.id()];
    const scene::NodeId id = taken_[node.id()];
    return id == scene::no_node ? std::nullopt : std::optional(scene::node_with_id(before_, id));
  }
  Version version_of(Node node) const {
    return &scene::Access::storage(node) == &scene::Access::storage(before_) ? Version::before : Version::after;
  }
  /// The same number for an entity and its partner, and for no other.
  std::uint64_t identity(Entity entity) const {
    const std::optional<Node> other = partner(entity);
    if (version_of(entity) == Version::after) return std::uint64_t{entity.id()} * 2;
    return other ? std::uint64_t{other->id()} * 2 : std::uint64_t{entity.id()} * 2 + 1;
  }

 private:
  const Map& before_;
  std::vector<std::optional<Node>> after_;
  std::vector<scene::NodeId> taken_;
};

/// The nodes of both versions that have no partner yet, in file order.
template <typename T>
struct Unpaired {
  std::vector<T> before;
  std::vector<T> after;

  void drop_paired(const Pairing& pairing) {
    for (std::vector<T>* nodes : {&before, &after})
      std::erase_if(*nodes, [&](Node node) { return pairing.partner(node).has_value(); });
  }
};

enum class Ties { pair_in_order, leave };
using PairingKey = std::optional<std::uint64_t>;

/// Pairs the nodes that have equal keys. `key_of` runs in parallel, and gives nothing for a node that stays out.
template <typename T, typename KeyOf>
void pair_by_key(Pairing& pairing, Unpaired<T>& nodes, Ties ties, const KeyOf& key_of) {
  if (nodes.before.empty() || nodes.after.empty()) return;
  const std::size_t old_count = nodes.before.size(), count = old_count + nodes.after.size();
  std::vector<PairingKey> keys(count);
  base::parallel_ranges(count, 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i)
      keys[i] = key_of(i < old_count ? nodes.before[i] : nodes.after[i - old_count]);
  });

  struct Bucket {
    std::size_t first_free = 0;
    std::size_t old_nodes = 0;
    std::size_t new_nodes = 0;
  };
  std::unordered_map<std::uint64_t, Bucket> buckets(count);
  std::vector<std::size_t> next(count);
  for (std::size_t i = count; i-- > 0;) {
    if (!keys[i]) continue;
    Bucket& bucket = buckets[*keys[i]];
    ++(i < old_count ? bucket.old_nodes : bucket.new_nodes);
    if (i >= old_count) next[i] = std::exchange(bucket.first_free, i);
  }
  for (std::size_t i = 0; i < old_count; ++i) {
    if (!keys[i]) continue;
    Bucket& bucket = buckets[*keys[i]];
    if (bucket.first_free == 0 || (ties == Ties::leave && bucket.old_nodes + bucket.new_nodes > 2)) continue;
    pairing.join(nodes.before[i], nodes.after[bucket.first_free - old_count]);
    bucket.first_free = next[bucket.first_free];
  }
  nodes.drop_paired(pairing);
}

}  // namespace d3map::diff
