// Reads a map, walks it, looks around in it, and prints it with one light added.
#include <d3map/map.hpp>
#include <d3map/scene.hpp>
#include <iostream>

namespace {

/// Counts the patches of the world, without descending into any other entity.
struct WorldPatches final : d3map::Walker {
  std::size_t count = 0;

  bool pre(const d3map::Path& path) override {
    if (path.top().as<d3map::Patch>()) ++count;
    const std::optional<d3map::Entity> entity = path.top().as<d3map::Entity>();
    return !entity || entity->classname() == "worldspawn";
  }
};

d3map::Status add_light(d3map::Map& map) {
  const d3map::Entity light = map.create_entity();
  for (const auto& [key, value] : {d3map::KeyValue{"classname", "light"}, {"name", "added"}, {"origin", "0 0 64"}})
    if (d3map::Status set = map.set_key(light, key, value); !set) return set;
  return map.insert(light);
}

int fail(const d3map::Error& error) {
  std::cerr << to_string(error) << '\n';
  return 2;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return fail({.message = "usage: tour MAP"});
  d3map::Result<d3map::Map> map = d3map::read_map(argv[1]);
  if (!map) return fail(map.error());

  WorldPatches patches;
  map->walk(patches);
  std::cerr << map->node_count() << " nodes, " << patches.count << " patches in the world\n";

  const d3map::Scene scene(*map);
  d3map::Camera camera{.position = {0, 0, 68}};
  camera.look_at(scene.bounds(map->root()).center());
  std::size_t visible = 0;
  scene.visit(camera.frustum(), [&](const d3map::Viewable& /*viewable*/) { ++visible; });
  std::cerr << visible << " things in view\n";

  if (const d3map::Status added = add_light(*map); !added) return fail(added.error());
  std::cout << d3map::map_bytes(*map);
}
