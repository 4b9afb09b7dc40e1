// d3merge as the driver of a real git.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "d3merge/merged_text.hpp"
#include "support/files.hpp"
#include "support/map_text.hpp"
#include "support/process.hpp"
#include "support/reading.hpp"

namespace d3map::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// A world of cubes, each known by its size, and a lamp. A cube of size 10 to 19 is in the layer Attic.
Files state(const std::vector<int>& sizes, const std::string& color = "1 1 1", const std::string& camera = "") {
  std::string brushes;
  Lines layers{"0"};
  for (const int size : sizes) {
    brushes += box_text({Vec3(size * 100), Vec3(size * 101)});
    layers.emplace_back(size / 10 == 1 ? "1" : "0");
  }
  layers.emplace_back("0");
  return {world_text(brushes) +
              entity_text({{"classname", "light"}, {"name", "a"}, {"origin", "0 0 0"}, {"_color", color}}),
          side_file_text({"Default", "Attic"}, layers,
                         fmt::format("\tMapProperties {{ KeyValue {{ \"Camera\" \"{}\" }} }}\n", camera))};
}

class Git : public testing::Test {
 protected:
  Git() {
    must("git init -q -b main . && git config user.name t && git config user.email t@example.org && d3merge --setup");
  }

  Outcome run(const std::string& commands) const {
    return run_shell("export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_EDITOR=true; " + commands,
                     {.folder = folder.path()});
  }
  std::string must(const std::string& commands) const {
    const Outcome outcome = run(commands);
    EXPECT_EQ(outcome.exit_code, 0) << commands << '\n' << outcome.out << outcome.err;
    return outcome.out + outcome.err;
  }
  void commit(const Files& files) const {
    folder.write(stem + ".map", files.map);
    folder.write(stem + ".darkradiant", files.side_file);
    must("git add -A && git commit -qm edit");
  }
  /// Leaves main checked out, with theirs on the branch `topic`.
  void diverge(const Files& base, const Files& ours, const Files& theirs) const {
    commit(base);
    must("git checkout -qb topic");
    commit(theirs);
    must("git checkout -q main");
    commit(ours);
  }
  Files present() const { return {read_text(folder / (stem + ".map")), read_text(folder / (stem + ".darkradiant"))}; }

  /// The work tree is clean, and holds these cubes, each in its layer.
  void expect_committed(const std::vector<int>& sizes, const std::string& color = "1 1 1") const {
    EXPECT_EQ(must("git status --porcelain"), "");
    const Files files = present();
    EXPECT_THAT(differences(state(sizes, color).map, files.map), IsEmpty());
    const Lines layers = layers_of(files);
    const Map map = parsed(files.map);
    for (const Brush brush : map.entity(0)->brushes()) {
      const double size = brush.face(1).plane().d / 100;
      EXPECT_EQ(layers[brush.index() + 1], size >= 10 && size < 20 ? "Attic" : "Default") << size;
    }
  }

  TemporaryFolder folder;
  const std::string stem = "maps/my l'evel";
};

TEST_F(Git, MergesRebasesAndCherryPicksWithTheSideFile) {
  diverge(state({1, 10, 2}), state({11, 10, 2}), state({1, 3, 12, 10}));
  must("git tag start && git tag other topic");
  for (const char* command : {"git merge topic", "git pull --no-rebase . topic", "git cherry-pick topic",
                              "git rebase topic", "git rebase --apply topic", "git merge --squash topic && git commit",
                              "git cherry-pick -n topic && git commit -m x"}) {
    SCOPED_TRACE(command);
    must("git reset -q --hard start && " + std::string(command));
    expect_committed({11, 10, 3, 12});
  }
}

TEST_F(Git, ReplaysSeveralCommitsRevertsAndPopsAStash) {
  diverge(state({1, 10}), state({11, 1, 10}), state({1, 3, 10}));
  must("git tag start && git checkout -q topic");
  commit(state({12, 3, 10}));
  must("git checkout -q main && git cherry-pick main..topic");
  expect_committed({11, 10, 3, 12});
  must("git checkout -q topic && git rebase start");
  expect_committed({11, 10, 3, 12});
  must("git revert HEAD~1");
  expect_committed({11, 10, 12});

  folder.write(stem + ".map", state({13, 4, 10, 12}).map);
  folder.write(stem + ".darkradiant", state({13, 4, 10, 12}).side_file);
  must("git stash -q");
  commit(state({5, 11, 10, 12}));
  must("git stash pop -q && git commit -qam popped");
  expect_committed({13, 4, 5, 10, 12});
}

TEST_F(Git, PutsAnAutostashBack) {
  commit(state({1, 10}));
  must("git tag start && git checkout -qb topic");
  commit(state({11, 1, 10}));
  for (const char* command : {"git rebase --autostash topic", "git merge --autostash --no-ff topic"}) {
    must("git checkout -q main && git reset -q --hard start");
    folder.write(stem + ".map", state({1, 2, 10}).map);
    folder.write(stem + ".darkradiant", state({1, 2, 10}).side_file);
    must(command + std::string(" && git commit -qam mine"));
    expect_committed({1, 2, 10, 11});
  }
}

TEST_F(Git, LaysTheMapOutToFitTheOnlySideFileThatChanged) {
  diverge(state({1, 10}), state({1, 10}, "1 0 0"), state({11, 2, 10, 1}));
  must("git tag start && git merge topic");
  expect_committed({1, 2, 10, 11}, "1 0 0");
  must("git checkout -q topic && git merge start");
  expect_committed({1, 2, 10, 11}, "1 0 0");
}

