#include "convert/comments.hpp"

#include <algorithm>
#include <array>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "scene/primitive_text.hpp"

namespace d3map::convert {
namespace {

bool is_numbering(std::string_view comment) {
  if (!comment.starts_with("//")) return false;
  comment = base::trim(comment.substr(2));
  for (const std::string_view word : {"entity ", "primitive ", "brush ", "patch "})
    if (base::starts_ignoring_case(comment, word))
      return std::ranges::all_of(comment.substr(word.size()), base::is_digit);
  return false;
}

bool is_editor_header(std::string_view comment) {
  return comment.starts_with("// Game:") || comment.starts_with("// Format:");
}

/// For text between tokens, or between the materials of a primitive.
void scan(const char* at, const char* end, format::Remarks& remarks) {
  std::size_t strings = 0;
  while ((at = std::find_if(at, end, [](char c) { return c == '/' || c == ';' || c == '"'; })) != end) {
    const char* next = *at == '"' ? std::find(at + 1, end, '"') : scene::skip_comment(at);
    if (next == nullptr || next > end) return;
    if (*at == '"' && strings++ % 2 == 0) remarks.count(format::Weight::loss, "keys within primitives left out", at);
    if (*at != '"' && next != at && !is_numbering({at, next}) && !is_editor_header({at, next}))
      remarks.count(format::Weight::loss, "comments left out", at);
    at = (*at == '"' || next == at) && next != end ? next + 1 : next;
  }
}

bool may_have_more_than_numbers(const char* at, const char* end) {
  // Blocks of a fixed size become vector instructions. The last one overlaps the one before.
  constexpr std::ptrdiff_t block = 16;
  if (end - at < block) return true;
  std::array<std::uint8_t, block> found{};
  const auto look = [&](const char* from) {
    for (std::size_t i = 0; i < found.size(); ++i)
      found[i] |=
          static_cast<std::uint8_t>((from[i] == '/' ? 1 : 0) | (from[i] == ';' ? 1 : 0) | (from[i] == '"' ? 1 : 0));
  };
  for (; end - at > block; at += block) look(at);
  look(end - block);
  return found != decltype(found){};
}

}  // namespace

void count_unprinted(Primitive primitive, format::Remarks& remarks) {
  const scene::PrimitiveRecord& record = scene::record(primitive);
  const char* at = record.text.data();
  for (std::size_t part = 0; part <= record.part_count; ++part) {
    const std::string_view material =
        part < record.part_count ? scene::material_token(record, part) : record.text.substr(record.text.size());
    if (may_have_more_than_numbers(at, material.data())) scan(at, material.data(), remarks);
    at = material.data() + material.size();
  }
}

std::string editor_header(const Map& map) {
  if (map.version()) return {};
  constexpr std::size_t reach = 256;
  const base::SourceText& source = scene::source(map);
  std::string_view head =
      std::string_view(source.start(), source.text().data() + source.text().size()).substr(0, reach);
  std::string header;
  for (std::size_t end = 0; (end = head.find_first_of("\r\n")) != std::string_view::npos; head.remove_prefix(end + 1))
    if (is_editor_header(head)) header.append(head.substr(0, end)) += '\n';
  return header;
}

std::string without_numbering(std::string_view text) {
  std::string kept;
  kept.reserve(text.size());
  const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find(line_end), text.size() - 1) + 1);
    if (!is_numbering(base::trim(line))) kept += line;
    text.remove_prefix(line.size());
  }
  return kept;
}

void count_unprinted(const Map& map, format::Remarks& remarks) {
  const scene::Storage& storage = scene::Access::storage(map);
  const std::string_view text = storage.source->text();
  scan(text.data(), storage.header_end, remarks);
  scan(storage.trailer_lead, text.data() + text.size(), remarks);
  base::parallel_ranges(storage.nodes.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t id = begin; id < end; ++id) {
      const scene::NodeRecord& node = storage.nodes[id];
      scan(node.extent.lead, node.extent.begin, remarks);
      if (node.kind != NodeKind::entity) continue;
      const scene::EntityRecord& entity = storage.entities[node.detail];
      for (const scene::KeyText& key : entity.key_texts) scan(key.extent.lead, key.extent.begin, remarks);
      scan(entity.close_lead, node.extent.end, remarks);
    }
  });
}

}  // namespace d3map::convert
