#include "assets/declaration_index.hpp"

#include <algorithm>
#include <array>

#include "assets/catalog.hpp"
#include "assets/limits.hpp"
#include "base/parallel.hpp"
#include "base/profile_facts.hpp"
#include "base/text.hpp"

namespace d3map::assets {
namespace {

struct DeclarationFolder {
  std::string_view name;
  std::string_view extension;
  DeclarationType usual_type;
  facts::ByProfile<bool> is_read{true, true, true, true, true};
};

constexpr auto declaration_folders =
    std::to_array<DeclarationFolder>({{"materials", ".mtr", DeclarationType::material},
                                      {"skins", ".skin", DeclarationType::skin},
                                      {"sound", ".sndshd", DeclarationType::sound},
                                      {"def", ".def", DeclarationType::entity_class},
                                      {"fx", ".fx", DeclarationType::fx},
                                      {"particles", ".prt", DeclarationType::particle},
                                      {"af", ".af", DeclarationType::figure},
                                      {"newpdas", ".pda", DeclarationType::other, facts::has_doom3_classes},
                                      {"xdata", ".xd", DeclarationType::xdata, facts::has_missions},
                                      {"subtitles", ".subs", DeclarationType::subtitles, facts::has_missions}});

std::vector<const GameFile*> files_to_read(const SearchPath& search_path, const DeclarationFolder& folder,
                                           Profile profile) {
  if (!folder.is_read(profile)) return {};
  const bool flat = !facts::reads_declaration_subfolders(profile);
  std::vector<const GameFile*> files = search_path.below(folder.name);
  std::erase_if(files, [&](const GameFile* file) {
    return !base::ends_ignoring_case(file->path, folder.extension) || (flat && std::ranges::count(file->path, '/') > 1);
  });
  if (facts::reads_mission_declarations_first(profile))
    std::ranges::stable_sort(files, {}, [&](const GameFile* file) { return search_path.layer_of(*file); });
  return files;
}

/// What is left of a limit on all declaration files together.
class Allowance {
 public:
  Allowance(std::uintmax_t limit, std::string name) : left_(limit), name_(std::move(name)) {}
  Allowance(std::uintmax_t limit, const char* things) : Allowance(limit, std::to_string(limit) + " " + things) {}

  /// Takes nothing, and says why, if that much is not left.
  std::optional<std::string> take(std::uintmax_t amount) {
    if (amount > left_) return "the declaration files together pass the limit of " + name_;
    left_ -= amount;
    return std::nullopt;
  }

