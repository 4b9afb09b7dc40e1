#include "format/dialect.hpp"

#include <algorithm>
#include <array>

#include "base/profile_facts.hpp"
#include "scene/primitive_text.hpp"

namespace d3map::format {
namespace {

constexpr std::array<std::string_view, 6> dialect_names{"doom3", "quake4", "bfg", "valve", "quake3", "trenchbroom"};

}  // namespace

std::string_view to_string(Dialect dialect) { return dialect_names.at(static_cast<std::size_t>(dialect)); }

std::optional<Dialect> dialect_named(std::string_view name) {
  const auto index = std::ranges::find(dialect_names, name) - dialect_names.begin();
  return index == std::ssize(dialect_names) ? std::nullopt : std::optional(static_cast<Dialect>(index));
}

bool has_trenchbroom_header(std::string_view text) {
  return text.substr(0, 256).find("// Format: Quake3 (Valve)") != std::string_view::npos;
}

Dialect dialect_of(const Map& map) {
  const scene::Storage& storage = scene::Access::storage(map);
  if (storage.valve_flavour)
    return has_trenchbroom_header(storage.source->text()) ? Dialect::trenchbroom : Dialect::valve;
  if (map.version().value_or(1) < 2) return Dialect::quake3;
  if (*map.version() < 3) return Dialect::doom3;
  if (std::ranges::any_of(storage.primitives, [](const scene::PrimitiveRecord& primitive) {
        return primitive.syntax == scene::Syntax::mesh || primitive.syntax == scene::Syntax::brush_valve;
      }))
    return Dialect::bfg;
  for (const Entity entity : map.entities())
    for (const Brush brush : entity.brushes())
      if (brush.face_count() > 0) return scene::face_flags(brush.face(0)).empty() ? Dialect::quake4 : Dialect::bfg;
  return facts::version_3_has_face_flags(map.profile()) ? Dialect::bfg : Dialect::quake4;
}

}  // namespace d3map::format
