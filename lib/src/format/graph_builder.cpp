#include "format/graph_builder.hpp"

#include <algorithm>
#include <mutex>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"

namespace d3map::format {
namespace {

using scene::NodeId;

bool concerns_whole_file(QuirkKind kind) {
  using enum QuirkKind;
  return kind == odd_blank || kind == lone_carriage_return || kind == semicolon_comment || kind == face_flags ||
         kind == face_flags_missing || kind == classic_faces || kind == valve_faces || kind == mesh;
}

class GraphBuilder {
 public:
  GraphBuilder(const char* body, Reading& reading)
      : reading_(reading), storage_(scene::Access::storage(reading.map)), lead_(body) {}

  void build(std::span<Section> sections) {
    reserve(sections);
    for (Section& section : sections)
      if (given_up_at_ == nullptr) add(section);
    finish_entity();
    base::parallel_ranges(key_runs_.size(), 256, [this](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) fill_keys(key_runs_[i]);
    });
    if (entity_ != scene::no_node) storage_.trailer_lead = lead_;
    for (const Section& section : sections)
      for (const RawQuirk& quirk : section.quirks) add(quirk);
    std::stable_sort(reading_.quirks.begin(), reading_.quirks.end(),
                     [](const Quirk& a, const Quirk& b) { return a.text.data() < b.text.data(); });
  }

 private:
  struct KeyItem {
    const Item* item;
    const char* lead;
    bool follows_primitive;
  };
  /// An entity's part of `key_items_`.
  struct KeyRun {
    NodeId entity;
    std::size_t begin;
    std::size_t end;
  };

  void reserve(std::span<const Section> sections) {
    std::size_t entities = 0, primitives = 0, items = 0;
    for (const Section& section : sections) {
      items += section.items.size();
      for (const Item& item : section.items) {
        entities += item.kind == Item::Kind::entity_start ? 1 : 0;
        primitives += item.kind == Item::Kind::primitive ? 1 : 0;
      }
    }
    storage_.nodes.reserve(1 + entities + primitives);
    key_items_.reserve(items - entities - primitives);
    storage_.entities.reserve(entities);
    storage_.primitives.reserve(primitives);
  }

  void add(Section& section) {
    const scene::Part* parts = storage_.kept_parts.emplace_back(std::move(section.parts)).data();
    auto error = section.errors.begin();
    for (const Item& item : section.items) {
      switch (item.kind) {
        case Item::Kind::entity_start: start_entity(item); break;
        case Item::Kind::key: add_key(item); break;
        case Item::Kind::primitive: add_primitive(item, std::exchange(parts, parts + item.count)); break;
        case Item::Kind::entity_end: end_entity(item.end); break;
        case Item::Kind::error:
          add_error(*error++);
          if (given_up_at_ != nullptr) return;
          continue;
      }
      lead_ = item.end;
    }
  }

  /// Comments at the top belong to the file, but for the first entity's number.
  const char* header_end(const char* first_brace) const {
    const std::string_view trivia(lead_, first_brace);
    const std::size_t number = trivia.rfind("// entity");
    const std::size_t line_end = trivia.find_last_of("\r\n", number);
    const bool in_block_comment = trivia.find("*/", line_end + 1) != std::string_view::npos;
    return in_block_comment ? first_brace : lead_ + (line_end + 1);
  }

  void start_entity(const Item& item) {
    finish_entity();
    if (entity_ == scene::no_node) storage_.header_end = lead_ = header_end(item.begin);
    entity_ = storage_.add_entity({lead_, item.begin, nullptr});
    storage_.link(entity_, scene::root_id);
    open_ = true;
  }

  void end_entity(const char* end) {
    const KeyRun& run =
        key_runs_.emplace_back(KeyRun{entity_, key_runs_.empty() ? 0 : key_runs_.back().end, key_items_.size()});
    scene::EntityRecord& record = storage_.entities.back();
    // Here, as only one thread may take from the keys' memory.
    record.keys.reserve(run.end - run.begin);
    record.key_texts.reserve(run.end - run.begin);
    record.close_lead = lead_;
    storage_.nodes[entity_].extent.end = end;
    open_ = false;
  }

