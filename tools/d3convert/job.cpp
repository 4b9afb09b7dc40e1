#include "d3convert/job.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/os.hpp"
#include "format/save.hpp"
#include "format/sidecar.hpp"

namespace d3map::tools {
namespace {

namespace fs = std::filesystem;
using exporting::Output;
using exporting::OutputPart;

Result<std::optional<exporting::SidecarFile>> read_side_file(const Input& map) {
  Input input = map;
  input.file = format::sidecar_path(map.file);
  input.entry = format::sidecar_path(map.entry).generic_string();
  std::error_code ignored;
  if (!base::ends_ignoring_case(map.name, ".map") || !fs::is_regular_file(input.file_on_disk(), ignored))
    return std::optional<exporting::SidecarFile>();
  Result<base::Bytes> bytes = input.read();
  if (bytes) return std::optional(exporting::SidecarFile{input.file.generic_string(), std::move(*bytes)});
  if (map.archive.empty()) return bytes.error();
  return std::optional<exporting::SidecarFile>();
}

/// What is likely to surprise the user about the files around the output.
std::vector<std::string> cautions(const Job& job, const ConvertOptions& options, const Output& output,
                                  Profile profile) {
  std::vector<std::string> all;
  std::error_code ignored;
  const std::string extension = base::to_lower(job.file.extension().string());
  const std::optional<exporting::Target> named =
      exporting::target_named(std::string_view(extension).substr(extension.empty() ? 0 : 1));
  if (!options.conversion.target && named && !base::ends_ignoring_case(job.input.name, extension) &&
      !job.input.file.empty())
    all.push_back(fmt::format("this has the input's format, whatever its name: add --to {}", extension.substr(1)));
  if (extension == ".map" && output.companions.empty() && !options.in_place &&
      fs::exists(format::sidecar_path(job.file), ignored))
    all.emplace_back("the .darkradiant file beside it was there before, and may give it the wrong layers");
  if (profile == Profile::bfg && (extension == ".json" || extension == ".gltf" || extension == ".glb") &&
      fs::exists(fs::path(job.file).replace_extension(".map"), ignored))
    all.emplace_back("RBDOOM loads a file of this name in place of the .map beside it");
  return all;
}

Status make_folder_for(const fs::path& file) {
  std::error_code error;
  if (file.has_parent_path()) fs::create_directories(file.parent_path(), error);
  if (!error) return success;
  return Error{.message = "cannot make the folder: " + error.message(), .path = file.parent_path().generic_string()};
}

/// So that a file that needs no change keeps its time stamp.
bool has_content(const format::FileContent& file) {
  const Result<base::Bytes> bytes = base::read_file(file.path);
  std::string_view rest = bytes ? bytes->view() : std::string_view();
  for (const std::string_view piece : file.pieces) {
    if (!rest.starts_with(piece)) return false;
    rest.remove_prefix(piece.size());
  }
  return bytes && rest.empty();
}

Status write_stream(const Output& output) {
  base::OutputFile stream = base::OutputFile::standard_output();
  for (const std::string& piece : output.pieces) stream.write(piece);
  const Status committed = stream.commit();
  return stream.reader_left() ? success : committed;
}

Status write(const Job& job, const ConvertOptions& options, const Output& output, std::vector<fs::path>& written) {
  const auto content = [](fs::path path, const std::vector<std::string>& pieces) {
    return format::FileContent{std::move(path), {pieces.begin(), pieces.end()}};
  };
  std::vector<format::FileContent> images, files;
  for (const OutputPart& part : output.images)
    images.push_back(content(job.file.parent_path() / part.path, part.pieces));
  for (const OutputPart& part : output.companions)
    files.push_back(content(job.file.parent_path() / part.path, part.pieces));
  files.push_back(content(job.file, output.pieces));
  if (options.in_place) std::erase_if(files, has_content);
  for (const format::FileContent& file : files) written.push_back(file.path);
  for (const format::FileContent& image : images) written.push_back(image.path);
  if (options.dry_run) return success;

  if (Status made = job.makes_folders ? make_folder_for(job.file) : success; !made) return made;
  // One by one, as there may be more images than a process may have open files.
  for (const format::FileContent& image : images)
    for (const Status& step : {make_folder_for(image.path), format::write_files({&image, 1})})
      if (!step) return step;
  return format::write_files(files);
}

Status convert_and_write(const Job& job, const Workspace& workspace, const ConvertOptions& options, JobReport& report) {
  Result<LoadedMap> loaded = workspace.load(job.input);
  if (!loaded) return loaded.error();
  report.details = std::move(loaded->details);
  const auto sidecar = read_side_file(job.input);
  if (!sidecar) return sidecar.error();
  // A device or a pipe has no files beside it.
  std::error_code ignored;
  const bool is_stream = fs::is_other(job.file, ignored) || job.file.parent_path() == "/dev";
  Result<exporting::Converted> converted =
      exporting::convert(std::move(loaded->map()), *loaded->game, *sidecar, options.conversion,
                         is_stream ? fs::path() : job.file.filename());
  if (!converted) return converted.error();
  report.remarks = std::move(converted->remarks);
  if (options.strict && report.has_losses()) {
    report.exit_code = exit_findings;
    return Error{.message = "not converted: --strict allows no loss", .path = job.input.name};
  }
  if (job.file.empty()) return options.dry_run ? success : write_stream(converted->output);
  for (std::string& caution : cautions(job, options, converted->output, loaded->game->profile()))
    report.remarks.push_back(
        {exporting::Weight::note, {.message = std::move(caution), .path = job.file.generic_string()}});
  return write(job, options, converted->output, report.files);
}

}  // namespace

bool JobReport::has_losses() const {
  return std::ranges::any_of(remarks,
                             [](const exporting::Remark& remark) { return remark.weight == exporting::Weight::loss; });
}

JobReport run_job(const Job& job, const Workspace& workspace, const ConvertOptions& options) {
  JobReport report;
  if (const Status done = convert_and_write(job, workspace, options, report); !done) {
    report.error = done.error();
    report.files.clear();
    if (report.exit_code == exit_ok) report.exit_code = exit_trouble;
  }
  return report;
}

}  // namespace d3map::tools
