#include "doomscript/context.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "doomscript/limits.hpp"

namespace d3map::doomscript {
namespace {

std::vector<std::uint32_t> offsets_in_utf16(std::string_view utf8) {
  std::vector<std::uint32_t> offsets;
  offsets.reserve(utf8.size() + 1);
  std::uint32_t offset = 0;
  for (const char c : utf8) {
    offsets.push_back(offset);
    const auto byte = static_cast<unsigned char>(c);
    const bool starts_pair = byte >= 0xF0, starts_character = byte < 0x80 || byte >= 0xC0;
    if (starts_character) offset += starts_pair ? 4 : 2;
  }
  offsets.push_back(offset);
  return offsets;
}

}  // namespace

Context::Context(Profile engine, const ScriptFiles& script_files, bool knows_game)
    : profile(engine), dialect(dialect_of(engine)), files(script_files), knows_game_(knows_game) {}

std::optional<std::uint32_t> Context::load(const std::string& path) {
  std::string key = base::to_lower(path);
  if (const auto known = files_by_path_.find(key); known != files_by_path_.end()) return known->second;
  const std::optional<std::string> bytes = files.read(path);
  if (!bytes) return std::nullopt;

  const auto file = static_cast<std::uint32_t>(texts_.size());
  const bool is_too_large = bytes->size() > max_text_bytes;
  Text& text = texts_.emplace_back();
  text.source = std::make_unique<base::SourceText>(is_too_large ? base::Bytes() : base::Bytes(*bytes), path);
  if (text.source->encoding() != base::Encoding::plain) text.saved_offsets = offsets_in_utf16(text.source->text());
  files_by_path_.emplace(std::move(key), file);
  report.files.push_back(path);
  if (is_too_large) count_text(bytes->size(), {file, 0, 0});
  check_encoding(file, *bytes);
  return file;
}

void Context::check_encoding(std::uint32_t file, std::string_view bytes) {
  const base::SourceText& source = *texts_[file].source;
  if (source.encoding() != base::Encoding::plain) {
    // The game stops at the first zero byte, so it sees one character at most.
    const std::string_view seen = bytes.substr(0, bytes.find('\0'));
    const bool seems_empty = std::ranges::all_of(seen, [](char c) { return static_cast<signed char>(c) <= ' '; });
    add(seems_empty ? ProblemKind::trap : ProblemKind::invalid, {file, 0, 0},
        "the file is saved as UTF-16, which the game cannot read; save it as UTF-8");
  } else if (source.line_end() == "\r") {
    add(ProblemKind::trap, {file, 0, 0},
        "lines end in CR alone, so the game reads the file as one line; save it with LF or CR LF");
  }
}

std::string_view Context::keep(std::string text, Span cause) {
  count_text(text.size(), cause);
  return kept_.emplace_back(std::move(text));
}

void Context::count_text(std::size_t bytes, Span cause) {
  text_bytes_ += bytes;
  if (text_bytes_ > max_text_bytes)
    give_up(cause, fmt::format("the script and what it includes are larger than {} MiB", max_text_bytes >> 20));
}

void Context::record(ProblemKind kind, Span at, std::string message) {
  if (at.file == Span::no_file) at = {};
  const base::SourceText& source = *texts_[at.file].source;
  report.problems.push_back({kind, source.error_at(source.text().data() + at.begin, std::move(message)), place_of(at)});
}

void Context::add(ProblemKind kind, Span at, std::string message) {
  if (at.file == Span::no_file) return;
  const bool is_error = kind == ProblemKind::invalid;
  if (!is_error && lines_with_warnings_.size() == max_warnings) return;
  if (!(is_error ? lines_with_errors_ : lines_with_warnings_).emplace(at.file, place_of(at).line).second) return;
  if (lines_with_errors_.size() > max_errors) give_up(at, fmt::format("there are more than {} errors", max_errors));
  record(kind, at, std::move(message));
}

void Context::type_error(Span at, std::string message) {
  add(dialect.is_compiler_known ? ProblemKind::invalid : ProblemKind::doubtful, at, std::move(message));
}

void Context::give_up(Span at, std::string message) {
  record(ProblemKind::over_limit, at, std::move(message) + "; the rest is not checked");
  throw GiveUp{};
}

void Context::miss_file(const std::string& path, Span at) {
  if (knows_game_ && !(files.exists && files.exists(path)))
    type_error(at, fmt::format("the included file {} does not exist; paths start at the game's root", quote(path)));
  lose_text();
}

Place Context::place_of(Span span) const {
  if (span.file == Span::no_file) span = {};
  const Text& text = texts_[span.file];
  const base::TextPosition position = text.source->position(text.source->text().data() + span.begin);
  const auto saved = [&](std::uint32_t at) { return text.saved_offsets.empty() ? at : text.saved_offsets[at]; };
  return {span.file, static_cast<std::uint32_t>(position.line), static_cast<std::uint32_t>(position.column),
          saved(span.begin), saved(span.end)};
}

Literal Context::literal_of(const Token& token) const {
  if (token.written.file == Span::no_file) return {std::string(token.text), place_of(token.used), false, false};
  Span span = token.written;
  std::string_view written = text_of(span.file).substr(span.begin, span.end - span.begin);
  const bool is_quoted = written.size() >= 2 && written.front() == '"' && written.back() == '"';
  if (is_quoted) {
    written = written.substr(1, written.size() - 2);
    span = {span.file, span.begin + 1, span.end - 1};
  }
  return {std::string(token.text), place_of(span), written == token.text, is_quoted};
}

Nesting::Nesting(std::size_t& depth, Context& context, Span at) : depth_(depth) {
  if (depth_ == max_nesting) context.give_up(at, fmt::format("this is nested more than {} deep", max_nesting));
  ++depth_;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 100;
  return fmt::format("'{}{}'", text.substr(0, longest), text.size() > longest ? "..." : "");
}

}  // namespace d3map::doomscript
