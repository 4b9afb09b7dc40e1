// What holds for all tools alike.
#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/process.hpp"

#include <regex>

namespace d3map::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class EveryTool : public testing::TestWithParam<std::string> {
 protected:
  EveryTool() {
    std::filesystem::copy(project_path("samples"), folder_ / "samples", std::filesystem::copy_options::recursive);
  }

  Outcome run(const std::string& command) const { return run_shell(command, {.folder = folder_.path()}); }
  /// The tool with the arguments that make it read this map and write to standard output.
  static std::string on(const std::string& map) {
    if (GetParam() == "d3index") return "d3index --game " + (map == keep ? "samples/game" : map);
    if (GetParam() == "d3merge") return "d3merge samples/maps/keep.map samples/maps/keep.map " + map;
    return GetParam() + ' ' + map + (GetParam() == "d3diff" ? " samples/maps/keep.map" : "");
  }

  static inline const std::string keep = "samples/maps/keep_faulty.map";
  TemporaryFolder folder_;
};

TEST_P(EveryTool, HasTheSharedOptionsAndAVersion) {
  const Outcome help = run(GetParam() + " --help");
  EXPECT_EQ(help.exit_code, 0);
  for (const char* option :
       {"--output", "--jobs", "--quiet", "--verbose", "--color", "--game", "--catalog", "--config", "--profile"})
    EXPECT_THAT(help.out, HasSubstr(option));
  EXPECT_THAT(help.out, HasSubstr("Examples:\n  "));
  EXPECT_THAT(run(GetParam() + " --version").out, StartsWith(GetParam() + ' '));
  EXPECT_EQ(run(GetParam() + " --no-such-option").exit_code, 2);
}

TEST_P(EveryTool, DescribesItselfToManAndBash) {
  EXPECT_THAT(run(GetParam() + " --generate man").out, HasSubstr("\\-\\-profile"));
  const std::string source = "source <(" + GetParam() + " --generate bash); _" + GetParam();
  EXPECT_EQ(run(source + " x --prof ''; echo ${COMPREPLY[@]}").out, "--profile\n");
  EXPECT_EQ(run(source + " x d --profile; echo ${COMPREPLY[@]}").out, "doom3 darkmod\n");
}

TEST_P(EveryTool, GivesTheSameBytesOnOneThreadAndInAnotherLocale) {
  const Outcome usual = run(on(keep));
  ASSERT_LT(usual.exit_code, 2) << usual.err;
  ASSERT_NE(usual.out, "");
  ASSERT_EQ(run("localedef -i de_DE -f ISO-8859-1 ./comma && LOCPATH=. LC_ALL=comma locale decimal_point").out, ",\n");
  EXPECT_EQ(run("LOCPATH=. LC_ALL=comma " + on(keep) + " -j1").out, usual.out);
}

TEST_P(EveryTool, SaysWhenTheDiskIsFull) {
  const Outcome outcome = run(on(keep) + " >/dev/full");
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("No space left"));
}

TEST_P(EveryTool, KeepsTheOldOutputWhenTheNewOneDoesNotFit) {
  folder_.write("out/old", "old");
  const Outcome outcome =
      run("(ulimit -f 0; " + on(keep) + " -o out/old) 2>&1 | cat; echo ${PIPESTATUS[0]} $(ls -A out)");
  EXPECT_THAT(outcome.out, HasSubstr("File too large"));
  EXPECT_THAT(outcome.out, testing::EndsWith("\n2 old\n"));
  EXPECT_EQ(read_text(folder_ / "out/old"), "old");
}

TEST_P(EveryTool, IsSilentAboutAReaderThatLeft) {
  const Outcome outcome = run("exec 3> >(true); wait $!; " + on(keep) + " -q >&3");
  EXPECT_EQ(outcome.exit_code, run(on(keep)).exit_code);
  EXPECT_EQ(outcome.err, "");
}

TEST_P(EveryTool, NamesAnInputThatCannotBeRead) {
  for (const std::string name : {"absent.map", "loop.map"}) {
    const Outcome outcome = run("ln -sfn loop.map loop.map; " + on(name));
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(name));
  }
}

TEST_P(EveryTool, ReadsOddPathsAndNamedPipes) {
  if (GetParam() == "d3index") {
    EXPECT_EQ(run("mv samples/game 'Zoë s game'; d3index --game 'Zoë s game'").exit_code, 0);
    return;
  }
  const int expected = run(on(keep)).exit_code;
  EXPECT_EQ(run("cp " + keep + " 'Zoë s [1,2].map'; " + on("'Zoë s [1,2].map'")).exit_code, expected);
  EXPECT_EQ(run("mkfifo pipe.map; cat " + keep + " >pipe.map & timeout 60 " + on("pipe.map")).exit_code, expected);
}

TEST_P(EveryTool, ReplacesNeitherAnInputNorItsSideFileWithItsOutput) {
  if (GetParam() == "d3index") return;
  const std::string side_file = "samples/maps/keep_faulty.darkradiant";
  folder_.write(side_file, "DarkRadiant Map Information File Version 2\n{\n}\n");
  for (const std::string& file : {keep, side_file}) {
    const std::string before = read_text(folder_ / file);
    EXPECT_EQ(run(on(keep) + " -o " + file).exit_code, 2) << file;
    EXPECT_EQ(read_text(folder_ / file), before) << file;
  }
}

TEST_P(EveryTool, LoadsNoLibraryFromTheWorkingDirectory) {
  folder_.write("libstdc++.so.6", "not a library");
  EXPECT_EQ(run(GetParam() + " --version").exit_code, 0);
}

INSTANTIATE_TEST_SUITE_P(, EveryTool,
                         testing::Values("d3bounds", "d3convert", "d3cull", "d3diff", "d3index", "d3lint", "d3merge",
                                         "d3query", "d3report", "d3stats"),
                         [](const testing::TestParamInfo<std::string>& tool) { return tool.param; });

TEST(Layout, ThreeToolsNeedOnlyThePublicApiAndBase) {
  const std::regex inner_header(R"(#include "(?!d3|base/|common/))");
  for (const std::string tool : {"common", "d3lint", "d3stats", "d3bounds"})
    for (const auto& file : std::filesystem::directory_iterator(project_path("tools/" + tool)))
      EXPECT_FALSE(std::regex_search(read_text(file), inner_header)) << file;
}

}  // namespace
}  // namespace d3map::test
