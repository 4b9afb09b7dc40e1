#include "mesh/textures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "mesh/png.hpp"

namespace d3map::mesh {
namespace {

/// A name that is safe on any file system, and cannot lead out of its folder.
std::string file_name(std::string_view image, std::map<std::string, int>& taken) {
  constexpr std::size_t longest = 120;
  std::string stem = base::canonical_name(image);
  stem.erase(0, stem.size() - std::min(stem.size(), longest));
  std::ranges::replace_if(stem, [](char c) { return !base::is_letter(c) && !base::is_digit(c); }, '_');
  const int uses = ++taken[stem];
  return uses == 1 ? stem + ".png" : fmt::format("{}-{}.png", stem, uses);
}

}  // namespace

Textures load_textures(const MeshModel& model, const assets::Game& game, const std::filesystem::path& folder,
                       format::Remarks& remarks) {
  struct Image {
    const assets::GameFile* file;
    std::optional<std::string> png;
    std::optional<std::size_t> number;
  };
  std::vector<Image> images;
  std::map<const assets::GameFile*, std::size_t> places;
  std::vector<std::size_t> wanted;
  for (const assets::Material* material : model.materials) {
    const assets::GameFile* file = nullptr;
    for (const std::string* image : {&material->diffuse_image, &material->editor_image, &material->name})
      if (file == nullptr && !image->empty()) file = game.image_file(*image);
    wanted.push_back(places.try_emplace(file, images.size()).first->second);
    if (wanted.back() == images.size()) images.push_back({file});
  }
  base::parallel_for(images.size(), [&](std::size_t i) {
    if (images[i].file == nullptr) return;
    if (const Result<base::Bytes> bytes = game.read(*images[i].file)) images[i].png = to_png(bytes->view());
  });

  Textures textures;
  std::map<std::string, int> taken;
  for (Image& image : images) {
    if (!image.png) continue;
    image.number = textures.images.size();
    textures.images.push_back({folder / file_name(image.file->path, taken)});
    textures.images.back().pieces.push_back(std::move(*image.png));
  }
  std::vector<std::string_view> bare;
  for (std::size_t material = 0; material < wanted.size(); ++material) {
    textures.of_materials.push_back(images[wanted[material]].number);
    if (!textures.of(material)) bare.push_back(model.materials[material]->name);
  }
  if (!bare.empty())
    remarks.add(format::Weight::loss,
                fmt::format("materials without a texture, as their image is missing or unreadable: {} ({})",
                            bare.size(), format::some_of(bare)));
  return textures;
}

}  // namespace d3map::mesh
