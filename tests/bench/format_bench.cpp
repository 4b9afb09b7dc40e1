#include <benchmark/benchmark.h>

#include "bench/bench_map.hpp"

namespace d3map::test {
namespace {

void read_the_map(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(read_map(bench_map_path())->node_count());
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(std::filesystem::file_size(bench_map_path())));
}
BENCHMARK(read_the_map)->Unit(benchmark::kMillisecond)->UseRealTime();

void print_the_map(benchmark::State& state) {
  const Map& map = bench_map();
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(map_bytes(map).size());
}
BENCHMARK(print_the_map)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace d3map::test
