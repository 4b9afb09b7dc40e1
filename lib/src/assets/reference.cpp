#include "assets/reference.hpp"

#include <algorithm>
#include <array>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace d3map::assets {
namespace {

/// The engine's longest path.
constexpr std::size_t longest_name = 256;

bool may_be_in_name(char c) {
  return static_cast<unsigned char>(c) > ' ' && std::string_view("\"',;(){}[]=|").find(c) == std::string_view::npos;
}

template <typename Visit>
void for_each_word(std::string_view text, const Visit& visit) {
  for (std::size_t begin = 0; begin < text.size();) {
    std::size_t end = begin;
    while (end < text.size() && may_be_in_name(text[end])) ++end;
    if (end > begin && end - begin <= longest_name) visit(text.substr(begin, end - begin));
    begin = end + 1;
  }
}

}  // namespace

std::string_view to_string(NameKind kind) {
  constexpr auto words = std::to_array<std::string_view>({"class", "material", "model", "skin", "sound", "particle",
                                                          "fx", "figure", "xdata", "subtitles", "table", "gui", "image",
                                                          "sample", "file", "string", "function", "name", "prefix"});
  return words[static_cast<std::size_t>(kind)];
}

void Notes::require(NameKind kind, std::string_view name, const char* at) {
  if (!name.empty()) references.push_back({kind, std::string(name), at, true});
}

void Notes::mention(NameKind kind, std::string_view name, const char* at) {
  if (!name.empty() && name.size() <= longest_name) references.push_back({kind, std::string(name), at, false});
}

void Notes::mention_words(std::string_view text) {
  for_each_word(text, [&](std::string_view word) {
    if (!base::whole_number(word)) mention(NameKind::any, word, word.data());
  });
}

void Notes::mention_paths(std::string_view bytes) {
  for_each_word(bytes, [&](std::string_view word) {
    if (word.size() > 2 && word.find_first_of("/\\") != std::string_view::npos)
      mention(NameKind::any, word, word.data());
  });
}

void Notes::add_key(std::string_view key, std::string_view value, const char* at) {
  if (value.empty() || value == "-" || base::is_list_of_numbers(value)) return;
  const bool is_for_editors = base::starts_ignoring_case(key, "editor_");
  if (const std::optional<NameKind> kind = is_for_editors ? std::nullopt : kind_of_key(key, value))
    require(*kind, value, at);
  mention(NameKind::any, value, at);
  if (is_for_editors) return;
  // A monster's smoke is `particle-joint`.
  if (base::starts_ignoring_case(key, "smoke")) mention(NameKind::particle, value.substr(0, value.find('-')), at);
  for_each_word(value, [&](std::string_view word) {
    if (word.size() < value.size()) mention(NameKind::any, word, at);
  });
}

/// The engine preloads by looser prefixes, but those also match keys that name no asset.
std::optional<NameKind> kind_of_key(std::string_view key, std::string_view value) {
  const auto is = [&](std::string_view name) { return base::same_ignoring_case(key, name); };
  const auto starts = [&](std::string_view prefix) { return base::starts_ignoring_case(key, prefix); };
  if (value.empty() || value == "-") return std::nullopt;
  if (is("model") || starts("model_lod_") || (is("broken") && !base::whole_number(value))) return NameKind::model;
  if (is("skin")) return NameKind::skin;
  if (is("s_shader") || starts("snd_")) return NameKind::sound;
  if (base::is_list_of_numbers(value)) return std::nullopt;
  const bool is_one_word = std::ranges::none_of(value, base::is_blank);
  if (value.starts_with("#str_") && is_one_word) return NameKind::string;
  if (starts("skin_lod_") || is("lod_hidden_skin")) return NameKind::skin;
  if (starts("mtr_") || is("inv_icon")) return NameKind::material;
  if (is("fx") || starts("fx_")) return NameKind::fx;
  if (is("articulatedFigure") || is("ragdoll")) return NameKind::figure;
  if (is("xdata_contents")) return NameKind::xdata;
  if (is("gui") || is("gui2") || is("gui3") || (is_one_word && base::ends_ignoring_case(value, ".gui")))
    return NameKind::gui;
  return std::nullopt;
}

}  // namespace d3map::assets
