// docs/schemas/map.schema.json describes the document. Each key, face and row of points has a line of its own.
#include <fmt/format.h>

#include <cmath>
#include <initializer_list>
#include <utility>

#include "format/printer.hpp"

namespace d3map::format {
namespace {

void append_array(std::string& out, std::initializer_list<double> values) {
  std::string_view separator = "[";
  for (const double value : values) {
    append_map_number(out += std::exchange(separator, ", "), value);
    // Most parsers drop the sign of the integer -0, and the geometry CRC depends on it.
    if (value == 0 && std::signbit(value)) out += ".0";
  }
  out += ']';
}

/// Writes the items between the two brackets: on one line if `depth` is 0, else each on its own, that deep.
template <typename Items, typename Print>
void list(std::string& out, std::string_view brackets, std::size_t depth, const Items& items, const Print& print) {
  out += brackets[0];
  bool first = true;
  for (const auto& item : items) {
    if (!std::exchange(first, false)) out += depth == 0 ? ", " : ",";
    if (depth > 0) out.append("\n").append(2 * depth, ' ');
    print(item);
  }
  if (depth > 0 && !first) out.append("\n").append(2 * depth - 2, ' ');
  out += brackets[1];
}

template <typename Items>
void integers(std::string& out, const Items& items) {
  list(out, "[]", 0, items, [&](auto item) { out += std::to_string(item); });
}

/// Starts an object's next member on a new line.
std::string& member(std::string& out, std::size_t depth, std::string_view name) {
  out += out.back() == '{' ? "\n" : ",\n";
  return out.append(2 * depth, ' ').append("\"").append(name).append("\": ");
}

class JsonPrinter final : public Printer {
 public:
  JsonPrinter(Dialect dialect, const EditorData& editor, Charset charset)
      : dialect_(dialect), editor_(editor), charset_(charset) {}

  void header(std::string& out) const override {
    member(out += '{', 1, "schema") += std::to_string(json_map_version);
    string(member(out, 1, "dialect"), to_string(dialect_));
    if (charset_ == Charset::latin1) string(member(out, 1, "charset"), "latin1");
    const auto named = [&](const auto& item) {
      string(out += fmt::format(R"({{"id": {}, "name": )", item.id), item.name);
    };
    if (!editor_.layers.empty())
      list(member(out, 1, "layers"), "[]", 2, editor_.layers, [&](const Layer& layer) {
        named(layer);
        out += fmt::format(R"(, "parent": {}, "active": {}, "hidden": {}}})", layer.parent, layer.active, layer.hidden);
      });
    const auto selection = [&](const Selection& item) {
      named(item);
      out += '}';
    };
    if (!editor_.groups.empty()) list(member(out, 1, "groups"), "[]", 2, editor_.groups, selection);
    if (!editor_.sets.empty()) list(member(out, 1, "sets"), "[]", 2, editor_.sets, selection);
    if (!editor_.properties.empty()) pairs(member(out, 1, "properties"), 2, editor_.properties);
    member(out, 1, "entities") += '[';
  }

  void open_entity(std::string& out, const Place& place, std::span<const KeyValue> keys,
                   bool /*has_primitives*/) const override {
    out += place.among_siblings == 0 ? "\n    {" : ",\n    {";
    pairs(member(out, 3, "keys"), 4, keys);
    membership(out, 3, place);
    member(out, 3, "primitives") += '[';
  }

  void primitive(std::string& out, const Place& place, const PrimitiveData& data) const override {
    out += place.among_siblings == 0 ? "\n        {" : ",\n        {";
    std::visit([&](const auto& kind) { body(out, kind); }, data);
    membership(out, 5, place);
    out += "\n        }";
  }

  void close_entity(std::string& out, const Place& /*place*/, std::span<const KeyValue> /*keys*/,
                    bool has_primitives) const override {
    out += has_primitives ? "\n      ]\n    }" : "]\n    }";
  }

  void footer(std::string& out) const override { out += "\n  ]\n}\n"; }

 private:
  void string(std::string& out, std::string_view text) const { append_json_string(out, text, charset_); }

