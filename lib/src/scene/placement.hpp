// Where the game puts an entity at rest, going by the map's keys.
#pragma once

#include "d3map/map.hpp"

namespace d3map::scene {

bool is_worldspawn(Entity entity);
/// A `func_group` whose primitives the profile's engine moves into the world on loading.
bool is_merged_into_world(Entity entity);

Profile profile_of(Node node);
/// The `origin` key; zero without one.
Vec3 origin_of(Entity entity);
/// From `rotation`, `angle` and, for RBDOOM, `angles`. A door's exception and model scales are left to placement().
Mat3 orientation_of(Entity entity);
Transform placement(Entity entity);

}  // namespace d3map::scene
