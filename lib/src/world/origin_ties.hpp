// Origins that lie on the outer face of a wall. Which way the face is turned decides whether they leak.
#pragma once

#include <optional>

#include "base/function_ref.hpp"
#include "world/tree.hpp"
#include "world/world.hpp"

namespace d3map::world {

/// Nothing unless the origin touches both a solid leaf and one of the void.
std::optional<OriginTie> origin_tie(Entity entity, const Vec3& origin, const Tree& tree,
                                    base::FunctionRef<bool(NodeIndex leaf)> is_void);

}  // namespace d3map::world
