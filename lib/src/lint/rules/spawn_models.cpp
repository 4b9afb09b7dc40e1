// What the game needs of an entity's model before it will spawn it.
#include <algorithm>
#include <unordered_map>

#include "assets/hull.hpp"
#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "game/names.hpp"
#include "lint/asset_uses.hpp"
#include "lint/rules/spawned.hpp"

namespace d3map::lint {
namespace {

using assets::Hull;

bool has_known_code(Profile profile) {
  return facts::has_doom3_classes(profile) || facts::has_darkmod_classes(profile);
}

class HullCheck {
 public:
  HullCheck(const LevelState& level, Findings& out) : level_(level), game_(level.game()), out_(out) {}

  void run(const Spawn& spawn) {
    if (spawn.find("clipmodel") == std::nullopt && !spawn.keys_known())
      return out_.skip_in_part(base_game_needed(level_));
    const std::string_view key = spawn.value("clipmodel").empty() ? "model" : "clipmodel", name = spawn.value(key);
    if (name.empty()) {
      if (spawn.keys_known() && !(facts::has_darkmod_classes(level_.profile()) && spawn.is_a("idMoveable")))
        out_.add(spawn.entity, "it has neither a \"clipmodel\" nor a \"model\" to collide with");
      return;
    }
    const auto [known, added] = faults_.try_emplace(name);
    if (added) known->second = fault_of(name);
    // model-missing reports a `model` that does not exist.
    if (known->second.empty() || (key == "model" && !game_.has_model(name))) return;
    out_.add(spawn.entity, key, fmt::format("its {} {} {}", key, base::in_quotes(name), known->second)).cause = name;
  }

 private:
  /// The game takes a ready-made collision file in place of the model.
  bool may_have_collision_file(std::string_view name) {
    const std::string stem(name.substr(0, name.rfind('.')));
    if (game_.file(stem + ".cm") != nullptr || game_.file("generated/" + stem + ".bcm") != nullptr ||
        game_.file("generated/collision/" + stem + ".bcmodel") != nullptr)
      return true;
    if (game_.knows_every_file()) return false;
    if (game_.is_whole()) {
      out_.skip_in_part("needs a newer catalog: make it again with d3index");
      return true;
    }
    // It would lie beside the model.
    if (!game_.has_model(name)) out_.skip_in_part(base_game_needed(level_));
    return !game_.has_model(name);
  }

  std::string fault_of(std::string_view name) {
    const Profile profile = level_.profile();
    const auto has_primitives = [](const Spawn* spawn) { return spawn->entity.child_count() > 0; };
    if (std::ranges::any_of(level_.names().spellings(name), has_primitives) || may_have_collision_file(name)) return {};
    if (!game_.has_model(name)) return "does not exist";
    if (!assets::has_collision_format(name, profile))
      return fmt::format("is of a kind that gives no collision: it must be one of {}",
                         facts::collision_model_formats(profile));
    const assets::Model* const model = game_.model(name);
    switch (model != nullptr ? assets::judge_hull(*model, game_) : Hull::unknown) {
      case Hull::open: return "is not a closed hull";
      case Hull::too_complex:
        return fmt::format("has more than the {} faces, {} edges or 32 corners that a hull may have",
                           facts::hull_faces(profile), facts::hull_edges(profile));
      case Hull::empty: return facts::has_darkmod_classes(profile) ? "has no surface that collides" : "";
      case Hull::unknown:
        if (!game_.is_whole()) out_.skip_in_part(base_game_needed(level_));
        break;
      case Hull::fit: break;
    }
    return {};
  }

