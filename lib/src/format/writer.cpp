// Each key, primitive and brace owns the comments above it and the rest of its last line. Writing copies those
// pieces in the graph's order, so whatever was not edited comes out as it came in.
#include "format/writer.hpp"

#include <algorithm>
#include <optional>

#include "base/os.hpp"
#include "base/text.hpp"
#include "format/translation.hpp"
#include "scene/literal.hpp"
#include "scene/storage.hpp"

namespace d3map {
namespace format {
namespace {

/// Whether a line ends between `at` and the next token.
bool is_last_on_line(const char* at) {
  const char* token = at;
  while (base::is_blank(*token) || (*token & 0x80) != 0 || *token == ';' || *token == '/') {
    const char* const after = scene::skip_comment(token);
    token = after == nullptr || after == token ? token + 1 : after;
  }
  return std::any_of(at, token, base::is_line_end);
}

/// A line such as `// primitive 12`.
struct NumberComment {
  std::string_view word;
  std::string_view digits;

  /// The last line of the text that is not blank, if it is one.
  static std::optional<NumberComment> at_end_of(std::string_view text) {
    text = base::trim_end(text);
    const std::string_view digits = text.substr(text.find_last_not_of("0123456789") + 1);
    text.remove_suffix(digits.size());
    for (const std::string_view word : {"// entity ", "// primitive ", "// brush ", "// patch "})
      if (!digits.empty() && text.ends_with(word)) return NumberComment{word, digits};
    return std::nullopt;
  }
};

class Writer {
 public:
  enum class Numbers { as_read, counted };

  explicit Writer(const scene::Storage& storage, Numbers numbers = Numbers::as_read)
      : storage_(storage), source_(*storage.source), counts_(numbers == Numbers::counted) {
    if (!counts_) return;
    // The nodes that were read come first, in file order.
    const auto comment_before = [&](scene::NodeId id) {
      const char* const begin = id < storage.nodes.size() ? storage.nodes[id].extent.begin : nullptr;
      return source_.contains(begin) ? NumberComment::at_end_of({source_.start(), begin}) : std::nullopt;
    };
    adds_numbers_ = comment_before(1).has_value();
    if (const auto comment = comment_before(2); comment && comment->word == "// brush ")
      primitive_word_ = comment->word;
  }

  std::string write() && {
    const std::string_view whole = source_.text();
    text_.reserve(whole.size() + whole.size() / 16);
    copied_to_ = piece_start(storage_.header_end);
    text_.append(whole.data(), copied_to_);
    std::size_t index = 0;
    for (scene::NodeId id = storage_.nodes[scene::root_id].first_child; id != scene::no_node;
         id = storage_.nodes[id].next)
      entity(id, index++);
    start_piece(storage_.trailer_lead, whole.data() + whole.size());
    return std::move(text_);
  }

 private:
  const char* piece_start(const char* lead) const {
    return lead == source_.start() || base::is_line_end(lead[-1]) ? lead : rest_of_line(lead);
  }

  /// Copies up to `end`. Pieces that were not neighbours are kept apart, as their tokens must not run together.
  void start_piece(const char* lead, const char* end) {
    const char* const begin = piece_start(lead);
    if (begin != copied_to_ && !text_.empty() && !base::is_line_end(text_.back())) {
      if (base::is_line_end(begin[-1]) || is_last_on_line(copied_to_)) {
        text_ += source_.line_end();
      } else if (*begin != '\0' && !base::is_blank(*begin) && !base::is_blank(text_.back())) {
        text_ += ' ';
      }
    }
    text_.append(begin, end);
    copied_to_ = end;
  }

  void new_line(std::string_view content, std::string_view indent = {}) {
    if (!text_.empty() && !base::is_line_end(text_.back())) text_ += source_.line_end();
    text_.append(indent).append(content).append(source_.line_end());
  }

  void piece(const scene::Extent& extent, std::string_view content, std::string_view indent = {}) {
    if (extent.begin == nullptr) return new_line(content, indent);
    start_piece(extent.lead, extent.begin);
    copied_to_ = rest_of_line(extent.end);
    text_.append(content).append(extent.end, copied_to_);
  }

