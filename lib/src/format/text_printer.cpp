#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "format/lexer.hpp"
#include "format/printer.hpp"

namespace d3map::format {
namespace {

using scene::Syntax;

/// Each with a space before it.
void numbers(std::string& out, std::initializer_list<double> values) {
  // Most are small whole numbers, which are gathered here and appended together.
  std::array<char, 96> gathered;
  char* end = gathered.data();
  const auto flush = [&] { out += std::string_view(gathered.data(), std::exchange(end, gathered.data())); };
  for (const double value : values) {
    *end++ = ' ';
    const bool whole =
        std::abs(value) < 1e9 && value == static_cast<int>(value) && (value != 0 || !std::signbit(value));
    if (whole) end = std::to_chars(end, end + 10, static_cast<int>(value)).ptr;
    if (!whole || end - gathered.data() > 80) flush();
    if (!whole) append_map_number(out, value);
  }
  flush();
}

void bracketed(std::string& out, std::initializer_list<double> values, std::string_view brackets = "()") {
  numbers(out += brackets[0], values);
  (out += ' ') += brackets[1];
}

void in_plain_quotes(std::string& out, std::string_view text) {
  out += '"';
  if (std::ranges::none_of(text, [](char c) { return c == '"' || c == '\n' || c == '\r'; })) {
    out += text;
  } else {
    for (const char c : text)
      if (c != '\r') out += c == '"' ? "'" : c == '\n' ? "\\n" : std::string(1, c);
  }
  out += '"';
}

class TextPrinter final : public Printer {
 public:
  TextPrinter(Dialect dialect, NodeComments comments) : dialect_(dialect), comments_(comments) {}

  void header(std::string& out) const override {
    switch (dialect_) {
      case Dialect::doom3: out += "Version 2\n"; break;
      case Dialect::quake4:
      case Dialect::bfg: out += "Version 3\n"; break;
      case Dialect::valve: out += "// Game: Doom 3 BFG\n// Format: Doom3 (Valve)\n"; break;
      case Dialect::quake3: out += '\n'; break;
    }
  }

  void open_entity(std::string& out, const Place& place, std::span<const KeyValue> keys,
                   bool /*has_primitives*/) const override {
    open(out, "// entity ", place);
    for (const KeyValue& pair : keys) {
      in_plain_quotes(out, pair.key);
      in_plain_quotes(out += ' ', pair.value);
      out += '\n';
    }
  }

  void primitive(std::string& out, const Place& place, const PrimitiveData& data) const override {
    open(out, has_version(dialect_) ? "// primitive " : "// brush ", place);
    std::visit([&](const auto& kind) { body(out, kind); }, data);
    out += "}\n";
  }

  void close_entity(std::string& out, const Place& /*place*/, std::span<const KeyValue> /*keys*/,
                    bool /*has_primitives*/) const override {
    out += "}\n";
  }

  void footer(std::string& /*out*/) const override {}

 private:
  void open(std::string& out, std::string_view comment, const Place& place) const {
    if (comments_ == NodeComments::numbered) out.append(comment).append(std::to_string(place.among_siblings)) += '\n';
    out += "{\n";
  }

  static void short_material(std::string& out, std::string_view material) {
    if (is_below_textures(material)) material.remove_prefix(implied_material_prefix.size());
    // Editors end a bare word where a comment starts.
    if (is_engine_word(material) && material.find("//") == std::string_view::npos) {
      out += material;
    } else {
      in_plain_quotes(out, material);
    }
  }

