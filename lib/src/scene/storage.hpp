// What a Map holds. The text is the only record of a primitive's numbers: an edit makes new text for the
// primitive, so that what is in memory is always what would be read back from the written file.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <limits>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/bytes.hpp"
#include "base/function_ref.hpp"
#include "base/source_text.hpp"
#include "d3map/map.hpp"

namespace d3map::scene {

using NodeId = std::uint32_t;
inline constexpr NodeId root_id = 0;
inline constexpr NodeId no_node = std::numeric_limits<NodeId>::max();

/// How a primitive is spelled.
enum class Syntax : std::uint8_t {
  brush_planes,   // brushDef2, brushDef3
  brush_points,   // brushDef
  brush_classic,  // bare faces
  brush_valve,
  patch_automatic,  // patchDef2
  patch_explicit,   // patchDef3
  mesh,
};

constexpr NodeKind kind_of(Syntax syntax) {
  return syntax <= Syntax::brush_valve ? NodeKind::brush : syntax == Syntax::mesh ? NodeKind::mesh : NodeKind::patch;
}

/// Where an item stood in the source: its tokens are [begin, end), and [lead, begin) is the blanks and comments
/// since the token before. Null for an item added later.
struct Extent {
  const char* lead = nullptr;
  const char* begin = nullptr;
  const char* end = nullptr;
};

/// What carries one material: a brush's face, a whole patch or a mesh's polygon. Offsets are into the primitive's text.
struct Part {
  /// The first `(` of the face, of the control grid or of the polygon.
  std::uint32_t begin;
  /// Without quotes.
  std::uint32_t material_begin;
  std::uint32_t material_size;
};

struct PrimitiveRecord {
  /// From the outer `{` to the outer `}`; checked, and followed by at least Bytes::padding readable bytes.
  std::string_view text;
  const Part* parts = nullptr;
  /// One name per part, where the dialect implies `textures/`; else null.
  const std::string_view* full_materials = nullptr;
  std::uint32_t part_count = 0;
  /// The `(` of a patch's or a mesh's header.
  std::uint32_t header = 0;
  Syntax syntax = Syntax::brush_planes;
  /// Whether the primitive has left its place in the source, or never had one.
  bool moved = false;
  /// The `origin` that the engine has read when it gets to this primitive.
  Vec3 file_origin{0};

  std::string_view written_material(std::size_t part) const {
    return {text.data() + parts[part].material_begin, parts[part].material_size};
  }
  std::string_view material(std::size_t part) const {
    return full_materials != nullptr ? full_materials[part] : written_material(part);
  }
};

struct KeyText {
  Extent extent;
  /// The key and value tokens as they will be written.
  std::string_view text;
  /// Offset of the value's token in `text`; its size if there is no value.
  std::uint32_t value_begin = 0;
  bool follows_primitive = false;
};

/// One of 64 bits, the same for a key in any case.
inline std::uint64_t key_bit(std::string_view key) {
  if (key.empty()) return 1;
  const auto letter = [](char c) { return static_cast<std::size_t>(c & 0x1F); };
  return std::uint64_t{1} << (key.size() * 11 + letter(key.front()) * 5 + letter(key.back())) % 64;
}

struct EntityRecord {
  std::pmr::vector<KeyValue> keys;
  std::pmr::vector<KeyText> key_texts;
  /// The key_bit() of every key that it has had. Most lookups are for a key that is absent, and end here.
  std::uint64_t key_bits = 0;
  /// The end of the last token before the closing brace.
  const char* close_lead = nullptr;
  /// A syntax error made the reader drop some of its keys or primitives.
  bool damaged = false;
};

struct NodeRecord {
  NodeId parent = no_node;
  NodeId first_child = no_node;
  NodeId last_child = no_node;
  NodeId previous = no_node;
  NodeId next = no_node;
  std::uint32_t child_count = 0;
  /// Index into Storage::entities or Storage::primitives.
  std::uint32_t detail = 0;
  NodeKind kind = NodeKind::root;
  bool removed = false;
  Extent extent;
};

/// A table that is built by the first reader who needs it, and again after invalidate() or for another revision.
template <typename Table>
class Lazy {
 public:
  const Table& get(base::FunctionRef<Table()> build, std::size_t revision = 0) const {
    if (built_for_.load(std::memory_order_acquire) != revision) {
      const std::lock_guard lock(mutex_);
      if (built_for_.load(std::memory_order_relaxed) != revision) table_ = build();
      built_for_.store(revision, std::memory_order_release);
    }
    return table_;
  }
  void invalidate() { built_for_ = never; }

