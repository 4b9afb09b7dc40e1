#pragma once

#include <string>
#include <vector>

#include "common/options.hpp"
#include "d3map/lint.hpp"

namespace d3map::tools {

struct LintRequest {
  CommonOptions common;
  std::vector<std::string> select;
  std::vector<std::string> extend_select;
  std::vector<std::string> ignore;
  std::optional<std::string> fail_on;
  std::string baseline;
  std::string write_baseline;
  std::string pointfile_folder;
  bool no_baseline = false;
  bool fix = false;
  bool diff = false;
  bool unsafe_fixes = false;
  bool statistics = false;
  bool no_group = false;
  bool list_rules = false;
  bool init = false;
  std::string ci = "detect";
  std::optional<std::string> explain;

  LintOptions options() const;
  /// What is wrong with this combination of options, if anything.
  std::optional<std::string> complaint() const;
};

void add_lint_options(CommandLine& command_line, LintRequest& options);

}  // namespace d3map::tools
