// Files that another program has open, and the registry.
#include <future>

#include "base/windows/win32.hpp"
#include "support/files.hpp"
#include "support/matchers.hpp"

namespace d3map::base {
namespace {

namespace fs = std::filesystem;
using namespace test;

TEST(WindowsSharing, AFileThatAnEditorHoldsStaysAndIsSaidToBeOpen) {
  const TemporaryFolder folder;
  const std::string map = folder.write("a.map", "old");
  const Handle editor = open_existing(map, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ);
  EXPECT_EQ(read_file(map)->view(), "old");
  EXPECT_THAT(write_file(map, "new"), FailsWith("a.map: cannot write: another program, such as an editor"));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
  EXPECT_THAT(replace_if_unchanged(folder.write("staged", "new"), map, stamp_of_file(map)),
              FailsWith("has the file open"));
  EXPECT_EQ(read_text(map), "old");
}

TEST(WindowsSharing, AVirusScannerIsWaitedFor) {
  const TemporaryFolder folder;
  const std::string map = folder.write("a.map", "old");
  Handle scanner = open_existing(map, GENERIC_READ, 0);
  const std::future<void> letting_go = std::async(std::launch::async, [&] {
    ::Sleep(30);
    scanner = Handle();
  });
  EXPECT_THAT(write_file(map, "new"), Succeeds());
  EXPECT_EQ(read_text(map), "new");
}

TEST(WindowsRegistry, GivesThePathsOfAKeyAndOfThoseBelowIt) {
  const auto set = [](const wchar_t* key, std::wstring_view text) {
    const auto bytes = static_cast<DWORD>((text.size() + 1) * sizeof(wchar_t));
    return ::RegSetKeyValueW(HKEY_CURRENT_USER, key, L"path", REG_SZ, text.data(), bytes);
  };
  ASSERT_EQ(set(L"Software\\d3map-test", L"C:\\Jeux vidéo"), ERROR_SUCCESS);
  ASSERT_EQ(set(L"Software\\d3map-test\\1", L"D:\\Doom 3"), ERROR_SUCCESS);
  EXPECT_THAT(paths_from_registry("HKCU\\Software\\d3map-test", "path"),
              testing::ElementsAre(fs::path("C:/Jeux vidéo"), fs::path("D:/Doom 3")));
  EXPECT_THAT(paths_from_registry("HKLM\\Software\\d3map-test", "path"), testing::IsEmpty());
  ::RegDeleteTreeW(HKEY_CURRENT_USER, L"Software\\d3map-test");
}

}  // namespace
}  // namespace d3map::base
