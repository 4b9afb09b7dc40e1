// One function for each parser. It must return for any bytes, and throws if a property that it checks does not hold.
#pragma once

#include <span>
#include <string_view>

namespace d3map::test {

struct FuzzTarget {
  std::string_view name;
  void (*run)(std::string_view bytes);
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace d3map::test
