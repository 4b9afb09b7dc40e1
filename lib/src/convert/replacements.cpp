#include "convert/replacements.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/source_text.hpp"
#include "format/primitive_editor.hpp"
#include "scene/numbering.hpp"
#include "scene/placement.hpp"
#include "scene/typed_text.hpp"

namespace d3map::convert {
namespace {

std::string folded(std::string_view name) {
  std::string text = base::to_lower(name);
  std::ranges::replace(text, '\\', '/');
  return text;
}

/// Where each `*` of the pattern lies in the name, as offset and size.
std::optional<std::vector<std::pair<std::size_t, std::size_t>>> match(std::string_view name, std::string_view pattern) {
  std::vector<std::pair<std::size_t, std::size_t>> stars;
  std::size_t at = pattern.find('*');
  if (!name.starts_with(pattern.substr(0, at))) return std::nullopt;
  for (pattern.remove_prefix(at); !pattern.empty();) {
    const std::string_view literal = pattern.substr(1, pattern.find('*', 1) - 1);
    pattern.remove_prefix(1 + literal.size());
    const std::size_t found =
        name.find(literal, pattern.empty() ? std::max(at + literal.size(), name.size()) - literal.size() : at);
    if (found == std::string_view::npos) return std::nullopt;
    stars.emplace_back(at, found - at);
    at = found + literal.size();
  }
  return stars;
}

/// Removes the first name of a table's line, and the separators after it.
std::string_view take_field(std::string_view& line) {
  constexpr std::string_view separators = " \t,;=";
  const bool quoted = line.starts_with('"');
  if (quoted) line.remove_prefix(1);
  const std::string_view field = line.substr(0, line.find_first_of(quoted ? "\"" : separators));
  line.remove_prefix(std::min(line.size(), field.size() + (quoted ? 1 : 0)));
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(separators)));
  return field;
}

/// Works out each name of a map once.
struct KnownReplacements {
  const Result<std::optional<std::string>>& replaced(std::string_view name) {
    const auto known = by_name.find(name);
    return (known != by_name.end() ? known : by_name.emplace(name, rules.replaced_in(map, name)).first)->second;
  }

  const Map& map;
  const Replacements& rules;
  std::unordered_map<std::string_view, Result<std::optional<std::string>>> by_name;
};

}  // namespace

std::optional<std::string> Replacements::add(std::string_view pattern, std::string_view replacement) {
  if (pattern.empty() || replacement.empty()) return "expected an old name and a new one";
  if (replacement.find_first_of("\"\r\n") != std::string_view::npos) return "a name cannot hold a quote or a line end";
  if (std::ranges::count(replacement, '*') > std::ranges::count(pattern, '*'))
    return "the new name has more * than the old one";
  is_ascii_ = is_ascii_ && base::is_ascii(pattern) && base::is_ascii(replacement);
  if (pattern.find('*') == std::string_view::npos) {
    exact_.try_emplace(folded(pattern), rules_.size());
  } else {
    patterns_.push_back(rules_.size());
  }
  rules_.push_back({folded(pattern), std::string(replacement)});
  return std::nullopt;
}

Status Replacements::add_rule(std::string_view rule) {
  const std::size_t sign = rule.find('=');
  if (sign == std::string_view::npos) return Error{.message = "expected OLD=NEW"};
  if (std::optional<std::string> fault = add(base::to_valid_utf8(base::trim(rule.substr(0, sign))),
                                             base::to_valid_utf8(base::trim(rule.substr(sign + 1)))))
    return Error{.message = std::move(*fault)};
  return success;
}

