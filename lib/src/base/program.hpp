// What a program's main() needs from the operating system, besides base/os.hpp.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/os.hpp"

namespace d3map::base {

/// Without the program's name, and in UTF-8 on Windows, where `argv` holds only what fits the code page.
std::vector<std::string> program_arguments(int argc, char** argv);
/// On Windows, where names ignore case, a typed path in the case that it has on the disk, so that it matches what a
/// baseline or a configuration holds. Elsewhere the argument itself.
std::string true_spelling(const std::string& argument);
/// The same, and on Windows, whose shells leave it to the program, the files that `*` and `?` match, sorted.
/// Without a match, the argument itself.
std::vector<std::string> expand_wildcards(const std::string& argument);

/// Whether the stream is a terminal that now understands ANSI sequences.
bool enable_colors(Stream stream);
/// Unbuffered. A failure is ignored, as there is nowhere to report it.
void write_to_standard_error(std::string_view text);

/// By a double click, or by dropping files on the program, so that its window closes when it ends. Only on Windows.
bool was_started_from_desktop();
/// These two are for such a program.
Status open_in_browser(const std::filesystem::path& page);
void wait_for_enter();

}  // namespace d3map::base
