#include "format/printer.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/encoding.hpp"
#include "base/parallel.hpp"
#include "format/line_ends.hpp"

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

char* write_digits(char* at, std::uint32_t value) {
  if (value >= 10) return std::to_chars(at, at + 10, value).ptr;
  *at = static_cast<char>('0' + value);
  return at + 1;
}

}  // namespace

void print_map(const Map& map, const Printer& printer, std::string_view line_end,
               base::FunctionRef<std::span<const KeyValue>(Entity)> keys,
               base::FunctionRef<PrimitiveData(Primitive)> data, base::FunctionRef<void(std::string_view)> write) {
  constexpr std::size_t steps_per_piece = 256, usual_step_bytes = 1024;
  const std::vector<Step> steps = steps_of(map);
  const std::size_t pieces = steps.size() / steps_per_piece + 1;
  base::parallel_in_order(pieces, [&](std::size_t piece) -> std::function<void()> {
    const std::size_t begin = piece * steps_per_piece, end = std::min(steps.size(), begin + steps_per_piece);
    std::string out;
    out.reserve((end - begin) * usual_step_bytes);
    if (piece == 0) printer.header(out);
    for (std::size_t i = begin; i < end; ++i) {
      const auto& [kind, node, place] = steps[i];
      if (kind == Step::Kind::primitive) printer.primitive(out, place, data(*node.as<Primitive>()));
      if (kind == Step::Kind::open) printer.open_entity(out, place, keys(*node.as<Entity>()), node.child_count() > 0);
      if (kind == Step::Kind::close) printer.close_entity(out, place, keys(*node.as<Entity>()), node.child_count() > 0);
    }
    if (piece + 1 == pieces) printer.footer(out);
    if (line_end != "\n") out = with_line_ends(out, line_end);
    return [write, text = std::move(out)] { write(text); };
  });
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

char* write_map_number(char* at, double value) {
  const double size = std::abs(value);
  // The engine reads plain integers into 32 bits, so large values need an exponent too.
  if (!(size < 1e9) || (size < 1e-4 && size != 0))
    return std::to_chars(at, at + longest_map_number, value, std::chars_format::scientific).ptr;
  *at = '-';
  at += std::signbit(value) ? 1 : 0;
  const auto whole = static_cast<std::uint32_t>(size);
  if (whole == size) return write_digits(at, whole);

  // Two decimals of at most 15 digits never read as the same double, so one that reads as this is the shortest.
  constexpr std::uint32_t billion = 1'000'000'000;
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): the next line checks the guess, and llround() is a call
  const auto billionths = static_cast<std::int64_t>(size * billion + 0.5);
  if (size >= 1e6 || static_cast<double>(billionths) / billion != size)
    return fmt::format_to(at, FMT_COMPILE("{}"), size);
  char* const dot = write_digits(at, whole);
  char* end = write_digits(dot, billion + static_cast<std::uint32_t>(billionths % billion));
  *dot = '.';
  while (end[-1] == '0') --end;
  return end;
}

void append_map_number(std::string& out, double value) {
  std::array<char, longest_map_number> digits;
  out += std::string_view(digits.data(), write_map_number(digits.data(), value));
}

}  // namespace d3map::format
