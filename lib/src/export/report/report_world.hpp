#pragma once

#include "lint/context.hpp"
#include "world/world.hpp"

namespace d3map::exporting {

/// Built once for each context, from its shapes.
inline const world::World& report_world(const lint::Context& context) {
  struct Shared {
    explicit Shared(const lint::Context& of) : world(of.shapes(), of.game()) {}
    world::World world;
  };
  return context.shared<Shared>().world;
}

}  // namespace d3map::exporting
