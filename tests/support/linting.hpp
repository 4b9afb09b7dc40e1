// For tests of lint rules: "this map triggers it, and this look-alike does not".
//   EXPECT_THAT(findings_of("target-self", map), ElementsAre(HasSubstr("itself")));
//   EXPECT_THAT(findings_of("target-self", look_alike), IsEmpty());
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "level/level_state.hpp"
#include "lint/script_rules.hpp"
#include "support/files.hpp"
#include "support/pk4.hpp"

namespace d3map::test {

struct LintSetup {
  Profile profile = Profile::doom3;
  /// The files of the game folder; whole_game() in support/games.hpp makes them count as a whole game.
  FileSet game;
  std::string path = "test.map";
  /// Files in the map's folder.
  FileSet beside;
  config::Settings settings;
};

/// With no files around it, unless `file` is given. The map gets the game's profile.
Level level_of(format::Reading reading, std::shared_ptr<const assets::Game> game, const config::Settings& settings = {},
               const std::filesystem::path& file = {});

/// A map that has been checked by the rules that a --select argument names. Throws if it names none.
class Linted {
 public:
  Linted(std::string_view rules, std::string_view map, LintSetup setup = {});

  const LintReport& report() const { return report_; }
  const std::vector<Finding>& findings() const { return report_.findings; }

 private:
  TemporaryFolder folder_;
  LintReport report_;
};

/// The messages, in file order. Throws if the map has a syntax error that `rules` does not ask for, or if a rule is
/// skipped, so that an empty list always means that the rule looked and found nothing.
std::vector<std::string> findings_of(std::string_view rules, std::string_view map, LintSetup setup = {});

}  // namespace d3map::test
