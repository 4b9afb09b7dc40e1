// One run of a script: the host that answers its calls, and what it leaves behind.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "audit/script/sandbox.hpp"
#include "lint/context.hpp"
#include "lint/findings.hpp"

namespace d3map::audit {

struct ScriptInput {
  /// Null to run only the file's top level, which then cannot use the map.
  const lint::Context* context = nullptr;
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
  std::optional<lint::Severity> severity;
};

/// A rule that a script declares, and what it found. Its `check` is not set.
struct RuleRun {
  lint::Rule rule;
  std::vector<ScriptReport> reports;
  std::string skip_reason;

  void replay(lint::Findings& out) const;
};

struct ScriptOutput {
  /// What is reported outside any rule. Its id is "script".
  RuleRun top_level;
  std::vector<RuleRun> rules;
  /// In order: a text for each print(), and a list of one for each emit().
  Value::List written;
};

Result<ScriptOutput> run_script(const Script& script, const ScriptInput& input);

}  // namespace d3map::audit
