// For tests of lint rules: "this map triggers it, and this look-alike does not".
//   EXPECT_THAT(findings_of("target-self", map), ElementsAre(HasSubstr("itself")));
//   EXPECT_THAT(findings_of("target-self", look_alike), IsEmpty());
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assets/game.hpp"
#include "format/reader.hpp"
#include "lint/check.hpp"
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

/// A map that has been checked by the rules that a --select argument names. Throws if it names none.
class Linted {
 public:
  Linted(std::string_view rules, std::string_view map, LintSetup setup = {});

  const lint::Report& report() const { return report_; }
  const std::vector<lint::Finding>& findings() const { return report_.findings; }

 private:
  TemporaryFolder folder_;
  LintSetup setup_;
  std::unique_ptr<assets::Game> game_;
  format::Reading reading_;
  lint::Report report_;
};

/// The messages, in file order. Throws if the map has a syntax error that `rules` does not ask for, or if a rule is
/// skipped, so that an empty list always means that the rule looked and found nothing.
std::vector<std::string> findings_of(std::string_view rules, std::string_view map, LintSetup setup = {});

}  // namespace d3map::test
