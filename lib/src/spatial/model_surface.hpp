#pragma once

#include "assets/model.hpp"
#include "d3map/node.hpp"

namespace d3map::spatial {

/// A model's surface in this material, with normals.
Surface to_surface(const assets::Surface& source, std::string_view material);

}  // namespace d3map::spatial
