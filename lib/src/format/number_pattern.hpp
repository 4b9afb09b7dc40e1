// The fast path of the reader: nearly all of a map is lists of numbers in the layout that editors write.
#pragma once

#include <cstdint>
#include <string_view>

namespace d3map::format {

struct NumberPattern {
  /// Brackets, and `n` for each number. It ends in a bracket.
  std::string_view tokens;
  /// For errors: "in a face's plane".
  std::string_view context;

  /// Bit i is set if token i is `(`, or `)`.
  std::uint64_t opening = bits_of('(');
  std::uint64_t closing = bits_of(')');

 private:
  constexpr std::uint64_t bits_of(char token) const {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) bits |= std::uint64_t{tokens[i] == token} << i;
    return bits;
  }
};

/// Gives the end of the pattern if its tokens stand at `at` with only spaces between them, and each number is a plain
/// decimal: -?(0|[1-9][0-9]{0,6})(\.[0-9]+(e-[0-9]+)?)?, of fewer than 64 characters. Else it gives null, and the
/// lexer must look at each token. It may read 64 bytes past the text's terminating zero.
using PatternMatcher = const char* (*)(const NumberPattern& pattern, const char* at);

const char* match_portably(const NumberPattern& pattern, const char* at);

/// The fastest one that this processor can run. D3MAP_PORTABLE=1 in the environment forces the portable one.
PatternMatcher best_pattern_matcher();

}  // namespace d3map::format
