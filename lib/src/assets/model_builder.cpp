#include "assets/model_builder.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/text.hpp"
#include "base/vector_text.hpp"

namespace d3map::assets {
namespace {

std::array<double, 5> numbers_of(const Corner& corner) {
  return {corner.position.x, corner.position.y, corner.position.z, corner.texture_coordinate.x,
          corner.texture_coordinate.y};
}

bool is_in_range(const Corner& corner) {
  return base::fits_floats(corner.position) && base::fits_floats(Vec3(corner.texture_coordinate, 0));
}

}  // namespace

std::size_t ModelBuilder::HashCorner::operator()(const Corner& corner) const {
  std::size_t hash = 0;
  for (const double number : numbers_of(corner)) hash = hash * 31 + std::hash<double>{}(number);
  return hash;
}

std::size_t ModelBuilder::surface(std::string_view material) {
  const auto [place, is_new] =
      surfaces_.try_emplace(material.empty() ? "_default" : base::canonical_name(material), model_.surfaces.size());
  if (is_new) {
    model_.surfaces.push_back({place->first});
    corners_.emplace_back();
  }
  return place->second;
}

void ModelBuilder::add(std::size_t surface, const std::array<Corner, 3>& corners) {
  ++triangles_;
  if (too_large() || !std::ranges::all_of(corners, is_in_range)) return;
  Surface& target = model_.surfaces[surface];
  ++target.triangle_count;
  auto& triangle = target.triangles.emplace_back();
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto [place, is_new] =
        corners_[surface].try_emplace(corners[i], static_cast<std::uint32_t>(target.positions.size()));
    triangle[i] = place->second;
    if (!is_new) continue;
    target.positions.push_back(corners[i].position);
    target.texture_coordinates.push_back(corners[i].texture_coordinate);
    model_.bounds.add(corners[i].position);
  }
}

Result<Model> ModelBuilder::finish(const std::string& path) {
  const auto refusal = [&](std::size_t limit, const char* things) {
    return Error{.message = "not read: it passes the limit of " + std::to_string(limit) + " " + things, .path = path};
  };
  if (elements_ > limits::model_elements) return refusal(limits::model_elements, "vertices, faces and weights");
  if (parts_ > limits::model_parts) return refusal(limits::model_parts, "objects, materials and joints");
  if (triangles_ > limits::model_triangles) return refusal(limits::model_triangles, "triangles");
  std::erase_if(model_.surfaces, [](const Surface& each) { return each.triangles.empty(); });
  return std::move(model_);
}

}  // namespace d3map::assets
