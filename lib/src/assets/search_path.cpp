#include "assets/search_path.hpp"

#include <algorithm>

#include "assets/catalog.hpp"
#include "assets/folders.hpp"
#include "assets/limits.hpp"
#include "base/encoding.hpp"
#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"

namespace d3map::assets {
namespace {

namespace fs = std::filesystem;

std::string_view top_folder_of(std::string_view key) {
  const std::size_t slash = key.find('/');
  return slash == std::string_view::npos ? std::string_view{} : key.substr(0, slash);
}

Result<base::Bytes> with_game_path(Result<base::Bytes> bytes, const GameFile& file) {
  if (bytes) return bytes;
  return Error{.message = bytes.error().message, .path = file.path};
}

}  // namespace

std::string file_key(std::string_view path) {
  std::string key = base::to_valid_utf8(base::to_lower(path));
  std::ranges::replace(key, '\\', '/');
  if (key.starts_with('/')) key.erase(0, 1);
  return key;
}

SearchPath::SearchPath(const GameSources& sources) {
  const auto is_mission = [&](const fs::path& folder) {
    std::error_code error;
    return fs::equivalent(folder, sources.mission, error);
  };
  std::size_t layer = 0;
  if (!sources.mission.empty() && std::ranges::none_of(sources.folders, is_mission))
    mount(sources.mission, {.layer = layer++, .in_mission = true});
  for (const fs::path& folder : std::vector(sources.folders.rbegin(), sources.folders.rend()))
    mount(folder, {.layer = layer++, .in_mission = is_mission(folder), .in_base = true});
  if (!sources.catalog) return;
  containers_.push_back({.layer = layer, .in_base = true});
  std::size_t index = 0;
  for (const CatalogFile& file : sources.catalog->files)
    offer({file.path, "", false, true, file.windows_only, containers_.size() - 1, index++});
}

void SearchPath::mount(const fs::path& root, const Container& traits) {
  std::error_code error;
  if (fs::is_regular_file(root, error)) return mount_archive(root, traits);
  if (!fs::is_directory(root, error)) {
    warnings_.push_back({.message = "there is no such game folder", .path = base::path_text(root)});
    return;
  }
  const std::size_t container = containers_.size();
  containers_.push_back({root, std::nullopt, traits.layer, traits.in_mission, traits.in_base});
  std::vector<FolderEntry> entries = list_folder(root);
  for (const FolderEntry& entry : entries) {
    // The Dark Mod mounts one mission at a time, never the folder that holds them all.
    if (entry.is_folder && entry.name != "fms")
      branches_[file_key(entry.name)].folders.emplace_back(container, entry.name);
    if (!entry.is_folder && !is_archive_path(entry.name)) offer(loose_file(container, entry.name));
  }
  std::ranges::reverse(entries);
  for (const FolderEntry& entry : entries)
    if (!entry.is_folder && is_archive_path(entry.name)) mount_archive(root / entry.name, traits);
}

void SearchPath::mount_archive(const fs::path& path, const Container& traits) {
  Result<Archive> opened = Archive::open(path);
  if (!opened) {
    warnings_.push_back(opened.error());
    base_is_damaged_ |= traits.in_base;
    return;
  }
  // The engine mounts an add-on only for the maps that ask for it, such as its own.
  const auto marks_addon = [](const Archive::Entry& entry) {
    return base::same_ignoring_case(entry.path, "addon.conf");
  };
  if (!traits.in_mission && std::ranges::any_of(opened->entries(), marks_addon)) return;

  containers_.push_back({{}, *std::move(opened), traits.layer, traits.in_mission, traits.in_base});
  const Archive& archive = *containers_.back().archive;
  std::size_t index = 0;
  for (const Archive::Entry& entry : archive.entries())
    offer({entry.path, archive.location(entry), traits.in_mission, traits.in_base, false, containers_.size() - 1,
           index++});
}

void SearchPath::offer(GameFile file) {
  branches_[std::string(top_folder_of(file_key(file.path)))].candidates.push_back(std::move(file));
}

GameFile SearchPath::loose_file(std::size_t container, std::string path) const {
  const Container& holder = containers_[container];
  const std::string_view folder = std::string_view(path).substr(0, path.rfind('/') + 1);
  const bool has_capitals = base::to_lower(folder) != folder;
  std::string location = holder.folder == "." ? path : base::path_text(holder.folder / path);
  return {std::move(path), std::move(location), holder.in_mission, holder.in_base, has_capitals, container};
}

void SearchPath::walk(std::size_t container, const std::string& top_folder, std::vector<GameFile>& found) const {
  std::map<fs::path, std::size_t> links_followed;
  for (std::deque<std::string> pending{top_folder}; !pending.empty(); pending.pop_front()) {
    const std::string& relative = pending.front();
    const fs::path folder = containers_[container].folder / relative;
    std::error_code error;
    if (fs::is_symlink(folder, error)) {
      const fs::path target = fs::canonical(folder, error), place = fs::canonical(folder.parent_path(), error);
      const bool leads_up = std::ranges::mismatch(target, place).in1 == target.end();
      if ((leads_up && relative != top_folder) || ++links_followed[target] > limits::links_to_a_folder) continue;
    }
    const bool may_descend = static_cast<std::size_t>(std::ranges::count(relative, '/')) < limits::folder_depth;
    for (const FolderEntry& entry : list_folder(folder)) {
      if (!entry.is_folder) found.push_back(loose_file(container, relative + "/" + entry.name));
      if (entry.is_folder && may_descend) pending.push_back(relative + "/" + entry.name);
    }
  }
}

const SearchPath::Branch& SearchPath::listed(Branch& branch) const {
  std::call_once(branch.listed, [&] {
    std::vector<GameFile> candidates = std::move(branch.candidates);
    for (const auto& [container, name] : branch.folders) walk(container, name, candidates);
    for (GameFile& candidate : candidates) {
      const auto [place, is_new] = branch.files.try_emplace(file_key(candidate.path));
      GameFile& winner = place->second;
      const bool in_base = winner.in_base || candidate.in_base;
      const bool windows_only = (is_new || winner.windows_only) && candidate.windows_only;
      const bool is_outside = winner.replaces || !candidate.in_mission || (!is_new && !winner.in_mission);
      if (is_new || candidate.container < winner.container) winner = std::move(candidate);
      winner.in_base = in_base;
      winner.replaces = is_outside && winner.in_mission;
      winner.windows_only = windows_only;
    }
  });
  return branch;
}

const GameFile* SearchPath::find(std::string_view path) const {
  if (path.find("..") != std::string_view::npos) return nullptr;
  const std::string key = file_key(path);
  const auto branch = branches_.find(top_folder_of(key));
  if (branch == branches_.end()) return nullptr;
  const auto& files = listed(branch->second).files;
  const auto found = files.find(key);
  return found == files.end() ? nullptr : &found->second;
}

std::vector<const GameFile*> SearchPath::below(std::string_view top_folder) const {
  std::vector<const GameFile*> files;
  if (const auto branch = branches_.find(top_folder); branch != branches_.end())
    for (const auto& [key, file] : listed(branch->second).files) files.push_back(&file);
  return files;
}

std::vector<const GameFile*> SearchPath::all() const {
  std::map<std::string_view, const GameFile*> sorted;
  for (auto& [name, branch] : branches_)
    for (const auto& [key, file] : listed(branch).files) sorted.emplace(key, &file);
  std::vector<const GameFile*> files;
  files.reserve(sorted.size());
  for (const auto& [key, file] : sorted) files.push_back(file);
  return files;
}

std::uintmax_t SearchPath::size_of(const GameFile& file) const {
  if (const auto& archive = containers_[file.container].archive) return archive->entries()[file.entry].size;
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file.location, error);
  return error ? 0 : size;
}

Result<base::Bytes> SearchPath::read(const GameFile& file) const {
  if (file.location.empty())
    return Error{.message = "a catalog lists this file but does not hold it", .path = file.path};
  if (size_of(file) > limits::asset_bytes)
    return Error{.message = "it is larger than the limit of " + std::to_string(limits::asset_bytes >> 20) + " MiB",
                 .path = file.path};
  const auto& archive = containers_[file.container].archive;
  return with_game_path(
      archive ? archive->read(archive->entries()[file.entry], limits::asset_bytes) : base::read_file(file.location),
      file);
}

Result<base::Bytes> SearchPath::read_start(const GameFile& file, std::size_t size) const {
  const auto& archive = containers_[file.container].archive;
  return with_game_path(
      archive ? archive->read_start(archive->entries()[file.entry], size) : base::read_file_start(file.location, size),
      file);
}

}  // namespace d3map::assets
