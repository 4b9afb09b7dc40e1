#include "common/log.hpp"

#include <fmt/format.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>

#include "base/encoding.hpp"
#include "base/escape.hpp"
#include "base/program.hpp"
#include "common/command_line.hpp"

namespace d3map::tools {
namespace {

/// spdlog's own sinks would write other bytes on Windows, and in the console's code page.
class ErrorStreamSink : public spdlog::sinks::base_sink<std::mutex> {
 public:
  std::atomic<bool> colored = false;

 private:
  void sink_it_(const spdlog::details::log_msg& message) override {
    const std::string_view text(message.payload.data(), message.payload.size());
    base::write_to_standard_error(colored ? fmt::format("{}{}\x1b[m\n", color_of(message.level), text)
                                          : fmt::format("{}\n", text));
  }
  void flush_() override {}

  static std::string_view color_of(spdlog::level::level_enum level) {
    switch (level) {
      case spdlog::level::err: return "\x1b[31m\x1b[1m";
      case spdlog::level::warn: return "\x1b[33m\x1b[1m";
      case spdlog::level::debug: return "\x1b[2m";
      default: return "\x1b[m";
    }
  }
};

struct Log {
  std::shared_ptr<ErrorStreamSink> sink = std::make_shared<ErrorStreamSink>();
  spdlog::logger logger{"d3map", sink};
  std::atomic<bool> progress_shown = false;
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
  log().sink->colored = color;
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
  if (!log().logger.should_log(spdlog::level::info) || !base::enable_colors(base::Stream::error)) return;
  base::write_to_standard_error(fmt::format("\r{} of {} maps", done, total));
  log().progress_shown = true;
}

void clear_progress() {
  if (log().progress_shown.exchange(false)) base::write_to_standard_error("\r\x1b[K");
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
