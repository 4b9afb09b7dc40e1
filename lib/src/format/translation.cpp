#include "format/translation.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "format/diagnosis.hpp"
#include "format/lexer.hpp"

namespace d3map::format {
namespace {

std::string_view content_of(const base::SourceText& file) {
  return {file.start(), file.text().data() + file.text().size()};
}

bool has_member(std::string_view json, std::string_view quoted_name) {
  for (std::size_t at = json.find(quoted_name); at != std::string_view::npos; at = json.find(quoted_name, at + 1))
    if (const std::string_view rest = base::trim(json.substr(at + quoted_name.size(), 64)); rest.starts_with(':'))
      return true;
  return false;
}

bool can_be_spelled(std::string_view text) { return text.find_first_of("\"\r\n") == std::string_view::npos; }

}  // namespace

Notation notation_of(const base::SourceText& file) {
  const std::string_view content = content_of(file), head = base::trim(content.substr(0, 4096));
  const auto has = [&](std::string_view part) { return head.find(part) != std::string_view::npos; };
  if (head.starts_with("<map") || ((head.starts_with("<?xml") || head.starts_with("<!--")) && has("<map")))
    return Notation::mapx;
  if (!starts_like_json(head)) return Notation::text;
  return has_member(head, "\"dialect\"") || has_member(content, "\"entities\"") ? Notation::json : Notation::text;
}

Notation notation_of(const Map& map) {
  const base::SourceText& source = scene::source(map);
  return &source.file() == &source ? Notation::text : notation_of(source.file());
}

Result<Translation> Translation::of(const base::SourceText& file) {
  Translation translation(file);
  try {
    (notation_of(file) == Notation::mapx ? translate_mapx : translate_json)(content_of(file), translation);
  } catch (SyntaxError& error) {
    return file.error_at(error.at, std::move(error.message));
  }
  return translation;
}

std::unique_ptr<base::SourceText> Translation::source(std::unique_ptr<const base::SourceText> file) const {
  return std::make_unique<base::SourceText>(base::Bytes(text_), std::move(file), anchors_);
}

void Translation::restore_keys(Map& map) const {
  scene::Storage& storage = scene::Access::storage(map);
  for (const UnspelledKey& unspelled : unspelled_) {
    scene::EntityRecord& record = storage.entities.at(unspelled.entity);
    record.keys.at(unspelled.index) = {storage.keep(unspelled.key), storage.keep(unspelled.value)};
    record.key_bits |= scene::key_bit(unspelled.key);
  }
}

void Translation::anchor(std::size_t offset, const char* at) {
  if (text_.size() > limits::file_bytes) throw SyntaxError{at, "larger than the limit for a map"};
  anchors_.push_back({static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(at - file_)});
}

void Translation::start(Dialect dialect) {
  dialect_ = dialect;
  printer_ = text_printer(dialect, NodeComments::none);
  printer_->header(text_);
  editor.nodes.resize(1);
}

void Translation::open_entity(const char* at, Membership membership) {
  anchor(text_.size(), at);
  text_ += "{\n";
  editor.nodes.push_back(std::move(membership));
  ++entities_;
  keys_ = 0;
}

void Translation::key(const char* at, std::string_view key, std::string_view value) {
  anchor(text_.size(), at);
  if (can_be_spelled(key) && can_be_spelled(value) && !key.ends_with('\\')) {
    text_.append("\"").append(key).append("\" \"").append(value).append("\"\n");
  } else {
    text_ += "\"key\" \"value\"\n";
    unspelled_.push_back({entities_ - 1, keys_, std::string(key), std::string(value)});
  }
  ++keys_;
}

void Translation::primitive(const char* at, const PrimitiveData& data, std::span<const char* const> faces,
                            Membership membership) {
  std::size_t offset = text_.size();
  printer_->primitive(text_, {}, data);
  anchor(offset, at);
  for (const char* face : faces) {
    offset = text_.find("\n(", offset) + 1;
    anchor(offset, face);
  }
  editor.nodes.push_back(std::move(membership));
}

EditorData embedded_editor_data(const Map& map) {
  Result<Translation> translation = Translation::of(scene::source(map).file());
  return translation ? std::move(translation->editor) : EditorData();
}

std::string edited_file_text(const Map& map) {
  const base::SourceText& file = scene::source(map).file();
  const Translation read = *Translation::of(file);
  const Charset charset = read.charset == Charset::latin1 ? read.charset : charset_of(map, read.editor);
  const std::unique_ptr<Printer> printer = notation_of(file) == Notation::mapx
                                               ? mapx_printer(read.editor, Decimals::six)
                                               : json_printer(read.dialect(), read.editor, charset);
  std::string text(file.text().data(), file.start());
  print_map(
      map, *printer, file.line_end(), [](Entity entity) { return entity.keys(); },
      [](Primitive primitive) { return data_of(primitive); }, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace d3map::format
