#include "assets/declaration_index.hpp"

#include <algorithm>
#include <array>

#include "assets/catalog.hpp"
#include "assets/limits.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"

namespace d3map::assets {
namespace {

struct DeclarationFolder {
  std::string_view name;
  std::string_view extension;
  DeclarationType usual_type;
};

constexpr auto declaration_folders = std::to_array<DeclarationFolder>({{"materials", ".mtr", DeclarationType::material},
                                                                       {"skins", ".skin", DeclarationType::skin},
                                                                       {"sound", ".sndshd", DeclarationType::sound},
                                                                       {"def", ".def", DeclarationType::entity_class},
                                                                       {"fx", ".fx", DeclarationType::other},
                                                                       {"particles", ".prt", DeclarationType::particle},
                                                                       {"af", ".af", DeclarationType::other}});

std::vector<const GameFile*> files_to_read(const SearchPath& search_path, const DeclarationFolder& folder,
                                           Profile profile) {
  // Doom 3 and its descendants do not look into subfolders. Quake 4 does, and Prey gets the benefit of the doubt.
  const bool flat = profile != Profile::quake4 && profile != Profile::prey;
  std::vector<const GameFile*> files = search_path.below(folder.name);
  std::erase_if(files, [&](const GameFile* file) {
    return !base::ends_ignoring_case(file->path, folder.extension) || (flat && std::ranges::count(file->path, '/') > 1);
  });
  if (profile == Profile::darkmod)
    std::ranges::stable_sort(files, {}, [&](const GameFile* file) { return search_path.layer_of(*file); });
  return files;
}

}  // namespace

DeclarationIndex::DeclarationIndex(const SearchPath& search_path, const Catalog* catalog, Profile profile) {
  std::vector<DeclarationType> usual_types;
  std::uintmax_t total_size = 0;
  for (const DeclarationFolder& folder : declaration_folders) {
    for (const GameFile* file : files_to_read(search_path, folder, profile)) {
      const std::uintmax_t size = search_path.size_of(*file);
      if (size > limits::declaration_bytes - total_size) {
        warnings_.push_back({.message = "not read: the declaration files together pass the limit of " +
                                        std::to_string(limits::declaration_bytes >> 20) + " MiB",
                             .path = file->path});
        base_is_damaged_ |= file->in_base;
        continue;
      }
      total_size += size;
      files_.push_back(file);
      usual_types.push_back(folder.usual_type);
    }
  }

  sources_.resize(files_.size());
  std::vector<ScannedFile> scanned(files_.size());
  base::parallel_for(files_.size(), [&](std::size_t rank) {
    if (files_[rank]->location.empty()) return;
    Result<base::Bytes> bytes = search_path.read(*files_[rank]);
    if (!bytes) return scanned[rank].warnings.push_back(bytes.error());
    sources_[rank] = std::make_unique<base::SourceText>(*std::move(bytes), files_[rank]->path);
    scanned[rank] = scan_declarations(*sources_[rank], usual_types[rank], profile);
  });

  for (std::size_t rank = 0; rank < files_.size(); ++rank) {
    for (Declaration& declaration : scanned[rank].declarations) add(std::move(declaration), rank, profile);
    warnings_.insert(warnings_.end(), scanned[rank].warnings.begin(), scanned[rank].warnings.end());
    base_is_damaged_ |= files_[rank]->in_base && !sources_[rank] && !files_[rank]->location.empty();
  }
  if (catalog != nullptr) add(*catalog);
}

void DeclarationIndex::add(Declaration declaration, std::size_t rank, Profile profile) {
  const auto add_to = [&](auto& table) {
    table.add(*files_[rank], std::move(declaration.name), *files_[rank], rank,
              Body{*sources_[rank], declaration.body, profile});
  };
  switch (declaration.type) {
    case DeclarationType::entity_class: return add_to(table_to_fill<ClassDef>());
    case DeclarationType::material: return add_to(table_to_fill<Material>());
    case DeclarationType::model_def: return add_to(table_to_fill<ModelDef>());
    case DeclarationType::skin: return add_to(table_to_fill<Skin>());
    case DeclarationType::sound: return add_to(table_to_fill<Sound>());
    case DeclarationType::particle: return add_to(table_to_fill<Particle>());
    case DeclarationType::other: return;
  }
}

void DeclarationIndex::add(const Catalog& catalog) {
  // What the catalog has from a file that is now hidden by another of the same path is gone.
  std::unordered_map<std::string_view, std::size_t> ranks;
  for (std::size_t rank = 0; rank < files_.size(); ++rank)
    if (files_[rank]->location.empty()) ranks[files_[rank]->path] = rank;
  const auto add_all = [&]<typename T>(const std::vector<T>& declarations) {
    for (const T& declaration : declarations)
      if (const auto found = ranks.find(declaration.file); found != ranks.end())
        table_to_fill<T>().add(*files_[found->second], declaration, found->second);
  };
  add_all(catalog.classes);
  add_all(catalog.materials);
  add_all(catalog.model_defs);
  add_all(catalog.skins);
  add_all(catalog.sounds);
  add_all(catalog.particles);
}

}  // namespace d3map::assets