  const LevelState& level_;
  const assets::Game& game_;
  Findings& out_;
  std::unordered_map<std::string_view, std::string> faults_;
};

void check_moveable_collision(const LevelState& level, Findings& out) {
  if (!has_known_code(level.profile())) return;
  HullCheck check(level, out);
  for (const Spawn* spawn : spawned(level))
    if (spawn->is_a("idMoveable") || spawn->is_a("idMoveableItem") || spawn->is_a("idSecurityCamera"))
      check.run(*spawn);
    else if (spawn->engine_class.empty() && !level.game().is_whole() && spawn->class_matches("*moveable*"))
      out.skip_in_part(base_game_needed(level));
}

/// Of a model def and its ancestors. Nothing if they are not all known.
std::optional<std::vector<std::string_view>> animations_of(const assets::ModelDef* def, const assets::Game& game) {
  std::vector<std::string_view> names;
  for (std::size_t depth = 0; def != nullptr && !def->fault && depth < limits::ancestors; ++depth) {
    names.insert(names.end(), def->animation_names.begin(), def->animation_names.end());
    if (def->parent.empty()) return names;
    def = game.model_def(def->parent);
  }
  return std::nullopt;
}

void check_animation_keys(const Spawn& spawn, std::span<const std::string_view> names, bool has_def, Findings& out) {
  const std::string_view first_key = base::leading_integer(spawn.value("num_anims")) != 0 ? "anim1" : "anim";
  for (const std::string_view key : {first_key, std::string_view("start_anim")}) {
    const std::string_view wanted = spawn.value(key);
    const bool is_read = key == first_key ? !wanted.empty() : spawn.find(key) && !spawn.flag("hide");
    // "idle" stands for any of "idle1" and "idle2".
    const auto serves = [&](std::string_view name) { return name == wanted || game::without_number(name) == wanted; };
    if (!is_read || (!wanted.empty() && std::ranges::any_of(names, serves))) continue;
    out.add(spawn.entity, key,
            fmt::format("its model has no animation {}{}", base::in_quotes(wanted),
                        has_def ? did_you_mean(base::nearest_name(wanted, names)) : ": only a model def has any"));
  }
}

void check_animations(const LevelState& level, Findings& out) {
  if (!has_known_code(level.profile())) return;
  const assets::Game& game = level.game();
  for (const Spawn* spawn : spawned(level)) {
    if (!spawn->is_a("idAnimated") || !is_plain(*spawn)) continue;
    const std::string_view model = spawn->value("model");
    const bool is_file =
        facts::takes_dotted_models_for_files(level.profile()) && model.find('.') != std::string_view::npos;
    const assets::ModelDef* const def = is_file ? nullptr : game.model_def(model);
    const auto names = animations_of(def, game);
    if (def != nullptr && game.is_whole() && !game.knows_every_file())
      out.skip_in_part("needs a newer catalog: make it again with d3index");
    else if (names)
      check_animation_keys(*spawn, *names, true, out);
    else if (def == nullptr && (spawn->lacks("model") || is_own_model(*spawn) || game.has_model(model)))
      check_animation_keys(*spawn, {}, false, out);
    else if (!game.is_whole())
      out.skip_in_part(base_game_needed(level));
  }
}

}  // namespace

Rules spawn_model_rules() {
  return {
      {.id = "moveable-collision-invalid",
       .severity = Severity::error,
       .summary = "A moveable, a moveable item or a security camera whose model cannot be its collision hull",
       .why = "The game stops with \"cannot load collision model\". The hull is the `clipmodel`, or else the `model`: "
              "its `collision` surfaces if it has any, else all solid ones. It must be closed, and have at most 32 "
              "corners, 16 faces and 32 edges (The Dark Mod: 32, 32 and 63). Only RBDOOM makes one from an `.obj`. "
              "Not checked are brushes, and models with a `.cm` file; a hull just past the limits may be missed.",
       .remedy =
           "Give it a simple closed `clipmodel`, or a model with a collision surface, or make it a `func_static`.",
       .check = check_moveable_collision},
      {.id = "animation-missing",
       .severity = Severity::error,
       .summary = "An `anim`, `anim1` or `start_anim` that the model of a `func_animate` does not have",
       .why = "The game stops with \"cannot find anim\". Case matters, and `idle` also finds `idle1` and `idle2`.",
       .remedy = "Name one of the `anim` lines of the model def.",
       .check = check_animations},
  };
}

}  // namespace d3map::lint