  void fill_keys(const KeyRun& run) {
    scene::EntityRecord& record = storage_.entities[storage_.nodes[run.entity].detail];
    for (std::size_t i = run.begin; i < run.end; ++i) {
      const auto& [item, lead, late] = key_items_[i];
      const std::string_view text(item->begin, item->end);
      record.keys.push_back({content_of(text.substr(0, item->count)), content_of(text.substr(item->offset))});
      record.key_bits |= scene::key_bit(record.keys.back().key);
      record.key_texts.push_back({{lead, item->begin, item->end}, text, item->offset, late});
    }
    storage_.update_file_origins(run.entity);
  }

  /// For an entity whose closing brace was lost to an error.
  void finish_entity() {
    if (open_) end_entity(lead_);
  }

  std::string_view content_of(std::string_view token) {
    if (!token.starts_with('"') && !token.starts_with('\'')) return token;
    const std::string_view content = base::trim_end(token.substr(1, token.size() - 2));
    if (token.front() != '"' || content.find('"') == std::string_view::npos) return content;
    std::string unescaped;
    for (const char c : content) {
      if (c == '"') unescaped.pop_back();
      unescaped += c;
    }
    const std::lock_guard lock(keeping_);
    return storage_.keep(unescaped);
  }

  void add_key(const Item& item) {
    const std::string_view text(item.begin, item.end);
    const bool late = storage_.nodes[entity_].child_count > 0;
    key_items_.push_back({&item, lead_, late});
    if (late && entity_ != 1 && base::same_ignoring_case(content_of(text.substr(0, item.count)), "origin"))
      reading_.quirks.push_back({QuirkKind::origin_after_primitive, text, scene::Access::node(storage_, entity_)});
  }

  void add_primitive(const Item& item, const scene::Part* parts) {
    const scene::PrimitiveRecord record{.text = {item.begin, item.end},
                                        .parts = parts,
                                        .part_count = item.count,
                                        .header = item.offset,
                                        .syntax = item.syntax};
    storage_.link(storage_.add_primitive(record, {lead_, item.begin, item.end}), entity_);
  }

  void add_error(SyntaxError& syntax) {
    if (open_) storage_.entities.back().damaged = true;
    if (reading_.errors.size() == limits::syntax_errors) {
      given_up_at_ = syntax.at;
      return;
    }
    Error& error = reading_.errors.emplace_back(storage_.source->error_at(syntax.at, std::move(syntax.message)));
    if (!open_) return;
    error.entity = storage_.entities.size() - 1;
    if (entity_ != counted_entity_) dropped_primitives_ = 0;
    counted_entity_ = entity_;
    // An error with a brace between it and the last item is inside a primitive.
    if (lead_ < syntax.at && std::find(lead_, syntax.at, '{') != syntax.at)
      error.primitive = storage_.nodes[entity_].child_count + dropped_primitives_++;
  }

  NodeId node_at(const char* at) const {
    const auto after =
        std::upper_bound(storage_.nodes.begin() + 1, storage_.nodes.end(), at,
                         [](const char* place, const scene::NodeRecord& node) { return place < node.extent.begin; });
    auto id = static_cast<NodeId>(after - storage_.nodes.begin() - 1);
    while (id != scene::root_id && at >= storage_.nodes[id].extent.end) id = storage_.nodes[id].parent;
    return id;
  }

  void add(const RawQuirk& quirk) {
    if (given_up_at_ != nullptr && quirk.text.data() >= given_up_at_) return;
    const std::uint64_t bit = std::uint64_t{1} << static_cast<unsigned>(quirk.kind);
    if (concerns_whole_file(quirk.kind) && (std::exchange(noted_, noted_ | bit) & bit) != 0) return;
    reading_.quirks.push_back({quirk.kind, quirk.text, scene::Access::node(storage_, node_at(quirk.text.data()))});
  }

  Reading& reading_;
  scene::Storage& storage_;
  const char* lead_;
  /// At the first error past the limit, wherever the sections happen to end.
  const char* given_up_at_ = nullptr;
  NodeId entity_ = scene::no_node;
  bool open_ = false;
  std::vector<KeyItem> key_items_;
  std::vector<KeyRun> key_runs_;
  std::mutex keeping_;
  NodeId counted_entity_ = scene::no_node;
  std::size_t dropped_primitives_ = 0;
  std::uint64_t noted_ = 0;
};

}  // namespace

void build_graph(const char* body, std::span<Section> sections, Reading& reading) {
  GraphBuilder(body, reading).build(sections);
}

}  // namespace d3map::format
