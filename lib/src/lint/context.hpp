#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <typeindex>

#include "base/function_ref.hpp"
#include "d3map/map.hpp"
#include "lint/spawn.hpp"

namespace d3map {
class Scene;
}
namespace d3map::assets {
struct Material;
}
namespace d3map::config {
struct Settings;
}
namespace d3map::format {
struct Reading;
}
namespace d3map::geometry {
class Shapes;
}

namespace d3map::lint {

/// A map to check, and what surrounds it.
struct Subject {
  const format::Reading& reading;
  const assets::Game& game;
  const config::Settings& settings;
  /// Where the files beside the map are to be found. Empty if the map is not a file of its own.
  std::filesystem::path file;
};

/// What the rules share while they check one map. Any thread may use it.
class Context {
 public:
  explicit Context(Subject subject);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  const Subject& subject() const { return subject_; }
  const Map& map() const;
  Profile profile() const { return map().profile(); }
  const assets::Game& game() const { return subject_.game; }
  const config::Settings& settings() const { return subject_.settings; }
  /// A prefab, a region or an overlay, which is not expected to be a playable level.
  bool is_fragment() const;

  const geometry::Shapes& shapes() const;
  /// With the game's models.
  const Scene& scene() const;
  /// By geometry::MaterialId.
  std::span<const assets::Material* const> materials() const;

  /// One for each entity, in file order.
  std::span<const Spawn> spawns() const;
  const Spawn& spawn(Entity entity) const { return spawns()[entity.index()]; }
  /// The first entity of exactly this name, or null.
  const Spawn* named(std::string_view name) const;

  /// The one T of this map, which the first rule to ask builds as `T(context)`.
  template <typename T>
  const T& shared() const {
    const auto build = [this]() -> std::shared_ptr<const void> { return std::make_shared<const T>(*this); };
    return *static_cast<const T*>(shared(typeid(T), build));
  }

 private:
  const void* shared(std::type_index type, base::FunctionRef<std::shared_ptr<const void>()> build) const;

  Subject subject_;
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace d3map::lint
