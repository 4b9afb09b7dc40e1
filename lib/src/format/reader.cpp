#include "format/reader.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/os.hpp"
#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "format/diagnosis.hpp"
#include "format/dialect.hpp"
#include "format/graph_builder.hpp"
#include "format/profile_guess.hpp"
#include "format/section_parser.hpp"
#include "format/translation.hpp"

namespace d3map {
namespace format {
namespace {

using scene::Storage;
using scene::Syntax;

/// Reads the `Version` line, if there is one, and gives the place after it.
const char* parse_header(Storage& storage, Section& header) {
  const base::SourceText& source = *storage.source;
  Lexer lexer(source.text(), source.start(), header.quirks);
  if (source.encoding() != base::Encoding::plain) {
    lexer.note(QuirkKind::utf16, {source.start(), source.start()});
  } else if (source.start() != source.text().data()) {
    lexer.note(QuirkKind::byte_order_mark, source.text().substr(0, base::byte_order_mark.size()));
  }
  if (source.line_end() == "\r")
    lexer.note(QuirkKind::lone_carriage_return, source.text().substr(source.text().find('\r'), 1));
  try {
    const std::string_view word = lexer.word();
    if (!base::same_ignoring_case(word, "Version")) return source.start();
    if (word != "Version") lexer.note(QuirkKind::version_spelling, word);
    if (lexer.next_starts_line()) lexer.note(QuirkKind::version_on_next_line, word);
    storage.version = lexer.number("after Version");
    return lexer.token_end();
  } catch (SyntaxError& error) {
    header.items.push_back({.kind = Item::Kind::error, .begin = error.at, .end = error.at});
    header.errors.push_back(std::move(error));
    return std::find(lexer.at(), source.text().data() + source.text().size(), '{');
  }
}

/// Parses from guessed seams in parallel. A section that the one before it does not really lead to is parsed again.
void parse_entities(std::string_view text, const char* begin, std::size_t section_bytes, std::vector<Section>& chain) {
  const char* const end = text.data() + text.size();
  std::vector<Seam> seams{{begin, false}};
  const auto step = static_cast<std::ptrdiff_t>(section_bytes);
  for (const char* from = begin; end - from > step;) {
    from += step;
    if (const Seam seam = find_seam(text, from, from + std::min(step, end - from)); seam.at != nullptr)
      seams.push_back(seam);
  }
  std::vector<Section> sections(seams.size());
  const auto limit_of = [&](std::size_t i) { return i + 1 < seams.size() ? seams[i + 1].at : end; };
  base::parallel_for(seams.size(), [&](std::size_t i) { sections[i] = parse_section(text, seams[i], limit_of(i)); });
  Seam next = seams.front();
  for (std::size_t i = 0; i < seams.size() && next.at != nullptr; ++i) {
    if (i > 0 && next.at >= limit_of(i)) continue;
    chain.push_back(next == seams[i] ? std::move(sections[i]) : parse_section(text, next, limit_of(i)));
    next = chain.back().stop;
  }
}

bool needs_prefix(const Storage& storage, const scene::PrimitiveRecord& primitive) {
  const Syntax syntax = primitive.syntax;
  if (syntax == Syntax::brush_classic || syntax == Syntax::brush_valve) return true;
  if (storage.version.value_or(1) >= 2 || syntax == Syntax::mesh) return false;
  if (!storage.valve_flavour) return true;
  return scene::kind_of(syntax) == NodeKind::patch &&
         !base::starts_ignoring_case(primitive.written_material(0), implied_material_prefix);
}

std::string full_material(const Storage& storage, std::string_view written) {
  if (written.starts_with(out_of_textures) && has_trenchbroom_header(storage.source->text()))
    return std::string(written.substr(out_of_textures.size()));
  return std::string(implied_material_prefix).append(written);
}

void resolve_all_materials(Storage& storage, std::vector<Quirk>& quirks) {
  bool doubled = false;
  for (scene::NodeId id = 0; id < storage.nodes.size(); ++id) {
    if (!Primitive::can_be(storage.nodes[id].kind)) continue;
    scene::PrimitiveRecord& primitive = storage.primitives[storage.nodes[id].detail];
    resolve_materials(storage, primitive);
    for (std::size_t part = 0; primitive.full_materials != nullptr && !doubled && part < primitive.part_count; ++part) {
      doubled = base::starts_ignoring_case(primitive.material(part), "textures/textures/");
      if (doubled)
        quirks.push_back(
            {QuirkKind::material_prefix_doubled, primitive.written_material(part), scene::Access::node(storage, id)});
    }
  }
}

bool is_valve_flavour(const Storage& storage) {
  if (storage.version) return false;
  return storage.source->text().substr(0, 256).find("// Format: Doom3 (Valve)") != std::string_view::npos ||
         has_trenchbroom_header(storage.source->text()) ||
         std::any_of(storage.primitives.begin(), storage.primitives.end(), [](const scene::PrimitiveRecord& primitive) {
           return primitive.syntax == Syntax::brush_valve || primitive.syntax == Syntax::mesh;
         });
}

Reading read_text(std::unique_ptr<const base::SourceText> text, std::size_t section_bytes) {
  Reading reading{scene::Access::map(std::make_unique<Storage>(std::move(text)))};
  Storage& storage = scene::Access::storage(reading.map);
  const base::SourceText& source = *storage.source;
  const char* const end = source.text().data() + source.text().size();
  if (std::optional<std::string> cause = foreign_content({source.start(), end})) {
    Error& error = reading.errors.emplace_back(source.error_at(source.start(), std::move(*cause)));
    if (error.message.find("binary") != std::string::npos) error.excerpt.clear();
    return reading;
  }

  std::vector<Section> sections(1);
  const char* const body = parse_header(storage, sections.front());
  parse_entities(source.text(), body, section_bytes, sections);
  build_graph(body, sections, reading);
  if (source.ends_in_half_character() && reading.errors.empty())
    reading.errors.push_back(
        source.error_at(end, "unexpected end of file inside a UTF-16 character: the map is truncated"));
  if (storage.entities.empty() && !storage.version && reading.errors.empty())
    reading.errors.push_back(
        source.error_at(source.start(), "the file is empty: it has no Version line and no entities"));

  storage.valve_flavour = is_valve_flavour(storage);
  resolve_all_materials(storage, reading.quirks);
  ProfileGuess guess = guess_profile(reading.map, reading.quirks);
  storage.profile = guess.profile;
  reading.profile_reason = std::move(guess.reason);
  return reading;
}

Result<Map> strictly(Reading reading) {
  if (!reading.errors.empty()) return std::move(reading.errors.front());
  return std::move(reading.map);
}

}  // namespace

void resolve_materials(Storage& storage, scene::PrimitiveRecord& primitive) {
  primitive.full_materials = nullptr;
  if (primitive.part_count == 0 || !needs_prefix(storage, primitive)) return;
  std::vector<std::string_view>& names = storage.kept_material_lists.emplace_back(primitive.part_count);
  for (std::size_t part = 0; part < names.size(); ++part) {
    const auto [entry, added] = storage.prefixed_materials.try_emplace(primitive.written_material(part));
    if (added) entry->second = storage.keep(full_material(storage, entry->first));
    names[part] = entry->second;
  }
  primitive.full_materials = names.data();
}

Reading read_leniently(base::Bytes bytes, std::string path, std::size_t section_bytes) {
  auto file = std::make_unique<const base::SourceText>(std::move(bytes), std::move(path));
  const Notation notation = notation_of(*file);
  if (notation == Notation::text) return read_text(std::move(file), section_bytes);
  const Result<Translation> translation = Translation::of(*file);
  if (!translation) return {scene::Access::map(std::make_unique<Storage>(std::move(file))), {translation.error()}};
  Reading reading = read_text(translation->source(std::move(file)), section_bytes);
  if (reading.errors.empty()) translation->restore_keys(reading.map);
  // The translation's face flags are no part of the XML, which serves every game.
  if (notation == Notation::mapx) reading.quirks.clear();
  return reading;
}

}  // namespace format

Result<Map> read_map(const std::filesystem::path& path) {
  Result<base::Bytes> bytes = base::read_file(path);
  if (!bytes) return bytes.error();
  return format::strictly(format::read_leniently(std::move(*bytes), base::path_text(path)));
}

Result<Map> parse_map(std::string_view bytes, std::string path) {
  if (bytes.size() > limits::file_bytes)
    return Error{.message = "larger than the limit for a map", .path = std::move(path)};
  return format::strictly(format::read_leniently(base::Bytes(bytes), std::move(path)));
}

}  // namespace d3map
