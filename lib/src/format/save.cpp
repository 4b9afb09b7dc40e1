#include "format/save.hpp"

#include <algorithm>
#include <vector>

#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "format/sidecar.hpp"
#include "format/text_diff.hpp"
#include "format/translation.hpp"
#include "format/writer.hpp"
#include "scene/storage.hpp"

namespace d3map::format {
namespace {

namespace fs = std::filesystem;

/// The side file, if the edits have made it wrong.
Result<std::optional<Sidecar>> outdated_sidecar(const Map& map, const fs::path& file) {
  if (!is_restructured(map)) return std::optional<Sidecar>();
  std::error_code error;
  if (const fs::path other = sidecar_path(fs::canonical(file, error));
      fs::exists(other, error) && fs::exists(sidecar_path(file), error) &&
      !fs::equivalent(other, sidecar_path(file), error))
    return Error{
        .message =
            "both this link and its target have a side file, and only one could follow the edit: delete the other",
        .path = base::path_text(file)};
  Result<std::optional<Sidecar>> sidecar = read_sidecar(file);
  if (sidecar) return sidecar;
  Error unreadable = sidecar.error();
  unreadable.message += "; repair or delete the side file, whose layers and groups must follow this edit";
  return unreadable;
}

/// What to write beside the target, if anything.
Result<std::optional<std::string>> sidecar_bytes(const Map& map, const fs::path& source, const fs::path& target) {
  std::error_code ignored;
  const bool in_place = fs::equivalent(source, target, ignored);
  if (!base::ends_ignoring_case(base::path_text(target), ".map")) return std::optional<std::string>();
  const Result<std::optional<Sidecar>> outdated = outdated_sidecar(map, source);
  if (!outdated) return outdated.error();
  if (*outdated) return std::optional(remapped(**outdated, map));
  if (in_place || !base::ends_ignoring_case(base::path_text(source), ".map") ||
      !fs::is_regular_file(sidecar_path(source), ignored))
    return std::optional<std::string>();
  const Result<base::Bytes> unchanged = base::read_file(sidecar_path(source));
  if (!unchanged) return unchanged.error();
  return std::optional<std::string>(unchanged->view());
}

Result<Reading> read_back(const Map& map, std::string_view bytes) {
  Reading again = read_leniently(base::Bytes(bytes), map.path());
  again.map.set_profile(map.profile());
  const auto same = [](Entity a, Entity b) {
    return a.child_count() == b.child_count() &&
           std::ranges::equal(a.keys(), b.keys(), [](const KeyValue& x, const KeyValue& y) {
             return x.key == y.key && x.value == y.value;
           });
  };
  // The other notations are printed from the graph, and may spell a key in another way.
  if (again.errors.empty() &&
      (notation_of(map) != Notation::text || std::ranges::equal(map.entities(), again.map.entities(), same)))
    return again;
  return Error{.message =
                   "the edited map would not read back as it should, so it is not written: mend what d3lint says of "
                   "its syntax first",
               .path = map.path()};
}

/// Best effort: the failure that made it necessary is the one to report.
void put_back(const fs::path& path, const std::optional<base::Bytes>& old) {
  std::error_code ignored;
  if (old) static_cast<void>(base::write_file(path, old->view()));
  if (!old && fs::is_regular_file(path, ignored)) fs::remove(path, ignored);
}

}  // namespace

Result<std::string> checked_bytes(const Map& map) {
  std::string bytes = map_bytes(map);
  if (const Result<Reading> again = read_back(map, bytes); !again) return again.error();
  return bytes;
}

Status commit_together(base::OutputFile main, std::span<const FileContent> companions) {
  std::vector<base::OutputFile> outputs;
  std::vector<std::optional<base::Bytes>> old(companions.size());
  for (const FileContent& file : companions) {
    if (std::error_code ignored; fs::is_regular_file(file.path, ignored)) {
      Result<base::Bytes> bytes = base::read_file(file.path);
      if (!bytes) return bytes.error();
      old[outputs.size()] = std::move(*bytes);
    }
    Result<base::OutputFile> output = base::OutputFile::create(file.path);
    if (!output) return output.error();
    for (const std::string_view piece : file.pieces) output->write(piece);
    outputs.push_back(std::move(*output));
  }
  outputs.push_back(std::move(main));
  for (base::OutputFile& output : outputs)
    if (Status synced = output.sync(); !synced) return synced;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    Status committed = outputs[i].commit();
    if (committed) continue;
    while (i-- > 0) put_back(companions[i].path, old[i]);
    return committed;
  }
  return success;
}

Result<Reading> save_map(const Map& map, const fs::path& source, const fs::path& target) {
  if (const bool is_text = notation_of(map) == Notation::text;
      target.extension() != source.extension() &&
      base::ends_ignoring_case(base::path_text(target), is_text ? ".mapx" : ".map"))
    return Error{.message = "an edited map is saved in the format that it was read in: d3convert changes formats",
                 .path = base::path_text(target)};
  const Result<std::optional<std::string>> sidecar = sidecar_bytes(map, source, target);
  if (!sidecar) return sidecar.error();
  const std::string bytes = map_bytes(map);
  Result<Reading> again = read_back(map, bytes);
  if (!again) return again;
  Result<base::OutputFile> file = base::OutputFile::create(target);
  if (!file) return file.error();
  file->write(bytes);
  std::vector<FileContent> companions;
  if (*sidecar) companions.push_back({sidecar_path(target), {**sidecar}});
  if (const Status committed = commit_together(std::move(*file), companions); !committed) return committed.error();
  return again;
}

Result<std::string> pending_diff(const Map& map, const fs::path& file) {
  if (scene::revision(map) == 0) return std::string();
  if (const Result<std::string> bytes = checked_bytes(map); !bytes) return bytes.error();
  const Result<std::optional<Sidecar>> outdated = outdated_sidecar(map, file);
  if (!outdated) return outdated.error();
  std::string diff =
      unified_diff(scene::source(map).file().text(), file_text(map), file.empty() ? map.path() : base::path_text(file));
  if (const std::optional<Sidecar>& sidecar = *outdated) {
    const base::SourceText edited(base::Bytes(remapped(*sidecar, map)), {});
    diff += unified_diff(sidecar->source->text(), edited.text(), sidecar->source->path());
  }
  return diff;
}

}  // namespace d3map::format
