#pragma once

#include "world/interior.hpp"

namespace d3map::world {

/// Gives the verdict, the leaks and the ties, and labels the open leaves 0.
void flood(Interior& interior);

}  // namespace d3map::world
