#pragma once

#include <zip.h>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>

namespace d3map::assets {

/// Lets libzip read a file that is open only from the first read until close(). libzip's own source keeps its file
/// open, and a game may have more pk4s than a process may have open files.
class ZipFile {
 public:
  ZipFile(std::filesystem::path path, std::uint64_t size);
  ZipFile(const ZipFile&) = delete;
  ZipFile& operator=(const ZipFile&) = delete;
  ~ZipFile();

  /// Null on failure. The archive must be discarded before this object goes.
  zip_t* open_archive(zip_error_t& error);
  void close() { file_.close(); }

 private:
  static zip_int64_t serve(void* self, void* data, zip_uint64_t length, zip_source_cmd_t command);
  zip_int64_t read(std::span<char> buffer);

  std::filesystem::path path_;
  std::uint64_t size_;
  /// Where libzip wants to read next, and where the open file stands.
  std::uint64_t wanted_ = 0;
  std::uint64_t reached_ = 0;
  std::filebuf file_;
  zip_error_t error_;
};

}  // namespace d3map::assets
