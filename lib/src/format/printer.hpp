// Prints a whole map anew, as text, as DarkRadiant's XML or as JSON. Lines end in LF.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/escape.hpp"
#include "base/function_ref.hpp"
#include "format/dialect.hpp"
#include "format/editor_data.hpp"
#include "format/primitive_data.hpp"

namespace d3map::format {

/// Where a node comes in the file.
struct Place {
  /// Of the node that has its layers and groups.
  std::size_t node_id = 0;
  std::size_t among_siblings = 0;
  /// A primitive's number over the whole map.
  std::size_t among_primitives = 0;
};

/// Each function appends to `out`. Several threads print parts of one map at once.
class Printer {
 public:
  virtual ~Printer() = default;
  virtual void header(std::string& out) const = 0;
  virtual void open_entity(std::string& out, const Place& place, std::span<const KeyValue> keys,
                           bool has_primitives) const = 0;
  virtual void primitive(std::string& out, const Place& place, const PrimitiveData& data) const = 0;
  virtual void close_entity(std::string& out, const Place& place, std::span<const KeyValue> keys,
                            bool has_primitives) const = 0;
  virtual void footer(std::string& out) const = 0;
};

enum class NodeComments { numbered, none };
/// In DarkRadiant's layout. A quote in a string becomes an apostrophe, and a line end `\n`. `header`, if there is one,
/// replaces the dialect's first lines.
std::unique_ptr<Printer> text_printer(Dialect dialect, NodeComments comments, std::string header = {});

/// How the bytes of a map's strings are to be taken, where a notation must say so.
using base::Charset;
/// Latin-1, which has a character for every byte, unless all strings are valid UTF-8.
Charset charset_of(const Map& map, const EditorData& editor);

/// DarkRadiant writes six decimals. Numbers that need more get them in either style.
enum class Decimals { fewest, six };
/// Takes brushes with planes, and patches. `editor` must outlive the printer, here and below.
std::unique_ptr<Printer> mapx_printer(const EditorData& editor, Decimals decimals);

inline constexpr int json_map_version = 1;
/// An entity's keys must differ from each other.
std::unique_ptr<Printer> json_printer(Dialect dialect, const EditorData& editor, Charset charset);

/// Hands the file to `write` piece by piece, in order, with `line_end` for each LF. Only a few pieces exist at a time.
/// The graph gives the order, and `keys` and `data` the content.
void print_map(const Map& map, const Printer& printer, std::string_view line_end,
               base::FunctionRef<std::span<const KeyValue>(Entity)> keys,
               base::FunctionRef<PrimitiveData(Primitive)> data, base::FunctionRef<void(std::string_view)> write);

inline constexpr std::size_t longest_map_number = 24;
/// The shortest spelling that reads back the same, with an exponent where DarkRadiant would have one. Returns its end.
char* write_map_number(char* at, double value);
void append_map_number(std::string& out, double value);

}  // namespace d3map::format
