#include "mesh/textures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/vector_text.hpp"
#include "format/dialect.hpp"
#include "format/primitive_data.hpp"
#include "geometry/shapes.hpp"

namespace d3map::mesh {
namespace {

constexpr std::array<std::string_view, slot_count> slot_endings{"", "_normal", "_specular", "_roughness", "_emission"};

/// A name that is safe on any file system, and cannot lead out of its folder.
std::string stem_for(const ImageProgram& program, std::size_t slot, const assets::Game& game) {
  constexpr std::size_t longest = 120;
  const assets::GameFile* file = game.image_file(program.first_file());
  std::string stem = file != nullptr ? base::canonical_name(file->path) : "plain";
  stem.erase(0, stem.size() - std::min(stem.size(), longest));
  std::ranges::replace_if(stem, [](char c) { return !base::is_letter(c) && !base::is_digit(c); }, '_');
  return stem.append(program.step == ImageStep::file ? "" : slot_endings[slot]);
}

/// FNV-1a, which is the same everywhere.
std::uint64_t hash_of_content(std::string_view bytes) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char c : bytes) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return hash;
}

/// For a material whose own colour cannot be shown.
std::optional<Look::Texture> stand_in_texture(const assets::Material& material, const assets::Game& game) {
  for (const std::string* image : {&material.diffuse_image, &material.editor_image, &material.name})
    if (!image->empty() && game.image_file(*image) != nullptr) return Look::Texture{image_named(*image)};
  return std::nullopt;
}

struct MadeMaterial {
  Look look;
  std::array<std::optional<std::string>, slot_count> pngs;
};

MadeMaterial make_material(const assets::Material& material, const assets::Game& game, bool only_color,
                           ImageStore& store) {
  MadeMaterial made{only_color ? Look() : look_of(material, stages_of(material))};
  Look& look = made.look;
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    if (!look.textures[slot]) continue;
    made.pngs[slot] = store.png(look.textures[slot]->program, game);
    if (!made.pngs[slot]) look.shortfalls.insert(Shortfall::missing_image);
  }
  if (!made.pngs[static_cast<std::size_t>(Slot::emission)]) look.emission = Vec3(0);
  if (made.pngs.front() || (look.emission != Vec3(0) && look.alpha == AlphaMode::opaque)) return made;

  // What is meant to be seen through must not become a slab.
  const bool is_unknown = material.source == assets::MaterialSource::unknown;
  if (is_unknown && base::matches_glob(material.name, "*decal*") && !only_color) look.alpha = AlphaMode::blend;
  const bool faint = look.alpha == AlphaMode::blend || (look.alpha == AlphaMode::mask && material.decal);
  look[Slot::color] = faint ? std::nullopt : stand_in_texture(material, game);
  if (look[Slot::color]) made.pngs.front() = store.png(look[Slot::color]->program, game);
  constexpr double faint_alpha = 0.1;
  look.color = {made.pngs.front() ? Vec3(1) : stand_in_color(material), faint ? faint_alpha : 1};
  if (faint) look.alpha = AlphaMode::blend;
  if (!made.pngs.front() && !look.shortfalls.contains(Shortfall::generated) && material.drawn)
    look.shortfalls.insert(Shortfall::missing_image);
  return made;
}

void note_tints(const MeshModel& model, std::vector<DressedMaterial>& materials) {
  std::vector<bool> seen(model.shapes.size());
  for (const PlacedEntity& placed : model.entities) {
    const std::optional<std::string_view> color = placed.entity.find("_color");
    if (!placed.shape || !color || base::parse_vector(*color) == Vec3(1) || seen[*placed.shape]) continue;
    seen[*placed.shape] = true;
    for (const Batch& batch : model.shapes[*placed.shape].batches)
      if (Look& look = materials[batch.material].look; look.tinted) look.shortfalls.insert(Shortfall::tint);
  }
}

