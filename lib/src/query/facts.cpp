#include "query/facts.hpp"

#include <algorithm>

#include "assets/game.hpp"
#include "base/text.hpp"
#include "d3map/scene.hpp"
#include "format/sidecar.hpp"
#include "format/translation.hpp"
#include "level/sources.hpp"
#include "scene/placement.hpp"
#include "scene/storage.hpp"
#include "sight/sight.hpp"
#include "world/locations.hpp"

namespace d3map::query {

Box extent_of(const LevelState& level, Node node) {
  const std::optional<Entity> entity = node.as<Entity>();
  if (entity && scene::is_worldspawn(*entity)) return {};
  if (!entity || entity->child_count() > 0) return level.scene().bounds(node);
  return entity->find("origin") ? Box{scene::origin_of(*entity), scene::origin_of(*entity)} : Box();
}

std::optional<Vec3> position_of(const LevelState& level, Node node) {
  if (const std::optional<Entity> entity = node.as<Entity>(); entity && entity->find("origin"))
    return scene::origin_of(*entity);
  const Box extent = extent_of(level, node);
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

Layers::Layers(const LevelState& level) {
  if (format::notation_of(level.map()) != format::Notation::text) {
    data_ = **format::read_editor_data(level.map(), {});
    return;
  }
  const Result<std::optional<level::SideFile>> file = level::read_side_file(level.source());
  const Error absent{"it has no layers: no .darkradiant file lies beside it", level.map().path()};
  const Result<format::Sidecar> sidecar = !file    ? file.error()
                                          : !*file ? absent
                                                   : format::parse_sidecar((*file)->bytes.view(), (*file)->path);
  if (!sidecar)
    status_ = sidecar.error();
  else if (const std::optional<Error> misfit = format::misfit(*sidecar, level.map()))
    status_ = *misfit;
  else
    data_ = format::editor_data(*sidecar, level.map());
}

std::vector<std::string_view> Layers::of(Node node) const {
  std::vector<std::string_view> names;
  for (const format::EditorId layer : data_.of(node).layers)
    if (const std::string_view name = data_.layer_name(layer); !name.empty()) names.push_back(name);
  return names;
}

Areas::Areas(const LevelState& level) : level_(level), world_(level.world()) {
  for (const std::optional<Entity>& location : world::find_locations(world_).of_areas)
    locations_.push_back(location ? world::location_name(*location) : "");
}

Status Areas::status() const {
  if (world_.sealed()) return success;
  return Error{.message = "it has no areas, as it is not sealed: d3lint says why", .path = level_.map().path()};
}

std::vector<world::AreaId> Areas::of(Node node) const {
  const Box extent = extent_of(level_, node);
  if (extent.empty()) return {};
  if (extent.min != extent.max) return world_.areas_touching(extent);
  // A prop's origin is often a little within the floor or the wall.
  const std::optional<world::AreaId> area = world_.area_at(extent.min);
  return area ? std::vector{*area} : world_.areas_touching(extent.grown(4));
}

Seen::Seen(const LevelState& level) : level_(level), sight_(level::sight_of(level)) {}

Status Seen::status() const {
  if (sight_ == nullptr) return level_.fits(level::Detail::triangles);
  if (sight_->is_known()) return success;
  return Error{std::string(sight::describe(sight_->reach().state())), level_.map().path()};
}

}  // namespace d3map::query
