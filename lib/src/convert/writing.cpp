#include "convert/writing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/file_change.hpp"
#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/profile_facts.hpp"
#include "format/save.hpp"
#include "format/sidecar.hpp"
#include "format/translation.hpp"
#include "level/project_state.hpp"

namespace d3map::convert {
namespace {

namespace fs = std::filesystem;

/// The target whose extension suits the map as it is.
Target own_target(const Map& map) {
  const format::Notation notation = format::notation_of(map);
  return notation == format::Notation::text   ? Target::doom3
         : notation == format::Notation::mapx ? Target::mapx
                                              : Target::json;
}

/// The target that the file's extension stands for, if any.
std::optional<Target> target_by_extension(const fs::path& file) {
  for (const std::string_view name : target_names)
    if (const Target target = *target_named(name); renamed_for(target, file) == file) return target;
  return std::nullopt;
}

/// What is likely to surprise the user about the output's name and the files around it.
std::vector<std::string> cautions(const fs::path& file, const WriteOptions& options, const format::Output& output,
                                  Target written, Profile profile) {
  std::vector<std::string> all;
  std::error_code ignored;
  const std::string extension = base::to_lower(base::path_text(file.extension()));
  if (const std::optional<Target> named = target_by_extension(file); named && renamed_for(written, file) != file)
    all.push_back(fmt::format("this has {}, whatever its name: for that, use --to {}",
                              options.conversion.target ? "the format that --to names" : "the input's format",
                              target_names.at(static_cast<std::size_t>(*named))));
  if (extension == ".map" && output.companions.empty() && !options.in_place &&
      fs::exists(format::sidecar_path(file), ignored))
    all.emplace_back("the .darkradiant file beside it was there before, and may give it the wrong layers");
  if (facts::prefers_json_and_gltf_maps(profile) &&
      (extension == ".json" || extension == ".gltf" || extension == ".glb") &&
      fs::exists(fs::path(file).replace_extension(".map"), ignored))
    all.emplace_back("RBDOOM loads a file of this name in place of the .map beside it");
  return all;
}

Status make_folder_for(const fs::path& file) {
  std::error_code error;
  if (file.has_parent_path()) fs::create_directories(file.parent_path(), error);
  if (!error) return success;
  return Error{.message = "cannot make the folder: " + error.message(), .path = base::path_text(file.parent_path())};
}

std::string joined(const std::vector<std::string>& pieces) {
  std::string whole;
  for (const std::string& piece : pieces) whole += piece;
  return whole;
}

Status write_image(const fs::path& path, const format::OutputPart& image) {
  const auto is_there = [&] { return image.keeps_existing && base::id_of_file(path).has_value(); };
  if (is_there()) return success;
  if (Status made = make_folder_for(path); !made) return made;
  const Status written = base::write_file(path, image.pieces.front());
  // Another map of the batch may have been writing the same image.
  return is_there() ? Status(success) : written;
}

/// The conversion, with the folder of shared images as the output must name it.
Result<Conversion> conversion_into(const fs::path& file, const WriteOptions& options) {
  Conversion conversion = options.conversion;
  if (options.texture_folder.empty()) return conversion;
  std::error_code ignored;
  const auto resolved = [&](const fs::path& path) {
    return fs::weakly_canonical(fs::absolute(path / ".", ignored), ignored);
  };
  conversion.texture_folder = resolved(options.texture_folder).lexically_relative(resolved(file.parent_path()));
  if (!conversion.texture_folder.empty()) return conversion;
  return Error{"the folder of the images must be on the drive of the output", base::path_text(options.texture_folder)};
}

/// So that a file that needs no change keeps its time stamp.
bool has_content(const fs::path& file, const std::vector<std::string>& pieces) {
  const Result<base::Bytes> bytes = base::read_file(file);
  std::string_view rest = bytes ? bytes->view() : std::string_view();
  for (const std::string_view piece : pieces) {
    if (!rest.starts_with(piece)) return false;
    rest.remove_prefix(piece.size());
  }
  return bytes && rest.empty();
}

/// What a conversion in place has read, and may therefore replace.
struct Originals {
  std::optional<base::Digest> map;
  std::optional<base::Digest> side_file;
};

struct Companion {
  fs::path path;
  const std::vector<std::string>* pieces;
};

/// Opens its file when the first bytes come, so that a map that fails leaves no empty folder.
class MainFile {
 public:
  MainFile(const fs::path& path, bool makes_folders) : path_(path), makes_folders_(makes_folders) {}

  void write(std::string_view bytes) {
    if (Result<base::OutputFile>& file = opened()) file->write(bytes);
  }

  /// Gives warnings.
  Result<std::vector<Error>> commit(std::span<const Companion> companions, std::span<const format::OutputPart> images,
                                    const Originals& originals) {
    Result<base::OutputFile>& file = opened();
    if (!file) return file.error();
    if (const Status flushed = file->flush(); !flushed) {
      if (file->reader_left()) return std::vector<Error>();
      return flushed.error();
    }
    // One by one, as there may be more images than a process may have open files.
    for (const format::OutputPart& image : images) {
      if (const Status written = write_image(path_.parent_path() / image.path, image); !written) return written.error();
    }
    base::FileChange change;
    for (const Companion& each : companions)
      if (const Status added = change.write(each.path, joined(*each.pieces), originals.side_file); !added)
        return added.error();
    change.add_last(std::move(*file), path_, originals.map);
    return std::move(change).commit();
  }

