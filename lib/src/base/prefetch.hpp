#pragma once

namespace d3map::base {

/// Asks for the cache line of an address, which need not exist.
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

}  // namespace d3map::base
