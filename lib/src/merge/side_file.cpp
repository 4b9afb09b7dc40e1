#include "merge/side_file.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/text.hpp"
#include "format/line_ends.hpp"

namespace d3map::merge {
namespace {

using format::Sidecar;

/// It cannot fail: the text is our own.
Sidecar printed(const format::EditorData& data, const Map& map) {
  return *format::parse_sidecar(format::sidecar_text(data, map));
}

/// A run of blanks is as good as one.
bool same_but_for_blanks(std::string_view a, std::string_view b) {
  const auto take = [](std::string_view& text) {
    const char first = text.front();
    text = base::is_blank(first) ? base::trim(text) : text.substr(1);
    return base::is_blank(first) ? ' ' : first;
  };
  while (!a.empty() && !b.empty())
    if (take(a) != take(b)) return false;
  return a.empty() && b.empty();
}

auto references_of(const Sidecar& file) {
  std::map<format::EditorId, std::string_view> set_names;
  for (const format::Selection& set : file.names.sets) set_names[set.id] = set.name;
  std::vector<
      std::tuple<format::EditorId, std::optional<format::EditorId>, std::vector<format::EditorId>, std::string_view>>
      all;
  all.reserve(file.references.size());
  for (const Sidecar::Reference& each : file.references)
    all.emplace_back(each.entity, each.primitive, each.groups, each.set ? set_names[*each.set] : "");
  std::ranges::sort(all);
  return all;
}

}  // namespace

std::string side_file_like(const Sidecar& model, const format::EditorData& data, const Map& map) {
  const Sidecar fresh = printed(data, map);
  const std::string_view whole = model.source->text(), line_end = model.source->line_end();
  if (model.blocks.empty()) return model.source->encode(format::with_line_ends(fresh.source->text(), line_end));

  std::vector<Sidecar::Block> unplaced = fresh.blocks;
  std::string text;
  const char* copied = whole.data();
  for (const Sidecar::Block& block : model.blocks) {
    const auto anew = std::ranges::find(unplaced, block.name, &Sidecar::Block::name);
    const bool stays = anew == unplaced.end() || same_but_for_blanks(block.text, anew->text);
    text.append(copied, block.text.data());
    text += stays ? std::string(block.text) : format::with_line_ends(anew->text, line_end);
    copied = block.text.data() + block.text.size();
    if (anew != unplaced.end()) unplaced.erase(anew);
  }
  // Older versions of DarkRadiant lack some blocks, which are added only if they have something to say.
  const auto is_needed = [&](const Sidecar::Block& block) {
    if (block.name == "LayerHierarchy")
      return std::ranges::any_of(data.layers, [](const format::Layer& layer) { return layer.parent >= 0; });
    if (block.name == "LayerProperties") return std::ranges::any_of(data.layers, &format::Layer::hidden);
    return std::ranges::count(block.text, '{') > 1;
  };
  for (const Sidecar::Block& block : unplaced)
    if (is_needed(block)) text += format::with_line_ends("\n\t" + std::string(block.text), line_end);
  return model.source->encode(std::move(text.append(copied, whole.data() + whole.size())));
}

bool describes(const Sidecar& file, const format::EditorData& data, const Map& map) {
  const Sidecar fresh = printed(data, map);
  const auto is_default = [](const Sidecar::LayerEntry& entry) { return entry.layers == format::Membership().layers; };
  const auto same_layers = [&](const Sidecar::LayerEntry& own, const Sidecar::LayerEntry& wanted) {
    return own.layers.empty() ? is_default(wanted) : std::ranges::is_permutation(own.layers, wanted.layers);
  };
  const bool gives_layers = file.layer_entries.empty()
                                ? std::ranges::all_of(fresh.layer_entries, is_default)
                                : std::ranges::equal(file.layer_entries, fresh.layer_entries, same_layers);
  return gives_layers && references_of(file) == references_of(fresh);
}

}  // namespace d3map::merge
