#include "format/section_parser.hpp"

#include <algorithm>
#include <cstring>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "format/diagnosis.hpp"
#include "format/primitive_parser.hpp"
#include "scene/literal.hpp"

namespace d3map::format {
namespace {

bool is_quote(char c) { return c == '"' || c == '\''; }
const char* end_of_line(const char* at) { return at + std::strcspn(at, "\r\n"); }

const char* next_token(const char* at) {
  for (;;) {
    while (base::is_blank(*at)) ++at;
    const char* const after = scene::skip_comment(at);
    if (after == at || after == nullptr) return at;
    at = after;
  }
}

/// Whether the `{` at `brace` starts a primitive, going by the token after it.
bool opens_primitive(const char* brace) {
  const char* const next = next_token(brace + 1);
  return *next == '(' || syntax_of_keyword({next, 5}).has_value();
}

class SectionParser {
 public:
  SectionParser(std::string_view text, Seam start, const char* limit)
      : text_(text), limit_(limit), lexer_(text, start.at, section_.quirks), inside_entity_(start.inside_entity) {
    // A face takes some 150 bytes, and a key or primitive some 300.
    const auto expected = static_cast<std::size_t>(limit - start.at);
    section_.parts.reserve(expected / 100);
    section_.items.reserve(expected / 200);
  }

  Section parse() && {
    while (!finished_) {
      const std::size_t parts = section_.parts.size();
      try {
        step();
      } catch (SyntaxError& error) {
        section_.parts.resize(parts);
        recover(std::move(error));
      }
    }
    return std::move(section_);
  }

 private:
  const char* text_end() const { return text_.data() + text_.size(); }
  void add(Item::Kind kind) { section_.items.push_back({.kind = kind, .begin = lexer_.at() - 1, .end = lexer_.at()}); }

  void step() {
    in_key_ = false;
    const char next = lexer_.peek();
    if (lexer_.at() >= limit_ && !lexer_.at_end()) {
      section_.stop = {lexer_.at(), inside_entity_};
      finished_ = true;
    } else if (!inside_entity_) {
      between_entities(next);
    } else if (next == '{') {
      primitive();
    } else if (lexer_.accept('}')) {
      add(Item::Kind::entity_end);
      inside_entity_ = false;
    } else {
      key();
    }
  }

  void between_entities(char next) {
    if (next == '\0' && std::all_of(lexer_.at(), text_end(), [](char c) { return c == '\0' || base::is_blank(c); })) {
      if (!lexer_.at_end()) lexer_.note(QuirkKind::trailing_nul, {lexer_.at(), 1});
      finished_ = true;
      return;
    }
    if (next == '}') throw SyntaxError{lexer_.at(), "this } closes nothing: there is one too many, or a { is missing"};
    lexer_.expect('{', "to open an entity");
    add(Item::Kind::entity_start);
    inside_entity_ = true;
  }

  void primitive() {
    if (*next_token(lexer_.at() + 1) == '"')
      throw SyntaxError{lexer_.at(), "a new entity starts here, but the one before it lacks its closing }"};
    const scene::PrimitiveRecord record = parse_primitive(lexer_, section_.parts);
    section_.items.push_back({Item::Kind::primitive, record.syntax, record.header, record.part_count,
                              record.text.data(), lexer_.token_end()});
  }

  /// Whether the string on the next line stands alone there, and so is a value and not the next key.
  bool next_line_is_value() {
    std::vector<RawQuirk> ignored;
    Lexer ahead(text_, lexer_.at(), ignored);
    if (!is_quote(ahead.peek())) return false;
    ahead.key_string();
    return !is_quote(ahead.peek()) || ahead.next_starts_line();
  }

  void unquoted_value() {
    const char* const at = lexer_.at();
    if (base::is_digit(*at)) {
      lexer_.number("or a value in quotes");
    } else {
      lexer_.word();
    }
    const char* const end = lexer_.token_end();
    if (end > at && (lexer_.next_starts_line() || lexer_.peek() == '}' || lexer_.peek() == '"'))
      return lexer_.jump(end);
    lexer_.jump(at);
    lexer_.fail_expecting("a value in quotes");
  }

