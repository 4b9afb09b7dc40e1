#include "format/primitive_editor.hpp"

#include <algorithm>

#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "format/dialect.hpp"
#include "format/line_ends.hpp"
#include "format/primitive_data.hpp"
#include "format/primitive_parser.hpp"
#include "format/reader.hpp"
#include "format/translation.hpp"
#include "format/writer.hpp"
#include "scene/edit.hpp"

namespace d3map {
namespace format {
namespace {

/// Keeps a copy of the text in the map, and parses that.
Result<scene::PrimitiveRecord> adopt_primitive(scene::Storage& storage, std::string_view text) {
  const std::string_view kept = storage.keep(text);
  std::vector<RawQuirk> quirks;
  std::vector<scene::Part> parts;
  Lexer lexer(kept, kept.data(), quirks);
  try {
    scene::PrimitiveRecord record = parse_primitive(lexer, parts);
    if (lexer.peek() != '\0' || !lexer.at_end()) lexer.fail_expecting("nothing after the primitive");
    record.parts = storage.kept_parts.emplace_back(std::move(parts)).data();
    resolve_materials(storage, record);
    return record;
  } catch (SyntaxError& error) {
    const base::SourceText source(base::Bytes(kept), "");
    const auto offset = std::min(static_cast<std::size_t>(error.at - kept.data()), source.text().size());
    return source.error_at(source.text().data() + offset, std::move(error.message));
  }
}

}  // namespace

void PrimitiveEditor::replace(std::string_view part, std::string text) {
  if (part != text) splices_.push_back({part, std::move(text)});
}

void PrimitiveEditor::set_numbers(scene::NumberReader& reader, std::span<const double> values) {
  for (const double value : values) {
    if (reader.next() == value) continue;
    // `1-2` is two numbers; without the minus sign they would run together.
    const char before = reader.last().data()[-1];
    const bool touches_number = base::is_digit(before) || base::is_letter(before) || before == '.';
    replace(reader.last(), (touches_number ? " " : "") + base::format_number(value + 0.0));
  }
}

void PrimitiveEditor::set_vector(scene::NumberReader& reader, const Vec3& vector) {
  set_numbers(reader, std::array{vector.x, vector.y, vector.z});
}

void PrimitiveEditor::set_texture(std::size_t face, const FaceTexture& texture) {
  scene::NumberReader reader = scene::texture_numbers(record_, face);
  if (const auto* matrix = std::get_if<MatrixTexture>(&texture)) {
    set_vector(reader, matrix->s);
    set_vector(reader, matrix->t);
  } else if (const auto* classic = std::get_if<ClassicTexture>(&texture)) {
    set_numbers(reader,
                std::array{classic->shift.x, classic->shift.y, classic->angle, classic->scale.x, classic->scale.y});
  } else {
    const auto& [u, v, shift, angle, scale] = std::get<ValveTexture>(texture);
    set_numbers(reader, std::array{u.x, u.y, u.z, shift.x, v.x, v.y, v.z, shift.y, angle, scale.x, scale.y});
  }
}

Status PrimitiveEditor::set_material(std::size_t part, std::string_view material) {
  const bool is_short = record_.full_materials != nullptr, is_outside = is_short && !is_below_textures(material);
  if (is_outside && !has_trenchbroom_header(scene::Access::storage(primitive_).source->text()))
    return Error{.message = "this dialect can only name materials below textures/, not " + base::in_quotes(material)};
  if (material.find_first_of("\"\r\n") != std::string_view::npos)
    return Error{.message = "a material's name cannot hold a quote or a line end: " + base::in_quotes(material)};
  const std::string name = is_outside ? std::string(out_of_textures).append(material)
                                      : std::string(material.substr(is_short ? implied_material_prefix.size() : 0));
  const std::string_view token = scene::material_token(record_, part);
  replace(token, !token.starts_with('"') && is_engine_word(name) ? name : '"' + name + '"');
  return success;
}

void PrimitiveEditor::remove_face(std::size_t face) {
  const std::string_view text = scene::face_text(record_, face);
  const char *begin = text.data(), *const end = text.data() + text.size();
  while (begin[-1] == ' ' || begin[-1] == '\t') --begin;
  const bool own_line = (begin[-1] == '\n' || begin[-1] == '\r') && rest_of_line(end) != end;
  replace(own_line ? std::string_view(begin, rest_of_line(end)) : text, "");
}

Status PrimitiveEditor::apply(Map& map) {
  if (Status editable = scene::check_editable(map, primitive_); !editable || splices_.empty()) return editable;
  std::stable_sort(splices_.begin(), splices_.end(), [](const Splice& a, const Splice& b) {
    return a.part.data() != b.part.data() ? a.part.data() < b.part.data() : a.part.size() > b.part.size();
  });
  std::string text;
  const char* copied = record_.text.data();
  for (const Splice& splice : splices_) {
    if (splice.part.data() < copied) continue;
    text.append(copied, splice.part.data()).append(splice.text);
    copied = splice.part.data() + splice.part.size();
  }
  text.append(copied, record_.text.data() + record_.text.size());

  scene::Storage& storage = scene::Access::storage(map);
  Result<scene::PrimitiveRecord> edited = adopt_primitive(storage, text);
  const scene::NodeRecord& node = scene::node_record(primitive_);
  if (!edited || scene::kind_of(edited->syntax) != node.kind) {
    const std::string cause = edited ? "it would change the kind of primitive" : edited.error().message;
    return storage.source->error_at(node.extent.begin, "cannot make this edit: " + cause);
  }
  scene::PrimitiveRecord& record = storage.primitives[node.detail];
  edited->moved = record.moved;
  edited->file_origin = record.file_origin;
  record = *edited;
  storage.journal.push_back(primitive_.id());
  return success;
}

}  // namespace format

Result<Primitive> Map::add_primitive(Entity entity, std::string_view text) {
  if (const Status editable = scene::check_editable(*this, entity); !editable) return editable.error();
  const Result<scene::PrimitiveRecord> record =
      format::adopt_primitive(*storage_, format::with_line_ends(text, storage_->source->line_end()));
  if (!record) return record.error();
  if (format::notation_of(*this) == format::Notation::mapx && record->syntax != scene::Syntax::brush_planes &&
      scene::kind_of(record->syntax) != NodeKind::patch)
    return Error{.message = "DarkRadiant's XML holds only brushDef3 brushes and patches", .path = path()};
  const scene::NodeId id = storage_->add_primitive(*record, {});
  scene::attach(*storage_, id, entity.id());
  return *scene::node_with_id(*this, id).as<Primitive>();
}

}  // namespace d3map
