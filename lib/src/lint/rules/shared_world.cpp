#include "lint/rules/shared_world.hpp"

#include "math/vector_text.hpp"

namespace d3map::lint {

// Each is defined in a file beside this one.
Rules leak_rules();
Rules visportal_rules();
Rules location_rules();
Rules surface_rules();

/// One family, as they all wait for the same World.
Rules world_rules() {
  Rules all;
  for (const auto rules : {leak_rules, visportal_rules, location_rules, surface_rules})
    for (Rule& rule : rules()) all.push_back(std::move(rule));
  return all;
}

const world::World& world_of(const Context& context) {
  struct Shared {
    explicit Shared(const Context& of) : world(of.shapes(), of.game()) {}
    world::World world;
  };
  return context.shared<Shared>().world;
}

const world::World* sealed_world(const Context& context, Findings& out) {
  if (skip_for_meshes(context, out)) return nullptr;
  const world::World& world = world_of(context);
  if (world.sealed()) return &world;
  if (world.verdict() == world::Verdict::too_complex) {
    skip_as_too_complex(out);
  } else {
    out.skip("the map is not sealed");
  }
  return nullptr;
}

void skip_as_too_complex(Findings& out) { out.skip("the world's brushes are too tangled to divide space by"); }

bool skip_for_meshes(const Context& context, Findings& out) {
  if (!world_of(context).has_meshes()) return false;
  out.skip("the world has meshes, which may seal it in RBDOOM's dmap but do not here");
  return true;
}

std::string at_position(const Vec3& position) { return '(' + math::format_position(position) + ')'; }

}  // namespace d3map::lint
