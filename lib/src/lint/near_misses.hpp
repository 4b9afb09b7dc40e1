// Tells a misspelling of one of the mission's names from a name of the absent game.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace d3map::lint {

/// Whether the names differ by one slip in one word, and not as the members of a family do: by a number, a short word
/// or a last letter. Case is ignored.
bool is_slip_of_the_pen(std::string_view wrong, std::string_view right);

/// Whether they differ by one slip anywhere, but for a digit or a suffix such as `_d` and `_n`. This is for names that
/// the game cannot have.
bool is_any_slip(std::string_view wrong, std::string_view right);

/// Narrows down the names that a slip could have come from. All are in lower case.
class NearMisses {
 public:
  void add(const std::string& name);
  /// Those that differ from `wrong` in one word only.
  std::vector<std::string_view> candidates(std::string_view wrong) const;

 private:
  /// By the name with one of its words left out.
  std::unordered_map<std::string, std::vector<std::string>> by_frame_;
};

}  // namespace d3map::lint
