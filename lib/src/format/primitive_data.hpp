// A primitive as plain values, in the spaces that a file has them in: what printers take and translators give.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "scene/storage.hpp"

namespace d3map::format {

struct FaceData {
  /// `plane` for Syntax::brush_planes, else `points`.
  Plane plane;
  std::array<Vec3, 3> points{};
  FaceTexture texture;
  /// With any `textures/` that the dialect implies, as are all materials here.
  std::string_view material;
  std::array<std::uint32_t, 3> flags{};
  /// Of a classic or Valve face: Quake has no flags, and to Quake 2 none is not the same as three zeros.
  bool flags_omitted = false;
};

struct BrushData {
  scene::Syntax syntax = scene::Syntax::brush_planes;
  std::vector<FaceData> faces;
};

struct PatchData {
  std::string_view material;
  std::size_t width = 0;
  std::size_t height = 0;
  std::optional<std::array<std::size_t, 2>> subdivisions;
  /// In the order of Patch::control_points().
  std::vector<Vertex> points;
};

struct MeshData {
  std::vector<Vertex> vertices;
  std::vector<Vec3> normals;
  std::vector<Mesh::Polygon> polygons;
};

using PrimitiveData = std::variant<BrushData, PatchData, MeshData>;

PrimitiveData data_of(Primitive primitive);

/// Whether a file in which `textures/` is implied can name the material.
bool is_below_textures(std::string_view material);

}  // namespace d3map::format
