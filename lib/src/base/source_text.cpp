#include "base/source_text.hpp"

#include <algorithm>
#include <functional>

namespace d3map::base {
namespace {

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

}  // namespace

SourceText::SourceText(Bytes bytes, std::string path)
    : text_(std::move(bytes)), path_(std::move(path)), encoding_(detect_encoding(text())) {
  if (encoding_ != Encoding::plain) {
    ends_in_half_character_ = text_.size() % 2 != 0;
    text_ = Bytes(utf16_to_utf8(text(), encoding_));
  }
  const std::size_t feed = text().find('\n');
  if (feed == std::string_view::npos) {
    if (text().find('\r') != std::string_view::npos) line_end_ = "\r";
  } else if (feed > 0 && text()[feed - 1] == '\r') {
    line_end_ = "\r\n";
  }
}

SourceText::SourceText(Bytes translation, std::unique_ptr<const SourceText> file, std::vector<Anchor> anchors)
    : text_(std::move(translation)),
      path_(file->path()),
      encoding_(Encoding::plain),
      file_(std::move(file)),
      anchors_(std::move(anchors)) {}

const char* SourceText::in_file(const char* at) const {
  const auto after = std::partition_point(anchors_.begin(), anchors_.end(),
                                          [&](const Anchor& anchor) { return text().data() + anchor.offset <= at; });
  return file_->text().data() + (after == anchors_.begin() ? 0 : after[-1].file_offset);
}

const char* SourceText::start() const {
  return text().data() + (text().starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

std::string SourceText::encode(std::string text) const {
  if (encoding_ == Encoding::plain) return text;
  return utf8_to_utf16(text, encoding_);
}

bool SourceText::contains(const char* at) const {
  return std::less_equal<>()(text().data(), at) && std::less_equal<>()(at, text().data() + text().size());
}

const std::vector<std::uint32_t>& SourceText::line_starts() const {
  std::call_once(lines_indexed_, [this] {
    const std::string_view all = text();
    line_starts_.push_back(static_cast<std::uint32_t>(start() - all.data()));
    for (std::size_t end = all.find(line_end_.back()); end != std::string_view::npos;
         end = all.find(line_end_.back(), end + 1))
      line_starts_.push_back(static_cast<std::uint32_t>(end + 1));
  });
  return line_starts_;
}

TextPosition SourceText::position(const char* at) const {
  constexpr std::size_t longest_counted = 4096;
  if (!contains(at)) return {};
  if (file_) return file_->position(in_file(at));
  const auto offset = static_cast<std::uint32_t>(std::max(at, start()) - text().data());
  const std::vector<std::uint32_t>& starts = line_starts();
  const auto next_line = std::upper_bound(starts.begin(), starts.end(), offset);
  const std::string_view before = text().substr(next_line[-1], offset - next_line[-1]);
  return {static_cast<std::size_t>(next_line - starts.begin()),
          1 + (before.size() > longest_counted ? before.size() : count_characters(before))};
}

Error SourceText::error_at(const char* at, std::string message) const {
  constexpr std::ptrdiff_t context_before = 100, context_after = 140;
  if (!contains(at)) return {.message = std::move(message), .path = path_};
  if (file_) return file_->error_at(in_file(at), std::move(message));
  at = std::max(at, start());
  const auto within_line = [](char c) { return c != '\n' && c != '\r'; };
  const char *begin = at, *end = at, *const text_end = text().data() + text().size();
  while (begin > start() && within_line(begin[-1]) && at - begin < context_before) --begin;
  while (end < text_end && within_line(*end) && end - at < context_after) ++end;
  if (at - begin == context_before)
    while (begin < at && continues_character(*begin)) ++begin;
  if (end - at == context_after)
    while (end > at && continues_character(*end)) --end;
  const TextPosition place = position(at);
  return {.message = std::move(message),
          .path = path_,
          .line = place.line,
          .column = place.column,
          .excerpt = {begin, end},
          .excerpt_offset = static_cast<std::size_t>(at - begin)};
}

}  // namespace d3map::base
