// A map as triangles, gathered from its viewables for the mesh writers.
#pragma once

#include <cstdint>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <limits>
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

/// Of a shape that is only there to collide.
inline constexpr std::size_t no_material = std::numeric_limits<std::size_t>::max();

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

/// The first four block, and the last two are volumes.
enum class BodyKind { solid, player_clip, monster_clip, moveable_clip, trigger, water };
std::string_view name_of(BodyKind kind);

struct Body {
  BodyKind kind = BodyKind::solid;
  /// Into MeshModel::shapes. That of a volume is convex.
  std::size_t shape = 0;
};

struct PlacedEntity {
  Entity entity;
  /// Into MeshModel::shapes. Entities that show the same model in the same skin share it.
  std::optional<std::size_t> shape;
  /// It turns, scales and moves, but never shears: a shear is worked into a shape of the entity's own.
  Transform placement;
  /// From the entity's local space to that of its shapes. It takes off the pivot, and holds any shear.
  Transform to_shape;
  /// The entity whose primitives it shows.
  std::optional<Entity> owner;
  std::vector<Body> bodies;
};

struct MeshModel {
  /// Every entity, in file order.
  std::vector<PlacedEntity> entities;
  /// None is empty.
  std::vector<Shape> shapes;
  std::vector<const assets::Material*> materials;
  bool has_collision = false;
};

enum class ToolMaterials { left_out, included };

struct MeshOptions {
  ToolMaterials tools = ToolMaterials::left_out;
  /// For images that the game does not have.
  std::optional<Vec2> texture_size;
  bool collision = false;
  /// Leaves out what HiddenFaces hides.
  bool visible_only = false;
  bool lifts_decals = false;
  /// Whether an entity with an origin brush is placed at that.
  bool at_pivots = false;
  /// Whether the materials' stages will be exported.
  bool dressed = false;
};

/// Some fifty times a large mission's. A few lines of patches or of repeated models can ask for any number.
inline constexpr std::size_t most_triangles = 25'000'000;

/// The game must outlive the result.
Result<MeshModel> build_mesh_model(const Map& map, const assets::Game& game, const MeshOptions& options,
                                   format::Remarks& remarks);

/// Its `name`, else its class and number.
std::string label_of(Entity entity);
/// A pale colour that tells the material from others where its image is not shown.
Vec3 stand_in_color(const assets::Material& material);

}  // namespace d3map::mesh
