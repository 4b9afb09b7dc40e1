// All tools agree on which entities are lights and which are doors, with game data and without.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "support/files.hpp"
#include "support/games.hpp"
#include "support/map_text.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

class OneAnswer : public testing::TestWithParam<bool> {
 protected:
  using Json = nlohmann::json;
  using Names = std::set<std::string>;

  /// Two rooms, with a door in the visportal between them.
  void SetUp() override {
    const Box doorway{{-2, -128, -128}, {2, 128, 128}};
    std::string portal = box_text(doorway, "textures/common/nodraw");
    portal.replace(portal.find("textures/common/nodraw"), 22, "textures/editor/visportal");
    std::string map =
        world_text(room_text({Vec3(-128), Vec3(128)}) + portal) +
        entity_text({{"classname", "atdm:mover_door_oak"}, {"name", "oak"}, {"model", "oak"}, {"origin", "0 0 0"}},
                    box_text(doorway));
    for (const auto& [classname, name] : Keys{{"info_player_start", "start"},
                                              {"light", "plain"},
                                              {"light_flame", "flame"},
                                              {"atdm:torch_wall", "torch"},
                                              {"atdm:loot_candlestick", "loot"},
                                              {"atdm:mover_door_handle", "handle"}})
      map += entity_text({{"classname", classname}, {"name", name}, {"origin", "64 0 0"}});
    folder_.write("a.map", map);
    if (!GetParam()) return;
    write_files(folder_, "game", {{"def/all.def", R"(
      entityDef light { "spawnclass" "idLight" }
      entityDef light_flame { "inherit" "light" "light_radius" "90 90 90" }
      entityDef atdm:torch_wall { "spawnclass" "idStaticEntity" "def_attach" "light_flame" }
      entityDef atdm:loot_candlestick { "spawnclass" "idStaticEntity" }
      entityDef atdm:mover_door_handle { "spawnclass" "CFrobDoorHandle" }
      entityDef atdm:mover_door_oak { "spawnclass" "CFrobDoor" })"}});
  }

  std::string output_of(const std::string& tool, std::vector<std::string> arguments) const {
    arguments.insert(arguments.end(), {"a.map", "--profile", "darkmod"});
    if (GetParam()) arguments.insert(arguments.end(), {"--game", "game"});
    return run_tool(tool, arguments, {.folder = folder_.path()}).out;
  }

  Json result_of(const std::string& tool, std::vector<std::string> arguments) const {
    arguments.insert(arguments.end(), {"--format", "json"});
    return Json::parse(output_of(tool, arguments))["maps"][0];
  }

  Json page_data() const {
    const std::string page = output_of("d3report", {});
    const std::size_t begin = page.find("{\"facets\"");
    return Json::parse(page.substr(begin, page.find("</script>", begin) - begin));
  }

  static Names names_in(const Json& rows, const std::string& key = {}, const std::string& value = {}) {
    Names names;
    for (const Json& row : rows)
      if (key.empty() || row[key] == value) names.insert(row["name"].get<std::string>());
    return names;
  }

  static int sum_of(const Json& rows, const std::string& key, const std::string& name = {}) {
    int sum = 0;
    for (const Json& row : rows) sum += name.empty() || row["name"] == name ? row[key].get<int>() : 0;
    return sum;
  }

  TemporaryFolder folder_;
};

TEST_P(OneAnswer, OnLights) {
  const Names lights{"plain", "flame", "torch"};
  const Json statistics = result_of("d3stats", {"--areas"}), culled = result_of("d3cull", {"--lights"}),
             page = page_data();
  EXPECT_EQ(statistics["light_sources"], 3);
  EXPECT_EQ(statistics["lights"]["total"], 1);
  EXPECT_EQ(sum_of(statistics["world"]["area_details"], "light_sources"), 3);
  Names found = names_in(culled["lights"]);
  found.merge(names_in(culled["skipped"]));
  EXPECT_EQ(found, lights);
  EXPECT_EQ(names_in(page["entities"], "kind", "light"), lights);
  EXPECT_EQ(sum_of(page["statistics"]["counts"], "value", "Lights"), 3);
  EXPECT_EQ(sum_of(page["areas"], "lights"), 3);
}

TEST_P(OneAnswer, OnDoors) {
  const Json statistics = result_of("d3stats", {"--areas"});
  EXPECT_EQ(statistics["doors"], 1);
  EXPECT_EQ(statistics["world"]["portals"][0]["door"], 1);
  EXPECT_EQ(names_in(result_of("d3bounds", {"--moving"})["nodes"]), (Names{"oak", "handle"}));
  EXPECT_EQ(names_in(page_data()["entities"], "kind", "door"), Names{"oak"});
  const auto seen = [&](const std::string& doors) {
    return names_in(
        result_of("d3cull", {"--eye", "-64 0 0", "--angles", "0 0 0", "--portals", "--doors", doors})["visible"],
        "kind", "entity");
  };
  EXPECT_THAT(seen("open"), testing::Contains("start"));
  EXPECT_THAT(seen("closed"), testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(WithGame, OneAnswer, testing::Bool());

}  // namespace
}  // namespace d3map::test
