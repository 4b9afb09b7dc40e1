#include <fmt/format.h>

#include <charconv>
#include <map>
#include <set>

#include "base/escape.hpp"
#include "base/limits.hpp"
#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "format/sidecar.hpp"

namespace d3map::format {
namespace {

struct Failure {
  const char* at;
  std::string message;
};

bool is_bracket(char c) { return c == '{' || c == '}' || c == '(' || c == ')'; }

/// DarkRadiant's tokens. A quoted one keeps its quotes, and the one at the end of the text is empty.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) { advance(); }

  std::string_view peek() const { return next_; }
  const char* last_end() const { return last_end_; }

  std::string_view take() {
    const std::string_view token = next_;
    if (token.empty()) throw Failure{token.data(), "unexpected end of file: the side file is truncated"};
    if (token.starts_with("<<<<<<<")) throw Failure{token.data(), "unresolved merge conflict"};
    last_end_ = token.data() + token.size();
    advance();
    return token;
  }
  bool accept(std::string_view token) { return next_ == token && !take().empty(); }
  void expect(std::string_view token) {
    if (const std::string_view found = take(); found != token) unexpected(found, base::in_quotes(token));
  }
  EditorId integer() {
    const std::string_view token = take();
    EditorId value = 0;
    const auto parsed = std::from_chars(token.data(), token.data() + token.size(), value);
    if (parsed.ec != std::errc() || parsed.ptr != token.data() + token.size()) unexpected(token, "a whole number");
    return value;
  }
  std::vector<EditorId> integers(std::string_view open, std::string_view close) {
    std::vector<EditorId> values;
    for (expect(open); !accept(close);) values.push_back(integer());
    return values;
  }
  std::string string() {
    std::string_view token = take();
    if (is_bracket(token.front())) unexpected(token, "a name in quotes");
    if (token.front() == '"') token = token.substr(1, token.size() - 2);
    std::string text;
    while (!token.empty()) {
      const bool quote = token.starts_with("&quot;");
      text += quote ? '"' : token.front();
      token.remove_prefix(quote ? 6 : 1);
    }
    return text;
  }
  /// Passes over a `{ }` and all within it.
  void skip_block() {
    expect("{");
    for (std::size_t depth = 1; depth > 0;) {
      const std::string_view token = take();
      if (token == "{") ++depth;
      if (token == "}") --depth;
    }
  }
  [[noreturn]] static void unexpected(std::string_view found, std::string_view wanted) {
    throw Failure{found.data(), fmt::format("expected {}, found {}", wanted, base::in_quotes(found))};
  }

 private:
  void drop(std::size_t count) { rest_.remove_prefix(std::min(count, rest_.size())); }

  void skip_blanks_and_comments() {
    while (!rest_.empty()) {
      if (base::is_blank(rest_.front())) {
        drop(1);
      } else if (rest_.starts_with("//")) {
        drop(rest_.find_first_of("\r\n"));
      } else if (rest_.starts_with("/*")) {
        drop(rest_.find("*/", 2));
        drop(2);
      } else {
        return;
      }
    }
  }

  void advance() {
    skip_blanks_and_comments();
    std::size_t size = rest_.empty() ? 0 : 1;
    if (rest_.starts_with('"')) {
      size = rest_.find('"', 1);
      if (size++ == std::string_view::npos) throw Failure{rest_.data(), "the string has no closing quote"};
    } else if (size == 1 && !is_bracket(rest_.front())) {
      while (size < rest_.size() && !base::is_blank(rest_[size]) && !is_bracket(rest_[size])) ++size;
    }
    next_ = rest_.substr(0, size);
    drop(size);
  }

  std::string_view rest_;
  std::string_view next_;
  const char* last_end_ = nullptr;
};

class Parser {
 public:
  Parser(Sidecar& sidecar, std::string_view text) : sidecar_(sidecar), names_(sidecar.names), tokens_(text) {}

  void parse() {
    for (const std::string_view word : {"DarkRadiant", "Map", "Information", "File", "Version"})
      if (!tokens_.accept(word))
        throw Failure{tokens_.peek().data(), "expected \"DarkRadiant Map Information File Version 2\""};
    if (const std::string_view version = tokens_.take(); version != "2") Tokens::unexpected(version, "version 2");
    for (tokens_.expect("{"); !tokens_.accept("}");) {
      const std::string_view name = tokens_.take();
      block(name);
      sidecar_.blocks.push_back({name, {name.data(), tokens_.last_end()}});
    }
    for (Layer& layer : names_.layers) {
      if (const auto parent = parents_.find(layer.id); parent != parents_.end()) layer.parent = parent->second;
      layer.active = active_.contains(layer.id);
      layer.hidden = hidden_.contains(layer.id);
    }
  }

