// What a material draws when a level starts, stage by stage. Only exports need this much of it.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "assets/declarations.hpp"
#include "mesh/image_program.hpp"

namespace d3map::mesh {

enum class StageBlend {
  diffuse,
  bump,
  specular,
  /// RBDOOM's roughness, metalness and occlusion.
  rmao,
  /// The rest are not lit.
  replace,
  add,
  /// By its alpha.
  mix,
  filter,
  /// It draws no colour, and may be there for its alpha test.
  none,
  other,
};

/// How an image lies on a surface: uv * scale + offset.
struct Mapping {
  Vec2 scale{1};
  Vec2 offset{0};
  bool clamped = false;
  friend bool operator==(const Mapping&, const Mapping&) = default;
};

struct MaterialStage {
  StageBlend blend = StageBlend::replace;
  /// Unknown for a cube map, a video, a program or a view of the scene.
  ImageProgram image;
  Rgba color{1};
  Mapping mapping;
  std::optional<double> alpha_test;
  bool moves = false;
  bool tinted = false;
  /// Its image is turned or sheared, which `mapping` leaves out.
  bool turned = false;
  /// It shows only where a model's vertex colours are dark.
  bool inverse_vertex_color = false;
};

struct MaterialStages {
  /// Without those whose condition is false at first, such as a frob highlight.
  std::vector<MaterialStage> stages;
  bool deformed = false;
  bool has_gui = false;
  /// Where a model has surfaces of such a material, only those collide.
  bool is_collision = false;
};

/// For a material without a declaration to read, they follow from its diffuse image.
MaterialStages stages_of(const assets::Material& material);
/// From a declaration's text after its `{`.
MaterialStages read_stages(std::string_view body);

}  // namespace d3map::mesh
