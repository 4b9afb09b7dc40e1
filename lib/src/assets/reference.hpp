// What one place in a mission's files names.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "d3map/result.hpp"

namespace d3map::assets {

/// It starts with the kinds of AssetKind, and up to `table` has those of DeclarationType.
enum class NameKind : std::uint8_t {
  entity_class,
  material,
  model,
  skin,
  sound,
  particle,
  fx,
  figure,
  xdata,
  subtitles,
  table,
  gui,
  image,
  sample,
  file,
  string,
  function,
  /// A word whose meaning only a script or the game's code knows. It leads to all that has this name.
  any,
  /// The start of names that are put together at run time.
  prefix,
};

/// Such as "class" or "image".
std::string_view to_string(NameKind kind);

struct Reference {
  NameKind kind = NameKind::any;
  /// As it is written.
  std::string name;
  /// In the text that holds it. Null in a binary file, and for what a catalog tells.
  const char* at = nullptr;
  /// The game is sure to look for it, so it is a fault if there is none.
  bool is_required = false;
};

/// What a parser finds in a text besides its meaning.
struct Notes {
  std::vector<Reference> references;
  /// Why the engine refuses the text, or a part of it.
  std::vector<Error> faults;
  /// Words that the engine that we know refuses, but a newer one may not.
  std::vector<Error> unknown_words;

  void require(NameKind kind, std::string_view name, const char* at);
  void mention(NameKind kind, std::string_view name, const char* at);
  /// Mentions each word as `any`. `text` must lie in the text that is being read.
  void mention_words(std::string_view text);
  /// The same for the words that have a slash. The bytes need not be text.
  void mention_paths(std::string_view bytes);
  /// What a key of an entity, a class or an xdata names. `at` is the value's place.
  void add_key(std::string_view key, std::string_view value, const char* at);
};

/// What the value names by the key alone, whichever class has it.
std::optional<NameKind> kind_of_key(std::string_view key, std::string_view value);

}  // namespace d3map::assets
