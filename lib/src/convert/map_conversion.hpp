#pragma once

#include <optional>

#include "convert/entity_conversion.hpp"
#include "format/output.hpp"

namespace d3map::convert {

struct PrintOptions {
  format::NodeComments comments = format::NodeComments::numbered;
  /// In pixels, for images that the game does not have.
  std::optional<Vec2> texture_size;
};

/// Prints the map anew. Afterwards its graph has the nodes of the output, and is good for nothing but
/// remapping the side file.
void convert_map(Map& map, const assets::Game& game, const format::EditorData& editor, const MapForm& form,
                 const PrintOptions& options, format::Remarks& remarks, format::Output& output);

}  // namespace d3map::convert
