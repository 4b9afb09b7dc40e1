#include "support/linting.hpp"

#include <stdexcept>

#include "base/words.hpp"
#include "support/games.hpp"

namespace d3map::test {

Linted::Linted(std::string_view rules, std::string_view map, LintSetup setup)
    : setup_(std::move(setup)), reading_(format::read_leniently(base::Bytes(map), setup_.path)) {
  assets::GameSources sources{.profile = setup_.profile};
  if (!setup_.game.empty()) sources.folders = {write_files(folder_, "game", setup_.game)};
  game_ = std::make_unique<assets::Game>(sources);
  write_files(folder_, "maps", setup_.beside);
  reading_.map.set_profile(setup_.profile);

  config::RuleChoice choice{.select = std::vector<config::Word>()};
  for (const std::string_view name : base::split_words(rules)) choice.select->push_back({std::string(name)});
  const Result<lint::Plan> plan = lint::make_plan(setup_.settings, choice);
  if (!plan) throw std::runtime_error(to_string(plan.error()));
  report_ = check(lint::Context({reading_, *game_, setup_.settings, folder_.path() / "maps" / setup_.path}), *plan);
}

std::vector<std::string> findings_of(std::string_view rules, std::string_view map, LintSetup setup) {
  if (const Result<Map> parsed = parse_map(map); !parsed && !rules.starts_with("syntax"))
    throw std::runtime_error(to_string(parsed.error()));
  const Linted linted(rules, map, std::move(setup));
  for (const lint::Skipped& skipped : linted.report().skipped)
    throw std::runtime_error(skipped.rule->id + " was skipped: " + skipped.reason);
  std::vector<std::string> messages;
  for (const lint::Finding& finding : linted.findings()) messages.push_back(finding.message);
  return messages;
}

}  // namespace d3map::test
