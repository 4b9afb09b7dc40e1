#include "assets/declaration_parsers.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "assets/lexer.hpp"
#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/profile_facts.hpp"

namespace d3map::assets {
namespace {

constexpr auto sound_words_with_argument = std::to_array<std::string_view>(
    {"volume", "leadinVolume", "altSound", "soundClass", "minSamples", "description", "editor_displayFolder"});
constexpr auto bare_sound_words = std::to_array<std::string_view>({"looping",
                                                                   "no_dups",
                                                                   "no_flicker",
                                                                   "no_occlusion",
                                                                   "global",
                                                                   "unclamped",
                                                                   "omnidirectional",
                                                                   "private",
                                                                   "antiPrivate",
                                                                   "playonce",
                                                                   "ordered",
                                                                   "plain",
                                                                   "onDemand",
                                                                   "mask_center",
                                                                   "mask_left",
                                                                   "mask_right",
                                                                   "mask_backleft",
                                                                   "mask_backright",
                                                                   "mask_lfe",
                                                                   "leadin",
                                                                   "shakes",
                                                                   "reverb",
                                                                   ","});

template <typename Words>
bool is_one_of(const Token& token, const Words& words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return token.is(word); });
}

bool ends_body(const Token& token) { return !token || token.is('}'); }

template <typename T>
void refuse(T& asset, const Body& body, const Token& token, std::string message) {
  asset = T{{std::move(asset.name), std::move(asset.file), body.source.error_at(token.at, std::move(message))}};
}

/// Adds the strings that lone backslashes join to `first`.
std::string joined_string(const Token& first, Lexer& lexer) {
  std::string text(first.text);
  for (Lexer ahead = lexer; first.kind == TokenKind::string && ahead.next().is("\\"); lexer = ahead) {
    const Token more = ahead.next();
    if (more.kind != TokenKind::string) break;
    text += more.text;
  }
  return text;
}

void move_parents_out_of_keys(ClassDef& def) {
  const auto names_parent = [](const auto& pair) { return base::starts_ignoring_case(pair.first, "inherit"); };
  for (const auto& pair : def.keys)
    if (names_parent(pair) && !pair.second.empty()) def.parents.push_back(base::canonical_name(pair.second));
  std::erase_if(def.keys, names_parent);
}

Vec3 read_offset(Lexer& lexer) {
  Vec3 offset{0};
  lexer.accept('(');
  for (int axis = 0; axis < 3; ++axis) offset[axis] = base::leading_number(lexer.next_whole().text);
  lexer.accept(')');
  return offset;
}

void read_animation(Lexer& lexer, ModelDef& def) {
  lexer.next_whole();
  do def.animations.emplace_back(lexer.next_whole().text);
  while (lexer.accept(','));
}

bool names_sample(std::string_view text) {
  const std::string lower = base::to_lower(text);
  return lower.find(".wav") != std::string::npos || lower.find(".ogg") != std::string::npos;
}

}  // namespace

void parse(const Body& body, ClassDef& def) {
  Lexer lexer(body.text);
  std::unordered_map<std::string_view, std::size_t, base::HashIgnoringCase, base::SameIgnoringCase> places;
  for (Token key = lexer.next(); !ends_body(key); key = lexer.next()) {
    if (key.kind == TokenKind::unclosed_string) return refuse(def, body, key, "this key has no closing quote");
    if (key.kind != TokenKind::string)
      return refuse(def, body, key, "expected a key in quotes, but found " + base::in_quotes(key.text));
    const Token value = lexer.next();
    // The engine takes the closing brace for the value, and keeps all keys.
    if (ends_body(value))
      def.fault = body.source.error_at(key.at, "the key " + base::in_quotes(key.text) + " has no value");
    if (value.kind == TokenKind::unclosed_string) return refuse(def, body, value, "this value has no closing quote");
    const auto [place, is_new] = places.try_emplace(key.text, def.keys.size());
    if (is_new) def.keys.emplace_back(key.text, "");
    def.keys[place->second].second = def.fault ? "}" : joined_string(value, lexer);
    if (def.fault) break;
  }
  move_parents_out_of_keys(def);
}

void parse(const Body& body, ModelDef& def) {
  Lexer lexer(body.text);
  for (Token token = lexer.next(); !ends_body(token); token = lexer.next()) {
    if (token.text == "inherit") {
      // Copying the parent replaces whatever came before.
      def = {{def.name, def.file}, base::canonical_name(lexer.next_whole().text)};
    } else if (token.text == "mesh") {
      const Token mesh = lexer.next_whole();
      if (!base::ends_ignoring_case(mesh.text, ".md5mesh"))
        return refuse(def, body, mesh, "the mesh " + base::in_quotes(mesh.text) + " is not an .md5mesh file");
      def.mesh = mesh.text;
    } else if (token.text == "skin") {
      def.skin = lexer.next_whole().text;
    } else if (token.text == "offset") {
      def.offset = read_offset(lexer);
    } else if (token.text == "anim") {
      if (def.mesh.empty() && def.parent.empty()) return refuse(def, body, token, "an anim comes before any mesh");
      read_animation(lexer, def);
    } else if (token.is('{')) {
      lexer.leave_block();
    } else if (token.is('(')) {
      while (token && !token.is(')')) token = lexer.next();
    }
  }
}

void parse(const Body& body, Skin& skin) {
  Lexer lexer(body.text);
  for (Token from = lexer.next_whole(); !ends_body(from); from = lexer.next_whole()) {
    const Token to = lexer.next_whole();
    if (ends_body(to)) {
      // The engine pairs it with the closing brace, which is no material, and keeps the earlier pairs.
      skin.fault = body.source.error_at(
          from.at, base::in_quotes(from.text) + " is left over: a skin is a list of pairs of materials");
      if (!from.is("model")) skin.replacements.emplace_back(base::canonical_name(from.text), "_default");
      return;
    }
    if (!from.is("model"))
      skin.replacements.emplace_back(base::canonical_name(from.text), base::canonical_name(to.text));
  }
}

void parse(const Body& body, Sound& sound) {
  Lexer lexer(body.text);
  for (Token token = lexer.next_whole(); !ends_body(token); token = lexer.next_whole()) {
    if (token.is("minDistance")) {
      sound.min_distance = base::leading_number(lexer.next_whole().text);
    } else if (token.is("maxDistance")) {
      sound.max_distance = base::leading_number(lexer.next_whole().text);
    } else if (is_one_of(token, sound_words_with_argument)) {
      lexer.next_whole();
    } else if (names_sample(token.text)) {
      sound.samples.emplace_back(token.text);
    } else if (facts::sound_keywords_known(body.profile) && !is_one_of(token, bare_sound_words) &&
               !base::whole_number(token.text)) {
      return refuse(sound, body, token, base::in_quotes(token.text) + " is neither a keyword nor a sound file");
    }
  }
}

void parse(const Body& body, Particle& particle) {
  Lexer lexer(body.text);
  while (const Token token = lexer.next())
    if (token.is("material")) particle.materials.push_back(base::canonical_name(lexer.next_whole().text));
}

}  // namespace d3map::assets