void report_materials(std::string_view what, const std::vector<std::string_view>& names, format::Remarks& remarks) {
  if (!names.empty())
    remarks.add(format::Weight::loss, fmt::format("{}: {} ({})", what, names.size(), format::some_of(names)));
}

/// Whether the name can be a path below a folder on any system.
bool is_plain_path(std::string_view name) {
  const auto is_plain = [](char c) { return base::is_word_character(c) || c == '-' || c == '/' || c == '+'; };
  return !name.empty() && !name.starts_with('/') && !name.ends_with('/') && std::ranges::all_of(name, is_plain);
}

}  // namespace

Textures load_textures(const MeshModel& model, const assets::Game& game, const TextureOptions& options,
                       ImageStore& store, format::Remarks& remarks) {
  Textures textures{.shared = options.shared};
  std::map<std::uint64_t, std::size_t> by_content;
  std::map<std::string, int> taken;
  const auto add = [&](std::string png, const std::string& stem) {
    const std::uint64_t hash = hash_of_content(png);
    const auto [place, is_new] = by_content.try_emplace(hash, textures.images.size());
    if (!is_new) return place->second;
    const int uses = ++taken[stem];
    const std::string ending = options.shared ? fmt::format("-{:016x}", hash)
                               : uses > 1     ? fmt::format("-{}", uses)
                                              : "";
    format::OutputPart& image =
        textures.images.emplace_back(format::OutputPart{options.folder / (stem + ending + ".png")});
    image.pieces.push_back(std::move(png));
    image.keeps_existing = options.shared;
    return place->second;
  };
  base::parallel_in_order(model.materials.size(), [&](std::size_t index) -> std::function<void()> {
    const auto made =
        std::make_shared<MadeMaterial>(make_material(*model.materials[index], game, options.only_color, store));
    return [&, made] {
      DressedMaterial& dressed = textures.materials.emplace_back(DressedMaterial{made->look});
      for (std::size_t slot = 0; slot < slot_count; ++slot)
        if (made->pngs[slot] && made->look.textures[slot])
          dressed.images[slot] =
              add(std::move(*made->pngs[slot]), stem_for(made->look.textures[slot]->program, slot, game));
    };
  });

  note_tints(model, textures.materials);
  std::map<Shortfall, std::vector<std::string_view>> lacking;
  for (std::size_t index = 0; index < model.materials.size(); ++index)
    for (const Shortfall shortfall : textures.materials[index].look.shortfalls)
      lacking[shortfall].push_back(model.materials[index]->name);
  if (options.decals_lifted) lacking.erase(Shortfall::polygon_offset);
  for (const auto& [shortfall, names] : lacking) report_materials(describe(shortfall), names, remarks);
  return textures;
}

std::vector<format::OutputPart> editor_images(const Map& map, const assets::Game& game,
                                              const std::filesystem::path& folder, ImageStore& store,
                                              format::Remarks& remarks) {
  const geometry::Shapes shapes(map);
  const std::span<const std::string_view> names = shapes.materials();
  std::vector<std::optional<std::string>> pngs(names.size());
  const auto short_name = [&](std::size_t i) {
    return format::is_below_textures(names[i]) ? names[i].substr(format::implied_material_prefix.size())
                                               : std::string_view();
  };
  base::parallel_for(names.size(), [&](std::size_t i) {
    if (is_plain_path(short_name(i))) pngs[i] = store.png(image_named(game.material(names[i]).editor_image), game);
  });
  std::vector<format::OutputPart> images;
  std::vector<std::string_view> bare;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (pngs[i]) images.push_back({folder / (std::string(short_name(i)) + ".png"), {std::move(*pngs[i])}, true});
    if (!pngs[i] && game.material(names[i]).drawn) bare.push_back(names[i]);
  }
  report_materials("materials without an image, as it is missing or their name is no path below textures/", bare,
                   remarks);
  return images;
}

}  // namespace d3map::mesh
