#include "common/output.hpp"

#include "common/command_line.hpp"
#include "common/log.hpp"

namespace d3map::tools {

Result<base::OutputFile> open_output(const std::string& path) {
  if (path.empty() || path == "-") return base::OutputFile::standard_output();
  return base::OutputFile::create(path);
}

int finish(base::OutputFile& output, int exit_code) {
  const Status committed = output.commit();
  if (committed || output.reader_left()) return exit_code;
  log_error(committed.error());
  return exit_trouble;
}

int print(std::string_view text, const std::string& path) {
  Result<base::OutputFile> output = open_output(path);
  if (!output) {
    log_error(output.error());
    return exit_trouble;
  }
  output->write(text);
  return finish(*output, exit_ok);
}

}  // namespace d3map::tools
