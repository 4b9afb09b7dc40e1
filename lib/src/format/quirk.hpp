// What the reader understood but some engine refuses or reads differently.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "d3map/map.hpp"

namespace d3map::format {

enum class QuirkKind : std::uint8_t {
  utf16,
  byte_order_mark,
  odd_blank,
  lone_carriage_return,
  semicolon_comment,
  byte_after_comment,
  trailing_nul,
  version_spelling,
  version_on_next_line,
  escaped_quote,
  value_on_next_line,
  value_missing,
  brace_as_key,
  origin_after_primitive,
  number_refused,
  number_in_other_base,
  number_wraps,
  material_on_next_line,
  material_needs_quotes,
  material_prefix_doubled,
  face_flags,
  face_flags_missing,
  face_flags_misread,
  token_after_face,
  key_ends_brush,
  classic_faces,
  classic_negative_fraction,
  valve_faces,
  mesh,
};

/// Kinds that concern the file as a whole (its encoding, line ends or dialect) are noted once, at the first place.
struct Quirk {
  QuirkKind kind;
  /// The text concerned, within the map's source.
  std::string_view text;
  /// The entity or primitive, or the root.
  Node node;
};

enum class Consequence {
  /// The engine stops loading the map.
  refused,
  /// The engine loads something else than the editor shows.
  misread,
};

struct EngineVerdict {
  Consequence consequence;
  std::string message;
  std::string_view remedy;
};

/// What the engine of the map's profile does about the quirk; nothing if it reads the text as we do.
std::optional<EngineVerdict> engine_verdict(const Quirk& quirk);

}  // namespace d3map::format
