// Language strings and GUIs.
#include "assets/mission_files.hpp"

#include <utility>
#include "assets/lexer.hpp"
#include "base/escape.hpp"

namespace d3map::assets {
namespace {

class GuiScanner {
 public:
  explicit GuiScanner(const base::SourceText& source) : lexer_(source.text(), Lexer::Escapes::backslash) {}

  Notes run() {
    while (const Token token = lexer_.next()) {
      if (token.is('#')) {
        read_directive();
      } else if (token.kind == TokenKind::string) {
        read_string(token);
      } else if (token.is("set")) {
        read_assignment();
      } else if (token.is_one_of("background thumbShader")) {
        note_argument(NameKind::material);
      } else if (token.is("localSound")) {
        note_argument(NameKind::sound);
      } else if (token.is("runScript")) {
        note_argument(NameKind::function);
      } else if (token.kind == TokenKind::word && token.text.find('/') != std::string_view::npos) {
        notes_.mention(NameKind::any, token.text, token.at);
      }
    }
    return std::move(notes_);
  }

 private:
  /// The macros of the absent game decide which branches of a conditional count, so those only mention names.
  void note(NameKind kind, std::string_view name, const char* at) {
    if (name.starts_with('$') || name.find("gui::") != std::string_view::npos) return;
    conditionals_ == 0 ? notes_.require(kind, name, at) : notes_.mention(kind, name, at);
  }

  /// A bare word may be a macro. The string is left to be read again as any other.
  void note_argument(NameKind kind) {
    if (const Token name = lexer_.peek(); name.kind == TokenKind::string) note(kind, name.text, name.at);
    if (const Token name = lexer_.peek(); name.kind == TokenKind::word) notes_.mention(kind, name.text, name.at);
  }

  void read_directive() {
    const Token word = lexer_.next();
    if (word.is_one_of("if ifdef ifndef")) ++conditionals_;
    if (word.is("endif") && conditionals_ > 0) --conditionals_;
    if (word.is("include")) note_argument(NameKind::gui);
  }

  void read_string(const Token& string) {
    if (string.text.starts_with("#str_") && string.text.find_first_of(" \\") == std::string_view::npos)
      note(NameKind::string, string.text, string.at);
    notes_.mention_words(string.text);
  }

  void read_assignment() {
    const Token target = lexer_.next();
    if (target.is("background") || base::ends_ignoring_case(target.text, "::background")) {
      if (!base::starts_ignoring_case(target.text, "gui::")) note_argument(NameKind::material);
    } else if (const Token commands = lexer_.peek(); target.is("cmd") && commands.kind == TokenKind::string) {
      Lexer words(commands.text);
      bool follows_semicolon = true;
      while (const Token word = words.next()) {
        const bool starts_command = std::exchange(follows_semicolon, word.is(';'));
        // `play` may have a channel's number before the sound.
        if (words.peek().kind == TokenKind::number) words.next();
        const Token name = words.peek();
        if (!starts_command || name.kind != TokenKind::word) continue;
        if (word.is("play")) note(NameKind::sound, name.text, name.at);
        if (word.is("runScript")) note(NameKind::function, name.text, name.at);
      }
    }
  }

  Lexer lexer_;
  Notes notes_;
  std::size_t conditionals_ = 0;
};

}  // namespace

Notes parse_gui(const base::SourceText& source) {
  Notes notes = GuiScanner(source).run();
  if (std::optional<Error> fault = fault_of_encoding(source)) notes.faults.push_back(*std::move(fault));
  return notes;
}

NamesInFile parse_strings(const base::SourceText& source) {
  NamesInFile found;
  const auto stop = [&](const Token& token, std::string message) {
    found.faults.push_back(source.error_at(token.at, std::move(message)));
    return std::move(found);
  };
  if (std::optional<Error> fault = fault_of_encoding(source)) found.faults.push_back(*std::move(fault));
  Lexer lexer(source.text(), Lexer::Escapes::backslash);
  if (const Token first = lexer.next(); first && !first.is('{')) return stop(first, "the strings must start with {");
  for (Token id = lexer.next(); id && !id.is('}'); id = lexer.next()) {
    if (id.kind != TokenKind::string || !id.text.starts_with("#str_"))
      return stop(id, "expected an id such as \"#str_20001\", but found " + base::in_quotes(id.text) +
                          ", so the strings after it are lost");
    const Token text = lexer.next();
    if (text.kind == TokenKind::unclosed_string)
      return stop(text, "this text has no closing quote on its line, so the strings after it are lost");
    if (!text || text.is('}')) return stop(id, base::in_quotes(id.text) + " has no text");
    for (Lexer ahead = lexer; ahead.next().is("\\") && ahead.next().kind == TokenKind::string;) lexer = ahead;
    found.names.push_back(id.text);
  }
  return found;
}

/// The Dark Mod's `all.lang` is the source from which a script makes the others.
bool is_strings_path(std::string_view path) {
  return base::matches_glob(path, "strings/*.lang") && !base::ends_ignoring_case(path, "/all.lang");
}

bool is_english_strings_path(std::string_view path) { return base::matches_glob(path, "strings*/english*.lang"); }

}  // namespace d3map::assets
