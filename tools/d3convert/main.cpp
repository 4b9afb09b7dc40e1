#include "common/log.hpp"
#include "common/output.hpp"
#include "common/workspace.hpp"

namespace d3map::tools {
namespace {

int run(int argc, char** argv) {
  CommandLine command_line("d3convert", "Convert maps", {"d3convert samples/maps/keep.map -o copy.map"});
  CommonOptions options;
  add_map_inputs(command_line, options);
  add_common_options(command_line, options, {});
  return run_tool(command_line, options, argc, argv, [&] {
    const Workspace workspace(options);
    const std::vector<Input> inputs = workspace.inputs();
    if (inputs.size() != 1) return command_line.usage_error("name one map");
    const Result<LoadedMap> loaded = workspace.load(inputs.front());
    if (loaded) return print(map_bytes(loaded->map()), options.output);
    log_error(loaded.error());
    return exit_trouble;
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
