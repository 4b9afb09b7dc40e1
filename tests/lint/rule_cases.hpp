// Short ways to say "this map triggers the rule" and "this look-alike does not".
#pragma once

#include <gmock/gmock.h>

#include "support/games.hpp"
#include "support/linting.hpp"
#include "support/map_text.hpp"

namespace d3map::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline const LintSetup darkmod{.profile = Profile::darkmod};
inline const Box cube{Vec3(-8), Vec3(8)};

inline LintSetup with_defs(const std::string& defs, Profile profile = Profile::doom3) {
  return {.profile = profile, .game = {{"def/test.def", defs}}};
}

/// An entity of the class at 1 2 3.
inline std::string thing(const std::string& classname, const std::string& name, const Keys& more = {},
                         std::string_view primitives = {}) {
  Keys keys{{"classname", classname}, {"origin", "1 2 3"}};
  if (!name.empty()) keys.emplace_back("name", name);
  keys.insert(keys.end(), more.begin(), more.end());
  return entity_text(keys, primitives);
}
inline std::string prop(const std::string& name, const Keys& more = {}) { return thing("func_static", name, more); }
inline std::string brush_model(const std::string& name, const std::string& primitives = box_text(cube)) {
  return thing("func_static", name, {{"model", name}}, primitives);
}

/// The messages for a map of an empty world and these entities.
inline std::vector<std::string> found(std::string_view rule, const std::string& entities, LintSetup setup = {}) {
  return findings_of(rule, world_text() + entities, std::move(setup));
}
inline auto One(const std::string& part) { return ElementsAre(HasSubstr(part)); }

}  // namespace d3map::test
