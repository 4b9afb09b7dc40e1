#include "setup/installs.hpp"

#include <algorithm>
#include <array>
#include <pugixml.hpp>

#include "assets/folders.hpp"
#include "assets/mission.hpp"
#include "base/encoding.hpp"
#include "base/numbers.hpp"
#include "base/os.hpp"
#include "base/text.hpp"

namespace d3map::setup {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

struct GameName {
  std::string_view pattern;
  Profile profile;
};

/// As DarkRadiant, the stores and installers name the games and their folders. The first match wins.
constexpr auto game_names = std::to_array<GameName>({{"*dark*mod*", Profile::darkmod},
                                                     {"tdm*", Profile::darkmod},
                                                     {"*doom*3*bfg*", Profile::bfg},
                                                     {"*doom*3*", Profile::doom3},
                                                     {"dhewm3*", Profile::doom3},
                                                     {"*quake*4*", Profile::quake4},
                                                     {"prey*", Profile::prey}});

std::optional<Profile> game_named(std::string_view name) {
  for (const GameName& each : game_names)
    if (base::matches_glob(name, each.pattern)) return each.profile;
  return std::nullopt;
}

/// The folders below those that an environment variable names, if it is set.
Paths below_variable(const char* variable, std::initializer_list<std::string_view> folders) {
  const fs::path top = base::path_from_environment(variable);
  Paths paths;
  for (const std::string_view folder : folders)
    if (!top.empty()) paths.push_back(top / folder);
  return paths;
}

Paths concatenated(std::initializer_list<Paths> lists) {
  Paths paths;
  for (const Paths& list : lists) paths.insert(paths.end(), list.begin(), list.end());
  return paths;
}

Paths on_system_drive(std::initializer_list<std::string_view> folders) {
  Paths paths;
  const fs::path drive = base::path_from_environment("SystemDrive");
  for (const std::string_view folder : folders)
    if (!drive.empty()) paths.push_back((fs::path(drive) += "/") / folder);
  return paths;
}

/// Each version of DarkRadiant has its own, in a folder such as "3.10". The newest comes first.
Paths darkradiant_settings_files() {
  const auto version = [](const assets::FolderEntry& entry) {
    const std::string_view name = entry.name;
    return std::pair(base::leading_integer(name), base::leading_integer(name.substr(name.find('.') + 1)));
  };
  Paths files;
  for (const fs::path& folder :
       concatenated({below_variable("APPDATA", {"DarkRadiant"}), below_variable("XDG_CONFIG_HOME", {"darkradiant"}),
                     below_variable("HOME", {".config/darkradiant", ".darkradiant",
                                             ".var/app/net.darkradiant.DarkRadiant/config/darkradiant"})})) {
    std::vector<assets::FolderEntry> entries = assets::list_folder(folder);
    std::ranges::stable_sort(entries, std::greater<>(), version);
    for (const assets::FolderEntry& entry : entries)
      if (entry.is_folder) files.push_back(folder / entry.name / "user.xml");
    files.push_back(folder / "user.xml");
  }
  return files;
}

void add_darkradiant_installs(std::vector<Install>& installs) {
  for (const fs::path& file : darkradiant_settings_files()) {
    const Result<base::Bytes> bytes = base::id_of_file(file) ? base::read_file(file) : Error{};
    pugi::xml_document document;
    if (!bytes || !document.load_buffer(bytes->view().data(), bytes->size())) continue;
    // Older versions keep a setting in an attribute, newer ones as text.
    const auto setting = [&](const char* path) {
      const pugi::xml_node node = document.first_element_by_path(path);
      return base::to_valid_utf8(base::trim(node.attribute("value").as_string(node.child_value())));
    };
    installs.push_back(
        {setting("user/paths/enginePath"), "DarkRadiant's settings", game_named(setting("user/game/type"))});
  }
}

/// The value of each `"path" "..."` line, in which a backslash is doubled.
Paths libraries_in(std::string_view vdf) {
  constexpr std::string_view key = "\"path\"";
  Paths libraries;
  for (std::size_t at = 0; (at = vdf.find(key, at)) != std::string_view::npos;) {
    at = vdf.find('"', at + key.size());
    if (at == std::string_view::npos) break;
    std::string path;
    for (++at; at < vdf.size() && vdf[at] != '"'; ++at) {
      if (vdf[at] == '\\' && at + 1 < vdf.size()) ++at;
      path += vdf[at];
    }
    libraries.emplace_back(base::to_valid_utf8(path));
  }
  return libraries;
}

/// The folders that hold a folder for each of Steam's games.
Paths steam_shelves() {
  Paths shelves;
  for (const fs::path& steam :
       concatenated({base::paths_from_registry(R"(HKCU\Software\Valve\Steam)", "SteamPath"),
                     below_variable("ProgramFiles(x86)", {"Steam"}), below_variable("ProgramFiles", {"Steam"}),
                     below_variable("XDG_DATA_HOME", {"Steam"}),
                     below_variable("HOME", {".local/share/Steam", ".steam/steam",
                                             ".var/app/com.valvesoftware.Steam/.local/share/Steam"})})) {
    shelves.push_back(steam / "steamapps/common");
    if (const Result<base::Bytes> list = base::read_file(steam / "steamapps/libraryfolders.vdf"))
      for (const fs::path& library : libraries_in(list->view())) shelves.push_back(library / "steamapps/common");
  }
  return shelves;
}

void add_games_on(const Paths& shelves, std::string_view source, std::vector<Install>& installs) {
  for (const fs::path& shelf : shelves)
    for (const assets::FolderEntry& entry : assets::list_folder(shelf))
      if (const std::optional<Profile> game = game_named(entry.name); game && entry.is_folder)
        installs.push_back({shelf / entry.name, std::string(source), game});
}

void add_roots(const Paths& roots, std::string_view source, std::optional<Profile> game,
               std::vector<Install>& installs) {
  for (const fs::path& root : roots) installs.push_back({root, std::string(source), game});
}

bool has_file(const fs::path& folder, std::string_view pattern) {
  return std::ranges::any_of(assets::list_folder(folder),
                             [&](const assets::FolderEntry& entry) { return base::matches_glob(entry.name, pattern); });
}

}  // namespace

