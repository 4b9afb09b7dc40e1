#include "format/profile_guess.hpp"

#include <algorithm>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "scene/storage.hpp"

namespace d3map::format {
namespace {

struct Telltale {
  std::string_view prefix;
  Profile profile;
};

constexpr std::array classes{
    Telltale{"atdm:", Profile::darkmod},       Telltale{"env_probe", Profile::bfg},
    Telltale{"object_portal", Profile::prey},  Telltale{"object_glowportal", Profile::prey},
    Telltale{"volume_gravity", Profile::prey},
};

std::optional<ProfileGuess> from_dialect(const Map& map, std::span<const Quirk> quirks) {
  const scene::Storage& storage = scene::Access::storage(map);
  const auto has = [&](QuirkKind kind) {
    return std::any_of(quirks.begin(), quirks.end(), [&](const Quirk& quirk) { return quirk.kind == kind; });
  };
  if (storage.valve_flavour || has(QuirkKind::valve_faces) || has(QuirkKind::mesh))
    return ProfileGuess{Profile::bfg, "its Valve 220 faces or meshes"};
  if (map.version().value_or(1) < 3) return std::nullopt;
  if (has(QuirkKind::face_flags)) return ProfileGuess{Profile::bfg, "Version 3 with face flags"};
  if (storage.primitives.empty())
    return ProfileGuess{Profile::bfg, "Version 3 without primitives, like an entity overlay"};
  return ProfileGuess{Profile::quake4, "Version 3 without face flags"};
}

}  // namespace

ProfileGuess guess_profile(const Map& map, std::span<const Quirk> quirks) {
  if (std::optional<ProfileGuess> guess = from_dialect(map, quirks)) return *guess;
  for (const Entity entity : map.entities()) {
    const std::string_view classname = entity.classname();
    for (const Telltale& telltale : classes)
      if (base::starts_ignoring_case(classname, telltale.prefix))
        return {telltale.profile, "the class " + base::in_quotes(classname)};
    if (const std::string_view model = entity.value("model"); base::starts_ignoring_case(model, "models/darkmod/"))
      return {Profile::darkmod, "the model " + base::in_quotes(model)};
  }
  for (const scene::PrimitiveRecord& primitive : scene::Access::storage(map).primitives)
    for (std::size_t part = 0; part < primitive.part_count; ++part)
      if (primitive.material(part).starts_with("textures/darkmod/"))
        return {Profile::darkmod, "the material " + base::in_quotes(primitive.material(part))};
  return {};
}

}  // namespace d3map::format
