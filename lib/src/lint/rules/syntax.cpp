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

void check_engine_syntax(const LevelState& level, Findings& out) {
  std::unordered_map<std::uint32_t, std::shared_ptr<Numbers>> refused_numbers;
  for (const format::Quirk& quirk : level.reading().quirks) {
    const std::optional<format::EngineVerdict> verdict = format::engine_verdict(quirk);
    if (!verdict) continue;
    Draft& finding = out.add_at(quirk.node, quirk.text.data(), verdict->message);
    finding.cause = finding.remedy = verdict->remedy;
    if (verdict->consequence == format::Consequence::misread) finding.severity = Severity::warning;

    const std::optional<Primitive> primitive = quirk.node.as<Primitive>();
    if (!primitive || quirk.kind != format::QuirkKind::number_refused) continue;
    // As in `010f`, which is 8 to the engine's rules and 10 to an editor.
    if (base::leading_number(quirk.text) != scene::read_literal(quirk.text.data()).value) continue;
    std::shared_ptr<Numbers>& numbers = refused_numbers[primitive->id()];
    if (!numbers) numbers = std::make_shared<Numbers>();
    numbers->push_back(quirk.text);
    finding.fix = respell_fix(*primitive, numbers);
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
       .fix_summary = "Respells the numbers that the engine refuses, keeping their values.",
       .check = check_engine_syntax},
  };
}

}  // namespace d3map::lint
