#include "format/text_diff.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "support/files.hpp"
#include "support/process.hpp"

namespace d3map::format {
namespace {

TEST(TextDiff, ShowsAChangeWithItsContext) {
  EXPECT_EQ(unified_diff("a\nb\n", "a\nb\n", "x"), "");
  EXPECT_EQ(unified_diff("1\n2\n3\n4\n5\n", "1\n2\n3\n4\nfive", "./maps/x.map"),
            "--- a/maps/x.map\n+++ b/maps/x.map\n@@ -2,4 +2,4 @@\n 2\n 3\n 4\n-5\n+five\n"
            "\\ No newline at end of file\n");
}

TEST(TextDiff, GitAppliesItForRandomTexts) {
  std::mt19937 random(5);
  const test::TemporaryFolder folder;
  std::string diff;
  std::vector<std::pair<std::string, std::string>> expected;
  for (unsigned trial = 0; trial < 200; ++trial) {
    const auto line = [&] {
      return std::to_string(random() % (2 + trial * (trial % 3))) + (trial % 5 ? "\n" : "\r\n");
    };
    std::string before, after;
    for (unsigned count = random() % (1 + 5 * trial); count > 0; --count) {
      const std::string shared = line();
      if (random() % 6 != 0) before += shared;
      if (random() % 6 != 0) after += shared;
    }
    if (trial % 7 == 0) before += "end";
    after += trial % 4 == 0 ? "end" : "end\n";
    const std::string name = std::to_string(trial) + (trial % 2 ? " b.map" : "\"b.map");
    expected.emplace_back(folder.write(name, before), after);
    diff += unified_diff(before, after, name);
  }
  const test::Outcome applied = test::run_shell("git apply --whitespace=nowarn", {diff, folder.path()});
  ASSERT_EQ(applied.exit_code, 0) << applied.err;
  for (const auto& [path, after] : expected) EXPECT_EQ(test::read_text(path), after) << path;
}

TEST(TextDiff, StaysShortWhenNoLineIsUnique) {
  std::string before, after;
  for (int i = 0; i < 20000; ++i) {
    before += "{\nclass\nold\n}\n";
    after += "{\nclass\nnew\n}\n";
  }
  const std::string diff = unified_diff(before, after, "x");
  EXPECT_EQ(std::count(diff.begin(), diff.end(), '\n'), 3 + 5 * 20000);
}

}  // namespace
}  // namespace d3map::format
