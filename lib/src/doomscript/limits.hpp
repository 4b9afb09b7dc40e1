// The limits of one compilation, as docs/limits.md states them.
#pragma once

#include <cstddef>

namespace d3map::doomscript {

/// A file counts each time that it is included. Text that macros make counts too.
inline constexpr std::size_t max_text_bytes = std::size_t{32} << 20;
inline constexpr std::size_t max_includes = 10'000;
inline constexpr std::size_t max_include_depth = 64;
inline constexpr std::size_t max_tokens_of_one_macro = 50'000;
inline constexpr std::size_t max_tokens_of_all_macros = 2'000'000;
/// The games have the same limit.
inline constexpr std::size_t max_macro_parameters = 128;
/// Of statements, brackets, namespaces, macro arguments and inheritance.
inline constexpr std::size_t max_nesting = 200;
inline constexpr std::size_t max_errors = 100;
inline constexpr std::size_t max_warnings = 1'000;

}  // namespace d3map::doomscript
