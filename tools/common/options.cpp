#include "common/options.hpp"

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <new>

#include "base/os.hpp"
#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "base/program.hpp"
#include "base/text.hpp"
#include "common/heap.hpp"
#include "common/log.hpp"

namespace d3map::tools {
namespace {

bool wants_color(const CommonOptions& options, base::Stream stream) {
  if (options.color == "never") return false;
  const bool shows_colors = base::enable_colors(stream);
  if (options.color == "always") return true;
  const char *const no_color = std::getenv("NO_COLOR"), *const terminal = std::getenv("TERM");
  return (no_color == nullptr || *no_color == '\0') && (terminal == nullptr || std::string_view(terminal) != "dumb") &&
         shows_colors;
}

void warn_of_misleading_extension(const CommandLine& command_line, const CommonOptions& options) {
  const std::string extension = base::to_lower(base::path_text(std::filesystem::path(options.output).extension()));
  for (const std::string& format : options.formats)
    if (extension == '.' + format && format != options.format && !command_line.given("--format"))
      log_warning({"this holds " + options.format + ", whatever its name: use --format " + format, options.output});
}

}  // namespace

bool CommonOptions::colored_output() const {
  return output.empty() || output == "-" ? wants_color(*this, base::Stream::output) : color == "always";
}

void add_map_inputs(CommandLine& command_line, CommonOptions& options) {
  options.needs_maps = true;
  command_line.positionals("MAPS", options.inputs, "Maps, folders, .pk4 archives, or - for standard input");
}

void add_common_options(CommandLine& command_line, CommonOptions& options, const std::vector<std::string>& formats) {
  command_line.group("Output");
  if (!formats.empty()) {
    options.formats = formats;
    options.format = formats.front();
    command_line.choice("--format", options.format, formats, "How to write the results");
  }
  command_line.option("-o,--output", "PATH", options.output, "Write here instead of to standard output");
  command_line.choice("--color", options.color, {"auto", "always", "never"}, "When to use colours");
  command_line.flag("-q,--quiet", options.quiet, "Log errors only");
  command_line.flag("-v,--verbose", options.verbose, "Also log what was detected and from what");
  command_line.option("-j,--jobs", "N", options.jobs, "Use at most N threads (default: one per core)");

  command_line.group("Game");
  const auto read_profile = [&options](const std::string& name) -> std::optional<std::string> {
    options.profile = profile_named(name);
    if (options.profile) return std::nullopt;
    return "needs one of doom3|darkmod|bfg|quake4|prey";
  };
  command_line.option("--profile", "doom3|darkmod|bfg|quake4|prey", read_profile,
                      "Whose rules apply (default: detected)");
  command_line.option("--game", "DIR", options.games,
                      "A game folder or pk4; repeatable, and the later one has priority");
  command_line.flag("--whole-game", options.whole_game, "Count the game, or without one the mission, as complete");
  command_line.option("--catalog", "FILE", options.catalog, "A catalog from d3index, standing in for the game");
  command_line.option("--config", "FILE", options.config, "Settings (default: the nearest d3map.toml above the map)");
}

void TimeOptions::add_to(CommandLine& command_line) {
  command_line.group("Motion (default: all is where the map puts it)");
  command_line.option("--time", "SECONDS", seconds, "Place movers as they are this long after all were triggered");
  command_line.flag("--idle", idle, "With --time: trigger nothing, so only what moves by itself moves");
}

std::optional<std::string> TimeOptions::complaint() const {
  if (seconds && !(*seconds >= 0 && *seconds <= 1e9)) return "--time must be from 0 to 1000000000 seconds";
  if (idle && !seconds) return "--idle needs --time";
  return std::nullopt;
}

static int parse_and_run(CommandLine& command_line, const CommonOptions& options, int argc, char** argv,
                         base::FunctionRef<int()> body) {
  tune_heap();
  base::report_write_failures_as_errors();
  base::honour_interrupt_guards();
  if (const std::optional<int> done = command_line.parse(argc, argv)) return *done;
  set_up_log(options.quiet     ? Verbosity::quiet
             : options.verbose ? Verbosity::verbose
                               : Verbosity::normal,
             wants_color(options, base::Stream::error));
  if (options.needs_maps && options.inputs.empty())
    return command_line.usage_error("name at least one map or folder, or - for standard input");
  int exit_code = exit_trouble;
  try {
    base::with_threads(options.jobs.value_or(0), [&] { exit_code = body(); });
    if (exit_code != exit_trouble) warn_of_misleading_extension(command_line, options);
  } catch (const std::bad_alloc&) {
    log_error(command_line.name() + ": out of memory");
  } catch (const std::exception& error) {
    log_error(command_line.name() + ": " + error.what());
  }
  return exit_code;
}

int run_tool(CommandLine& command_line, const CommonOptions& options, int argc, char** argv,
             base::FunctionRef<int()> body) {
  const int exit_code = parse_and_run(command_line, options, argc, argv, body);
  if ((exit_code != exit_ok || options.output.empty()) && base::was_started_from_desktop()) {
    if (options.needs_maps && options.inputs.empty())
      log_note("Drop a map or a folder on " + command_line.name() + ".exe, or run it in a terminal.");
    log_note("Press Enter to close this window.");
    base::wait_for_enter();
  }
  return exit_code;
}

}  // namespace d3map::tools
