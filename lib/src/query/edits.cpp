#include "query/edits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "base/vector_text.hpp"
#include "game/link_graph.hpp"
#include "game/names.hpp"
#include "game/redirect.hpp"
#include "geometry/primitive_transform.hpp"
#include "query/loose_ends.hpp"
#include "query/other_files.hpp"
#include "scene/edit.hpp"
#include "scene/numbering.hpp"
#include "scene/placement.hpp"
#include "scene/typed_text.hpp"

namespace d3map::query {
namespace {

Error refusal(const Map& map, std::string message) { return {.message = std::move(message), .path = map.path()}; }

/// Patches and the textures of brushes are written in world space, and would stay behind.
Status move_primitives(Map& map, Entity entity, const Vec3& origin) {
  if (scene::is_worldspawn(entity) || origin == scene::origin_of(entity)) return success;
  const std::span<const scene::KeyText> key_texts = scene::record(entity).key_texts;
  for (std::size_t i = 0; i < key_texts.size(); ++i)
    if (key_texts[i].follows_primitive && base::same_ignoring_case(entity.keys()[i].key, "origin"))
      return refusal(map, fmt::format("the origin of entity {} follows a primitive: put it first", entity.index()));
  for (const Primitive primitive : entity.primitives())
    if (Status moved = geometry::transform_primitive(map, primitive, {}, origin); !moved) return moved;
  return success;
}

Status remove_keys_if(Map& map, Entity entity, base::FunctionRef<bool(std::string_view key)> doomed) {
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < entity.keys().size(); ++i)
    if (doomed(entity.keys()[i].key)) indices.push_back(i);
  return scene::remove_keys_at(map, entity, indices);
}

Status unset_keys(const std::vector<std::string>& patterns, Entity entity, Map& map) {
  const auto doomed = [&](std::string_view key) {
    return std::ranges::any_of(patterns, [&](const std::string& each) { return base::matches_glob(key, each); });
  };
  if (doomed("classname") && entity.find("classname")) return refusal(map, "an entity must keep its classname");
  if (doomed("origin"))
    if (Status moved = move_primitives(map, entity, Vec3(0)); !moved) return moved;
  return remove_keys_if(map, entity, doomed);
}

Status check_for_editor(const Map& map, std::string_view text) {
  if (!text.ends_with('\\')) return success;
  return refusal(map, "DarkRadiant cannot load a key or value that ends in a backslash: " + base::in_quotes(text));
}

Status set_key(Entity entity, const std::string& key, const std::string& value, Map& map) {
  for (const std::string_view text : {key, value})
    if (Status loadable = check_for_editor(map, text); !loadable) return loadable;
  if (base::same_ignoring_case(key, "name")) return refusal(map, "use --rename for a name, so that links follow");
  if (base::same_ignoring_case(key, "classname")) {
    if (base::trim(value).empty()) return refusal(map, "an entity must keep its classname");
    if (scene::is_worldspawn(entity) != base::same_ignoring_case(base::trim(value), "worldspawn"))
      return refusal(map, "the worldspawn must keep its class, and no other entity can have it");
  }
  if (base::same_ignoring_case(key, "origin")) {
    std::string_view text = value;
    if (std::array<double, 4> numbers{}; base::take_numbers(text, numbers) != 3 || !base::trim(text).empty())
      return refusal(map, "an origin is three numbers, not " + base::in_quotes(value));
    if (Status moved = move_primitives(map, entity, base::parse_vector(value)); !moved) return moved;
  }
  return map.set_key(entity, key, value);
}

Status check_new_name(Entity entity, const std::string& name, const LevelState& level) {
  const Map& map = level.map();
  // In a link, `-` means none.
  if (name.empty() || name != base::trim(name) || name == "-")
    return refusal(map, base::in_quotes(name) + " cannot be a name");
  if (!scene::is_worldspawn(entity) && level.names().is_taken_by_game(name))
    return refusal(map, fmt::format("the game gives the name {} to an entity of its own", base::in_quotes(name)));
  for (const Entity other : map.entities())
    if (other != entity && base::same_ignoring_case(other.name(), name))
      return refusal(map, fmt::format("entity {} is named {} already", other.index(), base::in_quotes(other.name())));
  return check_for_editor(map, name);
}

Status rename(Entity entity, const std::string& name, const LevelState& level, Map& map) {
  const std::string_view old_name = entity.name();
  if (name == old_name) return success;
  if (Status usable = check_new_name(entity, name, level); !usable) return usable;

  // Of several entities with one name, the links mean the first.
  std::vector<game::Edge> incoming = level.link_graph().to(old_name);
  std::erase_if(incoming, [&](const game::Edge& link) { return link.to != entity; });
  if (Status redirected = game::redirect(std::move(incoming), name, map); !redirected) return redirected;

  // Without primitives, a model that is spelt like the name is one of the game's.
  if (entity.child_count() > 0 && !scene::is_worldspawn(entity)) {
    for (const std::string_view key : game::brush_model_keys) {
      const bool follows = old_name.empty() ? key == "model" && !entity.find(key)
                                            : base::same_ignoring_case(entity.value(key), old_name);
      if (Status set = follows ? map.set_key(entity, key, name) : success; !set) return set;
    }
  }
  return map.set_key(entity, "name", name);
}

Status edit_keys(const Edits& edits, Entity entity, const LevelState& level, Map& map) {
  if (Status renamed = edits.rename ? rename(entity, *edits.rename, level, map) : success; !renamed) return renamed;
  if (Status unset = unset_keys(edits.unset, entity, map); !unset) return unset;
  for (const auto& [key, value] : edits.set)
    if (Status set = set_key(entity, key, value, map); !set) return set;
  return success;
}

/// Its model would be missing. So it goes too, as in an editor, unless it is a light, which shines without one.
Status remove_emptied_model(const game::Spawn& spawn, Map& map) {
  const Entity entity = spawn.entity;
  if (scene::is_worldspawn(entity) || !base::same_ignoring_case(entity.value("model"), entity.name())) return success;
  return spawn.is_a("idLight") ? map.remove_key(entity, "model") : map.remove(entity);
}

Status remove_selection(std::span<const Node> selection, std::span<const game::Spawn> spawns, Map& map) {
  std::vector<bool> lost_primitive(scene::id_limit(map));
  for (const Node node : selection) {
    if (const std::optional<Entity> entity = node.as<Entity>(); entity && scene::is_worldspawn(*entity))
      return refusal(map,
                     "the selection holds the worldspawn, which cannot be deleted; --level any takes its primitives");
    lost_primitive[node.parent()->id()] = true;
    if (Status removed = map.remove(node); !removed) return removed;
  }
  for (const game::Spawn& spawn : spawns)
    if (lost_primitive[spawn.entity.id()] && spawn.entity.child_count() == 0)
      if (Status removed = remove_emptied_model(spawn, map); !removed) return removed;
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
    const auto is_setting = [](std::string_view key) { return !base::same_ignoring_case(key, "classname"); };
    if (Status removed = remove_keys_if(map, entity, is_setting); !removed) return removed;
  }
  return success;
}

}  // namespace

