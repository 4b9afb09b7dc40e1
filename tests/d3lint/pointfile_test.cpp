#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/map_text.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

const std::string sealed =
    world_text(room_text({Vec3(-64), Vec3(64)})) + entity_text({{"classname", "light"}, {"origin", "0 0 0"}});

TEST(Pointfile, RunsFromTheVoidToEachEntity) {
  const TemporaryFolder folder;
  const std::string strays = entity_text({{"classname", "light"}, {"origin", "0 0 84"}}) +
                             entity_text({{"classname", "light"}, {"origin", "0 0 -84.5"}});
  const Outcome outcome = run_shell(
      "cat > a.map; d3lint a.map -q --select leak --pointfile lin >/dev/null; ls lin; tail -qn1 lin/a.lin lin/a_2.lin",
      {sealed + strays, folder.path()});
  EXPECT_THAT(outcome.out,
              testing::AllOf(testing::HasSubstr("a_2.lin\n"),
                             testing::EndsWith("0.000000 0.000000 84.000000\n0.000000 0.000000 -84.500000\n")));
}

TEST(Pointfile, NoneIsWrittenForASealedMap) {
  const TemporaryFolder folder;
  EXPECT_EQ(run_shell("d3lint - --select leak --pointfile lin && test ! -e lin", {sealed, folder.path()}).exit_code, 0);
}

TEST(Pointfile, AFolderThatCannotBeWrittenIsTrouble) {
  EXPECT_EQ(run_shell("d3lint samples/maps/keep_faulty.map --pointfile samples/maps/keep.map").exit_code, 2);
}

}  // namespace
}  // namespace d3map::test
