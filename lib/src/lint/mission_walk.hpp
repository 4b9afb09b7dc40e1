// What the rules about a mission's other files have in common.
#pragma once

#include <string>
#include <string_view>

#include "base/function_ref.hpp"
#include "game/reach.hpp"
#include "lint/findings.hpp"

namespace d3map::lint {

using assets::NameKind;
using assets::Reference;
using Visit = game::Reach::Visit;

/// A text other than the map. The path of `source` is its game path.
struct OtherFile {
  const base::SourceText& source;
  std::string_view location;
  /// What is found in it holds whichever map is played.
  bool is_of_mission = false;
};

/// `cause` tells the fault from others of the rule in that file, wherever its line moves.
Draft& add_in_file(Findings& out, const OtherFile& file, const char* at, std::string message, std::string_view cause);
/// The same for a fault that has its place already. Its message is its cause.
Draft& add_in_file(Findings& out, const OtherFile& file, const Error& fault);

/// For LevelState::shared(): all of the mission's own that the map, or the game by itself, reaches.
class MissionWalk {
 public:
  explicit MissionWalk(const LevelState& level);

  const game::Reach& reach() const { return reach_; }
  const game::MissionGraph& graph() const { return graph_; }

  /// Each reference of the map and of the texts that were entered.
  void for_each_reference(base::FunctionRef<void(const Visit&, const Reference&)> visit) const;
  /// Adds a finding at the reference.
  Draft& report(Findings& out, const Visit& visit, const Reference& reference, std::string message) const;
  /// Reports each name of this kind that is required and surely absent, unless `is_told_elsewhere`.
  void report_missing(Findings& out, NameKind kind,
                      base::FunctionRef<bool(const Visit&, const Reference&)> is_told_elsewhere) const;
  void report_missing(Findings& out, NameKind kind) const;

 private:
  const assets::Game& game_;
  const game::MissionGraph& graph_;
  game::MapEdges map_;
  game::Reach reach_;
};

/// Such as `the image "a" of the material "b"`.
std::string describe_reference(const Visit& visit, const Reference& reference);

/// Lists the rule as skipped unless the game's every file is known. Returns whether it is.
bool require_every_file(const LevelState& level, Findings& out);
/// Why the scripts may declare more than is known.
std::string scripts_needed(const LevelState& level);

}  // namespace d3map::lint
