#include "diff/content.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <map>

#include "assets/game.hpp"
#include "base/text.hpp"
#include "diff/hash.hpp"
#include "scene/primitive_text.hpp"

namespace d3map::diff {
namespace {

constexpr double normal_tolerance = 2e-5;
/// In repeats: less than a pixel of a 2048-pixel image.
constexpr double texture_tolerance = 4e-4;
/// Large, so that no real shift in pixels is taken for a whole repeat.
constexpr Vec2 unknown_image_size{2048, 2048};

bool within(const Vec3& a, const Vec3& b, double tolerance) {
  const Vec3 gap = glm::abs(a - b);
  return gap.x <= tolerance && gap.y <= tolerance && gap.z <= tolerance;
}

bool is_negligible(const Vec2& repeats) {
  return std::abs(repeats.x) <= texture_tolerance && std::abs(repeats.y) <= texture_tolerance;
}

std::uint64_t hash_material(std::string_view material) { return Hash().text(base::canonical_name(material)).value(); }

bool same_material(std::string_view a, std::string_view b) {
  return a == b || base::canonical_name(a) == base::canonical_name(b);
}

Vec2 image_size(Face face, const assets::Game& game) {
  if (scene::record(face.brush()).syntax <= scene::Syntax::brush_points) return unknown_image_size;
  const std::optional<assets::ImageSize> size = game.editor_image_size(face.material());
  return size ? Vec2(size->width, size->height) : unknown_image_size;
}

/// Returns the local bounds.
Box describe_brush(Content& content, Brush brush, const Transform& to_world, const assets::Game& game,
                   geometry::BrushShaper& shaper) {
  const geometry::BrushShape& shape = shaper.shape(brush);
  const bool solid = shape.defect == geometry::BrushDefect::none;
  Box feet;
  for (const Face& face : brush.faces()) {
    const geometry::Side& side = shape.sides[face.index()];
    if (solid && side.vertex_count == 0) continue;
    const Vec3 foot = side.plane.normal * -side.plane.d;
    feet.add(foot);
    Box box;
    for (const Vec3& vertex : shape.polygon(side)) box.add(to_world(vertex));
    content.bounds.add(box);
    const Sphere extent = solid ? Sphere{box.center(), glm::length(box.size()) / 2} : Sphere{to_world(foot), 64};
    content.facets.push_back(
        {to_world(side.plane), geometry::local_projection(face, image_size(face, game)).carried_by(to_world), extent});
    content.materials.push_back(face.material());
  }
  return solid ? shape.bounds : feet;
}

/// A patch's or a mesh's shape, apart from where its points are.
std::uint64_t hash_topology(Primitive primitive) {
  Hash hash;
  if (const std::optional<Patch> patch = primitive.as<Patch>()) {
    hash.word(patch->width()).word(patch->height());
    if (const auto counts = patch->subdivisions()) hash.word((*counts)[0]).word((*counts)[1]);
  } else {
    for (const Mesh::Polygon& polygon : primitive.as<Mesh>()->polygons()) {
      hash.word(polygon.indices.size());
      for (const std::uint32_t index : polygon.indices) hash.word(index);
    }
  }
  return hash.value();
}

std::vector<Vertex> local_points(Primitive primitive) {
  const std::optional<Patch> patch = primitive.as<Patch>();
  return patch ? patch->control_points() : primitive.as<Mesh>()->vertices();
}

/// The facet of `after` that lies on the plane. Editors mostly keep the order, so the search starts at `hint`.
std::optional<std::size_t> facet_on(const Plane& plane, const Content& after, std::size_t hint) {
  for (std::size_t i = 0; i < after.facets.size(); ++i) {
    const std::size_t index = (hint + i) % after.facets.size();
    const Facet& facet = after.facets[index];
    if (within(plane.normal, facet.plane.normal, normal_tolerance) &&
        std::abs(plane.distance(facet.extent.center) - facet.plane.distance(facet.extent.center)) <= distance_tolerance)
      return index;
  }
  return std::nullopt;
}

/// Whole repeats make no difference.
bool aligned(const geometry::Projection& projection, const Facet& facet) {
  const auto gap = [&](const Vec3& point) { return projection(point) - facet.projection(point); };
  const Vec3 center = facet.extent.center - facet.plane.normal * facet.plane.distance(facet.extent.center);
  const Vec2 shift = gap(center);
  const geometry::TextureBasis basis = geometry::matrix_basis(facet.plane.normal);
  return is_negligible(shift - glm::round(shift)) &&
         is_negligible(gap(center + basis.s * facet.extent.radius) - shift) &&
         is_negligible(gap(center + basis.t * facet.extent.radius) - shift);
}

bool aligned(const std::vector<Vertex>& before, const std::vector<Vertex>& after) {
  if (before.empty() || before.size() != after.size()) return true;
  const Vec2 repeats = glm::round(before.front().uv - after.front().uv);
  return std::ranges::equal(before, after,
                            [&](const Vertex& a, const Vertex& b) { return is_negligible(a.uv - b.uv - repeats); });
}

}  // namespace

Transform invertible_placement(Entity entity) {
  const Transform placement = entity.placement();
  return std::abs(glm::determinant(placement.axes)) > 1e-12 ? placement : Transform{.origin = placement.origin};
}

Content content_of(Primitive primitive, const Transform& to_world, const assets::Game& game,
                   geometry::BrushShaper& shaper) {
  Content content;
  Box local;
  Hash structure;
  if (const std::optional<Brush> brush = primitive.as<Brush>()) {
    local = describe_brush(content, *brush, to_world, game, shaper);
  } else {
    content.points = local_points(primitive);
    for (Vertex& point : content.points) {
      local.add(point.position);
      point.position = to_world(point.position);
      content.bounds.add(point.position);
    }
    const scene::PrimitiveRecord& record = scene::record(primitive);
    for (std::size_t part = 0; part < record.part_count; ++part) content.materials.push_back(record.material(part));
    structure.word(hash_topology(primitive));
  }
  content.structure = structure.word(content.facets.size()).word(content.points.size()).value();
  for (const std::string_view material : content.materials) content.palette += hash_material(material);

  // Numbers near the limit of a double overflow, and what follows sorts by these.
  const auto usable = [](const Box& box) {
    return !box.empty() && std::isfinite(glm::length(box.min) + glm::length(box.max));
  };
  if (usable(local)) content.local_center = local.center();
  if (!usable(content.bounds)) content.bounds = {to_world(content.local_center), to_world(content.local_center)};
  if (!usable(content.bounds)) content.bounds = {Vec3(0), Vec3(0)};
  return content;
}

std::uint64_t hash_values(Primitive primitive) {
  const scene::PrimitiveRecord& record = scene::record(primitive);
  Hash hash;
  hash.word(static_cast<std::uint64_t>(record.syntax)).vector(record.file_origin);
  if (primitive.kind() != NodeKind::brush) {
    hash.word(hash_topology(primitive));
    for (const Vertex& point : local_points(primitive)) hash.vector(point.position).vector({point.uv, 0});
    for (std::size_t part = 0; part < record.part_count; ++part) hash.text(record.material(part));
    return hash.value();
  }
  const int plane_numbers = record.syntax == scene::Syntax::brush_planes ? 4 : 9;
  const bool has_matrix = record.syntax <= scene::Syntax::brush_points;
  const int texture_numbers = has_matrix ? 6 : record.syntax == scene::Syntax::brush_valve ? 11 : 5;
  std::uint64_t faces = 0;
  for (std::size_t part = 0; part < record.part_count; ++part) {
    Hash face;
    scene::NumberReader numbers = scene::part_numbers(record, part);
    for (int i = 0; i < plane_numbers; ++i) face.number(numbers.next());
    if (!has_matrix) numbers = scene::texture_numbers(record, part);
    for (int i = 0; i < texture_numbers; ++i) face.number(numbers.next());
    faces += face.text(record.material(part)).value();
  }
  return hash.word(faces).value();
}

bool same_form(const Content& before, const Content& after, const Transform& motion) {
  if (before.structure != after.structure) return false;
  for (std::size_t i = 0; i < before.facets.size(); ++i)
    if (!facet_on(motion(before.facets[i].plane), after, i)) return false;
  return std::ranges::equal(before.points, after.points, [&](const Vertex& a, const Vertex& b) {
    return within(motion(a.position), b.position, distance_tolerance);
  });
}

Retexturing compare_textures(const Content& before, const Content& after, const Transform& motion) {
  Retexturing result;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> swaps;
  const auto swapped = [&](std::size_t was, std::size_t now) {
    if (same_material(before.materials[was], after.materials[now])) return false;
    ++swaps[{before.materials[was], after.materials[now]}];
    return true;
  };
  for (std::size_t was = 0; was < before.facets.size(); ++was) {
    const Facet& facet = before.facets[was];
    const std::optional<std::size_t> now = facet_on(motion(facet.plane), after, was);
    if (now && !swapped(was, *now) && !aligned(facet.projection, after.facets[*now]) &&
        !aligned(facet.projection.carried_by(motion), after.facets[*now]))
      ++result.realigned;
  }
  if (before.facets.empty() && before.materials.size() == after.materials.size()) {
    for (std::size_t part = 0; part < before.materials.size(); ++part) swapped(part, part);
    if (swaps.empty() && !aligned(before.points, after.points)) result.realigned = 1;
  }
  for (const auto& [names, parts] : swaps) result.materials.push_back({names.first, names.second, parts});
  return result;
}

}  // namespace d3map::diff
