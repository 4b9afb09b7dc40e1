#include "pack/junk.hpp"

#include <array>

#include "base/text.hpp"
#include "base/words.hpp"
#include "config/path_pattern.hpp"

namespace d3map::pack {
namespace {

struct Junk {
  std::string_view reason;
  /// Patterns for the last name in a path. One that starts with a slash holds only at the top of the mission.
  std::string_view names;
};

constexpr auto junk = std::to_array<Junk>({
    {"version control or a hidden file", ".* CVS/ _svn/ *.orig *.rej"},
    {"an editor's file", "*.darkradiant *.lin *.reg *.pfb *.pfbx *.mapx /prefabs/"},
    {"a backup", "*.bak *.bak? *.old *.tmp *.swp *~"},
    {"source art", "*.blend *.blend? *.psd *.xcf *.kra *.max *.spp *.aup3"},
    {"made by the system", "Thumbs.db desktop.ini __MACOSX/"},
    {"written by the game",
     "/savegames/ /screenshots/ /*.log /condump*.txt /consolehistory.dat /currentfm.txt /config.spec /editor.cfg "
     "/Darkmod.cfg /DarkmodKeybinds.cfg /DarkmodPadbinds.cfg /DoomConfig.cfg /dhewm.cfg /D3BFGConfig.cfg "
     "/Quake4Config.cfg /preyconfig.cfg"},
    {"a CD key", "doomkey xpkey quake4key preykey"},
    {"a file of d3map", "d3map.toml d3lint-baseline.json *.sarif"},
    {"an archive", "*.zip *.7z *.rar *.tar *.gz"},
});

}  // namespace

std::string_view why_useless(std::string_view path) {
  const std::size_t slash = path.substr(0, path.size() - 1).rfind('/');
  const bool at_top = slash == std::string_view::npos;
  const std::string_view name = at_top ? path : path.substr(slash + 1);
  for (const Junk& each : junk)
    for (const std::string_view pattern : base::split_words(each.names))
      if (pattern.starts_with('/') ? at_top && base::matches_glob(name, pattern.substr(1))
                                   : base::matches_glob(name, pattern))
        return each.reason;
  return base::starts_ignoring_case(path, "maps/") && config::is_autosave(path) ? "a backup" : "";
}

}  // namespace d3map::pack