 private:
  Result<base::OutputFile> open() const {
    if (path_.empty()) return base::OutputFile::standard_output();
    if (const Status made = makes_folders_ ? make_folder_for(path_) : success; !made) return made.error();
    return base::OutputFile::create(path_);
  }
  Result<base::OutputFile>& opened() { return file_ ? *file_ : file_.emplace(open()); }

  const fs::path& path_;
  bool makes_folders_;
  std::optional<Result<base::OutputFile>> file_;
};

/// Writes what `main` has not been given yet, and commits all files.
Status finish_files(const fs::path& file, const WriteOptions& options, const format::Output& output,
                    const Originals& originals, MainFile& main, ConvertReport& report) {
  if (originals.side_file && output.companions.empty())
    return Error{
        "the side file cannot follow this conversion, as it is damaged or does not fit the map: restore it, "
        "save the map in DarkRadiant, or delete it",
        base::path_text(format::sidecar_path(file))};
  std::vector<Companion> companions;
  for (const format::OutputPart& part : output.companions) {
    const bool is_side_file = part.path.extension() == format::sidecar_extension;
    fs::path path = is_side_file ? format::sidecar_path(file) : file.parent_path() / part.path;
    if (!options.in_place || !has_content(path, part.pieces)) companions.push_back({std::move(path), &part.pieces});
  }
  if (options.in_place && companions.empty() && has_content(file, output.pieces)) return success;

  for (const Companion& each : companions) report.files.push_back(each.path);
  if (!file.empty()) report.files.push_back(file);
  for (const format::OutputPart& image : output.images)
    report.files.push_back((file.parent_path() / image.path).lexically_normal());
  if (options.dry_run) return success;
  for (const std::string& piece : output.pieces) main.write(piece);
  const Result<std::vector<Error>> warnings = main.commit(companions, output.images, originals);
  if (!warnings) return warnings.error();
  report.notes.insert(report.notes.end(), warnings->begin(), warnings->end());
  return success;
}

/// What the files beside the output are named after. Empty if it can have none.
fs::path file_name(const fs::path& file, const WriteOptions& options, const MapSource& source, Target target) {
  // A folder's maps never go to standard output, so a trial without -o is judged as if they had files.
  if (file.empty() && options.dry_run && source.found) return renamed_for(target, fs::path(source.name).filename());
  std::error_code ignored;
  const bool is_device = fs::is_other(file, ignored) || file.parent_path() == "/dev";
  return is_device ? fs::path() : file.filename();
}

}  // namespace

Result<ConvertReport> convert_and_write(Level level, const fs::path& file, const WriteOptions& options) {
  const auto sidecar = level::read_side_file(level.source());
  if (!sidecar) return sidecar.error();
  const Target target = options.conversion.target.value_or(own_target(level.map()));
  // A mesh is as much out of place in somebody's map as a report would be.
  if (!options.in_place && !file.empty() && renamed_for(target, file) != file)
    if (const Status allowed = level::Access::contents(level).project->check_output(file, Project::Output::report);
        !allowed)
      return allowed.error();
  Originals originals;
  if (options.in_place) originals.map = format::digest_as_read(level.map());
  if (options.in_place && *sidecar && format::notation_of(level.map()) == format::Notation::text)
    originals.side_file = base::Digest::of((*sidecar)->bytes.view());

  const Result<Conversion> conversion = conversion_into(file, options);
  if (!conversion) return conversion.error();

  // The output is held back only where it may turn out not to be written.
  MainFile main(file, options.makes_folders);
  format::Sink sink;
  if (!options.in_place && !options.strict) sink = [&](std::string_view piece) { main.write(piece); };
  if (!options.in_place && options.dry_run) sink = [](std::string_view /*piece*/) {};
  const level::Detail detail = is_mesh(target) ? level::Detail::triangles : level::Detail::text;
  const Result<Converted> converted = level::inspect<Converted>(level, detail, [&](const LevelState& state) {
    return convert(std::move(level.map()), state.game(), *sidecar, *conversion,
                   file_name(file, options, level.source(), target), sink);
  });
  if (!converted) return converted.error();

  ConvertReport report;
  for (const format::Remark& remark : converted->remarks)
    (remark.weight == format::Weight::loss ? report.losses : report.notes).push_back(remark.text);
  if (options.strict && !report.losses.empty()) return report;
  for (std::string& caution : cautions(file, options, converted->output, target, level.game().profile()))
    report.notes.push_back({std::move(caution), base::path_text(file)});
  if (const Status done = finish_files(file, options, converted->output, originals, main, report); !done)
    return done.error();
  return report;
}

}  // namespace d3map::convert

d3map::Result<d3map::ConvertReport> d3map::convert_level(Level level, const std::filesystem::path& output,
                                                         const ConvertOptions& options) {
  if (output.empty()) return Error{"a conversion needs a file to write", level.source().name};
  if (const Status allowed = level::Access::contents(level).project->check_output(output, Project::Output::map);
      !allowed)
    return allowed.error();
  const convert::Conversion conversion{
      .target = options.target, .printing = {.texture_size = options.texture_size}, .textures = options.textures};
  return convert::convert_and_write(std::move(level), output, {.conversion = conversion, .strict = options.strict});
}
