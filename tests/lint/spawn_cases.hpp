// A small game with one class for each piece of code that the rules about spawning know.
#pragma once

#include "rule_cases.hpp"

namespace d3map::test {

inline LintSetup spawn_game(const std::string& more_defs = {}, Profile profile = Profile::darkmod, FileSet more = {}) {
  more.emplace("def/spawn.def", more_defs + R"(
    entityDef func_static { "spawnclass" "idStaticEntity" }
    entityDef guard { "spawnclass" "idAI" }
    entityDef door { "spawnclass" "CFrobDoor" }
    entityDef crate { "spawnclass" "idMoveable" }
    entityDef func_animate { "spawnclass" "idAnimated" }
    entityDef flame { "spawnclass" "idLight" }
    entityDef base_only { "health" "1" }
    entityDef atdm:target_addobjectives { "spawnclass" "CTarget_AddObjectives" }
    model body { mesh models/body.md5mesh anim idle1 a.md5anim anim wave b.md5anim }
  )");
  more.emplace("models/body.md5mesh", md5_triangle());
  return {.profile = profile, .game = whole_game(std::move(more))};
}

inline std::vector<Severity> severities(std::string_view rule, const std::string& entities, LintSetup setup) {
  std::vector<Severity> all;
  const Linted linted(rule, world_text() + entities, std::move(setup));
  for (const Finding& finding : linted.findings()) all.push_back(finding.severity);
  return all;
}

}  // namespace d3map::test
