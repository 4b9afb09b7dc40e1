#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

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
    std::uint64_t zip_index = 0;
  };

  static Result<Archive> open(const std::filesystem::path& path);
  Archive(Archive&&) noexcept;
  Archive& operator=(Archive&&) noexcept;
  ~Archive();

  /// The files, sorted by path.
  std::span<const Entry> entries() const;
  /// Such as "mission.pk4/maps/keep.map".
  std::string location(const Entry& entry) const;
  /// Refuses an entry that unpacks to more than `limit` bytes, or to other than it claims.
  Result<base::Bytes> read(const Entry& entry, std::size_t limit) const;
  /// The first `size` bytes, or fewer if the entry is shorter.
  Result<base::Bytes> read_start(const Entry& entry, std::size_t size) const;

 private:
  struct State;
  explicit Archive(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace d3map::assets
