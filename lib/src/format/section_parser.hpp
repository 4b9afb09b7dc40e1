// Parses a stretch of a map's entities into flat lists, so that several stretches can be parsed at once.
#pragma once

#include <span>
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

struct Section {
  std::vector<Item> items;
  /// Of the primitives and the errors among the items, in their order.
  std::vector<scene::Part> parts;
  std::vector<SyntaxError> errors;
  std::vector<RawQuirk> quirks;
  /// Where parsing stopped: at one of the seams, or null at the end of the text.
  const char* stopped_at = nullptr;
};

/// A `{` that seems to open an entity or a primitive. It may turn out to be in a comment.
struct Seam {
  const char* at;
  bool inside_entity;
};

/// The first likely seam in [from, to); its `at` is null if there is none.
Seam find_seam(std::string_view text, const char* from, const char* to);

/// Parses from `start` until it arrives at one of the `later` seams in the state that the seam assumes.
Section parse_section(std::string_view text, Seam start, std::span<const Seam> later);

}  // namespace d3map::format
