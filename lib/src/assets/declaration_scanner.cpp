#include "assets/declaration_scanner.hpp"

#include <array>
#include <optional>
#include <utility>

#include "assets/lexer.hpp"
#include "assets/limits.hpp"
#include "base/escape.hpp"
#include "base/profile_facts.hpp"

namespace d3map::assets {
namespace {

using enum DeclarationType;

constexpr auto type_words = std::to_array<std::pair<std::string_view, DeclarationType>>({{"entityDef", entity_class},
                                                                                         {"material", material},
                                                                                         {"model", model_def},
                                                                                         {"skin", skin},
                                                                                         {"sound", sound},
                                                                                         {"particle", particle},
                                                                                         {"table", table},
                                                                                         {"mapDef", other},
                                                                                         {"export", other},
                                                                                         {"fx", fx},
                                                                                         {"articulatedFigure", figure},
                                                                                         {"pda", other},
                                                                                         {"email", other},
                                                                                         {"video", other},
                                                                                         {"audio", other},
                                                                                         {"xdata", xdata},
                                                                                         {"subtitles", subtitles},
                                                                                         {"tdm_matinfo", other}});

/// Stands for a Quake 4 material that is made from a template, nearly all of which are lit walls.
constexpr std::string_view templated_material = "diffusemap _white }";

std::optional<DeclarationType> type_named(const Token& token) {
  for (const auto& [word, type] : type_words)
    if (token.is(word)) return type;
  return std::nullopt;
}

class Scanner {
 public:
  Scanner(const base::SourceText& source, DeclarationType usual_type, Profile profile)
      : source_(source), usual_type_(usual_type), profile_(profile), lexer_(source.text()) {}

  ScannedFile run() {
    if (std::optional<Error> fault = fault_of_encoding(source_)) file_.warnings.push_back(*std::move(fault));
    for (Token token = lexer_.next(); token && file_.declarations.size() <= limits::declarations;
         token = lexer_.next()) {
      if (token.is('{')) {
        if (!is_lost_) warn(token.at, "this block has no name, so the engine skips it");
        lexer_.leave_block();
      } else if (facts::has_material_guides(profile_) && token.is("guide")) {
        scan_templated_material();
      } else {
        scan_declaration(token);
      }
    }
    file_.words = lexer_.tokens_taken();
    return std::move(file_);
  }

 private:
  void warn(const char* at, std::string message) {
    if (file_.warnings.size() < limits::warnings_per_file)
      file_.warnings.push_back(source_.error_at(at, std::move(message)));
  }

  /// The other games have types of declaration that we have no list of.
  bool is_foreign_type(const Token& token) const {
    if (facts::declaration_types_known(profile_) || token.kind != TokenKind::word) return false;
    Lexer ahead = lexer_;
    const Token name = ahead.next();
    return name && name.kind != TokenKind::punctuation && !name.starts_line && ahead.accept('{');
  }

  void scan_templated_material() {
    file_.declarations.push_back({material, base::canonical_name(lexer_.next_whole().text), templated_material});
    for (Token token = lexer_.next(); token && !token.is(')');) token = lexer_.next();
  }

  void scan_declaration(Token name) {
    std::optional<DeclarationType> type = type_named(name);
    if (!type && is_foreign_type(name)) type = other;
    if (type) name = lexer_.next();
    if (name.is('{')) {
      warn(name.at, "this declaration has no name, so the engine skips it");
      lexer_.leave_block();
      return;
    }
    // The engine drops whatever it finds in place of the brace, even the name of the next declaration.
    if (const Token brace = lexer_.next(); !brace.is('{')) {
      if (!std::exchange(is_lost_, true)) warn(name.at, misplaced(name, brace));
      return;
    }
    is_lost_ = false;
    const char* const start = lexer_.position();
    if (!lexer_.leave_block())
      warn(name.at, base::in_quotes(name.text) + " has no closing }, so it swallows the rest of the file");
    file_.declarations.push_back(
        {type.value_or(usual_type_), base::canonical_name(name.text), {start, lexer_.position()}, name.at});
  }

  static std::string misplaced(const Token& name, const Token& found) {
    if (name.is('}')) return "this } closes nothing, and makes the engine skip the word after it";
    std::string message = "expected { after " + base::in_quotes(name.text) + ", but found " +
                          (found ? base::in_quotes(found.text) : "the end of the file");
    if (found.is('-') || name.kind == TokenKind::number)
      message += "; a name with a hyphen or a leading digit needs quotes";
    return message;
  }

  const base::SourceText& source_;
  DeclarationType usual_type_;
  Profile profile_;
  Lexer lexer_;
  ScannedFile file_;
  /// From a fault until the next good declaration, more warnings would only be echoes.
  bool is_lost_ = false;
};

}  // namespace

ScannedFile scan_declarations(const base::SourceText& source, DeclarationType usual_type, Profile profile) {
  return Scanner(source, usual_type, profile).run();
}

}  // namespace d3map::assets
