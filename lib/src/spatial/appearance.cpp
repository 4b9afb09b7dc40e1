#include "spatial/appearance.hpp"

#include "assets/game.hpp"
#include "geometry/surfaces.hpp"
#include "geometry/texture_projection.hpp"
#include "scene/placement.hpp"
#include "spatial/model_surface.hpp"

namespace d3map::spatial {
namespace {

bool is_part_of_world(Entity entity) { return scene::is_worldspawn(entity) || scene::is_merged_into_world(entity); }

std::optional<std::string_view> spawn_value(const assets::Game& game, Entity entity, std::string_view key) {
  if (const auto own = entity.find(key)) return own;
  const assets::EntityClass* entity_class = game.entity_class(entity.classname());
  return entity_class == nullptr ? std::nullopt : entity_class->find(key);
}

/// Null unless the entity shows a model whose size is known.
const assets::Model* model_of(const assets::Game* game, Entity entity) {
  if (game == nullptr || is_part_of_world(entity)) return nullptr;
  const std::string_view value = spawn_value(*game, entity, "model").value_or("");
  const assets::Model* model = value.empty() ? nullptr : game->model(value);
  return model == nullptr || model->bounds.empty() ? nullptr : model;
}

}  // namespace

Appearance::Appearance(const assets::Game* game)
    : game_(game),
      files_(game != nullptr && game->sources() != assets::GameSources{game->profile()} ? game : nullptr) {}

Box Appearance::bounds(Entity entity, const Transform& placement) const {
  if (const assets::Model* model = model_of(files_, entity)) return placement(model->bounds);
  if (!entity.find("origin") || is_part_of_world(entity)) return {};
  const assets::EntityClass* entity_class = files_ == nullptr ? nullptr : files_->entity_class(entity.classname());
  const Box box = (entity_class == nullptr ? std::nullopt : entity_class->editor_box()).value_or(Box{Vec3(0), Vec3(0)});
  return {box.min + placement.origin, box.max + placement.origin};
}

void Appearance::meshes(Entity entity, const Transform& placement, const Viewable::MeshVisitor& visit) const {
  const assets::Model* model = model_of(files_, entity);
  if (model == nullptr) return;
  std::string_view skin = spawn_value(*files_, entity, "skin").value_or("");
  if (skin.empty()) skin = model->skin;
  for (const assets::Surface& surface : model->surfaces)
    if (!surface.triangles.empty()) visit(to_surface(surface, files_->skinned(surface.material, skin).name), placement);
}

std::size_t Appearance::triangle_count(Entity entity) const {
  const assets::Model* model = model_of(files_, entity);
  return model == nullptr ? 0 : model->triangle_count();
}

Vec2 Appearance::image_size(std::string_view material) const {
  const auto size = files_ == nullptr ? std::nullopt : files_->editor_image_size(material);
  return size ? Vec2(size->width, size->height) : geometry::fallback_image_size;
}

}  // namespace d3map::spatial
