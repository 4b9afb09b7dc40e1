#include "d3convert/destinations.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"

namespace d3map::tools {
namespace {

namespace fs = std::filesystem;

/// The same for every spelling of a path, through any symbolic links.
std::string identity(const fs::path& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  return base::name_key(error ? path.lexically_normal() : resolved);
}

fs::path mirrored_name(const MapSource& input, bool only_argument, const std::optional<Target>& target) {
  const bool whole_archive = only_argument && input.found && !input.archive.empty();
  const fs::path name = whole_archive ? fs::path(input.entry) : input.relative;
  return target ? convert::renamed_for(*target, name) : name;
}

std::optional<std::string> why_not_in_place(const MapSource& input, const std::optional<Target>& target) {
  if (!input.archive.empty()) return "a map in a pk4 cannot be replaced: use -o";
  if (input.file.empty()) return "standard input cannot be replaced: use -o";
  if (target && convert::renamed_for(*target, input.file) != input.file)
    return "the result needs another extension, so it cannot replace this file: use -o";
  return std::nullopt;
}

void refuse_clashes(const Workspace& workspace, const convert::WriteOptions& options, Destinations& plan) {
  const std::vector<MapSource>& inputs = workspace.sources;
  const std::optional<Target>& target = options.conversion.target;

  std::map<std::string, const MapSource*> written;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (plan.files[i].empty()) continue;
    const fs::path& file = plan.files[i];
    const auto refuse = [&](std::string message) {
      plan.refusals.push_back({.message = std::move(message), .path = base::path_text(plan.files[i])});
    };
    if (const std::string extension = base::to_lower(base::path_text(file.extension()));
        (target == Target::gltf && extension == ".bin") || (target == Target::obj && extension == ".mtl")) {
      refuse("a file that goes with the mesh needs this name; choose another extension");
    } else if (const auto [first, added] = written.emplace(identity(file), &inputs[i]); !added) {
      refuse(fmt::format("both {} and {} would be written to this file", first->second->name, inputs[i].name));
    } else if (const Status allowed = workspace.project.check_output(file, Project::Output::map);
               !allowed && !options.in_place) {
      refuse(allowed.error().message + "; only --in-place does that");
    }
  }
}

}  // namespace

Result<Destinations> plan_destinations(const Workspace& workspace, const convert::WriteOptions& options) {
  const std::vector<MapSource>& inputs = workspace.sources;
  const CommonOptions& common = workspace.options;
  const std::optional<Target>& target = options.conversion.target;
  const bool several = inputs.size() > 1, to_stream = common.output.empty() || common.output == "-";

  if (options.in_place && !common.output.empty() &&
      (several || inputs.empty() || identity(common.output) != identity(inputs[0].file)))
    return Error{.message = "--in-place and -o exclude each other"};
  if (!options.in_place && !options.dry_run && to_stream) {
    if (several) return Error{.message = "several maps need -o FOLDER or --in-place"};
    if (target == Target::glb && base::is_terminal(base::Stream::output))
      return Error{.message = "glb is binary: name a file with -o, or redirect the output"};
  }

  Destinations plan{std::vector<fs::path>(inputs.size())};
  std::error_code ignored;
  // A folder or pk4 may hold one map today and two tomorrow, so it is a batch unless -o looks like a file.
  const bool searched =
      !inputs.empty() && inputs[0].found && (inputs[0].archive.empty() || !fs::path(common.output).has_extension());
  plan.mirrored =
      !to_stream && !options.in_place &&
      (several || searched || !fs::path(common.output).has_filename() || fs::is_directory(common.output, ignored));
  if (plan.mirrored && fs::exists(common.output, ignored) && !fs::is_directory(common.output, ignored))
    plan.refusals.push_back({.message = "this is a file, and a batch needs a folder", .path = common.output});

  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const MapSource& input = inputs[i];
    if (input.error) {
      // Only an entry that leads out of its pk4 fails with its name known.
      if (!input.entry.empty()) plan.refusals.push_back(*input.error);
    } else if (options.in_place) {
      plan.files[i] = input.file;
      if (std::optional<std::string> reason = why_not_in_place(input, target))
        plan.refusals.push_back({.message = std::move(*reason), .path = input.name});
    } else if (plan.mirrored && input.file.empty()) {
      plan.refusals.push_back({.message = "standard input has no name to take in a folder", .path = input.name});
    } else if (plan.mirrored) {
      plan.files[i] = common.output / mirrored_name(input, common.inputs.size() == 1, target);
    } else if (!to_stream) {
      plan.files[i] = common.output;
    }
  }
  refuse_clashes(workspace, options, plan);
  return plan;
}

}  // namespace d3map::tools
