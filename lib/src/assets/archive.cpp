#include "assets/archive.hpp"

#include <zip.h>

#include <algorithm>
#include <mutex>
#include <vector>

#include "base/text.hpp"

namespace d3map::assets {
namespace {

struct CloseFile {
  void operator()(zip_file_t* file) const { zip_fclose(file); }
};

std::string describe(int code) {
  if (code == ZIP_ER_NOZIP) return "it is not a zip file, or it is cut short";
  zip_error_t error;
  zip_error_init_with_code(&error, code);
  std::string text = zip_error_strerror(&error);
  zip_error_fini(&error);
  return text;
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
  int code = 0;
  state->zip.reset(zip_open(state->path.c_str(), ZIP_RDONLY, &code));
  if (!state->zip) return Error{.message = "cannot open the pk4: " + describe(code), .path = state->path};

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
  const std::unique_ptr<zip_file_t, CloseFile> file(zip_fopen_index(state_->zip.get(), entry.zip_index, 0));
  if (!file) return failure(zip_strerror(state_->zip.get()));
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
