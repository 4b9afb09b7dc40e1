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
  ASSERT_EQ(query(edit + "--diff > change.patch").exit_code, 0);
  EXPECT_EQ(read_text(folder / "a.map"), text);
  ASSERT_EQ(query(edit + "-o b.map").exit_code, 0);
  EXPECT_EQ(run("git apply change.patch && cmp a.map b.map && cmp a.darkradiant b.darkradiant").exit_code, 0);
  EXPECT_EQ(read_text(folder / "a.darkradiant"), side_file({0, 0, 0, 0, 0, 1}));
}

TEST_F(Edit, DeletingKeepsLayersAndWarnsOfBrokenLinks) {
  const Outcome outcome = query("--level primitive --name door --delete --in-place");
  EXPECT_THAT(outcome.err, HasSubstr("\"target0\" of \"lamp\" names \"door\", which is gone"));
  EXPECT_EQ(query("--fields classname,layers --no-header").out, "worldspawn  Default\nlight       Roof\n");
}

TEST_F(Edit, LinksAndModelsFollowARename) {
  const auto map = [&](const std::string& name) {
    return world_text() + entity_text({{"classname", "func_static"}, {"name", name}, {"model", name}}) +
           entity_text({{"classname", "atdm:target_addobjectives"},
                        {"model", name},
                        {"bind", name},
                        {"target7", name},
                        {"add_link1", name + " to " + name},
                        {"obj1_1_type", "distance"},
                        {"obj1_1_args", "player1 " + name + " 100"},
                        {"team", "door"}});
  };
  folder.write("b.map", map("door"));
  EXPECT_EQ(run("d3query b.map --name door --rename portcullis -o -").out, map("portcullis"));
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
  for (const char* arguments :
       {"--delete", "--name door --rename LAMP", "--rename x", "--name door --set name=x", "--set 'a=b\"c'",
        "--unset '*'", "--level brush --set a=b", "--set classname=light", "--name door --set origin=1"})
    EXPECT_EQ(query(std::string(arguments) + " --in-place").exit_code, 2) << arguments;
  EXPECT_EQ(query("--class light --delete --expect 2 --in-place").exit_code, 1);
  EXPECT_EQ(read_text(folder / "a.map"), text);
}

}  // namespace
}  // namespace d3map::test
