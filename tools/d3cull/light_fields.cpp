#include "d3cull/light_fields.hpp"

#include <nlohmann/json.hpp>

#include "base/json.hpp"

namespace d3map::tools {

std::string light_name(const spatial::Light& light) {
  return light.entity.name().empty() ? "entity " + std::to_string(light.entity.index())
                                     : std::string(light.entity.name());
}

base::Json light_json(const measure::LightCost& cost) {
  const spatial::Light& light = *cost.light;
  const auto or_null = [](std::string_view text) { return text.empty() ? base::Json() : base::Json(text); };
  return {{"entity", light.entity.index()},
          {"name", or_null(light.entity.name())},
          {"attachment", or_null(light.attachment)},
          {"kind", spatial::light_kind_name(light.kind)},
          {"shape", to_string(light.shape)},
          {"material", light.material},
          {"shadows", light.casts_shadows},
          {"on", light.on},
          {"source", base::to_json(light.source)},
          {"bounds", base::to_json(light.volume.bounds)},
          {"surfaces", cost.surfaces},
          {"triangles", cost.triangles},
          {"shadow_triangles", cost.shadow_triangles},
          {"cost", cost.cost()}};
}

std::string light_traits(const spatial::Light& light) {
  std::string text(to_string(light.shape));
  if (light.kind != assets::LightKind::plain) text.append(", ").append(spatial::light_kind_name(light.kind));
  if (light.casts_shadows) text += ", shadows";
  if (!light.on) text += ", starts off";
  if (!light.attachment.empty()) text.append(", attached ").append(light.attachment);
  return text;
}

}  // namespace d3map::tools
