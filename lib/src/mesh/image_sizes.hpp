#pragma once

#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <optional>

#include "assets/game.hpp"
#include "format/remarks.hpp"

namespace d3map::mesh {

/// The size in pixels of each material's editor image. Any thread may ask.
class ImageSizes {
 public:
  /// `stand_in` is for images that the game does not have.
  ImageSizes(const assets::Game& game, std::optional<Vec2> stand_in) : game_(game), stand_in_(stand_in) {}

  /// The name must outlive this.
  Vec2 of(std::string_view material);
  /// Says which sizes were assumed: a loss unless the user gave the stand-in.
  void report(format::Remarks& remarks) const;

 private:
  /// Nothing where the game lacks the image.
  using Sizes = std::map<std::string_view, std::optional<assets::ImageSize>>;

  Vec2 assumed_size() const;

  const assets::Game& game_;
  std::optional<Vec2> stand_in_;
  std::mutex mutex_;
  Sizes sizes_;
  /// By hash, for finding most entries without the lock.
  std::array<std::atomic<const Sizes::value_type*>, 4096> recent_{};
};

}  // namespace d3map::mesh
