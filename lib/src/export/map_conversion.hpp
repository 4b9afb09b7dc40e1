#pragma once

#include <optional>

#include "export/entity_conversion.hpp"
#include "export/output.hpp"

namespace d3map::exporting {

struct PrintOptions {
  format::NodeComments comments = format::NodeComments::numbered;
  /// In pixels, for images that the game does not have.
  std::optional<Vec2> texture_size;
};

/// Prints the map anew. Afterwards its graph has the nodes of the output, and is good for nothing but
/// remapping the side file.
void convert_map(Map& map, const assets::Game& game, const format::EditorData& editor, const MapForm& form,
                 const PrintOptions& options, Remarks& remarks, Output& output);

}  // namespace d3map::exporting
