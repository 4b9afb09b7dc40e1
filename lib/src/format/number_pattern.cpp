#include "format/number_pattern.hpp"

#include "base/text.hpp"

namespace d3map::format {
namespace {

using base::is_digit;

/// -?(0|[1-9][0-9]{0,8})(\.[0-9]+(e-[0-9]+)?)?
const char* skip_plain_number(const char* at) {
  if (*at == '-') ++at;
  const char* const digits = at;
  while (is_digit(*at)) ++at;
  if (at == digits || at - digits > 9 || (*digits == '0' && at - digits > 1)) return nullptr;
  if (*at != '.') return at;
  if (!is_digit(*++at)) return nullptr;
  while (is_digit(*at)) ++at;
  if (at[0] != 'e' || at[1] != '-' || !is_digit(at[2])) return at;
  for (at += 2; is_digit(*at);) ++at;
  return at;
}

}  // namespace

const char* match_plainly_written(const NumberPattern& pattern, const char* at) {
  for (std::size_t i = 0; i < pattern.tokens.size(); ++i) {
    if (i > 0 && *at++ != ' ') return nullptr;
    if (pattern.tokens[i] == 'n') {
      at = skip_plain_number(at);
      if (at == nullptr) return nullptr;
    } else if (*at++ != pattern.tokens[i]) {
      return nullptr;
    }
  }
  return at;
}

}  // namespace d3map::format
