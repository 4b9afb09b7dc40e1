#include <memory>
#include <unordered_map>

#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "format/primitive_editor.hpp"
#include "format/reader.hpp"
#include "lint/rules/support.hpp"

namespace d3map::lint {
namespace {

void check_syntax(const LevelState& level, Findings& out) {
  const std::vector<Error>& errors = level.reading().errors;
  for (const Error& error : errors) {
    Draft& finding = out.add_to_map(error.message);
    finding.place_at(error);
    finding.cause = error.message;
    if (const std::optional<Entity> entity = error.entity ? level.map().entity(*error.entity) : std::nullopt)
      finding.name = entity->name();
  }
  if (errors.size() >= limits::syntax_errors)
    out.skip_in_part(fmt::format("no more than the first {} errors are shown", limits::syntax_errors));
}

using Numbers = std::vector<std::string_view>;

/// One call respells all of the primitive's numbers, which are known by their places in the text as it was read.
Fix respell_fix(Primitive primitive, std::shared_ptr<const Numbers> numbers) {
  return [primitive, numbers = std::move(numbers)](Map& map) -> Status {
    if (!scene::source(map).contains(scene::record(primitive).text.data())) return success;
    format::PrimitiveEditor editor(primitive);
    for (const std::string_view number : *numbers)
      editor.replace(number, base::format_number(scene::read_literal(number.data()).value));
    return editor.apply(map);
  };
}

Status add_face_flags(Map& map, Brush brush) {
  const scene::PrimitiveRecord& record = scene::record(brush);
  if (record.syntax != scene::Syntax::brush_planes && record.syntax != scene::Syntax::brush_points) return success;
  format::PrimitiveEditor editor(brush);
  for (const Face face : brush.faces()) {
    std::string missing;
    for (std::size_t flags = scene::face_flags(face).size(); flags < 3; ++flags) missing += " 0";
    const std::string_view text = scene::face_text(record, face.index());
    if (!missing.empty()) editor.replace(text.substr(text.size() - 1), text.back() + missing);
  }
  return editor.apply(map);
}

/// For the whole map. The numbers are respelt first, which can only be done in the text as it was read.
Fix face_flags_fix(std::shared_ptr<const std::vector<Fix>> respellings) {
  return [respellings = std::move(respellings)](Map& map) -> Status {
    for (const Fix& respell : *respellings)
      if (Status done = respell(map); !done) return done;
    for (const Entity entity : map.entities())
      for (const Brush brush : entity.brushes())
        if (Status done = add_face_flags(map, brush); !done) return done;
    return success;
  };
}

void check_engine_syntax(const LevelState& level, Findings& out) {
  std::unordered_map<std::uint32_t, std::shared_ptr<Numbers>> refused_numbers;
  const auto respellings = std::make_shared<std::vector<Fix>>();
  for (const format::Quirk& quirk : level.reading().quirks) {
    const std::optional<format::EngineVerdict> verdict = format::engine_verdict(quirk);
    if (!verdict) continue;
    Draft& finding = out.add_at(quirk.node, quirk.text.data(), verdict->message);
    finding.cause = finding.remedy = verdict->remedy;
    if (verdict->consequence == format::Consequence::misread) finding.severity = Severity::warning;
    if (quirk.kind == format::QuirkKind::face_flags_missing) finding.fix = face_flags_fix(respellings);

    const std::optional<Primitive> primitive = quirk.node.as<Primitive>();
    if (!primitive || quirk.kind != format::QuirkKind::number_refused) continue;
    // As in `010f`, which is 8 to the engine's rules and 10 to an editor.
    if (base::leading_number(quirk.text) != scene::read_literal(quirk.text.data()).value) continue;
    std::shared_ptr<Numbers>& numbers = refused_numbers[primitive->id()];
    if (!numbers) numbers = std::make_shared<Numbers>();
    numbers->push_back(quirk.text);
    finding.fix = respell_fix(*primitive, numbers);
    respellings->push_back(finding.fix);
  }
}

}  // namespace

Rules syntax_rules() {
  return {
      {.id = "syntax",
       .severity = Severity::error,
       .summary = "The text is not a map",
       .why = "The engine stops loading at the first syntax error. d3lint goes on at the next primitive or entity, "
              "and skips the rules that a missing part could mislead.",
       .remedy = "Correct the text, or restore the file from version control.",
       .check = check_syntax},
      {.id = "engine-syntax",
       .severity = Severity::error,
       .summary = "Text whose meaning is clear, but that the engine refuses or reads as something else",
       .why = "Editors and scripts write things that the engine's parser does not take, such as UTF-16, `\\\"` in a "
              "value, or the number `1E3`. It is an error if the engine of the profile refuses the map, and a warning "
              "if it loads something other than the editor shows.",
       .remedy = "Follow the advice of the finding.",
       .fix = FixKind::safe,
       .fix_summary =
           "Respells the numbers that the engine refuses, keeping their values, and adds missing face flags.",
       .check = check_engine_syntax},
  };
}

}  // namespace d3map::lint
