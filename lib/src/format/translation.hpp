// A map in XML or JSON is translated to map text and read as any other. Places in that text lead back to the file,
// and writing the map gives the file's notation again.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/source_text.hpp"
#include "format/printer.hpp"

namespace d3map::format {

enum class Notation { text, mapx, json };

/// By the content. XML or JSON that is no map of ours counts as text, for the reader to say what it is.
Notation notation_of(const base::SourceText& file);
Notation notation_of(const Map& map);

/// Takes the parts of a map in order. Each `at` points into the file.
class Translation {
 public:
  /// The error is the first one in the file, which must outlive the result.
  static Result<Translation> of(const base::SourceText& file);

  EditorData editor;
  Charset charset = Charset::utf8;

  Dialect dialect() const { return dialect_; }
  /// The text to parse in place of the file.
  std::unique_ptr<base::SourceText> source(std::unique_ptr<const base::SourceText> file) const;
  /// Gives the parsed map the keys that map text cannot spell.
  void restore_keys(Map& map) const;

  void start(Dialect dialect);
  void open_entity(const char* at, Membership membership);
  void key(const char* at, std::string_view key, std::string_view value);
  /// `faces` has the place of each face of a brush.
  void primitive(const char* at, const PrimitiveData& data, std::span<const char* const> faces, Membership membership);
  void close_entity() { text_ += "}\n"; }

 private:
  struct UnspelledKey {
    std::size_t entity;
    std::size_t index;
    std::string key;
    std::string value;
  };

  explicit Translation(const base::SourceText& file) : file_(file.text().data()) {}
  void anchor(std::size_t offset, const char* at);

  const char* file_;
  Dialect dialect_ = Dialect::doom3;
  std::unique_ptr<Printer> printer_;
  std::string text_;
  std::vector<base::SourceText::Anchor> anchors_;
  std::vector<UnspelledKey> unspelled_;
  std::size_t entities_ = 0;
  std::size_t keys_ = 0;
};

/// These throw SyntaxError.
void translate_mapx(std::string_view file, Translation& translation);
void translate_json(std::string_view file, Translation& translation);

/// For a map that was translated: the layers and groups in its file, and that file with the map's edits.
EditorData embedded_editor_data(const Map& map);
std::string edited_file_text(const Map& map);

}  // namespace d3map::format