  template <typename Pairs>
  void pairs(std::string& out, std::size_t depth, const Pairs& all) const {
    list(out, "{}", depth, all, [&](const auto& pair) {
      const auto& [key, value] = pair;
      string(out, key);
      string(out += ": ", value);
    });
  }

  void membership(std::string& out, std::size_t depth, const Place& place) const {
    const Membership& of = editor_.of(place.node_id);
    if (of.layers != Membership().layers) integers(member(out, depth, "layers"), of.layers);
    if (!of.groups.empty()) integers(member(out, depth, "groups"), of.groups);
    if (!of.sets.empty()) integers(member(out, depth, "sets"), of.sets);
  }

  static void texture(std::string& out, const FaceTexture& texture) {
    if (const auto* matrix = std::get_if<MatrixTexture>(&texture)) {
      append_array(out += R"(, "matrix": [)", {matrix->s.x, matrix->s.y, matrix->s.z});
      append_array(out += ", ", {matrix->t.x, matrix->t.y, matrix->t.z});
      out += ']';
      return;
    }
    const auto pixels = [&](const auto& kind) {
      append_array(out += R"(, "shift": )", {kind.shift.x, kind.shift.y});
      append_map_number(out += R"(, "angle": )", kind.angle);
      append_array(out += R"(, "scale": )", {kind.scale.x, kind.scale.y});
    };
    if (const auto* classic = std::get_if<ClassicTexture>(&texture)) return pixels(*classic);
    const auto& valve = std::get<ValveTexture>(texture);
    append_array(out += R"(, "u": )", {valve.u.x, valve.u.y, valve.u.z});
    append_array(out += R"(, "v": )", {valve.v.x, valve.v.y, valve.v.z});
    pixels(valve);
  }

  void body(std::string& out, const BrushData& brush) const {
    string(member(out, 5, "kind"), "brush");
    list(member(out, 5, "faces"), "[]", 6, brush.faces, [&](const FaceData& face) {
      if (brush.syntax == scene::Syntax::brush_planes) {
        append_array(out += R"({"plane": )",
                     {face.plane.normal.x, face.plane.normal.y, face.plane.normal.z, face.plane.d});
      } else {
        list(out += R"({"points": )", "[]", 0, face.points, [&](const Vec3& p) { append_array(out, {p.x, p.y, p.z}); });
      }
      string(out += R"(, "material": )", face.material);
      texture(out, face.texture);
      if (face.flags != decltype(face.flags){}) integers(out += R"(, "flags": )", face.flags);
      out += '}';
    });
  }

  void body(std::string& out, const PatchData& patch) const {
    string(member(out, 5, "kind"), "patch");
    string(member(out, 5, "material"), patch.material);
    if (patch.subdivisions) integers(member(out, 5, "subdivisions"), *patch.subdivisions);
    std::vector<std::span<const Vertex>> rows(patch.width);
    for (std::size_t i = 0; i < patch.width; ++i)
      rows[i] = std::span(patch.points).subspan(i * patch.height, patch.height);
    list(member(out, 5, "points"), "[]", 6, rows, [&](std::span<const Vertex> row) {
      list(out, "[]", 0, row, [&](const Vertex& point) {
        append_array(out, {point.position.x, point.position.y, point.position.z, point.uv.x, point.uv.y});
      });
    });
  }

  void body(std::string& out, const MeshData& mesh) const {
    string(member(out, 5, "kind"), "mesh");
    auto normal = mesh.normals.begin();
    list(member(out, 5, "vertices"), "[]", 6, mesh.vertices, [&](const Vertex& vertex) {
      const auto& [position, uv] = vertex;
      append_array(out, {position.x, position.y, position.z, uv.x, uv.y, normal->x, normal->y, normal->z});
      ++normal;
    });
    list(member(out, 5, "polygons"), "[]", 6, mesh.polygons, [&](const Mesh::Polygon& polygon) {
      string(out += R"({"material": )", polygon.material);
      integers(out += R"(, "indices": )", polygon.indices);
      out += '}';
    });
  }

  Dialect dialect_;
  const EditorData& editor_;
  Charset charset_;
};

}  // namespace

std::unique_ptr<Printer> json_printer(Dialect dialect, const EditorData& editor, Charset charset) {
  return std::make_unique<JsonPrinter>(dialect, editor, charset);
}

}  // namespace d3map::format
