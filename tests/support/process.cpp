#include "support/process.hpp"

#include <sys/wait.h>

#include <cstdlib>

#include "support/files.hpp"

namespace d3map::test {

std::string shell_quoted(std::string_view text) {
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

bool is_sanitized() { return D3MAP_SANITIZED != 0; }

std::string memory_cap(int megabytes) {
  return is_sanitized() ? "" : "ulimit -v " + std::to_string(megabytes * 1024) + "; ";
}

Outcome run_shell(std::string_view command, const RunOptions& options) {
  const TemporaryFolder streams;
  const std::filesystem::path folder = options.folder.empty() ? project_path("") : options.folder;
  const std::string line = "cd " + shell_quoted(folder.string()) + " && PATH=" + shell_quoted(tool_path("").string()) +
                           ":$PATH bash -c " + shell_quoted(command) + " <" +
                           shell_quoted(streams.write("in", options.input)) + " >" + shell_quoted(streams / "out") +
                           " 2>" + shell_quoted(streams / "err");
  const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): a shell is what is wanted
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_text(streams / "out"),
          read_text(streams / "err")};
}

Outcome run_tool(std::string_view tool, const std::vector<std::string>& arguments, const RunOptions& options) {
  std::string command = shell_quoted(tool_path(tool).string());
  for (const std::string& argument : arguments) command += ' ' + shell_quoted(argument);
  return run_shell(command, options);
}

}  // namespace d3map::test
