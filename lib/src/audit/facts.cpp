#include "audit/facts.hpp"

#include <algorithm>

#include "assets/game.hpp"
#include "base/text.hpp"
#include "d3map/scene.hpp"
#include "format/sidecar.hpp"
#include "format/translation.hpp"
#include "lint/rules/shared_world.hpp"
#include "scene/placement.hpp"
#include "scene/storage.hpp"
#include "world/locations.hpp"

namespace d3map::audit {

Box extent_of(const lint::Context& context, Node node) {
  const std::optional<Entity> entity = node.as<Entity>();
  if (entity && scene::is_worldspawn(*entity)) return {};
  if (!entity || entity->child_count() > 0) return context.scene().bounds(node);
  return entity->find("origin") ? Box{scene::origin_of(*entity), scene::origin_of(*entity)} : Box();
}

std::optional<Vec3> position_of(const lint::Context& context, Node node) {
  if (const std::optional<Entity> entity = node.as<Entity>(); entity && entity->find("origin"))
    return scene::origin_of(*entity);
  const Box extent = extent_of(context, node);
  return extent.empty() ? std::nullopt : std::optional(extent.center());
}

std::vector<std::string_view> materials_of(Node node) {
  std::vector<std::string_view> names;
  const auto add = [&](Primitive primitive) {
    const scene::PrimitiveRecord& record = scene::record(primitive);
    for (std::size_t part = 0; part < record.part_count; ++part)
      if (names.empty() || names.back() != record.material(part)) names.push_back(record.material(part));
  };
  if (const std::optional<Primitive> primitive = node.as<Primitive>()) add(*primitive);
  for (const Primitive primitive : Children<Primitive>(node)) add(primitive);
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

namespace {

/// A map in a pk4 has its side file there, among the mission's files.
Result<std::optional<format::Sidecar>> sidecar_of(const lint::Context& context) {
  const std::string& path = context.map().path();
  const std::size_t archive_end = base::to_lower(path).rfind(".pk4/");
  if (!context.subject().file.empty() || archive_end == std::string::npos)
    return format::read_sidecar(context.subject().file);
  const assets::GameFile* file = context.game().file(std::filesystem::path(path.substr(archive_end + 5))
                                                         .replace_extension(format::sidecar_extension)
                                                         .generic_string());
  if (file == nullptr || !file->in_mission) return std::optional<format::Sidecar>();
  const Result<base::Bytes> bytes = context.game().read(*file);
  Result<format::Sidecar> sidecar = bytes ? format::parse_sidecar(bytes->view(), file->location) : bytes.error();
  if (!sidecar) return sidecar.error();
  return std::optional(std::move(*sidecar));
}

}  // namespace

Layers::Layers(const lint::Context& context) {
  if (format::notation_of(context.map()) != format::Notation::text) {
    data_ = **format::read_editor_data(context.map(), {});
    return;
  }
  const Result<std::optional<format::Sidecar>> sidecar = sidecar_of(context);
  if (!sidecar)
    status_ = sidecar.error();
  else if (!*sidecar)
    status_ = Error{.message = "it has no layers: no .darkradiant file lies beside it", .path = context.map().path()};
  else if (const std::optional<Error> misfit = format::misfit(**sidecar, context.map()))
    status_ = *misfit;
  else
    data_ = format::editor_data(**sidecar, context.map());
}

std::vector<std::string_view> Layers::of(Node node) const {
  std::vector<std::string_view> names;
  for (const format::EditorId layer : data_.of(node).layers)
    if (const std::string_view name = data_.layer_name(layer); !name.empty()) names.push_back(name);
  return names;
}

Areas::Areas(const lint::Context& context) : context_(context), world_(lint::world_of(context)) {
  for (const std::optional<Entity>& location : world::find_locations(world_).of_areas)
    locations_.push_back(location ? world::location_name(*location) : "");
}

Status Areas::status() const {
  if (world_.sealed()) return success;
  return Error{.message = "it has no areas, as it is not sealed: d3lint says why", .path = context_.map().path()};
}

std::vector<world::AreaId> Areas::of(Node node) const {
  const Box extent = extent_of(context_, node);
  if (extent.empty()) return {};
  if (extent.min != extent.max) return world_.areas_touching(extent);
  // A prop's origin is often a little within the floor or the wall.
  const std::optional<world::AreaId> area = world_.area_at(extent.min);
  return area ? std::vector{*area} : world_.areas_touching(extent.grown(4));
}

}  // namespace d3map::audit
