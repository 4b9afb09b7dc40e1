#pragma once

#include <span>
#include <string>
#include <vector>

#include "scene/primitive_text.hpp"

namespace d3map::format {

/// Collects changes to a primitive's text and applies them together. Spacing, comments and numbers that keep their
/// value stay as they are. Numbers are in the file's spaces, not the entity's.
class PrimitiveEditor {
 public:
  explicit PrimitiveEditor(Primitive primitive) : primitive_(primitive), record_(scene::record(primitive)) {}

  /// Sets the next numbers that `reader` reads; scene/primitive_text.hpp has the readers.
  void set_numbers(scene::NumberReader& reader, std::span<const double> values);
  void set_vector(scene::NumberReader& reader, const Vec3& vector);
  /// The texture must be of the kind that the face has.
  void set_texture(std::size_t face, const FaceTexture& texture);
  /// `material` is the full name. Fails if the dialect implies `textures/` and the name does not start with it.
  Status set_material(std::size_t part, std::string_view material);
  void remove_face(std::size_t face);
  /// `part` must lie within the primitive's text. A change that overlaps an earlier or wider one is dropped.
  void replace(std::string_view part, std::string text);

  /// Fails, and changes nothing, if the result does not parse. The editor must not be used afterwards.
  Status apply(Map& map);

 private:
  struct Splice {
    std::string_view part;
    std::string text;
  };

  Primitive primitive_;
  scene::PrimitiveRecord record_;
  std::vector<Splice> splices_;
};

}  // namespace d3map::format
