// The inside of a Level: what it is made of, and all that is derived from that.
#pragma once

#include <typeinfo>

#include "base/function_ref.hpp"
#include "config/settings.hpp"
#include "d3map/level.hpp"
#include "format/reader.hpp"
#include "game/link_graph.hpp"
#include "game/names.hpp"

namespace d3map::geometry {
class Shapes;
}
namespace d3map::world {
class World;
}

namespace d3map::level {

/// Keeps values for the modules above this one, by their type and a name. Any thread may use it.
class Cache {
 public:
  template <typename T, typename Make>
  const T& get(const std::string& name, const Make& make) {
    const auto build = [&]() -> std::shared_ptr<const void> { return make(); };
    return *static_cast<const T*>(values_.get(typeid(T).name() + name, build).get());
  }

 private:
  base::LazyByName<std::shared_ptr<const void>> values_;
};

/// How much of a map's geometry some work builds, which decides the limits that the map must keep.
enum class Detail { text, bounds, triangles };

/// One revision of a level. Each part is built on first use, and any thread may ask. Reach it through inspect().
class LevelState {
 public:
  explicit LevelState(const Contents& contents);
  ~LevelState();

  const MapSource& source() const;
  /// Empty if the map is not a file of its own.
  std::filesystem::path file() const { return source().own_file(); }
  const format::Reading& reading() const;
  const Map& map() const { return reading().map; }
  Profile profile() const { return map().profile(); }
  const assets::Game& game() const;
  const config::Settings& settings() const;
  /// A prefab, a region or an overlay, which is not expected to be a playable level.
  bool is_fragment() const;
  /// Whether the map has been edited, or given another profile, since this was made.
  bool is_outdated() const;
  Status fits(Detail detail) const;

  const geometry::Shapes& shapes() const;
  /// At rest.
  const Scene& scene() const;
  /// One that may be set in motion.
  Scene make_scene() const;
  const world::World& world() const;
  /// By geometry::MaterialId.
  std::span<const assets::Material* const> materials() const;

  const game::Spawns& all_spawns() const;
  /// One for each entity, in file order.
  std::span<const game::Spawn> spawns() const { return all_spawns().all(); }
  const game::Spawn& spawn(Entity entity) const { return spawns()[entity.index()]; }
  const game::Spawn* named(std::string_view name) const { return all_spawns().named(name); }
  /// RBDOOM's changes and additions to them, or null.
  const game::Overlay* overlay() const;
  /// Its scripts and reverbs.
  const game::MapFiles& files() const;
  const game::Names& names() const;
  const game::Links& links() const;
  const game::LinkGraph& link_graph() const;

  /// The one T of this revision, which the first to ask builds as `T(level)`.
  template <typename T>
  const T& shared() const {
    return cache_.get<T>({}, [this] { return std::make_shared<const T>(*this); });
  }

 private:
  const Contents& contents_;
  struct Parts;
  std::unique_ptr<Parts> parts_;
  /// Last, so that what it holds may refer to the parts until it is destroyed.
  mutable Cache cache_;
};

struct Contents {
  MapSource source;
  format::Reading reading;
  std::shared_ptr<const assets::Game> game;
  config::Settings settings;
  /// To follow "from" in a log.
  std::string profile_reason;
  std::shared_ptr<ProjectState> project;

  std::mutex mutex;
  std::unique_ptr<const LevelState> state;
};

struct Access {
  static Level level(std::unique_ptr<Contents> contents) { return Level(std::move(contents)); }
  static Contents& contents(const Level& level) { return *level.contents_; }
  static ProjectState& state(const Project& project) { return *project.state_; }
};

/// The one way to a level's inside. Fails before the work if the map is too large for it, and after it if the game's
/// models have passed their limit meanwhile. The work may edit the map, after which the state must not be trusted.
Status run_checked(const Level& level, Detail detail, base::FunctionRef<void(const LevelState&)> work);

/// The same for work that gives a T or a Result<T>.
template <typename T, typename Work>
Result<T> inspect(const Level& level, Detail detail, const Work& work) {
  std::optional<Result<T>> result;
  const Status ran = run_checked(level, detail, [&](const LevelState& state) { result.emplace(work(state)); });
  if (!ran) return ran.error();
  return std::move(*result);
}

}  // namespace d3map::level

namespace d3map {
using level::LevelState;
}