  void key() {
    const char* const begin = lexer_.at();
    const bool quoted = is_quote(*begin);
    in_key_ = quoted;
    const std::string_view name = quoted ? lexer_.key_string() : lexer_.word();
    const char* const name_end = lexer_.token_end();
    if (!quoted && (name.empty() || lexer_.next_starts_line() || lexer_.peek() == '{')) {
      if (syntax_of_keyword(name)) throw SyntaxError{begin, "this primitive lacks its opening {, or is in no entity"};
      lexer_.jump(begin);
      lexer_.fail_expecting("a key in quotes, a primitive or }");
    }
    in_key_ = true;
    if (name == "{" || name == "}") lexer_.note(QuirkKind::brace_as_key, name);

    const bool on_next_line = std::memcmp(name_end, " \"", 2) != 0 && lexer_.next_starts_line();
    const bool has_value = !on_next_line || next_line_is_value();
    const char first = lexer_.peek();
    const char* const value = has_value ? lexer_.at() : name_end;
    if (!has_value) {
      lexer_.note(QuirkKind::value_missing, {begin, name_end});
    } else if (is_quote(first)) {
      if (on_next_line) lexer_.note(QuirkKind::value_on_next_line, {value, 1});
      lexer_.key_string();
    } else {
      unquoted_value();
    }
    section_.items.push_back({.kind = Item::Kind::key,
                              .offset = static_cast<std::uint32_t>(value - begin),
                              .count = static_cast<std::uint32_t>(name_end - begin),
                              .begin = begin,
                              .end = lexer_.token_end()});
  }

  void recover(SyntaxError error) {
    const char* at = error.at;
    section_.items.push_back({.kind = Item::Kind::error, .begin = at, .end = at});
    section_.errors.push_back(std::move(error));
    const bool unclosed_comment = scene::skip_comment(at) == nullptr;
    if (section_.errors.size() > limits::syntax_errors || unclosed_comment || *next_token(at) == '\0') {
      finished_ = true;
    } else if (is_conflict_marker(at)) {
      const char* const last_marker = std::strstr(at, ">>>>>>>");
      resume_at_next_node(end_of_line(last_marker == nullptr ? at : last_marker));
    } else if (in_key_ && *end_of_line(at) != '\0') {
      lexer_.jump(end_of_line(at));
    } else {
      resume_at_next_node(at);
    }
  }

  /// Finds the next `{` that opens a primitive of this entity, or another entity.
  void resume_at_next_node(const char* at) {
    const bool in_primitive_list = inside_entity_;
    bool after_keyword = false;
    for (at = next_token(at); *at != '\0' && scene::skip_comment(at) != nullptr; at = next_token(at)) {
      if (*at == '{' && !after_keyword) {
        inside_entity_ = *next_token(at + 1) != '"';
        if (!inside_entity_ || (in_primitive_list && opens_primitive(at))) return lexer_.jump(at);
      }
      after_keyword = base::is_letter(*at);
      if (*at == '"') {
        at += 1 + std::strcspn(at + 1, "\"\r\n");
        if (*at == '"') ++at;
      } else {
        at += std::max<std::size_t>(std::strcspn(at, " \t\r\n{}\""), 1);
      }
    }
    finished_ = true;
  }

  std::string_view text_;
  const char* limit_;
  Section section_;
  Lexer lexer_;
  bool inside_entity_;
  bool in_key_ = false;
  bool finished_ = false;
};

}  // namespace

Seam find_seam(std::string_view text, const char* from, const char* to) {
  for (const char* brace = std::find(from, to, '{'); brace != to; brace = std::find(brace + 1, to, '{')) {
    const char* next = brace + 1;
    while (base::is_blank(*next)) ++next;
    if (base::starts_ignoring_case({next, 11}, "\"classname\"")) return {brace, false};
    if (syntax_of_keyword({next, 5})) return {brace, true};
    const char* before = brace;
    while (before > text.data() && base::is_blank(before[-1])) --before;
    const std::string_view head(text.data(), before);
    const bool inner = head.ends_with("Def") || head.ends_with("Def2") || head.ends_with("Def3");
    if (*next == '(' && !inner) return {brace, true};
  }
  return {nullptr, false};
}

Section parse_section(std::string_view text, Seam start, const char* limit) {
  return SectionParser(text, start, limit).parse();
}

}  // namespace d3map::format
