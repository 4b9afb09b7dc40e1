// Whatever stops a tool that edits a map in place, the map and its side file are whole afterwards.
#include <gmock/gmock.h>

#include <map>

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
  if (is_sanitized()) return {"linkat", "/^rename"};
  return {"write", "fsync", "linkat", "/^rename", "/^unlink"};
}

Folder content_of(const TemporaryFolder& folder) {
  Folder content;
  for (const auto& file : fs::directory_iterator(folder.path()))
    content[file.path().filename().string()] = read_text(file.path());
  return content;
}

/// Has the kernel tamper with the nth of those calls. LeakSanitizer cannot work in a traced process.
std::string tampering(const std::string& calls, const std::string& effect, int nth,
                      const std::string& log = "/dev/null") {
  return "ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 strace -f -o " + log + " -e trace=" + calls +
         " -e inject=" + calls + ':' + effect + ":when=" + std::to_string(nth) + ' ';
}

struct Aftermath {
  Outcome outcome;
  Folder folder;
};

class InterruptedEdit : public testing::TestWithParam<std::string> {
 protected:
  static Aftermath run_after(const std::string& prefix, const Folder& start = unedited(),
                             const std::string& suffix = {}) {
    const TemporaryFolder folder;
    for (const auto& [name, content] : start) folder.write(name, content);
    const std::string command = prefix + GetParam() + " -j1" + suffix + "; status=$?; chmod u+w .; exit $status";
    return {run_shell(command, {{}, folder.path()}), content_of(folder)};
  }

  const Folder edited_ = run_after("").folder;
};

TEST_P(InterruptedEdit, TheNextRunUndoesOrKeepsWhatAKillAtAnyStepLeft) {
  ASSERT_NE(edited_.at("a.map"), unedited().at("a.map"));
  ASSERT_NE(edited_.at("a.darkradiant"), unedited().at("a.darkradiant"));
  int undone = 0;
  for (const std::string& calls : saving_calls()) {
    for (int nth = 1;; ++nth) {
      SCOPED_TRACE(calls + std::to_string(nth));
      const auto [outcome, folder] =
          run_after(tampering(calls, "signal=KILL", nth), unedited(), "; (($? == 137)) && d3query a.map --count");
      EXPECT_THAT(folder, testing::AnyOf(unedited(), edited_));
      if (outcome.err.find("has been undone") != std::string::npos) ++undone;
      if (outcome.exit_code == 0) continue;
      EXPECT_GT(nth, 1) << "nothing was killed: " << outcome.err;
      break;
    }
  }
  EXPECT_GT(undone, 0);
}

TEST_P(InterruptedEdit, RepeatedAfterAKillBetweenTheFilesIsOneCleanRun) {
  const Folder parted = run_after(tampering("/^rename", "signal=KILL", 2)).folder;
  ASSERT_EQ(parted.at("a.map"), unedited().at("a.map"));
  ASSERT_EQ(parted.at("a.darkradiant"), edited_.at("a.darkradiant"));
  EXPECT_EQ(run_after("", parted).folder, edited_);
}

TEST_P(InterruptedEdit, WhatWasSavedSinceAKillIsNotUndone) {
  Folder parted = run_after(tampering("/^rename", "signal=KILL", 2)).folder;
  const std::string saved_by_editor = unedited().at("a.darkradiant") + "\n";
  parted["a.darkradiant"] = saved_by_editor;
  EXPECT_EQ(run_after("d3query a.map --count; : ", parted).folder,
            (Folder{{"a.map", unedited().at("a.map")}, {"a.darkradiant", saved_by_editor}}));
}

TEST_P(InterruptedEdit, AnInterruptCannotPartTheFiles) {
  for (const auto& [calls, signal] : {std::pair{"linkat", "INT"}, {"/^rename", "INT"}, {"/^rename", "TERM"}}) {
    for (const int nth : {1, 2}) {
      // A shell may start the tests with SIGINT ignored.
      const auto [outcome, folder] =
          run_after(tampering(calls, std::string("signal=") + signal, nth) + "env --default-signal ");
      EXPECT_GT(outcome.exit_code, 128) << outcome.err;
      EXPECT_EQ(folder, edited_) << calls << nth;
    }
  }
}

TEST_P(InterruptedEdit, AnotherProgramsSaveAtAnyStepIsKept) {
  const std::string note = "// saved meanwhile\n";
  const std::string save_while_stopped =
      " & until grep -qs 'stopped by' $log || ! kill -0 $! 2>/dev/null; do sleep 0.002; done; printf '" + note +
      "' >>a.map; kill -CONT $(sed -n '1s/ .*//p' $log); rm $log; wait $!";
  for (const auto& [calls, nth] :
       {std::pair{"fsync", 1}, {"flock", 1}, {"linkat", 1}, {"linkat", 3}, {"renameat2", 1}}) {
    SCOPED_TRACE(calls + std::to_string(nth));
    const auto [outcome, folder] =
        run_after("log=$(mktemp); timeout -s KILL 20 env " + tampering(calls, "signal=STOP", nth, "$log"), unedited(),
                  save_while_stopped);
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("a.map: another program has changed this file"));
    Folder expected = unedited();
    expected["a.map"] += note;
    EXPECT_EQ(folder, expected);
  }
}

TEST_P(InterruptedEdit, AFullDiskAtAnyStepChangesNothing) {
  for (const std::string& calls : saving_calls()) {
    for (const int nth : {1, 2, 3}) {
      SCOPED_TRACE(calls + std::to_string(nth));
      const auto [outcome, folder] = run_after(tampering(calls, "error=ENOSPC", nth));
      // A removal that fails harms nothing, and a rename has a second way.
      if (calls.starts_with('/') && outcome.exit_code != 2) {
        for (const auto& [name, content] : edited_) EXPECT_EQ(folder.at(name), content);
        continue;
      }
      EXPECT_EQ(outcome.exit_code, 2);
      EXPECT_THAT(outcome.err, HasSubstr("cannot write: No space left"));
      EXPECT_EQ(folder, unedited());
    }
  }
}

TEST_P(InterruptedEdit, ASideFileThatDoesNotFitIsNeverRemapped) {
  Folder start = unedited();
  start["a.darkradiant"] = edited_.at("a.darkradiant");
  const auto [outcome, folder] = run_after("", start);
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("did not fit before this edit"));
  EXPECT_EQ(folder, start);
}

TEST_P(InterruptedEdit, TheSideFileIsFoundInAnyLetterCase) {
  EXPECT_EQ(run_after("mv a.darkradiant A.DarkRadiant; ").folder,
            (Folder{{"a.map", edited_.at("a.map")}, {"A.DarkRadiant", edited_.at("a.darkradiant")}}));
  // It belongs to the map of its exact name, if there is one.
  EXPECT_EQ(run_after("mv a.darkradiant A.darkradiant; cp a.map A.map; ").folder.at("A.darkradiant"),
            unedited().at("a.darkradiant"));
}

TEST_P(InterruptedEdit, AHardLinkThatStaysBehindIsMentioned) {
  const auto [outcome, folder] = run_after("ln a.map twin; ");
  EXPECT_THAT(outcome.err, HasSubstr("a.map: warning: the other hard links"));
  EXPECT_EQ(folder.at("twin"), unedited().at("a.map"));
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
