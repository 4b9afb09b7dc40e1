// The Dark Mod's success and failure logic, such as "1 AND (2 OR NOT 3)".
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace d3map::game {

struct Logic {
  /// Why the game refuses it. Empty if it does not.
  std::string fault;
  /// Of the objectives or components that it names.
  std::vector<int> numbers;
  /// The game reads `1 AND 2 OR 3` as `1 AND (2 OR 3)`.
  bool mixes_operators = false;
  /// The game ignores NOT before a bracket.
  bool negates_bracket = false;
};

Logic read_logic(std::string_view text);

}  // namespace d3map::game
