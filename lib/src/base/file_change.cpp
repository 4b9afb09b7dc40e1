// A change takes these steps, all under the locks of its folders:
//   1. The new main file is put beside its target, as `waiting_name`.
//   2. If there are other files, a record of how to put them back follows, as `record_name`.
//   3. The other files are replaced.
//   4. The waiting file replaces the main one. From here on the change counts.
//   5. The record is removed.
// So a record is to be undone exactly if its main file still waits.
#include "base/file_change.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/encoding.hpp"
#include "base/paths.hpp"
#include "base/undo_record.hpp"

namespace d3map::base {
namespace {

namespace fs = std::filesystem;
using Part = FileChange::Part;

constexpr std::string_view waiting_name = ".d3map-saving.new";
constexpr std::string_view record_name = ".d3map-saving.undo";
/// Of any other file, for the moment before it is renamed.
constexpr std::string_view passing_name = ".d3map-saving.tmp";
/// In the order in which they can safely be removed.
constexpr std::array leftover_names{record_name, waiting_name, passing_name};
constexpr std::chrono::seconds lock_patience(30);

/// With symbolic links followed.
fs::path resolved_path(const fs::path& file) {
  std::error_code error;
  const fs::path full = fs::absolute(file, error);
  const fs::path resolved = fs::weakly_canonical(full, error);
  return error ? full : resolved;
}

fs::path folder_of(const Part& part) { return resolved_path(part.file.target()).parent_path(); }

Error changed_meanwhile(const fs::path& path) {
  return {"another program has changed this file since it was read, so nothing was saved: run the command again",
          path_text(path)};
}

bool holds(const fs::path& path, const Digest& digest) {
  const std::optional<FileStamp> stamp = stamp_of_file(path);
  if (!stamp || stamp->size != digest.size) return false;
  const Result<Bytes> bytes = read_file(path);
  return bytes && Digest::of(bytes->view()) == digest;
}

void remove_leftovers(const fs::path& folder) {
  std::error_code error;
  for (const std::string_view name : leftover_names)
    if (fs::remove(folder / name, error); error) return;
}

/// Gives the names of the files that were put back. One that somebody has saved since stays as it is.
Result<std::string> put_back(const fs::path& folder, const UndoRecord& record, bool is_original) {
  std::string names;
  for (const UndoRecord::File& file : record.files) {
    const Error refusal{
        "this record of an interrupted save was not made here: check the files that it names, then delete it",
        path_text(folder / record_name)};
    if (!is_valid_utf8(file.path) && !is_original) return refusal;
    const fs::path path = folder / file.path;
    // A record that came with a copy of the folder, as from a pull request, has no say outside it.
    if (!is_original && resolved_path(path).parent_path() != folder) return refusal;
    if (!holds(path, file.written)) continue;
    std::error_code error;
    if (!file.old_content) {
      fs::remove(path, error);
    } else if (const Status written = write_file(path, *file.old_content); !written) {
      return written.error();
    }
    if (error) return Error{"cannot remove: " + error.message(), path_text(path)};
    names.append(names.empty() ? "" : ", ").append(file.path);
  }
  return names;
}

/// The caller has the folder's lock. Gives the names of the files that were put back.
Result<std::string> clear_up(const fs::path& folder) {
  std::string restored;
  const std::optional<FileStamp> waiting = stamp_of_file(folder / waiting_name);
  if (waiting && stamp_of_file(folder / record_name)) {
    const Result<Bytes> bytes = read_file(folder / record_name);
    if (!bytes) return bytes.error();
    const std::optional<UndoRecord> record = UndoRecord::parse(bytes->view());
    if (!record)
      return Error{
          "this record of an interrupted save is damaged or from a later d3map: check the files, then delete it",
          path_text(folder / record_name)};
    // Where step 4 swaps the two files, what lies under the waiting name may be the old one. Its number alone does
    // not tell, since a copy of the folder may be given that of a deleted file.
    const bool is_old_main =
        waiting->id.second == record->old_main_number && waiting->modified == record->old_main_modified;
    if (waiting->size == record->main_size && !is_old_main) {
      Result<std::string> names = put_back(folder, *record, waiting->modified == record->main_modified);
      if (!names) return names;
      restored = std::move(*names);
    }
  }
  remove_leftovers(folder);
  return restored;
}

Result<std::optional<Error>> clear_up_after_kill(const fs::path& folder) {
  const Result<std::string> restored = clear_up(folder);
  if (!restored) return restored.error();
  if (restored->empty()) return std::optional<Error>();
  return std::optional(Error{"an interrupted save has been undone, by putting back " + *restored, path_text(folder)});
}

/// Sorted, so that two changes cannot wait for each other.
std::vector<fs::path> folders_of(std::span<const Part> parts) {
  std::vector<fs::path> folders;
  for (const Part& part : parts) {
    const fs::path folder = folder_of(part);
    std::error_code ignored;
    if (std::ranges::none_of(folders, [&](const fs::path& known) { return fs::equivalent(known, folder, ignored); }))
      folders.push_back(folder);
  }
  std::ranges::sort(folders);
  return folders;
}

/// One commit, once it has its locks.
class Committer {
 public:
  Committer(std::span<Part> parts, std::span<const FolderLock> locks)
      : parts_(parts), locks_(locks), folder_(folder_of(parts.back())) {}

