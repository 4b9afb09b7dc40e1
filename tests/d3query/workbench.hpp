#pragma once

#include <gtest/gtest.h>

#include "support/files.hpp"
#include "support/map_text.hpp"
#include "support/process.hpp"

namespace d3map::test {

/// A folder with a.map: two world brushes, a door of a brush and a patch, and a lamp that targets the door. The second
/// world brush and the lamp are in the layer Roof.
class Workbench : public testing::Test {
 protected:
  Workbench() {
    folder.write("a.map", text);
    folder.write("a.darkradiant", side_file({0, 0, 1, 0, 0, 0, 1}));
  }

  Outcome run(const std::string& command) const { return run_shell(command, {.folder = folder.path()}); }
  Outcome query(const std::string& arguments) const { return run("d3query a.map " + arguments); }

  static std::string side_file(const std::vector<int>& layers) {
    std::string file =
        "DarkRadiant Map Information File Version 2\n{\n\tLayers\n\t{\n\t\tLayer 0 { Default }\n\t\tLayer 1 { Roof "
        "}\n\t}\n"
        "\tNodeToLayerMapping\n\t{\n";
    for (const int layer : layers) file += "\t\tNode { " + std::to_string(layer) + " }\n";
    return file + "\t}\n}\n";
  }

  static std::string door_patch() {
    std::vector<Vec3> points;
    for (const double x : {100, 104, 108})
      for (const double y : {0, 4, 8}) points.emplace_back(x, y, 9);
    return patch_text(3, 3, points);
  }

  TemporaryFolder folder;
  const std::string lamp =
      entity_text({{"classname", "light"}, {"name", "lamp"}, {"origin", "0 0 64"}, {"target0", "door"}});
  const std::string text =
      world_text(box_text({Vec3(0), Vec3(16)}) + box_text({{32, 0, 0}, {48, 16, 16}}, "wood")) +
      entity_text({{"classname", "func_door"}, {"name", "door"}, {"model", "door"}, {"origin", "100 0 0"}},
                  box_text({Vec3(0), Vec3(8)}) + door_patch()) +
      lamp;
};

}  // namespace d3map::test