TEST_F(Git, MergesTheSideFileWhenOnlyOneSideChangedTheMap) {
  diverge(state({1, 10}), state({1, 10}, "1 1 1", "elsewhere"), state({11, 2, 10}));
  must("git merge topic");
  expect_committed({11, 2, 10});
  EXPECT_THAT(present().side_file, HasSubstr("elsewhere"));
}

TEST_F(Git, StopsRatherThanKeepASideFileThatDoesNotDescribeTheMap) {
  // Both side files gain the same line, so git sees no need to merge them.
  diverge(state({1, 10}), state({1, 2, 10}), state({1, 3, 10}));
  const Outcome stopped = run("git merge topic");
  EXPECT_NE(stopped.exit_code, 0);
  EXPECT_THAT(stopped.err, HasSubstr("d3merge --finish"));
  EXPECT_THAT(run("d3lint maps").out, testing::AllOf(HasSubstr("merge-conflict"), HasSubstr("sidecar-mismatch")));
  must("cd maps && d3merge --finish && git commit -q --no-edit");
  expect_committed({1, 2, 3, 10});
}

TEST_F(Git, AConflictLeavesBothFilesUnmergedAndSound) {
  diverge(state({1, 10}), state({11, 1, 10}, "1 0 0"), state({1, 2, 10}, "0 1 0"));
  must("git tag start");
  for (const auto& [command, side, color] :
       {std::tuple("merge", "ours", "1 0 0"), {"cherry-pick", "theirs", "0 1 0"}}) {
    const Outcome stopped = run(fmt::format("git reset -q --hard start && git {} topic", command));
    EXPECT_THAT(stopped.err, HasSubstr("conflict  a (light) at (0 0 0): key _color"));
    EXPECT_EQ(must("git diff --name-only --diff-filter=U"), stem + ".darkradiant\n" + stem + ".map\n");
    EXPECT_THAT(layers_of(present()), ElementsAre("Default", "Attic", "Default", "Attic", "Default",
                                                  "Default+merge_conflicts", "merge_conflicts"));
    must(fmt::format("d3merge --{} && git {} --continue", side, command));
    expect_committed({1, 2, 10, 11}, color);
  }
}

TEST_F(Git, SettlingAllAtOnceUndoesNoWorkByHand) {
  diverge(state({1}), state({1}, "1 0 0"), state({1}, "0 1 0"));
  run("git merge topic");
  const std::string edited = replaced(present().map, "\"_color\" \"1 0 0\"", "\"_color\" \"1 1 0\"");
  folder.write(stem + ".map", edited);
  EXPECT_THAT(run("d3merge --theirs maps/*.map").err, HasSubstr("has been edited since git stopped"));
  EXPECT_EQ(present().map, edited);
  must("rm maps/*.map && d3merge --theirs && git commit -q --no-edit");
  expect_committed({1}, "0 1 0");
  EXPECT_THAT(run("d3merge --finish").err, HasSubstr("no map or side file as unmerged"));
}

TEST_F(Git, FinishesAMergeThatGitDidByLines) {
  must("rm .git/info/attributes");
  diverge(state({1, 10}), state({11, 10}), state({2, 3, 10}));
  EXPECT_NE(run("git merge topic").exit_code, 0);
  must("d3merge --finish && git commit -q --no-edit");
  expect_committed({11, 2, 3, 10});
}

TEST_F(Git, MergesWithCrlfInTheWorkTree) {
  must("git config core.autocrlf true");
  const auto saved = [](const Files& files) {
    return Files(replaced(files.map, "\n", "\r\n"), replaced(files.side_file, "\n", "\r\n"));
  };
  diverge(saved(state({1, 10})), saved(state({11, 1, 10})), saved(state({1, 2, 10})));
  must("git merge topic");
  expect_committed({1, 2, 10, 11});
  EXPECT_THAT(replaced(present().map, "\r\n", ""), Not(HasSubstr("\n")));
}

TEST_F(Git, MergesMapsInLfs) {
  must("git lfs install --local --skip-repo && git lfs track '*.map'");
  diverge(state({1, 10}), state({11, 1, 10}), state({1, 2, 10}));
  must("git merge topic");
  expect_committed({1, 2, 10, 11});
  EXPECT_THAT(must("git cat-file blob \"HEAD:" + stem + ".map\""), testing::StartsWith("version https://git-lfs"));
}

TEST_F(Git, SetUpIsRepeatableAndShortensDiffs) {
  const std::string attributes = read_text(folder / ".git/info/attributes");
  commit(state({1, 10}));
  must("cd maps && d3merge --setup");
  EXPECT_EQ(read_text(folder / ".git/info/attributes"), attributes);
  commit(state({11, 12, 1, 10}));
  EXPECT_THAT(must("git diff HEAD~1"), testing::AllOf(HasSubstr("-layer Attic: 1 nodes\n+layer Attic: 3 nodes\n"),
                                                      HasSubstr("primitives: 2 added"), Not(HasSubstr("Node {"))));
  EXPECT_THAT(run("rm -rf .git && GIT_CEILING_DIRECTORIES=$(dirname $PWD) d3merge --setup").err,
              HasSubstr("within a clone"));
}

}  // namespace
}  // namespace d3map::test
