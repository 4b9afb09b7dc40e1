#include <benchmark/benchmark.h>

#include "assets/game.hpp"
#include "bench/bench_map.hpp"
#include "diff/diff.hpp"

namespace d3map::test {
namespace {

/// With other line ends no primitive's text matches, so every number is read.
void compare_with_a_crlf_copy(benchmark::State& state) {
  std::string text;
  for (const char c : map_bytes(bench_map())) text.append(c == '\n' ? "\r" : "").push_back(c);
  const Map copy = *parse_map(text);
  const assets::Game game;
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(diff::compare(bench_map(), copy, game).size());
}
BENCHMARK(compare_with_a_crlf_copy)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace d3map::test
