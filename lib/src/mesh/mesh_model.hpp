// A map as triangles, gathered from its viewables for the mesh writers.
#pragma once

#include <cstdint>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <optional>
#include <string>
#include <vector>

#include "assets/game.hpp"
#include "format/remarks.hpp"

namespace d3map::mesh {

/// In the map's units and axes, local to the entity. `uv.y` runs down the image.
struct MeshVertex {
  glm::vec3 position;
  glm::vec3 normal;
  glm::vec2 uv;
};

/// There is at least one, and none is without area.
struct Triangles {
  std::vector<MeshVertex> vertices;
  /// Counter-clockwise seen from the front.
  std::vector<std::uint32_t> indices;
};

/// All that a shape has of one material.
struct Batch {
  /// Into MeshModel::materials.
  std::size_t material = 0;
  /// As the threads made them: joining them would double the memory.
  std::vector<Triangles> runs;
};

struct Shape {
  std::string name;
  std::vector<Batch> batches;
};

struct PlacedEntity {
  Entity entity;
  /// Into MeshModel::shapes. Entities that show the same model in the same skin share it.
  std::optional<std::size_t> shape;
  /// It turns, scales and moves, but never shears: a shear is worked into a shape of the entity's own.
  Transform placement;
};

struct MeshModel {
  /// Every entity, in file order.
  std::vector<PlacedEntity> entities;
  /// None is empty.
  std::vector<Shape> shapes;
  std::vector<const assets::Material*> materials;
};

enum class ToolMaterials { left_out, included };

/// Some fifty times a large mission's. A few lines of patches or of repeated models can ask for any number.
inline constexpr std::size_t most_triangles = 25'000'000;

/// The game must outlive the result. `texture_size` stands in for images that it does not have.
Result<MeshModel> build_mesh_model(const Map& map, const assets::Game& game, ToolMaterials tools,
                                   std::optional<Vec2> texture_size, format::Remarks& remarks);

/// Its `name`, else its class and number.
std::string label_of(Entity entity);
/// A pale colour that tells the material from others where its image is not shown.
Vec3 stand_in_color(const assets::Material& material);

}  // namespace d3map::mesh