  /// The opening of a node, which has the given place among its siblings.
  void numbered_piece(const scene::Extent& extent, std::string_view content, std::string_view word, std::size_t index) {
    if (!counts_) return piece(extent, content);
    const std::size_t start = text_.size();
    if (extent.begin != nullptr) start_piece(extent.lead, extent.begin);
    // The header may hold the comment of the first entity.
    const std::size_t searched = index == 0 && word == entity_word ? 0 : start;
    if (const auto comment = NumberComment::at_end_of(std::string_view(text_).substr(searched))) {
      text_.replace(static_cast<std::size_t>(comment->digits.data() - text_.data()), comment->digits.size(),
                    std::to_string(index));
    } else if (adds_numbers_ && (extent.begin == nullptr || text_.empty() || base::is_line_end(text_.back()))) {
      new_line(std::string(word) + std::to_string(index));
    }
    if (extent.begin == nullptr) return new_line(content);
    copied_to_ = rest_of_line(extent.end);
    text_.append(content).append(extent.end, copied_to_);
  }

  /// New keys line up with the entity's first.
  std::string_view key_indent(const scene::EntityRecord& record) const {
    if (record.key_texts.empty() || record.key_texts.front().extent.begin == nullptr) return {};
    const char* const end = record.key_texts.front().extent.begin;
    const char* begin = end;
    while (begin[-1] == ' ' || begin[-1] == '\t') --begin;
    return {begin, base::is_line_end(begin[-1]) ? end : begin};
  }

  void entity(scene::NodeId id, std::size_t index) {
    const scene::Extent& extent = storage_.nodes[id].extent;
    const scene::EntityRecord& record = storage_.entities[storage_.nodes[id].detail];
    const bool from_source = extent.begin != nullptr;
    numbered_piece(from_source ? scene::Extent{extent.lead, extent.begin, extent.begin + 1} : extent, "{", entity_word,
                   index);
    std::size_t primitives = 0;
    const std::string_view indent = key_indent(record);
    storage_.for_each_item(
        id, [&](std::size_t key) { piece(record.key_texts[key].extent, record.key_texts[key].text, indent); },
        [&](scene::NodeId child) {
          numbered_piece(storage_.nodes[child].extent, storage_.primitives[storage_.nodes[child].detail].text,
                         primitive_word_, primitives++);
        });
    if (!from_source) return new_line("}");
    start_piece(record.close_lead, rest_of_line(extent.end));
  }

  static constexpr std::string_view entity_word = "// entity ";

  const scene::Storage& storage_;
  const base::SourceText& source_;
  bool counts_;
  bool adds_numbers_ = false;
  std::string_view primitive_word_ = "// primitive ";
  std::string text_;
  const char* copied_to_ = nullptr;
};

}  // namespace

const char* rest_of_line(const char* at) {
  const char* end = at;
  for (;;) {
    while (*end == ' ' || *end == '\t') ++end;
    const char* const after = scene::skip_comment(end);
    if (after == nullptr || after == end || std::any_of(end, after, base::is_line_end)) break;
    end = after;
  }
  if (!base::is_line_end(*end)) return at;
  const char* feed = end;
  while (*feed == '\r') ++feed;
  return *feed == '\n' ? feed + 1 : end + 1;
}

std::string map_text(const Map& map) { return Writer(scene::Access::storage(map)).write(); }

std::string renumbered_map_text(const Map& map) {
  return Writer(scene::Access::storage(map), Writer::Numbers::counted).write();
}

std::string file_text(const Map& map) {
  std::string text = map_text(map);
  if (notation_of(map) == Notation::text) return text;
  return text == scene::source(map).text() ? std::string(scene::source(map).file().text()) : edited_file_text(map);
}

}  // namespace format

std::string map_bytes(const Map& map) { return scene::source(map).file().encode(format::file_text(map)); }

Status write_map(const Map& map, const std::filesystem::path& path) { return base::write_file(path, map_bytes(map)); }

}  // namespace d3map
