#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace d3map::test {

struct Outcome {
  int exit_code = -1;
  std::string out;
  std::string err;
};

struct RunOptions {
  std::string input;
  /// The working directory; the root of the checkout if empty.
  std::filesystem::path folder;
};

/// Runs a shell command with the built tools first on the PATH.
Outcome run_shell(std::string_view command, const RunOptions& options = {});
Outcome run_tool(std::string_view tool, const std::vector<std::string>& arguments, const RunOptions& options = {});

bool is_sanitized();
/// The start of a shell command that caps its memory. Empty under a sanitizer, which reserves terabytes of addresses.
std::string memory_cap(int megabytes);

std::string shell_quoted(std::string_view text);

}  // namespace d3map::test
