// The fast path of the reader: nearly all of a map is lists of numbers in the layout that editors write.
#pragma once

#include <string_view>

namespace d3map::format {

struct NumberPattern {
  /// Brackets, and `n` for each number.
  std::string_view tokens;
  /// For errors: "in a face's plane".
  std::string_view context;
};

/// The end of the pattern if its tokens stand at `at` with one space between them, and its numbers are decimals that
/// every engine reads. Else null, and the lexer must look at each token.
const char* match_plainly_written(const NumberPattern& pattern, const char* at);

}  // namespace d3map::format
