#include "d3lint/outcome.hpp"

#include <fmt/format.h>

#include "base/escape.hpp"
#include "math/vector_text.hpp"

namespace d3map::tools {

std::string whereabouts(const lint::Finding& finding) {
  std::string text;
  if (finding.place.entity) text += fmt::format("entity {}", *finding.place.entity);
  if (!finding.name.empty()) text += ' ' + base::in_quotes(finding.name);
  if (finding.place.primitive) text += fmt::format(", primitive {}", *finding.place.primitive);
  if (finding.position) text += (text.empty() ? "at " : ", at ") + math::format_position(*finding.position);
  return text;
}

std::string full_message(const lint::Finding& finding) {
  const std::string where = whereabouts(finding);
  return base::escape_for_terminal(fmt::format("{}{}{}{}{}", finding.message, where.empty() ? "" : " (" + where + ")",
                                               finding.message.ends_with('?') && where.empty() ? "" : ".",
                                               finding.remedy.empty() ? "" : " ", finding.remedy));
}

}  // namespace d3map::tools
