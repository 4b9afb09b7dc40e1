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
  };

  /// Makes the lists of the faces, or halves of faces, on each side. Those on the plane are used up.
  void deal(std::span<const FaceIndex> list, PlaneId plane, const Divider& divider, std::vector<FaceIndex>& front,
            std::vector<FaceIndex>& back);

  std::vector<Face> faces;
  SheetCutter cutter;
};

}  // namespace d3map::world
