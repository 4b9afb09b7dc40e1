#pragma once

#include <deque>
#include <mutex>
#include <optional>

#include "assets/game.hpp"
#include "export/remarks.hpp"
#include "geometry/shapes.hpp"

namespace d3map::exporting {

/// The size in pixels of each face's editor image, for a map that is not edited meanwhile. Any thread may ask.
class ImageSizes {
 public:
  /// `stand_in` is for images that the game does not have.
  ImageSizes(const Map& map, const assets::Game& game, std::optional<Vec2> stand_in)
      : shapes_(map), game_(game), stand_in_(stand_in) {}

  Vec2 of(Face face);
  /// Says which sizes were assumed: a loss unless the user gave the stand-in.
  void report(Remarks& remarks) const;

 private:
  struct Entry {
    std::once_flag looked_up;
    Vec2 size{0};
    bool assumed = false;
  };

  geometry::Shapes shapes_;
  const assets::Game& game_;
  std::optional<Vec2> stand_in_;
  std::once_flag allocated_;
  std::deque<Entry> entries_;  // by MaterialId
};

}  // namespace d3map::exporting
