#include "diff/entity_matcher.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "diff/content.hpp"
#include "diff/hash.hpp"
#include "diff/keys.hpp"
#include "geometry/surfaces.hpp"
#include "scene/placement.hpp"

namespace d3map::diff {
namespace {

/// The world is the world whatever its name. No name holds a line end.
std::string_view identifying_name(Entity entity) { return scene::is_worldspawn(entity) ? "\n" : entity.name(); }

bool is_key(const KeyValue& pair, std::string_view key) { return base::same_ignoring_case(pair.key, key); }

/// Leaves out the name, a `model` that repeats it, and the `targetname` that stands for it in Quake.
std::uint64_t hash_keys_but_name(Entity entity, base::FunctionRef<bool(const KeyValue&)> chosen) {
  return hash_keys(entity, [&](const KeyValue& pair) {
    const bool repeats_name = is_key(pair, "model") && pair.value == entity.name();
    const bool is_quake_name = is_key(pair, "targetname") && (entity.name().empty() || pair.value == entity.name());
    return !is_quake_name && !is_key(pair, "name") && !repeats_name && chosen(pair);
  });
}

std::uint64_t hash_all_but_name(Entity entity) {
  std::uint64_t sum = hash_keys_but_name(entity, [](const KeyValue&) { return true; });
  for (const Primitive primitive : entity.primitives()) sum += hash_values(primitive);
  return sum;
}

PairingKey hash_place(Entity entity) {
  if (!entity.find("origin")) return std::nullopt;
  return hash_keys_but_name(entity, [](const KeyValue& pair) {
    return is_key(pair, "classname") || is_key(pair, "origin") || is_key(pair, "model");
  });
}

PairingKey with_name(Entity entity, PairingKey key) {
  return key ? PairingKey(Hash().text(identifying_name(entity)).word(*key).value()) : key;
}

/// Equal, but for rare roundings, for primitives that fill the same box in the world, in whatever dialect.
std::vector<std::uint64_t> hash_boxes(Entity entity) {
  std::vector<std::uint64_t> hashes;
  geometry::BrushShaper shaper;
  const Transform placement = invertible_placement(entity);
  // Off the grid, so that no usual coordinate is rounded now up and now down.
  const auto coarse = [](const Vec3& corner) { return glm::floor(corner * 4.0 + 0.37); };
  for (const Primitive primitive : entity.primitives()) {
    const Box box = geometry::primitive_bounds(primitive, placement, shaper);
    if (!box.empty()) hashes.push_back(Hash().vector(coarse(box.min)).vector(coarse(box.max)).value());
  }
  return hashes;
}

std::vector<std::uint64_t> hash_primitives(Entity entity) {
  std::vector<std::uint64_t> hashes;
  for (const Primitive primitive : entity.primitives()) hashes.push_back(hash_values(primitive));
  return hashes;
}

/// Pairs entities of one class that have at least half of their primitives in common.
void pair_by_primitives(Pairing& pairing, Unpaired<Entity>& entities,
                        base::FunctionRef<std::vector<std::uint64_t>(Entity)> hashes_of) {
  if (entities.before.empty()) return;
  std::unordered_map<std::uint64_t, std::size_t> owners;
  for (std::size_t i = 0; i < entities.after.size(); ++i)
    for (const std::uint64_t hash : hashes_of(entities.after[i])) owners.emplace(hash, i);
  if (owners.empty()) return;

  for (const Entity entity : entities.before) {
    std::map<std::size_t, std::size_t> shared;
    for (const std::uint64_t hash : hashes_of(entity))
      if (const auto owner = owners.find(hash); owner != owners.end()) ++shared[owner->second];
    for (const auto& [index, count] : shared) {
      const Entity candidate = entities.after[index];
      if (count * 2 < std::max(entity.child_count(), candidate.child_count()) || pairing.partner(candidate) ||
          !base::same_ignoring_case(entity.classname(), candidate.classname()))
        continue;
      pairing.join(entity, candidate);
      break;
    }
  }
  entities.drop_paired(pairing);
}

}  // namespace

void pair_entities(const Map& before, const Map& after, Pairing& pairing) {
  Unpaired<Entity> entities{{before.entities().begin(), before.entities().end()},
                            {after.entities().begin(), after.entities().end()}};
  const auto pair = [&](Ties ties, base::FunctionRef<PairingKey(Entity)> key_of) {
    pair_by_key(pairing, entities, ties, key_of);
  };
  const auto name = [](Entity entity) {
    return identifying_name(entity).empty() ? PairingKey() : with_name(entity, 0);
  };

  // From the strongest evidence to the weakest. After the first step, what is left is nameless, shares its name, or
  // has been renamed, added or removed.
  pair(Ties::leave, name);
  pair(Ties::pair_in_order, [](Entity entity) { return with_name(entity, hash_all_but_name(entity)); });
  pair(Ties::leave, [](Entity entity) { return with_name(entity, hash_place(entity)); });
  pair(Ties::leave, [](Entity entity) {
    const std::string_view either = entity.name().empty() ? entity.value("targetname") : entity.name();
    return either.empty() ? PairingKey() : Hash().text(either).text(entity.classname()).value();
  });
  pair(Ties::pair_in_order, [](Entity entity) { return PairingKey(hash_all_but_name(entity)); });
  pair_by_primitives(pairing, entities, [](Entity entity) { return hash_primitives(entity); });
  pair_by_primitives(pairing, entities, [](Entity entity) { return hash_boxes(entity); });
  pair(Ties::pair_in_order, [](Entity entity) { return with_name(entity, hash_place(entity)); });
  pair(Ties::pair_in_order, [](Entity entity) {
    return with_name(entity, hash_keys_but_name(entity, [](const KeyValue& key) { return !is_key(key, "origin"); }));
  });
  pair(Ties::pair_in_order, name);
  pair(Ties::leave, [](Entity entity) { return entity.child_count() == 0 ? hash_place(entity) : PairingKey(); });
}

}  // namespace d3map::diff
