// A brush's polygons as dmap derives them from its planes, but in doubles. All in the entity's local space.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "d3map/node.hpp"
#include "geometry/polygon.hpp"

namespace d3map::geometry {

/// dmap drops what reaches beyond this on any axis.
inline constexpr double world_limit = 131072;

/// Why a brush encloses nothing.
enum class BrushDefect : std::uint8_t {
  none,
  /// Two faces lie on one plane and face opposite ways.
  zero_thickness,
  /// The planes do not close it on all sides.
  open,
  /// No point is behind all planes, or it is flat.
  no_volume,
};

struct Side {
  /// With a unit normal.
  Plane plane;
  std::uint32_t first_vertex = 0;
  /// 0 if the plane only touches the brush or misses it, which is harmless.
  std::uint16_t vertex_count = 0;
  /// An earlier face has the same plane, so dmap drops this one.
  bool duplicate = false;
  /// The written normal's length is outside 0.9 to 1.1 after snapping, which stops dmap if the face is drawn.
  bool bad_normal = false;
  /// See is_no_plane(). It is left out as a duplicate is, unless the shape is dmap's.
  bool no_plane = false;
};

struct BrushShape {
  /// One for each face, in file order. With a defect, none has a polygon and the bounds are empty.
  std::vector<Side> sides;
  std::vector<Vec3> vertices;
  Box bounds;
  BrushDefect defect = BrushDefect::none;

  std::span<const Vec3> polygon(const Side& side) const {
    return {vertices.data() + side.first_vertex, side.vertex_count};
  }
  std::size_t triangle_count() const;
};

/// What to do with a normal that is axial in floats but for a tilt of less than 0.0004.
enum class SlightTilt : std::uint8_t {
  /// As the editor shows it.
  kept,
  /// As dmap compiles it. Far from the origin, this moves the face by a visible amount.
  snapped,
};

/// Keeps its buffers from one brush to the next.
class BrushShaper {
 public:
  explicit BrushShaper(SlightTilt tilt = SlightTilt::kept) : tilt_(tilt) {}

  /// The shape lasts until the next call.
  const BrushShape& shape(Brush brush);
  /// What Face::plane() gives for the faces of that brush.
  std::span<const Plane> written_planes() const { return written_; }

 private:
  void read_sides(Brush brush);
  bool build_box();
  void build_by_clipping();

  SlightTilt tilt_;
  BrushShape shape_;
  std::vector<Plane> written_;
  /// For each side, the axis that it faces exactly, or -1.
  std::vector<int> axes_;
  Polygon polygon_;
  Polygon scratch_;
};

/// Whether a face's three points lie on a line, or its four numbers are zero. Editors drop such a face, and dmap
/// takes it for one that faces down through the entity's origin.
inline bool is_no_plane(const Plane& written) { return written.normal == Vec3(0) && written.d == 0; }

/// dmap's test: normals within 0.00001 on each axis, and distances within 0.01.
bool same_plane(const Plane& a, const Plane& b);

}  // namespace d3map::geometry
