#include "game/script_edges.hpp"

#include "base/text.hpp"

namespace d3map::game {
namespace {

using doomscript::MentionKind;

std::optional<NameKind> kind_of_mention(const doomscript::Mention& mention) {
  switch (mention.kind) {
    case MentionKind::entity_def:
    case MentionKind::damage_def: return NameKind::entity_class;
    case MentionKind::sound: return NameKind::sound;
    case MentionKind::model: return NameKind::model;
    case MentionKind::skin: return NameKind::skin;
    case MentionKind::material: return NameKind::material;
    case MentionKind::particle: return NameKind::particle;
    case MentionKind::fx: return NameKind::fx;
    case MentionKind::gui: return NameKind::gui;
    case MentionKind::xdata: return NameKind::xdata;
    case MentionKind::function: return NameKind::function;
    case MentionKind::key_value: return assets::kind_of_key(mention.key, mention.name.text);
    default: return std::nullopt;
  }
}

void note_mention(const doomscript::Mention& mention, const char* at, Edges& edges) {
  const std::optional<NameKind> kind = kind_of_mention(mention);
  const std::string& name = mention.name.text;
  if (!kind || mention.is_computed) return;
  // A model without an extension may be a brush entity, and The Dark Mod selects weapons by other names than their
  // defs'.
  const bool is_doubtful =
      (kind == NameKind::model && name.find('.') == std::string::npos) || mention.event == "selectWeapon";
  is_doubtful ? edges.mention(*kind, name, at) : edges.require(*kind, name, at);
}

void note_string(const doomscript::Literal& string, const char* at, Edges& edges) {
  constexpr std::size_t shortest_prefix = 3;
  const std::string& text = string.text;
  const std::string_view file = edges.source->text();
  const std::string_view after = file.substr(std::min<std::size_t>(string.place.end + 1, file.size()), 80);
  const bool is_start = text.ends_with('_') || text.ends_with('/') || base::trim(after).starts_with('+');
  if (is_start && text.size() >= shortest_prefix) edges.mention(NameKind::prefix, text, at);
  // Any string may end up as the value of a key.
  const std::size_t first = edges.references.size();
  edges.add_key({}, text, at);
  if (first < edges.references.size() && (is_start || edges.references[first].kind != NameKind::string))
    edges.references[first].is_required = false;
}

}  // namespace

std::vector<Edges> edges_of_script(const assets::Script& script) {
  std::vector<Edges> edges(script.files.size());
  for (std::size_t i = 0; i < edges.size(); ++i) edges[i].source = &script.files[i]->source;
  if (edges.empty()) return edges;
  // The compiler reports those that are missing.
  for (const doomscript::Include& include : script.report.includes)
    edges[include.place.file].mention(NameKind::file, include.path, script.text_at(include.place));
  for (const doomscript::Mention& mention : script.report.mentions)
    note_mention(mention, script.text_at(mention.name.place), edges[mention.name.place.file]);
  for (const doomscript::Literal& string : script.report.strings)
    note_string(string, script.text_at(string.place), edges[string.place.file]);
  return edges;
}

}  // namespace d3map::game
