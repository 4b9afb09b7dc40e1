#include "assets/archive.hpp"

#include <unzip.h>

#include <algorithm>
#include <memory>

#include "base/lfs.hpp"
#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/word_scan.hpp"

namespace d3map::assets {
namespace {

struct CloseZip {
  void operator()(unzFile zip) const { unzClose(zip); }
};
using OpenZip = std::unique_ptr<void, CloseZip>;

Error cannot_open(const std::string& path, const std::string& cause) {
  return {.message = "cannot open the pk4: " + cause, .path = path};
}

/// What a 32-bit field holds when the value is in the zip64 extra field instead.
constexpr std::uint64_t in_zip64 = 0xFFFFFFFF;

/// Of the current entry. Debian 12's minizip does not look into the zip64 field on a 64-bit system.
std::uint64_t unpacked_size(unzFile zip, const unz_file_info64& info) {
  if (info.uncompressed_size != in_zip64) return info.uncompressed_size;
  std::string extra(info.size_file_extra, '\0');
  unzGetCurrentFileInfo64(zip, nullptr, nullptr, 0, extra.data(), info.size_file_extra, nullptr, 0);
  for (std::size_t at = 0; at + 12 <= extra.size();) {
    const std::uint64_t tag_and_size = base::load_word(&extra[at]);
    if ((tag_and_size & 0xFFFF) == 1) return base::load_word(&extra[at + 4]);
    at += 4 + (tag_and_size >> 16 & 0xFFFF);
  }
  return in_zip64;
}

Result<std::vector<Archive::Entry>> list_entries(unzFile zip, const std::string& path) {
  constexpr std::size_t most_in_16_bits = 0xFFFF;
  std::vector<Archive::Entry> entries;
  std::vector<char> name(most_in_16_bits);
  std::size_t seen = 0;
  int status = unzGoToFirstFile(zip);
  for (; status == UNZ_OK; status = unzGoToNextFile(zip), ++seen) {
    unz_file_info64 info{};
    status = unzGetCurrentFileInfo64(zip, &info, name.data(), most_in_16_bits, nullptr, 0, nullptr, 0);
    if (status != UNZ_OK) break;
    std::string entry(name.data(), info.size_filename);
    std::ranges::replace(entry, '\\', '/');
    if (entry.empty() || entry.ends_with('/') || entry.find('\0') != std::string::npos) continue;
    entries.push_back({std::move(entry), unpacked_size(zip, info), unzGetOffset64(zip), info.compression_method == 0});
  }
  // Where the count does not fit in 16 bits, minizip reads on until it runs into the end of the list.
  if (status != UNZ_END_OF_LIST_OF_FILE && seen < most_in_16_bits)
    return cannot_open(path, "its list of files is damaged");
  std::ranges::reverse(entries);
  std::ranges::stable_sort(entries, {}, &Archive::Entry::path);
  const auto same_path = [](const Archive::Entry& a, const Archive::Entry& b) { return a.path == b.path; };
  entries.erase(std::unique(entries.begin(), entries.end(), same_path), entries.end());
  return entries;
}

}  // namespace

bool is_archive_path(const std::filesystem::path& path) {
  return base::ends_ignoring_case(base::path_text(path), ".pk4");
}

Result<Archive> Archive::open(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_other(path, ignored)) return cannot_open(base::path_text(path), "it is not a regular file");
  const Result<base::Bytes> start = base::read_file_start(path, 64);
  if (!start) return start.error();
  if (base::is_lfs_pointer(start->view())) return base::lfs_error("pk4", base::path_text(path));
  // An archive without files, which minizip refuses.
  if (start->view().starts_with("PK\x05\x06")) return Archive(base::path_text(path), {});

  const OpenZip zip(unzOpen64(base::path_text(path).c_str()));
  if (!zip) return cannot_open(base::path_text(path), "it is not a zip file, or it is cut short");
  Result<std::vector<Entry>> entries = list_entries(zip.get(), base::path_text(path));
  if (!entries) return entries.error();
  return Archive(base::path_text(path), std::move(*entries));
}

const Archive::Entry* Archive::find(std::string_view path) const {
  auto found = std::ranges::lower_bound(entries_, path, {}, &Entry::path);
  if (found == entries_.end() || found->path != path)
    found =
        std::ranges::find_if(entries_, [&](const Entry& entry) { return base::same_ignoring_case(entry.path, path); });
  return found == entries_.end() ? nullptr : &*found;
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
      unpacked_size(zip.get(), info) != entry.size)
    return failure("the pk4 has changed or gone");
  if ((info.flag & 1U) != 0) return failure("it is encrypted");
  if (info.compression_method != 0 && info.compression_method != Z_DEFLATED)
    return failure("the games read only stored and deflated files");
  if (info.compressed_size == in_zip64) return failure("this form of zip64 is not read: pack it again without zip64");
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
  if (bytes.size() == entry.size && crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()) != info.crc)
    return failure("its checksum is wrong");
  return bytes;
}

}  // namespace d3map::assets
