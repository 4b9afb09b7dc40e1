#include "level/level_state.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/paths.hpp"
#include "base/profile_facts.hpp"
#include "base/text.hpp"
#include "game/map_files.hpp"
#include "game/overlay.hpp"
#include "geometry/shapes.hpp"
#include "level/sources.hpp"
#include "spatial/scene_state.hpp"
#include "spatial/size_limits.hpp"
#include "world/world.hpp"

namespace d3map::level {

namespace {

/// Of the folders `prefabs` and `maps` above it the nearer decides, so a mission may be kept under either name.
bool names_fragment(const MapSource& source) {
  std::error_code ignored;
  const std::string& name = source.name;
  if (std::ranges::any_of(std::array{".pfb", ".pfbx", ".reg", "_extra_ents.map"},
                          [&](std::string_view ending) { return base::ends_ignoring_case(name, ending); }))
    return true;
  const std::filesystem::path path =
      source.own_file().empty() ? std::filesystem::path(name) : std::filesystem::absolute(name, ignored);
  bool in_prefabs = false;
  for (const std::filesystem::path& folder : path.lexically_normal().parent_path()) {
    if (base::same_ignoring_case(base::path_text(folder), "prefabs")) in_prefabs = true;
    if (base::same_ignoring_case(base::path_text(folder), "maps")) in_prefabs = false;
  }
  return in_prefabs;
}

/// Null if there is none. Its own faults are reported when it is checked itself.
std::unique_ptr<const game::Overlay> read_overlay(const Map& map, const MapSource& source) {
  const std::optional<MapSource> file =
      facts::reads_entity_overlays(map.profile()) ? sibling_of(source, game::overlay_ending) : std::nullopt;
  if (!file) return nullptr;
  Result<base::Bytes> bytes = read_source(*file);
  if (!bytes) return nullptr;
  return std::make_unique<const game::Overlay>(map, format::read_leniently(std::move(*bytes), file->name).map);
}

}  // namespace

struct LevelState::Parts {
  explicit Parts(const Contents& contents)
      : revision(scene::revision(contents.reading.map)),
        profile(contents.reading.map.profile()),
        is_fragment(names_fragment(contents.source)) {}

  std::size_t revision;
  Profile profile;
  bool is_fragment;
  base::Lazy<Status> bounds_fit, triangles_fit;
  base::Lazy<geometry::Shapes> shapes;
  base::Lazy<Scene> scene;
  base::Lazy<world::World> world;
  base::Lazy<std::vector<const assets::Material*>> materials;
  base::Lazy<std::unique_ptr<const game::Overlay>> overlay;
  base::Lazy<game::Spawns> spawns;
  base::Lazy<game::MapFiles> files;
  base::Lazy<game::Names> names;
  base::Lazy<game::Links> links;
  base::Lazy<game::LinkGraph> link_graph;
};

LevelState::LevelState(const Contents& contents) : contents_(contents), parts_(std::make_unique<Parts>(contents)) {}
LevelState::~LevelState() = default;

const MapSource& LevelState::source() const { return contents_.source; }
const format::Reading& LevelState::reading() const { return contents_.reading; }
const assets::Game& LevelState::game() const { return *contents_.game; }
const config::Settings& LevelState::settings() const { return contents_.settings; }
bool LevelState::is_fragment() const { return parts_->is_fragment; }
bool LevelState::is_outdated() const {
  return parts_->revision != scene::revision(map()) || parts_->profile != profile();
}

Status LevelState::fits(Detail detail) const {
  if (detail == Detail::bounds) return parts_->bounds_fit.get([this] { return spatial::check_copies(map()); });
  return detail == Detail::text ? success
                                : parts_->triangles_fit.get([this] { return spatial::check_surfaces(map()); });
}

const geometry::Shapes& LevelState::shapes() const {
  return parts_->shapes.get([this] { return geometry::Shapes(map()); });
}

Scene LevelState::make_scene() const { return spatial::Access::scene(map(), &game()); }

const Scene& LevelState::scene() const {
  return parts_->scene.get([this] { return make_scene(); });
}

const world::World& LevelState::world() const {
  return parts_->world.get([this] { return world::World(shapes(), game()); });
}

std::span<const assets::Material* const> LevelState::materials() const {
  return parts_->materials.get([this] {
    std::vector<const assets::Material*> materials;
    for (const std::string_view name : shapes().materials()) materials.push_back(&game().material(name));
    return materials;
  });
}

const game::Spawns& LevelState::all_spawns() const {
  return parts_->spawns.get([this] { return game::Spawns(map(), game(), overlay()); });
}

const game::Overlay* LevelState::overlay() const {
  return parts_->overlay.get([this] { return read_overlay(map(), source()); }).get();
}

const game::MapFiles& LevelState::files() const {
  return parts_->files.get([this] { return game::MapFiles(game(), source().file, source().entry); });
}

const game::Names& LevelState::names() const {
  return parts_->names.get([this] { return game::Names(all_spawns(), files()); });
}

const game::Links& LevelState::links() const {
  return parts_->links.get([this] { return game::Links(all_spawns()); });
}

const game::LinkGraph& LevelState::link_graph() const {
  return parts_->link_graph.get([this] { return game::LinkGraph(all_spawns(), links()); });
}

Status run_checked(const Level& level, Detail detail, base::FunctionRef<void(const LevelState&)> work) {
  Contents& contents = Access::contents(level);
  if (const std::lock_guard lock(contents.mutex); !contents.state || contents.state->is_outdated())
    contents.state = std::make_unique<const LevelState>(contents);
  if (Status fits = contents.state->fits(detail); !fits) return fits;
  work(*contents.state);
  const Status whole = contents.game->status();
  return whole ? whole : Error{whole.error().message, contents.source.name};
}

}  // namespace d3map::level
