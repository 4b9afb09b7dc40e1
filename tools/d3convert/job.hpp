// Converts one input and writes the result.
#pragma once

#include "common/workspace.hpp"
#include "d3convert/arguments.hpp"

namespace d3map::tools {

struct Job {
  const Input& input;
  /// Empty for standard output.
  const std::filesystem::path& file;
  bool makes_folders;
};

/// What is left to say, in the order of the inputs.
struct JobReport {
  std::vector<std::string> details;
  std::vector<exporting::Remark> remarks;
  /// Written, or in a dry run to be written.
  std::vector<std::filesystem::path> files;
  std::optional<Error> error;
  int exit_code = exit_ok;

  bool has_losses() const;
};

JobReport run_job(const Job& job, const Workspace& workspace, const ConvertOptions& options);

}  // namespace d3map::tools
