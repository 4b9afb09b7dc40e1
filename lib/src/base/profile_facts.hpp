// All that differs between the engines, as one table. Ask a fact as in `facts::loads_png(profile)`.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "d3map/profile.hpp"

namespace d3map::facts {

using enum Profile;

/// A value for each profile, in the order doom3, darkmod, bfg, quake4, prey.
template <typename T>
struct ByProfile {
  std::array<T, 5> values;
  constexpr T operator()(Profile profile) const { return values[static_cast<std::size_t>(profile)]; }
};

template <typename... Profiles>
constexpr ByProfile<bool> only(Profiles... profiles) {
  ByProfile<bool> fact{};
  for (const Profile profile : {profiles...}) fact.values[static_cast<std::size_t>(profile)] = true;
  return fact;
}

// The map's text
inline constexpr auto has_quake4_parser = only(quake4);  // stricter, without face flags, and with another CRC
inline constexpr auto reads_valve_maps = only(bfg);      // Valve 220 faces, meshes and TrenchBroom's groups
inline constexpr auto shows_utf8 = only(bfg);            // the others draw one character for each byte
inline constexpr auto version_3_has_face_flags = only(bfg);
inline constexpr auto keeps_byte_after_comment = only(darkmod);
inline constexpr auto geometry_crc_known = only(doom3, darkmod, bfg, prey);
inline constexpr auto prefers_json_and_gltf_maps = only(bfg);  // to the .map of the same name
inline constexpr auto prefers_region_files = only(doom3, darkmod);
inline constexpr auto reads_entity_overlays = only(bfg);  // `<map>_extra_ents.map`

// Placing entities
inline constexpr auto always_merges_groups = only(quake4);
inline constexpr auto moves_merged_groups = only(darkmod, quake4);  // by their `origin`
inline constexpr auto reads_angles_keys = only(bfg);                // `angles` and `light_angles`
inline constexpr auto reads_model_scale = only(bfg);
inline constexpr auto bakes_scaled_rotations = only(darkmod);

// Game data
inline constexpr auto reads_declaration_subfolders = only(quake4, prey);  // Prey has the benefit of the doubt
inline constexpr auto reads_mission_declarations_first = only(darkmod);
inline constexpr auto declaration_types_known = only(doom3, darkmod);
inline constexpr auto material_keywords_known = only(doom3, darkmod);
inline constexpr auto sound_keywords_known = only(doom3, darkmod);
inline constexpr auto gains_keywords = only(darkmod);  // so an unknown one may just be newer than we are
inline constexpr auto has_material_guides = only(quake4);
inline constexpr auto reads_on_after_editor_image = only(darkmod);
inline constexpr auto takes_dotted_models_for_files = only(darkmod);
inline constexpr auto skins_undrawn_surfaces = only(darkmod);
inline constexpr auto swaps_ase_and_lwo = only(darkmod);  // if the one that is named is missing
inline constexpr auto keeps_case_of_folders = only(bfg);
inline constexpr auto has_darkmod_sound_keywords = only(darkmod);
inline constexpr auto reads_reverbs = only(doom3, darkmod);
inline constexpr auto has_reverb_presets = only(darkmod);  // in files of version 2
inline constexpr auto stops_at_broken_reverbs = only(doom3);
inline constexpr auto fx_and_samples_known = only(doom3, darkmod, bfg);  // the others find theirs in ways of their own
inline constexpr auto loads_png = only(darkmod, bfg);
inline constexpr ByProfile<std::string_view> further_model_formats{".flt", ".flt .obj .proxy", ".obj .glb .gltf",
                                                                   ".flt .md5r", ".flt"};

// The map compiler
inline constexpr auto reads_generated_files = only(bfg);  // binary forms of .proc and .cm
inline constexpr auto tests_first_face_for_opacity = only(darkmod);
inline constexpr auto splits_by_all_visportal_sides = only(darkmod);
inline constexpr auto portals_end_at_their_edges = only(darkmod);
inline constexpr auto keeps_thin_openings = only(darkmod);
inline constexpr auto warns_of_partly_dropped_portals = only(darkmod);
inline constexpr auto warns_of_locations_in_solid = only(darkmod);
inline constexpr auto floods_from_merged_groups = only(doom3, darkmod, bfg, prey);
inline constexpr auto prelit_lights_need_names = only(doom3, darkmod, quake4, prey);

// The game
inline constexpr auto skips_cyclic_binds = only(darkmod);
inline constexpr auto springs_need_their_ends = only(darkmod, bfg);
inline constexpr auto broken_models_are_files = only(darkmod);
inline constexpr auto touch_triggers_wait = only(darkmod);
inline constexpr auto has_doom3_classes = only(doom3, bfg);
inline constexpr auto has_darkmod_classes = only(darkmod);
inline constexpr auto has_missions = only(darkmod);  // with a briefing, objectives and difficulty keys of their own
inline constexpr auto drops_groups_and_inlined_statics = only(darkmod);
inline constexpr auto binds_to_worldspawn = only(doom3, bfg, quake4, prey);
inline constexpr auto player_mantles = only(darkmod);
inline constexpr auto player_frobs = only(darkmod);
inline constexpr auto shows_sky_through_caulk = only(darkmod);
inline constexpr auto setviewpos_takes_pitch = only(darkmod);
inline constexpr ByProfile<double> default_fov{90, 90, 80, 90, 90};
inline constexpr ByProfile<double> default_fov_aspect{4.0 / 3, 4.0 / 3, 16.0 / 9, 4.0 / 3, 4.0 / 3};

// The shapes of what physics moves
inline constexpr ByProfile<std::size_t> hull_faces{16, 32, 16, 16, 16};
inline constexpr ByProfile<std::size_t> hull_edges{32, 63, 32, 32, 32};
inline constexpr ByProfile<std::string_view> collision_model_formats{".ase .lwo .ma", ".ase .lwo .ma .proxy",
                                                                     ".ase .lwo .ma .obj .dae .glb .gltf", "", ""};

// Lights
inline constexpr auto projects_lights_along_target = only(bfg);
inline constexpr auto mends_light_falloff = only(darkmod);
inline constexpr auto breakable_lights_need_models = only(doom3, bfg);
inline constexpr auto lights_read_model_target = only(bfg);
inline constexpr auto has_parallel_sky_lights = only(darkmod);
inline constexpr auto needs_ambient_world = only(darkmod);

// Room. Of the slots for entities, some more are kept for players, and 2 for the world and for "none".
inline constexpr auto limits_known = only(doom3, darkmod, bfg);
inline constexpr ByProfile<std::size_t> collision_model_slots{2048, 8192, 2048, 0, 0};  // 0 if unknown
inline constexpr auto survives_without_collision_slots = only(darkmod);                 // for model files
inline constexpr ByProfile<std::size_t> entity_slots{4062, 65533, 4086, 4062, 4062};
inline constexpr ByProfile<std::size_t> portal_limit{1024, 10240, 1024, 1024, 1024};

}  // namespace d3map::facts
