#include "assets/mission.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "assets/archive.hpp"
#include "assets/folders.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"

namespace d3map::assets {
namespace {

namespace fs = std::filesystem;

struct Telltale {
  std::string_view pattern;
  Profile profile;
};

/// Names in a game folder. The first match wins.
constexpr auto own_telltales = std::to_array<Telltale>({{"darkmod.txt", Profile::darkmod},
                                                        {"startingmap.txt", Profile::darkmod},
                                                        {"tdm_*", Profile::darkmod},
                                                        {"*.resources", Profile::bfg},
                                                        {"preykey", Profile::prey},
                                                        {"doomkey", Profile::doom3}});
/// Names beside it, in the folder of the install.
constexpr auto install_telltales = std::to_array<Telltale>({{"q4base", Profile::quake4},
                                                            {"prey.exe", Profile::prey},
                                                            {"prey.x86", Profile::prey},
                                                            {"*doom3bfg*", Profile::bfg},
                                                            {"doom3.exe", Profile::doom3},
                                                            {"d3xp", Profile::doom3}});

constexpr auto game_contents =
    std::to_array<std::string_view>({"def", "materials", "skins", "sound", "particles", "models", "textures", "dds",
                                     "script", "guis", "xdata", "efxs", "darkmod.txt", "startingmap.txt"});

std::vector<std::string> names_in(const fs::path& root) {
  std::vector<std::string> names;
  for (FolderEntry& entry : list_folder(root)) names.push_back(std::move(entry.name));
  if (!is_archive_path(root)) return names;
  if (const Result<Archive> archive = Archive::open(root))
    for (const Archive::Entry& entry : archive->entries()) names.push_back(entry.path.substr(0, entry.path.find('/')));
  return names;
}

bool holds(const fs::path& folder, std::span<const std::string_view> patterns) {
  return std::ranges::any_of(names_in(folder), [&](const std::string& name) {
    return std::ranges::any_of(patterns, [&](std::string_view pattern) { return base::matches_glob(name, pattern); });
  });
}

bool holds(const fs::path& folder, std::string_view pattern) { return holds(folder, {&pattern, 1}); }

bool is_named(const fs::path& path, std::string_view name) {
  return base::same_ignoring_case(base::path_text(path.filename()), name);
}

std::optional<ProfileClue> find_clue(const fs::path& root, std::span<const Telltale> telltales) {
  const std::vector<std::string> names = names_in(root);
  for (const Telltale& telltale : telltales)
    for (const std::string& name : names)
      if (base::matches_glob(name, telltale.pattern))
        return ProfileClue{telltale.profile, "the " + name + " in " + base::path_text(root.filename())};
  return std::nullopt;
}

fs::path full_path(const fs::path& path) {
  std::error_code error;
  const fs::path full = fs::absolute(path, error).lexically_normal();
  return full.has_filename() ? full : full.parent_path();
}

/// The game folders that the engine would mount beneath `root`, which may be one of them.
std::vector<fs::path> find_install(const fs::path& root) {
  const fs::path parent = root.parent_path();
  if (is_named(parent, "fms")) {
    const fs::path install = parent.parent_path();
    if (holds(install, "tdm_*.pk4") || holds(install, "def")) return {install};
  }
  std::error_code error;
  if (fs::exists(root / "tdm_base01.pk4", error)) return {root};
  if (fs::exists(parent / "q4base/pak001.pk4", error)) return {parent / "q4base"};
  if (!fs::exists(parent / "base/pak000.pk4", error)) return {};
  // Nothing says whether a mod builds on the expansion. Taking it in can hide a finding, but never makes one up.
  if (is_named(root, "base") || !fs::exists(parent / "d3xp/pak000.pk4", error)) return {parent / "base"};
  return {parent / "base", parent / "d3xp"};
}

fs::path root_of_archive(const fs::path& archive) {
  const fs::path folder = archive.parent_path();
  return holds(folder, game_contents) || !find_install(folder).empty() ? folder : archive;
}

fs::path root_of_map(const fs::path& map) {
  for (fs::path folder = map.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (!is_named(folder, "maps") && !is_named(folder, "prefabs")) continue;
    fs::path root = folder.parent_path();
    if (holds(root, game_contents) || holds(root, "*.pk4") || !find_install(root).empty()) return root;
  }
  return {};
}

}  // namespace

std::optional<ProfileClue> profile_of(const fs::path& root) {
  const fs::path full = full_path(root);
  if (is_named(full.parent_path(), "fms"))
    return ProfileClue{Profile::darkmod, "the place of " + base::path_text(full.filename()) + " in fms"};
  if (std::optional<ProfileClue> clue = find_clue(full, own_telltales)) return clue;
  if (std::error_code ignored; fs::exists(full / "script/tdm_main.script", ignored))
    return ProfileClue{Profile::darkmod, "the script/tdm_main.script in " + base::path_text(full.filename())};
  if (!is_named(full, "base") && find_install(full).empty()) return std::nullopt;
  return find_clue(full.parent_path(), install_telltales);
}

Mission find_mission(const fs::path& path) {
  const fs::path full = full_path(path);
  const fs::path root = is_archive_path(full) ? root_of_archive(full) : root_of_map(full);
  if (root.empty()) return {};
  // Messages name the mission's files in the way that the user named the map.
  std::error_code error;
  const fs::path shown = path.is_relative() ? root.lexically_proximate(fs::current_path(error)) : root;
  return {shown, root == full ? std::vector<fs::path>{} : find_install(root), profile_of(root)};
}

}  // namespace d3map::assets
