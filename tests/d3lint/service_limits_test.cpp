// The formats for CI services, with more findings than those show.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "support/files.hpp"
#include "support/map_text.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

/// One warning for each dangling link, and after them an error and a warning of other rules.
std::string map_with_dangling_links(int count, const std::string& target = "gone") {
  std::string text = world_text();
  for (int i = 0; i < count; ++i)
    text += entity_text({{"classname", "light"}, {"name", 'l' + std::to_string(i)}, {"target", target}});
  return text + entity_text({{"classname", "light"}, {"name", "l0"}}) +
         entity_text({{"classname", "light"}, {"name", "last"}, {"a", "1"}, {"a", "2"}});
}

class ServiceLimits : public testing::Test {
 protected:
  Outcome lint(const std::string& format, const std::string& after = {}) const {
    return run_shell("d3lint . --select target-missing,name-duplicate,key-duplicate --format " + format + after,
                     {.folder = folder.path()});
  }

  TemporaryFolder folder;
};

TEST_F(ServiceLimits, GitHubGetsOneOfEachRuleFirstAndACountOfTheRest) {
  folder.write("a.map", map_with_dangling_links(14));
  EXPECT_EQ(lint("github", " | grep -o 'title=[a-z-]*' | head -3").out,
            "title=name-duplicate\ntitle=target-missing\ntitle=key-duplicate\n");
  const std::string all = lint("github").out;
  EXPECT_THAT(all, testing::EndsWith("Only in this log: 5 findings.\n"));
  EXPECT_EQ(lint("github", " | grep -c '::a.map:[0-9]'").out, "5\n");
}

TEST_F(ServiceLimits, GitLabsFingerprintsAreUniqueAndSurviveMovedLines) {
  const auto fingerprints = [&] {
    std::set<std::string> all;
    for (const json& issue : json::parse(lint("gitlab").out)) all.insert(issue["fingerprint"].get<std::string>());
    return all;
  };
  for (const char* name : {"a.map", "b.map"}) folder.write(name, map_with_dangling_links(3));
  const json first = json::parse(lint("gitlab").out).at(0);
  EXPECT_EQ(first["check_name"], "name-duplicate");
  EXPECT_EQ(first["severity"], "critical");
  EXPECT_EQ(first["location"]["path"], "a.map");
  const std::set<std::string> before = fingerprints();
  EXPECT_EQ(before.size(), 10);
  folder.write("a.map", "\n\n" + map_with_dangling_links(3));
  EXPECT_EQ(fingerprints(), before);
}

TEST_F(ServiceLimits, SarifIsCutToWhatGitHubAcceptsAndSaysSo) {
  if (is_sanitized()) GTEST_SKIP() << "too slow under a sanitizer";
  for (const char* name : {"a.map", "b.map"}) folder.write(name, map_with_dangling_links(12'600));
  const Outcome outcome = lint("sarif", " | jq -c '.runs[0] | [(.results | length, .[0].ruleId), .invocations]'");
  EXPECT_THAT(outcome.out, testing::StartsWith("[25000,\"name-duplicate\""));
  for (const std::string& text : {outcome.out, outcome.err}) EXPECT_THAT(text, HasSubstr("the 204 findings of least"));
}

TEST_F(ServiceLimits, JUnitStaysBelowGitLabsSize) {
  if (is_sanitized()) GTEST_SKIP() << "too slow under a sanitizer";
  // Each of these becomes five bytes, twice.
  folder.write("a.map", map_with_dangling_links(17'000, std::string(160, '&')));
  EXPECT_THAT(lint("junit", " -o a.xml").err, HasSubstr("Left out"));
  const std::string report = read_text(folder / "a.xml");
  EXPECT_THAT(report.size(), testing::AllOf(testing::Gt(25'000'000), testing::Lt(30'000'000)));
  EXPECT_NE(report.find("name-duplicate"), std::string::npos);
  EXPECT_NE(report.find("Left out"), std::string::npos);
}

}  // namespace
}  // namespace d3map::test
