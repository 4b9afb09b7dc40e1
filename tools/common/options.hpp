// The options that every tool has, and the start and end of every main().
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "common/command_line.hpp"
#include "d3map/profile.hpp"

namespace d3map::tools {

struct CommonOptions {
  std::vector<std::string> inputs;
  /// Whether the tool cannot run without any.
  bool needs_maps = false;
  /// Whether named files are excluded as found ones are.
  bool force_exclude = false;
  /// Those that the tool has.
  std::vector<std::string> formats;
  std::string format;
  std::string output;
  std::optional<std::size_t> jobs;
  bool quiet = false;
  bool verbose = false;
  std::string color = "auto";
  std::vector<std::string> games;
  std::string catalog;
  bool whole_game = false;
  std::string config;
  std::optional<Profile> profile;

  /// Whether the results, as opposed to the log, get colours.
  bool colored_output() const;
};

/// The first format is the default. A tool without formats gets no --format.
void add_common_options(CommandLine& command_line, CommonOptions& options, const std::vector<std::string>& formats);
/// The usual positional arguments: maps, folders, archives or "-".
void add_map_inputs(CommandLine& command_line, CommonOptions& options);

/// --time and --idle.
struct TimeOptions {
  std::optional<double> seconds;
  bool idle = false;

  void add_to(CommandLine& command_line);
  /// What is wrong with the values, whatever the map.
  std::optional<std::string> complaint() const;
};

/// Parses the arguments, sets up the log and the threads, and gives the exit code of `body`.
int run_tool(CommandLine& command_line, const CommonOptions& options, int argc, char** argv,
             base::FunctionRef<int()> body);

}  // namespace d3map::tools