std::vector<Install> known_installs() {
  constexpr std::string_view usual = "the usual places";
  std::vector<Install> installs;
  add_darkradiant_installs(installs);
  add_games_on(steam_shelves(), "Steam", installs);
  add_roots(base::paths_from_registry(R"(HKLM\SOFTWARE\WOW6432Node\GOG.com\Games)", "path"), "GOG", {}, installs);
  add_games_on(concatenated({on_system_drive({"GOG Games"}), below_variable("ProgramFiles(x86)", {"GOG Galaxy/Games"}),
                             below_variable("HOME", {"GOG Games", "Games/Heroic"})}),
               "GOG", installs);
  add_roots(base::paths_from_registry(R"(HKLM\SOFTWARE\WOW6432Node\id)", "InstallPath"), usual, {}, installs);
  add_games_on(concatenated({on_system_drive({"games", ""}),
                             below_variable("ProgramFiles(x86)", {"", "id Software"}),
                             below_variable("USERPROFILE", {"Games", ""}),
                             below_variable("HOME", {"games", "Games", "", ".local/share"}),
                             {"/usr/local/games", "/usr/share/games"}}),
               usual, installs);
  add_roots(below_variable("HOME", {".doom3"}), usual, Profile::doom3, installs);
  std::erase_if(installs, [](const Install& install) {
    std::error_code ignored;
    return !fs::is_directory(install.root, ignored);
  });
  return installs;
}

Paths game_folders(const fs::path& root, Profile profile) {
  const fs::path folder = profile == Profile::darkmod  ? root
                          : profile == Profile::quake4 ? root / "q4base"
                                                       : root / "base";
  if (!has_file(folder, "*.pk4") && !has_file(folder, "def")) return {};
  if (const std::optional<assets::ProfileClue> clue = assets::profile_of(folder); clue && clue->profile != profile)
    return {};
  // As for a mod that lies in the install: the expansion can hide a finding, but never makes one up.
  if (profile == Profile::doom3 && has_file(root / "d3xp", "pak000.pk4")) return {folder, root / "d3xp"};
  return {folder};
}

}  // namespace d3map::setup
