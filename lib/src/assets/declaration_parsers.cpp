#include "assets/declaration_parsers.hpp"

#include <algorithm>
#include <unordered_map>

#include "assets/lexer.hpp"
#include "assets/limits.hpp"
#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "base/suggest.hpp"
#include "base/words.hpp"

namespace d3map::assets {
namespace {

constexpr std::string_view sound_words_with_number = "volume leadinVolume soundClass minSamples";
constexpr std::string_view bare_sound_words =
    "looping no_dups no_flicker no_occlusion global unclamped omnidirectional private antiPrivate playonce ordered "
    "plain "
    "mask_center mask_left mask_right mask_backleft mask_backright mask_lfe leadin shakes reverb ,";
constexpr std::string_view doom3_sound_words = "onDemand";
constexpr std::string_view darkmod_sound_words = "no_efx fromVideo editor_displayFolder";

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

void read_animation(const Body& body, Lexer& lexer, ModelDef& def) {
  def.animation_names.emplace_back(lexer.next_whole().text);
  do {
    const Token file = lexer.next_whole();
    def.animations.emplace_back(file.text);
    body.require(NameKind::file, file);
  } while (lexer.accept(','));
}

/// The block after an `anim`, whose lines read `frame 3 sound_body step`.
void read_frame_commands(const Body& body, Lexer& lexer) {
  Lexer commands = lexer;
  lexer.leave_block();
  while (body.notes != nullptr && commands.position() < lexer.position()) {
    if (!commands.next().is("frame") || commands.next().kind != TokenKind::number) continue;
    const Token command = commands.next();
    for (bool is_first = true;
         commands.peek() && !commands.peek().starts_line && !commands.peek().is("frame") && !commands.peek().is_brace();
         is_first = false) {
      const Token name = commands.next_whole();
      body.notes->mention_words(name.text);
      if (!is_first) continue;
      if (command.text.starts_with("sound") && !name.text.starts_with("snd_")) body.require(NameKind::sound, name);
      if (command.is("skin") && !name.is("none")) body.require(NameKind::skin, name);
      if (command.is("fx")) body.require(NameKind::fx, name);
      if (command.is("call")) body.require(NameKind::function, name);
    }
  }
}

/// Nothing for a word that the engine knows, or that a newer one may.
std::optional<std::string> judge_sound_word(const Body& body, const Token& word) {
  const bool is_darkmod = facts::has_darkmod_sound_keywords(body.profile);
  if (!facts::sound_keywords_known(body.profile) || word.is_one_of(bare_sound_words) || base::whole_number(word.text) ||
      word.is_one_of(is_darkmod ? darkmod_sound_words : doom3_sound_words))
    return std::nullopt;
  base::Suggestion suggestion(word.text);
  for (const std::string_view words :
       {sound_words_with_number, bare_sound_words, std::string_view("minDistance maxDistance description altSound"),
        is_darkmod ? darkmod_sound_words : doom3_sound_words})
    for (const std::string_view known : base::split_words(words)) suggestion.offer(known);
  const bool is_path = word.text.find_first_of("/\\") != std::string_view::npos;
  if (facts::gains_keywords(body.profile) && !suggestion.best() && !is_path && !word.is_one_of(doom3_sound_words)) {
    body.doubt(word, "a keyword of a sound shader");
    return std::nullopt;
  }
  return base::in_quotes(word.text) + " is neither a keyword nor a sound file" + base::did_you_mean(suggestion.best());
}

bool names_sample(std::string_view text) {
  const std::string lower = base::to_lower(text);
  return lower.find(".wav") != std::string::npos || lower.find(".ogg") != std::string::npos;
}

}  // namespace

void Body::require(NameKind kind, const Token& name) const {
  if (notes != nullptr && name.kind != TokenKind::punctuation) notes->require(kind, name.text, name.at);
}

void Body::mention(NameKind kind, const Token& name) const {
  if (notes != nullptr && name.kind != TokenKind::punctuation) notes->mention(kind, name.text, name.at);
}

void Body::doubt(const Token& word, std::string_view what) const {
  if (notes != nullptr && notes->unknown_words.size() < limits::warnings_per_file)
    notes->unknown_words.push_back(
        source.error_at(word.at, base::in_quotes(word.text) + " is not " + std::string(what)));
}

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
    if (base::starts_ignoring_case(key.text, "inherit")) {
      body.require(NameKind::entity_class, value);
    } else if (body.notes != nullptr && !ends_body(value)) {
      body.notes->add_key(key.text, value.text, value.at);
    }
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
      body.require(NameKind::model, Lexer(lexer).next_whole());
      // Copying the parent replaces whatever came before.
      def = {{def.name, def.file}, base::canonical_name(lexer.next_whole().text)};
    } else if (token.text == "mesh") {
      const Token mesh = lexer.next_whole();
      if (!base::ends_ignoring_case(mesh.text, ".md5mesh"))
        return refuse(def, body, mesh, "the mesh " + base::in_quotes(mesh.text) + " is not an .md5mesh file");
      def.mesh = mesh.text;
      body.require(NameKind::model, mesh);
    } else if (token.text == "skin") {
      const Token skin = lexer.next_whole();
      def.skin = skin.text;
      body.require(NameKind::skin, skin);
    } else if (token.text == "offset") {
      def.offset = read_offset(lexer);
    } else if (token.text == "anim") {
      if (def.mesh.empty() && def.parent.empty()) return refuse(def, body, token, "an anim comes before any mesh");
      read_animation(body, lexer, def);
    } else if (token.is('{')) {
      read_frame_commands(body, lexer);
    } else if (token.is('(')) {
      while (token && !token.is(')')) token = lexer.next();
    }
  }
}

void parse(const Body& body, Skin& skin) {
  Lexer lexer(body.text);
  for (Token from = lexer.next_whole(); !ends_body(from); from = lexer.next_whole()) {
    const Token to = lexer.next_whole();
    // A pair that matches no surface is never looked at.
    if (!from.is("model")) body.mention(NameKind::material, to);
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
    } else if (token.is_one_of(sound_words_with_number) || token.is("description")) {
      lexer.next_whole();
    } else if (token.is("altSound")) {
      body.require(NameKind::sound, lexer.next_whole());
    } else if (names_sample(token.text)) {
      sound.samples.emplace_back(token.text);
      body.require(NameKind::sample, token);
    } else if (std::optional<std::string> fault = judge_sound_word(body, token)) {
      return refuse(sound, body, token, *std::move(fault));
    } else if (token.is("fromVideo")) {
      body.require(NameKind::material, lexer.next_whole());
    } else if (token.is("editor_displayFolder")) {
      lexer.skip_arguments();
    } else {
      // Quake 4 and Prey name samples without their extension.
      body.mention(NameKind::sample, token);
    }
  }
}

void parse(const Body& body, Particle& particle) {
  Lexer lexer(body.text);
  while (const Token token = lexer.next_whole()) {
    if (token.is("material")) {
      const Token material = lexer.next_whole();
      particle.materials.push_back(base::canonical_name(material.text));
      body.require(NameKind::material, material);
    } else if (token.text.find('/') != std::string_view::npos) {
      body.mention(NameKind::any, token);
    }
  }
}

}  // namespace d3map::assets
