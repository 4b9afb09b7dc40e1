#include "common/time_options.hpp"
#include "d3bounds/report.hpp"
#include "spatial/scene_state.hpp"
#include "spatial/size_limits.hpp"
#include "spatial/sweep.hpp"

namespace d3map::tools {
namespace {

struct BoundsOptions {
  std::string level = "map";
  TimeOptions time;
  bool swept = false;
  bool moving = false;

  bool with_motion() const { return time.seconds || swept || moving; }
};

/// Bounds the nodes at one depth of the graph.
class LevelWalker final : public Walker {
 public:
  LevelWalker(Scene& scene, const BoundsOptions& options)
      : scene_(scene),
        options_(options),
        depth_(options.level == "map"      ? 1
               : options.level == "entity" ? 2
                                           : 3) {
    if (options.swept || options.moving) sweep_.emplace(scene);
    options.time.apply(scene);
  }
  std::vector<Bounded> nodes;

  Bounded bound(Node node) const {
    if (options_.swept) return {node, sweep_->bounds(node), sweep_->sphere(node), mover_, master_};
    return {node, scene_.bounds(node), scene_.sphere(node), mover_, master_};
  }

  bool pre(const Path& path) override {
    if (const std::optional<Entity> entity = path.top().as<Entity>(); entity && options_.with_motion()) {
      if (options_.moving && !sweep_->moves(*entity)) return false;
      const std::optional<Entity> master = scene_.master(*entity);
      const std::optional<spatial::Mover> mover = spatial::Access::state(scene_).mover(*entity);
      master_ = master ? master->name() : std::string_view();
      mover_ = mover ? to_string(mover->kind()) : std::string_view();
    }
    if (path.size() == depth_) nodes.push_back(bound(path.top()));
    return path.size() < depth_;
  }

 private:
  const Scene& scene_;
  const BoundsOptions& options_;
  std::size_t depth_;
  std::optional<spatial::SweptBounds> sweep_;
  std::string_view mover_;
  std::string_view master_;
};

int run(int argc, char** argv) {
  CommandLine command_line(
      "d3bounds", "Bounding boxes and spheres of a map, its entities or its primitives",
      {"d3bounds samples/maps/keep.map", "d3bounds samples/maps/keep.map --level entity",
       "d3bounds samples/maps/keep.map --level primitive --format csv",
       "d3bounds samples/maps/mill.map --moving --time 1.5", "d3bounds samples/maps/mill.map --moving --swept"});
  CommonOptions options;
  BoundsOptions bounds;
  add_map_inputs(command_line, options);
  command_line.choice("--level", bounds.level, {"map", "entity", "primitive"}, "What to bound");
  bounds.time.add_to(command_line);
  command_line.flag("--swept", bounds.swept, "Bound the whole travel of each mover and of all that is bound to it");
  command_line.flag("--moving", bounds.moving, "List only the entities that can move, or their primitives");
  command_line.exclusive({"--time", "--swept"});
  add_common_options(command_line, options, {"text", "json", "csv"});

  const auto report = [&](const LoadedMap& loaded) -> Result<MapReport> {
    const Map& map = loaded.map();
    if (const Status fits = spatial::check_copies(map); !fits) return fits.error();
    Scene scene = loaded.scene();
    LevelWalker walker(scene, bounds);
    const Bounded whole = walker.bound(map.root());
    map.walk(walker);
    const auto write = options.format == "json" ? as_json : options.format == "csv" ? as_csv : as_text;
    MapReport result = write(map, {whole, std::move(walker.nodes), bounds.with_motion()});
    if (bounds.with_motion()) result.notes = bind_cycle_notes(map, scene);
    return result;
  };
  return run_tool(command_line, options, argc, argv, [&] {
    if (const std::optional<std::string> complaint = bounds.time.complaint())
      return command_line.usage_error(*complaint);
    if (bounds.moving && bounds.level == "map") bounds.level = "entity";
    return report_on_maps(command_line, options, {csv_header(bounds.with_motion())}, report);
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
