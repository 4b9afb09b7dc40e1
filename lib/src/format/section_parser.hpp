// Parses a stretch of a map's entities into flat lists, so that several stretches can be parsed at once.
#pragma once

#include <vector>

#include "format/lexer.hpp"
#include "scene/storage.hpp"

namespace d3map::format {

struct Item {
  enum class Kind : std::uint8_t { entity_start, key, primitive, entity_end, error };
  Kind kind;
  scene::Syntax syntax = scene::Syntax::brush_planes;
  /// For a key: the offset of its value's token. For a primitive: PrimitiveRecord::header.
  std::uint32_t offset = 0;
  /// For a key: the size of its own token. For a primitive: the number of its parts.
  std::uint32_t count = 0;
  const char* begin = nullptr;
  const char* end = nullptr;
};

/// A place between two items, where parsing can start.
struct Seam {
  const char* at = nullptr;
  bool inside_entity = false;

  friend bool operator==(const Seam&, const Seam&) = default;
};

struct Section {
  std::vector<Item> items;
  /// Of the primitives and the errors among the items, in their order.
  std::vector<scene::Part> parts;
  std::vector<SyntaxError> errors;
  std::vector<RawQuirk> quirks;
  /// Where parsing stopped; `at` is null at the end of the text.
  Seam stop;
};

/// The first `{` in [from, to) that seems to open an entity or a primitive, though it may be in a comment. Its `at` is
/// null if there is none.
Seam find_seam(std::string_view text, const char* from, const char* to);

/// Parses from `start` up to the first item at or after `limit`.
Section parse_section(std::string_view text, Seam start, const char* limit);

}  // namespace d3map::format