Status Replacements::add_table(std::string_view bytes, std::string path) {
  const base::SourceText source(base::Bytes(bytes), std::move(path));
  const std::size_t rules_before = rules_.size();
  for (std::string_view rest(source.start(), source.text().data() + source.text().size()); !rest.empty();) {
    const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size() - 1) + 1;
    std::string_view line = base::trim(rest.substr(0, end));
    rest.remove_prefix(end);
    // A spreadsheet writes an empty row as its separators, and may start with a line that names them.
    if (line.find_first_not_of(",;") == std::string_view::npos || line.starts_with('#') || line.starts_with("//") ||
        (line.starts_with("sep=") && line.size() <= 5))
      continue;
    const char* const start = line.data();
    const std::string_view pattern = take_field(line), replacement = take_field(line);
    if (!line.empty() && !line.starts_with('#'))
      return source.error_at(line.data(), "expected two names on the line; put a name with spaces in quotes");
    if (replacement.starts_with('#') || replacement.starts_with("Err:"))
      return source.error_at(replacement.data(), "expected a new name, found a comment or a spreadsheet's error value");
    if (std::optional<std::string> fault = add(base::to_valid_utf8(pattern), base::to_valid_utf8(replacement)))
      return source.error_at(start, std::move(*fault));
  }
  if (rules_.size() == rules_before) return source.error_at(source.start(), "the table has no rules");
  return success;
}

std::optional<std::string> Replacements::replaced(std::string_view name) const {
  const std::string key = folded(name);
  const auto exact = exact_.find(key);
  for (const std::size_t index : patterns_) {
    if (exact != exact_.end() && exact->second < index) break;
    const auto stars = match(key, rules_[index].pattern);
    if (!stars) continue;
    std::string result;
    auto star = stars->begin();
    for (const char c : rules_[index].replacement) {
      result += c == '*' ? name.substr(star->first, star->second) : std::string_view(&c, 1);
      if (c == '*') ++star;
    }
    return result;
  }
  return exact == exact_.end() ? std::nullopt : std::optional(rules_[exact->second].replacement);
}

Result<std::optional<std::string>> Replacements::replaced_in(const Map& map, std::string_view name) const {
  if (is_ascii_) return replaced(name);
  const std::optional<std::string> typed = replaced(base::to_valid_utf8(name));
  if (!typed) return typed;
  Result<std::string> bytes = scene::encoded_for(map, *typed);
  if (!bytes) return bytes.error();
  return std::optional(std::move(*bytes));
}

Result<std::size_t> replace_materials(Map& map, const Replacements& replacements) {
  KnownReplacements known{map, replacements};
  std::size_t changed = 0;
  for (const Primitive primitive : scene::all_primitives(map)) {
    format::PrimitiveEditor editor(primitive);
    for (std::size_t part = 0; part < scene::record(primitive).part_count; ++part) {
      const std::string_view material = scene::record(primitive).material(part);
      const Result<std::optional<std::string>>& found = known.replaced(material);
      if (!found) return found.error();
      const std::optional<std::string>& replacement = *found;
      if (!replacement || *replacement == material) continue;
      if (const Status set = editor.set_material(part, *replacement); !set)
        return scene::source(map).error_at(scene::node_record(primitive).extent.begin, set.error().message);
      ++changed;
    }
    if (const Status applied = editor.apply(map); !applied) return applied.error();
  }
  return changed;
}

Result<std::size_t> replace_classnames(Map& map, const Replacements& replacements) {
  KnownReplacements known{map, replacements};
  std::size_t changed = 0;
  for (const Entity entity : map.entities()) {
    if (entity.classname().empty() || scene::is_worldspawn(entity)) continue;
    const Result<std::optional<std::string>>& found = known.replaced(entity.classname());
    if (!found) return found.error();
    const std::optional<std::string>& classname = *found;
    if (!classname || *classname == entity.classname()) continue;
    if (base::same_ignoring_case(*classname, "worldspawn"))
      return scene::source(map).error_at(scene::node_record(entity).extent.begin,
                                         "an entity cannot be made a second worldspawn");
    if (const Status set = map.set_key(entity, "classname", *classname); !set) return set.error();
    ++changed;
  }
  return changed;
}

}  // namespace d3map::convert
