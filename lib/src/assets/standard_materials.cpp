#include "assets/standard_materials.hpp"

#include <array>

#include "assets/declaration_parsers.hpp"
#include "base/text.hpp"

namespace d3map::assets {
namespace {

struct Standard {
  std::string_view pattern;
  /// As in a declaration.
  std::string_view keywords;
  std::optional<Profile> only_in;
};

constexpr std::string_view sky = "forceOpaque noShadows { map _white }";
constexpr std::string_view clip = "nonsolid playerclip monsterclip";

/// The first match wins.
constexpr auto standards = std::to_array<Standard>({
    {"textures/common/caulk", "forceOpaque noShadows"},
    {"textures/common/shadowcaulk", "forceOpaque forceShadows", Profile::darkmod},
    {"textures/common/portal_sky", sky, Profile::prey},
    {"textures/smf/portal_sky", sky},
    {"textures/common/mirror", "mirror { blend filter map _white }"},
    {"textures/common/nodraw", "nonsolid"},
    {"textures/common/shadow", "nonsolid forceShadows"},
    {"textures/common/shadow2", "nonsolid forceShadows"},
    {"textures/common/nodrawsolid", "solid"},
    {"textures/common/tdm_nodrawsolid_*", "solid", Profile::darkmod},
    {"textures/common/collision", "solid"},
    {"textures/common/slick", "solid"},
    {"textures/common/noimpact", "solid"},
    {"textures/common/moveableclipmodel", "solid"},
    {"textures/common/full_clip", "playerclip monsterclip moveableclip"},
    {"textures/common/clip", clip},
    {"textures/common/ladder", clip},
    {"textures/common/ladder_*", clip, Profile::darkmod},
    {"textures/common/monster_player_clip_*", clip, Profile::darkmod},
    {"textures/common/clip_plusmovables", "nonsolid playerclip monsterclip moveableclip"},
    {"textures/common/player_clip", "nonsolid playerclip"},
    {"textures/common/cushion", "nonsolid playerclip"},
    {"textures/common/monster_clip", "nonsolid monsterclip"},
    {"textures/common/moveable_clip", "nonsolid moveableclip"},
    {"textures/common/ik_clip", "nonsolid ikclip"},
    {"textures/common/trigflashlight", "qer_nocarve flashlight_trigger"},
    {"textures/common/trig*", "qer_nocarve trigger"},
    {"textures/common/speaker", "qer_nocarve"},
    {"textures/common/particle", "qer_nocarve"},
    {"textures/common/entitygui*", "nonsolid playerclip guisurf entity"},
    {"textures/common/pda_gui", "nonsolid guisurf entity"},
    {"textures/common/nodrop", "{ blend blend map _default }"},
    {"textures/editor/visportal", "areaportal"},
    {"textures/editor/aassolid", "qer_nocarve aassolid"},
    {"textures/editor/aasobstacle", "qer_nocarve aasobstacle"},
    {"textures/editor/volumegravity", "nonsolid", Profile::prey},
    {"fogs/*fog*", "fogLight { map _white }"},
    {"fogs/glare", "fogLight { map _white }"},
    {"lights/ambientlight*", "ambientLight { map _white }"},
});

}  // namespace

std::optional<Material> standard_material(std::string_view name, Profile profile) {
  for (const Standard& standard : standards) {
    if (standard.only_in.value_or(profile) != profile || !base::matches_glob(name, standard.pattern)) continue;
    Material material{{std::string(name)}, MaterialSource::standard};
    const base::SourceText source(base::Bytes(standard.keywords), "");
    parse({source, source.text(), profile}, material);
    material.editor_image.clear();
    material.declaration = {};
    return material;
  }
  return std::nullopt;
}

}  // namespace d3map::assets
