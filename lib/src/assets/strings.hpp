#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "assets/text_file.hpp"

namespace d3map::assets {

/// For Game::shared(): the ids of the language strings that a player of English gets.
class Strings {
 public:
  explicit Strings(const Game& game);

  /// In exact case.
  bool has(std::string_view id) const;
  /// Sorted.
  const std::vector<std::string>& ids() const { return ids_; }

 private:
  std::vector<std::string> ids_;
};

}  // namespace d3map::assets
