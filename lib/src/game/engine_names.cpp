#include "game/engine_names.hpp"

#include <algorithm>
#include <string>
#include <unordered_set>
#include <vector>

#include "base/profile_facts.hpp"
#include "base/text.hpp"
#include "base/words.hpp"

namespace d3map::game {
namespace {

// In lower case, without extensions. A star at the end stands for names that the code puts together, or for a family
// that it is safer to keep whole.
constexpr std::string_view names_of_all_engines =
    "_* aas* ammo_names ammo_types barrelfire console costable sintable damage_* func_emitter func_static light "
    "info_player_start info_player_deathmatch itemhighlightshell precacheextras projectile_debris projectile_shrapnel "
    "splashscreen wipematerial wipe2material worldspawn fx/teleporter* lights/defaultpointlight "
    "lights/defaultprojectedlight lights/flashoff lights/squarelight* guis/mainmenu* guis/map/* guis/msg guis/chat "
    "guis/mpmain guis/mpmsgmode guis/netmenu guis/scoreboard guis/spectate guis/assets/white guis/assets/soundmeter/* "
    "guis/assets/splash/* guis/assets/blanklevelshot ui/assets/* fonts/* textures/bigchars textures/consolefont* "
    "textures/common/nodraw textures/common/shadow textures/common/overdrawtest textures/decals/bloodspray "
    "textures/decals/duffysplatgun "
    "textures/sfx/lagometer sound/vo/french/* sound/vo/german/* sound/vo/italian/* sound/vo/spanish/* "
    "sound/vo/japanese/* sound/vo/polish/* sound/vo/russian/*";

constexpr std::string_view names_of_doom3_engines =
    "arcade_* armorvieweffect envirosuit_light func_shockwave grabber_* invisible item_medkit* moveable_item_medkit* "
    "muzzleflash player_* powerup_* projectile_helltime_killer projectile_soulblast sludgebulletimpact team_ctf_* "
    "weapon_* doomlefteye doomrighteye stereorenderlasersight game/* gui/* guis/ctfscoreboard guis/cursor "
    "guis/demo_mainmenu guis/endlevel guis/gameover guis/hud guis/intro guis/mphud guis/pda guis/restart "
    "guis/takenotes* env/maps/* env/_brdflut lights/blueflag lights/redflag lights/midnight_grenade "
    "skins/characters/player/* sound/ctf/* sound/feedback/* sound/vo/ctf/* sound/vo/feedback/* sound/vo/video/welcome "
    "textures/smf/* textures/d3bfg/* textures/loadingicon* textures/decals/berserk textures/decals/bfgvision "
    "textures/decals/irblend textures/decals/tunnel";

constexpr std::string_view names_of_darkmod =
    "atdm:absence_marker atdm:ai_bark_priority atdm:ai_head_base atdm:ammo_* atdm:attachment_aimer atdm:blood_marker "
    "atdm:campaign_info atdm:damage_* atdm:difficulty_settings* atdm:door_handling_position atdm:inv_loot_info_item "
    "atdm:player_* atdm:seed_dummy_static atdm:soundprop_globals atdm:team_relations_default atdm:turret01_projectile "
    "atdm:weapon_* atdm:conversation_command* difficultymenu mission_complete shopitem_* sword_hit_metal "
    "sparks_wires_oneshot tdm_root fm_root guis/tdm_* lights/biground1 models/_roth_gen/* "
    "models/darkmod/misc/system/* textures/_prt_gen/* textures/seed/* textures/internal/* textures/postprocess/* "
    "textures/darkmod/debug/* textures/darkmod/decals/tunnel";

class NamePatterns {
 public:
  explicit NamePatterns(std::string_view further) {
    for (const std::string_view list : {names_of_all_engines, further}) {
      for (const std::string_view name : base::split_words(list)) {
        if (name.ends_with('*')) prefixes_.push_back(name.substr(0, name.size() - 1));
        names_.insert(name);
      }
    }
  }

  bool match(std::string_view name) const {
    return names_.contains(name) ||
           std::ranges::any_of(prefixes_, [&](std::string_view prefix) { return name.starts_with(prefix); });
  }

 private:
  std::unordered_set<std::string_view> names_;
  std::vector<std::string_view> prefixes_;
};

}  // namespace

bool is_named_by_engine(std::string_view name, Profile profile) {
  static const NamePatterns doom3(names_of_doom3_engines), darkmod(names_of_darkmod);
  if (name.starts_with("dds/")) name.remove_prefix(name.find('/') + 1);
  return (facts::has_darkmod_classes(profile) ? darkmod : doom3).match(name.substr(0, name.rfind('.')));
}

}  // namespace d3map::game
