// The models that the 3D view shows: each once, however many entities use it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "level/level_state.hpp"

namespace d3map::report {

struct ModelMesh {
  /// In the model's own space.
  Box bounds;
  /// PackedNumbers: the count of points, the points in fine steps, then three indices for each triangle. Points and
  /// indices are changes from the one before. Empty where only a catalog knows the model.
  std::string text;
};

struct ModelMeshes {
  std::vector<ModelMesh> meshes;
  /// By entity, into `meshes`.
  std::vector<std::optional<std::size_t>> of_entity;
  /// How many were made coarser, to keep the page small.
  std::size_t simplified = 0;
};

ModelMeshes model_meshes(const LevelState& level);

}  // namespace d3map::report
