#include "d3convert/job.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/os.hpp"
#include "format/save.hpp"
#include "format/sidecar.hpp"
#include "format/translation.hpp"

namespace d3map::tools {
namespace {

namespace fs = std::filesystem;
using exporting::Output;
using exporting::OutputPart;
using exporting::Target;

Result<std::optional<exporting::SidecarFile>> read_side_file(const Input& map) {
  Input input = map;
  input.file = format::sidecar_path(map.file);
  input.entry = fs::path(map.entry).replace_extension(format::sidecar_extension).generic_string();
  std::error_code ignored;
  if (!base::ends_ignoring_case(map.name, ".map") || !fs::is_regular_file(input.file_on_disk(), ignored))
    return std::optional<exporting::SidecarFile>();
  Result<base::Bytes> bytes = input.read();
  if (bytes) return std::optional(exporting::SidecarFile{input.file.generic_string(), std::move(*bytes)});
  if (map.archive.empty()) return bytes.error();
  return std::optional<exporting::SidecarFile>();
}

/// The target whose extension suits the map as it is.
Target own_target(const Map& map) {
  const format::Notation notation = format::notation_of(map);
  return notation == format::Notation::text   ? Target::doom3
         : notation == format::Notation::mapx ? Target::mapx
                                              : Target::json;
}

/// The target that the file's extension stands for, if any.
std::optional<Target> target_by_extension(const fs::path& file) {
  for (const std::string_view name : exporting::target_names)
    if (const Target target = *exporting::target_named(name); exporting::renamed_for(target, file) == file)
      return target;
  return std::nullopt;
}

/// What is likely to surprise the user about the output's name and the files around it.
std::vector<std::string> cautions(const Job& job, const ConvertOptions& options, const Output& output, Target written,
                                  Profile profile) {
  std::vector<std::string> all;
  std::error_code ignored;
  const std::string extension = base::to_lower(job.file.extension().string());
  if (const std::optional<Target> named = target_by_extension(job.file);
      named && exporting::renamed_for(written, job.file) != job.file)
    all.push_back(fmt::format("this has {}, whatever its name: for that, use --to {}",
                              options.conversion.target ? "the format that --to names" : "the input's format",
                              exporting::target_names.at(static_cast<std::size_t>(*named))));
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

/// Opens its file when the first bytes come, so that a map that fails leaves no empty folder.
class MainFile {
 public:
  explicit MainFile(const Job& job) : job_(job) {}

  void write(std::string_view bytes) {
    if (Result<base::OutputFile>& file = opened()) file->write(bytes);
  }

  Status commit(std::span<const format::FileContent> companions, std::span<const OutputPart> images) {
    Result<base::OutputFile>& file = opened();
    if (!file) return file.error();
    if (const Status flushed = file->flush(); !flushed) return file->reader_left() ? success : flushed;
    // One by one, as there may be more images than a process may have open files.
    for (const OutputPart& image : images) {
      const fs::path path = job_.file.parent_path() / image.path;
      if (Status made = make_folder_for(path); !made) return made;
      if (Status written = base::write_file(path, image.pieces.front()); !written) return written;
    }
    return format::commit_together(std::move(*file), companions);
  }

 private:
  Result<base::OutputFile> open() const {
    if (job_.file.empty()) return base::OutputFile::standard_output();
    if (const Status made = job_.makes_folders ? make_folder_for(job_.file) : success; !made) return made.error();
    return base::OutputFile::create(job_.file);
  }
  Result<base::OutputFile>& opened() { return file_ ? *file_ : file_.emplace(open()); }

  const Job& job_;
  std::optional<Result<base::OutputFile>> file_;
};

/// Writes what `main` has not been given yet, and commits all files.
Status finish_files(const Job& job, const ConvertOptions& options, const Output& output, MainFile& main,
                    std::vector<fs::path>& written) {
  const auto content = [](fs::path path, const std::vector<std::string>& pieces) {
    return format::FileContent{std::move(path), {pieces.begin(), pieces.end()}};
  };
  std::vector<format::FileContent> companions;
  companions.reserve(output.companions.size());
  for (const OutputPart& part : output.companions)
    companions.push_back(content(job.file.parent_path() / part.path, part.pieces));
  if (options.in_place) std::erase_if(companions, has_content);
  if (options.in_place && companions.empty() && has_content(content(job.file, output.pieces))) return success;

  for (const format::FileContent& file : companions) written.push_back(file.path);
  if (!job.file.empty()) written.push_back(job.file);
  for (const OutputPart& image : output.images) written.push_back(job.file.parent_path() / image.path);
  if (options.dry_run) return success;
  for (const std::string& piece : output.pieces) main.write(piece);
  return main.commit(companions, output.images);
}

/// What the files beside the output are named after. Empty if it can have none.
fs::path file_name(const Job& job, const ConvertOptions& options, Target target) {
  // A folder's maps never go to standard output, so a trial without -o is judged as if they had files.
  if (job.file.empty() && options.dry_run && job.input.found)
    return exporting::renamed_for(target, fs::path(job.input.name).filename());
  std::error_code ignored;
  const bool is_device = fs::is_other(job.file, ignored) || job.file.parent_path() == "/dev";
  return is_device ? fs::path() : job.file.filename();
}

Status convert_and_write(const Job& job, const Workspace& workspace, const ConvertOptions& options, JobReport& report) {
  Result<LoadedMap> loaded = workspace.load(job.input);
  if (!loaded) return loaded.error();
  report.details = std::move(loaded->details);
  const auto sidecar = read_side_file(job.input);
  if (!sidecar) return sidecar.error();
  const Target target = options.conversion.target.value_or(own_target(loaded->map()));
  // The output is held back only where it may turn out not to be written.
  MainFile main(job);
  exporting::Sink sink;
  if (!options.in_place && !options.strict) sink = [&](std::string_view piece) { main.write(piece); };
  if (!options.in_place && options.dry_run) sink = [](std::string_view /*piece*/) {};
  Result<exporting::Converted> converted =
      exporting::convert(std::move(loaded->map()), *loaded->game, *sidecar, options.conversion,
                         file_name(job, options, target), std::move(sink));
  if (!converted) return converted.error();
  report.remarks = std::move(converted->remarks);
  if (options.strict && report.has_losses()) {
    report.exit_code = exit_findings;
    return Error{.message = "not converted: --strict allows no loss", .path = job.input.name};
  }
  for (std::string& caution : cautions(job, options, converted->output, target, loaded->game->profile()))
    report.remarks.push_back(
        {exporting::Weight::note, {.message = std::move(caution), .path = job.file.generic_string()}});
  return finish_files(job, options, converted->output, main, report.files);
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
