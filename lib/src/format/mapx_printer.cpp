// The layout is DarkRadiant's own, so that a file that it saved changes only where it was edited.
#include <fmt/format.h>

#include <initializer_list>

#include "base/numbers.hpp"
#include "format/printer.hpp"

namespace d3map::format {
namespace {

/// Bytes above 127 stay as they are, as in DarkRadiant, which would recode them under any other declaration than
/// UTF-8. XML has no way to write most controls.
std::string attribute(std::string_view name, std::string_view value) {
  std::string text = fmt::format(" {}=\"", name);
  for (const char c : value) {
    switch (c) {
      case '&': text += "&amp;"; break;
      case '<': text += "&lt;"; break;
      case '>': text += "&gt;"; break;
      case '"': text += "&quot;"; break;
      case '\t': text += "&#9;"; break;
      case '\n': text += "&#10;"; break;
      case '\r': text += "&#13;"; break;
      default: text += c >= 0 && c < ' ' ? ' ' : c;
    }
  }
  return text + '"';
}

std::string& indent(std::string& out, std::size_t depth) { return out.append(2 * depth, ' '); }

/// `attributes` gives those of one item.
template <typename Items, typename Attributes>
void list(std::string& out, std::size_t depth, std::string_view name, std::string_view item_name, const Items& items,
          const Attributes& attributes) {
  indent(out, depth).append("<").append(name) += items.empty() ? "/>\n" : ">\n";
  for (const auto& item : items)
    indent(out, depth + 1).append("<").append(item_name).append(attributes(item)) += "/>\n";
  if (!items.empty()) indent(out, depth).append("</").append(name) += ">\n";
}

class MapxPrinter final : public Printer {
 public:
  MapxPrinter(const EditorData& editor, Decimals decimals) : editor_(editor), decimals_(decimals) {}

  void header(std::string& out) const override {
    out += "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<map version=\"1\" format=\"portable\">\n";
    const auto named = [](const auto& item) {
      return fmt::format(" id=\"{}\"{}", item.id, attribute("name", item.name));
    };
    list(out, 1, "layers", "layer",
         editor_.layers.empty() ? std::vector<Layer>{{0, "Default", -1, true}} : editor_.layers,
         [&](const Layer& layer) {
           return fmt::format(R"({} parentId="{}" active="{}" hidden="{}")", named(layer), layer.parent, layer.active,
                              layer.hidden);
         });
    list(out, 1, "selectionGroups", "selectionGroup", editor_.groups, named);
    list(out, 1, "selectionSets", "selectionSet", editor_.sets, named);
    list(out, 1, "properties", "property", editor_.properties,
         [](const auto& property) { return attribute("key", property.first) + attribute("value", property.second); });
  }

  void open_entity(std::string& out, const Place& place, std::span<const KeyValue> /*keys*/,
                   bool has_primitives) const override {
    out +=
        fmt::format("  <entity number=\"{}\">\n    <primitives{}>\n", place.among_siblings, has_primitives ? "" : "/");
  }

  void primitive(std::string& out, const Place& place, const PrimitiveData& data) const override {
    const auto* patch = std::get_if<PatchData>(&data);
    const std::string_view name = patch != nullptr ? "patch" : "brush";
    out += fmt::format("      <{} number=\"{}\"", name, place.among_primitives);
    if (patch != nullptr) {
      body(out, *patch);
    } else {
      body(out, std::get<BrushData>(data));
    }
    membership(out, 4, place);
    out += fmt::format("      </{}>\n", name);
  }

  void close_entity(std::string& out, const Place& place, std::span<const KeyValue> keys,
                    bool has_primitives) const override {
    if (has_primitives) out += "    </primitives>\n";
    list(out, 2, "keyValues", "keyValue", keys,
         [](const KeyValue& pair) { return attribute("key", pair.key) + attribute("value", pair.value); });
    membership(out, 2, place);
    out += "  </entity>\n";
  }

  void footer(std::string& out) const override { out += "</map>\n"; }

 private:
  /// Ends the element.
  void numbers(std::string& out, std::initializer_list<std::pair<std::string_view, double>> values) const {
    for (const auto& [name, value] : values) {
      out.append(" ").append(name) += "=\"";
      if (decimals_ == Decimals::six && value != 0 && base::rounded(value, 6) == value) {
        out += fmt::format("{:.6f}", value);
      } else {
        append_map_number(out, value);
      }
      out += '"';
    }
    out += "/>\n";
  }

  void body(std::string& out, const BrushData& brush) const {
    out += ">\n        <faces>\n";
    for (const FaceData& face : brush.faces) {
      const auto& [normal, d] = face.plane;
      const auto& [s, t] = std::get<MatrixTexture>(face.texture);
      numbers(out += "          <face>\n            <plane",
              {{"x", normal.x}, {"y", normal.y}, {"z", normal.z}, {"d", d}});
      numbers(out += "            <textureProjection",
              {{"xx", s.x}, {"yx", s.y}, {"tx", s.z}, {"xy", t.x}, {"yy", t.y}, {"ty", t.z}});
      out += fmt::format("            <material{}/>\n            <contentsFlag value=\"{}\"/>\n          </face>\n",
                         attribute("name", face.material), face.flags[0]);
    }
    out += "        </faces>\n";
  }

  void body(std::string& out, const PatchData& patch) const {
    out += fmt::format(R"( width="{}" height="{}" fixedSubdivisions="{}")", patch.width, patch.height,
                       patch.subdivisions.has_value());
    if (patch.subdivisions)
      out += fmt::format(R"( subdivisionsX="{}" subdivisionsY="{}")", patch.subdivisions->front(),
                         patch.subdivisions->back());
    out += fmt::format(">\n        <material{}/>\n        <controlVertices>\n", attribute("name", patch.material));
    for (std::size_t i = 0; i < patch.points.size(); ++i) {
      const auto& [position, uv] = patch.points[i];
      out += fmt::format(R"(          <controlVertex row="{}" column="{}")", i % patch.height, i / patch.height);
      numbers(out, {{"x", position.x}, {"y", position.y}, {"z", position.z}, {"u", uv.x}, {"v", uv.y}});
    }
    out += "        </controlVertices>\n";
  }

  void membership(std::string& out, std::size_t depth, const Place& place) const {
    const Membership& member = editor_.of(place.node_id);
    const auto id = [](EditorId number) { return fmt::format(" id=\"{}\"", number); };
    list(out, depth, "layers", "layer", member.layers, id);
    list(out, depth, "selectionGroups", "selectionGroup", member.groups, id);
    list(out, depth, "selectionSets", "selectionSet", member.sets, id);
  }

  const EditorData& editor_;
  Decimals decimals_;
};

}  // namespace

std::unique_ptr<Printer> mapx_printer(const EditorData& editor, Decimals decimals) {
  return std::make_unique<MapxPrinter>(editor, decimals);
}

}  // namespace d3map::format