Result<Edits> encoded_for(const Map& map, Edits typed) {
  std::vector<std::string*> texts;
  for (auto& [key, value] : typed.set) texts.insert(texts.end(), {&key, &value});
  if (typed.rename) texts.push_back(&*typed.rename);
  for (std::string* const text : texts) {
    Result<std::string> bytes = scene::encoded_for(map, *text);
    if (!bytes) return bytes.error();
    *text = std::move(*bytes);
  }
  return typed;
}

Result<Applied> apply(const Edits& edits, std::span<const Node> selection, const LevelState& level, Map& map) {
  if (edits.rename && selection.size() != 1)
    return refusal(map, fmt::format("--rename needs one entity, but {} are selected", selection.size()));
  const std::span<const game::Spawn> spawns = level.spawns();
  const OtherFiles other_files(level);
  const LooseEnds loose_ends(level, other_files);
  const std::optional<Entity> renamed = edits.rename ? selection.front().as<Entity>() : std::nullopt;
  const std::string_view old_name = renamed ? renamed->name() : "";
  // Of several entities with one name, other files mean the first, as links do.
  const bool is_followed = !old_name.empty() && old_name != edits.rename && map.entity_named(old_name) == renamed;
  if (edits.rename || !edits.set.empty() || !edits.unset.empty()) {
    for (const Node node : selection) {
      const std::optional<Entity> entity = node.as<Entity>();
      if (!entity) return refusal(map, "primitives have no keys: select entities");
      if (const Status edited = edit_keys(edits, *entity, level, map); !edited) return edited.error();
    }
  }
  const Status removed = edits.removal == Removal::selection  ? remove_selection(selection, spawns, map)
                         : edits.removal == Removal::all_else ? keep_only(selection, map)
                                                              : success;
  if (!removed) return removed.error();
  if (edits.removal == Removal::all_else) return Applied{loose_ends.in_prefab()};
  Result<OtherFiles::Renaming> followed =
      is_followed ? other_files.rename(old_name, *edits.rename, edits.in_place) : OtherFiles::Renaming();
  if (!followed) return followed.error();
  return Applied{loose_ends.in_level(followed->left), std::move(followed->edits)};
}

}  // namespace d3map::query
