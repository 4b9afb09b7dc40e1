#pragma once

#include <optional>
#include <string>
#include <vector>

#include "export/entity_conversion.hpp"

namespace d3map::exporting {

struct PrintOptions {
  format::NodeComments comments = format::NodeComments::numbered;
  /// In pixels, for images that the game does not have.
  std::optional<Vec2> texture_size;
};

/// The map printed anew, in pieces. Afterwards its graph has the nodes of the output, and is good for nothing but
/// remapping the side file.
std::vector<std::string> convert_map(Map& map, const assets::Game& game, const format::EditorData& editor,
                                     const MapForm& form, const PrintOptions& options, Remarks& remarks);

}  // namespace d3map::exporting
