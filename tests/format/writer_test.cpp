#include "format/primitive_editor.hpp"
#include "format/save.hpp"
#include "scene/edit.hpp"
#include "support/files.hpp"
#include "support/map_text.hpp"
#include "support/matchers.hpp"
#include "support/reading.hpp"

namespace d3map::format {
namespace {

using namespace test;

const std::string untidy =
    "// Game: test\r\n// entity 0\r\n{\r\n\t\"classname\"   \"light\" // why\r\n\t// about the name\r\n\t\"name\" "
    "\"a\"\r\n}\r\n"
    "// entity 1\r\n{\r\n\"name\" \"b\"\r\n}\r\n// the end";

TEST(Writer, ChangesOnlyTheValue) {
  Map map = parsed(untidy);
  ASSERT_THAT(map.set_key(*map.entity(0), "CLASSNAME", "speaker"), Succeeds());
  EXPECT_EQ(map_bytes(map), replaced(untidy, "light", "speaker"));
}

TEST(Writer, AddsAKeyInTheFilesStyle) {
  Map map = parsed(untidy);
  ASSERT_THAT(map.set_key(*map.entity(0), "origin", "1 2 3"), Succeeds());
  EXPECT_EQ(map_bytes(map), replaced(untidy, "\"a\"\r\n", "\"a\"\r\n\t\"origin\" \"1 2 3\"\r\n"));
}

TEST(Writer, RemovesAKeyWithItsComments) {
  Map map = parsed(untidy);
  ASSERT_THAT(map.remove_key(*map.entity(0), "name"), Succeeds());
  EXPECT_EQ(map_bytes(map), replaced(untidy, "\t// about the name\r\n\t\"name\" \"a\"\r\n", ""));
}

TEST(Writer, LeavesTheCommentAndTheLineEndOfTheKeyBefore) {
  for (const std::string ending : {" /* why */\n", " ; why\n", "/* a */ /* b */ // c\n"}) {
    Map map = parsed("{\n\"k\"" + ending + "\"x\" \"1\"\n\"y\" \"2\"\n}\n");
    ASSERT_THAT(map.remove_key(*map.entity(0), "x"), Succeeds());
    EXPECT_EQ(map_bytes(map), "{\n\"k\"" + ending + "\"y\" \"2\"\n}\n");
  }
}

TEST(Writer, KeepsApartWhatARemovalBringsTogether) {
  for (const auto& [before, after] :
       {std::pair("{\n\"k\" /* about\nx */ \"x\" \"1\"\n\"y\" \"2\"\n}", "{\n\"k\"\n\"y\" \"2\"\n}"),
        std::pair("{ k v \"x\" \"1\"\ny w\n}", "{ k v\ny w\n}"),
        std::pair("{ \"k\" \"v\" \"x\" \"1\"\"y\" \"2\" }", "{ \"k\" \"v\" \"y\" \"2\" }")}) {
    Map map = parsed(before);
    ASSERT_THAT(map.remove_key(*map.entity(0), "x"), Succeeds());
    EXPECT_EQ(map_bytes(map), after);
  }
}

TEST(Writer, ToolsDoNotSaveWhatWouldReadBackOtherwise) {
  // Without "x", the string on the next line would be the value of "k".
  Map map = parsed("{\n\"k\"\n\"x\" \"1\"\n\"y\"\n}\n");
  ASSERT_THAT(map.remove_key(*map.entity(0), "x"), Succeeds());
  EXPECT_THAT(checked_bytes(map), FailsWith("would not read back"));
}

TEST(Writer, KeepsTheHeaderAndTheTrailerInPlace) {
  Map map = parsed(untidy);
  ASSERT_THAT(map.remove(*map.entity(0)), Succeeds());
  ASSERT_THAT(map.insert(map.create_entity()), Succeeds());
  EXPECT_EQ(map_bytes(map), "// Game: test\r\n// entity 1\r\n{\r\n\"name\" \"b\"\r\n}\r\n{\r\n}\r\n// the end");
}

TEST(Writer, PutsNewKeysBeforePrimitivesAndLeavesLateOnes) {
  const std::string box = box_text({Vec3(0), Vec3(8)});
  Map map = parsed("Version 2\n" + entity_text({{"a", "1"}}, box + "\"late\" \"2\"\n"));
  ASSERT_THAT(map.set_key(*map.entity(0), "b", "3"), Succeeds());
  ASSERT_THAT(map.add_primitive(*map.entity(0), box), Succeeds());
  EXPECT_EQ(map_bytes(map), "Version 2\n" + entity_text({{"a", "1"}, {"b", "3"}}, box + "\"late\" \"2\"\n" + box));
}

TEST(Writer, TreatsRepeatedKeysAsOneUnlessAskedForOne) {
  Map map = parsed("{\n\"a\" \"1\"\n\"A\" \"2\"\n\"b\"\n}\n");
  const Entity entity = *map.entity(0);
  ASSERT_TRUE(map.set_key(entity, "a", "3") && map.set_key(entity, "b", "4"));
  EXPECT_EQ(map_bytes(map), "{\n\"a\" \"3\"\n\"A\" \"3\"\n\"b\" \"4\"\n}\n");
  ASSERT_THAT(scene::remove_keys_at(map, entity, std::array<std::size_t, 1>{0}), Succeeds());
  EXPECT_EQ(map_bytes(map), "{\n\"A\" \"3\"\n\"b\" \"4\"\n}\n");
}

TEST(Writer, BuildsAMapFromNothing) {
  Map map;
  const Entity world = map.create_entity();
  const std::string box = box_text({Vec3(0), Vec3(8)});
  ASSERT_TRUE(map.set_key(world, "classname", "worldspawn") && map.add_primitive(world, box) && map.insert(world));
  const TemporaryFolder folder;
  ASSERT_THAT(write_map(map, folder / "new.map"), Succeeds());
  EXPECT_EQ(read_text(folder / "new.map"), world_text(box));
  EXPECT_EQ(describe(*read_map(folder / "new.map")), describe(map));
}

TEST(Writer, RefusesWhatCouldNotBeReadBack) {
  Map map = parsed(untidy);
  const Entity entity = *map.entity(0);
  EXPECT_THAT(map.set_key(entity, "a", "x\" \"y"), FailsWith("quote"));
  EXPECT_THAT(map.set_key(entity, "a\n", "x"), FailsWith("line end"));
  EXPECT_THAT(map.set_key(entity, "}", "x"), FailsWith("cannot read the key"));
  EXPECT_THAT(map.add_primitive(entity, "{\nbrushDef3\n{\n( 1,5"), FailsWith("4:3: \"1,5\" has a decimal comma"));
  EXPECT_THAT(map.add_primitive(entity, "{ } }"), FailsWith("nothing after the primitive"));
  EXPECT_EQ(map_bytes(map), untidy);
}

TEST(PrimitiveEditor, ChangesOnlyWhatDiffers) {
  Map map = parsed(every_syntax);
  const Primitive brush = *map.primitive(0, 0);
  PrimitiveEditor editor(brush);
  scene::NumberReader plane = scene::part_numbers(scene::record(brush), 0);
  editor.set_numbers(plane, std::array{1.0, 0.0, 0.0, -32.5});
  editor.remove_face(1);
  ASSERT_THAT(editor.set_material(1, "lost/with/its/face"), Succeeds());
  ASSERT_THAT(editor.set_material(4, "a b"), Succeeds());
  ASSERT_THAT(editor.apply(map), Succeeds());

  std::string expected = replaced(every_syntax, "-64 )", "-32.5 )");
  expected = replaced(expected, "( -1 0 0 0 ) ( ( 0.015625 0 0 ) ( 0 0.015625 0 ) ) \"textures/demo/oak\" 0 0 0\n", "");
  EXPECT_EQ(map_bytes(map), replaced(expected, "0.75 ) ) \"textures/demo/oak\"", "0.75 ) ) \"a b\""));
  EXPECT_EQ(brush.as<Brush>()->face_count(), 5);
  EXPECT_EQ(brush.location().line, 6);
}

TEST(PrimitiveEditor, RespectsTheImpliedPrefix) {
  Map map = parsed(every_syntax);
  const Brush brush = *map.primitive(1, 1)->as<Brush>();
  PrimitiveEditor editor(brush);
  EXPECT_THAT(editor.set_material(0, "models/a"), FailsWith("below textures/"));
  ASSERT_TRUE(editor.set_material(0, "textures/b") && editor.apply(map));
  EXPECT_EQ(brush.face(0).material(), "textures/b");
  EXPECT_EQ(map_bytes(map), replaced(every_syntax, "demo/ash 4 0 90", "b 4 0 90"));
}

}  // namespace
}  // namespace d3map::format
