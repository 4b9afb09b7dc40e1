// Stands in for the functions of mingw's C library that are many times slower than glibc's, round otherwise, or are
// unsafe.
#ifdef __MINGW32__
#include <emmintrin.h>
#include <pthread.h>

#include <bit>
#include <cmath>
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

// The originals are often off by one in the last bit, which shows in the numbers of a converted map.

double square_root(double) D3MAP_REPLACES("sqrt");
double square_root(double x) { return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set_sd(x))); }

double hypotenuse(double, double) D3MAP_REPLACES("hypot");
double hypotenuse(double x, double y) {
  const long double wide_x = x, wide_y = y;
  if (std::isinf(x) || std::isinf(y)) return HUGE_VAL;
  return static_cast<double>(std::sqrt(wide_x * wide_x + wide_y * wide_y));
}

double tangent(double) D3MAP_REPLACES("tan");
double tangent(double x) { return static_cast<double>(std::tan(static_cast<long double>(x))); }

double arc_tangent(double) D3MAP_REPLACES("atan");
double arc_tangent(double x) { return std::atan2(x, 1.0); }

/// The original goes to sleep at once, which takes far longer than the moment for which our mutexes are held.
int original_lock(pthread_mutex_t*) D3MAP_ORIGINAL("pthread_mutex_lock");
int lock_mutex(pthread_mutex_t*) D3MAP_REPLACES("pthread_mutex_lock");
int lock_mutex(pthread_mutex_t* mutex) {
  for (int attempt = 0; attempt < 200; ++attempt) {
    if (::pthread_mutex_trylock(mutex) == 0) return 0;
    _mm_pause();
  }
  return original_lock(mutex);
}

/// The original destroys a thread_local after its memory has been freed (GCC bug 80816). Ours hold nothing but
/// buffers, so they are left as they are.
int on_thread_exit(void (*)(void*), void*, void*) D3MAP_REPLACES("__cxa_thread_atexit");
int on_thread_exit(void (* /*destroy*/)(void*), void* /*object*/, void* /*module*/) { return 0; }

}  // namespace d3map::base::mingw
#endif
