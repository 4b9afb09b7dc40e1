#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "assets/model.hpp"

namespace d3map::assets {

struct Corner {
  Vec3 position{0};
  Vec2 texture_coordinate{0};
  friend bool operator==(const Corner&, const Corner&) = default;
};

/// Gathers triangles into one surface for each material, in which equal corners are shared.
class ModelBuilder {
 public:
  /// The number of the surface with this material. An empty name is the default material.
  std::size_t surface(std::string_view material);
  /// Clockwise. A triangle beyond the range of the engine's floats is dropped.
  void add(std::size_t surface, const std::array<Corner, 3>& corners);
  /// Leaves out surfaces without triangles.
  Model finish();

 private:
  struct HashCorner {
    std::size_t operator()(const Corner& corner) const;
  };

  Model model_;
  std::unordered_map<std::string, std::size_t> surfaces_;
  std::vector<std::unordered_map<Corner, std::uint32_t, HashCorner>> corners_;
};

}  // namespace d3map::assets
