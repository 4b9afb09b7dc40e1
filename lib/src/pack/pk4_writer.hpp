#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "pack/contents.hpp"

namespace d3map::pack {

struct Written {
  struct File {
    std::uint64_t packed_size = 0;
    bool stored = false;
  };

  /// One for each item.
  std::vector<File> files;
  std::uint64_t size = 0;
};

/// The bytes depend only on the items' paths, contents and order, and on zlib. The file appears whole or not at all.
Result<Written> write_pk4(std::span<const Item* const> items, const std::filesystem::path& output);

}  // namespace d3map::pack
