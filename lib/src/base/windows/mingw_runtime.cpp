// Stands in for the functions of mingw's C library that are many times slower than glibc's, or unsafe.
#ifdef __MINGW32__
#include <emmintrin.h>

#include <bit>
#include <cstddef>

#include "base/windows/mingw.hpp"

namespace d3map::base::mingw {

/// The original looks at one byte at a time.
const void* find_byte(const void*, int, std::size_t) D3MAP_REPLACES("memchr");
const void* find_byte(const void* start, int byte, std::size_t size) {
  const auto* at = static_cast<const char*>(start);
  const auto wanted = static_cast<char>(byte);
  for (; size >= sizeof(__m128i); at += sizeof(__m128i), size -= sizeof(__m128i)) {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
    const int found = _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(wanted)));
    if (found != 0) return at + std::countr_zero(static_cast<unsigned>(found));
  }
  for (; size > 0; ++at, --size)
    if (*at == wanted) return at;
  return nullptr;
}

/// The original destroys a thread_local after its memory has been freed (GCC bug 80816). Ours hold nothing but
/// buffers, so they are left as they are.
int on_thread_exit(void (*)(void*), void*, void*) D3MAP_REPLACES("__cxa_thread_atexit");
int on_thread_exit(void (* /*destroy*/)(void*), void* /*object*/, void* /*module*/) { return 0; }

}  // namespace d3map::base::mingw
#endif
