// Handles to the nodes of a map's scene graph, which has three levels: the root, entities and primitives.
//
// A handle is a small value. It stays valid as long as its Map lives, through any edit and any move of the Map.
// So do the strings that it returns. Reading from several threads at once is safe while nobody edits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "d3map/math.hpp"

namespace d3map {

namespace scene {
struct Access;
struct Storage;
}  // namespace scene

enum class NodeKind : std::uint8_t { root, entity, brush, patch, mesh };
D3MAP_API std::string_view to_string(NodeKind kind);

/// A place in the file as it was read, from 1. Both are 0 for what has been added since.
struct Location {
  std::size_t line = 0;
  std::size_t column = 0;
};

class Entity;
struct Instance;
template <typename T>
class Children;

class D3MAP_API Node {
 public:
  static constexpr bool can_be(NodeKind /*kind*/) { return true; }

  NodeKind kind() const;
  /// Small, unique within the map, and never reused: an index for tables of your own.
  std::uint32_t id() const { return id_; }
  /// False once the node or its entity has been removed. Edits refuse such a node.
  bool exists() const;

  std::optional<Node> parent() const;
  std::optional<Node> first_child() const;
  std::optional<Node> last_child() const;
  std::optional<Node> next_sibling() const;
  std::optional<Node> previous_sibling() const;
  std::size_t child_count() const;
  Children<Node> children() const;

  /// The position among its siblings, from 0: the number that editors and dmap show. 0 without a parent.
  std::size_t index() const;
  Location location() const;
  /// Where the node is now. Nothing while it is detached or removed.
  std::optional<Instance> instance() const;

  /// The checked conversion to Entity, Primitive, Brush, Patch or Mesh.
  template <typename T>
  std::optional<T> as() const {
    if (!T::can_be(kind())) return std::nullopt;
    return T(*this);
  }

  friend bool operator==(const Node&, const Node&) = default;

 private:
  friend scene::Access;
  Node(const scene::Storage* storage, std::uint32_t id) : storage_(storage), id_(id) {}

  const scene::Storage* storage_;
  std::uint32_t id_;
};

/// The children of a node that are a T, in file order. The current one may be removed or reparented meanwhile.
template <typename T>
class Children {
 public:
  class iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = T;

    iterator() = default;
    explicit iterator(std::optional<Node> first) : next_(first) { ++*this; }
    T operator*() const { return *current_; }
    iterator& operator++() {
      for (current_.reset(); next_ && !current_; next_ = next_->next_sibling()) current_ = next_->as<T>();
      return *this;
    }
    iterator operator++(int) {
      const iterator before = *this;
      ++*this;
      return before;
    }
    bool operator==(const iterator& other) const { return current_ == other.current_; }

   private:
    std::optional<T> current_;
    std::optional<Node> next_;
  };

  explicit Children(Node parent) : parent_(parent) {}
  iterator begin() const { return iterator(parent_.first_child()); }
  iterator end() const { return {}; }

 private:
  Node parent_;
};

/// The nodes from the root down to one node.
class Path {
 public:
  explicit Path(Node root) : nodes_{root, root, root} {}
  Path(Node root, Node entity) : nodes_{root, entity, entity}, size_(2) {}
  Path(Node root, Node entity, Node primitive) : nodes_{root, entity, primitive}, size_(3) {}

  std::size_t size() const { return size_; }
  /// Throws std::out_of_range from size() on.
  Node operator[](std::size_t level) const { return nodes_.at(level < size_ ? level : nodes_.size()); }
  Node top() const { return nodes_[size_ - 1]; }
  std::optional<Node> parent() const { return size_ > 1 ? std::optional(nodes_[size_ - 2]) : std::nullopt; }
  friend bool operator==(const Path&, const Path&) = default;

 private:
  std::array<Node, 3> nodes_;
  std::size_t size_ = 1;
};

/// A node in its place. Reparenting changes a node's instance, never the node.
struct Instance {
  Path path;
  /// From the entity's local space to the world, at rest.
  Transform to_world;
};

/// A brush, a patch or a mesh. Its coordinates are local to its entity, however the file spells them.
class D3MAP_API Primitive : public Node {
 public:
  static constexpr bool can_be(NodeKind kind) { return kind != NodeKind::root && kind != NodeKind::entity; }
  /// Throws std::bad_optional_access once the primitive itself has been removed.
  Entity entity() const;

