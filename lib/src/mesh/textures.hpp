#pragma once

#include "format/output.hpp"
#include "mesh/mesh_model.hpp"

namespace d3map::mesh {

struct Textures {
  /// PNG files, in one piece each.
  std::vector<format::OutputPart> images;
  /// Into `images`, by material. Empty if no textures were asked for.
  std::vector<std::optional<std::size_t>> of_materials;

  std::optional<std::size_t> of(std::size_t material) const {
    return material < of_materials.size() ? of_materials[material] : std::nullopt;
  }
};

/// The materials' diffuse images, else their editor images, with names within `folder`.
Textures load_textures(const MeshModel& model, const assets::Game& game, const std::filesystem::path& folder,
                       format::Remarks& remarks);

}  // namespace d3map::mesh
