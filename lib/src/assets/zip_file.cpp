#include "assets/zip_file.hpp"

#include <cerrno>
#include <utility>

namespace d3map::assets {

ZipFile::ZipFile(std::filesystem::path path, std::uint64_t size) : path_(std::move(path)), size_(size) {
  zip_error_init(&error_);
}

ZipFile::~ZipFile() { zip_error_fini(&error_); }

zip_t* ZipFile::open_archive(zip_error_t& error) {
  zip_source_t* const source = zip_source_function_create(serve, this, &error);
  zip_t* const archive = source == nullptr ? nullptr : zip_open_from_source(source, ZIP_RDONLY, &error);
  if (archive == nullptr) zip_source_free(source);
  close();
  return archive;
}

zip_int64_t ZipFile::read(std::span<char> buffer) {
  const auto fail = [this](int code) {
    zip_error_set(&error_, code, errno);
    return -1;
  };
  if (!file_.is_open()) {
    if (file_.open(path_, std::ios::in | std::ios::binary) == nullptr) return fail(ZIP_ER_OPEN);
    reached_ = 0;
  }
  try {
    // A seek drops the buffer, and libzip reads the directory in small pieces.
    if (reached_ != wanted_ && file_.pubseekpos(static_cast<std::streamoff>(wanted_)) < 0) return fail(ZIP_ER_SEEK);
    const std::streamsize count = file_.sgetn(buffer.data(), std::ssize(buffer));
    reached_ = wanted_ += static_cast<std::uint64_t>(count);
    return count;
  } catch (const std::ios::failure&) {
    return fail(ZIP_ER_READ);
  }
}

zip_int64_t ZipFile::serve(void* self, void* data, zip_uint64_t length, zip_source_cmd_t command) {
  ZipFile& file = *static_cast<ZipFile*>(self);
  switch (command) {
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_OPEN: file.wanted_ = 0; return 0;
    case ZIP_SOURCE_READ: return file.read({static_cast<char*>(data), length});
    case ZIP_SOURCE_TELL: return static_cast<zip_int64_t>(file.wanted_);
    case ZIP_SOURCE_SEEK: {
      const zip_int64_t offset = zip_source_seek_compute_offset(file.wanted_, file.size_, data, length, &file.error_);
      if (offset < 0) return -1;
      file.wanted_ = static_cast<std::uint64_t>(offset);
      return 0;
    }
    case ZIP_SOURCE_STAT: {
      zip_stat_t& status = *static_cast<zip_stat_t*>(data);
      status.size = file.size_;
      status.valid |= ZIP_STAT_SIZE;
      return sizeof(zip_stat_t);
    }
    case ZIP_SOURCE_ERROR: return zip_error_to_data(&file.error_, data, length);
    default: return 0;  // Closing and freeing are the owner's business.
  }
}

}  // namespace d3map::assets
