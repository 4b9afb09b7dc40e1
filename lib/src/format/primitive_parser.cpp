#include "format/primitive_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "base/escape.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/word_scan.hpp"
#include "format/diagnosis.hpp"

namespace d3map::format {
namespace {

using scene::Part;
using scene::Syntax;

constexpr NumberPattern plane_and_matrix{"(nnnn)((nnn)(nnn))", "in a face's plane or texture matrix"};
constexpr NumberPattern points_and_matrix{"(nnn)(nnn)(nnn)((nnn)(nnn))", "in a face's points or texture matrix"};
constexpr NumberPattern three_points{"(nnn)(nnn)(nnn)", "in a face's three points"};
constexpr NumberPattern valve_axes{"[nnnn][nnnn]", "in a face's texture axes"};
constexpr NumberPattern header_rest{"nnn)", "in the header"};
constexpr NumberPattern control_point{"(nnnnn)", "in a control point (does the header's size fit the grid?)"};
constexpr NumberPattern mesh_vertex{"(nnnnnnnn)", "in a mesh's vertex"};

/// The engine takes any other word that starts like one of these for that kind.
bool is_known_keyword(std::string_view keyword) {
  return std::ranges::any_of(std::array{"brushDef", "brushDef2", "brushDef3", "patchDef2", "patchDef3", "meshDef"},
                             [&](std::string_view known) { return base::same_ignoring_case(keyword, known); });
}

class PrimitiveParser {
 public:
  PrimitiveParser(Lexer& lexer, std::vector<Part>& parts)
      : lexer_(lexer), parts_(parts), first_part_(parts.size()), begin_(lexer.at()) {}

  scene::PrimitiveRecord parse() {
    lexer_.expect('{', "to open a primitive");
    if (lexer_.peek() == '(' || lexer_.peek() == '}') {
      bare_faces();
    } else {
      keyword_body();
    }
    lexer_.expect('}', "to close the primitive");
    record_.text = {begin_, lexer_.token_end()};
    record_.part_count = static_cast<std::uint32_t>(parts_.size() - first_part_);
    return record_;
  }

 private:
  std::uint32_t offset(const char* at) const { return static_cast<std::uint32_t>(at - begin_); }
  std::uint32_t next_offset() {
    lexer_.peek();
    return offset(lexer_.at());
  }

  void keyword_body() {
    const char* const at = lexer_.at();
    const std::string_view keyword = lexer_.word();
    const std::optional<Syntax> syntax = syntax_of_keyword(keyword);
    if (!syntax) {
      lexer_.jump(at);
      lexer_.fail_expecting("brushDef3, patchDef2, patchDef3 or another kind of primitive");
    }
    record_.syntax = *syntax;
    try {
      body(keyword);
    } catch (const SyntaxError& error) {
      if (is_known_keyword(keyword)) throw;
      throw SyntaxError{at,
                        fmt::format("{} is a primitive of another engine, and cannot be read as one of Doom 3's: {}",
                                    base::in_quotes(keyword), error.message)};
    }
  }

  void body(std::string_view keyword) {
    lexer_.expect('{', "after the primitive's keyword");
    switch (scene::kind_of(record_.syntax)) {
      case NodeKind::brush: keyword_faces(); break;
      case NodeKind::patch: patch(); break;
      default: lexer_.note_once(QuirkKind::mesh, keyword); mesh();
    }
    lexer_.expect('}', "to close the primitive's body");
  }

  void add_part(std::uint32_t begin, std::string_view material) {
    parts_.push_back({begin, offset(material.data()), static_cast<std::uint32_t>(material.size())});
  }

  std::string_view material() {
    const char first = lexer_.peek();
    if (first == '"') return lexer_.string();
    // Quake's masked textures start with a brace.
    const bool brace = first == '}' || (first == '{' && !base::is_letter(lexer_.at()[1]));
    if (first == '\0' || first == '(' || first == ')' || first == '[' || brace || is_conflict_marker(lexer_.at()))
      lexer_.fail_expecting("a material's name");
    const std::string_view name = lexer_.run();
    if (const std::size_t quote = name.find('"'); quote != std::string_view::npos)
      throw SyntaxError{&name[quote], "a material's name cannot hold a quote: is its opening quote missing?"};
    if (!is_engine_word(name)) lexer_.note(QuirkKind::material_needs_quotes, name);
    return name;
  }

