// Whatever stops a tool that edits a map in place, the map and its side file are whole afterwards.
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "support/files.hpp"
#include "support/map_text.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// Content by name.
using Folder = std::map<std::string, std::string>;

Folder unedited() {
  const std::string brush = box_text({{0, 0, 0}, {8, 8, 8}});
  return {{"a.map", world_text(brush + brush + box_text({{0, 0, 64}, {8, 8, 72}}))},
          {"a.darkradiant",
           "DarkRadiant Map Information File Version 2\n{\n\tLayers\n\t{\n\t\tLayer 0 { Default }\n"
           "\t\tLayer 1 { Attic }\n\t}\n\tNodeToLayerMapping\n\t{\n\t\tNode { 0 }\n\t\tNode { 0 }\n\t\tNode { 0 }\n"
           "\t\tNode { 1 }\n\t}\n}\n"}};
}

std::vector<std::string> saving_calls() {
  // A sanitizer's own writes come before the tool's.
  if (is_sanitized()) return {"fsync", "linkat", "/^rename"};
  return {"write", "fsync", "linkat", "/^rename"};
}

struct Aftermath {
  Outcome outcome;
  Folder folder;
};

class InterruptedEdit : public testing::TestWithParam<std::string> {
 protected:
  static Aftermath run_after(const std::string& prefix) {
    const TemporaryFolder folder;
    for (const auto& [name, content] : unedited()) folder.write(name, content);
    Aftermath result{
        run_shell(prefix + GetParam() + " -j1; status=$?; chmod u+w .; exit $status", {{}, folder.path()})};
    for (const auto& file : fs::directory_iterator(folder.path()))
      result.folder[file.path().filename().string()] = read_text(file.path());
    return result;
  }

  /// Has the kernel tamper with the nth of those calls. LeakSanitizer cannot work in a traced process.
  static Aftermath run_tampered(const std::string& calls, const std::string& effect, int nth) {
    return run_after("ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 strace -o /dev/null -e inject=" + calls + ':' + effect +
                     ":when=" + std::to_string(nth) + ' ');
  }

  const Folder edited_ = run_after("").folder;
};

TEST_P(InterruptedEdit, AKillAtAnyStepLosesNothing) {
  const Folder before = unedited();
  ASSERT_NE(edited_.at("a.map"), before.at("a.map"));
  ASSERT_NE(edited_.at("a.darkradiant"), before.at("a.darkradiant"));
  for (const std::string& calls : saving_calls()) {
    for (const int nth : {1, 2}) {
      SCOPED_TRACE(calls + std::to_string(nth));
      const auto [outcome, folder] = run_tampered(calls, "signal=KILL", nth);
      ASSERT_EQ(outcome.exit_code, 128 + 9) << outcome.err;
      EXPECT_EQ(folder.at("a.map"), before.at("a.map"));
      std::set<std::string> contents;
      for (const auto& [name, content] : folder) {
        contents.insert(content);
        if (before.contains(name)) continue;
        EXPECT_THAT(content, testing::AnyOf(edited_.at("a.map"), edited_.at("a.darkradiant"))) << "a partial file";
      }
      if (folder.at("a.darkradiant") == before.at("a.darkradiant")) continue;
      // Two names cannot change at once. Between the two renames, the map that fits the side file lies beside it.
      EXPECT_EQ(folder.at("a.darkradiant"), edited_.at("a.darkradiant"));
      EXPECT_TRUE(contents.contains(edited_.at("a.map")));
    }
  }
}

TEST_P(InterruptedEdit, AFullDiskAtAnyStepChangesNothing) {
  for (const std::string& calls : saving_calls()) {
    for (const int nth : {1, 2}) {
      SCOPED_TRACE(calls + std::to_string(nth));
      const auto [outcome, folder] = run_tampered(calls, "error=ENOSPC", nth);
      EXPECT_EQ(outcome.exit_code, 2);
      EXPECT_THAT(outcome.err, HasSubstr("cannot write: No space left"));
      EXPECT_EQ(folder, unedited());
    }
  }
}

TEST_P(InterruptedEdit, AReadOnlyFolderOrMapChangesNothing) {
  const std::string as_user = "$([ $EUID = 0 ] && echo setpriv --bounding-set=-dac_override) ";
  for (const std::string locked : {".", "a.map", "a.darkradiant"}) {
    const auto [outcome, folder] = run_after("chmod a-w " + locked + "; " + as_user);
    EXPECT_EQ(outcome.exit_code, 2) << locked;
    EXPECT_THAT(outcome.err, HasSubstr("cannot write: Permission denied"));
    EXPECT_EQ(folder, unedited());
  }
}

TEST_P(InterruptedEdit, TheSideFileOfALinkedMapFollowsTheEdit) {
  const auto [outcome, folder] = run_after("mv a.map b.map; mv a.darkradiant b.darkradiant; ln -s b.map a.map; ");
  EXPECT_EQ(folder.at("b.map"), edited_.at("a.map"));
  EXPECT_EQ(folder.at("b.darkradiant"), edited_.at("a.darkradiant"));
  EXPECT_FALSE(folder.contains("a.darkradiant"));
}

TEST_P(InterruptedEdit, ALinkedMapWithTwoSideFilesIsLeftAlone) {
  const auto [outcome, folder] = run_after("mv a.map b.map; cp a.darkradiant b.darkradiant; ln -s b.map a.map; ");
  EXPECT_THAT(outcome.err, HasSubstr("both this link and its target have a side file"));
  EXPECT_EQ(folder.at("b.map"), unedited().at("a.map"));
}

INSTANTIATE_TEST_SUITE_P(, InterruptedEdit,
                         testing::Values("d3lint a.map --select primitive-duplicate --fix --unsafe-fixes",
                                         "d3query a.map --level brush --where primitive=0 --delete --in-place"),
                         [](const auto& command) { return command.param.substr(0, command.param.find(' ')); });

}  // namespace
}  // namespace d3map::test
