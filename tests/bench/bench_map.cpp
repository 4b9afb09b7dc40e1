#include "bench/bench_map.hpp"

#include <cstdlib>

#include "support/files.hpp"

namespace d3map::test {

std::string bench_map_path() {
  const char* const path = std::getenv("D3MAP_BENCH_MAP");
  return path != nullptr ? path : project_path("samples/maps/keep.map").string();
}

const Map& bench_map() {
  static const Map map = *read_map(bench_map_path());
  return map;
}

}  // namespace d3map::test
