// Messages for standard error, through spdlog. Text is escaped here, so it may come from a map.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/os.hpp"

namespace d3map::tools {

enum class Verbosity { quiet, normal, verbose };

void set_up_log(Verbosity verbosity, bool color);

/// Always shown: `path:line:column: message`, then the offending line.
void log_error(const Error& error);
void log_error(std::string_view message);
/// Logs the error, and gives exit_trouble.
int trouble(const Error& error);
/// Hidden by -q.
void log_warning(const Error& warning);
void log_note(std::string_view message);
/// Shown with -v.
void log_detail(std::string_view message);

/// A "3 of 40" line that the next message replaces. Only on a terminal.
void show_progress(std::size_t done, std::size_t total);
void clear_progress();

/// Commits the output and gives `exit_code`, or reports why it could not be written and gives exit_trouble.
/// A reader that has gone away, as `head` does, is no trouble.
int finish(base::OutputFile& output, int exit_code);

/// The error's line, with a caret under its column on a second line; empty if it has none.
std::string excerpt_lines(const Error& error, std::string_view indent = "    ");

}  // namespace d3map::tools
