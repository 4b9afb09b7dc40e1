#pragma once

#include <memory>
#include <string>

#include "assets/game.hpp"
#include "base/source_text.hpp"

namespace d3map::assets {

/// A text of the game or the mission. The path of `source` is its game path.
struct TextFile {
  base::SourceText source;
  /// Where users find it.
  std::string location;
  /// Null for a map's script that lies outside the game's folders.
  const GameFile* file = nullptr;

  bool is_own() const { return file == nullptr || file->in_mission; }
};

/// Null if it cannot be read, as when only a catalog lists it.
inline std::unique_ptr<const TextFile> read_text_file(const Game& game, const GameFile& file) {
  Result<base::Bytes> bytes = game.read(file);
  if (!bytes) return nullptr;
  return std::unique_ptr<const TextFile>(new TextFile{{*std::move(bytes), file.path}, file.location, &file});
}

}  // namespace d3map::assets
