// Other programs, and the surroundings of this one. Like base/os.hpp, it has an implementation for each system.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "d3map/result.hpp"

namespace d3map::base {

struct ProgramRun {
  /// -1 if a signal ended it.
  int exit_code = -1;
  std::string output;
};

/// Looks for the program on the PATH and waits for its end. No shell sees the arguments. It gets no input, and shares
/// our standard error. Any thread may call this.
Result<ProgramRun> run_program(const std::string& program, const std::vector<std::string>& arguments);

/// The file that this process was started from.
Result<std::filesystem::path> own_program();

/// The names of all environment variables.
std::vector<std::string> environment_names();

}  // namespace d3map::base
