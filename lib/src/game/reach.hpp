// What maps and the game itself reach in the graph of a mission, and by which way.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "game/map_files.hpp"
#include "game/mission_graph.hpp"
#include "game/spawn.hpp"

namespace d3map::geometry {
class Shapes;
}

namespace d3map::game {

/// What some of a map's nodes name. The map must outlive it.
class MapEdges : public Edges {
 public:
  struct Holder {
    Node node;
    /// Null for a primitive.
    const KeyValue* key = nullptr;
  };

  /// Its keys, without its primitives. A name that is only mentioned is listed once.
  void add(const Spawn& spawn, const Spawns& all);
  /// A material is listed once.
  void add(Primitive primitive, const geometry::Shapes& shapes);
  const Holder& holder_of(const Reference& reference) const {
    return holders_[static_cast<std::size_t>(&reference - references.data())];
  }

  static MapEdges of_whole_map(const Spawns& spawns, const geometry::Shapes& shapes);

 private:
  std::vector<Holder> holders_;
  std::unordered_set<std::string_view> mentioned_;
  std::vector<bool> has_material_;
};

/// Things are entered breadth first, each once. A word of no known kind is followed only when no other reference is
/// left, so the way to a thing is the one that the game takes.
class Reach {
 public:
  struct Visit {
    /// Its file is null for a map, and for a script outside the game's folders.
    Thing thing;
    /// Null for what the depth does not enter.
    const Edges* edges = nullptr;
    /// Where users find the file.
    std::string_view location;
    /// Null for a root.
    const Visit* from = nullptr;
    /// One of the references of `from`. Null for a map's script, which the game loads unasked.
    const Reference* by = nullptr;
    /// Why the game loads a root that is no map.
    std::string_view reason;
    /// The way to it starts at no map.
    bool is_of_mission = false;

    bool is_map() const { return from == nullptr && !is_of_mission; }
    bool is_own() const { return thing.file == nullptr || thing.file->in_mission; }
  };

  /// The game must outlive it.
  Reach(const assets::Game& game, Depth depth);
  Reach(Reach&&) = default;

  /// What the game loads whichever map is played.
  void add_mission();
  /// The visits of the map and of its scripts last only as long as the arguments do. `files` may be null.
  void add_map(const MapEdges& map, std::string_view location, const MapFiles* files);

  /// In the order of the walk.
  const std::deque<Visit>& visits() const { return visits_; }
  bool reaches(Thing thing) const { return seen_.contains(thing.identity()); }

  /// Whether the thing would be safe to delete if nothing reached it. The game finds the others in ways of its own.
  bool is_judged(Thing thing) const;
  /// After add_mission() and add_map() for every map, at Depth::everything: the mission's files that the game never
  /// opens, sorted by path. A declaration file is among them if all its declarations are unused.
  std::vector<const assets::GameFile*> unused_files() const;

 private:
  void add_script(const assets::Script& script, const Visit* map);
  void enter(Thing thing, Visit way);
  void follow();
  void follow_references(const Visit& visit, bool loose_ones);
  std::string_view reason_to_keep(Thing thing) const;

  const assets::Game& game_;
  const MissionGraph& graph_;
  Depth depth_;
  std::deque<Visit> visits_;
  std::size_t followed_ = 0;
  std::size_t followed_loosely_ = 0;
  std::unordered_set<const void*> seen_;
  std::unordered_set<std::string> words_followed_;
  std::unordered_set<const assets::GameFile*> declaration_files_;
  std::deque<Edges> script_edges_;
};

}  // namespace d3map::game
