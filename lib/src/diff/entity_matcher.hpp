#pragma once

#include "diff/pairing.hpp"

namespace d3map::diff {

/// Pairs entities by name; those that this leaves over, by their keys, places and primitives.
void pair_entities(const Map& before, const Map& after, Pairing& pairing);

}  // namespace d3map::diff
