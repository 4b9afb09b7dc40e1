// libFuzzer's entry point. D3MAP_FUZZ_TARGET names the target.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "base/parallel.hpp"
#include "fuzz/targets.hpp"

namespace {

const d3map::test::FuzzTarget& chosen_target() {
  const char* const name = std::getenv("D3MAP_FUZZ_TARGET");
  for (const d3map::test::FuzzTarget& target : d3map::test::fuzz_targets())
    if (name != nullptr && target.name == name) return target;
  throw std::invalid_argument("D3MAP_FUZZ_TARGET names no target");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const d3map::test::FuzzTarget& target = chosen_target();
  // One thread keeps the coverage of an input the same on each run.
  d3map::base::with_threads(1, [&] { target.run({reinterpret_cast<const char*>(data), size}); });
  return 0;
}
