#include "mesh/triangles.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "geometry/surfaces.hpp"

namespace d3map::mesh {
namespace {

float to_float(double value) { return std::abs(value) < 1e30 ? static_cast<float>(value) + 0.0F : 0.0F; }
glm::vec3 to_float(const Vec3& v) { return {to_float(v.x), to_float(v.y), to_float(v.z)}; }

Surface sheared(Surface surface, const Mat3& shear) {
  for (Vertex& vertex : surface.vertices) vertex.position = to_float(shear * vertex.position);
  if (glm::determinant(shear) < 0) std::ranges::reverse(surface.indices);
  geometry::compute_normals(surface);
  return surface;
}

void append_unsheared(Triangles& run, const Surface& surface, const SurfaceFit& fit) {
  const auto first = static_cast<std::uint32_t>(run.vertices.size());
  const Vec2 middle = surface.vertices.front().uv * fit.uv_scale;
  const Vec2 repeats = glm::length(middle) > 16 && !fit.keeps_repeats ? glm::floor(middle) : Vec2(0);
  for (std::size_t i = 0; i < surface.vertices.size(); ++i) {
    const Vec2 uv = surface.vertices[i].uv * fit.uv_scale - repeats;
    const Vec3 position = surface.vertices[i].position + fit.to_shape.origin + surface.normals[i] * fit.lift;
    run.vertices.push_back({to_float(position), to_float(surface.normals[i]), {to_float(uv.x), to_float(uv.y)}});
  }
  for (std::size_t i = 0; i + 2 < surface.indices.size(); i += 3) {
    const std::array corners{first + surface.indices[i], first + surface.indices[i + 2],
                             first + surface.indices[i + 1]};
    const auto at = [&](std::size_t corner) { return Vec3(run.vertices[corners[corner]].position); };
    const Vec3 twice_area = glm::cross(at(1) - at(0), at(2) - at(0));
    if (glm::dot(twice_area, twice_area) > 1e-10)
      for (const std::uint32_t corner : corners) run.indices.push_back(corner);
  }
}

Vec3 unit_or_zero(const Vec3& v) { return std::isnormal(glm::length(v)) ? glm::normalize(v) : Vec3(0); }

}  // namespace

void append_surface(Triangles& run, const Surface& surface, const SurfaceFit& fit) {
  if (surface.indices.empty()) return;
  if (fit.to_shape.axes == Mat3(1)) return append_unsheared(run, surface, fit);
  append_unsheared(run, sheared(surface, fit.to_shape.axes), fit);
}

std::vector<glm::vec4> tangents_of(const Triangles& run) {
  std::vector<Vec3> rightward(run.vertices.size(), Vec3(0)), downward = rightward;
  for (std::size_t i = 0; i + 2 < run.indices.size(); i += 3) {
    const MeshVertex &a = run.vertices[run.indices[i]], &b = run.vertices[run.indices[i + 1]],
                     &c = run.vertices[run.indices[i + 2]];
    const Vec3 to_b = Vec3(b.position) - Vec3(a.position), to_c = Vec3(c.position) - Vec3(a.position);
    const Vec2 uv_b = Vec2(b.uv) - Vec2(a.uv), uv_c = Vec2(c.uv) - Vec2(a.uv);
    const double facing = uv_b.x * uv_c.y - uv_b.y * uv_c.x < 0 ? -1 : 1;
    const Vec3 right = unit_or_zero(to_b * uv_c.y - to_c * uv_b.y) * facing,
               down = unit_or_zero(to_c * uv_b.x - to_b * uv_c.x) * facing;
    for (std::size_t corner = i; corner < i + 3; ++corner) {
      rightward[run.indices[corner]] += right;
      downward[run.indices[corner]] += down;
    }
  }
  std::vector<glm::vec4> tangents;
  tangents.reserve(run.vertices.size());
  for (std::size_t i = 0; i < run.vertices.size(); ++i) {
    const Vec3 normal(run.vertices[i].normal);
    Vec3 tangent = rightward[i] - normal * glm::dot(normal, rightward[i]);
    // Where the texture has no extent, any direction will do.
    if (glm::length(tangent) < 1e-6)
      tangent = glm::cross(normal, std::abs(normal.x) < 0.9 ? Vec3(1, 0, 0) : Vec3(0, 1, 0));
    tangents.emplace_back(to_float(glm::normalize(tangent)),
                          glm::dot(glm::cross(normal, tangent), downward[i]) > 0 ? -1.0F : 1.0F);
  }
  return tangents;
}

}  // namespace d3map::mesh
