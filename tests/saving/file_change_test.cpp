#include "base/file_change.hpp"

#include <atomic>
#include <thread>

#include "base/undo_record.hpp"
#include "d3map/level.hpp"
#include "support/files.hpp"
#include "support/map_text.hpp"
#include "support/matchers.hpp"

namespace d3map::base {
namespace {

namespace fs = std::filesystem;
using namespace test;

class Change : public testing::Test {
 protected:
  /// Edits a script and the map, and adds a file.
  FileChange prepared() const {
    FileChange change;
    EXPECT_THAT(change.write(script, "new script", Digest::of("script")), Succeeds());
    EXPECT_THAT(change.create(folder / "added", "added"), Succeeds());
    EXPECT_THAT(change.write(map, "new map", Digest::of("map")), Succeeds());
    return change;
  }

  /// What a kill leaves when it comes after the script's turn and before the map's.
  void leave_parted(bool is_original) const {
    const FileStamp waiting = stamp_of_file(folder.write("maps/.d3map-saving.new", "new map")).value();
    const UndoRecord record{.main_size = waiting.size,
                            .main_modified = is_original ? waiting.modified : 0,
                            .files = {{"../script/a.script", Digest::of("script"), "older script"}}};
    folder.write("maps/.d3map-saving.undo", record.to_bytes());
  }

  std::ptrdiff_t count_files() const {
    return std::count_if(fs::recursive_directory_iterator(folder.path()), {},
                         [](const fs::directory_entry& entry) { return entry.is_regular_file(); });
  }

  TemporaryFolder folder;
  const std::string map = folder.write("maps/a.map", "map"), script = folder.write("script/a.script", "script");
};

TEST_F(Change, ReplacesFilesInSeveralFoldersAndLeavesNothingElse) {
  FileChange change = prepared();
  EXPECT_EQ(read_text(script), "script");
  ASSERT_THAT(std::move(change).commit(), Succeeds());
  EXPECT_EQ(read_text(map) + ", " + read_text(script) + ", " + read_text(folder / "added"),
            "new map, new script, added");
  EXPECT_EQ(count_files(), 3);
}

TEST_F(Change, IsRefusedWholeIfAnyFileIsNotAsItWasRead) {
  for (const auto& [file, cause] : {std::pair{"maps/a.map", "a.map: another program has changed"},
                                    {"script/a.script", "a.script: another program has changed"},
                                    {"added", "added: the file exists"}}) {
    folder.write("maps/a.map", "map");
    folder.write("script/a.script", "script");
    FileChange change = prepared();
    folder.write(file, "pam");
    EXPECT_THAT(std::move(change).commit(), FailsWith(cause));
    EXPECT_EQ(read_text(folder / file), "pam");
    EXPECT_THAT(read_text(map) + read_text(script), testing::Not(testing::HasSubstr("new")));
  }
}

TEST_F(Change, DoesNotBringBackAFileThatWasDeleted) {
  {
    FileChange change = prepared();
    fs::remove(map);
    EXPECT_THAT(std::move(change).commit(), FailsWith("has changed"));
  }
  EXPECT_EQ(count_files(), 1);
}

TEST_F(Change, OfRacingWritersLosesNoneThatSucceeded) {
  std::atomic<std::size_t> succeeded = 0;
  const auto append_to_both = [&] {
    for (int round = 0; round < 8; ++round) {
      FileChange change;
      bool is_ready = true;
      for (const std::string& file : {script, map}) {
        const Result<Bytes> old = read_file(file);
        is_ready = is_ready && old && change.write(file, std::string(old->view()) + '+', Digest::of(old->view()));
      }
      if (is_ready && std::move(change).commit()) ++succeeded;
    }
  };
  std::thread rival(append_to_both);
  append_to_both();
  rival.join();
  EXPECT_GT(succeeded, 0);
  EXPECT_EQ(read_text(map), "map" + std::string(succeeded, '+'));
  EXPECT_EQ(read_text(script), "script" + std::string(succeeded, '+'));
}

TEST_F(Change, ThatWasKilledIsUndoneInEveryFolder) {
  leave_parted(true);
  EXPECT_THAT(undo_interrupted_change(map)->value().message, testing::HasSubstr("putting back ../script/a.script"));
  EXPECT_EQ(read_text(script), "older script");
  EXPECT_EQ(count_files(), 2);
}

TEST_F(Change, ARecordFromElsewhereChangesNothingOutsideItsFolder) {
  leave_parted(false);
  EXPECT_THAT(undo_interrupted_change(map), FailsWith("was not made here"));
  EXPECT_THAT(prepared().commit(), FailsWith("was not made here"));
  EXPECT_EQ(read_text(script), "script");
}

TEST(UndoRecord, ReadsBackAndRefusesWhatIsCutInAField) {
  const UndoRecord record{1, -2, 3, -4, {{"a b", {4, 5}, std::string("x\n\0y", 4)}}};
  const std::string bytes = record.to_bytes();
  EXPECT_EQ(UndoRecord::parse(bytes).value().to_bytes(), bytes);
  EXPECT_EQ(UndoRecord::parse(bytes).value().files.at(0).old_content, record.files[0].old_content);
  for (std::size_t size = bytes.find("a b"); size < bytes.size(); ++size)
    EXPECT_FALSE(UndoRecord::parse(bytes.substr(0, size))) << size;
}

TEST(FolderLock, KeepsOthersOutUntilItEnds) {
  const TemporaryFolder folder;
  {
    const Result<FolderLock> held = FolderLock::acquire(folder.path(), {});
    ASSERT_THAT(held, Succeeds());
    EXPECT_THAT(FolderLock::acquire(folder.path(), std::chrono::milliseconds(5)), FailsWith("another program"));
  }
  EXPECT_THAT(FolderLock::acquire(folder.path(), {}), Succeeds());
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(Level, SavesAgainAndAgainButNeverOverAnotherLevelsSave) {
  const TemporaryFolder folder;
  const Project project = *Project::open();
  const MapSource source = project.find_maps({folder.write("a.map", world_text())}).at(0);
  Level first = *project.load(source), second = *project.load(source);
  const auto edit = [](Level& level, std::string_view value) {
    EXPECT_THAT(level.map().set_key(*level.map().entity(0), "by", value), Succeeds());
    return level.save();
  };
  EXPECT_THAT(edit(first, "1"), Succeeds());
  EXPECT_THAT(edit(first, "2"), Succeeds());
  EXPECT_THAT(edit(second, "3"), FailsWith("another program has changed"));
  EXPECT_EQ(read_text(folder / "a.map"), map_bytes(first.map()));
}

}  // namespace
}  // namespace d3map::base
