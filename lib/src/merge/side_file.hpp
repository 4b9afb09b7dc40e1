#pragma once

#include <string>

#include "format/sidecar.hpp"

namespace d3map::merge {

/// A side file for the map that keeps the model's bytes in each block that says the same, and its unknown blocks.
std::string side_file_like(const format::Sidecar& model, const format::EditorData& data, const Map& map);

/// Whether the file, as it is, gives each node of the map the layers, groups and sets that `data` does.
bool describes(const format::Sidecar& file, const format::EditorData& data, const Map& map);

}  // namespace d3map::merge
