#include "report/report_page.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "base/escape.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "report/embedded.hpp"
#include "report/page_data.hpp"
#include "world/world.hpp"

namespace d3map::report {
namespace {

using base::escape_for_markup;

struct Slot {
  std::string_view name;
  std::string_view text;
};

/// The slots are given in the order of the page. What fills one is never searched for the next.
std::string filled(std::string_view page, std::initializer_list<Slot> slots) {
  std::string text;
  for (const Slot& slot : slots) {
    const std::size_t at = page.find(slot.name);
    text.append(page.substr(0, at)).append(slot.text);
    page.remove_prefix(at + slot.name.size());
  }
  return text.append(page);
}

/// In JSON a `<` can only be within a string. Without any, nothing can end the script element or open a comment.
std::string safe_in_script(std::string_view json) {
  std::string text;
  for (std::size_t at = json.find('<'); at != std::string_view::npos; at = json.find('<')) {
    text.append(json.substr(0, at)).append("\\u003c");
    json.remove_prefix(at + 1);
  }
  return text.append(json);
}

std::string row_html(const IndexRow& row) {
  if (row.error)
    return fmt::format(R"(<tr><th scope="row">{}</th><td class="error text" colspan="7">{}</td></tr>)",
                       escape_for_markup(row.map), escape_for_markup(*row.error));
  std::string html = fmt::format(R"(<tr><th scope="row"><a href="{0}">{1}</a></th><td class="text {2}">{2}</td>)",
                                 base::escape_for_url(row.page), escape_for_markup(row.map), row.verdict);
  for (const Severity severity : {Severity::error, Severity::warning, Severity::info}) {
    const std::size_t count = row.findings.at(static_cast<std::size_t>(severity));
    html += fmt::format(R"(<td class="{}">{}</td>)", count > 0 ? to_string(severity) : "muted", count);
  }
  return html + fmt::format("<td>{}</td><td>{}</td><td>{}</td></tr>", row.entities, row.primitives, row.areas);
}

}  // namespace

std::string report_page(const LevelState& level, const LintReport& report) {
  const std::string title = escape_for_markup(base::path_text(std::filesystem::path(level.map().path()).filename()));
  return filled(embedded::report_html(), {{"{{title}}", title},
                                          {"{{data}}", safe_in_script(page_data(level, report))},
                                          {"{{three}}", embedded::three_js()}});
}

IndexRow index_row(const LevelState& level, const LintReport& report) {
  const world::World& world = level.world();
  const Map& map = level.map();
  IndexRow row{.map = map.path(),
               .verdict = std::string(level.is_fragment() ? "fragment" : to_string(world.verdict())),
               .entities = map.root().child_count(),
               .primitives = map.node_count() - map.root().child_count() - 1,
               .areas = world.area_count()};
  for (const Finding& finding : report.findings) ++row.findings.at(static_cast<std::size_t>(finding.severity));
  return row;
}

std::string index_page(std::span<const IndexRow> rows) {
  std::string html;
  for (const IndexRow& row : rows) html += row_html(row) + '\n';
  return filled(embedded::index_html(), {{"<!-- rows -->", html}});
}

}  // namespace d3map::report
