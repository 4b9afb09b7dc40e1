#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "format/lexer.hpp"
#include "format/printer.hpp"

namespace d3map::format {
namespace {

using scene::Syntax;

/// A map repeats its numbers, and copying a spelling is several times faster than making it.
struct KnownSpelling {
  /// The number's bits, inverted so that zero matches none.
  std::uint64_t key = 0;
  std::array<char, longest_map_number> text{};
  std::uint8_t size = 0;
};
constexpr unsigned known_spelling_bits = 10;

/// Gathers the numbers of one face or point, with a space after each token: appending them one by one is far slower.
class NumberRun {
 public:
  NumberRun() = default;
  NumberRun(const NumberRun&) = delete;
  NumberRun& operator=(const NumberRun&) = delete;

  template <typename... Tokens>
  NumberRun& add(Tokens... tokens) {
    (token(tokens), ...);
    return *this;
  }
  /// Without the last space. The run starts anew.
  std::string_view take() { return {text_.data(), std::exchange(end_, text_.data()) - 1}; }

 private:
  void token(char bracket) {
    char* const at = std::exchange(end_, end_ + 2);
    at[0] = bracket;
    at[1] = ' ';
  }
  void token(double value) {
    const std::uint64_t key = ~std::bit_cast<std::uint64_t>(value);
    KnownSpelling& known = known_[(key ^ key >> 32U) * 0x9E3779B97F4A7C15U >> (64 - known_spelling_bits)];
    char* at = end_;
    if (known.key == key) {
      std::memcpy(at, known.text.data(), known.text.size());
    } else {
      learn(known, key, value);
    }
    at += known.size;
    *at = ' ';
    end_ = at + 1;
  }
  [[gnu::noinline]] void learn(KnownSpelling& known, std::uint64_t key, double value) {
    known.key = key;
    known.size = static_cast<std::uint8_t>(write_map_number(known.text.data(), value) - known.text.data());
    std::memcpy(end_, known.text.data(), known.text.size());
  }
  static KnownSpelling* spellings_of_this_thread() {
    thread_local std::vector<KnownSpelling> spellings(1U << known_spelling_bits);
    return spellings.data();
  }

  /// The longest is a `brushDef` face, of 15 numbers and 12 brackets.
  std::array<char, 16 * (longest_map_number + 3)> text_;
  char* end_ = text_.data();
  KnownSpelling* known_ = spellings_of_this_thread();
};

void in_plain_quotes(std::string& out, std::string_view text) {
  out += '"';
  if (std::ranges::none_of(text, [](char c) { return c <= '"' && (c == '"' || c == '\n' || c == '\r'); })) {
    out += text;
  } else {
    for (const char c : text)
      if (c != '\r') out += c == '"' ? "'" : c == '\n' ? "\\n" : std::string(1, c);
  }
  out += '"';
}

class TextPrinter final : public Printer {
 public:
  TextPrinter(Dialect dialect, NodeComments comments, std::string header)
      : dialect_(dialect), comments_(comments), header_(std::move(header)) {}

