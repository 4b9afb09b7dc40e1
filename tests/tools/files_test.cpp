// What the tools do with the files that they are given.
#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/map_text.hpp"
#include "support/pk4.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

using testing::HasSubstr;

class GivenFiles : public testing::Test {
 protected:
  GivenFiles() { folder_.write("a.map", world_text(box_text({Vec3(0), Vec3(8)}))); }
  Outcome run(const std::string& command) const { return run_shell(command, {.folder = folder_.path()}); }

  TemporaryFolder folder_;
};

TEST_F(GivenFiles, NoOutputReplacesWhatWasReadOrAnotherMap) {
  folder_.write("d3map.toml", "version = 1\n");
  folder_.write("b.map", world_text());
  folder_.write("piped", world_text());
  folder_.write("s.lua", "print(1)");
  folder_.write("t.csv", "a,b");
  write_pk4(folder_ / "g.pk4", {{"def/a.def", "entityDef a {}"}});
  for (const std::string command :
       {"d3stats a.map -o d3map.toml", "d3lint a.map -o b.map", "d3stats - <piped -o piped", "d3index g.pk4 -o g.pk4",
        "d3query a.map --script s.lua -o s.lua", "d3convert a.map --material-table t.csv -o t.csv"}) {
    const std::string file = folder_ / command.substr(command.rfind(' ') + 1), before = read_text(file);
    EXPECT_THAT(run(command).err, HasSubstr("would replace an input")) << command;
    EXPECT_EQ(read_text(file), before) << command;
  }
}

TEST_F(GivenFiles, StandardOutputByNameIsAppendedTo) {
  EXPECT_EQ(run("echo earlier >log; d3query a.map --count -o /dev/stdout >>log; cat log").out, "earlier\n1\n");
}

TEST_F(GivenFiles, AMisleadingExtensionGetsAWarning) {
  EXPECT_THAT(run("d3stats a.map -o s.csv").err, HasSubstr("this holds json, whatever its name: use --format csv"));
  EXPECT_EQ(run("d3stats a.map -o s.json").err, "");
}

TEST_F(GivenFiles, APipeThatDoesNotBlockIsWaitedFor) {
  const std::string unblock = "python3 -c 'import os; os.set_blocking(0, False)'";
  EXPECT_EQ(run("(sleep 0.5; cat a.map) | (" + unblock + "; d3query - --count)").out, "1\n");
}

TEST_F(GivenFiles, ABrokenMapFailsWhicheverRulesAreSelected) {
  folder_.write("junk.map", "junk");
  EXPECT_EQ(run("d3lint junk.map --select leak").exit_code, 1);
  EXPECT_EQ(run("d3lint junk.map --select leak --ignore syntax").exit_code, 0);
}

TEST_F(GivenFiles, ABaselineKeepsTheEntriesOfRulesThatDidNotRun) {
  ASSERT_EQ(run("d3lint a.map --write-baseline b.json; d3lint a.map --select leak --write-baseline b.json").exit_code,
            0);
  EXPECT_EQ(run("d3lint a.map --fail-on info").exit_code, 1);
  EXPECT_EQ(run("d3lint a.map --fail-on info --baseline b.json").exit_code, 0);
}

TEST_F(GivenFiles, NamedOnesAreExcludedOnRequest) {
  folder_.write("d3map.toml", "exclude = [\"a.map\"]\n");
  folder_.write("page.js.map", "junk");
  EXPECT_EQ(run("d3lint a.map --fail-on info").exit_code, 1);
  EXPECT_EQ(run("d3lint a.map page.js.map --fail-on info --force-exclude").exit_code, 0);
}

TEST_F(GivenFiles, APk4MayUseZip64AndRepeatANameInAnyCase) {
  folder_.write("maps/B.map", world_text());
  folder_.write("maps/B.darkradiant",
                "DarkRadiant Map Information File Version 2\n{\nLayers { Layer 0 { Attic } }\n"
                "NodeToLayerMapping { Node { 0 } }\n}\n");
  ASSERT_EQ(run("zip -qr -fz m.pk4 maps").exit_code, 0);
  EXPECT_EQ(run("d3query m.pk4/maps/b.map --layer Attic --count").out, "1\n");
  ASSERT_EQ(run("python3 -W ignore -c \"import zipfile; z = zipfile.ZipFile('twice.pk4', 'w'); "
                "z.write('maps/B.map', 'a.map'); z.write('a.map'); z.close()\"")
                .exit_code,
            0);
  EXPECT_EQ(run("d3query twice.pk4 --level brush --count").out, "twice.pk4/a.map: 1\n");
}

TEST_F(GivenFiles, AGameThatCannotBeUnpackedGetsAWarning) {
  folder_.write("def/a.def", "entityDef a {}");
  ASSERT_EQ(run("zip -qr -P secret g.pk4 def; rm -r def").exit_code, 0);
  EXPECT_THAT(run("d3bounds a.map --game g.pk4").err, HasSubstr("def/a.def: warning: cannot unpack: it is encrypted"));
  EXPECT_EQ(run("d3index g.pk4 -q").exit_code, 2);
}

TEST_F(GivenFiles, ANameInTwoEncodingsIsOneKeyInJson) {
  folder_.write("a.map", world_text() + entity_text({{"classname", "caf\xE9"}}) + entity_text({{"classname", "café"}}));
  EXPECT_THAT(run("d3stats a.map").out, HasSubstr("\"café\": 2"));
}

}  // namespace
}  // namespace d3map::test
