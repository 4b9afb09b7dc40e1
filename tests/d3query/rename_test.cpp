// Renaming and deleting an entity that scripts and reverbs name.
#include <gmock/gmock.h>

#include "d3query/workbench.hpp"
#include "support/games.hpp"

namespace d3map::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Rename : public Workbench {
 protected:
  Rename() {
    write_files(
        folder, "m",
        {{"darkmod.txt", "Title: A\n"},
         {"maps/a.map", text + entity_text({{"classname", "info_location"}, {"name", "hall"}})},
         {"maps/a.script", "#include \"script/lamps.script\"\r\nvoid main() { $lamp.hide(); $lamp_2.hide(); }\r\n"},
         {"script/lamps.script", "\xEF\xBB\xBFvoid f() { sys.trigger(sys.getEntity(\"lamp\")); } // \xFC\n"},
         {"efxs/a.efx", "Version 2\neaxreverb \"hall\" {\npreset CAVE\n}\neaxreverb \"lamp\" {\npreset CAVE\n}\n"}});
  }

  Outcome edit(const std::string& arguments) const { return run("cd m && d3query maps/a.map " + arguments); }
  std::string file(const std::string& path) const { return read_text(folder / ("m/" + path)); }
};

TEST_F(Rename, FollowsIntoScriptsAndKeepsTheirOtherBytes) {
  const std::string reverbs = file("efxs/a.efx");
  const Outcome outcome = edit("--name lamp --rename torch --in-place");
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.err, Not(HasSubstr("still")));
  EXPECT_EQ(file("maps/a.script"),
            "#include \"script/lamps.script\"\r\nvoid main() { $torch.hide(); $lamp_2.hide(); }\r\n");
  EXPECT_EQ(file("script/lamps.script"), "\xEF\xBB\xBFvoid f() { sys.trigger(sys.getEntity(\"torch\")); } // \xFC\n");
  EXPECT_EQ(file("efxs/a.efx"), reverbs);
}

TEST_F(Rename, QuotesANameThatIsNoIdentifier) {
  ASSERT_EQ(edit("--name lamp --rename old-lamp --in-place").exit_code, 0);
  EXPECT_THAT(file("maps/a.script"), HasSubstr("$\"old-lamp\".hide()"));
}

TEST_F(Rename, FollowsALocationIntoItsReverb) {
  ASSERT_EQ(edit("--name hall --rename nave --in-place").exit_code, 0);
  EXPECT_THAT(file("efxs/a.efx"), HasSubstr("eaxreverb \"nave\""));
}

TEST_F(Rename, OneDiffHoldsAllFiles) {
  run("cp -r m patched");
  ASSERT_EQ(edit("--name lamp --rename torch --diff > ../change.patch").exit_code, 1);
  EXPECT_EQ(run("diff -r m patched").exit_code, 0);
  ASSERT_EQ(edit("--name lamp --rename torch --in-place").exit_code, 0);
  EXPECT_EQ(run("cd patched && git apply ../change.patch && diff -r . ../m").exit_code, 0);
}

TEST_F(Rename, ListsWhatItCannotBeSureOf) {
  folder.write("m/maps/a.script",
               "#include \"script/lamps.script\"\nvoid main() { string s = \"lamp\";\nsys.getEntity(\"la\" + s); }\n");
  write_files(folder, "m/maps", {{"b.map", text}, {"b.script", "#include \"script/lamps.script\"\n"}});
  const Outcome outcome = edit("--name lamp --rename torch --in-place");
  EXPECT_THAT(outcome.err, HasSubstr("a.script:2:27 still has \"lamp\""));
  EXPECT_THAT(outcome.err, HasSubstr("builds a name from \"la\""));
  EXPECT_THAT(outcome.err, HasSubstr("other maps use the file too"));
  EXPECT_THAT(file("script/lamps.script"), HasSubstr("\"lamp\""));
}

TEST_F(Rename, ACopyLeavesOtherFilesAlone) {
  EXPECT_THAT(edit("--name lamp --rename torch -o ../copy.map").err, HasSubstr("only --in-place and --diff"));
  EXPECT_THAT(file("maps/a.script"), HasSubstr("$lamp."));
}

TEST_F(Rename, DeletingWarnsOfEachPlace) {
  EXPECT_THAT(edit("--name lamp --delete --diff").err,
              testing::AllOf(HasSubstr("maps/a.script:2:16 names \"lamp\", which is gone"),
                             HasSubstr("lamps.script:1:"), Not(HasSubstr("a.efx"))));
  EXPECT_THAT(edit("--name hall --delete --diff").err, HasSubstr("efxs/a.efx:2:12 names \"hall\""));
}

}  // namespace
}  // namespace d3map::test
