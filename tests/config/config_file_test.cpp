#include "config/config_file.hpp"

#include <gmock/gmock.h>

#include "base/encoding.hpp"
#include "config/path_pattern.hpp"
#include "support/files.hpp"

namespace d3map::config {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Result<ConfigFile> parse(std::string_view text) { return ConfigFile::parse(base::Bytes(text), "top/d3map.toml"); }
std::string error_of(std::string_view text) { return to_string(parse(text).error()); }
std::string version_one() { return test::read_text(test::project_path("tests/config/data/d3map-1.toml")); }

TEST(ConfigFile, ReadsVersionOne) {
  const Settings settings = parse(version_one())->settings_for("top/maps/keep.map");
  EXPECT_EQ(settings.profile, Profile::darkmod);
  EXPECT_THAT(settings.games, ElementsAre("darkmod", "top/extra"));
  EXPECT_EQ(settings.catalog, "top/catalog.json");
  EXPECT_EQ(settings.baseline, "top/d3lint-baseline.json");
  EXPECT_EQ(settings.budgets.entities, 4000U);
  EXPECT_EQ(settings.budgets.brushes, 20000U);
  EXPECT_EQ(settings.budgets.patches, 5000U);
  EXPECT_EQ(settings.budgets.lights, 300U);
  EXPECT_EQ(settings.budgets.world_size, 32768U);
  EXPECT_EQ(settings.fail_on->text, "warning");

  ASSERT_EQ(settings.rule_choices.size(), 1U);
  const RuleChoice& choice = settings.rule_choices[0];
  EXPECT_EQ(choice.select->at(0).text, "all");
  EXPECT_EQ(choice.extend_select.at(0).text, "key-empty");
  EXPECT_EQ(choice.ignore.at(0).text, "value-empty");
  EXPECT_EQ(choice.levels.at(0).rule.text, "target-missing");
  EXPECT_EQ(choice.levels.at(1).level.text, "off");

  const ProjectRule& rule = settings.project_rules.at(0);
  EXPECT_EQ(rule.id.text, "light-colour");
  EXPECT_EQ(rule.match.at(0).pattern, "light*");
  EXPECT_EQ(rule.require.at(0).key, "_color");
  EXPECT_EQ(rule.forbid.at(0).pattern, "0");
}

TEST(ConfigFile, AnOverrideChangesOnlyWhatItNames) {
  const Settings settings = parse(version_one())->settings_for("top/maps/test_doors.map");
  EXPECT_EQ(settings.profile, Profile::doom3);
  EXPECT_EQ(settings.budgets.entities, 100U);
  EXPECT_EQ(settings.budgets.lights, 300U);
  EXPECT_EQ(settings.rule_choices.at(1).ignore.at(0).text, "leak");
}

TEST(ConfigFile, MistakesAreLocatedAndExplained) {
  EXPECT_EQ(error_of("\n[budgets]\nentites = 3"),
            "top/d3map.toml:3:1: unknown key \"entites\"; did you mean \"entities\"?");
  EXPECT_THAT(error_of("[lint]\nprofile = 'prey'"), HasSubstr("the keys here are baseline, "));
  EXPECT_THAT(error_of("profile = 'darkmd'"), HasSubstr(":1:11: \"profile\" cannot be \"darkmd\"; did you mean"));
  EXPECT_THAT(error_of("budgets.lights = '3'"), HasSubstr("whole number"));
  EXPECT_THAT(error_of("budgets.lights = -3"), HasSubstr("whole number"));
  EXPECT_THAT(error_of("version = 2\nfuture = 1"), HasSubstr("version 2"));
  EXPECT_THAT(error_of("[override]\npaths = 'a'"), HasSubstr("[[double brackets]]"));
  EXPECT_THAT(error_of("[[override]]\npaths = 'unused'\nprofil = 'prey'"), HasSubstr(":3:1: unknown key"));
  EXPECT_THAT(error_of("profile = "), HasSubstr("top/d3map.toml:1:"));
}

TEST(ConfigFile, RefusesWhatWouldNestTooDeep) {
  std::string key;
  for (int i = 0; i < 4096; ++i) key += "a.";
  EXPECT_THAT(error_of(key + "a = 1"), HasSubstr("unknown key"));
  EXPECT_THAT(error_of(key + "a.a = 1"), HasSubstr("at most"));
}

TEST(ConfigFile, WindowsPathsAreReadOrExplained) {
  EXPECT_THAT(parse("game = 'games\\tdm'")->settings_for({}).games, ElementsAre("top/games/tdm"));
  EXPECT_THAT(error_of(R"(game = "games\tdm")"), HasSubstr("forward slashes"));
  EXPECT_THAT(error_of(R"(game = "games\darkmod")"), HasSubstr("forward slashes"));
}

TEST(ConfigFile, ReadsWhatWindowsEditorsSave) {
  const std::string text = "# Zo\xEB\r\nprofile = \"prey\"\r\n";
  const std::string marked = std::string(base::byte_order_mark) + base::to_valid_utf8(text);
  for (const std::string& bytes : {text, marked, base::utf8_to_utf16(marked, base::Encoding::utf16_little_endian)})
    EXPECT_EQ(parse(bytes)->settings_for({}).profile, Profile::prey);
}

TEST(ConfigFile, ExcludesAutosavesAndWhatItIsTold) {
  EXPECT_TRUE(ConfigFile().excludes("maps/keep_autosave.map", "maps/keep_autosave.map"));
  EXPECT_TRUE(ConfigFile().excludes("maps/snapshots/keep.3.map", "snapshots/keep.3.map"));
  EXPECT_FALSE(ConfigFile().excludes("maps/snapshots/keep.3.map", "keep.3.map"));
  EXPECT_FALSE(parse("exclude-autosaves = false")->excludes("top/autosave.map", "autosave.map"));
  EXPECT_TRUE(parse(version_one())->excludes("top/maps/old/a.map", "a.map"));
  EXPECT_FALSE(parse(version_one())->excludes("top/maps/older.map", "older.map"));
}

TEST(PathPattern, MatchesAsPeopleExpect) {
  for (const char* pattern : {"a.map", "*.MAP", "maps", "test", "maps/", "./maps/test", "/maps", "maps\\test\\*.map",
                              "**/test/*", "**/maps/**", "maps/**/a.map", "maps/test/**/a.map"})
    EXPECT_TRUE(matches_path("maps/test/a.map", pattern)) << pattern;
  for (const char* pattern : {"", "map", "/test", "test/a.map", "b.map", "maps/tes"})
    EXPECT_FALSE(matches_path("maps/test/a.map", pattern)) << pattern;
}

TEST(ConfigFinder, TakesTheNearestFileUnlessOneIsChosen) {
  const test::TemporaryFolder folder;
  const std::string outer = folder.write("d3map.toml", "profile = 'prey'");
  folder.write("inner/d3map.toml", "profile = 'bfg'");
  ConfigFinder finder({});
  EXPECT_EQ(finder.find(folder / "maps/deep/a.map")->settings_for({}).profile, Profile::prey);
  EXPECT_EQ(finder.find(folder / "inner/maps/a.map")->settings_for({}).profile, Profile::bfg);
  EXPECT_EQ(ConfigFinder(outer).find(folder / "inner/a.map")->settings_for({}).profile, Profile::prey);
  EXPECT_FALSE(ConfigFinder(folder / "absent.toml").find(folder / "a.map"));
}

}  // namespace
}  // namespace d3map::config
