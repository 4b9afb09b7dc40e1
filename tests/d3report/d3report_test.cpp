// What the pages do in a browser is tested in tests/page.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/map_text.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string keep = "samples/maps/keep.map", faulty = "samples/maps/keep_faulty.map";

nlohmann::json data_of(const std::string& page) {
  const std::string opening = R"(id="data">)";
  const std::size_t start = page.find(opening) + opening.size();
  return nlohmann::json::parse(page.substr(start, page.find('<', start) - start));
}

std::string small_map(const Keys& keys = {{"classname", "info_player_start"}, {"origin", "64 64 8"}}) {
  return world_text(room_text({{0, 0, 0}, {256, 256, 128}})) + entity_text(keys);
}

TEST(D3report, WritesTheSamePageOnAnyNumberOfThreads) {
  for (const std::string& map : {keep, faulty}) {
    const Outcome outcome = run_tool("d3report", {map, "-j1"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_THAT(outcome.out, testing::StartsWith("<!DOCTYPE html>"));
    EXPECT_TRUE(outcome.out == run_tool("d3report", {map, "-j4"}).out);
  }
}

TEST(D3report, FollowsTheConfigurationAndItsBaseline) {
  const TemporaryFolder folder;
  folder.write("a.map", small_map({{"classname", "info_player_start"}, {"origin", "64 64 8"}, {"target", "gone"}}));
  const auto data = [&](const std::string& flags) {
    return data_of(run_shell("d3report a.map " + flags, {.folder = folder.path()}).out);
  };
  ASSERT_EQ(run_shell("d3lint a.map --write-baseline known.json", {.folder = folder.path()}).exit_code, 0);
  folder.write("d3map.toml", "version = 1\n[budgets]\nbrushes = 50\n[lint]\nbaseline = \"known.json\"\n");
  EXPECT_EQ(data("")["lint"]["findings"].size(), 0U);
  EXPECT_THAT(data("--no-baseline")["lint"]["findings"].dump(), HasSubstr("target-missing"));
  EXPECT_THAT(data("")["statistics"]["counts"].dump(), HasSubstr(R"("budget":50)"));
}

TEST(D3report, DrawsALeak) {
  const RunOptions input{small_map({{"classname", "info_player_start"}, {"origin", "512 64 8"}})};
  const nlohmann::json data = data_of(run_tool("d3report", {"-"}, input).out);
  EXPECT_EQ(data["verdict"], "leaks");
  EXPECT_EQ(data["leaks"].size(), 1U);
  EXPECT_THAT(run_tool("d3report", {"-", "--format", "svg"}, input).out, HasSubstr(R"(class="line leak")"));
}

TEST(D3report, CutsAnSvgAtAHeight) {
  const auto svg = [](const std::string& cut) {
    return run_tool("d3report", {"-", "--format", "svg", "--cut=" + cut}, {small_map()}).out;
  };
  EXPECT_THAT(svg("64"), HasSubstr(R"(<path class="wall")"));
  EXPECT_THAT(svg("16"), testing::AllOf(HasSubstr(R"(<path class="floor")"), Not(HasSubstr(R"(<path class="wall")"))));
  EXPECT_THAT(svg("-16"), Not(HasSubstr(R"(<path class="floor")")));
}

TEST(D3report, GivesEachOfSeveralMapsAPageOfItsOwn) {
  const TemporaryFolder folder;
  for (const char* name : {"a/index.map", "a/x.map", "a/x-2.map", "a/deep/x.map", "b/X.map"})
    folder.write(name, small_map());
  const Outcome outcome = run_shell("d3report a b missing.map -o out", {.folder = folder.path()});
  EXPECT_EQ(outcome.exit_code, 2);
  const std::string index = read_text(folder / "out/index.html");
  EXPECT_THAT(index, HasSubstr("missing.map"));
  for (const auto& [page, map] : Keys{{"index-2.html", "a/index.map"},
                                      {"x.html", "a/x.map"},
                                      {"x-2.html", "a/x-2.map"},
                                      {"deep/x.html", "a/deep/x.map"},
                                      {"X-3.html", "b/X.map"}}) {
    EXPECT_THAT(index, HasSubstr("href=\"" + page + '"'));
    EXPECT_EQ(data_of(read_text(folder / ("out/" + page)))["path"], map);
  }
}

TEST(D3report, RefusesWhatItCannotDo) {
  const TemporaryFolder folder;
  const std::string map = folder.write("a.map", small_map());
  EXPECT_THAT(run_tool("d3report", {map, "-o", map}).err, HasSubstr("would replace an input"));
  EXPECT_EQ(read_text(map), small_map());
  EXPECT_THAT(run_tool("d3report", {map, map}).err, HasSubstr("need a folder"));
  EXPECT_THAT(run_tool("d3report", {map, "--cut", "64"}).err, HasSubstr("--format svg"));
  EXPECT_EQ(run_tool("d3report", {"-"}, {"this is no map"}).exit_code, 2);
}

TEST(D3reportOutput, IsNeverNamedAsAnotherKindOfPicture) {
  const TemporaryFolder folder;
  const std::string map = folder.write("a.map", small_map());
  EXPECT_THAT(run_tool("d3report", {map, "-o", folder / "a.png"}).err, HasSubstr("should end in .html or .svg"));
  EXPECT_EQ(run_tool("d3report", {map, "-o", folder / "a.SVG"}).exit_code, 0);
  EXPECT_THAT(read_text(folder / "a.SVG"), Not(HasSubstr("<html")));
}

TEST(D3cullSvg, ColoursWhatWasKept) {
  const TemporaryFolder folder;
  const std::string map = folder.write("a.map", small_map());
  const auto svg = [&](const std::string& yaw) {
    EXPECT_EQ(run_tool("d3cull", {map, "--eye", "999 64 64", "--angles", "0 " + yaw + " 0", "--svg", folder / "a.svg"})
                  .exit_code,
              0);
    return read_text(folder / "a.svg");
  };
  EXPECT_THAT(svg("180"),
              testing::AllOf(HasSubstr("culled: 0"), HasSubstr("hsl(150,"), HasSubstr(R"(class="frustum")")));
  EXPECT_THAT(svg("0"), testing::AllOf(HasSubstr("kept: 0"), Not(HasSubstr("hsl(150,"))));
  EXPECT_THAT(run_tool("d3cull", {map, "--svg", map}).err, HasSubstr("would replace an input"));
  EXPECT_THAT(run_tool("d3cull", {map, map, "--svg", folder / "a.svg"}).err, HasSubstr("one map at a time"));
}

}  // namespace
}  // namespace d3map::test
