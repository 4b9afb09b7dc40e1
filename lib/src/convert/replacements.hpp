// Replacing materials and classnames.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/text.hpp"
#include "d3map/map.hpp"

namespace d3map::convert {

/// Case and the kind of slash are ignored, and the first rule that matches a name is the only one applied to it.
/// Each `*` in a pattern matches as little as it can, and fills the next `*` of the replacement.
class Replacements {
 public:
  /// "OLD=NEW".
  Status add_rule(std::string_view rule);
  /// A rule on each line: two names with a comma, a semicolon, `=` or blanks between them. `#` starts a comment.
  Status add_table(std::string_view bytes, std::string path);

  bool empty() const { return rules_.empty(); }
  std::optional<std::string> replaced(std::string_view name) const;
  /// The same for a name of this map, in the map's encoding.
  Result<std::optional<std::string>> replaced_in(const Map& map, std::string_view name) const;

 private:
  struct Rule {
    std::string pattern;
    std::string replacement;
  };
  std::optional<std::string> add(std::string_view pattern, std::string_view replacement);

  std::vector<Rule> rules_;
  /// Into `rules_`.
  std::unordered_map<std::string, std::size_t> exact_;
  std::vector<std::size_t> patterns_;
  bool is_ascii_ = true;
};

/// These give the number of faces, patches and polygons, or of entities, that changed. The world keeps its class.
Result<std::size_t> replace_materials(Map& map, const Replacements& replacements);
Result<std::size_t> replace_classnames(Map& map, const Replacements& replacements);

}  // namespace d3map::convert
