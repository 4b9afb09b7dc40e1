#include "format/sidecar.hpp"

#include <gmock/gmock.h>

#include "format/save.hpp"
#include "support/files.hpp"

namespace d3map::format {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string brush = "{\nbrushDef3\n{\n( 0 0 1 0 ) ( ( 1 0 0 ) ( 0 1 0 ) ) \"a\" 0 0 0\n}\n}\n";
const std::string map_text = "Version 2\n{\n\"classname\" \"worldspawn\"\n" + brush + brush +
                             "}\n{\n\"name\" \"lamp\"\n}\n{\n\"name\" \"door\"\n" + brush + "}\n";
const std::string side_text = R"(DarkRadiant Map Information File Version 2
{
	Future { a { b } }
	Layers
	{
		Layer 0 { Default }
		Layer 1 { Upper floor (old) }
	}
	LayerProperties { ActiveLayer { 1 } HiddenLayers { 0 } }
	LayerHierarchy { Layer 1 Parent { 0 } }
	NodeToLayerMapping
	{
		Node { 0 } // entity (world)
		Node { 1 } // first
		Node { 0 1 } // second
		Node { 0 } // lamp
		Node { 1 } // door
		Node { 1 } // leaf
	}
	SelectionGroups { SelectionGroup 7 { "a &quot;b&quot;" } }
	SelectionGroupNodeMapping
	{
		Node { ( 0 0 ) ( 7 ) } // first
		Node { ( 2 2 ) ( 9 7 ) } // leaf
	}
	SelectionSets { SelectionSet 0 { "set" } { ( 1 ) ( 0 0 ) ( 0 1 ) } }
}
)";

std::string replaced(std::string text, std::string_view part, std::string_view by) {
  return text.replace(text.find(part), part.size(), by);
}

class SideFile : public testing::Test {
 protected:
  Map map = *parse_map(map_text);
  Sidecar sidecar = *parse_sidecar(side_text, "x.darkradiant");
  test::TemporaryFolder folder;
};

TEST_F(SideFile, GivesEachNodeItsLayersGroupsAndSets) {
  const EditorData data = editor_data(sidecar, map);
  EXPECT_THAT(data.layers, ElementsAre(Layer{0, "Default", -1, false, true}, Layer{1, "Upper floor (old)", 0, true}));
  EXPECT_THAT(data.groups, ElementsAre(Selection{7, "a \"b\""}));
  EXPECT_EQ(data.of(*map.primitive(0, 1)), (Membership{{0, 1}, {}, {0}}));
  EXPECT_EQ(data.of(*map.primitive(2, 0)), (Membership{{1}, {9, 7}, {}}));
  EXPECT_FALSE(misfit(sidecar, map));
  EXPECT_EQ(editor_data(*parse_sidecar(sidecar_text(data, map)), map), data);
}

TEST_F(SideFile, ErrorsAndMisfitsHaveAPlace) {
  EXPECT_EQ(to_string(parse_sidecar(replaced(side_text, "{ 0 1 }", "{ 0 x }"), "s").error()),
            "s:15:12: expected a whole number, found \"x\"");
  for (std::size_t size = 0; size + 2 < side_text.size(); ++size)
    EXPECT_FALSE(parse_sidecar(side_text.substr(0, size)));
  EXPECT_THAT(misfit(sidecar, *parse_map(map_text + "{\n}\n"))->message, HasSubstr("to 6 entities and primitives"));
  EXPECT_EQ(misfit(*parse_sidecar(replaced(side_text, "( 2 2 )", "( 2 0 )")), map)->line, 24U);
}

TEST_F(SideFile, RemovalChangesOnlyWhatItMust) {
  ASSERT_TRUE(map.set_key(*map.entity(1), "a", "b"));
  EXPECT_EQ(remapped(sidecar, map), side_text);
  ASSERT_TRUE(map.remove(*map.primitive(0, 0)));
  std::string expected = replaced(side_text, "\t\tNode { 1 } // first\n", "");
  expected = replaced(expected, "\t\tNode { ( 0 0 ) ( 7 ) } // first\n", "");
  expected = replaced(replaced(expected, "( 2 2 )", "( 2 1 )"), "( 0 0 ) ( 0 1 )", "( 0 0 )");
  EXPECT_EQ(remapped(sidecar, map), expected);
}

TEST_F(SideFile, NodesKeepWhatTheyHadThroughAnyEdit) {
  const EditorData before = editor_data(sidecar, map);
  const Entity door = *map.entity(2);
  const Primitive moved = *map.primitive(0, 1);
  ASSERT_TRUE(map.reparent(moved, door));
  ASSERT_TRUE(map.insert(map.create_entity(), map.entity(1)));
  ASSERT_TRUE(map.add_primitive(door, brush));
  const Map saved = *parse_map(map_bytes(map));
  const Sidecar saved_sidecar = *parse_sidecar(remapped(sidecar, map));
  const EditorData after = editor_data(saved_sidecar, saved);
  EXPECT_FALSE(misfit(saved_sidecar, saved));
  EXPECT_EQ(after.of(*saved.entity(1)), Membership());
  EXPECT_EQ(after.of(*saved.entity(2)), before.of(*map.entity(2)));
  EXPECT_EQ(after.of(*saved.primitive(3, 1)), before.of(moved));
  EXPECT_THAT(after.of(*saved.primitive(3, 2)).layers, ElementsAre(1));
}

TEST_F(SideFile, IsSavedWithItsMap) {
  const std::string file = folder.write("x.map", map_text), side = folder.write("x.darkradiant", side_text);
  ASSERT_TRUE(save_map(map, file, folder / "copy.map"));
  EXPECT_EQ(test::read_text(folder / "copy.darkradiant"), side_text);
  ASSERT_TRUE(map.remove(*map.entity(1)));
  std::vector<Error> warnings;
  EXPECT_THAT(*pending_diff(map, file, warnings), HasSubstr("\n-\t\tNode { 0 } // lamp\n"));
  ASSERT_TRUE(save_map(map, file, file));
  EXPECT_EQ(test::read_text(file), map_bytes(map));
  EXPECT_EQ(test::read_text(side), remapped(sidecar, map));
}

TEST_F(SideFile, AFailureChangesNoFile) {
  const std::string file = folder.write("x.map", map_text);
  folder.write("x.darkradiant", side_text);
  ASSERT_TRUE(map.remove(*map.entity(1)));
  std::filesystem::create_directory(folder / "taken.map");
  EXPECT_FALSE(save_map(map, file, folder / "taken.map"));
  EXPECT_FALSE(std::filesystem::exists(folder / "taken.darkradiant"));
  folder.write("x.darkradiant", "broken");
  EXPECT_THAT(save_map(map, file, file).error().message, HasSubstr("repair or delete"));
  EXPECT_EQ(test::read_text(file), map_text);
}

}  // namespace
}  // namespace d3map::format