  void header(std::string& out) const override {
    out += header_;
    if (!header_.empty()) return;
    switch (dialect_) {
      case Dialect::doom3: out += "Version 2\n"; break;
      case Dialect::quake4:
      case Dialect::bfg: out += "Version 3\n"; break;
      case Dialect::valve: out += "// Game: Doom 3 BFG\n// Format: Doom3 (Valve)\n"; break;
      case Dialect::trenchbroom: out += "// Game: Quake 3\n// Format: Quake3 (Valve)\n"; break;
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

  /// A path from the folder `textures`, which may lead out of it.
  static void relative_material(std::string& out, std::string_view material) {
    if (is_below_textures(material)) return short_material(out, material);
    short_material(out, std::string(out_of_textures).append(material));
  }

  auto spelling_of_names(bool in_full) const {
    return in_full ? in_plain_quotes : dialect_ == Dialect::trenchbroom ? relative_material : short_material;
  }

  /// What follows the material of a classic or Valve face.
  static void pixel_numbers(NumberRun& run, const FaceTexture& texture) {
    if (const auto* classic = std::get_if<ClassicTexture>(&texture)) {
      run.add(classic->shift.x, classic->shift.y, classic->angle, classic->scale.x, classic->scale.y);
      return;
    }
    const auto& [u, v, shift, angle, scale] = std::get<ValveTexture>(texture);
    run.add('[', u.x, u.y, u.z, shift.x, ']', '[', v.x, v.y, v.z, shift.y, ']', angle, scale.x, scale.y);
  }

  void end_face(std::string& out, const FaceData& face) const {
    if (dialect_ == Dialect::quake4) {
      out += " \n";
    } else if (face.flags != decltype(face.flags){}) {
      out += fmt::format(" {} {} {}\n", face.flags[0], face.flags[1], face.flags[2]);
    } else {
      out += face.flags_omitted ? std::string_view("\n") : std::string_view(" 0 0 0\n");
    }
  }

  void body(std::string& out, const BrushData& brush) const {
    const bool has_keyword = brush.syntax == Syntax::brush_planes || brush.syntax == Syntax::brush_points;
    if (has_keyword) out += brush.syntax == Syntax::brush_planes ? "brushDef3\n{\n" : "brushDef\n{\n";
    const auto spell = spelling_of_names(has_keyword && dialect_ != Dialect::quake3);
    NumberRun run;
    // Neighbouring faces mostly share their material, so its spelling is kept.
    thread_local std::string spelling;
    const FaceData* spelled = nullptr;
    for (const FaceData& face : brush.faces) {
      if (brush.syntax == Syntax::brush_planes) {
        run.add('(', face.plane.normal.x, face.plane.normal.y, face.plane.normal.z, face.plane.d, ')');
      } else {
        for (const Vec3& point : face.points) run.add('(', point.x, point.y, point.z, ')');
      }
      if (has_keyword) {
        const auto& [s, t] = std::get<MatrixTexture>(face.texture);
        run.add('(', '(', s.x, s.y, s.z, ')', '(', t.x, t.y, t.z, ')', ')');
      }
      if (spelled == nullptr || spelled->material != face.material) spell(spelling = ' ', face.material);
      spelled = &face;
      out.append(run.take()).append(spelling);
      if (!has_keyword) {
        pixel_numbers(run, face.texture);
        (out += ' ') += run.take();
      }
      end_face(out, face);
    }
    if (has_keyword) out += "}\n";
  }

  void body(std::string& out, const PatchData& patch) const {
    out += patch.subdivisions ? "patchDef3\n{\n" : "patchDef2\n{\n";
    // RBDOOM adds the prefix to a patch only where it is missing.
    const bool doubled =
        is_below_textures(patch.material) && is_below_textures(patch.material.substr(implied_material_prefix.size()));
    const bool in_full = has_version(dialect_) || (has_valve_faces(dialect_) && doubled);
    spelling_of_names(in_full)(out, patch.material);
    out += fmt::format("\n( {} {}", patch.width, patch.height);
    if (patch.subdivisions) out += fmt::format(" {} {}", patch.subdivisions->front(), patch.subdivisions->back());
    out += " 0 0 0 )\n(\n";
    NumberRun run;
    for (std::size_t i = 0; i < patch.width; ++i) {
      out += '(';
      for (const auto& [position, uv] : std::span(patch.points).subspan(i * patch.height, patch.height))
        (out += ' ') += run.add('(', position.x, position.y, position.z, uv.x, uv.y, ')').take();
      out += " )\n";
    }
    out += ")\n}\n";
  }

  static void body(std::string& out, const MeshData& mesh) {
    out += fmt::format("meshDef\n{{\n( {} {} 0 0 0 )\n(\n", mesh.vertices.size(), mesh.polygons.size());
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
      const auto& [position, uv] = mesh.vertices[i];
      const Vec3& normal = mesh.normals[i];
      out += NumberRun()
                 .add('(', position.x, position.y, position.z, uv.x, uv.y, normal.x, normal.y, normal.z, ')')
                 .take();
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
  std::string header_;
};

}  // namespace

std::unique_ptr<Printer> text_printer(Dialect dialect, NodeComments comments, std::string header) {
  return std::make_unique<TextPrinter>(dialect, comments, std::move(header));
}

}  // namespace d3map::format
