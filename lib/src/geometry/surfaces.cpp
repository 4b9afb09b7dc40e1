#include "geometry/surfaces.hpp"

#include "geometry/patch_surface.hpp"
#include "geometry/texture_projection.hpp"
#include "scene/storage.hpp"

namespace d3map::geometry {
namespace {

using Visit = base::FunctionRef<void(const Surface&, std::size_t)>;

void start_fan(Surface& surface, std::string_view material, std::size_t corners) {
  surface.material = material;
  surface.vertices.clear();
  surface.normals.clear();
  surface.indices.clear();
  for (std::uint32_t i = 2; i < corners; ++i) surface.indices.insert(surface.indices.end(), {0, i - 1, i});
}

void brush_surfaces(Brush brush, ImageSizes image_size, Visit visit) {
  BrushShaper shaper;
  const BrushShape& shape = shaper.shape(brush);
  const bool in_pixels = scene::record(brush).syntax >= scene::Syntax::brush_classic;
  Surface surface;
  for (std::size_t index = 0; index < shape.sides.size(); ++index) {
    const Side& side = shape.sides[index];
    if (side.vertex_count < 3) continue;
    const Face face = brush.face(index);
    const Projection projection = local_projection(face, shaper.written_planes()[index].normal,
                                                   in_pixels ? image_size(face.material()) : fallback_image_size);
    start_fan(surface, face.material(), side.vertex_count);
    for (const Vec3& point : shape.polygon(side)) surface.vertices.push_back({point, projection(point)});
    surface.normals.assign(side.vertex_count, side.plane.normal);
    visit(surface, index);
  }
}

void patch_surface(Patch patch, Visit visit) {
  Grid grid = tessellate(patch);
  Surface surface{.material = patch.material(), .indices = grid.triangles()};
  if (surface.indices.empty()) return;
  surface.vertices = std::move(grid.points);
  compute_normals(surface);
  visit(surface, 0);
}

void mesh_surfaces(Mesh mesh, Visit visit) {
  const std::vector<Vertex> vertices = mesh.vertices();
  const std::vector<Vec3> normals = mesh.normals();
  const std::vector<Mesh::Polygon> polygons = mesh.polygons();
  Surface surface;
  for (std::size_t index = 0; index < polygons.size(); ++index) {
    const std::vector<std::uint32_t>& corners = polygons[index].indices;
    if (corners.size() < 3) continue;
    start_fan(surface, polygons[index].material, corners.size());
    for (const std::uint32_t corner : corners) surface.vertices.push_back(vertices[corner]);
    compute_normals(surface);
    for (std::size_t i = 0; i < corners.size(); ++i)
      if (glm::length(normals[corners[i]]) > 0) surface.normals[i] = glm::normalize(normals[corners[i]]);
    visit(surface, index);
  }
}

}  // namespace

void compute_normals(Surface& surface) {
  surface.normals.assign(surface.vertices.size(), Vec3(0));
  for (std::size_t first = 0; first + 2 < surface.indices.size(); first += 3) {
    const auto corner = [&](std::size_t i) { return surface.vertices[surface.indices[first + i]].position; };
    const Vec3 weighted = glm::cross(corner(2) - corner(0), corner(1) - corner(0));
    for (std::size_t i = 0; i < 3; ++i) surface.normals[surface.indices[first + i]] += weighted;
  }
  for (Vec3& normal : surface.normals) normal = glm::length(normal) > 0 ? glm::normalize(normal) : Vec3(0, 0, 1);
}

void for_each_surface(Primitive primitive, ImageSizes image_size, Visit visit) {
  if (const std::optional<Brush> brush = primitive.as<Brush>()) return brush_surfaces(*brush, image_size, visit);
  if (const std::optional<Patch> patch = primitive.as<Patch>()) return patch_surface(*patch, visit);
  mesh_surfaces(*primitive.as<Mesh>(), visit);
}

Box primitive_bounds(Primitive primitive, const Transform& transform, BrushShaper& shaper) {
  if (const std::optional<Patch> patch = primitive.as<Patch>()) return surface_bounds(control_grid(*patch), transform);
  Box box;
  if (const std::optional<Brush> brush = primitive.as<Brush>()) {
    const BrushShape& shape = shaper.shape(*brush);
    if (transform.axes == Mat3(1)) return transform(shape.bounds);
    for (const Vec3& vertex : shape.vertices) box.add(transform(vertex));
  } else {
    for (const Vertex& vertex : primitive.as<Mesh>()->vertices()) box.add(transform(vertex.position));
  }
  return box;
}

}  // namespace d3map::geometry