 private:
  std::uintmax_t left_;
  std::string name_;
};

}  // namespace

DeclarationIndex::DeclarationIndex(const SearchPath& search_path, const Catalog* catalog, Profile profile) {
  std::vector<DeclarationType> usual_types;
  Allowance bytes(limits::declaration_bytes, std::to_string(limits::declaration_bytes >> 20) + " MiB");
  for (const DeclarationFolder& folder : declaration_folders) {
    for (const GameFile* file : files_to_read(search_path, folder, profile)) {
      const std::uintmax_t size = search_path.size_of(*file);
      if (file->path.size() > limits::declaration_path) {
        leave_out(*file, "its path is longer than " + std::to_string(limits::declaration_path) + " bytes");
      } else if (const auto refusal = bytes.take(size > limits::asset_bytes ? 0 : size)) {
        leave_out(*file, *refusal);
      } else {
        files_.push_back(file);
        usual_types.push_back(folder.usual_type);
      }
    }
  }
  read_files(search_path, usual_types, profile);
  if (catalog != nullptr) add(*catalog);
}

void DeclarationIndex::leave_out(const GameFile& file, const std::string& reason) {
  warnings_.push_back({.message = "not read: " + reason, .path = file.path});
  base_is_damaged_ |= file.in_base;
}

void DeclarationIndex::read_files(const SearchPath& search_path, std::span<const DeclarationType> usual_types,
                                  Profile profile) {
  if (files_.empty()) return;
  sources_.resize(files_.size());
  Allowance words(limits::declaration_words, "words"), declarations(limits::declarations, "declarations");
  const auto keep = [&](std::size_t rank, ScannedFile& scanned) {
    std::optional<std::string> refusal = words.take(scanned.words);
    if (!refusal) refusal = declarations.take(scanned.declarations.size());
    if (refusal) {
      sources_[rank].reset();
      return leave_out(*files_[rank], *refusal);
    }
    for (Declaration& declaration : scanned.declarations) add(std::move(declaration), rank, profile);
    warnings_.insert(warnings_.end(), scanned.warnings.begin(), scanned.warnings.end());
    base_is_damaged_ |= files_[rank]->in_base && !sources_[rank];
  };
  base::parallel_in_order(files_.size(), [&](std::size_t rank) -> std::function<void()> {
    if (files_[rank]->location.empty()) return [] {};
    ScannedFile scanned;
    if (Result<base::Bytes> bytes = search_path.read(*files_[rank])) {
      sources_[rank] = std::make_unique<base::SourceText>(*std::move(bytes), files_[rank]->path);
      scanned = scan_declarations(*sources_[rank], usual_types[rank], profile);
    } else {
      scanned.warnings.push_back(bytes.error());
    }
    return [&keep, rank, scanned = std::move(scanned)]() mutable { keep(rank, scanned); };
  });
}

template <typename Self, typename Visit>
decltype(auto) DeclarationIndex::with_table(Self& self, DeclarationType type, const Visit& visit) {
  switch (type) {
    case DeclarationType::entity_class: return visit(std::get<DeclarationTable<ClassDef>>(self.tables_));
    case DeclarationType::material: return visit(std::get<DeclarationTable<Material>>(self.tables_));
    case DeclarationType::model_def: return visit(std::get<DeclarationTable<ModelDef>>(self.tables_));
    case DeclarationType::skin: return visit(std::get<DeclarationTable<Skin>>(self.tables_));
    case DeclarationType::sound: return visit(std::get<DeclarationTable<Sound>>(self.tables_));
    case DeclarationType::particle: return visit(std::get<DeclarationTable<Particle>>(self.tables_));
    default: return visit(self.plain_tables_[plain_index(type)]);
  }
}

const Declared* DeclarationIndex::find(DeclarationType type, const std::string& name) const {
  return with_table(*this, type, [&](const auto& table) -> const Declared* { return table.find_entry(name); });
}

std::vector<std::string> DeclarationIndex::names(DeclarationType type) const {
  return with_table(*this, type, [](const auto& table) { return table.names(); });
}

void DeclarationIndex::add(Declaration declaration, std::size_t rank, Profile profile) {
  const DeclarationType type = declaration.type;
  const Declared place{type, {}, files_[rank], Body{*sources_[rank], declaration.body, profile, type}, declaration.at};
  with_table(*this, type, [&](auto& table) {
    const Declared& added = table.add(place, rank, std::move(declaration.name));
    if (added.file->in_mission) of_mission_.push_back(&added);
  });
}

void DeclarationIndex::add(const Catalog& catalog) {
  // What the catalog has from a file that is now hidden by another of the same path is gone.
  std::unordered_map<std::string_view, std::size_t> ranks;
  for (std::size_t rank = 0; rank < files_.size(); ++rank)
    if (files_[rank]->location.empty()) ranks[files_[rank]->path] = rank;
  const auto add_all = [&]<typename T>(DeclarationTable<T>& table, DeclarationType type, const std::vector<T>& list) {
    for (const T& declaration : list)
      if (const auto found = ranks.find(declaration.file); found != ranks.end())
        table.add(Declared{type, {}, files_[found->second]}, found->second, &declaration);
  };
  const auto add_typed = [&]<typename T>(DeclarationType type, const std::vector<T>& list) {
    add_all(std::get<DeclarationTable<T>>(tables_), type, list);
  };
  add_typed(DeclarationType::entity_class, catalog.classes);
  add_typed(DeclarationType::material, catalog.materials);
  add_typed(DeclarationType::model_def, catalog.model_defs);
  add_typed(DeclarationType::skin, catalog.skins);
  add_typed(DeclarationType::sound, catalog.sounds);
  add_typed(DeclarationType::particle, catalog.particles);
  for (const PlainList& list : plain_lists)
    add_all(plain_tables_[plain_index(list.type)], list.type, catalog.*list.member);
}

}  // namespace d3map::assets
