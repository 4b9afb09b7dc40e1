#include "support/process.hpp"

#ifdef _WIN32
#include <gtest/gtest.h>
#else
#include <sys/wait.h>
#endif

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
  const bool under_wine = std::getenv("D3MAP_TEST_BIN") != nullptr;
  return is_sanitized() || under_wine ? "" : "ulimit -v " + std::to_string(megabytes * 1024) + "; ";
}

#ifdef _WIN32
Outcome run_shell(std::string_view /*command*/, const RunOptions& /*options*/) {
  [] {
    GTEST_SKIP() << "It needs a Unix shell: tests/windows/run has the Linux build of it start the Windows tools.";
  }();
  throw testing::AssertionException({testing::TestPartResult::kSkip, __FILE__, __LINE__, ""});
}
#else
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
#endif

Outcome run_tool(std::string_view tool, const std::vector<std::string>& arguments, const RunOptions& options) {
  std::string command = shell_quoted(tool_path(tool).string());
  for (const std::string& argument : arguments) command += ' ' + shell_quoted(argument);
  return run_shell(command, options);
}

}  // namespace d3map::test
