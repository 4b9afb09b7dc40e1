#include "assets/archive.hpp"

#include <unzip.h>

#include <algorithm>
#include <memory>

#include "base/lfs.hpp"
#include "base/os.hpp"
#include "base/text.hpp"

namespace d3map::assets {
namespace {

struct CloseZip {
  void operator()(unzFile zip) const { unzClose(zip); }
};
using OpenZip = std::unique_ptr<void, CloseZip>;

Error cannot_open(const std::string& path, const std::string& cause) {
  return {.message = "cannot open the pk4: " + cause, .path = path};
}

Result<std::vector<Archive::Entry>> list_entries(unzFile zip, const std::string& path) {
  constexpr std::size_t most_in_16_bits = 0xFFFF;
  std::vector<Archive::Entry> entries;
  std::vector<char> name(most_in_16_bits);
  std::size_t seen = 0;
  int status = unzGoToFirstFile(zip);
  for (; status == UNZ_OK; status = unzGoToNextFile(zip), ++seen) {
    unz_file_info64 info{};
    status = unzGetCurrentFileInfo64(zip, &info, name.data(), name.size(), nullptr, 0, nullptr, 0);
    if (status != UNZ_OK) break;
    std::string entry(name.data(), info.size_filename);
    std::ranges::replace(entry, '\\', '/');
    if (entry.empty() || entry.ends_with('/') || entry.find('\0') != std::string::npos) continue;
    entries.push_back({std::move(entry), info.uncompressed_size, unzGetOffset64(zip)});
  }
  // Where the count does not fit in 16 bits, minizip reads on until it runs into the end of the list.
  if (status != UNZ_END_OF_LIST_OF_FILE && seen < most_in_16_bits)
    return cannot_open(path, "its list of files is damaged");
  std::ranges::stable_sort(entries, {}, &Archive::Entry::path);
  return entries;
}

}  // namespace

bool is_archive_path(const std::filesystem::path& path) { return base::ends_ignoring_case(path.string(), ".pk4"); }

Result<Archive> Archive::open(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_other(path, ignored)) return cannot_open(path.string(), "it is not a regular file");
  const Result<base::Bytes> start = base::read_file_start(path, 64);
  if (!start) return start.error();
  if (base::is_lfs_pointer(start->view())) return base::lfs_error("pk4", path.string());
  // An archive without files, which minizip refuses.
  if (start->view().starts_with("PK\x05\x06")) return Archive(path.string(), {});

  const OpenZip zip(unzOpen64(path.c_str()));
  if (!zip) return cannot_open(path.string(), "it is not a zip file, or it is cut short");
  Result<std::vector<Entry>> entries = list_entries(zip.get(), path.string());
  if (!entries) return entries.error();
  return Archive(path.string(), std::move(*entries));
}

Result<base::Bytes> Archive::read(const Entry& entry, std::size_t limit) const {
  if (entry.size <= limit) return read_start(entry, entry.size);
  return Error{.message = "it unpacks to more than the limit of " + std::to_string(limit >> 20) + " MiB",
               .path = location(entry)};
}

Result<base::Bytes> Archive::read_start(const Entry& entry, std::size_t size) const {
  const auto failure = [&](const std::string& cause) {
    return Error{.message = "cannot unpack: " + cause, .path = location(entry)};
  };
  const OpenZip zip(unzOpen64(path_.c_str()));
  unz_file_info64 info{};
  if (!zip || unzSetOffset64(zip.get(), entry.directory_offset) != UNZ_OK ||
      unzGetCurrentFileInfo64(zip.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK ||
      info.uncompressed_size != entry.size)
    return failure("the pk4 has changed or gone");
  if ((info.flag & 1U) != 0) return failure("it is encrypted");
  if (info.compression_method != 0 && info.compression_method != Z_DEFLATED)
    return failure("the games read only stored and deflated files");
  if (unzOpenCurrentFile(zip.get()) != UNZ_OK) return failure("its header is damaged");

  base::Bytes bytes(std::min<std::uint64_t>(size, entry.size));
  constexpr std::size_t most_at_once = std::size_t{1} << 24;
  for (std::size_t filled = 0; filled < bytes.size();) {
    const auto wanted = static_cast<unsigned>(std::min(bytes.size() - filled, most_at_once));
    const int count = unzReadCurrentFile(zip.get(), bytes.data() + filled, wanted);
    if (count < 0) return failure("its data is damaged");
    if (count == 0) return failure("its size is not the one that the pk4 states");
    filled += static_cast<std::size_t>(count);
  }
  // Compares the checksum if all has been read.
  if (unzCloseCurrentFile(zip.get()) != UNZ_OK) return failure("its checksum is wrong");
  return bytes;
}

}  // namespace d3map::assets