  void face_start(const NumberPattern& pattern) {
    if (parts_.size() - first_part_ == limits::faces_per_brush)
      throw SyntaxError{begin_, fmt::format("this brush has more than the limit of {} faces", limits::faces_per_brush)};
    const std::uint32_t begin = offset(lexer_.at());
    lexer_.skip_numbers(pattern);
    const bool on_next_line = std::memcmp(lexer_.at(), " \"", 2) != 0 && lexer_.next_starts_line();
    const std::string_view name = material();
    if (on_next_line) lexer_.note(QuirkKind::material_on_next_line, name);
    add_part(begin, name);
  }

  /// Returns whether all three are there.
  bool flags() {
    constexpr int engine_tokens = 3;
    int tokens = 0;
    bool on_next_line = false;
    const char* first = nullptr;
    int count = 0;
    for (; count < 3 && lexer_.next_is_number(); ++count) {
      on_next_line |= lexer_.next_starts_line();
      if (first == nullptr) first = lexer_.at();
      tokens += *lexer_.at() == '-' ? 2 : 1;
      lexer_.number("in a face's flags");
    }
    if (first != nullptr) lexer_.note_once(QuirkKind::face_flags, {first, lexer_.token_end()});
    if (tokens > engine_tokens || on_next_line) {
      lexer_.note(QuirkKind::face_flags_misread, {first, lexer_.token_end()});
    } else if (tokens < engine_tokens && !lexer_.next_starts_line() && !lexer_.at_end()) {
      lexer_.note(QuirkKind::token_after_face, {lexer_.at(), 1});
    }
    return count == 3;
  }

  /// Editor data, such as a brush's group.
  std::string_view inner_key() {
    const std::string_view key = lexer_.string();
    if (lexer_.peek() != '"' || lexer_.next_starts_line()) lexer_.fail_expecting("the key's value on the same line");
    lexer_.key_string();
    return key;
  }

  /// Takes the faces that stand as editors write them, one to a line, and leaves the first other one to the lexer.
  void usual_faces(const NumberPattern& pattern) {
    constexpr std::string_view ending = "\" 0 0 0";
    const PatternMatcher match = lexer_.matcher();
    const char *at = lexer_.at(), *end = nullptr;
    for (std::size_t room = limits::faces_per_brush; room > 0 && *at == '('; --room) {
      base::prefetch_ahead(at);
      const char* const numbers_end = match(pattern, at);
      if (numbers_end == nullptr || std::memcmp(numbers_end, " \"", 2) != 0) break;
      const char *const name = numbers_end + 2, *const name_end = base::find_or_control(name, '"');
      if (std::memcmp(name_end, ending.data(), ending.size()) != 0 || !base::is_line_end(name_end[ending.size()]))
        break;
      add_part(offset(at), {name, name_end});
      end = name_end + ending.size();
      lexer_.note_once(QuirkKind::face_flags, {name_end + 2, end});
      at = end + (*end == '\r' && end[1] == '\n' ? 2 : 1);
    }
    if (end != nullptr) lexer_.jump(end);
  }

  void keyword_faces() {
    const NumberPattern& pattern = record_.syntax == Syntax::brush_planes ? plane_and_matrix : points_and_matrix;
    if (lexer_.peek() == '(') usual_faces(pattern);
    std::optional<std::string_view> last_key;
    for (char next = lexer_.peek(); next != '}'; next = lexer_.peek()) {
      if (next == '"') {
        last_key = inner_key();
        continue;
      }
      if (next != '(') lexer_.fail_expecting("( to start a face, or } to close the brush");
      face_start(pattern);
      const std::string_view material_end(lexer_.token_end() - 1, 1);
      if (!flags() && lexer_.next_starts_line()) lexer_.note_once(QuirkKind::face_flags_missing, material_end);
      last_key.reset();
    }
    if (last_key) lexer_.note(QuirkKind::key_ends_brush, *last_key);
  }