  void face_texture(std::string& out, const FaceData& face) const {
    if (const auto* matrix = std::get_if<MatrixTexture>(&face.texture)) {
      bracketed(out += "( ", {matrix->s.x, matrix->s.y, matrix->s.z});
      bracketed(out += ' ', {matrix->t.x, matrix->t.y, matrix->t.z});
      (dialect_ == Dialect::quake3 ? short_material : in_plain_quotes)(out += " ) ", face.material);
      return;
    }
    short_material(out, face.material);
    if (const auto* classic = std::get_if<ClassicTexture>(&face.texture))
      return numbers(out, {classic->shift.x, classic->shift.y, classic->angle, classic->scale.x, classic->scale.y});
    const auto& [u, v, shift, angle, scale] = std::get<ValveTexture>(face.texture);
    bracketed(out += ' ', {u.x, u.y, u.z, shift.x}, "[]");
    bracketed(out += ' ', {v.x, v.y, v.z, shift.y}, "[]");
    numbers(out, {angle, scale.x, scale.y});
  }

  void body(std::string& out, const BrushData& brush) const {
    const bool has_keyword = brush.syntax == Syntax::brush_planes || brush.syntax == Syntax::brush_points;
    if (has_keyword) out += brush.syntax == Syntax::brush_planes ? "brushDef3\n{\n" : "brushDef\n{\n";
    for (const FaceData& face : brush.faces) {
      if (brush.syntax == Syntax::brush_planes) {
        bracketed(out, {face.plane.normal.x, face.plane.normal.y, face.plane.normal.z, face.plane.d});
        out += ' ';
      } else {
        for (const Vec3& point : face.points) {
          bracketed(out, {point.x, point.y, point.z});
          out += ' ';
        }
      }
      face_texture(out, face);
      if (dialect_ == Dialect::quake4) {
        out += " \n";
      } else if (face.flags == decltype(face.flags){}) {
        out += " 0 0 0\n";
      } else {
        out += fmt::format(" {} {} {}\n", face.flags[0], face.flags[1], face.flags[2]);
      }
    }
    if (has_keyword) out += "}\n";
  }

  void body(std::string& out, const PatchData& patch) const {
    out += patch.subdivisions ? "patchDef3\n{\n" : "patchDef2\n{\n";
    // RBDOOM adds the prefix to a patch only where it is missing.
    const bool doubled =
        is_below_textures(patch.material) && is_below_textures(patch.material.substr(implied_material_prefix.size()));
    const bool in_full = has_version(dialect_) || (dialect_ == Dialect::valve && doubled);
    (in_full ? in_plain_quotes : short_material)(out, patch.material);
    out += fmt::format("\n( {} {}", patch.width, patch.height);
    if (patch.subdivisions) out += fmt::format(" {} {}", patch.subdivisions->front(), patch.subdivisions->back());
    out += " 0 0 0 )\n(\n";
    for (std::size_t i = 0; i < patch.width; ++i) {
      out += '(';
      for (const auto& [position, uv] : std::span(patch.points).subspan(i * patch.height, patch.height))
        bracketed(out += ' ', {position.x, position.y, position.z, uv.x, uv.y});
      out += " )\n";
    }
    out += ")\n}\n";
  }

  static void body(std::string& out, const MeshData& mesh) {
    out += fmt::format("meshDef\n{{\n( {} {} 0 0 0 )\n(\n", mesh.vertices.size(), mesh.polygons.size());
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
      const auto& [position, uv] = mesh.vertices[i];
      const Vec3& normal = mesh.normals[i];
      bracketed(out, {position.x, position.y, position.z, uv.x, uv.y, normal.x, normal.y, normal.z});
      out += '\n';
    }
    out += ")\n(\n";
    for (const Mesh::Polygon& polygon : mesh.polygons) {
      in_plain_quotes(out, polygon.material);
      out += fmt::format(" {} =", polygon.indices.size());
      for (const std::uint32_t index : polygon.indices) (out += ' ') += std::to_string(index);
      out += '\n';
    }
    out += ")\n}\n";
  }

  Dialect dialect_;
  NodeComments comments_;
};

}  // namespace

std::unique_ptr<Printer> text_printer(Dialect dialect, NodeComments comments) {
  return std::make_unique<TextPrinter>(dialect, comments);
}

}  // namespace d3map::format