 private:
  void block(std::string_view name) {
    using Entry = void (Parser::*)();
    static const std::map<std::string_view, Entry> entries{{"Layers", &Parser::layer},
                                                           {"LayerHierarchy", &Parser::layer_parent},
                                                           {"LayerProperties", &Parser::layer_property},
                                                           {"NodeToLayerMapping", &Parser::layer_entry},
                                                           {"SelectionGroups", &Parser::group},
                                                           {"SelectionGroupNodeMapping", &Parser::group_entry},
                                                           {"SelectionSets", &Parser::set},
                                                           {"MapProperties", &Parser::property}};
    const auto entry = entries.find(name);
    if (entry == entries.end()) return tokens_.skip_block();
    if (!seen_.insert(name).second) throw Failure{name.data(), fmt::format("a second {} block", name)};
    for (tokens_.expect("{"); !tokens_.accept("}");) (this->*entry->second)();
  }

  void layer() {
    tokens_.expect("Layer");
    const EditorId id = tokens_.integer();
    tokens_.expect("{");
    const char *const begin = tokens_.peek().data(), *end = begin;
    for (; !tokens_.accept("}"); end = tokens_.last_end()) tokens_.take();
    names_.layers.push_back({id, {begin, end}});
  }

  void layer_parent() {
    tokens_.expect("Layer");
    const EditorId id = tokens_.integer();
    tokens_.expect("Parent");
    for (const EditorId parent : tokens_.integers("{", "}")) parents_[id] = parent;
  }

  void layer_property() {
    const std::string_view name = tokens_.take();
    if (name != "ActiveLayer" && name != "HiddenLayers") return tokens_.skip_block();
    for (const EditorId id : tokens_.integers("{", "}")) (name == "ActiveLayer" ? active_ : hidden_).insert(id);
  }

  void layer_entry() {
    const char* const begin = tokens_.peek().data();
    tokens_.expect("Node");
    std::vector<EditorId> layers = tokens_.integers("{", "}");
    sidecar_.layer_entries.push_back({{begin, tokens_.last_end()}, std::move(layers)});
  }

  Selection selection(std::string_view keyword) {
    tokens_.expect(keyword);
    Selection named{tokens_.integer()};
    tokens_.expect("{");
    named.name = tokens_.string();
    tokens_.expect("}");
    return named;
  }

  Sidecar::Reference& reference() {
    const char* const begin = tokens_.peek().data();
    const std::vector<EditorId> numbers = tokens_.integers("(", ")");
    if (numbers.empty() || numbers.size() > 2) throw Failure{begin, "expected an entity and at most one primitive"};
    const std::string_view text(begin, tokens_.last_end());
    return sidecar_.references.emplace_back(
        Sidecar::Reference{text, text, numbers[0], numbers.size() == 2 ? std::optional(numbers[1]) : std::nullopt});
  }

  void group() { names_.groups.push_back(selection("SelectionGroup")); }

  void group_entry() {
    const char* const begin = tokens_.peek().data();
    tokens_.expect("Node");
    tokens_.expect("{");
    Sidecar::Reference& entry = reference();
    entry.groups = tokens_.integers("(", ")");
    tokens_.expect("}");
    entry.text = {begin, tokens_.last_end()};
  }

  void set() {
    names_.sets.push_back(selection("SelectionSet"));
    for (tokens_.expect("{"); !tokens_.accept("}");) reference().set = names_.sets.back().id;
  }

  void property() {
    tokens_.expect("KeyValue");
    tokens_.expect("{");
    std::string key = tokens_.string();
    names_.properties.emplace_back(std::move(key), tokens_.string());
    tokens_.expect("}");
  }

  Sidecar& sidecar_;
  EditorData& names_;
  Tokens tokens_;
  std::set<std::string_view> seen_;
  std::map<EditorId, EditorId> parents_;
  std::set<EditorId> active_;
  std::set<EditorId> hidden_;
};

}  // namespace

Result<Sidecar> parse_sidecar(std::string_view bytes, std::string path) {
  if (bytes.size() > limits::file_bytes)
    return Error{.message = "larger than the limit for a side file", .path = std::move(path)};
  Sidecar sidecar{std::make_shared<const base::SourceText>(base::Bytes(bytes), std::move(path))};
  const base::SourceText& source = *sidecar.source;
  try {
    Parser(sidecar, {source.start(), source.text().data() + source.text().size()}).parse();
  } catch (Failure& failure) {
    return source.error_at(failure.at, std::move(failure.message));
  }
  return sidecar;
}

Result<std::optional<Sidecar>> read_sidecar(const std::filesystem::path& map_file) {
  const std::filesystem::path path = sidecar_path(map_file);
  std::error_code ignored;
  if (!base::ends_ignoring_case(base::path_text(map_file), ".map") || !std::filesystem::is_regular_file(path, ignored))
    return std::optional<Sidecar>();
  const Result<base::Bytes> bytes = base::read_file(path);
  if (!bytes) return bytes.error();
  Result<Sidecar> sidecar = parse_sidecar(bytes->view(), base::path_text(path));
  if (!sidecar) return sidecar.error();
  return std::optional(std::move(*sidecar));
}

}  // namespace d3map::format
