#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/bytes.hpp"
#include "d3map/result.hpp"

namespace d3map::assets {

bool is_archive_path(const std::filesystem::path& path);

/// A pk4, which is a zip file. Any thread may read from it. Nothing is ever unpacked to disk, and the file is open only
/// while it is being read.
class Archive {
 public:
  struct Entry {
    /// With forward slashes.
    std::string path;
    std::uint64_t size = 0;
    /// Of its record in the list of files.
    std::uint64_t directory_offset = 0;
    /// Without compression.
    bool stored = false;
  };

  static Result<Archive> open(const std::filesystem::path& path);

  /// The files, sorted by path. Of two with one path, the later in the archive.
  std::span<const Entry> entries() const { return entries_; }
  /// Null if there is none. Case matters only between two that differ in nothing else.
  const Entry* find(std::string_view path) const;
  /// Such as "mission.pk4/maps/keep.map".
  std::string location(const Entry& entry) const { return path_ + "/" + entry.path; }
  /// Refuses an entry that unpacks to more than `limit` bytes, or to other than it claims.
  Result<base::Bytes> read(const Entry& entry, std::size_t limit) const;
  /// The first `size` bytes, or fewer if the entry is shorter.
  Result<base::Bytes> read_start(const Entry& entry, std::size_t size) const;

 private:
  Archive(std::string path, std::vector<Entry> entries) : path_(std::move(path)), entries_(std::move(entries)) {}

  std::string path_;
  std::vector<Entry> entries_;
};

}  // namespace d3map::assets
