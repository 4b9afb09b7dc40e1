// One run of a script: the host that answers its calls, and what it leaves behind.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "d3map/lint.hpp"
#include "level/level_state.hpp"
#include "lua/sandbox.hpp"

namespace d3map::lua {

struct ScriptInput {
  /// Null to run only the file's top level, which then cannot use the map.
  const LevelState* level = nullptr;
  std::span<const Node> selection;
  Value::Record arguments;
  /// The one rule to run; all if it is empty.
  std::string only_rule;
  ScriptLimits limits;
};

struct ScriptReport {
  std::optional<Node> node;
  std::string message;
  std::string key;
  std::optional<Vec3> position;
  std::optional<Severity> severity;
};

/// A rule that a script declares, and what it found.
struct RuleRun {
  RuleInfo rule;
  std::vector<ScriptReport> reports;
  std::string skip_reason;
};

struct ScriptOutput {
  /// What is reported outside any rule. Its id is "script".
  RuleRun top_level;
  std::vector<RuleRun> rules;
  /// In order: a text for each print(), and a list of one for each emit().
  Value::List written;
};

Result<Script> read_script(const std::filesystem::path& file);
/// The same for a file that must lie within the folder `project`.
Result<Script> read_project_script(const std::filesystem::path& file, const std::filesystem::path& project);

Result<ScriptOutput> run_script(const Script& script, const ScriptInput& input);

}  // namespace d3map::lua
