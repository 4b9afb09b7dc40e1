#pragma once

#include "format/primitive_data.hpp"
#include "format/remarks.hpp"
#include "mesh/image_sizes.hpp"

namespace d3map::convert {

/// How an entity's primitives stand in the world before and after a conversion.
struct Origins {
  /// Takes the local space as it was read to the world.
  Vec3 old_origin{0};
  /// The `origin` that the engine will read before the primitives.
  Vec3 new_origin{0};
};

/// What becomes of faces that have no plane.
enum class Planeless { kept, left_out };

/// The same surfaces with the same texture coordinates, for a file with the new origin. A brush gets the given
/// syntax, which is its own or any but the classic one. Numbers that need not change stay exactly as they are.
format::BrushData converted_brush(Brush brush, scene::Syntax syntax, const Origins& origins, mesh::ImageSizes& sizes,
                                  format::Remarks& remarks, Planeless planeless = Planeless::kept);
format::PatchData converted_patch(Patch patch, const Origins& origins);
format::MeshData converted_mesh(Mesh mesh, const Origins& origins);

/// RBDOOM's cube of two units, in Valve faces.
format::BrushData origin_brush(const Vec3& center, std::string_view material);

}  // namespace d3map::convert
