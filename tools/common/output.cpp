#include "common/output.hpp"

#include "base/text.hpp"
#include "common/command_line.hpp"
#include "common/inputs.hpp"
#include "common/log.hpp"
#include "format/sidecar.hpp"

namespace d3map::tools {

Result<base::OutputFile> open_output(const std::string& path) {
  if (path.empty() || path == "-") return base::OutputFile::standard_output();
  // Such as the first map of `-o maps/*.map`, where the output's own name was forgotten.
  if (std::error_code ignored;
      std::filesystem::is_regular_file(path, ignored) &&
      (is_map_name(path) || assets::is_archive_path(path) || base::ends_ignoring_case(path, format::sidecar_extension)))
    return Error{.message = "the output would replace an input or another map, side file or pk4", .path = path};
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
