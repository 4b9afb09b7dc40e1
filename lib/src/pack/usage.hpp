// What the maps of a release reach among the mission's files.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "game/reach.hpp"
#include "level/level_state.hpp"
#include "pack/contents.hpp"

namespace d3map::pack {

class Usage {
 public:
  explicit Usage(bool for_pruning) : for_pruning_(for_pruning) {}

  /// `game` is that of the level.
  void add(const LevelState& level, const std::shared_ptr<const assets::Game>& game);

  /// Lint has seen the whole folder, so it cannot have missed these.
  std::vector<Finding> needed_but_left_out(const Contents& contents) const;
  /// Leaves out the files that the game would never open. Fails unless all maps were whole and had one game.
  Status prune(Contents& contents) const;

 private:
  struct Need {
    const assets::GameFile* file;
    /// Null for a map.
    const assets::GameFile* user;
    std::string user_location;
  };

  bool for_pruning_;
  std::shared_ptr<const assets::Game> game_;
  std::optional<game::Reach> likely_;
  std::optional<game::Reach> possible_;
  std::vector<Need> needs_;
  std::size_t visits_read_ = 0;
  std::optional<Error> doubt_;
};

}  // namespace d3map::pack
