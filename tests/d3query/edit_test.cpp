#include <gmock/gmock.h>

#include "d3query/workbench.hpp"

namespace d3map::test {
namespace {

using testing::HasSubstr;
using Edit = Workbench;

TEST_F(Edit, OnlyTheEditedLinesChange) {
  run("sed -i 's/$/\\r/; 2i // my note' a.map && cp a.map old.map");
  ASSERT_EQ(query("--class light --set 'light_radius=1 2 3' --unset 'TARGET*' --in-place").exit_code, 0);
  EXPECT_EQ(run("diff old.map a.map | grep '^[<>]'").out, "< \"target0\" \"door\"\r\n> \"light_radius\" \"1 2 3\"\r\n");
}

TEST_F(Edit, TheDiffChangesNothingAndAppliesToTheSameResult) {
  const std::string edit = "--level brush --material wood --delete ";
  ASSERT_EQ(query(edit + "--diff > change.patch").exit_code, 1);
  EXPECT_EQ(read_text(folder / "a.map"), text);
  ASSERT_EQ(query(edit + "-o b.map").exit_code, 0);
  EXPECT_EQ(run("git apply change.patch && cmp a.map b.map && cmp a.darkradiant b.darkradiant").exit_code, 0);
  EXPECT_EQ(read_text(folder / "a.darkradiant"), side_file({0, 0, 0, 0, 0, 1}));
}

TEST_F(Edit, RenamingFollowsTheLinksOfGameplayKeys) {
  const auto user = [](const std::string& name) {
    return entity_text({{"classname", "atdm:thing"},
                        {"used_action_script_" + name, "on_use"},
                        {"add_link", name + ":attached:flame to " + name},
                        {"set target on flame", name},
                        {"trigger_on_close", name},
                        {"sr_effect_1_1", "effect_light_off"},
                        {"sr_effect_1_1_arg1", name},
                        {"sr_effect_1_2", "effect_play_sound"},
                        {"sr_effect_1_2_arg1", "lamp"}});
  };
  folder.write("a.map", text + user("lamp"));
  const Outcome outcome = query("--profile darkmod --name lamp --rename torch -o -");
  EXPECT_THAT(outcome.out, testing::EndsWith(user("torch")));
  EXPECT_THAT(outcome.err, HasSubstr("\"sr_effect_1_2_arg1\" of entity 3 is still \"lamp\""));
}

TEST_F(Edit, DeletingKeepsLayersAndWarnsOfBrokenLinks) {
  const Outcome outcome = query("--level primitive --name door --delete --in-place");
  EXPECT_THAT(outcome.err, HasSubstr("\"target0\" of \"lamp\" names \"door\", which is gone"));
  EXPECT_EQ(query("--fields classname,layers --no-header").out, "worldspawn  Default\nlight       Roof\n");
}

TEST_F(Edit, LinksAndModelsFollowARename) {
  const auto map = [&](const std::string& name) {
    return world_text() +
           entity_text({{"classname", "func_static"}, {"name", name}, {"model", name}, {"clipmodel", name}},
                       box_text({Vec3(0), Vec3(8)})) +
           entity_text({{"classname", "func_static"}, {"inline", "1"}, {"target0", name}, {"clipmodel", name}}) +
           entity_text({{"classname", "atdm:target_addobjectives"},
                        {"model", name},
                        {"bind", name},
                        {"target7", name},
                        {"add_link1", name + " to " + name},
                        {"obj1_1_type", "distance"},
                        {"obj1_1_args", "player1 " + name + " 100"},
                        {"team", "door"}}) +
           entity_text({{"classname", "func_group"}, {"obj1_target_complete", name}});
  };
  folder.write("b.map", map("door"));
  const Outcome outcome = run("d3query b.map --name door --rename portcullis -o -");
  EXPECT_EQ(outcome.out, map("portcullis"));
  EXPECT_THAT(outcome.err, HasSubstr(R"(the key "team" of entity 3 is still "door")"));
  EXPECT_THAT(run("d3query b.map --name door --rename 'iron gate' -o -").err, HasSubstr("cannot have a blank"));
}

TEST_F(Edit, OnlyBrushModelsFollowARenameAndInAnyCase) {
  const auto map = [](const std::string& name, const std::string& model, const std::string& primitives) {
    return world_text() + entity_text({{"classname", "func_animate"}, {"name", name}, {"model", model}}, primitives) +
           entity_text({{"classname", "func_animate"}, {"name", "other"}, {"model", model}});
  };
  const std::string box = box_text({Vec3(0), Vec3(8)});
  folder.write("b.map", map("crane", "Crane", box));
  EXPECT_EQ(run("d3query b.map --name crane --rename hoist -o -").out, map("hoist", "hoist", box));
  folder.write("b.map", map("crane", "crane", ""));
  EXPECT_EQ(run("d3query b.map --name crane --rename hoist -o -").out, map("hoist", "crane", ""));
}

TEST_F(Edit, WarnsOfWhatItLeavesBroken) {
  EXPECT_THAT(query("--name door --unset name --diff").err,
              testing::AllOf(HasSubstr("will not show the primitives of entity 1"), HasSubstr("which is gone")));
  EXPECT_THAT(query("--name door --set model=a.lwo --diff").err, HasSubstr("will not show the primitives"));
  folder.write("a.script", "void main() { $lamp.Off(); }");
  EXPECT_THAT(query("--name lamp --diff --delete").err, HasSubstr("a.script:1:16 names \"lamp\", which is gone"));
  EXPECT_THAT(query("--name lamp --diff --rename torch").out, HasSubstr("+void main() { $torch.Off(); }"));
  EXPECT_THAT(query("--name door --diff --rename gate").err, HasSubstr("run dmap again"));
  EXPECT_EQ(query("--name lamp --set a=b --diff").err, "a.map: 1 selected\n");
  EXPECT_EQ(query("--name door --extract -o door.pfb").err, "a.map: 1 selected\n");
}

TEST_F(Edit, ALightOutlivesItsLastBrush) {
  folder.write("b.map", world_text() + entity_text({{"classname", "light"}, {"name", "l"}, {"model", "l"}},
                                                   box_text({Vec3(0), Vec3(8)})));
  EXPECT_EQ(run("d3query b.map --level brush --delete -o -").out,
            world_text() + entity_text({{"classname", "light"}, {"name", "l"}}));
}

TEST_F(Edit, TheSideFileIsNeverLostOrSilentlyWrong) {
  const std::string side = read_text(folder / "a.darkradiant");
  for (const std::string output : {"-o a.darkradiant", "--diff -o a.darkradiant", "-o a.MAP"})
    EXPECT_EQ(query("--name lamp --delete " + output).exit_code, 2) << output;
  EXPECT_EQ(read_text(folder / "a.darkradiant"), side);

  folder.write("old.darkradiant", side);
  EXPECT_THAT(run("d3query - --name lamp --delete -o old.map < a.map").err, HasSubstr("left from another map"));
  EXPECT_THAT(run("d3query old.map --name door --delete --diff").err, HasSubstr("did not fit"));
  EXPECT_THAT(run("d3query old.map --name door --delete -o new.map").err, HasSubstr("no side file is written"));
  EXPECT_EQ(run("test -e new.map && ! test -e new.darkradiant").exit_code, 0);

  EXPECT_EQ(run("ln -s a.map link.map && d3query link.map --name lamp --delete --in-place").exit_code, 0);
  EXPECT_EQ(read_text(folder / "a.darkradiant"), side_file({0, 0, 1, 0, 0, 0}));
  EXPECT_EQ(run("mkfifo pipe.map && d3query pipe.map --name lamp --delete --in-place").exit_code, 2);
}

TEST_F(Edit, PatchesAndTexturesFollowANewOrigin) {
  ASSERT_EQ(query("--name door --set 'origin=100 3 5' -o b.map").exit_code, 0);
  EXPECT_THAT(run("d3diff a.map b.map").out, HasSubstr("\nentities: 1 moved\n"));
}

TEST_F(Edit, AMapxStaysOneAndKeepsItsLayers) {
  ASSERT_EQ(run("d3convert a.map --to mapx -o b.mapx && d3query b.mapx --name door --delete --in-place").exit_code, 0);
  EXPECT_THAT(read_text(folder / "b.mapx"), HasSubstr("<map "));
  EXPECT_EQ(run("d3query b.mapx --fields classname,layers --no-header").out, "worldspawn  Default\nlight       Roof\n");
}

TEST_F(Edit, ExtractsAPrefab) {
  ASSERT_EQ(query("--layer Roof --extract -o roof.pfb").exit_code, 0);
  EXPECT_EQ(read_text(folder / "roof.pfb"), world_text(box_text({{32, 0, 0}, {48, 16, 16}}, "wood")) + lamp);
}

TEST_F(Edit, WhatIsRefusedChangesNothing) {
  for (const char* arguments : {"--delete", "--name door --rename LAMP", "--rename x", "--name door --set name=x",
                                "--set 'a=b\"c'", "--unset '*'", "--level brush --set a=b", "--set classname=light",
                                "--name door --set origin=1", "--name door --set classname=",
                                "--name door --set 'a=b\\'", "--name door --rename player1", "--name door --rename -"})
    EXPECT_EQ(query(std::string(arguments) + " --in-place").exit_code, 2) << arguments;
  EXPECT_EQ(query("--class light --delete --expect 2 --in-place").exit_code, 1);
  EXPECT_EQ(read_text(folder / "a.map"), text);
}

}  // namespace
}  // namespace d3map::test
