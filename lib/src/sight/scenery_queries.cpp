#include <glm/matrix.hpp>

#include "sight/scenery.hpp"

namespace d3map::sight {
namespace {

Vec3 local_point(const Body& body, const Vec3& point) {
  return body.is_turned ? body.to_local(point) : point - body.to_world.origin;
}

Vec3 world_point(const Body& body, const Vec3& point) {
  return body.is_turned ? body.to_world(point) : point + body.to_world.origin;
}

}  // namespace

bool Scenery::touching(const Box& box, const Filter& filter, base::FunctionRef<bool(const Piece&)> visit) const {
  bool goes_on = true;
  piece_index_.touching(box, [&](std::uint32_t number) {
    const Piece& piece = pieces_[number];
    if (filter.admits(piece) && piece.bounds.touches(box)) goes_on = visit(piece);
    return goes_on;
  });
  return goes_on;
}

bool Scenery::facets(const Piece& piece, const Box& box, Traits wanted,
                     base::FunctionRef<bool(const Facet&)> visit) const {
  const Body& body = *piece.body;
  const bool is_mirrored = body.is_turned && glm::determinant(body.to_world.axes) < 0;
  if (piece.mesh == nullptr) {
    geometry::Polygon moved;
    for (std::size_t face = 0; face < piece.shape->sides.size(); ++face) {
      const geometry::Side& side = piece.shape->sides[face];
      Facet facet{piece.shape->polygon(side), side.plane, look(piece, face), face};
      if (side.vertex_count < 3 || (facet.look.traits & wanted) == 0) continue;
      if (body.to_world != Transform()) {
        moved.clear();
        for (const Vec3& point : facet.points) moved.push_back(world_point(body, point));
        if (is_mirrored) std::ranges::reverse(moved);
        facet.points = moved;
        facet.plane = body.is_turned ? body.to_world(side.plane) : side.plane.moved(body.to_world.origin);
      }
      if (!visit(facet)) return false;
    }
    return true;
  }

  bool goes_on = true;
  const Box shared{glm::max(box.min, piece.bounds.min), glm::min(box.max, piece.bounds.max)};
  if (shared.empty()) return true;
  piece.mesh->touching(body.to_local(shared.grown(1e-6)), [&](const TriangleMesh::Triangle& triangle) {
    Look look = piece.mesh->looks()[triangle.look];
    look.traits &= body.allowed;
    if ((look.traits & wanted) == 0) return true;
    std::array<Vec3, 3> points;
    for (std::size_t i = 0; i < 3; ++i) points[i] = world_point(body, piece.mesh->corner(triangle, i).position);
    if (is_mirrored) std::swap(points[1], points[2]);
    const Vec3 across = glm::cross(points[2] - points[0], points[1] - points[0]);
    const double size = glm::length(across);
    if (!(size > 1e-9)) return true;
    const auto part = static_cast<std::size_t>(&triangle - piece.mesh->triangles().data());
    goes_on = visit({points, Plane{across / size, 0}.moved(points[0]), look, part});
    return goes_on;
  });
  return goes_on;
}

geometry::Projection Scenery::projection(const Piece& piece, const Facet& facet) const {
  if (piece.mesh == nullptr) {
    const std::optional<Brush> brush = piece.node.as<Brush>();
    return brush ? geometry::local_projection(brush->face(facet.part)).carried_by(piece.body->to_world)
                 : geometry::Projection();
  }
  const TriangleMesh::Triangle& triangle = piece.mesh->triangles()[facet.part];
  const Vertex &a = piece.mesh->corner(triangle, 0), &b = piece.mesh->corner(triangle, 1),
               &c = piece.mesh->corner(triangle, 2);
  const Vec3 to_b = b.position - a.position, to_c = c.position - a.position;
  const Mat3 solve = glm::inverse(glm::transpose(Mat3(to_b, to_c, glm::cross(to_b, to_c))));
  geometry::Projection local{solve * Vec3(b.uv.x - a.uv.x, c.uv.x - a.uv.x, 0),
                             solve * Vec3(b.uv.y - a.uv.y, c.uv.y - a.uv.y, 0)};
  local.offset = a.uv - local(a.position);
  return local.carried_by(piece.body->to_world);
}

std::optional<Crossing> Scenery::cross(const Piece& piece, const Vec3& from, const Vec3& to, Traits wanted) const {
  const Vec3 origin = local_point(*piece.body, from), direction = local_point(*piece.body, to) - origin;
  if (piece.mesh != nullptr) {
    const std::optional<TriangleMesh::Hit> hit = piece.mesh->cast(origin, direction, 1, wanted & piece.body->allowed);
    if (!hit) return std::nullopt;
    const double distance = hit->at * glm::distance(from, to);
    return Crossing{&piece, distance, distance};
  }
  double enter = -std::numeric_limits<double>::infinity(), leave = -enter;
  std::size_t entered_by = 0;
  for (std::size_t face = 0; face < piece.shape->sides.size(); ++face) {
    const geometry::Side& side = piece.shape->sides[face];
    if (side.vertex_count == 0) continue;
    const double height = side.plane.distance(origin), climb = glm::dot(side.plane.normal, direction);
    if (height > 0 && height + climb > 0) return std::nullopt;
    if (climb > 0) {
      leave = std::min(leave, -height / climb);
    } else if (climb < 0 && -height / climb > enter) {
      enter = -height / climb;
      entered_by = face;
    }
  }
  if (enter < 0 || enter > leave || (look(piece, entered_by).traits & wanted) == 0) return std::nullopt;
  const double length = glm::distance(from, to);
  return Crossing{&piece, enter * length, leave * length};
}

std::optional<Crossing> Scenery::first(const Vec3& from, const Vec3& to, const Filter& filter) const {
  std::optional<Crossing> best;
  double limit = 1;
  piece_index_.traverse(from, to - from, limit, [&](std::uint32_t number) {
    if (!filter.admits(pieces_[number])) return;
    const std::optional<Crossing> met = cross(pieces_[number], from, to, filter.traits);
    if (!met || (best && met->enter >= best->enter)) return;
    best = met;
    limit = met->enter / glm::distance(from, to);
  });
  return best;
}

const Piece* Scenery::blocker(const Vec3& from, const Vec3& to, const Filter& filter) const {
  const Piece* found = nullptr;
  double limit = 1;
  piece_index_.traverse(from, to - from, limit, [&](std::uint32_t number) {
    if (found != nullptr || !filter.admits(pieces_[number]) || !cross(pieces_[number], from, to, filter.traits)) return;
    found = &pieces_[number];
    limit = -1;
  });
  return found;
}

const Piece* Scenery::brush_around(const Vec3& point, double depth, const Filter& filter) const {
  const Piece* found = nullptr;
  touching(Box{point, point}.grown(std::max(0.0, -depth)), filter, [&](const Piece& piece) {
    const Vec3 local = local_point(*piece.body, point);
    const auto is_behind = [&](const geometry::Side& side) {
      return side.vertex_count == 0 || side.plane.distance(local) <= -depth;
    };
    if (piece.shape != nullptr && std::ranges::all_of(piece.shape->sides, is_behind)) found = &piece;
    return found == nullptr;
  });
  return found;
}

const Unknown* Scenery::unknown_near(const Box& box, double share, std::optional<Entity> except) const {
  const Unknown* found = nullptr;
  unknown_index_.touching(box, [&](std::uint32_t number) {
    const Unknown& unknown = unknowns_[number];
    const Vec3 apart = glm::max(glm::max(unknown.core.min - box.max, box.min - unknown.core.max), 0.0);
    if (unknown.entity != except && glm::length(apart) <= share * unknown.radius) found = &unknown;
    return found == nullptr;
  });
  return found;
}

}  // namespace d3map::sight
