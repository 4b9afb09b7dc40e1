// Past a limit of docs/limits.md, a map is refused before much memory or work has gone into it.
#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/map_text.hpp"
#include "support/pk4.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

using testing::HasSubstr;

class Limits : public testing::Test {
 protected:
  void expect_refusal(const std::string& name, const std::string& cause) const {
    for (const std::string tool : {"d3stats --areas", "d3convert --to glb -o out.glb", "d3cull", "d3lint"}) {
      const Outcome outcome =
          run_shell(memory_cap(400) + "ulimit -t 20; " + tool + " -j2 " + name, {.folder = folder_.path()});
      EXPECT_THAT(outcome.err + outcome.out, testing::AllOf(HasSubstr(name), HasSubstr(cause))) << tool;
      EXPECT_THAT(outcome.exit_code, testing::AnyOf(2, tool == "d3lint" ? 1 : 2)) << tool;
    }
  }

  void expect_refusal_of(const std::string& content, const std::string& cause) const {
    folder_.write("a.map", content);
    expect_refusal("a.map", cause);
  }

  TemporaryFolder folder_;
};

TEST_F(Limits, FileSize) {
  std::filesystem::resize_file(folder_.write("a.map", world_text()), (std::size_t{1} << 30) + 1);
  expect_refusal("a.map", "larger than the limit of 1024 MiB");
}

TEST_F(Limits, UnpackedSize) {
  std::string archive = read_text(write_pk4(folder_ / "a.pk4", {{"maps/a.map", world_text()}}));
  // The size in the central directory becomes 2 GiB.
  archive.replace(archive.find("PK\x01\x02") + 24, 4, std::string("\0\0\0\x80", 4));
  folder_.write("a.pk4", archive);
  expect_refusal("a.pk4", "unpacks to more than the limit of 1024 MiB");
}

TEST_F(Limits, FacesOfABrush) {
  const std::vector<Plane> planes(1025, {{0, 0, 1}, -8});
  expect_refusal_of(world_text(brush_text(planes)), "more than the limit of 1024 faces");
  EXPECT_EQ(parsed(world_text(brush_text(std::span(planes).first(1024)))).node_count(), 3);
}

TEST_F(Limits, PatchSizeAndSubdivisions) {
  expect_refusal_of(world_text("{ patchDef2 { \"a\" ( 99999 99999 0 0 0 ) ( ) } }"), "from 1 to 255, not 99999");
  expect_refusal_of(world_text("{ patchDef3 { \"a\" ( 3 3 99999 99999 0 0 0 ) ( ) } }"), "from 0 to 256, not 99999");
}

TEST_F(Limits, VerticesOfAllPatches) {
  std::vector<Vec3> points(9);
  points[4].z = 1e9;
  const std::string patch = patch_text(3, 3, points);
  std::string written = world_text(), shown = world_text() + entity_text({{"name", "a"}}, patch);
  for (int i = 0; i < 20; ++i) {
    written += entity_text({}, patch);
    shown += entity_text({{"model", "A"}});
  }
  expect_refusal_of(written, "more vertices than the limit of 20 million");
  expect_refusal_of(shown, "more vertices than the limit of 20 million");
  EXPECT_THAT(run_tool("d3convert", {"-", "--to", "obj"}, {.input = written}).err, HasSubstr(":1: the patches up to"));
  // What can mend such a map still reads it.
  EXPECT_EQ(run_tool("d3query", {"-", "--count"}, {.input = written}).out, "21\n");
}

TEST_F(Limits, CopiesOfAnEntity) {
  std::string brushes;
  while (brushes.size() < std::size_t{1} << 20) brushes += box_text({Vec3(0), Vec3(8)});
  std::string map = world_text() + entity_text({{"name", "a"}}, brushes);
  for (int i = 0; i < 1000; ++i) map += entity_text({{"model", "a"}}) + entity_text({{"model", "b"}});
  EXPECT_EQ(run_tool("d3query", {"-", "--count", "--where", "model"}, {.input = map}).out, "2000\n");
  for (int i = 0; i < 24; ++i) map += entity_text({{"model", "a"}});
  expect_refusal_of(map, "larger than the limit of 1024 MiB");
  for (const char* command : {"d3bounds a.map", "d3query a.map --fields position"})
    EXPECT_THAT(run_shell(command, {.folder = folder_.path()}).err, HasSubstr("limit of 1024 MiB")) << command;
}

TEST_F(Limits, FindingsOfARule) {
  std::string map = world_text();
  for (int i = 0; i < 20'001; ++i) map += "{\n\"classname\"\n\"info_null\"\n}\n";
  const Outcome outcome = run_tool("d3lint", {"-", "--select", "engine-syntax", "--statistics"}, {.input = map});
  EXPECT_THAT(outcome.out,
              testing::AllOf(HasSubstr("20000  engine-syntax"), HasSubstr("it stopped at 20000 findings")));
}

TEST_F(Limits, Nesting) {
  expect_refusal_of("{\"schema\": 1, \"entities\": " + std::string(1'000'000, '['), "nested");
  expect_refusal_of("Version 2\n" + std::string(1'000'000, '{'), "expected");
  std::string xml = "<map version=\"1\" format=\"portable\">";
  for (int depth = 0; depth < 200'000; ++depth) xml += "<entity>";
  expect_refusal_of(xml, "XML");
}

}  // namespace
}  // namespace d3map::test