 protected:
  friend Node;
  explicit Primitive(Node node) : Node(node) {}
};

/// The texture numbers of a face, as written. Matrix offsets are in repeats; shifts are in pixels.
struct MatrixTexture {
  Vec3 s;
  Vec3 t;
};
struct ClassicTexture {
  Vec2 shift;
  double angle;
  Vec2 scale;
};
struct ValveTexture {
  Vec3 u;
  Vec3 v;
  Vec2 shift;
  double angle;
  Vec2 scale;
};
using FaceTexture = std::variant<MatrixTexture, ClassicTexture, ValveTexture>;

class Face;

class D3MAP_API Brush : public Primitive {
 public:
  static constexpr bool can_be(NodeKind kind) { return kind == NodeKind::brush; }
  std::size_t face_count() const;
  /// Throws std::out_of_range from face_count() on.
  Face face(std::size_t index) const;
  std::vector<Face> faces() const;

 private:
  friend Node;
  explicit Brush(Node node) : Primitive(node) {}
};

/// One side of a brush. Its numbers are converted from the text on each call.
class D3MAP_API Face {
 public:
  Brush brush() const { return brush_; }
  std::size_t index() const { return index_; }
  /// The name that the engine looks up, with `textures/` in front where the dialect implies it.
  std::string_view material() const;
  /// Not normalised if the file's is not. The normal is zero if three points lie on a line.
  Plane plane() const;
  FaceTexture texture() const;
  Location location() const;

 private:
  friend Brush;
  Face(Brush brush, std::size_t index) : brush_(brush), index_(index) {}

  Brush brush_;
  std::size_t index_;
};

struct Vertex {
  Vec3 position{0};
  Vec2 uv{0};
};

/// Triangles of one material.
struct Surface {
  std::string_view material;
  std::vector<Vertex> vertices;
  /// One for each vertex, of length 1.
  std::vector<Vec3> normals;
  /// Three for each triangle, clockwise seen from the front.
  std::vector<std::uint32_t> indices;
};

class D3MAP_API Patch : public Primitive {
 public:
  static constexpr bool can_be(NodeKind kind) { return kind == NodeKind::patch; }
  std::string_view material() const;
  std::size_t width() const;
  std::size_t height() const;
  /// Per curve, along the width and the height. Nothing for `patchDef2`, which the engine divides as it sees fit.
  std::optional<std::array<std::size_t, 2>> subdivisions() const;
  /// In file order: point (i, j), with i along the width, is at i·height + j.
  std::vector<Vertex> control_points() const;

 private:
  friend Node;
  explicit Patch(Node node) : Primitive(node) {}
};

/// RBDOOM's `meshDef`.
class D3MAP_API Mesh : public Primitive {
 public:
  struct Polygon {
    std::string_view material;
    /// Into vertices(), clockwise from the front.
    std::vector<std::uint32_t> indices;
  };

  static constexpr bool can_be(NodeKind kind) { return kind == NodeKind::mesh; }
  std::vector<Vertex> vertices() const;
  std::vector<Vec3> normals() const;
  std::vector<Polygon> polygons() const;

 private:
  friend Node;
  explicit Mesh(Node node) : Primitive(node) {}
};

/// Without trailing blanks, which the engine cuts off.
struct KeyValue {
  std::string_view key;
  std::string_view value;
};

class D3MAP_API Entity : public Node {
 public:
  static constexpr bool can_be(NodeKind kind) { return kind == NodeKind::entity; }

  /// In file order, repeated keys included. The span lasts until this entity's keys are edited.
  std::span<const KeyValue> keys() const;
  /// As in the engine, the key's case is ignored and the last of several values counts.
  std::optional<std::string_view> find(std::string_view key) const;
  /// Empty if the key is absent.
  std::string_view value(std::string_view key) const { return find(key).value_or(std::string_view()); }
  std::string_view classname() const { return value("classname"); }
  std::string_view name() const { return value("name"); }
  /// Where the game puts the entity's primitives or model, going by its own keys.
  Transform placement() const;

  Children<Primitive> primitives() const { return Children<Primitive>(*this); }
  Children<Brush> brushes() const { return Children<Brush>(*this); }
  Children<Patch> patches() const { return Children<Patch>(*this); }

 private:
  friend Node;
  explicit Entity(Node node) : Node(node) {}
};

}  // namespace d3map
