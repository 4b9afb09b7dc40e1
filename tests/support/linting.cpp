#include "support/linting.hpp"

#include <stdexcept>

#include "base/words.hpp"
#include "level/project_state.hpp"
#include "support/games.hpp"

namespace d3map::test {

Level level_of(format::Reading reading, std::shared_ptr<const assets::Game> game, const config::Settings& settings,
               const std::filesystem::path& file) {
  reading.map.set_profile(game->profile());
  const MapSource source{.name = reading.map.path(), .file = file};
  return level::Access::level(
      std::unique_ptr<level::Contents>(new level::Contents{source,
                                                           std::move(reading),
                                                           std::move(game),
                                                           settings,
                                                           {},
                                                           std::make_shared<level::ProjectState>(ProjectOptions())}));
}

Linted::Linted(std::string_view rules, std::string_view map, LintSetup setup) {
  assets::GameSources sources{.profile = setup.profile};
  if (!setup.game.empty()) sources.folders = {write_files(folder_, "game", setup.game)};
  write_files(folder_, "maps", setup.beside);
  const std::filesystem::path file = folder_.path() / "maps" / setup.path;
  const config::Settings settings = std::move(setup.settings);
  const Level level = level_of(format::read_leniently(base::Bytes(map), setup.path),
                               std::make_shared<assets::Game>(std::move(sources)), settings, file);

  const std::vector<std::string_view> names = base::split_words(rules);
  Result<LintReport> report = check_level(level, {.select = std::vector<std::string>(names.begin(), names.end())});
  if (!report) throw std::runtime_error(to_string(report.error()));
  report_ = std::move(*report);
}

std::vector<std::string> findings_of(std::string_view rules, std::string_view map, LintSetup setup) {
  if (const Result<Map> parsed = parse_map(map); !parsed && !rules.starts_with("syntax"))
    throw std::runtime_error(to_string(parsed.error()));
  const Linted linted(rules, map, std::move(setup));
  for (const SkippedRule& skipped : linted.report().skipped)
    throw std::runtime_error(skipped.rule + " was skipped: " + skipped.reason);
  std::vector<std::string> messages;
  for (const Finding& finding : linted.findings()) messages.push_back(finding.message);
  return messages;
}

}  // namespace d3map::test
