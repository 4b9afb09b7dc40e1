#include "report/report_page.hpp"

#include <fmt/format.h>

#include <algorithm>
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

std::string count_cells(const IndexRow& row) {
  std::string html;
  for (const Severity severity : {Severity::error, Severity::warning, Severity::info}) {
    const std::size_t count = row.findings.at(static_cast<std::size_t>(severity));
    html += fmt::format(R"(<td class="{}">{}</td>)", count > 0 ? to_string(severity) : "muted", count);
  }
  return html + fmt::format("<td>{}</td><td>{}</td><td>{}</td>", row.entities, row.primitives, row.areas);
}

std::string row_html(const IndexRow& row) {
  if (row.error)
    return fmt::format(R"(<tr><th scope="row">{}</th><td class="error text" colspan="7">{}</td></tr>)",
                       escape_for_markup(row.map), escape_for_markup(*row.error));
  const std::string changes =
      row.changes.empty() ? "" : R"(<div class="muted">)" + escape_for_markup(row.changes) + "</div>";
  return fmt::format(R"(<tr><th scope="row"><a href="{0}">{1}</a>{2}</th><td class="text {3}">{3}</td>{4}</tr>)",
                     base::escape_for_url(row.page), escape_for_markup(row.map), changes, row.verdict,
                     count_cells(row));
}

std::string totals_html(std::span<const IndexRow> rows) {
  IndexRow sum;
  for (const IndexRow& row : rows) {
    for (std::size_t severity = 0; severity < sum.findings.size(); ++severity)
      sum.findings[severity] += row.findings[severity];
    sum.entities += row.entities;
    sum.primitives += row.primitives;
    sum.areas += row.areas;
  }
  const auto leaking = std::ranges::count(rows, to_string(Verdict::leaks), &IndexRow::verdict);
  return fmt::format(R"(<tr><th scope="row">Total of {} map{}</th><td class="text">{} leaking</td>{}</tr>)",
                     rows.size(), rows.size() == 1 ? "" : "s", leaking, count_cells(sum));
}

}  // namespace

std::string report_page(const LevelState& level, const LintReport& report, const PageExtras& extras) {
  const std::string title = escape_for_markup(base::path_text(std::filesystem::path(level.map().path()).filename()));
  return filled(embedded::report_html(), {{"{{title}}", title},
                                          {"{{data}}", safe_in_script(page_data(level, report, extras))},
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

std::string index_page(std::vector<IndexRow> rows) {
  std::ranges::stable_sort(rows, std::greater(), [](const IndexRow& row) {
    const auto [notes, warnings, errors] = row.findings;
    return std::tuple(row.error.has_value(), errors > 0 && row.verdict == to_string(Verdict::leaks), errors, warnings,
                      notes);
  });
  std::string html;
  for (const IndexRow& row : rows) html += row_html(row) + '\n';
  return filled(embedded::index_html(), {{"<!-- rows -->", html}, {"<!-- totals -->", totals_html(rows)}});
}

}  // namespace d3map::report