  void bare_faces() {
    record_.syntax = Syntax::brush_classic;
    while (lexer_.peek() == '(') {
      const char* const face = lexer_.at();
      const bool first = parts_.size() == first_part_;
      face_start(three_points);
      if (first && lexer_.peek() == '[') record_.syntax = Syntax::brush_valve;
      const bool valve = record_.syntax == Syntax::brush_valve;
      lexer_.note_once(valve ? QuirkKind::valve_faces : QuirkKind::classic_faces, {face, 1});
      if (valve) lexer_.skip_numbers(valve_axes);
      for (int i = valve ? 2 : 0; i < 5; ++i) {
        lexer_.peek();
        const char* const at = lexer_.at();
        const double value = lexer_.number("in a face's shift, angle and scale");
        if (!valve && i < 3 && value < 0 && value != std::floor(value))
          lexer_.note(QuirkKind::classic_negative_fraction, {at, lexer_.token_end()});
      }
      flags();
    }
  }

  void patch() {
    const std::string_view name = material();
    record_.header = next_offset();
    lexer_.expect('(', "to open the patch's header");
    const std::uint32_t width = lexer_.count("a patch's width", 1, limits::patch_side);
    const std::uint32_t height = lexer_.count("a patch's height", 1, limits::patch_side);
    if (record_.syntax == Syntax::patch_explicit) {
      for (const std::uint32_t side : {width, height}) {
        const std::size_t curves = std::max<std::size_t>((side - 1) / 2, 1);
        lexer_.count("this patch's subdivision", 0,
                     std::min(limits::patch_subdivisions, (limits::patch_grid_side - 1) / curves));
      }
    }
    lexer_.skip_numbers(header_rest);
    add_part(next_offset(), name);
    lexer_.expect('(', "to open the control grid");
    for (std::uint32_t i = 0; i < width; ++i) {
      lexer_.expect('(', "to open a row of control points (does the header's size fit the grid?)");
      for (std::uint32_t j = 0; j < height; ++j) lexer_.skip_numbers(control_point);
      lexer_.expect(')', "to close a row of control points (does the header's size fit the grid?)");
    }
    lexer_.expect(')', "to close the control grid (does the header's size fit the grid?)");
    while (lexer_.peek() == '"' || !lexer_.word().empty())
      if (lexer_.peek() == '"') inner_key();
  }

  void mesh() {
    // Each vertex and polygon takes bytes of the file, so the counts need no limit of their own.
    record_.header = next_offset();
    lexer_.expect('(', "to open the mesh's header");
    const std::uint32_t vertices = lexer_.count("a mesh's vertex count", 0, limits::file_bytes);
    const std::uint32_t polygons = lexer_.count("a mesh's polygon count", 0, limits::file_bytes);
    lexer_.skip_numbers(header_rest);
    lexer_.expect('(', "to open the mesh's vertices");
    for (std::uint32_t i = 0; i < vertices; ++i) lexer_.skip_numbers(mesh_vertex);
    lexer_.expect(')', "to close the mesh's vertices");
    lexer_.expect('(', "to open the mesh's polygons");
    for (std::uint32_t i = 0; i < polygons; ++i) {
      const std::uint32_t begin = next_offset();
      if (vertices == 0) throw SyntaxError{lexer_.at(), "this mesh has polygons but no vertices"};
      add_part(begin, material());
      const std::uint32_t corners = lexer_.count("a polygon's index count", 0, limits::file_bytes);
      lexer_.expect('=', "after a polygon's index count");
      for (std::uint32_t corner = 0; corner < corners; ++corner) lexer_.count("a vertex index", 0, vertices - 1);
    }
    lexer_.expect(')', "to close the mesh's polygons");
  }

  Lexer& lexer_;
  std::vector<Part>& parts_;
  std::size_t first_part_;
  const char* begin_;
  scene::PrimitiveRecord record_;
};

}  // namespace

std::optional<Syntax> syntax_of_keyword(std::string_view keyword) {
  if (base::same_ignoring_case(keyword, "brushDef3") || base::same_ignoring_case(keyword, "brushDef2"))
    return Syntax::brush_planes;
  if (base::starts_ignoring_case(keyword, "brush")) return Syntax::brush_points;
  if (base::same_ignoring_case(keyword, "patchDef3")) return Syntax::patch_explicit;
  if (base::starts_ignoring_case(keyword, "patch")) return Syntax::patch_automatic;
  if (base::starts_ignoring_case(keyword, "mesh")) return Syntax::mesh;
  return std::nullopt;
}

scene::PrimitiveRecord parse_primitive(Lexer& lexer, std::vector<Part>& parts) {
  lexer.peek();
  return PrimitiveParser(lexer, parts).parse();
}

}  // namespace d3map::format
