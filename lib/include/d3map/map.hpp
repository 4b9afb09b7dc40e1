// A map: reading it, walking and editing its scene graph, and writing it back without loss.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "d3map/node.hpp"
#include "d3map/profile.hpp"
#include "d3map/result.hpp"

namespace d3map {

/// Visits nodes depth first, in file order.
class Walker {
 public:
  virtual ~Walker() = default;
  /// Return false to pass over the node's children.
  virtual bool pre(const Path& path) = 0;
  /// Follows the children, and is called whatever pre() returned.
  virtual void post(const Path& /*path*/) {}
};

/// A map that has been moved from may only be assigned to or destroyed.
class D3MAP_API Map {
 public:
  /// An empty `Version 2` map.
  Map();
  Map(Map&&) noexcept;
  Map& operator=(Map&&) noexcept;
  ~Map();

  const std::string& path() const;
  /// The number after `Version`, if the file has that line.
  std::optional<double> version() const;
  /// Guessed from the content, unless it has been set.
  Profile profile() const;
  void set_profile(Profile profile);

  Node root() const;
  Children<Entity> entities() const { return Children<Entity>(root()); }
  /// Of the root and all that hangs from it.
  std::size_t node_count() const;
  std::size_t level_count() const;

  /// These three and Node::index() use tables that are built again after an edit of the graph or of a name. In a loop
  /// of edits, keep handles instead.
  std::optional<Entity> entity(std::size_t index) const;
  std::optional<Primitive> primitive(std::size_t entity, std::size_t index) const;
  /// The first entity of exactly this name.
  std::optional<Entity> entity_named(std::string_view name) const;
  /// Nothing unless the path leads through this graph as it is now.
  std::optional<Instance> find(const Path& path) const;

  void walk(Walker& walker) const { walk(walker, root()); }
  /// Walks `start` and what is below it. Does nothing if it is not in the graph.
  void walk(Walker& walker, Node start) const;

  /// Refuses a quote or a line end, which no engine can read. A repeated key gets the value everywhere.
  Status set_key(Entity entity, std::string_view key, std::string_view value);
  Status remove_key(Entity entity, std::string_view key);
  /// A detached entity, to be given keys and primitives and then inserted.
  Entity create_entity();
  /// At the end, unless `before` is given.
  Status insert(Entity detached, std::optional<Entity> before = std::nullopt);
  /// Appends a primitive, given as it would stand in this file: `{ brushDef3 { ... } }`.
  Result<Primitive> add_primitive(Entity entity, std::string_view text);
  Status remove(Node node);
  /// Appends the primitive to another entity. It keeps its identity, its place in the world and its textures.
  /// Does nothing if it is in that entity already.
  Status reparent(Primitive primitive, Entity entity);

 private:
  friend scene::Access;
  explicit Map(std::unique_ptr<scene::Storage> storage);
  std::unique_ptr<scene::Storage> storage_;
};

/// Reads any dialect. The error is the first one in the file.
D3MAP_API Result<Map> read_map(const std::filesystem::path& path);
/// The same from memory; `path` only names the map in errors.
D3MAP_API Result<Map> parse_map(std::string_view bytes, std::string path = {});

/// The bytes that were read, but for the lines that edits changed.
D3MAP_API std::string map_bytes(const Map& map);
/// Replaces the file atomically.
D3MAP_API Status write_map(const Map& map, const std::filesystem::path& path);

}  // namespace d3map
