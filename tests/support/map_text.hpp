// Builds the text of small maps.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "d3map/map.hpp"

namespace d3map::test {

using Keys = std::vector<std::pair<std::string, std::string>>;

inline constexpr std::string_view stone = "textures/test/stone";

/// A `brushDef3`, so its coordinates are relative to the entity's origin.
std::string brush_text(std::span<const Plane> planes, std::string_view material = stone);
/// The faces are +X, -X, +Y, -Y, +Z, -Z.
std::vector<Plane> box_planes(const Box& box);
std::string box_text(const Box& box, std::string_view material = stone);
/// Six brushes, 16 thick, around the box.
std::string room_text(const Box& inside, std::string_view material = stone);
/// A `patchDef2` from its control points in file order, in world space.
std::string patch_text(std::size_t width, std::size_t height, const std::vector<Vec3>& points,
                       std::string_view material = stone);

std::string entity_text(const Keys& keys, std::string_view primitives = {});
/// The `Version 2` line and a worldspawn; append other entities to it.
std::string world_text(std::string_view primitives = {});

/// Throws, and so fails the test, if the text does not parse.
Map parsed(std::string_view text);

}  // namespace d3map::test
