// The files that lie beside a map and must fit it.
#include <algorithm>

#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/profile_facts.hpp"
#include "format/compiled.hpp"
#include "format/geometry_crc.hpp"
#include "format/sidecar.hpp"
#include "level/sources.hpp"
#include "lint/rules/support.hpp"

namespace d3map::lint {
namespace {

namespace fs = std::filesystem;

/// The `.cm` and the `.aas*` files, sorted. Games name their sizes of AAS freely, so the folder has to be listed.
std::vector<fs::path> compiled_files(const fs::path& map) {
  std::error_code error;
  const auto exists = [&](const char* extension) {
    return fs::exists(fs::path(map).replace_extension(extension), error);
  };
  if (std::ranges::none_of(std::array{".cm", ".proc", ".aas32", ".aas48", ".aas96"}, exists)) return {};

  std::vector<fs::path> files;
  const fs::path folder = map.has_parent_path() ? map.parent_path() : ".";
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const std::string extension = base::to_lower(base::path_text(entry->path().extension()));
    if (entry->path().stem() == map.stem() && (extension == ".cm" || extension.starts_with(".aas")))
      files.push_back(entry->path());
  }
  std::ranges::sort(files);
  return files;
}

std::optional<std::uint32_t> stored_crc(const fs::path& file) {
  const Result<base::Bytes> start = base::read_file_start(file, format::compiled_header_bytes);
  return start ? format::stored_crc(start->view()) : std::nullopt;
}

void check_compiled_stale(const LevelState& level, Findings& out) {
  if (level.file().empty()) return;
  const std::vector<fs::path> files = compiled_files(level.file());
  if (files.empty()) return;
  if (!format::is_geometry_crc_exact(level.map()))
    return out.skip("the checksum of three-point faces depends on the engine's rounding");
  const std::uint32_t crc = format::geometry_crc(level.map());
  for (const fs::path& file : files) {
    if (crc == 0 || stored_crc(file).value_or(crc) == crc) continue;
    const std::string extension = base::to_lower(base::path_text(file.extension()));
    Draft& finding = out.add_to_map(
        fmt::format("{} was compiled from other geometry{}", base::in_quotes(base::path_text(file.filename())),
                    extension == ".cm" ? "" : ", so the game will not load it and AI of that size cannot move"));
    finding.cause = extension;
    if (!facts::geometry_crc_known(level.profile())) finding.severity = Severity::info;
  }
}

void check_sidecar(const LevelState& level, Findings& out) {
  if (level.file().empty()) return;
  const Result<std::optional<format::Sidecar>> sidecar = format::read_sidecar(level.file());
  if (sidecar && !*sidecar) return;
  const std::optional<Error> fault = sidecar ? format::misfit(**sidecar, level.map()) : sidecar.error();
  if (!fault) return;
  Draft& finding = out.add_to_map(fault->message);
  finding.place_at(*fault);
}

void check_map_shadowed(const LevelState& level, Findings& out) {
  std::vector<std::string_view> endings;
  if (facts::prefers_region_files(level.profile())) endings = {".reg"};
  if (facts::prefers_json_and_gltf_maps(level.profile())) endings = {".json", ".glb", ".gltf"};
  for (const std::string_view ending : endings) {
    const std::optional<MapSource> rival = level::sibling_of(level.source(), ending);
    if (!rival) continue;
    const std::string name = rival->name.substr(rival->name.find_last_of("/\\") + 1);
    out.add_to_map(fmt::format("the game loads {} in place of this map", base::in_quotes(name))).cause = ending;
    return;
  }
}

}  // namespace

Rules neighbour_rules() {
  return {
      {.id = "compiled-stale",
       .summary = "A .cm or .aas file beside the map that was compiled from other geometry",
       .why =
           "These files hold a checksum of the map's brushes and patches. The game rebuilds a stale `.cm` on loading, "
           "refuses a stale `.aas`, and does not notice that the `.proc` is as old.",
       .remedy = "Run dmap, or take the compiled files out of version control.",
       .needs = {.sound_syntax = true, .whole_map = true},
       .check = check_compiled_stale},
      {.id = "map-shadowed",
       .summary = "A file beside the map that the game loads in its place",
       .why =
           "Doom 3 and The Dark Mod prefer a `.reg` of the same name, which an editor leaves when it compiles a "
           "region, until dmap is next run on the whole map. RBDOOM and its dmap prefer a `.json`, `.glb` or `.gltf`.",
       .remedy = "Delete or rename the other file.",
       .needs = {.whole_map = true},
       .check = check_map_shadowed},
      {.id = "sidecar-mismatch",
       .summary = "A .darkradiant file that does not fit the map",
       .why = "It assigns layers and groups by position alone. After a merge or an edit by hand, DarkRadiant silently "
              "puts things into the wrong ones.",
       .remedy = "Restore the side file that was saved with this map, or check the layers and save from DarkRadiant.",
       .needs = {.sound_syntax = true},
       .check = check_sidecar},
  };
}

}  // namespace d3map::lint
