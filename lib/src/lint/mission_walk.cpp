#include "lint/mission_walk.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "base/escape.hpp"

namespace d3map::lint {
namespace {

constexpr std::string_view newer_catalog_needed = "needs a newer catalog: make it again with d3index, for this profile";

/// Ends messages with the nearest name. Each search goes through every name of the kind, so only so many are made.
class NearestOfKind {
 public:
  NearestOfKind(const assets::Game& game, NameKind kind) : game_(game), kind_(kind) {}

  const std::string& advice(const std::string& wrong) {
    constexpr std::size_t most_searches = 50;
    const auto [place, is_new] = advice_.try_emplace(wrong);
    if (!is_new || advice_.size() > most_searches || kind_ == NameKind::string) return place->second;
    const std::string key = assets::file_key(wrong);
    if (const std::optional<assets::DeclarationType> type = game::declaration_type_of(kind_)) {
      if (names_.empty()) names_ = game_.declarations().names(*type);
      return place->second = did_you_mean(base::nearest_name(key, names_));
    }
    // Files of one folder differ by a letter or a number too often for more than the exact name to be a good guess.
    const std::string stem = base::canonical_name(key);
    for (const assets::GameFile* file : game_.search_path().below(std::string_view(key).substr(0, key.find('/'))))
      if (file->in_mission && base::canonical_name(file->path) == stem)
        return place->second = ", and the game does not take " + base::in_quotes(file->path) + " for it";
    return place->second;
  }

 private:
  const assets::Game& game_;
  NameKind kind_;
  std::vector<std::string> names_;
  std::unordered_map<std::string, std::string> advice_;
};

}  // namespace

Draft& add_in_file(Findings& out, const OtherFile& file, const Error& fault) {
  Draft& finding = out.add_to_map(fault.message);
  finding.place_at(fault);
  finding.path = file.location;
  finding.other_source = &file.source;
  finding.is_of_mission = file.is_of_mission;
  finding.cause = fmt::format("{}: {}", assets::file_key(file.source.path()), fault.message);
  finding.identified_by_cause = true;
  return finding;
}

Draft& add_in_file(Findings& out, const OtherFile& file, const char* at, std::string message, std::string_view cause) {
  Draft& finding = add_in_file(out, file, file.source.error_at(at, std::string(cause)));
  finding.message = std::move(message);
  return finding;
}

MissionWalk::MissionWalk(const LevelState& level)
    : game_(level.game()), graph_(game_.shared<game::MissionGraph>()), reach_(game_, game::Depth::mission) {
  if (game_.completeness() == assets::Completeness::nothing) return;
  map_ = game::MapEdges::of_whole_map(level.all_spawns(), level.shapes());
  // The mission comes first, so that what it reaches is the same for all its maps.
  if (!level.is_fragment()) reach_.add_mission();
  reach_.add_map(map_, level.source().name, level.is_fragment() ? nullptr : &level.files());
}

void MissionWalk::for_each_reference(base::FunctionRef<void(const Visit&, const Reference&)> visit) const {
  for (const Visit& each : reach_.visits())
    if (each.edges != nullptr && each.edges->source != nullptr)
      for (const Reference& reference : each.edges->references) visit(each, reference);
}

Draft& MissionWalk::report(Findings& out, const Visit& visit, const Reference& reference, std::string message) const {
  const std::string name = assets::file_key(reference.name);
  if (!visit.is_map()) {
    Draft& finding = add_in_file(out, {*visit.edges->source, visit.location, visit.is_of_mission}, reference.at,
                                 std::move(message), name);
    finding.group = name;
    return finding;
  }
  const game::MapEdges::Holder& holder = map_.holder_of(reference);
  Draft& finding = out.add_at(holder.node, reference.at, std::move(message));
  finding.cause = name;
  finding.identified_by_cause = holder.key == nullptr;
  return finding;
}

void MissionWalk::report_missing(Findings& out, NameKind kind,
                                 base::FunctionRef<bool(const Visit&, const Reference&)> is_told_elsewhere) const {
  NearestOfKind nearest(game_, kind);
  for_each_reference([&](const Visit& visit, const Reference& reference) {
    if (reference.kind != kind || !reference.is_required || is_told_elsewhere(visit, reference) ||
        graph_.presence_of(reference, visit.thing.file) != game::Presence::missing)
      return;
    report(out, visit, reference,
           describe_reference(visit, reference) + " does not exist" + nearest.advice(reference.name))
        .severity = Severity::warning;
  });
}

void MissionWalk::report_missing(Findings& out, NameKind kind) const {
  report_missing(out, kind, [](const Visit&, const Reference&) { return false; });
}

std::string describe_reference(const Visit& visit, const Reference& reference) {
  const auto named = [](NameKind kind, std::string_view name) {
    return fmt::format("the {} {}", kind == NameKind::gui ? "GUI" : to_string(kind), base::in_quotes(name));
  };
  const std::string subject = named(reference.kind, reference.name);
  return visit.thing.declaration == nullptr ? subject
                                            : subject + " of " + named(visit.thing.kind(), visit.thing.name());
}

bool require_every_file(const LevelState& level, Findings& out) {
  if (level.game().knows_every_file()) return true;
  out.skip(level.game().is_whole() ? std::string(newer_catalog_needed) : base_game_needed(level));
  return false;
}

std::string scripts_needed(const LevelState& level) {
  if (!level.game().is_whole()) return base_game_needed(level);
  if (!level.game().knows_every_file()) return std::string(newer_catalog_needed);
  return "needs all scripts, but some are absent, broken or only in the catalog";
}

}  // namespace d3map::lint
