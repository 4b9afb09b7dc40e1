// What a d3map.toml says. docs/configuration.md describes the file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "d3map/math.hpp"
#include "d3map/profile.hpp"
#include "d3map/result.hpp"

namespace d3map::config {

/// Beside a configuration that names neither a game nor a catalog, this file is the catalog.
inline constexpr const char* default_catalog = "d3map-catalog.json";

/// A word that only a later stage can check, such as a rule's id.
struct Word {
  std::string text;
  /// Where it was written: an error that lacks only its message.
  Error place;
};

/// Rules are named by id, by a pattern such as `brush-*`, or as `all`.
struct RuleChoice {
  struct Level {
    Word rule;
    /// `error`, `warning`, `info` or `off`.
    Word level;
  };

  /// If given, these take the place of the rules that are on so far.
  std::optional<std::vector<Word>> select;
  std::vector<Word> extend_select;
  std::vector<Word> ignore;
  std::vector<Level> levels;
};

struct Budgets {
  std::optional<std::size_t> entities;
  std::optional<std::size_t> brushes;
  std::optional<std::size_t> patches;
  std::optional<std::size_t> lights;
  /// The longest side of the box around all primitives, in world units.
  std::optional<std::size_t> world_size;
  /// What one view may draw, and how many lights may fall on one surface.
  std::optional<std::size_t> view_triangles;
  std::optional<std::size_t> view_batches;
  std::optional<std::size_t> view_lights;
  std::optional<std::size_t> surface_lights;
};

/// A key and the pattern that its value is to match.
struct KeyPattern {
  std::string key;
  std::string pattern;
};

/// "Entities that match these keys must, or must not, have those."
struct ProjectRule {
  Word id;
  Word severity;
  std::string message;
  std::vector<KeyPattern> match;
  std::vector<KeyPattern> require;
  std::vector<KeyPattern> forbid;
};

/// The settings for one map, with the overrides for its path applied. Paths are ready to be opened.
struct Settings {
  /// The file that they come from; empty for the defaults.
  std::filesystem::path file;
  std::optional<Profile> profile;
  std::vector<std::filesystem::path> games;
  std::filesystem::path catalog;
  bool whole_game = false;
  Budgets budgets;

  /// To be applied in this order.
  std::vector<RuleChoice> rule_choices;
  std::vector<ProjectRule> project_rules;
  /// Lua files with further rules.
  std::vector<std::filesystem::path> scripts;
  std::optional<Word> fail_on;
  std::filesystem::path baseline;
};

}  // namespace d3map::config