 private:
  static constexpr std::size_t never = std::numeric_limits<std::size_t>::max();
  mutable std::mutex mutex_;
  mutable std::atomic<std::size_t> built_for_ = never;
  mutable Table table_;
};

struct Numbering {
  /// By node: its index among its siblings, and where its children start in `children`.
  std::vector<std::uint32_t> index;
  std::vector<std::uint32_t> children_begin;
  std::vector<NodeId> children;
};

struct Storage {
  explicit Storage(std::unique_ptr<const base::SourceText> text);

  std::unique_ptr<const base::SourceText> source;
  /// The source is a header up to here, then the entities, then a trailer from `trailer_lead`.
  const char* header_end;
  const char* trailer_lead;
  std::optional<double> version;
  /// No `Version` line, and faces or comments that only RBDOOM's TrenchBroom writes.
  bool valve_flavour = false;
  Profile profile = Profile::doom3;

  /// For the entities' lists of keys, which would be slow to free one by one.
  std::pmr::monotonic_buffer_resource key_memory;
  std::vector<NodeRecord> nodes;
  std::vector<EntityRecord> entities;
  std::vector<PrimitiveRecord> primitives;
  /// The node that each edit touched, oldest first. Derived data catches up by reading on from where it was.
  std::vector<NodeId> journal;

  /// What the views and pointers in the records refer to, besides the source.
  std::deque<base::Bytes> kept_texts;
  std::deque<std::vector<Part>> kept_parts;
  std::deque<std::vector<std::string_view>> kept_material_lists;
  std::unordered_map<std::string_view, std::string_view> prefixed_materials;

  Lazy<Numbering> numbering;
  Lazy<std::unordered_map<std::string_view, NodeId>> names;

  std::string_view keep(std::string_view text) { return kept_texts.emplace_back(text).view(); }
  NodeId add_entity(const Extent& extent);
  NodeId add_primitive(const PrimitiveRecord& primitive, const Extent& extent);
  void link(NodeId child, NodeId parent, NodeId before = no_node);
  void unlink(NodeId child);
  /// Calls back for an entity's keys (by index) and primitives in the order in which they are written.
  void for_each_item(NodeId entity, base::FunctionRef<void(std::size_t)> on_key,
                     base::FunctionRef<void(NodeId)> on_primitive) const;
  void update_file_origins(NodeId entity);
  /// The file origin that a primitive appended to the entity gets.
  Vec3 final_file_origin(NodeId entity) const;
};

/// The way from the public handles to the records, for the library's own use.
struct Access {
  static Map map(std::unique_ptr<Storage> storage) { return Map(std::move(storage)); }
  static Storage& storage(Map& map) { return *map.storage_; }
  static const Storage& storage(const Map& map) { return *map.storage_; }
  static const Storage& storage(Node node) { return *node.storage_; }
  static Node node(const Storage& storage, NodeId id) { return {&storage, id}; }
};

inline const NodeRecord& node_record(Node node) { return Access::storage(node).nodes[node.id()]; }
inline const EntityRecord& record(Entity entity) {
  return Access::storage(entity).entities[node_record(entity).detail];
}
inline const PrimitiveRecord& record(Primitive primitive) {
  return Access::storage(primitive).primitives[node_record(primitive).detail];
}

/// Walks the top of the path and what is below it.
void walk_from(Walker& walker, const Path& path);

inline const base::SourceText& source(const Map& map) { return *Access::storage(map).source; }
/// Grows with each edit, from 0.
inline std::size_t revision(const Map& map) { return Access::storage(map).journal.size(); }
/// Above every Node::id() of the map.
inline std::size_t id_limit(const Map& map) { return Access::storage(map).nodes.size(); }
inline Node node_with_id(const Map& map, NodeId id) { return Access::node(Access::storage(map), id); }

}  // namespace d3map::scene
