#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "assets/limits.hpp"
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
  /// Leaves out surfaces without triangles. Fails if the model has passed a limit.
  Result<Model> finish(const std::string& path);

  /// A parser counts what it keeps, and stops once the model is too large: see limits::model_elements and model_parts.
  void count_element() { ++elements_; }
  void count_part() { ++parts_; }
  bool too_large() const {
    return elements_ > limits::model_elements || parts_ > limits::model_parts || triangles_ > limits::model_triangles;
  }

 private:
  struct HashCorner {
    std::size_t operator()(const Corner& corner) const;
  };

  Model model_;
  std::size_t elements_ = 0;
  std::size_t parts_ = 0;
  std::size_t triangles_ = 0;
  std::unordered_map<std::string, std::size_t> surfaces_;
  std::vector<std::unordered_map<Corner, std::uint32_t, HashCorner>> corners_;
};

}  // namespace d3map::assets
