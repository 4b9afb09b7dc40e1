#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "d3merge/merged_text.hpp"
#include "support/files.hpp"
#include "support/map_text.hpp"
#include "support/process.hpp"
#include "support/reading.hpp"

namespace d3map::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string lamp_with(const std::string& name, const std::string& origin, const std::string& color) {
  return entity_text({{"classname", "light"}, {"name", name}, {"origin", origin}, {"_color", color}});
}

class D3merge : public testing::Test {
 protected:
  D3merge() {
    folder.write("base.map", world_text() + lamp_with("a", "1 2 3", "1 1 1"));
    folder.write("ours.map", world_text() + lamp_with("a", "1 2 3", "1 0 0") + lamp_with("b_1", "99 0 0", "1 1 1"));
    folder.write("theirs.map",
                 world_text() + lamp_with("a", "1 2 3", "0 \x1b 0") + lamp_with("b_1", "99 1 0", "1 1 1"));
  }
  Outcome run(const std::string& arguments) const {
    return run_shell("d3merge base.map ours.map theirs.map " + arguments, {.folder = folder.path()});
  }

  TemporaryFolder folder;
};

TEST_F(D3merge, ListsConflictsDamageAndNewNames) {
  const Outcome outcome = run("-o out.map");
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.out, testing::StartsWith(R"(out.map: 1 conflict, 1 thing to check
conflict  a (light) at (1 2 3): key _color
            base   "1 1 1"
            ours   "1 0 0"
            theirs "0 \x1b 0"
            marker merge_conflict_1
check     overlap at (99 1 0): b_1 (light) from ours and b_2 (light) from theirs are in one place
renamed   b_1 of theirs to b_2, as ours has that name too
)"));
  EXPECT_EQ(run("").out, read_text(folder / "out.map"));
  EXPECT_EQ(run("-o out.map --ours").exit_code, 0);
  EXPECT_EQ(run("-o out.map --ours --strict").exit_code, 1);
  const auto map = nlohmann::json::parse(run("-o out.map --theirs --no-check --format json").out).at("maps").at(0);
  EXPECT_EQ(map,
            nlohmann::json::parse(R"json({"path": "out.map", "damage": [], "renamed": [{"from": "b_1", "to": "b_2"}],
      "conflicts": [{"kind": "key", "subject": "a (light)", "aspect": "key _color", "position": [1, 2, 3],
                     "base": "1 1 1", "ours": "1 0 0", "theirs": "0 \u001b 0", "marker": null}]})json"));
}

TEST_F(D3merge, WritesTheSideFileBesideTheResultAndLeavesNoOther) {
  const std::string foreign = side_file_text({"Default", "Other"}, {"1", "1", "1", "1"});
  folder.write("out.darkradiant", foreign);
  EXPECT_THAT(run("-o out.map --ours").err, HasSubstr("out.darkradiant.stale"));
  EXPECT_FALSE(std::filesystem::exists(folder / "out.darkradiant"));
  EXPECT_EQ(read_text(folder / "out.darkradiant.stale"), foreign);

  folder.write("ours.darkradiant", side_file_text({"Default", "Attic"}, {"0", "0", "1"}));
  EXPECT_EQ(run("-o ours.map --ours").exit_code, 0);
  EXPECT_THAT(layers_of({read_text(folder / "ours.map"), read_text(folder / "ours.darkradiant")}),
              ElementsAre("Default", "Default", "Attic", "Default"));
}

TEST_F(D3merge, TroubleExitsWith2AndWritesNothing) {
  for (const char* arguments :
       {"-o base.map", "-o theirs.map", "extra.map", "--ours --theirs", "--format json", "--setup"})
    EXPECT_EQ(run(arguments).exit_code, 2) << arguments;
  const auto refusal = [&](const std::string& file, const std::string& content) {
    folder.write(file, content);
    const Outcome outcome = run("-o out.map");
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_FALSE(std::filesystem::exists(folder / "out.map"));
    std::filesystem::remove(folder / file);
    return outcome.err;
  };
  EXPECT_THAT(refusal("ours.darkradiant", "DarkRadiant Map"), HasSubstr("ours.darkradiant:1:"));
  EXPECT_THAT(refusal("theirs.map", replaced(world_text(), "Version 2", "Version 3")), HasSubstr("convert one side"));
  EXPECT_THAT(refusal("theirs.map", "Version 2\n{\n"), HasSubstr("theirs.map:"));
}

}  // namespace
}  // namespace d3map::test
