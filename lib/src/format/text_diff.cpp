// Bram Cohen's patience diff pairs the lines that occur once on each side. Myers's search ("An O(ND) Difference
// Algorithm", 1986), restarted after a fixed number of edits, does the gaps that have no such lines.
#include "format/text_diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <utility>
#include <vector>

#include "base/paths.hpp"

namespace d3map::format {
namespace {

using Index = std::ptrdiff_t;
constexpr Index context_lines = 3;
constexpr int most_splits = 6;
constexpr Index most_edits = 96;

struct Side {
  std::vector<std::string_view> lines;
  /// Equal lines have equal ids.
  std::vector<std::uint32_t> ids;
  std::vector<bool> kept;

  explicit Side(std::string_view text) {
    while (!text.empty()) {
      lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
      text.remove_prefix(lines.back().size());
    }
    kept.resize(lines.size());
  }
  Index size() const { return std::ssize(lines); }
  std::uint32_t id(Index line) const { return ids[static_cast<std::size_t>(line)]; }
  bool is_changed(Index line) const { return line < size() && !kept[static_cast<std::size_t>(line)]; }
};

/// Gives the number of distinct lines.
std::size_t assign_ids(Side& before, Side& after) {
  std::vector<std::string_view> distinct;
  std::vector<std::uint32_t> slots(std::bit_ceil(2 * (before.lines.size() + after.lines.size())));
  for (Side* side : {&before, &after}) {
    for (const std::string_view line : side->lines) {
      std::size_t slot = std::hash<std::string_view>()(line) & (slots.size() - 1);
      while (slots[slot] != 0 && distinct[slots[slot] - 1] != line) slot = (slot + 1) & (slots.size() - 1);
      if (slots[slot] == 0) {
        distinct.push_back(line);
        slots[slot] = static_cast<std::uint32_t>(distinct.size());
      }
      side->ids.push_back(slots[slot] - 1);
    }
  }
  return distinct.size();
}

/// A line number on each side.
struct Point {
  Index before = 0;
  Index after = 0;
};

class Matcher {
 public:
  Matcher(Side& before, Side& after) : before_(before), after_(after), uses_(assign_ids(before, after)) {}

  void match(Point from, Point to, int splits) {
    for (; is_before(from, to) && same(from); from = next(from)) keep(from);
    for (; is_before(from, to) && same(previous(to)); to = previous(to)) keep(previous(to));
    if (!is_before(from, to)) return;
    const std::vector<Point> anchors =
        splits < most_splits ? longest_run(unique_pairs(from, to)) : std::vector<Point>();
    for (const Point anchor : anchors) {
      match(from, anchor, splits + 1);
      keep(anchor);
      from = next(anchor);
    }
    if (!anchors.empty()) return match(from, to, splits + 1);
    while (is_before(from, to)) from = search(from, to);
  }

 private:
  struct Uses {
    std::uint32_t before = 0;
    std::uint32_t after = 0;
    Index line_after = 0;
  };

  static bool is_before(Point a, Point b) { return a.before < b.before && a.after < b.after; }
  static Point next(Point at) { return {at.before + 1, at.after + 1}; }
  static Point previous(Point at) { return {at.before - 1, at.after - 1}; }
  bool same(Point at) const { return before_.id(at.before) == after_.id(at.after); }
  void keep(Point at) {
    before_.kept[static_cast<std::size_t>(at.before)] = true;
    after_.kept[static_cast<std::size_t>(at.after)] = true;
  }

  std::vector<Point> unique_pairs(Point from, Point to) {
    for (Index line = from.before; line < to.before; ++line) uses_[before_.id(line)] = {};
    for (Index line = from.before; line < to.before; ++line) ++uses_[before_.id(line)].before;
    for (Index line = from.after; line < to.after; ++line) {
      ++uses_[after_.id(line)].after;
      uses_[after_.id(line)].line_after = line;
    }
    std::vector<Point> pairs;
    for (Index line = from.before; line < to.before; ++line)
      if (const Uses& uses = uses_[before_.id(line)]; uses.before == 1 && uses.after == 1)
        pairs.push_back({line, uses.line_after});
    return pairs;
  }

  /// The most pairs that are in order on both sides.
  static std::vector<Point> longest_run(const std::vector<Point>& pairs) {
    std::vector<std::size_t> tops, below(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const auto pile = std::partition_point(tops.begin(), tops.end(),
                                             [&](std::size_t top) { return pairs[top].after < pairs[i].after; });
      if (pile != tops.begin()) below[i] = pile[-1];
      (pile == tops.end() ? tops.emplace_back() : *pile) = i;
    }
    std::vector<Point> run(tops.size());
    for (std::size_t place = run.size(), i = tops.empty() ? 0 : tops.back(); place-- > 0; i = below[i])
      run[place] = pairs[i];
    return run;
  }

