#pragma once

#include <string>
#include <string_view>

#include "base/os.hpp"

namespace d3map::tools {

/// Standard output for an empty path or "-"; else a file that appears only when finish() succeeds.
Result<base::OutputFile> open_output(const std::string& path);

/// Commits the output and gives `exit_code`, or reports why it could not be written and gives exit_trouble.
/// A reader that has gone away, as `head` does, is no trouble.
int finish(base::OutputFile& output, int exit_code);

/// Writes a whole text to the path as open_output() takes it, and gives the exit code.
int print(std::string_view text, const std::string& path = {});

}  // namespace d3map::tools
