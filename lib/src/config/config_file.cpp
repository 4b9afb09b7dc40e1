#include "config/config_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/os.hpp"
#include "base/paths.hpp"
#include "config/keys.hpp"
#include "config/path_pattern.hpp"

namespace d3map::config {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t newest_version = 1;
constexpr std::size_t size_limit = std::size_t{64} << 10;
/// Each dot of a key nests a table, and toml++ recurses as deep as they go.
constexpr std::ptrdiff_t dot_limit = 4096;

fs::path full_path(const fs::path& path) {
  std::error_code ignored;
  return fs::absolute(path.empty() ? "." : path, ignored).lexically_normal();
}

/// Relative to the working directory if `folder` is, so that messages stay short.
fs::path nearest_file(const fs::path& folder) {
  std::error_code ignored;
  for (fs::path above = full_path(folder);; above = above.parent_path()) {
    const fs::path file = above / "d3map.toml";
    if (fs::exists(file, ignored)) return folder.is_absolute() ? file : file.lexically_proximate(full_path({}));
    if (!above.has_relative_path()) return {};
  }
}

/// TOML must be UTF-8, but Notepad and PowerShell also write UTF-16 and Windows-1252.
base::Bytes as_utf8(base::Bytes bytes) {
  const base::SourceText text(std::move(bytes), {});
  return base::Bytes(base::to_valid_utf8({text.start(), text.text().data() + text.text().size()}));
}

Error syntax_error(const toml::parse_error& error, const base::SourceText& source) {
  Error located = error_at(source, error.source().begin, std::string(error.description()));
  if (located.excerpt.find('\\') != std::string::npos) located.message += "; write paths with forward slashes";
  return located;
}

bool matches_any(const std::string& path, const std::vector<Word>& patterns) {
  return std::ranges::any_of(patterns, [&](const Word& pattern) { return matches_path(path, pattern.text); });
}

}  // namespace

struct ConfigFile::State {
  struct Reading {
    Settings settings;
    std::vector<Word> excludes;
    bool exclude_autosaves = true;
  };

  State(base::Bytes bytes, const fs::path& path) : source(as_utf8(std::move(bytes)), base::path_text(path)) {}

  /// Every override is checked, and those that match `map` are applied.
  Reading read(const std::optional<std::string>& map) const {
    Reading reading{{.file = source.path()}};
    TableReader::read_whole(root, source, [&](TableReader& top) {
      std::optional<std::size_t> version;
      top.count("version", version);
      if (version.value_or(newest_version) != newest_version)
        top.fail(fmt::format("this file has version {}, and this d3map reads version {}", *version, newest_version));
      reading.excludes = top.path_patterns("exclude").value_or(std::vector<Word>());
      top.flag("exclude-autosaves", reading.exclude_autosaves);
      read_settings(top, reading.settings);
      read_project_rules(top, reading.settings);
      top.tables("override", [&](TableReader& table) {
        const std::optional<std::vector<Word>> paths = table.path_patterns("paths");
        if (!paths) table.fail("an override needs \"paths\"");
        Settings unused;
        read_settings(table, map && matches_any(*map, *paths) ? reading.settings : unused);
      });
    });
    if (reading.settings.catalog.empty() && reading.settings.games.empty()) reading.settings.catalog = catalog_beside;
    return reading;
  }

  base::SourceText source;
  toml::table root;
  fs::path catalog_beside;
  Reading without_overrides;
};

Result<ConfigFile> ConfigFile::parse(base::Bytes bytes, const fs::path& path) {
  if (bytes.size() > size_limit)
    return Error{fmt::format("a configuration may have at most {} KiB", size_limit >> 10), base::path_text(path)};
  if (std::ranges::count(bytes.view(), '.') > dot_limit)
    return Error{fmt::format("a configuration may have at most {} dots", dot_limit), base::path_text(path)};
  const auto state = std::make_shared<State>(std::move(bytes), path);
  if (const fs::path catalog = path.parent_path() / default_catalog; base::id_of_file(catalog))
    state->catalog_beside = catalog;
  try {
    state->root = toml::parse(state->source.text());
    state->without_overrides = state->read(std::nullopt);
  } catch (const toml::parse_error& error) {
    return syntax_error(error, state->source);
  } catch (const Error& error) {
    return error;
  }
  ConfigFile file;
  file.state_ = state;
  return file;
}

Settings ConfigFile::settings_for(const fs::path& map) const {
  if (!state_) return {};
  if (map.empty()) return state_->without_overrides.settings;
  return state_->read(path_from_folder_of(state_->source.path(), map)).settings;
}

bool ConfigFile::excludes(const fs::path& map, const fs::path& below_search) const {
  if ((!state_ || state_->without_overrides.exclude_autosaves) && is_autosave(base::path_text(below_search)))
    return true;
  return state_ && matches_any(path_from_folder_of(state_->source.path(), map), state_->without_overrides.excludes);
}

Result<ConfigFile> ConfigFinder::find(const fs::path& map) {
  const std::lock_guard lock(mutex_);
  const auto [nearest, added] = file_of_folder_.try_emplace(map.parent_path(), chosen_);
  if (added && chosen_.empty()) nearest->second = nearest_file(map.parent_path());
  const fs::path& path = nearest->second;
  if (path.empty()) return ConfigFile();
  if (const auto known = files_.find(path); known != files_.end()) return known->second;
  Result<base::Bytes> bytes = base::read_file(path);
  return files_.emplace(path, bytes ? ConfigFile::parse(std::move(*bytes), path) : bytes.error()).first->second;
}

std::string path_from_folder_of(const fs::path& file, const fs::path& map) {
  return base::path_text(full_path(map).lexically_proximate(full_path(file).parent_path()));
}

}  // namespace d3map::config
