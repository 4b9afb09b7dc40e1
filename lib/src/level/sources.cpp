#include "level/sources.hpp"

#include <algorithm>
#include <utility>

#include "assets/archive.hpp"
#include "base/limits.hpp"
#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "format/sidecar.hpp"

namespace d3map::level {
namespace {

namespace fs = std::filesystem;

MapSource failed(const std::string& name, std::string message) {
  return {.name = name, .file = name, .error = Error{.message = std::move(message), .path = name}};
}

/// Links to folders are not followed, so a loop of them cannot trap the search.
void search(const fs::path& top, std::vector<MapSource>& sources) {
  std::vector<MapSource> found;
  std::string first_archive;
  for (std::vector<fs::path> pending{fs::path()}; !pending.empty();) {
    const fs::path below = std::move(pending.back());
    pending.pop_back();
    std::error_code error;
    for (fs::directory_iterator entry(top / below, error), end; !error && entry != end; entry.increment(error)) {
      const std::string name = base::path_text(entry->path().filename());
      std::error_code ignored;
      if (entry->is_directory(ignored)) {
        if (!name.starts_with('.') && !entry->is_symlink(ignored)) pending.push_back(below / name);
      } else if (const std::string path = base::path_text(entry->path()); assets::is_archive_path(path)) {
        if (first_archive.empty() || path < first_archive) first_archive = path;
      } else if (is_map_name(name) && !entry->is_other(ignored)) {
        const fs::path file = top == "." ? below / name : top / below / name;
        found.push_back({.name = base::path_text(file), .file = file, .relative = below / name, .found = true});
      }
    }
    if (error) found.push_back(failed(base::path_text(top / below), "cannot search the folder: " + error.message()));
  }
  if (found.empty())
    found.push_back(failed(base::path_text(top),
                           "there are no maps in this folder" +
                               (first_archive.empty() ? "" : "; a pk4 must be named, as in " + first_archive)));
  std::sort(found.begin(), found.end(), [](const MapSource& a, const MapSource& b) { return a.name < b.name; });
  sources.insert(sources.end(), found.begin(), found.end());
}

MapSource in_archive(const fs::path& archive, const std::string& entry, bool found) {
  const std::string name = base::path_text(archive) + "/" + entry;
  // Tools that mirror their inputs' layout must not be led out of their output folder.
  const bool leads_out = entry.starts_with('/') || ("/" + entry).find("/../") != std::string::npos;
  if (leads_out || base::has_reserved_characters(entry)) {
    MapSource refused = failed(name, leads_out ? "this path leads out of the pk4" : "Windows does not allow this name");
    refused.entry = entry;
    return refused;
  }
  const fs::path relative = found ? archive.stem() / entry : fs::path(entry).filename();
  return {.name = name, .file = name, .relative = relative, .found = found, .archive = archive, .entry = entry};
}

void search_archive(const std::string& path, std::vector<MapSource>& sources) {
  Result<assets::Archive> archive = assets::Archive::open(path);
  if (!archive) return sources.push_back(failed(path, archive.error().message));
  const auto listing = std::make_shared<const assets::Archive>(std::move(*archive));
  const std::size_t before = sources.size();
  for (const assets::Archive::Entry& entry : listing->entries())
    if (is_map_name(entry.path)) sources.emplace_back(in_archive(path, entry.path, true)).listing = listing;
  if (sources.size() == before) sources.push_back(failed(path, "there are no maps in this pk4"));
}

/// The pk4 that a path runs through; empty if there is none.
fs::path archive_above(const fs::path& path) {
  std::error_code ignored;
  for (fs::path above = path.parent_path(); above.has_relative_path(); above = above.parent_path())
    if (assets::is_archive_path(above) && fs::is_regular_file(above, ignored)) return above;
  return {};
}

Result<base::Bytes> read_entry(const assets::Archive& archive, const MapSource& source) {
  const assets::Archive::Entry* const entry = archive.find(source.entry);
  if (entry == nullptr) return Error{.message = "the pk4 has no such file", .path = source.name};
  return archive.read(*entry, limits::file_bytes);
}

Result<base::Bytes> read_from_archive(const MapSource& source) {
  if (source.listing) return read_entry(*source.listing, source);
  const Result<assets::Archive> archive = assets::Archive::open(source.archive);
  return archive ? read_entry(*archive, source) : archive.error();
}

}  // namespace

bool is_map_name(const fs::path& file) {
  const std::string name = base::path_text(file.filename());
  if (name.starts_with("._")) return false;  // macOS's resource forks
  const std::string lower = base::to_lower(name);
  // Source maps share the extension, and are common in repositories that also hold a web page.
  for (const std::string_view source_map : {".js.map", ".mjs.map", ".cjs.map", ".css.map", ".ts.map"})
    if (lower.ends_with(source_map)) return false;
  return lower.ends_with(".map") || lower.ends_with(".pfb") || lower.ends_with(".mapx") || lower.ends_with(".pfbx");
}

Result<base::Bytes> read_source(const MapSource& source) {
  if (source.error) return *source.error;
  if (!source.archive.empty()) return read_from_archive(source);
  return source.file.empty() ? base::read_standard_input() : base::read_file(source.file);
}

std::optional<MapSource> sibling_of(const MapSource& map, std::string_view ending) {
  constexpr std::string_view extension = ".map";
  if (map.file.empty() || !base::ends_ignoring_case(map.name, extension)) return std::nullopt;
  const auto renamed = [&](const std::string& name) {
    return name.substr(0, name.size() - extension.size()).append(ending);
  };
  MapSource sibling = map;
  sibling.name = renamed(map.name);
  sibling.file.replace_extension() += ending;
  if (map.archive.empty()) return base::id_of_file(sibling.file) ? std::optional(sibling) : std::nullopt;

  sibling.entry = renamed(map.entry);
  if (!sibling.listing) {
    Result<assets::Archive> archive = assets::Archive::open(map.archive);
    if (!archive) return std::nullopt;
    sibling.listing = std::make_shared<const assets::Archive>(std::move(*archive));
  }
  return sibling.listing->find(sibling.entry) != nullptr ? std::optional(sibling) : std::nullopt;
}

fs::path side_file_of(const fs::path& map) {
  return base::ends_ignoring_case(base::path_text(map), ".map") ? format::sidecar_path(map) : fs::path();
}

Result<std::optional<SideFile>> read_side_file(const MapSource& map) {
  MapSource source = map;
  source.file = side_file_of(map.file);
  source.entry = base::path_text(fs::path(map.entry).replace_extension(format::sidecar_extension));
  if (source.file.empty() || !base::id_of_file(source.file_on_disk())) return std::optional<SideFile>();
  Result<base::Bytes> bytes = read_source(source);
  if (bytes) return std::optional(SideFile{base::path_text(source.file), std::move(*bytes)});
  if (map.archive.empty()) return bytes.error();
  return std::optional<SideFile>();
}

std::optional<std::string> side_file_warning(const Level& level, const fs::path& target) {
  if (base::id_of_file(side_file_of(level.source().own_file())) || !base::id_of_file(side_file_of(target)))
    return std::nullopt;
  return base::path_text(side_file_of(target)) + " is left from another map, and may not fit this one";
}

std::vector<MapSource> collect_sources(const std::vector<fs::path>& paths) {
  std::vector<MapSource> sources;
  bool standard_input_taken = false;
  for (const fs::path& path : paths) {
    const std::string argument = base::path_text(path);
    std::error_code ignored;
    if (argument.empty()) {
      sources.push_back(failed(argument, "an empty argument names no map"));
    } else if (argument == "-") {
      const bool again = std::exchange(standard_input_taken, true);
      sources.push_back(again ? failed(argument, "standard input can be read only once") : MapSource{.name = argument});
    } else if (fs::is_directory(argument, ignored)) {
      search(argument, sources);
    } else if (assets::is_archive_path(argument)) {
      search_archive(argument, sources);
    } else if (const fs::path archive = archive_above(argument); !archive.empty()) {
      sources.push_back(in_archive(archive, base::path_text(fs::path(argument).lexically_relative(archive)), false));
    } else {
      sources.push_back({.name = argument, .file = argument, .relative = fs::path(argument).filename()});
    }
  }
  return sources;
}

}  // namespace d3map::level
