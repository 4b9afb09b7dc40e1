#include "base/os.hpp"

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "support/files.hpp"
#include "support/matchers.hpp"

namespace d3map::base {
namespace {

namespace fs = std::filesystem;
using namespace test;

std::ptrdiff_t count_entries(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }

TEST(Files, ReadsALargeFileWholeAndPadsIt) {
  const TemporaryFolder folder;
  std::string content;
  for (int i = 0; content.size() < 5'000'000; ++i) content += std::to_string(i);
  const Result<Bytes> bytes = read_file(folder.write("large", content));
  ASSERT_THAT(bytes, Succeeds());
  EXPECT_TRUE(bytes->view() == content);
  EXPECT_EQ(std::string(bytes->view().end(), Bytes::padding), std::string(Bytes::padding, '\0'));
  EXPECT_EQ(read_file_start(folder / "large", 4)->view(), "0123");
}

TEST(Files, SaysWhyItCannotRead) {
  const TemporaryFolder folder;
  EXPECT_THAT(read_file(folder / "absent"), FailsWith("absent: cannot read: No such file"));
  EXPECT_THAT(read_file(folder.path()), FailsWith("Is a directory"));
  fs::resize_file(folder.write("huge", ""), limits::file_bytes + 1);
  EXPECT_THAT(read_file(folder / "huge"), FailsWith("larger than the limit"));
}

TEST(Files, AnUncommittedOutputLeavesNoTrace) {
  const TemporaryFolder folder;
  const std::string path = folder.write("a.map", "old");
  {
    Result<OutputFile> file = OutputFile::create(path);
    file->write("new");
    ASSERT_THAT(file->flush(), Succeeds());
  }
  EXPECT_EQ(read_text(path), "old");
  EXPECT_EQ(count_entries(folder.path()), 1);
}

TEST(Files, ReplacingKeepsPermissionsAndLinks) {
  const TemporaryFolder folder;
  const std::string path = folder.write("a.map", "old");
  const fs::perms permissions = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  fs::permissions(path, permissions);
  fs::create_symlink("a.map", folder / "link.map");
  ASSERT_THAT(write_file(folder / "link.map", "new"), Succeeds());
  EXPECT_EQ(read_text(path), "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link.map"));
  EXPECT_EQ(fs::status(path).permissions(), permissions);
  EXPECT_EQ(count_entries(folder.path()), 2);
}

TEST(Files, SaysWhyItCannotWrite) {
  const TemporaryFolder folder;
  EXPECT_THAT(write_file(folder / "absent/a.map", "x"), FailsWith("cannot write: No such file"));
  EXPECT_THAT(write_file("/dev/full", "x"), FailsWith("No space left"));
  fs::create_symlink("loop", folder / "loop");
  EXPECT_THAT(write_file(folder / "loop", "x"), FailsWith("symbolic links"));
}

TEST(Parallel, FinishesInOrder) {
  std::vector<std::size_t> finished;
  parallel_in_order(200,
                    [&](std::size_t i) -> std::function<void()> { return [&finished, i] { finished.push_back(i); }; });
  ASSERT_EQ(finished.size(), 200);
  EXPECT_TRUE(std::is_sorted(finished.begin(), finished.end()));
  with_threads(1, [] { EXPECT_EQ(thread_count(), 1); });
}

}  // namespace
}  // namespace d3map::base
