#include "spatial/lights.hpp"

#include <algorithm>
#include <string>

#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "base/vector_text.hpp"
#include "scene/placement.hpp"
#include "spatial/materials.hpp"
#include "spatial/scene_state.hpp"

namespace d3map::spatial {
namespace {

using game::attachment_depth;
using game::attachments_per_entity;

bool is_set(KeyLookup keys, std::string_view key) { return base::leading_integer(keys(key).value_or("")) != 0; }

/// What follows `prefix` in each key that starts with it, without repeats.
std::vector<std::string> suffixes(std::string_view prefix, std::span<const KeyValue> own,
                                  const assets::EntityClass* entity_class) {
  std::vector<std::string> found;
  const auto look_at = [&](const auto& keys) {
    for (const auto& pair : keys)
      if (base::starts_ignoring_case(pair.key, prefix) && found.size() < attachments_per_entity)
        found.push_back(base::to_lower(pair.key.substr(prefix.size())));
  };
  look_at(own);
  if (entity_class != nullptr) look_at(entity_class->keys());
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

class LightFinder {
 public:
  explicit LightFinder(const Scene& scene) : state_(Access::state(scene).bounds_up_to_date()), materials_(scene) {}
  Lights found;

  void add(Entity entity) {
    if (!state_.holds(entity)) return;
    const game::Spawn spawn = state_.spawn(entity);
    const auto keys = [&](std::string_view key) { return spawn.find(key); };

    const std::size_t before = found.lights.size() + found.shapeless.size();
    if (spawn.seems_a("idLight") && (spawn.keys_known() || spawn.class_matches("light") || keys("light_radius") ||
                                     keys("light") || keys("light_target")))
      add_light(entity, {}, keys, frame_of(spawn));
    attachments_left_ = attachments_per_entity;
    add_attachments({entity, keys, entity.keys(), spawn.def, state_.to_world(entity)}, keys, 1);

    if (found.lights.size() + found.shapeless.size() == before && spawn.kind() == EntityKind::light)
      found.unknown.push_back(entity);
  }

 private:
  /// An entity, or something that is attached to it.
  struct Carrier {
    Entity entity;
    KeyLookup keys;
    std::span<const KeyValue> own_keys;
    const assets::EntityClass* entity_class;
    Transform to_world;
  };

  Transform frame_of(const game::Spawn& spawn) const {
    const Entity entity = spawn.entity;
    Transform frame{scene::orientation_of(entity), spawn.vector("light_origin", scene::origin_of(entity))};
    if (const std::optional<std::string_view> rotation = spawn.find("light_rotation")) {
      frame.axes = base::parse_rotation(*rotation);
    } else if (spawn.find("light_angles") && !spawn.find("rotation") &&
               facts::reads_angles_keys(scene::profile_of(entity))) {
      const Vec3 angles = spawn.vector("light_angles");
      frame.axes = to_axes({angles.x, angles.y, angles.z});
    }
    return inherited_motion(rest_pose(spawn).to_parent(), state_.to_world(entity), true) * frame;
  }

  assets::LightKind kind_of(const assets::Material& material, Entity entity) const {
    if (material.source != assets::MaterialSource::unknown) return material.light;
    if (base::matches_glob(material.name, "*fog*")) return assets::LightKind::fog;
    const bool ambient = base::matches_glob(material.name, "*ambient*") || entity.name() == "ambient_world";
    return ambient ? assets::LightKind::ambient : assets::LightKind::plain;
  }

  void add_light(Entity entity, std::string_view attachment, KeyLookup keys, const Transform& frame) {
    const std::optional<ShapedLight> shaped = shape_light(keys, frame, scene::profile_of(entity));
    if (!shaped) return found.shapeless.push_back(entity);
    const std::string_view texture = keys("texture").value_or("lights/squarelight1");
    const assets::Material& material = materials_(texture);
    const assets::LightKind kind = kind_of(material, entity);
    found.lights.push_back({*shaped, entity, attachment, texture, kind,
                            kind == assets::LightKind::plain && material.casts_shadows && !is_set(keys, "noshadows"),
                            state_.is_visible(entity) && !is_set(keys, "start_off") && !is_set(keys, "extinguished")});
  }

  /// The Dark Mod's named positions. One on a joint is taken from the carrier's origin.
  static Transform attachment_place(const Carrier& carrier, std::string_view position) {
    for (const std::string& suffix : suffixes("attach_pos_name", carrier.own_keys, carrier.entity_class)) {
      if (carrier.keys("attach_pos_name" + suffix) != position) continue;
      const Vec3 angles = base::parse_vector(carrier.keys("attach_pos_angles" + suffix).value_or(""));
      return carrier.to_world * Transform{to_axes({angles.x, angles.y, angles.z}),
                                          base::parse_vector(carrier.keys("attach_pos_origin" + suffix).value_or(""))};
    }
    return carrier.to_world;
  }

  /// `settings` finds the `set KEY on NAME` keys of the carrier and of those that carry it.
  void add_attachments(const Carrier& carrier, KeyLookup settings, std::size_t depth) {
    const assets::Game* game = state_.appearance().game();
    if (game == nullptr || depth > attachment_depth) return;
    for (const std::string& suffix : suffixes("def_attach", carrier.own_keys, carrier.entity_class)) {
      const assets::EntityClass* attached = game->entity_class(carrier.keys("def_attach" + suffix).value_or(""));
      if (attached == nullptr || attachments_left_ == 0) continue;
      --attachments_left_;
      const std::string_view position = carrier.keys("pos_attach" + suffix).value_or("");
      const std::string_view name = carrier.keys("name_attach" + suffix).value_or(position);
      const auto keys = [&](std::string_view key) {
        const std::optional<std::string_view> set = settings("set " + std::string(key) + " on " + std::string(name));
        return set ? set : attached->find(key);
      };
      const Transform place = attachment_place(carrier, position);
      if (state_.classes().facts(attached->name()).engine_class == "idLight" || attached->inherits("light"))
        add_light(carrier.entity, attached->name(), keys, place);
      const auto all_settings = [&](std::string_view key) {
        const std::optional<std::string_view> outer = settings(key);
        return outer ? outer : attached->find(key);
      };
      add_attachments({carrier.entity, keys, {}, attached, place}, all_settings, depth + 1);
    }
  }

  const SceneState& state_;
  Materials materials_;
  std::size_t attachments_left_ = 0;
};

}  // namespace

std::string_view light_kind_name(assets::LightKind kind) {
  switch (kind) {
    case assets::LightKind::plain: return "plain";
    case assets::LightKind::ambient: return "ambient";
    case assets::LightKind::blend: return "blend";
    case assets::LightKind::fog: return "fog";
  }
  return {};
}

Lights lights_of(const Scene& scene) {
  LightFinder finder(scene);
  for (const Entity entity : Children<Entity>(Access::state(scene).root())) finder.add(entity);
  return std::move(finder.found);
}

Lights lights_of(const Scene& scene, Entity entity) {
  LightFinder finder(scene);
  finder.add(entity);
  return std::move(finder.found);
}

}  // namespace d3map::spatial
