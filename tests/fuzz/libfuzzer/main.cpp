// libFuzzer's entry point. D3MAP_FUZZ_TARGET names the target.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "base/parallel.hpp"
#include "fuzz/targets.hpp"
#include "support/random.hpp"

namespace {

const d3map::test::FuzzTarget& chosen_target() {
  const char* const name = std::getenv("D3MAP_FUZZ_TARGET");
  for (const d3map::test::FuzzTarget& target : d3map::test::fuzz_targets())
    if (name != nullptr && target.name == name) return target;
  throw std::invalid_argument("D3MAP_FUZZ_TARGET names no target");
}

/// Changes text in a way that mostly still parses, which changing bytes seldom does.
void mutate_meaning(std::string& text, d3map::test::Random& random) {
  constexpr std::array numbers{"0",     "-0",    "1",     "-1",     "2",        "0.5",        "0.70710678", "1e-7",
                               "1e-40", "255",   "-64",   "131072", "-1048577", "2147483648", "4294967295", "1e19",
                               "3e38",  "-3e38", "1e308", "nan",    "0.00001",  "0.99999999", "90",         "-72.01"};
  const std::size_t place = random.below(text.size());
  if (const std::size_t digit = text.find_first_of("0123456789", place);
      digit != std::string::npos && !random.one_in(3)) {
    constexpr const char* of_number = "0123456789.-";
    const std::size_t begin = text.find_last_not_of(of_number, digit) + 1;
    text.replace(begin, text.find_first_not_of(of_number, digit) - begin, random.pick(numbers));
    return;
  }
  const auto line_start = [&](std::size_t at) { return text.rfind('\n', at) + 1; };
  const std::size_t begin = line_start(place), size = text.find('\n', begin) + 1 - begin;
  if (random.one_in(3)) {
    text.erase(begin, size);
  } else {
    text.insert(line_start(random.below(text.size())), text.substr(begin, size));
  }
}

}  // namespace

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
  d3map::test::Random random(seed);
  if (size == 0 || random.one_in(2)) return LLVMFuzzerMutate(data, size, capacity);
  std::string text(data, data + size);
  mutate_meaning(text, random);
  return text.copy(reinterpret_cast<char*>(data), capacity);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const d3map::test::FuzzTarget& target = chosen_target();
  // One thread keeps the coverage of an input the same on each run.
  d3map::base::with_threads(1, [&] { target.run({reinterpret_cast<const char*>(data), size}); });
  return 0;
}
