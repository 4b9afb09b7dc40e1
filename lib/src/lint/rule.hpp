// A rule is one definition: its documentation, what it needs, and its check.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "d3map/lint.hpp"
#include "level/level_state.hpp"

namespace d3map::lint {

class Findings;

/// A rule whose needs are not met does not run.
struct Needs {
  /// The base game or a catalog of it. Without either, the rule is listed as skipped.
  bool whole_game = false;
  /// It reasons from what is absent, so any syntax error could mislead it. With one, it is listed as skipped.
  /// No rule has to care for the entities that the error damaged: findings on those are dropped.
  bool sound_syntax = false;
  /// It does not apply to a prefab, a region or an overlay.
  bool whole_map = false;
  /// It uses LevelState::shapes(), which are then built on all cores before any rule starts.
  bool shapes = false;
  /// It uses LevelState::world() too, which is then built while the rules that do not need it run.
  bool world = false;
  /// It uses level::sight_of() too, which is built at the same time. Its findings stay in the order in which it adds
  /// them, after those of other rules.
  bool sight = false;
};

struct Rule {
  std::string id;
  Severity severity = Severity::warning;
  bool on_by_default = true;
  /// What it finds: one line, without a full stop.
  std::string summary;
  /// What the engine does about it, and what is not flagged. Sentences, with `code` in backquotes.
  std::string why;
  /// What the mapper should do. One or two sentences.
  std::string remedy;
  FixKind fix = FixKind::none;
  /// What the fix does. A sentence.
  std::string fix_summary;
  Needs needs;

  /// Called from any thread, for several maps at once. The order in which it adds findings must not vary.
  std::function<void(const LevelState&, Findings&)> check;
  /// Set by the registry: the heading in the reference.
  std::string heading;
};

using Rules = std::vector<Rule>;

}  // namespace d3map::lint