  /// Notes how each file is now, and refuses if that is not as it was read.
  Status look(std::vector<Error>& warnings) {
    for (const Part& part : parts_) {
      const fs::path& target = part.file.target();
      const bool exists = stamps_.emplace_back(stamp_of_file(target)).has_value();
      if (part.must_be_new && exists) return Error{"the file exists, and is not overwritten", path_text(part.path)};
      if (part.as_read && !holds(target, *part.as_read)) return changed_meanwhile(part.path);
      if (std::error_code error; fs::hard_link_count(target, error) > 1 && !error)
        warnings.push_back({"the other hard links to this file keep its old content", path_text(part.path)});
      if (&part == &parts_.back()) break;

      const Result<Bytes> old = exists ? read_file(target) : Bytes();
      if (!old) return old.error();
      record_.files.push_back({path_text(resolved_path(target).lexically_proximate(folder_)), part.content,
                               exists ? std::optional<std::string>(old->view()) : std::nullopt});
    }
    return success;
  }

  Status replace_all() {
    const InterruptGuard guard;
    Status replaced = take_steps();
    if (replaced) {
      remove_leftovers(folder_);
    } else {
      // If this fails too, the record stays for the next run.
      static_cast<void>(clear_up(folder_));
    }
    return replaced;
  }

 private:
  Status take_steps() {
    const std::size_t last = parts_.size() - 1;
    const fs::path main_target = parts_[last].file.target(), waiting = folder_ / waiting_name;
    if (Status staged = parts_[last].file.stage(waiting); !staged) return staged;
    if (last > 0) {
      if (Status recorded = write_record(); !recorded) return recorded;
      sync_names();
      for (std::size_t i = 0; i < last; ++i)
        if (Status replaced = replace_other(i); !replaced) return replaced;
      sync_names();
    }
    Status replaced = move_into_place(last, waiting, main_target);
    if (replaced && last > 0) sync_names();
    return replaced;
  }

  Status write_record() {
    const FileStamp waiting = stamp_of_file(folder_ / waiting_name).value_or(FileStamp());
    record_.main_size = waiting.size;
    record_.main_modified = waiting.modified;
    const FileStamp old_main = stamps_.back().value_or(FileStamp());
    record_.old_main_number = old_main.id.second;
    record_.old_main_modified = old_main.modified;
    Result<OutputFile> file = OutputFile::create(folder_ / record_name);
    if (!file) return file.error();
    file->write(record_.to_bytes());
    return file->stage(folder_ / record_name);
  }

  Status replace_other(std::size_t index) {
    const fs::path target = parts_[index].file.target(), passing = folder_of(parts_[index]) / passing_name;
    if (Status staged = parts_[index].file.stage(passing); !staged) return staged;
    Status replaced = move_into_place(index, passing, target);
    if (std::error_code ignored; !replaced) fs::remove(passing, ignored);
    return replaced;
  }

  Status move_into_place(std::size_t index, const fs::path& staged, const fs::path& target) const {
    const Result<bool> moved = replace_if_unchanged(staged, target, stamps_[index]);
    if (!moved) return moved.error();
    return *moved ? Status(success) : changed_meanwhile(parts_[index].path);
  }

  /// So that a power cut, too, leaves the steps in their order.
  void sync_names() const {
    for (const FolderLock& lock : locks_) lock.sync_names();
  }

  std::span<Part> parts_;
  std::span<const FolderLock> locks_;
  fs::path folder_;
  std::vector<std::optional<FileStamp>> stamps_;
  UndoRecord record_;
};

}  // namespace

Digest Digest::of(std::string_view bytes) {
  const auto checksum = ::crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  return {bytes.size(), static_cast<std::uint32_t>(checksum)};
}

Status FileChange::write(const fs::path& path, std::string_view content, std::optional<Digest> as_read) {
  Result<OutputFile> file = OutputFile::create(path);
  if (!file) return file.error();
  file->write(content);
  parts_.push_back({path, std::move(*file), Digest::of(content), as_read});
  return success;
}

Status FileChange::create(const fs::path& path, std::string_view content) {
  Status written = write(path, content);
  if (written) parts_.back().must_be_new = true;
  return written;
}

void FileChange::add_last(OutputFile file, const fs::path& path, std::optional<Digest> as_read) {
  parts_.push_back({path, std::move(file), {}, as_read});
}

Result<std::vector<Error>> FileChange::commit() && {
  for (Part& part : parts_)
    if (const Status synced = part.file.sync(); !synced) return synced.error();
  // Devices and pipes have their content by now.
  std::erase_if(parts_, [](const Part& part) { return part.file.target().empty(); });
  std::vector<Error> warnings;
  if (parts_.empty()) return warnings;

  std::vector<FolderLock> locks;
  for (const fs::path& folder : folders_of(parts_)) {
    Result<FolderLock> lock = FolderLock::acquire(folder, lock_patience);
    const Result<std::optional<Error>> undone = lock ? clear_up_after_kill(folder) : lock.error();
    if (!undone) return undone.error();
    if (*undone) warnings.push_back(**undone);
    locks.push_back(std::move(*lock));
  }
  Committer committer(parts_, locks);
  if (const Status unchanged = committer.look(warnings); !unchanged) return unchanged.error();
  if (const Status replaced = committer.replace_all(); !replaced) return replaced.error();
  return warnings;
}

Status check_unchanged(const fs::path& path, const Digest& as_read) {
  return holds(path, as_read) ? Status(success) : changed_meanwhile(path);
}

Result<std::optional<Error>> undo_interrupted_change(const fs::path& file) {
  const fs::path folder = resolved_path(file).parent_path();
  if (std::ranges::none_of(leftover_names,
                           [&](std::string_view name) { return stamp_of_file(folder / name).has_value(); }))
    return std::optional<Error>();
  const Result<FolderLock> lock = FolderLock::acquire(folder, lock_patience);
  return lock ? clear_up_after_kill(folder) : lock.error();
}

}  // namespace d3map::base
