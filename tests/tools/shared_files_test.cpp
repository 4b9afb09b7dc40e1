// Maps that several people or programs work on.
#include <gmock/gmock.h>

#include "d3query/workbench.hpp"

namespace d3map::test {
namespace {

using testing::HasSubstr;
using SharedFiles = Workbench;

TEST_F(SharedFiles, OfTwoEditsAtOnceNoneThatSucceededIsLost) {
  const std::string side = read_text(folder / "a.darkradiant");
  for (int round = 0; round < 6; ++round) {
    folder.write("a.map", text);
    folder.write("a.darkradiant", side);
    const Outcome race =
        run("d3query a.map --name door --delete --in-place & d3query a.map --level brush --material wood --delete "
            "--in-place; echo -n $?; wait $!; echo -n $?");
    ASSERT_THAT(race.out, testing::AnyOf("00", "02", "20")) << race.err;
    const bool has_wood = race.out[0] != '0', has_door = race.out[1] != '0';
    EXPECT_EQ(query("--material wood --count").out, has_wood ? "1\n" : "0\n");
    EXPECT_EQ(query("--name door --count").out, has_door ? "1\n" : "0\n");
    std::vector<int> layers{0, 0};
    if (has_wood) layers.push_back(1);
    if (has_door) layers.insert(layers.end(), 3, 0);
    layers.push_back(1);
    EXPECT_EQ(read_text(folder / "a.darkradiant"), side_file(layers));
  }
}

TEST_F(SharedFiles, AConversionInPlaceKeepsASaveThatCameMeanwhile) {
  // The lock holds the tool back once it has written the new map, which has no name yet.
  const Outcome outcome =
      run("exec 9<.; flock 9; d3convert a.map --translate '8 0 0' --in-place 9<&- & "
          "until ! kill -0 $! || [ -n \"$(find /proc/$!/fd -lname '*(deleted)')\" ]; do sleep 0.002; done; "
          "echo // mine >>a.map; flock -u 9; wait $!");
  EXPECT_THAT(outcome.err, HasSubstr("another program has changed"));
  EXPECT_EQ(read_text(folder / "a.map"), text + "// mine\n");
}

TEST_F(SharedFiles, AMemberOfTheGroupLeavesItTheGroups) {
  if (run("chown 4001:4002 a.map && chmod 660 a.map").exit_code != 0) GTEST_SKIP() << "only root can set this up";
  const Outcome outcome =
      run("setpriv --bounding-set=-chown --groups 4002 d3query a.map --name lamp --set a=b --in-place && stat -c '%g "
          "%a' a.map");
  EXPECT_EQ(outcome.out, "4002 660\n") << outcome.err;
}

TEST_F(SharedFiles, TheAclAndExtendedAttributesSurvive) {
  if (run("setfattr -n user.note -v mine a.map && setfacl -m u:4001:rw a.map && setfacl -dm u:4003:r .").exit_code != 0)
    GTEST_SKIP() << "this file system has no ACLs or attributes";
  const std::string list = "getfacl -n a.map a.darkradiant; getfattr -d a.map", before = run(list).out;
  ASSERT_EQ(query("--name lamp --delete --in-place").exit_code, 0);
  EXPECT_EQ(run(list).out, before);
}

TEST_F(SharedFiles, NoOtherKindOfFileReplacesAMap) {
  folder.write("b.map", text);
  folder.write("b.pk4", "archive");
  for (const std::string command : {"d3convert a.map --to glb -o b.map", "d3convert a.map --to json -o b.map",
                                    "d3convert a.map -o b.pk4", "d3query a.map --name lamp --delete -o b.pk4"})
    EXPECT_THAT(run(command).err, HasSubstr("would replace an input or another map")) << command;
  EXPECT_EQ(read_text(folder / "b.map") + read_text(folder / "b.pk4"), text + "archive");
  EXPECT_EQ(run("d3convert a.map --to quake4 -o b.map").exit_code, 0);
}

}  // namespace
}  // namespace d3map::test
