#pragma once

#include <string>

#include "d3map/map.hpp"

namespace d3map::test {

/// The file that D3MAP_BENCH_MAP names; the sample level without it.
std::string bench_map_path();
const Map& bench_map();

}  // namespace d3map::test
