// A sound Dark Mod mission on a small game, for tests to spoil.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "d3map/lint.hpp"
#include "support/games.hpp"
#include "support/map_text.hpp"
#include "support/process.hpp"

namespace d3map::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Mission : public testing::Test {
 protected:
  enum class With { game, catalog, old_catalog, nothing };

  Mission();

  /// Paths start in the mission.
  void write(const std::string& path, const std::string& content) const { folder.write("m/" + path, content); }
  void edit(const std::string& path, const std::string& from, const std::string& to) const;
  void remove(const std::string& path) const;
  void add_entity(const Keys& keys) const;
  void set_main(const std::string& statements) const;

  LintReport report(With with, const std::string& rules) const;
  /// Each as `file:line: severity: message [rule]`, by default of all rules about scripts and what is named.
  std::vector<std::string> lint(With with = With::game, const std::string& rules = {}) const;
  /// In the folder that holds the mission, `m`, and the game, `g`.
  Outcome run(const std::string& command) const { return run_shell(command, {.folder = folder.path()}); }

  TemporaryFolder folder;
  Profile profile = Profile::darkmod;
};

template <typename... Parts>
auto OneWith(const Parts&... parts) {
  return ElementsAre(AllOf(HasSubstr(""), HasSubstr(parts)...));
}

}  // namespace d3map::test
