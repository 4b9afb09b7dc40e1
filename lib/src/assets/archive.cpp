#include "assets/archive.hpp"

#include <zip.h>

#include <algorithm>
#include <mutex>
#include <optional>
#include <vector>

#include "assets/file_kinds.hpp"
#include "assets/zip_file.hpp"
#include "base/os.hpp"
#include "base/text.hpp"

namespace d3map::assets {
namespace {

struct CloseEntry {
  ZipFile& archive;
  void operator()(zip_file_t* entry) const {
    zip_fclose(entry);
    archive.close();
  }
};

Error cannot_open(const std::string& path, const std::string& cause) {
  return {.message = "cannot open the pk4: " + cause, .path = path};
}

Error not_a_zip(const std::string& path) {
  const Result<base::Bytes> start = base::read_file_start(path, 64);
  if (start && is_lfs_pointer(start->view())) return lfs_error("pk4", path);
  return cannot_open(path, "it is not a zip file, or it is cut short");
}

}  // namespace

struct Archive::State {
  struct CloseArchive {
    void operator()(zip_t* archive) const { zip_discard(archive); }
  };

  std::string path;
  std::vector<Entry> entries;
  /// libzip lets one thread at a time use an archive.
  std::mutex mutex;
  std::optional<ZipFile> file;
  std::unique_ptr<zip_t, CloseArchive> zip;
};

bool is_archive_path(const std::filesystem::path& path) { return base::ends_ignoring_case(path.string(), ".pk4"); }

Archive::Archive(std::unique_ptr<State> state) : state_(std::move(state)) {}
Archive::Archive(Archive&&) noexcept = default;
Archive& Archive::operator=(Archive&&) noexcept = default;
Archive::~Archive() = default;

Result<Archive> Archive::open(const std::filesystem::path& path) {
  auto state = std::make_unique<State>();
  state->path = path.string();
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  if (failure == std::errc::not_supported) return cannot_open(state->path, "it is not a regular file");
  if (failure) return cannot_open(state->path, failure.message());
  if (size == 0) return not_a_zip(state->path);

  zip_error_t error;
  zip_error_init(&error);
  const std::unique_ptr<zip_error_t, void (*)(zip_error_t*)> error_owner(&error, zip_error_fini);
  state->zip.reset(state->file.emplace(path, size).open_archive(error));
  if (zip_error_code_zip(&error) == ZIP_ER_NOZIP && !state->zip) return not_a_zip(state->path);
  if (!state->zip) return cannot_open(state->path, zip_error_strerror(&error));

  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(state->zip.get(), 0));
  for (zip_uint64_t index = 0; index < count; ++index) {
    zip_stat_t status;
    if (zip_stat_index(state->zip.get(), index, ZIP_FL_ENC_RAW, &status) != 0 || status.name == nullptr) continue;
    std::string name = status.name;
    std::ranges::replace(name, '\\', '/');
    if (!name.empty() && !name.ends_with('/')) state->entries.push_back({std::move(name), status.size, index});
  }
  std::ranges::stable_sort(state->entries, {}, &Entry::path);
  return Archive(std::move(state));
}

std::span<const Archive::Entry> Archive::entries() const { return state_->entries; }

std::string Archive::location(const Entry& entry) const { return state_->path + "/" + entry.path; }

Result<base::Bytes> Archive::read(const Entry& entry, std::size_t limit) const {
  if (entry.size > limit)
    return Error{.message = "it unpacks to more than the limit of " + std::to_string(limit >> 20) + " MiB",
                 .path = location(entry)};
  // Asking for a byte too many reaches the end of the entry, where libzip compares the checksum.
  Result<base::Bytes> bytes = read_start(entry, entry.size + 1);
  if (bytes && bytes->size() != entry.size)
    return Error{.message = "cannot unpack: its size is not the one that the pk4 states", .path = location(entry)};
  return bytes;
}

Result<base::Bytes> Archive::read_start(const Entry& entry, std::size_t size) const {
  const auto failure = [&](const char* cause) {
    return Error{.message = std::string("cannot unpack: ") + cause, .path = location(entry)};
  };
  const std::lock_guard lock(state_->mutex);
  const std::unique_ptr<zip_file_t, CloseEntry> file(zip_fopen_index(state_->zip.get(), entry.zip_index, 0),
                                                     {*state_->file});
  if (!file) {
    state_->file->close();
    return failure(zip_strerror(state_->zip.get()));
  }
  base::Bytes bytes(size);
  std::size_t filled = 0;
  while (filled < size) {
    const zip_int64_t count = zip_fread(file.get(), bytes.data() + filled, size - filled);
    if (count < 0) return failure(zip_file_strerror(file.get()));
    if (count == 0) break;
    filled += static_cast<std::size_t>(count);
  }
  bytes.truncate(filled);
  return bytes;
}

}  // namespace d3map::assets
