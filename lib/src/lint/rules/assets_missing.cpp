#include <fmt/format.h>

#include <set>
#include <unordered_set>

#include "base/profile_facts.hpp"
#include "base/text.hpp"
#include "lint/asset_uses.hpp"
#include "lint/mission_walk.hpp"

namespace d3map::lint {
namespace {

using assets::MaterialSource;

std::string count_of_parts(const AssetUse& use) {
  return use.part_count > 1 ? fmt::format(" (on {} surfaces)", use.part_count) : "";
}

/// Reports what the mission's other files name, and the keys that AssetUses passes over.
void report_further_references(const LevelState& level, Findings& out, NameKind kind) {
  std::unordered_set<std::string> judged;
  for (const AssetUse& use : level.shared<AssetUses>().all())
    if (static_cast<NameKind>(use.kind) == kind) judged.insert(assets::file_key(use.name));
  // An entity may override a key of its class, and a broken model def that it shows is reported as such.
  std::set<const assets::EntityClass*> classes;
  std::unordered_set<std::string_view> ancestors;
  for (const Spawn& spawn : level.spawns())
    if (spawn.def != nullptr && classes.insert(spawn.def).second)
      for (const assets::ClassDef* def : spawn.def->lineage()) ancestors.insert(def->name);
  level.shared<MissionWalk>().report_missing(out, kind, [&](const Visit& visit, const Reference& reference) {
    if (judged.contains(assets::file_key(reference.name))) return true;
    if (visit.thing.declaration == nullptr) return false;
    if (visit.thing.kind() == NameKind::entity_class)
      return kind != NameKind::material && ancestors.contains(visit.thing.name());
    return kind == NameKind::model && visit.thing.kind() == kind && judged.contains(std::string(visit.thing.name())) &&
           base::ends_ignoring_case(reference.name, ".md5mesh");
  });
}

void check_material_missing(const LevelState& level, Findings& out) {
  AssetSuggester suggest(level.game(), AssetKind::material);
  for (const AssetUse& use : level.shared<AssetUses>().all()) {
    if (use.kind != AssetKind::material || level.game().material(use.name).source != MaterialSource::missing) continue;
    Draft& finding =
        use.report(out, fmt::format("{} does not exist{}{}", use.subject(), count_of_parts(use), suggest(use.name)));
    if (use.on_model != nullptr) finding.severity = Severity::warning;
  }
  report_further_references(level, out, NameKind::material);
}

void check_material_implicit(const LevelState& level, Findings& out) {
  AssetSuggester suggest(level.game(), AssetKind::material);
  for (const AssetUse& use : level.shared<AssetUses>().all()) {
    if (use.part_count == 0) continue;
    const assets::Material& material = level.game().material(use.name);
    if (material.source != MaterialSource::implicit || material.name.starts_with("guis/")) continue;
    use.report(out, fmt::format("{} is only an image, so it is unlit and does not seal{}{}", use.subject(),
                                count_of_parts(use), suggest(use.name)));
  }
}

bool is_broken_model_no_file(const AssetUse& use, const assets::Game& game) {
  return facts::broken_models_are_files(game.profile()) && base::same_ignoring_case(use.key, "broken") &&
         game.file(use.name) == nullptr;
}

void check_model_missing(const LevelState& level, Findings& out) {
  const assets::Game& game = level.game();
  std::unordered_set<std::string_view, base::HashIgnoringCase, base::SameIgnoringCase> compiled;
  for (const Spawn& spawn : level.spawns())
    if (spawn.entity.child_count() > 0 || is_spline(spawn)) compiled.insert(spawn.entity.name());

  const bool is_fragment = level.is_fragment();
  AssetSuggester suggest(game, AssetKind::model);
  for (const AssetUse& use : level.shared<AssetUses>().all()) {
    if (use.kind == AssetKind::model && is_broken_model_no_file(use, game)) {
      use.report(out, use.subject() + " is no file, which \"broken\" must name" + suggest(use.name)).remedy =
          "Name a model file, or leave the value empty.";
      continue;
    }
    if (use.kind != AssetKind::model || compiled.contains(use.name) || use.name.starts_with('_')) continue;
    // A fragment may name the brush entities of the map that it is meant for.
    if (game.has_model(use.name) || (is_fragment && use.name.find('.') == std::string_view::npos)) continue;
    if (game.file(use.name) != nullptr && !base::ends_ignoring_case(use.name, ".prt")) {
      use.report(out, fmt::format("{} is in a format that {} does not load", use.subject(), to_string(game.profile())))
          .remedy = "Export it as ASE or LWO.";
    } else if (base::same_ignoring_case(use.name, use.node.as<Entity>()->name())) {
      use.report(out, use.subject() + " is the entity's own name, but it has no brushes or patches").remedy =
          "Give the entity a model or brushes, or delete it.";
    } else {
      use.report(out, use.subject() + " does not exist" + suggest(use.name));
    }
  }
  report_further_references(level, out, NameKind::model);
  report_further_references(level, out, NameKind::particle);
}

void report_missing(const LevelState& level, Findings& out, AssetKind kind,
                    base::FunctionRef<bool(std::string_view)> exists) {
  AssetSuggester suggest(level.game(), kind);
  for (const AssetUse& use : level.shared<AssetUses>().all())
    if (use.kind == kind && !exists(use.name)) use.report(out, use.subject() + " does not exist" + suggest(use.name));
  report_further_references(level, out, static_cast<NameKind>(kind));
}

void check_skin_missing(const LevelState& level, Findings& out) {
  report_missing(level, out, AssetKind::skin, [&](std::string_view name) {
    return level.game().skin(name) != nullptr || level.game().material(name).source == MaterialSource::declared;
  });
}

void check_sound_missing(const LevelState& level, Findings& out) {
  report_missing(level, out, AssetKind::sound, [&](std::string_view name) {
    return level.game().sound(name) != nullptr || level.game().sample_file(name) != nullptr;
  });
}

}  // namespace

Rules missing_asset_rules() {
  return {
      {.id = "material-missing",
       .severity = Severity::error,
       .summary = "A material is neither declared nor an image",
       .why = "The engine shows its default material, which does not seal the world. Faces, patches and the `texture` "
              "of lights are checked, and, as a warning, the surfaces of the mission's own models and skins. A "
              "material on faces is reported once, at its first use. Also checked, as warnings, are those of `mtr_*` "
              "keys and of the mission's scripts, GUIs, particles and fx.",
       .remedy = "Correct the name, or add the material to the mission.",
       .needs = {.whole_game = true},
       .check = check_material_missing},
      {.id = "material-implicit",
       .severity = Severity::warning,
       .summary = "A face or patch names an image that has no material",
       .why = "Without a word, the engine makes up a material that is unlit and blended, and does not seal the world. "
              "Images under `guis/` are meant to be used so, and are not flagged.",
       .remedy = "Use the material that belongs to the image, or declare one.",
       .needs = {.whole_game = true},
       .check = check_material_implicit},
      {.id = "model-missing",
       .severity = Severity::error,
       .summary = "A `model` names no file, model def, particle or brush entity",
       .why =
           "The engine shows a small cube instead, and stops loading if the entity is a moveable or the key is "
           "`broken`. `model_lod_*` keys and a model that comes from the class are checked too. An empty value, "
           "`-`, and the name of any entity with primitives are not flagged, except as The Dark Mod's `broken`, which "
           "must be a file. The Dark Mod takes an `.ase` for a missing `.lwo`, and the reverse. A model that only the "
           "mission's other files name is a warning.",
       .remedy = "Correct the name, or add the model to the mission.",
       .needs = {.whole_game = true, .sound_syntax = true},
       .check = check_model_missing},
      {.id = "skin-missing",
       .severity = Severity::warning,
       .summary = "A `skin` names neither a skin nor a material",
       .why = "Every surface of the model gets the default material. An empty value is not flagged, nor is a skin that "
              "`random_skin` replaces. The mission's scripts and model defs are checked too.",
       .remedy = "Correct the name, or remove the key.",
       .needs = {.whole_game = true},
       .check = check_skin_missing},
      {.id = "sound-missing",
       .severity = Severity::warning,
       .summary = "`s_shader` or a `snd_*` key names neither a sound shader nor a sound file",
       .why = "The engine plays its default sound. An `.ogg` stands in for a `.wav` of the same name. An empty value "
              "is not flagged. The mission's scripts, GUIs, fx and animations are checked too.",
       .remedy = "Correct the name, or add the sound to the mission.",
       .needs = {.whole_game = true},
       .check = check_sound_missing},
  };
}

}  // namespace d3map::lint
