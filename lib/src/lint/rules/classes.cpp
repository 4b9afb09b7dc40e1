#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_set>

#include "base/escape.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "lint/asset_uses.hpp"
#include "lint/rules/spawned.hpp"
#include "scene/placement.hpp"

namespace d3map::lint {
namespace {

using NameSet = std::unordered_set<std::string_view, base::HashIgnoringCase, base::SameIgnoringCase>;

/// The world and groups need no class of their own, and the class of an entity that never spawns does not matter.
bool needs_class(const Spawn& spawn) {
  return spawn.modes != 0 && !scene::is_worldspawn(spawn.entity) && !spawn.inherits("func_group");
}

/// What entities name in their keys, other than themselves.
NameSet mentioned_names(const LevelState& level) {
  NameSet names;
  for (const Spawn& spawn : level.spawns())
    for (const auto& [key, value] : spawn.entity.keys())
      if (value != spawn.name && level.named(value) != nullptr) names.insert(value);
  return names;
}

void check_classname_unknown(const LevelState& level, Findings& out) {
  AssetSuggester suggest(level.game(), AssetKind::entity_class);
  for (const Spawn& spawn : level.spawns())
    if (spawn.def == nullptr && needs_class(spawn))
      out.add(spawn.entity, "classname",
              fmt::format("there is no class {}{}", base::in_quotes(spawn.classname), suggest(spawn.classname)));
}

void check_class_not_spawnable(const LevelState& level, Findings& out) {
  for (const Spawn& spawn : level.spawns()) {
    if (spawn.def == nullptr || !needs_class(spawn) || !spawn.engine_class.empty() || !spawn.value("spawnfunc").empty())
      continue;
    const std::string subject = "the class " + base::in_quotes(spawn.classname);
    if (spawn.def->complete()) {
      out.add(spawn.entity, "classname", subject + " has neither a spawnclass nor a spawnfunc");
    } else if (!spawn.def->unknown_ancestors().empty()) {
      out.add(spawn.entity, "classname",
              fmt::format("{} has no spawnclass, since its ancestor {} does not exist", subject,
                          base::in_quotes(spawn.def->unknown_ancestors().front())))
          .remedy = "Correct the `inherit` key in the entityDef.";
    }
  }
}

bool has_no_shape(const Spawn& spawn) {
  return spawn.entity.child_count() == 0 &&
         std::ranges::all_of(std::array{"model", "clipmodel", "mins", "maxs", "size"},
                             [&](std::string_view key) { return spawn.lacks(key); });
}

void check_brush_entity_empty(const LevelState& level, Findings& out) {
  std::optional<NameSet> mentioned;
  for (const Spawn& spawn : level.spawns()) {
    if (spawn.def == nullptr || !needs_class(spawn) || !spawn.def->sized_by_content() || !has_no_shape(spawn) ||
        spawn.inherits("func_spring") || is_spline(spawn))
      continue;
    if (spawn.engine_class.starts_with("idTrigger")) {
      if (!mentioned) mentioned = mentioned_names(level);
      const bool is_for_touching = spawn.is_a("idTrigger_Multi") || spawn.is_a("idTrigger_Hurt") ||
                                   spawn.is_a("idTrigger_EntityName") || spawn.is_a("idTrigger_Touch");
      if (!is_for_touching || spawn.flag("noTouch") || mentioned->contains(spawn.name)) continue;
    }
    out.add(spawn.entity,
            fmt::format("this {} has no brushes, patches, model or size", base::in_quotes(spawn.classname)))
        .cause = base::to_lower(spawn.classname);
  }
}

void check_point_entity_has_brushes(const LevelState& level, Findings& out) {
  std::optional<NameSet> shown;
  for (const Spawn& spawn : level.spawns()) {
    if (spawn.def == nullptr || spawn.entity.child_count() == 0 || !needs_class(spawn) || !spawn.def->editor_box())
      continue;
    if (!shown) {
      shown.emplace();
      for (const Spawn& each : level.spawns())
        if (!each.value("model").empty()) shown->insert(each.value("model"));
    }
    if (shown->contains(spawn.entity.name())) continue;
    out.add(spawn.entity, fmt::format("{} is a point entity, so its brushes and patches are never used",
                                      base::in_quotes(spawn.classname)))
        .cause = base::to_lower(spawn.classname);
  }
}

void check_bind_joint_invalid(const LevelState& level, Findings& out) {
  for (const Spawn& spawn : level.spawns()) {
    const std::string_view joint = spawn.value("bindToJoint");
    const Spawn* master = joint.empty() || spawn.modes == 0 ? nullptr : level.named(spawn.value("bind"));
    const auto joints = master == nullptr || master->modes == 0 ? std::nullopt : joints_of(*master, level.game());
    if (!joints || has_joint(*joints, joint)) continue;
    out.add(spawn.entity, "bindToJoint",
            fmt::format("{} has no joint {}{}", base::in_quotes(master->name), base::in_quotes(joint),
                        joint_advice(*joints, joint)));
  }
}

}  // namespace

Rules class_rules() {
  return {
      {.id = "classname-unknown",
       .severity = Severity::error,
       .summary = "No entityDef has this name",
       .why = "The entity is not spawned, though its origin can still make the map leak. A name in another case is not "
              "flagged, nor is `func_group`.",
       .remedy = "Correct the class name, or add its entityDef to the mission.",
       .needs = {.whole_game = true},
       .check = check_classname_unknown},
      {.id = "class-not-spawnable",
       .severity = Severity::warning,
       .summary = "The class has neither a `spawnclass` nor a `spawnfunc`",
       .why = "Such a class is only a base for others, and the entity is not spawned. Either key may also come from "
              "the map. `func_group` is not flagged.",
       .remedy = "Use a class that derives from this one.",
       .needs = {.whole_game = true},
       .check = check_class_not_spawnable},
      {.id = "brush-entity-empty",
       .severity = Severity::warning,
       .summary = "An entity that takes its size from brushes or a model has neither",
       .why = "It can be neither seen nor touched, and a mover may crash the game. Not flagged are entities with a "
              "`clipmodel`, `mins` and `maxs` or a `size`, the world, groups, springs, splines, and triggers that "
              "other entities fire.",
       .remedy = "Give it brushes or a model, or delete it.",
       .needs = {.whole_game = true, .sound_syntax = true},
       .check = check_brush_entity_empty},
      {.id = "point-entity-has-brushes",
       .severity = Severity::warning,
       .summary = "An entity of a fixed-size class has primitives that nothing shows",
       .why = "They are compiled, but appear only if a `model` key names the entity. So a light whose `model` is its "
              "own name is not flagged.",
       .remedy = "Move the primitives to the world or a `func_static`, or set `model` to the entity's name.",
       .needs = {.whole_game = true},
       .check = check_point_entity_has_brushes},
      {.id = "bind-joint-invalid",
       .severity = Severity::error,
       .summary = "`bindToJoint` names a joint that the master does not have",
       .why = "The engine stops loading. It is not flagged if the value is empty, or if the master or its model is "
              "not found.",
       .remedy = "Correct the joint's name, or remove `bindToJoint` to bind to the master's origin.",
       .needs = {.whole_game = true},
       .check = check_bind_joint_invalid},
  };
}

}  // namespace d3map::lint