  /// Keeps the lines on the path that gets farthest with `most_edits`, and gives its end.
  Point search(Point from, Point to) {
    // A step's place in `steps_` is edits·(edits + 1)/2 + deletions.
    steps_.clear();
    std::size_t best = 0;
    const auto progress = [&](std::size_t step) { return steps_[step].end.before + steps_[step].end.after; };
    const auto add = [&](Point start, std::size_t source) {
      Point end = start;
      while (is_before(end, to) && same(end)) end = next(end);
      const bool outside = end.before > to.before || end.after > to.after;
      steps_.push_back({start, outside ? Point{to.before + 1, -to.before - 2} : end, source});
      if (progress(steps_.size() - 1) > progress(best)) best = steps_.size() - 1;
    };
    add(from, 0);
    for (std::size_t edits = 1; edits <= most_edits && progress(best) < to.before + to.after; ++edits) {
      const std::size_t row = steps_.size() - edits;
      for (std::size_t deletions = 0; deletions <= edits; ++deletions) {
        const bool deletes =
            deletions == edits || (deletions > 0 && progress(row + deletions - 1) > progress(row + deletions));
        const std::size_t source = row + deletions - (deletes ? 1 : 0);
        const Point at = steps_[source].end;
        add(deletes ? Point{at.before + 1, at.after} : Point{at.before, at.after + 1}, source);
      }
    }
    for (std::size_t step = best;; step = steps_[step].source) {
      for (Point at = steps_[step].start; at.before < steps_[step].end.before; at = next(at)) keep(at);
      if (step == 0) return steps_[best].end;
    }
  }

  struct Step {
    Point start;
    Point end;
    std::size_t source;
  };

  Side& before_;
  Side& after_;
  std::vector<Uses> uses_;
  std::vector<Step> steps_;
};

struct Change {
  Point from;
  Point to;
};

std::vector<Change> changes(const Side& before, const Side& after) {
  std::vector<Change> all;
  for (Point at; at.before < before.size() || at.after < after.size(); ++at.before, ++at.after) {
    const Point from = at;
    while (before.is_changed(at.before)) ++at.before;
    while (after.is_changed(at.after)) ++at.after;
    if (at.before != from.before || at.after != from.after) all.push_back({from, at});
  }
  return all;
}

void append_lines(std::string& diff, char mark, const Side& side, Index begin, Index end) {
  for (Index line = begin; line < end; ++line) {
    (diff += mark) += side.lines[static_cast<std::size_t>(line)];
    if (diff.back() != '\n') diff += "\n\\ No newline at end of file\n";
  }
}

std::string range(Index begin, Index end) { return fmt::format("{},{}", end > begin ? begin + 1 : begin, end - begin); }

/// In C quotes if git would misread it; a tab ends a name that has spaces.
std::string file_name(std::string_view prefix, std::string_view path) {
  const std::string name =
      std::string(prefix) + base::path_text(std::filesystem::path(path).lexically_normal().relative_path());
  std::string escaped;
  for (const char c : name)
    escaped += (c >= 0 && c < ' ') || c == '"' || c == '\\' ? fmt::format("\\{:03o}", int{c}) : std::string(1, c);
  if (escaped != name) return '"' + escaped + '"';
  return name.find(' ') == std::string::npos ? name : name + '\t';
}

}  // namespace

std::string unified_diff(std::string_view before, std::string_view after, std::string_view path) {
  if (before == after) return {};
  Side old_side(before), new_side(after);
  Matcher(old_side, new_side).match({}, {old_side.size(), new_side.size()}, 0);
  const std::vector<Change> all = changes(old_side, new_side);

  std::string diff = fmt::format("--- {}\n+++ {}\n", file_name("a/", path), file_name("b/", path));
  for (auto first = all.begin(); first != all.end();) {
    auto last = first;
    while (last + 1 != all.end() && last[1].from.before - last->to.before <= 2 * context_lines) ++last;
    const Index lead = std::min(context_lines, first->from.before);
    const Index trail = std::min(context_lines, old_side.size() - last->to.before);
    diff += fmt::format("@@ -{} +{} @@\n", range(first->from.before - lead, last->to.before + trail),
                        range(first->from.after - lead, last->to.after + trail));
    Index shown = first->from.before - lead;
    for (; first <= last; ++first) {
      append_lines(diff, ' ', old_side, std::exchange(shown, first->to.before), first->from.before);
      append_lines(diff, '-', old_side, first->from.before, first->to.before);
      append_lines(diff, '+', new_side, first->from.after, first->to.after);
    }
    append_lines(diff, ' ', old_side, shown, shown + trail);
  }
  return diff;
}

}  // namespace d3map::format
