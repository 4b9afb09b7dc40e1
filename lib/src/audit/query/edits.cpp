#include "audit/query/edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "geometry/primitive_transform.hpp"
#include "math/vector_text.hpp"
#include "scene/edit.hpp"
#include "scene/placement.hpp"

namespace d3map::audit {
namespace {

Error refusal(const Map& map, std::string message) { return {.message = std::move(message), .path = map.path()}; }

/// Patches and the textures of brushes are written in world space, and would stay behind.
Status move_primitives(Map& map, Entity entity, const Vec3& origin) {
  if (scene::is_worldspawn(entity) || origin == scene::origin_of(entity)) return success;
  const std::vector<scene::KeyText>& key_texts = scene::record(entity).key_texts;
  for (std::size_t i = 0; i < key_texts.size(); ++i)
    if (key_texts[i].follows_primitive && base::same_ignoring_case(entity.keys()[i].key, "origin"))
      return refusal(map, fmt::format("the origin of entity {} follows a primitive: put it first", entity.index()));
  for (const Primitive primitive : entity.primitives())
    if (Status moved = geometry::transform_primitive(map, primitive, {}, origin); !moved) return moved;
  return success;
}

Status edit_keys(const Edits& edits, Entity entity, Map& map) {
  for (std::size_t i = entity.keys().size(); i-- > 0;) {
    const std::string_view key = entity.keys()[i].key;
    if (std::ranges::none_of(edits.unset, [&](const std::string& each) { return base::matches_glob(key, each); }))
      continue;
    if (base::same_ignoring_case(key, "classname")) return refusal(map, "an entity must keep its classname");
    if (base::same_ignoring_case(key, "origin"))
      if (Status moved = move_primitives(map, entity, Vec3(0)); !moved) return moved;
    if (Status removed = scene::remove_key_at(map, entity, i); !removed) return removed;
  }
  for (const auto& [key, value] : edits.set) {
    if (base::same_ignoring_case(key, "name")) return refusal(map, "use --rename for a name, so that links follow");
    if (base::same_ignoring_case(key, "classname") &&
        scene::is_worldspawn(entity) != base::same_ignoring_case(value, "worldspawn"))
      return refusal(map, "the worldspawn must keep its class, and no other entity can have it");
    if (base::same_ignoring_case(key, "origin")) {
      std::string_view text = value;
      if (std::array<double, 4> numbers{}; base::take_numbers(text, numbers) != 3 || !base::trim(text).empty())
        return refusal(map, "an origin is three numbers, not " + base::in_quotes(value));
      if (Status moved = move_primitives(map, entity, math::parse_vector(value)); !moved) return moved;
    }
    if (Status set = map.set_key(entity, key, value); !set) return set;
  }
  return success;
}

Status rename(Entity entity, const std::string& name, const LinkGraph& links, Map& map) {
  const std::string_view old_name = entity.name();
  if (name == old_name) return success;
  if (name.empty() || name != base::trim(name)) return refusal(map, base::in_quotes(name) + " cannot be a name");
  for (const Entity other : map.entities())
    if (other != entity && base::same_ignoring_case(other.name(), name))
      return refusal(map, fmt::format("entity {} is named {} already", other.index(), base::in_quotes(other.name())));

  // Of several entities with one name, the links mean the first.
  if (!old_name.empty() && map.entity_named(old_name) == entity) {
    // A value may hold the name twice. Backward, so that the offsets of the earlier ones hold.
    std::map<const char*, std::string> values;
    std::vector<Link> incoming = links.to(old_name);
    std::ranges::stable_sort(incoming, {}, [](const Link& link) { return link.name.data() - link.key.value.data(); });
    for (auto link = incoming.rbegin(); link != incoming.rend(); ++link) {
      const auto offset = static_cast<std::size_t>(link->name.data() - link->key.value.data());
      std::string& value = values.try_emplace(link->key.value.data(), link->key.value).first->second;
      if (Status set = map.set_key(link->from, link->key.key, value.replace(offset, old_name.size(), name)); !set)
        return set;
    }
  }
  if (old_name.empty() ? entity.child_count() > 0 && !entity.find("model") && !scene::is_worldspawn(entity)
                       : entity.value("model") == old_name)
    if (Status set = map.set_key(entity, "model", name); !set) return set;
  return map.set_key(entity, "name", name);
}

Status remove_selection(std::span<const Node> selection, Map& map) {
  for (const Node node : selection) {
    if (const std::optional<Entity> entity = node.as<Entity>(); entity && scene::is_worldspawn(*entity))
      return refusal(map,
                     "the selection holds the worldspawn, which cannot be deleted; --level any takes its primitives");
    const Entity owner = node.as<Primitive>() ? node.as<Primitive>()->entity() : *node.as<Entity>();
    if (Status removed = map.remove(node); !removed) return removed;
    // As in an editor. Its model would be missing.
    if (owner.exists() && owner.child_count() == 0 && !scene::is_worldspawn(owner) &&
        owner.value("model") == owner.name())
      if (Status removed = map.remove(owner); !removed) return removed;
  }
  return success;
}

Status keep_only(std::span<const Node> selection, Map& map) {
  if (selection.empty()) return refusal(map, "nothing is selected, so there is nothing to extract");
  std::vector<bool> chosen(scene::id_limit(map));
  for (const Node node : selection) chosen[node.id()] = true;
  for (const Entity entity : map.entities()) {
    if (chosen[entity.id()]) continue;
    for (const Primitive primitive : entity.primitives())
      if (Status removed = chosen[primitive.id()] ? success : map.remove(primitive); !removed) return removed;
    if (!scene::is_worldspawn(entity)) {
      if (Status removed = entity.child_count() > 0 ? success : map.remove(entity); !removed) return removed;
      continue;
    }
    // The level's own settings must not travel into other levels.
    for (std::size_t i = entity.keys().size(); i-- > 0;)
      if (!base::same_ignoring_case(entity.keys()[i].key, "classname"))
        if (Status removed = scene::remove_key_at(map, entity, i); !removed) return removed;
  }
  return success;
}

std::vector<std::string> broken_links(const LinkGraph& links) {
  constexpr std::size_t most_warnings = 20;
  std::vector<std::string> warnings;
  std::size_t count = 0;
  for (const Link& link : links.all()) {
    if (!link.from.exists() || !link.to || link.to->exists() || ++count > most_warnings) continue;
    warnings.push_back(fmt::format("the key {} of {} names {}, which is gone", base::in_quotes(link.key.key),
                                   base::in_quotes(link.from.name()), base::in_quotes(link.name)));
  }
  if (count > most_warnings) warnings.push_back(fmt::format("and {} more such keys", count - most_warnings));
  return warnings;
}

}  // namespace

Result<std::vector<std::string>> apply(const Edits& edits, std::span<const Node> selection, const LinkGraph& links,
                                       Map& map) {
  if (edits.rename && selection.size() != 1)
    return refusal(map, fmt::format("--rename needs one entity, but {} are selected", selection.size()));
  if (edits.rename || !edits.set.empty() || !edits.unset.empty()) {
    for (const Node node : selection) {
      const std::optional<Entity> entity = node.as<Entity>();
      if (!entity) return refusal(map, "primitives have no keys: select entities");
      if (const Status renamed = edits.rename ? rename(*entity, *edits.rename, links, map) : success; !renamed)
        return renamed.error();
      if (const Status edited = edit_keys(edits, *entity, map); !edited) return edited.error();
    }
  }
  if (edits.removal == Removal::none) return std::vector<std::string>();
  const Status removed =
      edits.removal == Removal::selection ? remove_selection(selection, map) : keep_only(selection, map);
  if (!removed) return removed.error();
  return broken_links(links);
}

}  // namespace d3map::audit
