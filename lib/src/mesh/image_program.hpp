// How an image is made of files: by the engine's image programs, and by the steps that turn the result into glTF's.
#pragma once

#include <glm/ext/vector_double4.hpp>
#include <memory>
#include <string>
#include <vector>

#include "assets/lexer.hpp"
#include "base/function_ref.hpp"
#include "mesh/png.hpp"

namespace d3map::mesh {

using Rgba = glm::dvec4;

/// The number of an image or a colour, raised to this, is its light.
inline constexpr double display_gamma = 2.2;

enum class ImageStep {
  file,
  /// One pixel of the colour `numbers`.
  plain,
  /// What only the running game can make.
  unknown,

  heightmap,
  add_normals,
  smooth_normals,
  add,
  scale,
  invert_alpha,
  invert_color,
  invert_green,
  make_intensity,
  make_alpha,
  combine,

  multiply,
  weigh_by_alpha,
  /// The colour of the first input and the alpha of the second.
  with_alpha,
  /// The engine's normals have Y down the image, and glTF's have it up.
  gltf_normals,
  /// From a specular map: the brighter, the smoother.
  roughness,
  /// From RBDOOM's roughness, metalness and occlusion to glTF's order.
  gltf_rmao,
  /// The colour and alpha whose blending comes nearest to adding the image, or to multiplying by it.
  glow,
  shade,
};

struct ImageProgram {
  ImageStep step = ImageStep::unknown;
  /// Of a file, for Game::image_file().
  std::string name;
  std::vector<ImageProgram> inputs;
  Rgba numbers{1};

  /// Whether no part of it is unknown.
  bool is_known() const;
  /// The name of its first file, if it has one.
  std::string_view first_file() const;
};

ImageProgram applied(ImageStep step, std::vector<ImageProgram> inputs, const Rgba& numbers = Rgba(1));
ImageProgram image_named(std::string_view name);

/// Reads a name, or an expression such as `addnormals(a, heightmap(b, 4))`. Never takes a brace.
ImageProgram read_image_program(assets::Lexer& lexer);

/// Null if `load` gives null for one of its files, or if a part is unknown.
std::shared_ptr<const Image> run_image_program(
    const ImageProgram& program, base::FunctionRef<std::shared_ptr<const Image>(std::string_view name)> load);

}  // namespace d3map::mesh
