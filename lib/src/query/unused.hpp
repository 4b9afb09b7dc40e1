// What a mission's folder holds that none of its maps reaches.
#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "assets/game.hpp"
#include "query/tables.hpp"

namespace d3map::query {

inline const std::vector<std::string> unused_columns{"kind", "name", "file"};

/// Someone may delete what this lists, so it errs toward "used": any value of any key counts as a name of every kind,
/// and so does any word in the mission's scripts, GUIs and readables.
class Reach {
 public:
  /// The game must outlive it.
  explicit Reach(const assets::Game& game);

  void add_map(const Map& map);
  /// Models, images and samples as files, and the mission's declarations.
  Table unused() const;

 private:
  void follow(std::string_view name);
  void follow_words(std::string_view text);
  void follow_pending();
  void follow_declarations(const std::string& name);
  void follow_image(std::string_view image);
  void follow_sample(std::string_view sample);
  bool is_judged(const assets::GameFile& file) const;

  const assets::Game& game_;
  std::unordered_set<std::string> seen_;
  std::vector<std::string> pending_;
  std::unordered_set<const assets::Asset*> reached_assets_;
  std::unordered_set<const assets::GameFile*> reached_files_;
};

}  // namespace d3map::query
