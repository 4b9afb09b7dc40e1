// The declarations of which map tools need only the names, the faults and what they name.
#include <algorithm>
#include <utility>

#include "assets/declaration_parsers.hpp"
#include "assets/lexer.hpp"
#include "base/escape.hpp"
#include "base/numbers.hpp"

namespace d3map::assets {
namespace {

std::string describe_found(const Token& token) {
  if (token.kind == TokenKind::unclosed_string) return "a string without its closing quote";
  return token ? base::in_quotes(token.text) : "the end of the file";
}

/// Each function gives the fault, if there is one.
class PlainParser {
 public:
  explicit PlainParser(const Body& body) : body_(body), lexer_(body.text, Lexer::Escapes::backslash) {}

  std::optional<Error> read_xdata() {
    for (Token token = lexer_.next(); !token.is('}'); token = lexer_.next()) {
      std::optional<Error> fault;
      if (token.kind == TokenKind::string) {
        fault = read_xdata_value(token);
      } else if (token.is("import")) {
        fault = read_import();
      } else if (!token.is("precache")) {
        fault = expected("a key in quotes", token);
      }
      if (fault) return fault;
    }
    return std::nullopt;
  }

  std::optional<Error> read_subtitles() {
    bool has_verbosity = false;
    for (Token token = lexer_.next(); !token.is('}'); token = lexer_.next()) {
      if (token.is("verbosity")) {
        const Token level = lexer_.next();
        if (!level.is_one_of("story speech effect")) return expected("story, speech or effect", level);
        has_verbosity = true;
      } else if (token.is("include")) {
        body_.require(NameKind::subtitles, lexer_.next_whole());
      } else if (!token.is_one_of("inline srt")) {
        return expected("verbosity, inline, srt or include", token);
      } else if (!has_verbosity) {
        return body_.source.error_at(token.at, "this subtitle comes before any verbosity");
      } else if (std::optional<Error> fault = read_subtitle(token)) {
        return fault;
      }
    }
    return std::nullopt;
  }

 private:
  Error expected(std::string_view what, const Token& found) const {
    return body_.source.error_at(found.at, "expected " + std::string(what) + ", but found " + describe_found(found));
  }

  /// A lone backslash joins two strings.
  void skip_joined_strings() {
    for (Lexer ahead = lexer_; ahead.next().is("\\") && ahead.next().kind == TokenKind::string;) lexer_ = ahead;
  }

  std::optional<Error> read_xdata_value(const Token& key) {
    if (!lexer_.accept(':'))
      return body_.source.error_at(key.at, "the key " + base::in_quotes(key.text) + " has no colon after it");
    const Token value = lexer_.next();
    if (value.kind == TokenKind::string) {
      if (body_.notes != nullptr) body_.notes->add_key(key.text, value.text, value.at);
      skip_joined_strings();
      return std::nullopt;
    }
    if (!value.is('{')) return expected("a value in quotes, or lines in braces", value);
    for (Token line = lexer_.next(); !line.is('}'); line = lexer_.next()) {
      if (line.kind != TokenKind::string) return expected("a line in quotes", line);
      if (body_.notes != nullptr) body_.notes->mention_paths(line.text);
      skip_joined_strings();
    }
    return std::nullopt;
  }

  std::optional<Error> read_import() {
    if (lexer_.accept('{')) {
      for (Token key = lexer_.next(); !key.is('}'); key = lexer_.next()) {
        if (key.kind != TokenKind::string) return expected("a key in quotes", key);
        if (lexer_.accept('-') && !(lexer_.accept('>') && lexer_.peek().kind == TokenKind::string))
          return expected("-> and a key in quotes", lexer_.peek());
      }
      if (const Token from = lexer_.next(); !from.is("from")) return expected("from", from);
    }
    const Token name = lexer_.next();
    if (name.kind != TokenKind::string) return expected("the name of an xdata in quotes", name);
    body_.require(NameKind::xdata, name);
    return std::nullopt;
  }

  std::optional<Error> read_subtitle(const Token& command) {
    const Token sample = lexer_.next_whole(), value = lexer_.next_whole();
    for (const Token& token : {sample, value})
      if (token.kind != TokenKind::string && token.kind != TokenKind::word)
        return expected("a sound file and its subtitle", token);
    // The sound of a video is filed as `fromVideo <material>`.
    if (!base::starts_ignoring_case(sample.text, "fromVideo")) body_.require(NameKind::sample, sample);
    if (command.is("srt")) body_.require(NameKind::file, value);
    if (value.text.starts_with("#str_")) body_.require(NameKind::string, value);
    skip_joined_strings();
    while (lexer_.accept('-')) {
      const Token option = lexer_.next();
      if (!command.is("inline") || !option.is_one_of("dx durationExtend"))
        return body_.source.error_at(option.at, base::in_quotes(option.text) + " is no option of this subtitle");
      if (const Token seconds = lexer_.next(); seconds.kind != TokenKind::number)
        return expected("a number of seconds", seconds);
    }
    return std::nullopt;
  }

  const Body& body_;
  Lexer lexer_;
};

void read_fx(const Body& body) {
  Lexer lexer(body.text);
  while (const Token token = lexer.next_whole()) {
    if (token.is_one_of("light decal attachlight")) {
      body.require(NameKind::material, lexer.next_whole());
    } else if (token.is_one_of("model particle attachentity")) {
      body.require(NameKind::model, lexer.next_whole());
    } else if (token.is("sound")) {
      body.require(NameKind::sound, lexer.next_whole());
    } else if (token.is_one_of("launch shockwave")) {
      body.require(NameKind::entity_class, lexer.next_whole());
    } else if (token.is_one_of("name fire uselight useModel bindto")) {
      lexer.next_whole();
    } else if (token.kind == TokenKind::word && !base::whole_number(token.text) &&
               !token.is_one_of("shake noshadows random delay rotate duration trackorigin restart fadeIn fadeOut size "
                                "offset axis angle particleTrackVelocity ignoreMaster")) {
      body.doubt(token, "a keyword of an fx");
    }
  }
}

void read_figure(const Body& body) {
  Lexer lexer(body.text);
  while (const Token token = lexer.next()) {
    if (token.kind != TokenKind::word || lexer.peek().kind != TokenKind::string) continue;
    if (token.is("model")) body.require(NameKind::model, lexer.next());
    if (token.is("skin")) body.require(NameKind::skin, lexer.next());
  }
}

}  // namespace

void parse(const Body& body, Plain& plain) {
  switch (body.type) {
    case DeclarationType::xdata: plain.fault = PlainParser(body).read_xdata(); break;
    case DeclarationType::subtitles: plain.fault = PlainParser(body).read_subtitles(); break;
    case DeclarationType::fx: read_fx(body); break;
    case DeclarationType::figure: read_figure(body); break;
    case DeclarationType::other:
      if (body.notes != nullptr) body.notes->mention_words(body.text);
      break;
    default: break;
  }
}

}  // namespace d3map::assets
