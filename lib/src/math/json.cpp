#include "math/json.hpp"

#include <nlohmann/json.hpp>

#include "base/numbers.hpp"

namespace d3map::math {

base::Json to_json(const Vec3& vector) {
  return base::Json::array({base::rounded(vector.x), base::rounded(vector.y), base::rounded(vector.z)});
}

base::Json to_json(const Box& box) {
  if (box.empty()) return nullptr;
  const Box shown = rounded_outward(box);
  return {{"min", to_json(shown.min)}, {"max", to_json(shown.max)}};
}

Box rounded_outward(const Box& box) {
  constexpr double noise = 1e-3;
  if (box.empty()) return box;
  return {glm::floor(box.min * 1000.0 + noise) / 1000.0 + 0.0, glm::ceil(box.max * 1000.0 - noise) / 1000.0 + 0.0};
}

}  // namespace d3map::math
