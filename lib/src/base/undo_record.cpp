#include "base/undo_record.hpp"

#include <fmt/format.h>

#include <charconv>

namespace d3map::base {
namespace {

constexpr std::string_view record_heading = "d3map undo record, version 1\n";

/// Each field is followed by one byte that sets it apart.
class RecordReader {
 public:
  explicit RecordReader(std::string_view bytes) : rest_(bytes) {}

  bool is_done() const { return rest_.empty(); }

  template <typename Number>
  bool number(Number& value) {
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    return error == std::errc() && skip(static_cast<std::size_t>(end - rest_.data()));
  }

  /// Its length comes first.
  bool text(std::string& value) {
    std::size_t size = 0;
    if (!number(size)) return false;
    value = rest_.substr(0, size);
    return skip(size);
  }

 private:
  bool skip(std::size_t field_size) {
    if (field_size >= rest_.size()) return false;
    rest_.remove_prefix(field_size + 1);
    return true;
  }

  std::string_view rest_;
};

}  // namespace

std::string UndoRecord::to_bytes() const {
  std::string bytes =
      fmt::format("{}{} {} {} {}\n", record_heading, main_size, main_modified, old_main_number, old_main_modified);
  for (const File& file : files) {
    bytes += fmt::format("{} {}\n{} {} {}\n", file.path.size(), file.path, file.written.size, file.written.checksum,
                         file.old_content ? 1 : 0);
    if (file.old_content) bytes.append(fmt::format("{}\n", file.old_content->size())).append(*file.old_content) += '\n';
  }
  return bytes;
}

std::optional<UndoRecord> UndoRecord::parse(std::string_view bytes) {
  if (!bytes.starts_with(record_heading)) return std::nullopt;
  RecordReader reader(bytes.substr(record_heading.size()));
  UndoRecord record;
  if (!reader.number(record.main_size) || !reader.number(record.main_modified) ||
      !reader.number(record.old_main_number) || !reader.number(record.old_main_modified))
    return std::nullopt;
  while (!reader.is_done()) {
    File& file = record.files.emplace_back();
    int existed = 0;
    if (!reader.text(file.path) || !reader.number(file.written.size) || !reader.number(file.written.checksum) ||
        !reader.number(existed) || (existed != 0 && !reader.text(file.old_content.emplace())))
      return std::nullopt;
  }
  return record;
}

}  // namespace d3map::base
