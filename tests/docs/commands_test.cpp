// Runs every `sh` block of the README and the manual. The blocks of one page share a copy of samples/.
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "support/files.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> pages() {
  std::vector<std::string> names{"README.md"};
  for (const fs::directory_entry& entry : fs::directory_iterator(project_path("docs")))
    if (entry.path().extension() == ".md") names.push_back("docs/" + entry.path().filename().string());
  std::sort(names.begin(), names.end());
  return names;
}

/// The page's commands as one script, in which a command must exit 0 unless its line ends in `# exits N`.
std::string script_of(const std::string& page) {
  constexpr std::string_view marker = "# exits ";
  std::string script = "set -eo pipefail\ntrap 'echo \"failed: $BASH_COMMAND\" >&2' ERR\n";
  std::istringstream lines(read_text(project_path(page)));
  bool inside = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      inside = line == "```sh";
    } else if (const std::size_t at = line.rfind(marker); inside && at != std::string::npos) {
      script += line.substr(0, at) + "&& code=0 || code=$?; test $code = " + line.substr(at + marker.size(), 1) + '\n';
    } else if (inside) {
      script += line + '\n';
    }
  }
  return script;
}

class Page : public testing::TestWithParam<std::string> {};

TEST_P(Page, CommandsRun) {
  const TemporaryFolder folder;
  fs::copy(project_path("samples"), folder / "samples", fs::copy_options::recursive);
  const Outcome outcome = run_shell("export HOME=$PWD\n" + script_of(GetParam()), {.folder = folder.path()});
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
}

TEST_P(Page, LinksLeadSomewhere) {
  const std::string text = read_text(project_path(GetParam()));
  for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
    const std::string target = text.substr(at + 2, text.find_first_of(")#", at) - at - 2);
    EXPECT_TRUE(target.starts_with("https://") || fs::exists(project_path(GetParam()).parent_path() / target))
        << target;
  }
}

INSTANTIATE_TEST_SUITE_P(Docs, Page, testing::ValuesIn(pages()), [](const testing::TestParamInfo<std::string>& page) {
  std::string name = fs::path(page.param).stem().string();
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
});

TEST(Reference, OfTheRulesIsCurrent) {
  EXPECT_TRUE(read_text(project_path("docs/rules.md")) == run_tool("d3lint", {"--explain", "all"}).out)
      << "Run `make rules`.";
}

}  // namespace
}  // namespace d3map::test
