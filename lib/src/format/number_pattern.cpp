#include "format/number_pattern.hpp"

#include <array>
#include <bit>
#include <cstdlib>
#include <utility>

#include "base/text.hpp"

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>
#define D3MAP_WITH_AVX2 __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt")))
#endif

namespace d3map::format {
namespace {

using base::is_digit;

const char* skip_plain_number(const char* at) {
  if (*at == '-') ++at;
  const char* const digits = at;
  while (is_digit(*at)) ++at;
  if (at == digits || at - digits > 7 || (*digits == '0' && at - digits > 1)) return nullptr;
  if (*at != '.') return at;
  if (!is_digit(*++at)) return nullptr;
  while (is_digit(*at)) ++at;
  if (at[0] != 'e' || at[1] != '-' || !is_digit(at[2])) return at;
  for (at += 2; is_digit(*at);) ++at;
  return at;
}

#ifdef D3MAP_WITH_AVX2

/// Each ASCII character four times over. Not const, or the compiler would see through it.
[[gnu::used]] constinit std::array<float, 128> fourfold = [] {
  std::array<float, 128> table{};
  for (std::uint32_t c = 0; c < 127; ++c) table[c] = std::bit_cast<float>(c * 0x01010101U);
  return table;
}();

/// 64 bytes of text, and which of them are of a kind: one bit for each.
class Block {
 public:
  D3MAP_WITH_AVX2 explicit Block(const char* at)
      : low_(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(at))),
        high_(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(at + 32))) {}

  D3MAP_WITH_AVX2 std::uint64_t equal(char c) const {
    const __m256i wanted = repeated(c);
    return bits(_mm256_cmpeq_epi8(low_, wanted), _mm256_cmpeq_epi8(high_, wanted));
  }

  D3MAP_WITH_AVX2 std::uint64_t digits() const {
    // Moves the digits to the top of the signed range, where one comparison finds them.
    const __m256i shift = repeated(127 - '9'), below = repeated(127 - 10);
    return bits(_mm256_cmpgt_epi8(_mm256_add_epi8(low_, shift), below),
                _mm256_cmpgt_epi8(_mm256_add_epi8(high_, shift), below));
  }

 private:
  /// One load, where GCC would build a constant with three instructions each time.
  D3MAP_WITH_AVX2 static __m256i repeated(char c) {
    return _mm256_castps_si256(_mm256_broadcast_ss(&fourfold[static_cast<unsigned char>(c)]));
  }

  D3MAP_WITH_AVX2 static std::uint64_t bits(__m256i low, __m256i high) {
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(low)) |
           std::uint64_t{static_cast<std::uint32_t>(_mm256_movemask_epi8(high))} << 32;
  }

  __m256i low_;
  __m256i high_;
};

/// Checks a block's tokens all at once. Each block starts at a token, so nothing is carried between them.
D3MAP_WITH_AVX2 const char* match_with_avx2(const NumberPattern& pattern, const char* at) {
  if (pattern.tokens.back() != ')') return match_portably(pattern, at);
  if (*at == ' ') return nullptr;
  for (std::uint64_t opening = pattern.opening, closing = pattern.closing;;) {
    const Block block(at);
    const std::uint64_t space = block.equal(' '), close = block.equal(')');

    // Up to the pattern's last bracket if it is here, else up to the last space.
    const std::uint64_t last_close = _pdep_u64(std::uint64_t{1} << (std::popcount(closing) - 1), close);
    const std::uint64_t last = last_close != 0 ? last_close : space;
    if (last == 0) return nullptr;
    const int size = 64 - std::countl_zero(last);
    const std::uint64_t wanted = ~std::uint64_t{0} >> (64 - size);

    // A shift to the left marks the next byte. Adding a run's first bit to it clears the run and marks its end.
    const std::uint64_t after_space = space << 1 | 1, open = block.equal('('), bracket = open | close;
    const std::uint64_t digit = block.digits(), minus = block.equal('-'), dot = block.equal('.');
    const std::uint64_t first_digit = digit & (after_space | (minus & after_space) << 1);
    const std::uint64_t past_integer = digit + first_digit;
    // Three foldings leave the starts of runs of eight digits or more.
    std::uint64_t long_integer = digit & ~past_integer;
    long_integer &= long_integer >> 1;
    long_integer &= long_integer >> 2;
    long_integer &= long_integer >> 4;
    const std::uint64_t joined_bracket = (bracket & ~after_space) | (bracket << 1 & ~space);
    const std::uint64_t missing_digit = (minus | dot) << 1 & ~digit;
    const std::uint64_t stray_dot = dot & ~past_integer;
    const std::uint64_t leading_zero = (first_digit & block.equal('0')) << 1 & digit;
    const std::uint64_t past_fraction = digit + (digit & dot << 1);
    const std::uint64_t exponent = block.equal('e') & past_fraction & minus >> 1;
    const std::uint64_t sign = (minus & after_space) | exponent << 1;
    const std::uint64_t stray_byte = ~(digit | space | dot | bracket | sign | exponent);
    const std::uint64_t wrong = joined_bracket | missing_digit | stray_dot | leading_zero | long_integer | stray_byte;

    const std::uint64_t tokens = after_space & ~space & wanted;
    const auto count = static_cast<unsigned>(std::popcount(tokens));
    if ((wrong & wanted) != 0 || _pext_u64(open, tokens) != _bzhi_u64(opening, count) ||
        _pext_u64(close, tokens) != _bzhi_u64(closing, count))
      return nullptr;
    at += size;
    if (last_close != 0) return at;
    opening >>= count;
    closing >>= count;
  }
}

#endif

}  // namespace

const char* match_portably(const NumberPattern& pattern, const char* at) {
  for (std::size_t i = 0; i < pattern.tokens.size(); ++i) {
    if (i > 0 && *at != ' ') return nullptr;
    while (i > 0 && *at == ' ') ++at;
    if (pattern.tokens[i] == 'n') {
      const char* const begin = std::exchange(at, skip_plain_number(at));
      if (at == nullptr || at - begin >= 64) return nullptr;
    } else if (*at++ != pattern.tokens[i]) {
      return nullptr;
    }
  }
  return at;
}

PatternMatcher best_pattern_matcher() {
#ifdef D3MAP_WITH_AVX2
  // Before Zen 3, AMD's pdep and pext take hundreds of cycles.
  static const bool usable = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                             !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h") &&
                             std::getenv("D3MAP_PORTABLE") == nullptr;
  if (usable) return match_with_avx2;
#endif
  return match_portably;
}

}  // namespace d3map::format
