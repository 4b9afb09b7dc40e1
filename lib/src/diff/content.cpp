#include "diff/content.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <map>

#include "assets/game.hpp"
#include "base/text.hpp"
#include "diff/hash.hpp"
#include "geometry/pivot.hpp"
#include "scene/primitive_text.hpp"

namespace d3map::diff {
namespace {

constexpr double normal_tolerance = 2e-5;
/// In repeats: less than a pixel of a 2048-pixel image.
constexpr double texture_tolerance = 4e-4;

bool within(const Vec3& a, const Vec3& b, double tolerance) {
  const Vec3 gap = glm::abs(a - b);
  return gap.x <= tolerance && gap.y <= tolerance && gap.z <= tolerance;
}

bool is_negligible(const Vec2& repeats) {
  return std::abs(repeats.x) <= texture_tolerance && std::abs(repeats.y) <= texture_tolerance;
}

std::uint64_t hash_material(std::string_view material) { return Hash().text(base::canonical_name(material)).value(); }

/// Nothing if the face counts in pixels and its image is unknown.
std::optional<Vec2> image_size(Face face, const Images& images) {
  if (scene::record(face.brush()).syntax <= scene::Syntax::brush_points) return unknown_image_size;
  const std::optional<assets::ImageSize> size = images.game.editor_image_size(face.material());
  return size ? Vec2(size->width, size->height) : images.stand_in;
}

/// Narrower than the tolerance, if there at all.
bool is_sliver(std::span<const Vec3> polygon) {
  return polygon.empty() ||
         geometry::area(polygon) <= distance_tolerance * glm::length(geometry::bounds_of(polygon).size()) / 2;
}

/// Returns the local bounds.
Box describe_brush(Content& content, Brush brush, const Transform& to_world, const Images& images,
                   geometry::BrushShaper& shaper) {
  const geometry::BrushShape& shape = shaper.shape(brush);
  const bool solid = shape.defect == geometry::BrushDefect::none;
  const auto is_wide = [&](const geometry::Side& side) { return !is_sliver(shape.polygon(side)); };
  const bool is_thin = std::ranges::count_if(shape.sides, is_wide) < 4;
  Box feet;
  for (const Face& face : brush.faces()) {
    const geometry::Side& side = shape.sides[face.index()];
    if (solid && (is_thin ? side.vertex_count == 0 : !is_wide(side))) {
      content.spare_planes.push_back(to_world(side.plane));
      continue;
    }
    const Vec3 foot = side.plane.normal * -side.plane.d;
    feet.add(foot);
    Box box;
    for (const Vec3& vertex : shape.polygon(side)) box.add(to_world(vertex));
    content.bounds.add(box);
    const Sphere extent = solid ? Sphere{box.center(), glm::length(box.size()) / 2} : Sphere{to_world(foot), 64};
    const std::optional<Vec2> size = image_size(face, images);
    const geometry::Projection projection = geometry::local_projection(face, size.value_or(unknown_image_size));
    content.facets.push_back({to_world(side.plane), projection.carried_by(to_world), extent, face.index(), !size});
    content.materials.push_back(face.material());
    if (solid) content.middle += to_world(geometry::center(shape.polygon(side)));
  }
  content.middle /= std::max(1.0, static_cast<double>(content.facets.size()));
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

/// Whether two planes agree around a point.
bool coincide(const Plane& a, const Plane& b, const Vec3& point) {
  return within(a.normal, b.normal, normal_tolerance) &&
         std::abs(a.distance(point) - b.distance(point)) <= distance_tolerance;
}

/// Whether the other brush has a face, be it a spare one, wherever this one has a facet.
bool has_all_planes(const Content& content, const Content& other, const Transform& motion) {
  for (std::size_t i = 0; i < content.facets.size(); ++i) {
    const Plane plane = motion(content.facets[i].plane);
    const auto is_it = [&](const Plane& spare) {
      return coincide(plane, spare, motion(content.facets[i].extent.center));
    };
    if (!facet_on(plane, other, i) && std::ranges::none_of(other.spare_planes, is_it)) return false;
  }
  return true;
}

/// Takes the unknown image to have the size, in whole pixels, that brings its projection closest to a known one.
void fit_image_size(geometry::Projection& unknown, const geometry::Projection& known, const Vec3& normal) {
  const auto fit = [&](Vec3& axis, double& offset, const Vec3& known_axis) {
    const double ratio = glm::length(glm::cross(axis, normal)) / glm::length(glm::cross(known_axis, normal));
    const double pixels = std::round(ratio * unknown_image_size.x);
    if (!std::isnormal(pixels)) return;
    axis *= unknown_image_size.x / pixels;
    offset *= unknown_image_size.x / pixels;
  };
  fit(unknown.s_axis, unknown.offset.x, known.s_axis);
  fit(unknown.t_axis, unknown.offset.y, known.t_axis);
}

/// Directions that turn with the primitive.
std::vector<Vec3> directions_of(const Content& content) {
  std::vector<Vec3> directions;
  directions.reserve(content.facets.size() + content.points.size());
  for (const Facet& facet : content.facets) directions.push_back(facet.plane.normal);
  for (const Vertex& point : content.points) directions.push_back(point.position - content.points.front().position);
  return directions;
}

Mat3 frame_of(const Vec3& first, const Vec3& second) {
  const Vec3 x = glm::normalize(first), z = glm::normalize(glm::cross(first, second));
  return {x, glm::cross(z, x), z};
}

}  // namespace

bool same_material(std::string_view a, std::string_view b) {
  return a == b || base::canonical_name(a) == base::canonical_name(b);
}

std::optional<std::size_t> facet_on(const Plane& plane, const Content& content, std::size_t hint) {
  for (std::size_t i = 0; i < content.facets.size(); ++i) {
    const std::size_t index = (hint + i) % content.facets.size();
    const Facet& facet = content.facets[index];
    if (coincide(plane, facet.plane, facet.extent.center)) return index;
  }
  return std::nullopt;
}

bool aligned(const Facet& before, const Facet& after, const Transform& motion) {
  geometry::Projection was = motion == Transform() ? before.projection : before.projection.carried_by(motion);
  geometry::Projection now = after.projection;
  if (before.size_unknown && !after.size_unknown) fit_image_size(was, now, after.plane.normal);
  if (after.size_unknown && !before.size_unknown) fit_image_size(now, was, after.plane.normal);
  const auto gap = [&](const Vec3& point) { return was(point) - now(point); };
  const Vec3 center = after.extent.center - after.plane.normal * after.plane.distance(after.extent.center);
  const Vec2 shift = gap(center);
  const geometry::TextureBasis basis = geometry::matrix_basis(after.plane.normal);
  return is_negligible(shift - glm::round(shift)) &&
         is_negligible(gap(center + basis.s * after.extent.radius) - shift) &&
         is_negligible(gap(center + basis.t * after.extent.radius) - shift);
}

bool aligned(const std::vector<Vertex>& before, const std::vector<Vertex>& after) {
  if (before.empty() || before.size() != after.size()) return true;
  const Vec2 repeats = glm::round(before.front().uv - after.front().uv);
  return std::ranges::equal(before, after,
                            [&](const Vertex& a, const Vertex& b) { return is_negligible(a.uv - b.uv - repeats); });
}

Transform invertible_placement(Entity entity) {
  Transform placement = entity.placement();
  if (!(std::abs(glm::determinant(placement.axes)) > 1e-12)) return {.origin = placement.origin};
  if (const auto pivot = placement.axes == Mat3(1) ? std::nullopt : geometry::pivot_of(entity))
    placement.origin += *pivot - placement.axes * *pivot;
  return placement;
}

Content content_of(Primitive primitive, const Transform& to_world, const Images& images,
                   geometry::BrushShaper& shaper) {
  Content content;
  Box local;
  Hash structure;
  if (const std::optional<Brush> brush = primitive.as<Brush>()) {
    local = describe_brush(content, *brush, to_world, images, shaper);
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
  content.structure = structure.word(content.points.size()).value();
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
  if (!has_all_planes(before, after, motion)) return false;
  const bool has_more = before.facets.size() != after.facets.size() || !after.spare_planes.empty();
  if (has_more && !has_all_planes(after, before, motion.inverse())) return false;
  return std::ranges::equal(before.points, after.points, [&](const Vertex& a, const Vertex& b) {
    return within(motion(a.position), b.position, distance_tolerance);
  });
}

std::optional<Transform> turning_motion(const Content& before, const Content& after) {
  const std::vector<Vec3> was = directions_of(before), now = directions_of(after);
  if (was.empty() || was.size() != now.size()) return std::nullopt;
  const auto index_of_most = [&](const auto& measure) {
    return static_cast<std::size_t>(std::ranges::max_element(was, {}, measure) - was.begin());
  };
  const std::size_t first = index_of_most([](const Vec3& each) { return glm::length(each); });
  const std::size_t second = index_of_most([&](const Vec3& each) { return glm::length(glm::cross(was[first], each)); });
  Transform motion{frame_of(now[first], now[second]) * glm::transpose(frame_of(was[first], was[second]))};
  if (!std::isfinite(glm::determinant(motion.axes))) return std::nullopt;
  if (before.facets.empty()) {
    motion.origin = after.points.front().position - motion(before.points.front().position);
  } else {
    // The shift that best brings each turned plane onto its partner, by least squares.
    Mat3 normals(0);
    Vec3 gaps(0);
    for (std::size_t i = 0; i < now.size(); ++i) {
      const Vec3& point = before.facets[i].extent.center;
      normals += glm::outerProduct(now[i], now[i]);
      gaps += now[i] * (before.facets[i].plane.distance(point) - after.facets[i].plane.distance(motion(point)));
    }
    motion.origin = glm::inverse(normals) * gaps;
  }
  return same_form(before, after, motion) ? std::optional(motion) : std::nullopt;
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
    if (now && !swapped(was, *now) && !aligned(facet, after.facets[*now], {}) &&
        !aligned(facet, after.facets[*now], motion))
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
