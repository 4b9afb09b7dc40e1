// Whether the game would find what a pk4 holds.
#include <algorithm>

#include "assets/archive.hpp"
#include "assets/file_kinds.hpp"
#include "base/paths.hpp"
#include "base/profile_facts.hpp"
#include "lint/rules/support.hpp"

namespace d3map::lint {
namespace {

using assets::Archive;

class LayoutCheck {
 public:
  LayoutCheck(const LevelState& level, const Archive& archive, Findings& out)
      : level_(level), archive_(archive), out_(out) {}

  void run() {
    if (!check_place_of_map()) return;
    const bool is_release = has("darkmod.txt") || has("startingmap.txt") || has("tdm_mapsequence.txt");
    if (is_release && facts::has_missions(level_.profile())) check_darkmod_release();
    for (const Archive::Entry& entry : archive_.entries())
      if (assets::is_archive_path(entry.path))
        report(Severity::warning,
               "it holds " + base::in_quotes(entry.path) + ", and the game mounts no pk4 within another",
               "Pack that pk4's files instead, as d3pack does.");
  }

 private:
  bool has(std::string_view path) const { return archive_.find(path) != nullptr; }

  void report(Severity severity, const std::string& message, std::string remedy) {
    Draft& finding = out_.add_to_map(message);
    finding.place_at({.path = base::path_text(level_.source().archive)});
    finding.severity = severity;
    finding.remedy = std::move(remedy);
    finding.cause = message;
  }

  bool check_place_of_map() {
    const std::string& map = level_.source().entry;
    if (base::starts_ignoring_case(map, "maps/")) return true;
    // A stray copy beside the real maps does no harm.
    if (std::ranges::any_of(archive_.entries(),
                            [](const Archive::Entry& entry) { return base::matches_glob(entry.path, "maps/*.map"); }))
      return false;
    if (const std::size_t top = base::to_lower(map).find("/maps/"); top != std::string::npos)
      report(Severity::error,
             "its files lie in the extra folder " + base::in_quotes(map.substr(0, top + 1)) +
                 ", where the game does not look",
             "Pack what is inside the mission's folder, not the folder itself, as d3pack does.");
    else
      report(Severity::error, "it has no maps/ folder, and the game looks for maps only there",
             "Pack the mission's maps/ folder, not the files in it, as d3pack does.");
    return false;
  }

  void check_darkmod_release() {
    const Archive::Entry* const description = archive_.find("darkmod.txt");
    if (description == nullptr)
      report(Severity::error, "it has no darkmod.txt at its top, so the game does not list it",
             "Add one with the lines `Title:`, `Description:` and `Author:`.");
    else if (description->path != "darkmod.txt")
      report(Severity::warning,
             base::in_quotes(description->path) + " is not in lower case, so the game may not list it on Linux",
             "Rename it to darkmod.txt.");
    const std::string proc = level_.source().entry.substr(0, level_.source().entry.rfind('.')) + ".proc";
    if (!has(proc))
      report(Severity::error, "it has no " + base::in_quotes(proc) + ", so the game cannot load that map",
             "Run dmap, and pack the files that it writes.");
    const auto compressed = std::ranges::find_if(archive_.entries(), [](const Archive::Entry& entry) {
      return !entry.stored && assets::is_stored_in_pk4(entry.path);
    });
    if (compressed != archive_.entries().end())
      report(Severity::info,
             "files such as " + base::in_quotes(compressed->path) +
                 " are compressed, so the game rewrites the pk4 as it mounts it",
             "Store sounds, videos, JPEGs and PNGs without compression, as d3pack does.");
  }

  const LevelState& level_;
  const Archive& archive_;
  Findings& out_;
};

void check_pk4_layout(const LevelState& level, Findings& out) {
  const MapSource& source = level.source();
  if (source.listing && source.found) LayoutCheck(level, *source.listing, out).run();
}

}  // namespace

Rules pk4_rules() {
  return {
      {.id = "pk4-layout",
       .severity = Severity::error,
       .summary = "A pk4 in which the game would not find the mission",
       .why =
           "The game looks for `maps/` at the top of a pk4, and mounts no pk4 within another. The Dark Mod also needs "
           "`darkmod.txt` there, and a `.proc` beside each map. The rule runs only when a whole pk4 is linted.",
       .remedy = "Make the pk4 with d3pack.",
       .needs = {.whole_map = true},
       .check = check_pk4_layout},
  };
}

}  // namespace d3map::lint
