#include "convert/entity_conversion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "base/text.hpp"
#include "base/vector_text.hpp"
#include "game/effective_keys.hpp"
#include "game/names.hpp"
#include "game/origin_materials.hpp"
#include "geometry/pivot.hpp"
#include "geometry/surfaces.hpp"
#include "scene/placement.hpp"

namespace d3map::convert {
namespace {

using format::Dialect;
using format::Notation;

/// Each of many links to a targetname that many share needs a key for each of them.
constexpr std::size_t most_added_links = 1'000'000;
constexpr std::string_view merge_key = "moveFuncGroups";

bool always_merges_groups(Dialect dialect) { return format::has_valve_faces(dialect) || dialect == Dialect::quake4; }
bool is_group(Entity entity) {
  return entity.child_count() > 0 && base::same_ignoring_case(entity.classname(), "func_group");
}

auto has_key(std::string_view key) {
  return [key](const KeyValue& pair) { return base::same_ignoring_case(pair.key, key); };
}

}  // namespace

EntityPlans::EntityPlans(Map& map, const assets::Game& game, const MapForm& form, format::Remarks& remarks)
    : map_(map),
      classes_(&game),
      declares_origin_(game::origin_materials(&game)),
      source_(format::dialect_of(map)),
      form_(form),
      remarks_(remarks),
      plans_(scene::Access::storage(map).entities.size()) {
  for (const Entity entity : map.entities()) {
    const bool is_world = scene::is_worldspawn(entity);
    const Vec3 origin = is_world ? Vec3(0) : scene::origin_of(entity);
    plan(entity).origins = {origin, origin};
    keep_writable_keys(entity);
    if (form.as_written) continue;
    if (form.dialect != Dialect::bfg && form.dialect != Dialect::valve) remove_meshes(entity);
    if (form.dialect == Dialect::trenchbroom) {
      fit_keys_to_trenchbroom(entity);
      fit_primitives_to_trenchbroom(entity);
    }
    if (is_world || entity.child_count() == 0) continue;
    if (format::has_version(form.dialect)) pivot_to_key(entity);
    if (format::has_valve_faces(form.dialect)) pivot_to_brush(entity);
  }
  if (form.as_written) return;
  keep_groups_as_they_were();
  if (!map.version() && form.dialect != Dialect::quake3 && form.dialect != Dialect::trenchbroom) name_by_targetnames();
  if (!map.version() && format::has_version(form.dialect)) name_brush_entities();
}

/// A new key follows `classname`, `name` and `model`, where editors have it.
void EntityPlans::set_key(Entity entity, std::string_view key, std::string value) {
  std::vector<KeyValue>& keys = plan(entity).keys;
  std::erase_if(keys, has_key(key));
  const auto place = std::ranges::find_if_not(keys, [](const KeyValue& pair) {
    return has_key("classname")(pair) || has_key("name")(pair) || has_key("model")(pair);
  });
  keys.insert(place, {key, values_.emplace_back(std::move(value))});
}

std::string_view EntityPlans::planned(Entity entity, std::string_view key) {
  const std::vector<KeyValue>& keys = plan(entity).keys;
  const auto found = std::find_if(keys.rbegin(), keys.rend(), has_key(key));
  return found == keys.rend() ? std::string_view() : found->value;
}

void EntityPlans::drop_origin(Entity entity) {
  std::erase_if(plan(entity).keys, has_key("origin"));
  plan(entity).origins.new_origin = Vec3(0);
}

void EntityPlans::keep_writable_keys(Entity entity) {
  std::vector<KeyValue>& keys = plan(entity).keys;
  if (form_.notation == Notation::json) {
    keys = game::distinct_keys(entity.keys());
    remarks_.count(format::Weight::loss, "values of repeated keys left out, all but the last", entity,
                   entity.keys().size() - keys.size());
    return;
  }
  keys.assign(entity.keys().begin(), entity.keys().end());
  const bool xml = form_.notation == Notation::mapx;
  const auto cannot_write = [&](char c) {
    const bool line_end = c == '\n' || c == '\r';
    return xml ? c >= 0 && c < ' ' && c != '\t' && !line_end : c == '"' || line_end;
  };
  for (const KeyValue& pair : keys)
    if (std::ranges::any_of(pair.key, cannot_write) || std::ranges::any_of(pair.value, cannot_write))
      remarks_.count(format::Weight::loss,
                     xml ? "keys whose control characters became spaces"
                         : "keys whose quotes became apostrophes or line ends \\n, as no engine reads those",
                     entity);
  if (!xml)
    remarks_.count(format::Weight::loss, "keys left out that the engine would take for braces", entity,
                   std::erase_if(keys, [](const KeyValue& pair) { return pair.key == "{" || pair.key == "}"; }));
}

void EntityPlans::remove_meshes(Entity entity) {
  for (const Mesh mesh : Children<Mesh>(entity))
    if (map_.remove(mesh)) remarks_.count(format::Weight::loss, "meshes left out, as only RBDOOM has them", mesh);
}

void EntityPlans::fit_keys_to_trenchbroom(Entity entity) {
  std::vector<KeyValue>& keys = plan(entity).keys;
  // TrenchBroom keeps the first value of a repeated key, and the engine the last.
  keys = game::distinct_keys(keys);
  // A backslash would escape the closing quote. The engine strips the space again.
  for (KeyValue& pair : keys)
    for (std::string_view* text : {&pair.key, &pair.value})
      if (text->ends_with('\\')) *text = values_.emplace_back(std::string(*text) + ' ');
  if (std::ranges::count(keys, "classname", &KeyValue::key) == 0)
    remarks_.count(format::Weight::loss, "entities without the key \"classname\", at which func_godot stops", entity);
  if (entity.child_count() > 0 && entity.placement().axes != Mat3(1))
    remarks_.count(format::Weight::note, "brush entities that TrenchBroom shows without the turn of their keys",
                   entity);
}

void EntityPlans::fit_primitives_to_trenchbroom(Entity entity) {
  const Box editable{Vec3(-32768), Vec3(32768)};
  const auto is_odd_side = [](std::size_t points) { return points >= 3 && points % 2 == 1; };
  geometry::BrushShaper shaper;
  for (const Primitive primitive : entity.primitives()) {
    const std::optional<Patch> patch = primitive.as<Patch>();
    const Box box = geometry::primitive_bounds(primitive, {.origin = plan(entity).origins.old_origin}, shaper);
    if (patch ? !is_odd_side(patch->width()) || !is_odd_side(patch->height()) : box.empty()) {
      if (map_.remove(primitive))
        remarks_.count(format::Weight::loss,
                       "brushes without volume and patches of an even size left out, as TrenchBroom refuses them",
                       primitive);
    } else if (!box.empty() && !(editable.contains(box.min) && editable.contains(box.max))) {
      remarks_.count(format::Weight::loss, "primitives beyond TrenchBroom's world, which ends at 32768", primitive);
    }
  }
}

void EntityPlans::pivot_to_key(Entity entity) {
  const std::optional<Vec3> pivot = geometry::pivot_of(entity, declares_origin_);
  if (!pivot) return;
  Origins& origins = plan(entity).origins;
  for (int axis = 0; axis < 3; ++axis)
    origins.new_origin[axis] = base::rounded(origins.old_origin[axis] + (*pivot)[axis], 9);
  set_key(entity, "origin", base::format_vector(origins.new_origin));
  for (const Brush brush : entity.brushes())
    if (geometry::is_origin_brush(brush, declares_origin_)) static_cast<void>(map_.remove(brush));
}

/// RBDOOM takes an origin brush off the collision of brushes, but not off that of patches and meshes. It adds it to the
/// entity's position only if there is a model, and never to that of a light or a sound.
bool EntityPlans::needs_origin_key(Entity entity) const {
  if (is_group(entity)) return false;
  const game::Spawn spawn = classes_.spawn(entity);
  if (spawn.value("model").empty() || spawn.seems_a("idLight") || spawn.seems_a("idSound")) return true;
  for (const Primitive primitive : entity.primitives())
    if (!primitive.as<Brush>()) return true;
  return false;
}

void EntityPlans::pivot_to_brush(Entity entity) {
  const std::optional<Vec3> center = geometry::origin_brush_center(entity, declares_origin_);
  if (center && !geometry::pivot_of(entity, declares_origin_) && glm::length(*center) > 0.01)
    remarks_.count(format::Weight::loss, "entities that now turn about a brush of theirs with the origin material",
                   entity);
  const bool keeps_key = form_.dialect == Dialect::valve && needs_origin_key(entity);
  if (keeps_key && source_ == Dialect::trenchbroom) pivot_to_key(entity);
  if (planned(entity, "origin").empty()) return;
  if (keeps_key)
    return remarks_.count(format::Weight::note,
                          "entities that keep their origin key, so TrenchBroom shows their textures shifted", entity);
  drop_origin(entity);
  if (!center) plan(entity).origin_brush = *map_.add_primitive(entity, "{ brushDef3 { } }");
}

void EntityPlans::keep_groups_as_they_were() {
  const std::optional<Entity> world = map_.entity(0);
  if (!world || !scene::is_worldspawn(*world) || (always_merges_groups(source_) && always_merges_groups(form_.dialect)))
    return;
  const std::optional<std::string_view> merges = world->find(merge_key);
  std::vector<Entity> groups;
  for (const Entity entity : map_.entities())
    if (is_group(entity)) groups.push_back(entity);
  if (groups.empty()) return;

  if (!always_merges_groups(source_) && !always_merges_groups(form_.dialect)) {
    // The Dark Mod moves a group that it merges by its origin, and RBDOOM does not.
    if (form_.dialect == Dialect::bfg && facts::moves_merged_groups(map_.profile()) &&
        !facts::always_merges_groups(map_.profile()) && base::leading_integer(merges.value_or("0")) != 0)
      for (const Entity group : groups) drop_origin(group);
  } else if (always_merges_groups(form_.dialect)) {
    if (base::leading_integer(merges.value_or("0")) != 0) return;
    // Quake's own tools merge them too. Elsewhere the key tells the way back that they were entities of their own.
    if (!merges) set_key(*world, merge_key, "0");
    remarks_.count(source_ == Dialect::quake3 || form_.dialect == Dialect::trenchbroom ? format::Weight::note
                                                                                       : format::Weight::loss,
                   "func_groups that the target's engine makes part of the world", groups.front(), groups.size());
  } else if (!merges || base::leading_integer(*merges) != 0) {
    // Doom 3 ignores the origin of a group that it merges.
    for (const Entity group : groups) drop_origin(group);
    if (merges) return;
    set_key(*world, merge_key, "1");
    remarks_.count(format::Weight::note, "func_groups kept part of the world by setting its moveFuncGroups",
                   groups.front(), groups.size());
  }
}

/// Quake finds entities by their `targetname`, which several may share. Doom 3 finds one by its `name`, and takes a
/// `targetname` for one more target.
void EntityPlans::name_by_targetnames() {
  std::unordered_set<std::string_view, base::HashIgnoringCase, base::SameIgnoringCase> taken;
  for (const Entity entity : map_.entities()) taken.insert(entity.name());
  Bearers bearers;
  std::size_t number = 0;
  for (const Entity entity : map_.entities()) {
    const std::string_view shared = entity.value("targetname");
    // Where it names another entity, it is the target that Doom 3 takes it for.
    const bool is_link = !entity.name().empty() && shared != entity.name() && map_.entity_named(shared);
    if (shared.empty() || is_link || scene::is_worldspawn(entity)) continue;
    if (entity.name().empty()) {
      std::string name(shared);
      while (taken.contains(name)) name = fmt::format("{}_{}", shared, ++number);
      set_key(entity, "name", std::move(name));
      taken.insert(planned(entity, "name"));
    }
    std::erase_if(plan(entity).keys, has_key("targetname"));
    bearers[shared].push_back(planned(entity, "name"));
    remarks_.count(format::Weight::note, "entities whose targetname became their name", entity);
  }
  if (bearers.empty()) return;
  std::size_t links_added = 0;
  for (const Entity entity : map_.entities()) {
    for (const std::string_view key : {"killtarget", "pathtarget", "combattarget", "deathtarget"})
      if (bearers.contains(entity.value(key)))
        remarks_.count(format::Weight::loss, "links that only Quake follows, such as killtarget", entity);
    links_added += retarget(entity, bearers, most_added_links - std::min(links_added, most_added_links));
  }
}

/// Gives the entity a `target` key for each bearer of a targetname that it targets. Returns how many keys it added.
std::size_t EntityPlans::retarget(Entity entity, const Bearers& bearers, std::size_t room) {
  std::vector<KeyValue>& keys = plan(entity).keys;
  std::vector<std::string_view> further;
  std::unordered_set<std::string> used;
  for (KeyValue& pair : keys) {
    if (!base::same_ignoring_case(game::without_number(pair.key), "target")) continue;
    used.insert(base::to_lower(pair.key));
    const auto found = bearers.find(pair.value);
    if (found == bearers.end()) continue;
    pair.value = found->second.front();
    if (further.size() + found->second.size() > room) {
      if (found->second.size() > 1)
        remarks_.count(format::Weight::loss, "links that reach only the first of very many entities of one targetname",
                       entity);
      continue;
    }
    further.insert(further.end(), found->second.begin() + 1, found->second.end());
  }
  std::size_t number = 0;
  for (const std::string_view name : further) {
    std::string key = fmt::format("target{}", ++number);
    while (used.contains(key)) key = fmt::format("target{}", ++number);
    keys.push_back({values_.emplace_back(std::move(key)), name});
  }
  return further.size();
}

/// RBDOOM and Quake's compilers name these themselves; the other engines refuse or lose them.
void EntityPlans::name_brush_entities() {
  std::unordered_set<std::string_view, base::HashIgnoringCase, base::SameIgnoringCase> taken;
  for (const Entity entity : map_.entities()) taken.insert(planned(entity, "name"));
  std::size_t number = 0;
  for (const Entity entity : map_.entities()) {
    const bool has_surfaces = entity.child_count() > 0 && !scene::is_worldspawn(entity);
    std::string name(planned(entity, "name"));
    const bool needs_name = name.empty() && (has_surfaces || base::same_ignoring_case(entity.classname(), "light"));
    const bool needs_model = has_surfaces && !entity.find("model");
    while (needs_name && taken.contains(name)) name = fmt::format("{}_{}", entity.classname(), ++number);
    if (needs_name) set_key(entity, "name", name);
    if (needs_model) set_key(entity, "model", name);
    if (needs_name || needs_model)
      remarks_.count(format::Weight::note, "entities given the name or model key that dmap needs", entity);
  }
}

}  // namespace d3map::convert
