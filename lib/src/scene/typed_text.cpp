#include "scene/typed_text.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/escape.hpp"
#include "base/profile_facts.hpp"
#include "scene/storage.hpp"

namespace d3map::scene {
namespace {

/// Keys count for more than comments and materials, since keys are what the game shows.
bool holds_utf8(const Map& map) {
  const base::SourceText& text = source(map);
  if (text.file().encoding() != base::Encoding::plain) return true;
  bool has_utf8_key = false;
  for (const Entity entity : map.entities()) {
    for (const KeyValue& pair : entity.keys()) {
      if (!base::is_valid_utf8(pair.key) || !base::is_valid_utf8(pair.value)) return false;
      has_utf8_key = has_utf8_key || !base::is_ascii(pair.key) || !base::is_ascii(pair.value);
    }
  }
  if (has_utf8_key) return true;
  return base::is_ascii(text.text()) ? facts::shows_utf8(map.profile()) : base::is_valid_utf8(text.text());
}

}  // namespace

Result<std::string> encoded_for(const Map& map, std::string_view typed) {
  if (base::is_ascii(typed) || holds_utf8(map)) return base::to_valid_utf8(typed);
  if (std::optional<std::string> bytes = base::to_one_byte(typed)) return std::move(*bytes);
  return Error{fmt::format("{} cannot be written in Windows-1252, the encoding of this map's text; put it into a "
                           "language file, and use its #str_ name here",
                           base::in_quotes(typed)),
               map.path()};
}

std::optional<Entity> entity_typed(const Map& map, std::string_view name) {
  return base::find_in_any_encoding(name, [&](std::string_view spelling) { return map.entity_named(spelling); });
}

}  // namespace d3map::scene
