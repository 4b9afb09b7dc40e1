#include "pack/usage.hpp"

#include <set>

#include "base/escape.hpp"

namespace d3map::pack {

void Usage::add(const LevelState& level, const std::shared_ptr<const assets::Game>& game) {
  if (!game_) {
    game_ = game;
    likely_.emplace(*game, game::Depth::mission).add_mission();
    if (for_pruning_) possible_.emplace(*game, game::Depth::everything).add_mission();
  }
  if (game != game_ || !level.reading().errors.empty())
    doubt_ = Error{game != game_ ? "cannot prune, as this map has another game than the first"
                                 : "cannot prune while this map has syntax errors",
                   level.map().path()};
  if (game != game_) return;

  const game::MapEdges edges = game::MapEdges::of_whole_map(level.all_spawns(), level.shapes());
  likely_->add_map(edges, level.map().path(), &level.files());
  if (possible_) possible_->add_map(edges, level.map().path(), &level.files());
  for (; visits_read_ < likely_->visits().size(); ++visits_read_) {
    const game::Reach::Visit& visit = likely_->visits()[visits_read_];
    const auto& [file, declaration] = visit.thing;
    const bool is_stock = file == nullptr || !file->in_mission || file->replaces ||
                          (declaration != nullptr && declaration->is_name_of_game);
    if (!is_stock && visit.from != nullptr)
      needs_.push_back({file, visit.from->thing.file, std::string(visit.from->location)});
  }
}

std::vector<Finding> Usage::needed_but_left_out(const Contents& contents) const {
  std::vector<Finding> findings;
  std::set<const assets::GameFile*> listed;
  for (const auto& [file, user, user_location] : needs_) {
    const bool user_is_gone = user != nullptr && user->in_mission && contents.find(user->path) == nullptr;
    if (contents.find(file->path) != nullptr || user_is_gone || !listed.insert(file).second) continue;
    findings.push_back(fault("file-left-out", file->location,
                             "it would not be packed, but " + base::in_quotes(user_location) + " needs it",
                             "Put it into the mission's folder as a loose file, and do not exclude it."));
  }
  return findings;
}

Status Usage::prune(Contents& contents) const {
  if (doubt_) return *doubt_;
  if (!possible_) return success;
  for (const assets::GameFile* file : possible_->unused_files())
    if (const Item* item = contents.find(file->path)) contents.leave_out(*item, "nothing reaches it");
  return success;
}

}  // namespace d3map::pack
