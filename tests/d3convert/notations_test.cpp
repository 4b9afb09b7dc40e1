#include <gmock/gmock.h>

#include "d3convert/converting.hpp"
#include "format/sidecar.hpp"
#include "support/files.hpp"
#include "support/map_text.hpp"
#include "support/matchers.hpp"

namespace d3map::test {
namespace {

using testing::HasSubstr;

std::string version_one() { return read_text(project_path("tests/d3convert/data/map-1.json")); }

std::string with(std::string text, std::string_view part, std::string_view by) {
  return text.replace(text.find(part), part.size(), by);
}

TEST(JsonMap, VersionOneIsReadAndPrintedAsItIs) {
  const Map map = parsed(version_one());
  EXPECT_EQ(map.node_count(), 8U);
  EXPECT_EQ(map.entity(0)->value("author"), "Zo\xEB");
  EXPECT_EQ(map.primitive(1, 0)->as<Patch>()->control_points().back().position, Vec3(8, 8, 0));
  EXPECT_EQ(map.primitive(0, 0)->as<Brush>()->face(0).location().line, 28U);
  EXPECT_EQ(converted(version_one(), to(Target::json)).text, version_one());
}

TEST(JsonMap, ErrorsPointIntoTheFile) {
  const auto read = [](std::string_view part, std::string_view by) {
    return parse_map(with(version_one(), part, by), "m");
  };
  EXPECT_THAT(read("\"schema\": 1", "\"schema\": 2"), FailsWith("m:2:13: this is version 2"));
  EXPECT_THAT(read("\"matrix\"", "\"matrx\""),
              FailsWith("m:28:68: \"matrx\" does not belong here; did you mean \"matrix\"?"));
  EXPECT_THAT(read("1, -16]", "1]"), FailsWith("m:28:23: expected 4 items"));
  EXPECT_THAT(read("-16]", "-1e300]"), FailsWith("m:28:13: "));
  EXPECT_THAT(read("\"100 0 0\"", "100"), FailsWith("expected a string"));
  EXPECT_THAT(read("[4, 2]", std::string(1000, '[')), FailsWith("nested too deeply"));
}

TEST(Notations, AnEditIsWrittenInTheFilesOwn) {
  for (const std::string& text :
       {version_one(), converted(world_text() + entity_text({{"origin", "100 0 0"}}), to(Target::mapx)).text}) {
    EXPECT_EQ(map_bytes(parsed(text + "  \n")), text + "  \n");
    Map map = parsed(text);
    ASSERT_TRUE(map.set_key(*map.entity(1), "origin", "1 2 3"));
    EXPECT_EQ(map_bytes(map), with(text, "100 0 0", "1 2 3"));
  }
}

TEST(Notations, NoPartOfAFileIsReadAsAWholeMap) {
  for (const std::string& text : {version_one(), converted(version_one(), to(Target::mapx)).text})
    for (std::size_t size = 0; size + 2 < text.size(); size += 3) EXPECT_FALSE(parse_map(text.substr(0, size))) << size;
}

TEST(Mapx, ErrorsPointIntoTheFile) {
  const std::string xml = converted(world_text(box_text({Vec3(0), Vec3(8)})), to(Target::mapx)).text;
  EXPECT_THAT(parse_map(with(xml, "d=\"-8\"", "d=\"-8,5\""), "m"),
              FailsWith("m:14:13: d=\"-8,5\" has a decimal comma"));
  EXPECT_THAT(parse_map(with(xml, "</face>", "</fac>"), "m"), FailsWith("m:18:"));
}

TEST(Mapx, LayersAndGroupsTravelThroughTheSideFile) {
  const std::string xml = converted(version_one(), to(Target::mapx)).text;
  EXPECT_THAT(xml, HasSubstr("encoding=\"utf-8\""));
  const ConvertedText doom3 = converted(xml, to(Target::doom3));
  // The origin brush that comes and goes must not shift anything.
  const ConvertedText valve = converted(doom3.text, to(Target::valve), doom3.companion);
  EXPECT_FALSE(format::misfit(*format::parse_sidecar(valve.companion), parsed(valve.text)));
  const auto data = [](const std::string& text) { return format::read_editor_data(parsed(text), {})->value(); };
  EXPECT_EQ(data(converted(valve.text, to(Target::mapx), valve.companion).text), data(xml));
  EXPECT_EQ(data(xml).nodes.at(5), (format::Membership{{0}, {7}, {0}}));
}

}  // namespace
}  // namespace d3map::test
