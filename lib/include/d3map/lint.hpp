// Checking a level by the rules of d3lint, and fixing it.
#pragma once

#include <thread>

#include "d3map/level.hpp"

namespace d3map {

enum class Severity : std::uint8_t { info, warning, error };
D3MAP_API std::string_view to_string(Severity severity);
D3MAP_API std::optional<Severity> severity_named(std::string_view name);

/// A safe fix is the one right answer. An unsafe one deletes something, or guesses.
enum class FixKind : std::uint8_t { none, safe, unsafe };

struct RuleInfo {
  std::string id;
  /// Its heading in the reference.
  std::string heading;
  Severity severity = Severity::warning;
  bool on_by_default = true;
  /// The severity that it runs with under the settings; nothing if it does not run.
  std::optional<Severity> chosen;
  std::string summary;
  std::string why;
  std::string remedy;
  FixKind fix = FixKind::none;
  std::string fix_summary;
  bool needs_game = false;
  bool needs_whole_map = false;
};

/// Its `path` is that of the file with the fault, which need not be the map.
struct Finding : Error {
  /// A convex polygon in world space that a picture lights up.
  struct Highlight {
    /// The fault itself, such as an opening or an overlap; the face that the finding is on; another that takes part.
    enum class Role : std::uint8_t { fault, subject, other };
    Role role = Role::fault;
    std::vector<Vec3> polygon;
  };
  struct Viewpoint {
    Vec3 eye{0};
    Vec3 target{0};
  };

  std::string rule;
  Severity severity = Severity::warning;
  std::string remedy;
  FixKind fix_kind = FixKind::none;
  /// The entity's.
  std::string name;
  /// In world space: where it is, and a line to draw, such as the way out of a leak.
  std::optional<Vec3> position;
  std::vector<Vec3> trail;
  /// Without one in the role of subject, a picture lights up the whole entity or primitive.
  std::vector<Highlight> highlights;
  /// From where a player sees the fault, if the rule knows.
  std::optional<Viewpoint> viewpoint;
  /// What it is about, such as the name of a missing asset; never a number that renumbering changes.
  std::string cause;
  /// Whether the cause alone identifies it, whichever node it is shown on.
  bool identified_by_cause = false;
  /// Findings of a rule are alike if they share this, or if it is empty, their cause.
  std::string group;
  /// Equal for the same fault in another revision of the map, however lines and numbers have moved.
  std::uint64_t fingerprint = 0;
  /// It belongs to no map, so every map of the mission has it.
  bool is_of_mission = false;

  /// Findings of one rule and severity that share this are listed as one group.
  const std::string& likeness() const { return !group.empty() ? group : !cause.empty() ? cause : message; }
};

struct SkippedRule {
  std::string rule;
  std::string reason;
  /// It has run, but may have missed something.
  bool in_part = false;
};

struct LintReport {
  /// The map's.
  std::string path;
  /// In the order of the file. Those that are judged by what a player sees come last, each rule's plainest first.
  std::vector<Finding> findings;
  /// Those that have findings.
  std::vector<RuleInfo> rules;
  std::vector<SkippedRule> skipped;
  std::vector<std::string> rules_off;
  /// How many findings `d3lint_ignore` keys and the baseline have hidden.
  std::size_t suppressed = 0;
  std::size_t baselined = 0;
  /// Whether a finding is as severe as `fail_on`.
  bool fails = false;
  /// The folder or pk4 of the map's mission. Empty if it has none.
  std::string mission;
};

/// These apply on top of d3map.toml. Rules are named by id, by a pattern such as `brush-*`, or as `all`.
struct LintOptions {
  std::optional<std::vector<std::string>> select;
  std::vector<std::string> extend_select;
  std::vector<std::string> ignore;
  /// "error", "warning", "info" or "never".
  std::optional<std::string> fail_on;
  /// An empty path stands for no baseline.
  std::optional<std::filesystem::path> baseline;
  /// Nothing can interrupt a Lua rule that is stuck within one call of Lua's library. This is handed its thread, which
  /// no longer uses the level. Without it, the check waits for that call to end.
  std::function<void(std::thread)> take_stuck_thread;
};

/// Every rule that could apply to the map. Fails where checking it would, for a mistake in the options or settings.
D3MAP_API Result<std::vector<RuleInfo>> rules_for(const Project& project, const MapSource& source,
                                                  const LintOptions& options = {});
D3MAP_API Result<LintReport> check_level(const Level& level, const LintOptions& options = {});
/// Edits the map until no fix changes it, and gives the number of fixable findings that it had. Level::save() writes
/// the result. A map with syntax errors is left alone.
D3MAP_API Result<std::size_t> fix_level(Level& level, FixKind allowed = FixKind::safe, const LintOptions& options = {});
/// Accepts the findings of reports that were made without a baseline. What the file says of other maps stays, as long
/// as they exist.
D3MAP_API Status write_baseline(const std::filesystem::path& file, std::span<const LintReport> reports);
/// What write_baseline() would write.
D3MAP_API Result<std::string> baseline_text(const std::filesystem::path& file, std::span<const LintReport> reports);

}  // namespace d3map
