// Looks at up to 16 bytes of text at once. The text must have that many readable bytes left.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace d3map::base {

/// The first byte is the lowest.
inline std::uint64_t load_word(const char* at) {
  std::uint64_t word = 0;
  if constexpr (std::endian::native == std::endian::little) {
    std::memcpy(&word, at, sizeof word);
  } else {
    for (unsigned i = 0; i < 8; ++i) word |= std::uint64_t{static_cast<unsigned char>(at[i])} << 8 * i;
  }
  return word;
}

/// Asks for the three cache lines that a reader at `at` will need a few lines of text later. They need not exist.
inline void prefetch_ahead([[maybe_unused]] const char* at) {
#ifdef __GNUC__
  for (const std::uintptr_t ahead : {1024U, 1088U, 1152U})
    __builtin_prefetch(std::bit_cast<const void*>(std::bit_cast<std::uintptr_t>(at) + ahead));
#endif
}

constexpr std::uint64_t every_byte(unsigned value) { return 0x0101010101010101U * value; }

/// Marks, by its top bit, the first byte below `limit` (at most 128). Marks after the first mean nothing.
constexpr std::uint64_t first_below(std::uint64_t word, unsigned limit) {
  return (word - every_byte(limit)) & ~word & every_byte(0x80);
}

/// 8 if there is no mark.
constexpr unsigned bytes_before(std::uint64_t marks) { return static_cast<unsigned>(std::countr_zero(marks)) / 8; }

/// The first byte that is `wanted` or a control character up to CR, which includes the terminating zero.
inline const char* find_or_control_portably(const char* at, char wanted) {
  for (;; at += 8) {
    const std::uint64_t word = load_word(at);
    const std::uint64_t marks =
        first_below(word ^ every_byte(static_cast<unsigned char>(wanted)), 1) | first_below(word, '\r' + 1);
    if (marks != 0) return at + bytes_before(marks);
  }
}

inline const char* find_or_control(const char* at, char wanted) {
#ifdef __SSE2__
  for (;; at += 16) {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
    const __m128i control = _mm_cmpeq_epi8(_mm_min_epu8(bytes, _mm_set1_epi8('\r')), bytes);
    const int found = _mm_movemask_epi8(_mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(wanted)), control));
    if (found != 0) return at + std::countr_zero(static_cast<unsigned>(found));
  }
#else
  return find_or_control_portably(at, wanted);
#endif
}

/// Appends the decimal digits at `at` to `value`, which wraps on overflow, and gives the place after them.
inline const char* take_digits(const char* at, std::uint64_t& value) {
  static constexpr std::uint32_t scale[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
  for (;; at += 8) {
    std::uint64_t digits = load_word(at) ^ every_byte('0');
    const unsigned count = bytes_before(((digits + every_byte(0x80 - 10)) | digits) & every_byte(0x80));
    // Shifts in leading zeros, in two steps since there may be 64 bits of them; then sums pairs, fours and all eight.
    digits = digits << (32 - 4 * count) << (32 - 4 * count);
    digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF;
    digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFF;
    value = value * scale[count] + static_cast<std::uint32_t>(digits * 10000 + (digits >> 32));
    if (count < 8) return at + count;
  }
}

}  // namespace d3map::base
