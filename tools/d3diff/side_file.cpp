#include "d3diff/side_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/escape.hpp"
#include "format/sidecar.hpp"

namespace d3map::tools {

std::string side_file_outline(std::string_view bytes) {
  const Result<format::Sidecar> sidecar = format::parse_sidecar(bytes);
  if (!sidecar) return std::string(bytes);
  std::map<format::EditorId, std::size_t> in_layer, in_set;
  std::map<format::EditorId, std::string_view> layer_names;
  std::size_t grouped = 0;
  for (const format::Sidecar::LayerEntry& entry : sidecar->layer_entries)
    for (const format::EditorId layer : entry.layers) ++in_layer[layer];
  for (const format::Sidecar::Reference& reference : sidecar->references)
    ++(reference.set ? in_set[*reference.set] : grouped);
  for (const format::Layer& layer : sidecar->names.layers) layer_names[layer.id] = layer.name;

  std::vector<std::string> lines;
  for (const format::Layer& layer : sidecar->names.layers) {
    const std::string_view parent = layer_names[layer.parent];
    lines.push_back(
        fmt::format("layer {}{}{}: {} nodes", layer.name, parent.empty() ? "" : ", in ", parent, in_layer[layer.id]));
  }
  for (const format::Selection& set : sidecar->names.sets)
    lines.push_back(fmt::format("selection set {}: {} nodes", set.name, in_set[set.id]));
  std::ranges::sort(lines);
  std::string text;
  for (const std::string& line : lines) text += base::escape_for_terminal(line) + '\n';
  return text + fmt::format("{} groups: {} nodes\n", sidecar->names.groups.size(), grouped);
}

}  // namespace d3map::tools
