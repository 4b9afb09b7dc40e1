// A rule is one definition: its documentation, what it needs, and its check.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace d3map::lint {

class Context;
class Findings;

enum class Severity : std::uint8_t { info, warning, error };
std::string_view to_string(Severity severity);
std::optional<Severity> severity_named(std::string_view name);

enum class FixKind : std::uint8_t {
  none,
  /// There is one right answer.
  safe,
  /// It deletes something, or guesses.
  unsafe,
};

/// A rule whose needs are not met does not run.
struct Needs {
  /// The base game or a catalog of it. Without either, the rule is listed as skipped.
  bool whole_game = false;
  /// It reasons from what is absent, so any syntax error could mislead it. With one, it is listed as skipped.
  /// No rule has to care for the entities that the error damaged: findings on those are dropped.
  bool sound_syntax = false;
  /// It does not apply to a prefab, a region or an overlay.
  bool whole_map = false;
  /// It uses Context::shapes(), which are then built on all cores before any rule starts.
  bool shapes = false;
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
  /// Optional. Builds a Context::shared() value for `check`, while the rules before it in its family run.
  std::function<void(const Context&)> prepare;
  /// Called from any thread, for several maps at once. The order in which it adds findings must not vary.
  std::function<void(const Context&, Findings&)> check;
  /// Set by the registry: the heading in the reference. A family's rules run one after another, beside the other
  /// families, so rules that wait for the same Context::shared() value belong in one.
  std::string family;
};

using Rules = std::vector<Rule>;

}  // namespace d3map::lint
