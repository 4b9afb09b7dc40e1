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

bool has_map_extension(const fs::path& file) { return base::ends_ignoring_case(base::path_text(file), ".map"); }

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

base::Digest digest_of_file(const base::SourceText& file) {
  if (file.encoding() == base::Encoding::plain) return base::Digest::of(file.text());
  return base::Digest::of(file.encode(std::string(file.text())));
}

/// The side file is read later than the map. If the map has been saved in between, that is the cause to name.
Status check_still_read_from(const Map& map, const fs::path& source) {
  return base::check_unchanged(source, digest_as_read(map));
}

/// Remapping a side file that is wrong already would hide that for good.
Status check_fit(const Sidecar& sidecar, const Map& map, const fs::path& source) {
  std::optional<Error> fault = misfit(sidecar, map);
  if (!fault) return success;
  if (Status unchanged = check_still_read_from(map, source); !unchanged) return unchanged;
  fault->message +=
      "; it did not fit before this edit, and cannot follow it: restore it, save the map in DarkRadiant, or delete it";
  return *fault;
}

Status add_sidecar_in_place(const Map& map, const fs::path& file, base::FileChange& change) {
  const Result<std::optional<Sidecar>> outdated = outdated_sidecar(map, file);
  if (!outdated) return outdated.error();
  if (!*outdated) return success;
  if (Status fits = check_fit(**outdated, map, file); !fits) return fits;
  return change.write(sidecar_path(file), remapped(**outdated, map), digest_of_file(*(*outdated)->source));
}

Status add_sidecar_of_copy(const Map& map, const fs::path& source, const fs::path& target, base::FileChange& change,
                           std::vector<Error>& warnings) {
  if (!has_map_extension(source) || !base::id_of_file(sidecar_path(source))) return success;
  const Result<std::optional<Sidecar>> outdated = outdated_sidecar(map, source);
  if (!outdated) return outdated.error();
  const Result<base::Bytes> bytes =
      *outdated ? base::Bytes(remapped(**outdated, map)) : base::read_file(sidecar_path(source));
  if (!bytes) return bytes.error();
  if (Status unchanged = base::id_of_file(source) ? check_still_read_from(map, source) : success; !unchanged)
    return unchanged;
  std::optional<Error> fault = *outdated ? misfit(**outdated, map) : std::nullopt;
  if (!fault) return change.write(sidecar_path(target), bytes->view());
  fault->message += "; it did not fit before this edit, so no side file is written for " + base::path_text(target);
  warnings.push_back(std::move(*fault));
  return success;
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

void warn_of_utf16(const base::SourceText& file, std::vector<Error>& warnings) {
  if (file.encoding() == base::Encoding::plain) return;
  warnings.push_back(
      {"this file is UTF-16 and its diff is shown as UTF-8, so git apply and patch cannot use it", file.path()});
}

}  // namespace

Status check_reads_back(const Map& map, std::string_view bytes) {
  const Result<Reading> again = read_back(map, bytes);
  return again ? Status(success) : again.error();
}

Result<std::string> checked_bytes(const Map& map) {
  std::string bytes = map_bytes(map);
  if (const Result<Reading> again = read_back(map, bytes); !again) return again.error();
  return bytes;
}

base::Digest digest_as_read(const Map& map) { return digest_of_file(scene::source(map).file()); }

Result<Saved> save_map(const Map& map, const fs::path& source, const fs::path& target, base::FileChange others) {
  if (const bool is_text = notation_of(map) == Notation::text;
      target.extension() != source.extension() &&
      base::ends_ignoring_case(base::path_text(target), is_text ? ".mapx" : ".map"))
    return Error{.message = "an edited map is saved in the format that it was read in: d3convert changes formats",
                 .path = base::path_text(target)};
  std::error_code ignored;
  const bool in_place = source == target || fs::equivalent(source, target, ignored);
  std::vector<Error> warnings;
  const Status followed = !has_map_extension(target) ? success
                          : in_place                 ? add_sidecar_in_place(map, source, others)
                                                     : add_sidecar_of_copy(map, source, target, others, warnings);
  if (!followed) return followed.error();
  const std::string bytes = map_bytes(map);
  Result<Reading> again = read_back(map, bytes);
  if (!again) return again.error();
  Result<base::OutputFile> file = base::OutputFile::create(target);
  if (!file) return file.error();
  file->write(bytes);
  others.add_last(std::move(*file), target, in_place ? std::optional(digest_as_read(map)) : std::nullopt);
  const Result<std::vector<Error>> committed = std::move(others).commit();
  if (!committed) return committed.error();
  warnings.insert(warnings.end(), committed->begin(), committed->end());
  return Saved{std::move(*again), std::move(warnings)};
}

Result<std::string> pending_diff(const Map& map, const fs::path& file, std::vector<Error>& warnings) {
  if (scene::revision(map) == 0) return std::string();
  if (const Result<std::string> bytes = checked_bytes(map); !bytes) return bytes.error();
  const Result<std::optional<Sidecar>> outdated = outdated_sidecar(map, file);
  if (!outdated) return outdated.error();
  const base::SourceText& read = scene::source(map).file();
  std::string diff = unified_diff(read.text(), file_text(map), file.empty() ? map.path() : base::path_text(file));
  if (!diff.empty()) warn_of_utf16(read, warnings);
  if (const std::optional<Sidecar>& sidecar = *outdated) {
    if (const Status fits = check_fit(*sidecar, map, file); !fits) return fits.error();
    const base::SourceText edited(base::Bytes(remapped(*sidecar, map)), {});
    diff += unified_diff(sidecar->source->text(), edited.text(), sidecar->source->path());
    warn_of_utf16(*sidecar->source, warnings);
  }
  return diff;
}

}  // namespace d3map::format
