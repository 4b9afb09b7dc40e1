#pragma once

#include "format/output.hpp"
#include "mesh/image_store.hpp"
#include "mesh/look.hpp"
#include "mesh/mesh_model.hpp"

namespace d3map::mesh {

struct DressedMaterial {
  Look look;
  /// Into Textures::images, by Slot.
  std::array<std::optional<std::size_t>, slot_count> images;

  std::optional<std::size_t> image(Slot slot) const { return images[static_cast<std::size_t>(slot)]; }
};

struct Textures {
  /// PNG files, in one piece each.
  std::vector<format::OutputPart> images;
  /// As MeshModel::materials. Empty if no textures were asked for.
  std::vector<DressedMaterial> materials;
  /// The images stay files of their own, whatever the container.
  bool shared = false;

  std::optional<std::size_t> of(std::size_t material, Slot slot = Slot::color) const {
    return material < materials.size() ? materials[material].image(slot) : std::nullopt;
  }
};

struct TextureOptions {
  /// From the folder of the output.
  std::filesystem::path folder;
  /// Other maps write there too, so each file is named after its content.
  bool shared = false;
  /// Just each material's diffuse image, else its editor image.
  bool only_color = false;
  bool decals_lifted = false;
};

Textures load_textures(const MeshModel& model, const assets::Game& game, const TextureOptions& options,
                       ImageStore& store, format::Remarks& remarks);

/// The editor image of each material on the map's faces and patches, under the material's name below `folder`. That is
/// where editors and importers for Quake look.
std::vector<format::OutputPart> editor_images(const Map& map, const assets::Game& game,
                                              const std::filesystem::path& folder, ImageStore& store,
                                              format::Remarks& remarks);

}  // namespace d3map::mesh
