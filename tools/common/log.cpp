#include "common/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <memory>

#include "base/encoding.hpp"
#include "base/escape.hpp"
#include "common/command_line.hpp"

namespace d3map::tools {
namespace {

struct Log {
  std::shared_ptr<spdlog::sinks::stderr_color_sink_mt> sink =
      std::make_shared<spdlog::sinks::stderr_color_sink_mt>(spdlog::color_mode::never);
  spdlog::logger logger{"d3map", sink};
  std::atomic<bool> progress_shown = false;

  Log() {
    logger.set_pattern("%^%v%$");
    sink->set_color(spdlog::level::debug, sink->dark);
    sink->set_color(spdlog::level::info, sink->reset);
  }
};

Log& log() {
  static Log instance;
  return instance;
}

void write(spdlog::level::level_enum level, std::string_view message, std::string_view excerpt = {}) {
  if (!log().logger.should_log(level)) return;
  clear_progress();
  std::string text = base::escape_for_terminal(message);
  if (!excerpt.empty()) text.append("\n").append(excerpt.substr(0, excerpt.size() - 1));
  log().logger.log(level, spdlog::string_view_t(text));
}

}  // namespace

void set_up_log(Verbosity verbosity, bool color) {
  log().sink->set_color_mode(color ? spdlog::color_mode::always : spdlog::color_mode::never);
  log().logger.set_level(verbosity == Verbosity::quiet    ? spdlog::level::err
                         : verbosity == Verbosity::normal ? spdlog::level::info
                                                          : spdlog::level::debug);
}

void log_error(const Error& error) { write(spdlog::level::err, to_string(error), excerpt_lines(error)); }
void log_error(std::string_view message) { write(spdlog::level::err, message); }
int trouble(const Error& error) {
  log_error(error);
  return exit_trouble;
}

int finish(base::OutputFile& output, int exit_code) {
  const Status committed = output.commit();
  return committed || output.reader_left() ? exit_code : trouble(committed.error());
}

void log_note(std::string_view message) { write(spdlog::level::info, message); }
void log_detail(std::string_view message) { write(spdlog::level::debug, message); }

void log_warning(const Error& warning) {
  Error labelled = warning;
  labelled.message = "warning: " + warning.message;
  write(spdlog::level::warn, to_string(labelled));
}

void show_progress(std::size_t done, std::size_t total) {
  if (!log().logger.should_log(spdlog::level::info) || !base::is_terminal(base::Stream::error)) return;
  std::fprintf(stderr, "\r%zu of %zu maps", done, total);
  log().progress_shown = true;
}

void clear_progress() {
  if (log().progress_shown.exchange(false)) std::fputs("\r\x1b[K", stderr);
}

std::string excerpt_lines(const Error& error, std::string_view indent) {
  if (error.excerpt.empty()) return {};
  std::string line = error.excerpt;
  std::replace(line.begin(), line.end(), '\t', ' ');
  const std::size_t caret = base::count_characters(base::escape_for_terminal(line.substr(0, error.excerpt_offset)));
  return std::string(indent) + base::escape_for_terminal(line) + '\n' + std::string(indent) + std::string(caret, ' ') +
         "^\n";
}

}  // namespace d3map::tools
