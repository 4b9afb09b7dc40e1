#include "format/printer.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/encoding.hpp"
#include "base/numbers.hpp"
#include "base/parallel.hpp"

namespace d3map::format {
namespace {

/// One call of a printer.
struct Step {
  enum class Kind { open, primitive, close };
  Kind kind;
  Node node;
  Place place;
};

std::vector<Step> steps_of(const Map& map) {
  std::vector<Step> steps;
  std::size_t entities = 0, primitives = 0;
  for (const Entity entity : map.entities()) {
    const Place place{entity.id(), entities++};
    steps.push_back({Step::Kind::open, entity, place});
    std::size_t siblings = 0;
    for (const Node child : entity.children())
      steps.push_back({Step::Kind::primitive, child, {child.id(), siblings++, primitives++}});
    steps.push_back({Step::Kind::close, entity, place});
  }
  return steps;
}

std::string with_line_end(std::string_view text, std::string_view line_end) {
  if (line_end == "\n") return std::string(text);
  std::string converted;
  converted.reserve(text.size() + text.size() / 8);
  for (std::size_t feed = text.find('\n'); feed != std::string_view::npos; feed = text.find('\n')) {
    converted.append(text.substr(0, feed)).append(line_end);
    text.remove_prefix(feed + 1);
  }
  converted += text;
  return converted;
}

}  // namespace

std::vector<std::string> print_map(const Map& map, const Printer& printer, std::string_view line_end,
                                   base::FunctionRef<std::span<const KeyValue>(Entity)> keys,
                                   base::FunctionRef<PrimitiveData(Primitive)> data) {
  constexpr std::size_t steps_per_piece = 256;
  const std::vector<Step> steps = steps_of(map);
  std::vector<std::string> pieces(steps.size() / steps_per_piece + 1);
  base::parallel_ranges(pieces.size(), 4, [&](std::size_t begin, std::size_t end) {
    std::string out;
    for (std::size_t piece = begin; piece < end; ++piece) {
      out.clear();
      if (piece == 0) printer.header(out);
      for (std::size_t i = piece * steps_per_piece; i < std::min(steps.size(), (piece + 1) * steps_per_piece); ++i) {
        const auto& [kind, node, place] = steps[i];
        if (kind == Step::Kind::primitive) printer.primitive(out, place, data(*node.as<Primitive>()));
        if (kind == Step::Kind::open) printer.open_entity(out, place, keys(*node.as<Entity>()), node.child_count() > 0);
        if (kind == Step::Kind::close)
          printer.close_entity(out, place, keys(*node.as<Entity>()), node.child_count() > 0);
      }
      if (piece + 1 == pieces.size()) printer.footer(out);
      pieces[piece] = with_line_end(out, line_end);
    }
  });
  return pieces;
}

Charset charset_of(const Map& map, const EditorData& editor) {
  bool valid = true;
  const auto check = [&](std::string_view text) { valid = valid && base::is_valid_utf8(text); };
  for (const Entity entity : map.entities()) {
    for (const KeyValue& pair : entity.keys()) {
      check(pair.key);
      check(pair.value);
    }
    for (const Primitive primitive : entity.primitives())
      for (std::size_t part = 0; part < scene::record(primitive).part_count; ++part)
        check(scene::record(primitive).material(part));
  }
  for (const Layer& layer : editor.layers) check(layer.name);
  for (const Selection& group : editor.groups) check(group.name);
  for (const Selection& set : editor.sets) check(set.name);
  for (const auto& [key, value] : editor.properties) {
    check(key);
    check(value);
  }
  return valid ? Charset::utf8 : Charset::latin1;
}

void append_map_number(std::string& out, double value) {
  if (value == 0) {
    out += std::signbit(value) ? "-0" : "0";
  } else if (std::abs(value) >= 1e-4) {
    base::append_number(out, value);
  } else {
    std::array<char, 32> digits{};
    out.append(digits.data(),
               std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::scientific).ptr);
  }
}

void append_json_string(std::string& out, std::string_view text, Charset charset) {
  constexpr std::string_view hex = "0123456789abcdef";
  out += '"';
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text.front());
    if (byte >= 0x80 && charset == Charset::utf8) {
      base::append_utf8(out, base::take_character(text));
      continue;
    }
    text.remove_prefix(1);
    if (byte == '"' || byte == '\\') out += '\\';
    if (byte < ' ' || byte >= 0x7F) {
      out.append("\\u00").append({hex[byte / 16], hex[byte % 16]});
    } else {
      out += static_cast<char>(byte);
    }
  }
  out += '"';
}

}  // namespace d3map::format
