#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "world/sheet.hpp"

namespace d3map::world {

using FaceIndex = std::uint32_t;

/// The faces that a tree is built from. Lists of them are read from last to first, as dmap's grow at the front.
struct FaceSet {
  struct Face {
    Sheet sheet;
    PlaneId plane;
    bool portal;
    /// Whether it faces the other way than its plane in the table.
    bool flipped;
  };

  /// Makes the lists of the faces, or halves of faces, on each side. Those on the plane are used up.
  void deal(std::span<const FaceIndex> list, const PlaneTable& planes, PlaneId plane, std::vector<FaceIndex>& front,
            std::vector<FaceIndex>& back);

  std::vector<Face> faces;
  SheetCutter cutter;
};

}  // namespace d3map::world
