// std::filesystem and base/os.hpp with the paths that only Windows has.
#include "base/paths.hpp"

#include <fstream>

#include "assets/archive.hpp"
#include "base/program.hpp"
#include "support/files.hpp"
#include "support/matchers.hpp"
#include "support/pk4.hpp"

namespace d3map::base {
namespace {

namespace fs = std::filesystem;
using namespace test;
using testing::ElementsAre;

TEST(WindowsPaths, NarrowTextIsUtf8OrElseWindows1252) {
  EXPECT_EQ(fs::path("Zoë 地図 🗺").native(), L"Zoë 地図 🗺");
  EXPECT_EQ((fs::path(L"a") / std::string("caf\xE9")).native(), L"a\\café");
  EXPECT_EQ(path_text(L"C:\\Zoë\\地図 🗺"), "C:/Zoë/地図 🗺");
  const fs::path unpaired(std::wstring{L'a', 0xD800, L'b'});
  EXPECT_EQ(fs::path(path_text(unpaired)).native(), unpaired.native());
}

TEST(WindowsPaths, AShareStaysAShare) {
  EXPECT_EQ(path_text(fs::absolute(R"(\\host\share\a\..\b.map)").lexically_normal()), "//host/share/b.map");
  EXPECT_EQ(path_text(R"(\\?\UNC\host\share\b.map)"), "//host/share/b.map");
  EXPECT_EQ(path_text(fs::path(R"(\\?\C:\maps\b.map)").parent_path()), "C:/maps");
}

TEST(WindowsPaths, APathMayBeLong) {
  const TemporaryFolder folder;
  const std::string part(120, 'x'), deep = part + "/é" + part + '/' + part;
  const fs::path map = folder.write(deep + "/a.map", "old");
  ASSERT_THAT(write_file(map, "new"), Succeeds());
  EXPECT_EQ(read_file(map)->view(), "new");
  EXPECT_EQ(fs::file_size(map), 3);
  EXPECT_TRUE(fs::equivalent(map, fs::canonical(map)));
  EXPECT_EQ(fs::directory_iterator(map.parent_path())->path().filename(), "a.map");
  EXPECT_EQ(assets::Archive::open(write_pk4(folder / (deep + "/ü.pk4"), {{"a", "b"}}))->entries().size(), 1);
  fs::rename(map, folder / (deep + "/b.map"));
  EXPECT_TRUE(fs::remove(folder / (deep + "/b.map")));
}

TEST(WindowsPaths, CaseIsIgnoredAndKept) {
  const TemporaryFolder folder;
  const std::string map = folder.write("Maps/Été.map", "old"), typed = folder / "MAPS\\éTÉ.MAP";
  EXPECT_EQ(true_spelling(typed), map);
  EXPECT_EQ(name_key(typed), name_key(map));
  EXPECT_EQ(id_of_file(typed), id_of_file(map));
  ASSERT_THAT(write_file(typed, "new"), Succeeds());
  EXPECT_EQ(path_text(fs::directory_iterator(folder / "Maps")->path()), map);
}

TEST(WindowsPaths, WildcardsMatchAsInAUnixShell) {
  const TemporaryFolder folder;
  for (const char* name : {"one/b.map", "one/a.MAP", "one/a.mapx", "one/.c.map", "two/a.map"}) folder.write(name, "");
  EXPECT_THAT(expand_wildcards(folder / "one\\*.map"), ElementsAre(folder / "one/a.MAP", folder / "one/b.map"));
  EXPECT_THAT(expand_wildcards(folder / "?n?/b.map"), ElementsAre(folder / "one/b.map"));
  EXPECT_THAT(expand_wildcards("none\\*.map"), ElementsAre("none\\*.map"));
  EXPECT_THAT(expand_wildcards("-"), ElementsAre("-"));
}

TEST(WindowsPaths, SaysWhichNamesCannotBeWritten) {
  const TemporaryFolder folder;
  EXPECT_THAT(write_file(folder / "a?.map", ""), FailsWith("Windows allows none of"));
  EXPECT_THAT(write_file(folder / "old:new.map", ""), FailsWith("Windows allows none of"));
  EXPECT_THAT(write_file("NUL", "gone"), Succeeds());
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

}  // namespace
}  // namespace d3map::base
