#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <vector>

#include "common/workspace.hpp"
#include "d3lint/lint_options.hpp"
#include "d3lint/outcome.hpp"
#include "lint/baseline.hpp"

namespace d3map::tools {

/// Checks, and if asked fixes, the inputs of one run.
class Linter {
 public:
  explicit Linter(const LintOptions& options) : options_(options), workspace_(options.common) {}

  /// Finds the inputs and reads their settings and baselines, so that a mistake in those stops the run at once.
  Status prepare();

  const std::vector<Input>& inputs() const { return inputs_; }
  /// Any thread may call it.
  Outcome run(std::size_t index) const;

 private:
  struct Job {
    lint::Plan plan;
    /// Nothing for `never`.
    std::optional<lint::Severity> fail_on;
    const lint::Baseline* baseline = nullptr;
    std::string path_in_baseline;

    /// Drops the findings that the baseline has, and gives their number.
    std::size_t drop_accepted(lint::Report& report) const;
  };

  Result<Job> prepare_job(const Input& input);
  Result<std::size_t> fix(const Input& input, const Job& job, LoadedMap& loaded, Outcome& outcome) const;

  const LintOptions& options_;
  Workspace workspace_;
  std::vector<Input> inputs_;
  std::vector<Job> jobs_;
  /// By the configuration file and the scripts, which an override may change.
  std::map<std::pair<std::filesystem::path, std::vector<std::filesystem::path>>, std::shared_ptr<const lint::Registry>>
      registries_;
  std::map<std::filesystem::path, lint::Baseline> baselines_;
};

}  // namespace d3map::tools
