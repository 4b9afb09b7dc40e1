#include "lint/rules/shared_world.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/vector_text.hpp"

namespace d3map::lint {

const world::World* sealed_world(const LevelState& level, Findings& out) {
  if (skip_for_meshes(level, out)) return nullptr;
  const world::World& world = level.world();
  if (world.sealed()) return &world;
  if (world.verdict() == Verdict::too_complex) {
    skip_as_too_complex(out);
  } else if (world.verdict() == Verdict::empty_world) {
    out.skip("the world has no brushes");
  } else {
    out.skip("the map is not sealed");
  }
  return nullptr;
}

void skip_as_too_complex(Findings& out) { out.skip("the world's brushes are too tangled to divide space by"); }

bool skip_for_meshes(const LevelState& level, Findings& out) {
  if (!level.world().has_meshes()) return false;
  out.skip("the world has meshes, which may seal it in RBDOOM's dmap but do not here");
  return true;
}

std::string at_position(const Vec3& position) { return '(' + base::format_position(position) + ')'; }

std::string describe(const world::GridFault& fault) {
  return fmt::format("dmap joins both sides of a wall near {}, where nearly axial faces meet its grid at {} = {}",
                     at_position(fault.position), "xyz"[fault.axis], std::round(fault.position[fault.axis]) + 0.0);
}

}  // namespace d3map::lint
