#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

/// A copy of samples/, with the sample level also as level.map.
class Recipes : public testing::Test {
 protected:
  Recipes() {
    std::filesystem::copy(project_path("samples"), folder / "samples", std::filesystem::copy_options::recursive);
    run("cp samples/maps/keep.map level.map");
  }
  Outcome run(const std::string& command) const { return run_shell(command, {.folder = folder.path()}); }

  /// What a sample script says about the level after an edit.
  std::string after(const std::string& edit, const std::string& script) const {
    const Outcome outcome =
        run("d3query level.map " + edit + " -o - | d3query - --game samples/game --script samples/scripts/" + script);
    EXPECT_NE(outcome.exit_code, 2) << outcome.err;
    return outcome.out;
  }

  TemporaryFolder folder;
};

TEST_F(Recipes, EachBlockOfThePageGivesItsAnswer) {
  const std::vector<testing::Matcher<std::string>> answers{
      "1\n1\n",
      IsEmpty(),
      "500\n",
      ("{\"difficulty\": \"easy\", \"loot\": 500}\n{\"difficulty\": \"hard\", \"loot\": 500}\n"
       "{\"difficulty\": \"expert\", \"loot\": 500}\n"),
      "locations  count  sum\nvault          2  425\nlibrary        1   75\n",
      "classname     name\ntrigger_once  gate_trigger\nname\ntable\ngoblet\n",
      HasSubstr("textures/"),
      HasSubstr("  \"gate_trigger\" -> \"gate\";\n"),
      HasSubstr("\nentities: 1 renamed\n"),
      "167\n",
      "royal_crown\n",
      "ambient_world hall_torch_west 258\n"};
  const std::string page = read_text(project_path("docs/recipes.md"));
  std::size_t count = 0;
  for (std::size_t at = 0; (at = page.find("```sh\n", at)) != std::string::npos; ++count) {
    at += 6;
    const std::string block = page.substr(at, page.find("```", at) - at);
    const Outcome outcome = run("set -e\n" + block);
    EXPECT_EQ(outcome.exit_code, block.ends_with("# exits 1\n") ? 1 : 0) << block << outcome.err;
    EXPECT_THAT(outcome.out, answers.at(count)) << block;
  }
  EXPECT_EQ(count, answers.size());
}

TEST_F(Recipes, ReleaseGate) {
  EXPECT_THAT(after("--name start --delete", "release_gate.lua"), HasSubstr("there is no player start"));
  EXPECT_THAT(after("--name yard --set classname=info_player_start", "release_gate.lua"), HasSubstr("more than one"));
  EXPECT_THAT(after("--name start --set 'origin=0 0 0'", "release_gate.lua --arg 'start=-192 0 0'"),
              HasSubstr("should start at -192 0 0"));
  EXPECT_THAT(after("--name vault_key --rename Master_Key", "release_gate.lua"), HasSubstr("only for testing"));
}

TEST_F(Recipes, Loot) {
  const std::string text = after("--name coins --set diff_2_nospawn=1", "loot.lua");
  EXPECT_THAT(text, HasSubstr("needs 400 of loot_total, but on expert there is only 375"));
  EXPECT_THAT(text, testing::Not(HasSubstr("on hard")));
}

TEST_F(Recipes, FloatingProps) {
  EXPECT_THAT(after("--name goblet --set 'origin=500 100 40'", "floating_props.lua"),
              HasSubstr("goblet floats 40 units above"));
}

TEST_F(Recipes, DoorsWithoutVisportal) {
  EXPECT_THAT(after("--name vault_door --set 'origin=1300 48 -96'", "doors_without_visportal.lua"),
              HasSubstr("vault_door closes no visportal"));
}

}  // namespace
}  // namespace d3map::test
