// Where the numbers of a primitive stand in its text, for code that reads or rewrites them as written.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "scene/literal.hpp"
#include "scene/storage.hpp"

namespace d3map::scene {

/// Before a face's plane or points, or before a patch's control points.
NumberReader part_numbers(const PrimitiveRecord& primitive, std::size_t part);
/// Before a face's texture numbers.
NumberReader texture_numbers(const PrimitiveRecord& brush, std::size_t face);
/// Before a mesh's vertices.
NumberReader vertex_numbers(const PrimitiveRecord& mesh);

/// The material's token, with its quotes if it has them.
std::string_view material_token(const PrimitiveRecord& primitive, std::size_t part);
/// From a face's first `(` to its last flag.
std::string_view face_text(const PrimitiveRecord& brush, std::size_t face);
/// None to three.
std::vector<double> face_flags(Face face);

/// In the entity's local space.
Plane face_plane(const PrimitiveRecord& brush, std::size_t face);
/// A patch's control points in file order, in world space.
std::vector<Vertex> written_points(Patch patch);
/// The three points of a face as written, in world space. Nothing for `brushDef2` and `brushDef3`.
std::optional<std::array<Vec3, 3>> face_points(Face face);
/// The points run clockwise seen from the front. The normal is zero if they lie on a line.
Plane plane_through(const std::array<Vec3, 3>& points);

}  // namespace d3map::scene
