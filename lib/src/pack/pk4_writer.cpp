#include "pack/pk4_writer.hpp"

#include <zip.h>

#include <algorithm>
#include <atomic>
#include <memory>

#include "assets/file_kinds.hpp"
#include "base/os.hpp"
#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "pack/limits.hpp"

namespace d3map::pack {
namespace {

struct Packed {
  base::Bytes bytes;
  /// Empty if the bytes are stored as they are.
  std::string deflated;
  uLong crc = 0;
};

/// Raw deflate. Empty unless it is smaller.
std::string deflated(std::string_view bytes) {
  z_stream stream{};
  constexpr int memory_level = 8;
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, memory_level, Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  std::string out(bytes.size(), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_in = stream.avail_out = static_cast<uInt>(bytes.size());
  const bool fits = deflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out > 0;
  out.resize(fits ? stream.total_out : 0);
  deflateEnd(&stream);
  return out;
}

Result<Packed> pack_item(const Item& item) {
  Result<base::Bytes> bytes = item.read();
  if (!bytes) return bytes.error();
  Packed packed{*std::move(bytes)};
  packed.crc = crc32_z(0, reinterpret_cast<const Bytef*>(packed.bytes.view().data()), packed.bytes.size());
  if (!assets::is_stored_in_pk4(item.path)) packed.deflated = deflated(packed.bytes.view());
  return packed;
}

/// minizip goes back to fill in an entry's header, and an OutputFile cannot. So each entry is put together here first.
class EntryBuffer {
 public:
  zlib_filefunc64_def functions() {
    zlib_filefunc64_def all{};
    all.opaque = this;
    all.zopen64_file = [](voidpf self, const void*, int) { return self; };
    all.zwrite_file = [](voidpf self, voidpf, const void* bytes, uLong size) {
      static_cast<EntryBuffer*>(self)->write({static_cast<const char*>(bytes), size});
      return size;
    };
    all.ztell64_file = [](voidpf self, voidpf) -> ZPOS64_T { return static_cast<EntryBuffer*>(self)->position_; };
    all.zseek64_file = [](voidpf self, voidpf, ZPOS64_T offset, int origin) -> long {
      return origin == ZLIB_FILEFUNC_SEEK_SET && static_cast<EntryBuffer*>(self)->seek(offset) ? 0 : -1;
    };
    all.zclose_file = all.zerror_file = [](voidpf, voidpf) { return 0; };
    return all;
  }

  std::uint64_t size() const { return passed_on_ + pending_.size(); }
  void pass_on(base::OutputFile& file) {
    file.write(pending_);
    passed_on_ += pending_.size();
    pending_.clear();
  }

 private:
  void write(std::string_view bytes) {
    pending_.replace(position_ - passed_on_, bytes.size(), bytes);
    position_ += bytes.size();
  }
  bool seek(std::uint64_t position) {
    if (position < passed_on_ || position > size()) return false;
    position_ = position;
    return true;
  }

  std::string pending_;
  std::uint64_t passed_on_ = 0;
  std::uint64_t position_ = 0;
};

bool add_entry(zipFile zip, const std::string& path, const Packed& packed) {
  constexpr uLong first_of_january_2000 = (20UL << 25) | (1UL << 21) | (1UL << 16);
  constexpr uLong made_on_dos = 20, name_is_utf8 = 1UL << 11;
  zip_fileinfo info{};
  info.dosDate = first_of_january_2000;
  const bool is_ascii = std::ranges::all_of(path, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
  const bool stored = packed.deflated.empty();
  const std::string_view bytes = stored ? packed.bytes.view() : packed.deflated;
  return zipOpenNewFileInZip4_64(zip, path.c_str(), &info, nullptr, 0, nullptr, 0, nullptr, stored ? 0 : Z_DEFLATED,
                                 stored ? 0 : Z_DEFAULT_COMPRESSION, /*raw=*/1, -MAX_WBITS, DEF_MEM_LEVEL,
                                 Z_DEFAULT_STRATEGY, nullptr, 0, made_on_dos, is_ascii ? 0 : name_is_utf8,
                                 /*zip64=*/0) == ZIP_OK &&
         zipWriteInFileInZip(zip, bytes.data(), static_cast<unsigned>(bytes.size())) == ZIP_OK &&
         zipCloseFileInZipRaw64(zip, packed.bytes.size(), packed.crc) == ZIP_OK;
}

struct CloseWrittenZip {
  void operator()(zipFile zip) const { zipClose(zip, nullptr); }
};

}  // namespace

Result<Written> write_pk4(std::span<const Item* const> items, const std::filesystem::path& output) {
  const auto failure = [&](const std::string& message) { return Error{message, base::path_text(output)}; };
  const Error too_large = failure("the pk4 would pass 2 GiB, which is all that the games can read");
  const Error unwritable = failure("cannot put the pk4 together");
  if (items.size() > limits::files_in_pk4)
    return failure("the games read at most " + std::to_string(limits::files_in_pk4) + " files from a pk4");
  Result<base::OutputFile> file = base::OutputFile::create(output);
  if (!file) return file.error();
  EntryBuffer buffer;
  zlib_filefunc64_def functions = buffer.functions();
  std::unique_ptr<void, CloseWrittenZip> zip(zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &functions));
  if (!zip) return unwritable;

  Written written;
  std::optional<Error> error;
  std::atomic<bool> failed = false;
  const auto append = [&](const Item& item, const Result<Packed>& packed) -> Status {
    if (!packed) return packed.error();
    if (!add_entry(zip.get(), item.path, *packed)) return unwritable;
    if (buffer.size() > limits::pk4_bytes) return too_large;
    const bool stored = packed->deflated.empty();
    written.files.push_back({stored ? packed->bytes.size() : packed->deflated.size(), stored});
    buffer.pass_on(*file);
    return success;
  };
  base::parallel_in_order(items.size(), [&](std::size_t index) -> std::function<void()> {
    if (failed) return [] {};
    return [&, index, packed = std::make_shared<Result<Packed>>(pack_item(*items[index]))] {
      if (const Status appended = error ? success : append(*items[index], *packed); !appended) error = appended.error();
      failed = error.has_value();
    };
  });
  if (error) return *error;
  if (zipClose(zip.release(), nullptr) != ZIP_OK) return unwritable;
  written.size = buffer.size();
  if (written.size > limits::pk4_bytes) return too_large;
  buffer.pass_on(*file);
  if (const Status committed = file->commit(); !committed) return committed.error();
  return written;
}

}  // namespace d3map::pack
