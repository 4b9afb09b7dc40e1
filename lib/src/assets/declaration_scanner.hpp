// The engine's first pass over a declaration file, which finds names and balances braces.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/source_text.hpp"
#include "d3map/profile.hpp"
#include "d3map/result.hpp"

namespace d3map::assets {

/// `other` is whatever the game's code finds by itself, such as a PDA or a mapDef.
enum class DeclarationType {
  entity_class,
  material,
  model_def,
  skin,
  sound,
  particle,
  fx,
  figure,
  xdata,
  subtitles,
  table,
  other
};

struct Declaration {
  DeclarationType type = DeclarationType::other;
  /// Canonical.
  std::string name;
  /// From after the `{` up to and including the `}`, or to the end of the file if that is missing.
  std::string_view body;
  /// Where its name is written.
  const char* at = nullptr;
};

struct ScannedFile {
  std::vector<Declaration> declarations;
  std::vector<Error> warnings;
  std::size_t words = 0;
};

/// `usual_type` is that of a declaration which names none. It stops after one declaration more than the limit.
ScannedFile scan_declarations(const base::SourceText& source, DeclarationType usual_type, Profile profile);

}  // namespace d3map::assets
