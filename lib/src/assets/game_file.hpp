#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace d3map::assets {

/// The copy of a file that the search path finds first.
struct GameFile {
  /// The game path, such as "models/chair.ase": forward slashes, in the case that it is stored in.
  std::string path;
  /// Where users find it, such as "base/pak002.pk4/models/chair.ase". Empty if only a catalog lists it.
  std::string location;
  /// It comes from the mission's own folder or pk4.
  bool in_mission = false;
  /// The base game has a file of this path, even if the mission's copy hides it.
  bool in_base = false;
  /// A loose file below a folder with capitals in its name, which the engine cannot reach on Linux.
  bool windows_only = false;
  /// Which folder or pk4 holds it, counting from the highest priority, and where in a pk4 or catalog.
  std::size_t container = 0;
  std::size_t entry = 0;
  /// It is the mission's, and hides a file outside the mission.
  bool replaces = false;
};

struct ImageSize {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  friend bool operator==(const ImageSize&, const ImageSize&) = default;
};

}  // namespace d3map::assets
