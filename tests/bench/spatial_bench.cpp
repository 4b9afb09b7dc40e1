#include <benchmark/benchmark.h>

#include "assets/game.hpp"
#include "bench/bench_map.hpp"

#include "measure/standing_places.hpp"
#include "measure/survey.hpp"
#include "support/random.hpp"

namespace d3map::test {
namespace {

Level bench_level() {
  const Result<Project> project = Project::open({});
  return *project->load(project->find_maps({bench_map_path()}).front());
}

std::vector<measure::StandingPlace> places_to_stand() {
  return *level::inspect<std::vector<measure::StandingPlace>>(
      bench_level(), level::Detail::triangles,
      [](const LevelState& level) { return measure::standing_places(level, measure::Floors::all, 5000); });
}

/// Queries start where a player could stand.
struct Setting {
  const Map& map = bench_map();
  const Scene scene{map};
  const std::vector<measure::StandingPlace> places = places_to_stand();

  Vec3 any_eye(Random& random) const { return places.empty() ? Vec3(0) : random.pick(places).eye; }
};

const Setting& setting() {
  static const Setting made;
  return made;
}

std::vector<Frustum> frustums() {
  Random random(1);
  std::vector<Frustum> made;
  while (made.size() < 256) {
    Camera camera{.position = setting().any_eye(random), .far_distance = 4096};
    camera.set_angles({.yaw = random.between(0, 360)});
    made.push_back(camera.frustum());
  }
  return made;
}

/// Target: 20 times as fast as the next.
void frustum_by_octree(benchmark::State& state) {
  const std::vector<Frustum> views = frustums();
  std::size_t found = 0, next = 0;
  const Scene::Visitor count = [&](const Viewable&) { ++found; };
  for ([[maybe_unused]] auto iteration : state) setting().scene.visit(views[next++ % views.size()], count);
  state.counters["found"] = {static_cast<double>(found), benchmark::Counter::kAvgIterations};
}
BENCHMARK(frustum_by_octree)->Unit(benchmark::kMicrosecond);

void frustum_by_testing_every_box(benchmark::State& state) {
  const std::vector<Frustum> views = frustums();
  std::vector<Box> boxes;
  setting().scene.visit([&](const Viewable& viewable) { boxes.push_back(viewable.bounds()); });
  std::size_t found = 0, next = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const Frustum& view = views[next++ % views.size()];
    for (const Box& box : boxes) found += view.overlap(box) != Overlap::outside ? 1U : 0U;
  }
  state.counters["found"] = {static_cast<double>(found), benchmark::Counter::kAvgIterations};
}
BENCHMARK(frustum_by_testing_every_box)->Unit(benchmark::kMicrosecond);

/// Target: 500,000 a second. Each ray has nothing to do with the one before, which is the worst case for caches.
void rays_on_one_core(benchmark::State& state) {
  Random random(2);
  std::vector<Ray> rays;
  while (rays.size() < 200000) rays.push_back({setting().any_eye(random), random.direction()});
  const Scene& scene = setting().scene;
  for (const Ray& ray : rays) scene.cast(ray);  // shapes are made on first use
  std::size_t hits = 0, next = 0;
  for ([[maybe_unused]] auto iteration : state) hits += scene.cast(rays[next++ % rays.size()]) ? 1U : 0U;
  state.SetItemsProcessed(state.iterations());
  state.counters["hit"] = {static_cast<double>(hits), benchmark::Counter::kAvgIterations};
}
BENCHMARK(rays_on_one_core);

/// Target: 3 seconds. All but the reading of the map is timed.
void survey_of_1000_views(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    const Level fresh = bench_level();
    state.ResumeTiming();
    state.counters["views"] = *level::inspect<double>(fresh, level::Detail::triangles, [](const LevelState& level) {
      const measure::Portals portals(level.world(), level.scene());
      const measure::Lighting lighting(level.scene(), &portals);
      const measure::ViewCoster coster(lighting, world::Doors::open);
      return static_cast<double>(measure::survey(level, coster, Camera(), 1000)->views.size());
    });
  }
}
BENCHMARK(survey_of_1000_views)->Unit(benchmark::kMillisecond)->UseRealTime();

void move_one_entity_and_query(benchmark::State& state) {
  const Map& map = bench_map();
  Scene scene(map);
  Random random(3);
  const auto move = [&] {
    const Entity entity = *map.entity(map.root().child_count() - 1 - random.below(map.root().child_count() / 2 + 1));
    Pose pose = scene.pose(entity);
    pose.position += random.point(8);
    benchmark::DoNotOptimize(static_cast<bool>(scene.set_pose(entity, pose)));
    scene.visit(scene.bounds(entity), [](const Viewable&) {});
  };
  move();
  for ([[maybe_unused]] auto iteration : state) move();
}
BENCHMARK(move_one_entity_and_query)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace d3map::test
