#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/map_text.hpp"
#include "support/pk4.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Batch : public testing::Test {
 protected:
  Outcome run(const std::string& arguments) const { return run_shell("d3convert " + arguments, {map, folder.path()}); }

  std::vector<std::string> outputs() const {
    std::vector<std::string> names;
    std::error_code absent;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "out", absent))
      if (entry.is_regular_file()) names.push_back(entry.path().lexically_relative(folder / "out").generic_string());
    std::ranges::sort(names);
    return names;
  }

  TemporaryFolder folder;
  std::string map = "// mine\n" + world_text(box_text({Vec3(0), Vec3(8)}));
  std::string file = folder.write("in/a.map", map);
};

TEST_F(Batch, MirrorsAFolderAndGoesOnAfterAFailure) {
  folder.write("in/bad.map", "{");
  folder.write("in/sub/b.pfb", map);
  EXPECT_THAT(run("in --to mapx -o out --dry-run").out, HasSubstr("in/sub/b.pfb -> out/sub/b.pfbx\n"));
  EXPECT_FALSE(std::filesystem::exists(folder / "out"));
  const Outcome outcome = run("in --to mapx -o out");
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("2 of 3 maps converted, 2 with losses; 1 failed"));
  EXPECT_THAT(outputs(), ElementsAre("a.mapx", "sub/b.pfbx"));
  EXPECT_THAT(run("out -o copies").err, HasSubstr("2 of 2"));
  EXPECT_EQ(read_text(folder / "copies/a.mapx"), read_text(folder / "out/a.mapx"));
}

TEST_F(Batch, TakesSideFilesOutOfAPk4) {
  write_pk4(folder / "m.pk4", {{"maps/a.map", map}, {"maps/a.darkradiant", "side"}, {"maps/b.map", map}});
  EXPECT_EQ(run("m.pk4 -o out").exit_code, 0);
  EXPECT_THAT(outputs(), ElementsAre("maps/a.darkradiant", "maps/a.map", "maps/b.map"));
}

TEST_F(Batch, RefusesBeforeWritingAnything) {
  folder.write("in/a.pfb", map);
  write_pk4(folder / "m.pk4", {{"a.map", map}, {"../b.map", map}});
  for (const auto& [arguments, cause] : {std::pair{"in --to json -o out", "both in/a.map and in/a.pfb"},
                                         {"m.pk4 -o out", "leads out of the pk4"},
                                         {"in/a.map --normalize -o in/../in/a.map", "only --in-place"},
                                         {"in/a.map --to glb --in-place", "another extension"},
                                         {"in/a.map --to gltf -o a.bin", "goes with the mesh"},
                                         {"in --to quake4", "need -o FOLDER"}}) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_THAT(outputs(), ElementsAre());
  EXPECT_EQ(read_text(file), map);
}

TEST_F(Batch, StrictTurnsALossIntoAFailure) {
  EXPECT_EQ(run("in/a.map --to bfg --in-place --strict").exit_code, 1);
  EXPECT_EQ(read_text(file), map);
  EXPECT_EQ(run("- --format bfg --strict").out, "");
  EXPECT_EQ(run("in --to bfg --strict -o out").exit_code, 1);
  EXPECT_FALSE(std::filesystem::exists(folder / "out"));
  EXPECT_THAT(run("in/a.map --to bfg --in-place").err, HasSubstr("comments left out: 1"));
  EXPECT_EQ(read_text(file), run("- --to bfg").out);
  EXPECT_THAT(read_text(file), testing::StartsWith("Version 3\n"));
}

TEST_F(Batch, SaysWhenTheNameBeliesTheFormat) {
  EXPECT_THAT(run("in/a.map -o a.json").err, HasSubstr("use --to json"));
  EXPECT_THAT(run("in/a.map --to mapx -o a.mapx").err, testing::Not(HasSubstr("whatever its name")));
  EXPECT_THAT(run("a.mapx -o a.map").err, HasSubstr("use --to doom3"));
  EXPECT_EQ(run("a.mapx -o a.txt").err, "");
}

TEST_F(Batch, SaysWhenLayersStayBehind) {
  folder.write("in/a.darkradiant",
               "DarkRadiant Map Information File Version 2 { Layers { Layer 0 { a } Layer 1 { b } } }");
  EXPECT_EQ(run("in/a.map").err, "");
  EXPECT_THAT(run("in/a.map --rotate 90").err, HasSubstr("layers"));
  EXPECT_THAT(run("in --to quake4 --dry-run").err, testing::Not(HasSubstr("layers")));
}

TEST_F(Batch, AFullDiskLeavesNoFile) {
  const Outcome outcome = run_shell("ulimit -f 1; d3convert in --to gltf -o out", {{}, folder.path()});
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outputs(), ElementsAre());
}

}  // namespace
}  // namespace d3map::test
