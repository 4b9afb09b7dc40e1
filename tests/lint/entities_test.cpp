#include "rule_cases.hpp"

namespace d3map::test {
namespace {

TEST(StructureRules, Worldspawn) {
  EXPECT_THAT(findings_of("worldspawn-missing", "Version 2\n"), One("no entities"));
  EXPECT_THAT(findings_of("worldspawn-missing", prop("a") + thing("worldspawn", "")), One("is entity 1"));
  EXPECT_THAT(findings_of("worldspawn-missing", prop("a"), {.path = "a.pfb"}), IsEmpty());
  EXPECT_THAT(findings_of("worldspawn-missing", thing("WorldSpawn", "")), IsEmpty());
  EXPECT_THAT(found("worldspawn-duplicate", thing("worldspawn", "")), One("second"));
  EXPECT_THAT(found("worldspawn-duplicate", prop("worldspawn")), IsEmpty());
}

TEST(StructureRules, PlayerStartMissing) {
  EXPECT_THAT(found("player-start-missing", ""), One("no info_player_start"));
  EXPECT_THAT(found("player-start-missing", thing("mine", "a"),
                    with_defs(R"(entityDef mine { "inherit" "info_player_start" })")),
              One("does not count"));
  EXPECT_THAT(found("player-start-missing", thing("Info_Player_Start", "a")), IsEmpty());
  EXPECT_THAT(found("player-start-missing", thing("info_player_deathmatch", "a")), IsEmpty());
  EXPECT_THAT(
      found("player-start-missing", "",
            {.profile = Profile::darkmod, .game = {{"guis/mainmenu_briefing.gui", "set \"gui::startSelect\" \"a\""}}}),
      IsEmpty());
}

TEST(StructureRules, PlayerStartMultiple) {
  const std::string first = thing("info_player_start", "a"), second = thing("info_player_start", "b");
  EXPECT_THAT(found("player-start-multiple", first + second), One("starts at entity 1"));
  EXPECT_THAT(found("player-start-multiple", first + second + prop("c", {{"target", "b"}})), IsEmpty());
  EXPECT_THAT(found("player-start-multiple", thing("info_player_start", "a", {{"not_hard", "1"}}) + second), IsEmpty());
}

TEST(StructureRules, EntityLimit) {
  const auto many = [](std::size_t count, const Keys& keys = {}) {
    std::string text;
    for (const std::string one = prop("", keys); count > 0; --count) text += one;
    return text;
  };
  EXPECT_THAT(found("entity-limit", many(4063)), One("room for 4062"));
  EXPECT_THAT(found("entity-limit", many(4062)), One("slots are taken"));
  EXPECT_THAT(found("entity-limit", many(4063), darkmod), IsEmpty());
  EXPECT_THAT(
      found("entity-limit", many(2500, {{"not_easy", "1"}, {"not_medium", "1"}}) + many(2500, {{"not_hard", "1"}})),
      IsEmpty());
}

TEST(ClassnameRules, Missing) {
  EXPECT_THAT(found("classname-missing", entity_text({{"name", "a"}})), One("no classname"));
  EXPECT_THAT(found("classname-missing", entity_text({{"clasname", "light"}})), One("\"clasname\" misspelt"));
  EXPECT_THAT(found("classname-missing", thing("", "a")), One("empty"));
  EXPECT_THAT(found("classname-missing", entity_text({{"ClassName", "light"}})), IsEmpty());
  EXPECT_THAT(found("classname-missing", entity_text({{"name", "a"}}), {.path = "a_extra_ents.map"}), IsEmpty());
}

TEST(ClassnameRules, MalformedAndMisspelt) {
  EXPECT_THAT(found("classname-malformed", thing("func static", "a")), One("a blank"));
  EXPECT_THAT(found("classname-malformed", thing("atdm:3panel_104x56", "a") + thing("light ", "b")), IsEmpty());
  EXPECT_THAT(found("classname-typo", thing("func_statc", "a")), One("did you mean \"func_static\"?"));
  EXPECT_THAT(found("classname-typo", thing("func_splat", "a") + thing("func_door2", "b") + thing("LIGHT", "c")),
              IsEmpty());
  EXPECT_THAT(found("classname-typo", thing("func_statc", "a"), with_defs("entityDef func_statc {}")), IsEmpty());
}

TEST(ClassnameRules, OriginMissing) {
  EXPECT_THAT(found("origin-missing", entity_text({{"classname", "light"}})), One("no origin"));
  EXPECT_THAT(found("origin-missing", entity_text({{"classname", "func_static"}, {"model", "a.lwo"}})),
              One("no origin"));
  EXPECT_THAT(found("origin-missing", entity_text({{"classname", "func_static"}}, box_text(cube))), IsEmpty());
  EXPECT_THAT(found("origin-missing", entity_text({{"classname", "my_logic"}}) + thing("light", "a")), IsEmpty());
}

TEST(NameRules, Duplicate) {
  EXPECT_THAT(found("name-duplicate", prop("a") + prop("b") + prop("a")), One("taken by entity 1"));
  EXPECT_THAT(
      found("name-duplicate", thing("mine", "") + thing("mine", ""), with_defs(R"(entityDef mine { "name" "x" })")),
      One("\"x\""));
  const std::string easy = prop("a", {{"diff_1_nospawn", "1"}, {"diff_2_nospawn", "1"}});
  const std::string harder = prop("a", {{"diff_0_nospawn", "1"}});
  EXPECT_THAT(found("name-duplicate", easy + harder, darkmod), IsEmpty());
  EXPECT_THAT(found("name-duplicate", easy + harder + harder, darkmod), One("entity 2"));
  EXPECT_THAT(found("name-duplicate", thing("func_group", "a") + prop("a"), darkmod), IsEmpty());
  EXPECT_THAT(found("name-duplicate", prop("") + prop("") + prop("a") + prop("A")), IsEmpty());
}

TEST(NameRules, CaseCollision) {
  EXPECT_THAT(found("name-case-collision", prop("door") + prop("Door")), One("only in case"));
  // The tenth character has the factor 128, and 32 * 128 is a multiple of the table's size.
  EXPECT_THAT(found("name-case-collision", prop("123456789a") + prop("123456789A")), One("takes the two for one"));
  EXPECT_THAT(found("name-case-collision", prop("door") + prop("door")), IsEmpty());
}

TEST(NameRules, Reserved) {
  for (const char* name : {"NULL", "null_entity", "player1", "world"})
    EXPECT_THAT(found("name-reserved", prop(name)), One(name));
  EXPECT_THAT(found("name-reserved", thing("ai", "bob", {{"def_head", "h"}}) + prop("bob_head")), One("bob_head"));
  EXPECT_THAT(found("name-reserved", prop("null") + prop("lightgem_surface") + prop("bed") + prop("bed_head")),
              IsEmpty());
  EXPECT_THAT(findings_of("name-reserved", thing("worldspawn", "world")), IsEmpty());
}

TEST(NameRules, Missing) {
  EXPECT_THAT(found("name-missing", thing("light", "")), One("light"));
  EXPECT_THAT(found("name-missing", thing("func_static", "", {}, box_text(cube))), One("brushes"));
  EXPECT_THAT(found("name-missing", thing("light", "", {{"noPrelight", "1"}}) + thing("speaker", "")), IsEmpty());
  EXPECT_THAT(findings_of("name-missing", thing("worldspawn", "", {{"forceEntityNames", "1"}}) + thing("light", "")),
              IsEmpty());
  EXPECT_THAT(findings_of("name-missing", thing("worldspawn", "", {{"moveFuncGroups", "1"}}) +
                                              thing("func_group", "", {}, box_text(cube))),
              IsEmpty());
}

TEST(NameRules, ModelMismatch) {
  constexpr std::string_view rule = "brush-entity-model-mismatch";
  const std::string bare = thing("func_static", "a", {}, box_text(cube));
  EXPECT_THAT(found(rule, bare), One("no \"model\""));
  EXPECT_THAT(found(rule, thing("func_static", "a", {{"model", "old"}}, box_text(cube))), One("\"old\""));
  EXPECT_THAT(found(rule, thing("func_static", "a", {{"model", "A"}}, box_text(cube))), IsEmpty());
  EXPECT_THAT(found(rule, bare + prop("b", {{"clipmodel", "a"}})), IsEmpty());
  EXPECT_THAT(found(rule, thing("func_group", "a", {}, box_text(cube))), IsEmpty());
}

TEST(KeyRules, DuplicateAndEmpty) {
  EXPECT_THAT(found("key-duplicate", prop("a", {{"skin", "x"}, {"SKIN", "y"}})), One("takes \"y\", not \"x\""));
  Keys many{{"k7", "first"}};
  for (int i = 0; i < 50; ++i) many.emplace_back("k" + std::to_string(i), "1");
  EXPECT_THAT(found("key-duplicate", prop("a", many)), One("\"k7\""));
  EXPECT_THAT(found("key-duplicate", prop("a", {{"skin", "x"}, {"skin2", "x"}})), IsEmpty());
  EXPECT_THAT(found("key-empty", prop("a", {{"", "x"}, {"x", ""}})), One("no key"));
  EXPECT_THAT(found("value-empty", prop("a", {{"", "x"}, {"skin", ""}})), One("\"skin\""));
}

TEST(KeyRules, LengthsPathsAndSuppressions) {
  EXPECT_THAT(found("key-value-too-long", prop("a", {{"x", std::string(1023, 'x')}, {"y", std::string(1022, 'y')}})),
              One("\"x\""));
  EXPECT_THAT(found("path-backslash", prop("a", {{"model", "models\\a.lwo"}, {"text", "one\\ntwo"}})), One("a.lwo"));
  EXPECT_THAT(found("suppression-invalid", prop("a", {{"d3lint_ignore", "bind-*, target-mising"}})),
              One("did you mean \"target-missing\"?"));
}

TEST(ValueRules, Malformed) {
  EXPECT_THAT(found("value-malformed", prop("a", {{"_color", "1,5 2 3"}})),
              One("without commas; the game reads \"1,5 2 3\" as 1 0 0"));
  EXPECT_THAT(found("value-malformed", prop("a", {{"noshadows", "true"}})), One("as 0"));
  EXPECT_THAT(found("value-malformed", prop("a", {{"rotation", "1 0 0"}})), One("nine"));
  EXPECT_THAT(found("value-malformed", prop("a", {{"shaderParm11", "x"}})), One("a number"));
  EXPECT_THAT(found("value-malformed", thing("mine", "a", {{"lit", "yes"}}),
                    with_defs(R"(entityDef mine { "editor_bool lit" "" })")),
              One("0 or 1"));
  EXPECT_THAT(
      found("value-malformed", prop("a", {{"_color", ""}, {"s_volume", "+3"}, {"angle", "1e-3"}, {"text", "1,5"}}) +
                                   thing("mine", "b", {{"speed", "fast"}})),
      IsEmpty());
}

TEST(ValueRules, BoundsAndRotation) {
  EXPECT_THAT(found("bounds-inverted", prop("a", {{"mins", "0 9 0"}, {"maxs", "8 8 8"}})), One("above"));
  EXPECT_THAT(found("bounds-inverted", prop("a", {{"size", "8 -8 8"}})), One("negative"));
  EXPECT_THAT(found("bounds-inverted", prop("a", {{"size", "8 -8 8"}, {"noclipmodel", "1"}}) +
                                           prop("b", {{"mins", "8 8 8"}, {"maxs", "8 8 8"}})),
              IsEmpty());
  const Keys scaled{{"rotation", "2 0 0 0 2 0 0 0 2"}};
  EXPECT_THAT(found("rotation-invalid", prop("a", scaled)), One("scales"));
  EXPECT_THAT(found("rotation-invalid", thing("func_mover", "a", scaled) + prop("b", scaled), darkmod), One("scales"));
  EXPECT_THAT(found("rotation-invalid", prop("a", {{"rotation", "-0.707107 0.707107 0 0.707107 0.707107 0 0 0 1"}})),
              IsEmpty());
}

TEST(LightRules, Shapes) {
  const auto projected = [](const std::string& target, const std::string& up) {
    return thing("light", "a", {{"light_target", target}, {"light_up", up}, {"light_right", "8 0 0"}});
  };
  const Keys target_only{{"light_target", "0 0 -8"}};
  EXPECT_THAT(found("light-projection-incomplete", thing("light", "a", target_only)),
              One("\"light_up\" and \"light_right\""));
  EXPECT_THAT(found("light-projection-incomplete", projected("0 0 -8", "0 8 0") + thing("light", "b")), IsEmpty());
  EXPECT_THAT(found("light-projection-incomplete", thing("mine", "a", target_only),
                    with_defs(R"(entityDef mine { "inherit" "light" })")),
              IsEmpty());
  EXPECT_THAT(found("light-degenerate", thing("light", "a", {{"light_radius", "8 0 8"}})), One("no volume"));
  EXPECT_THAT(found("light-degenerate", projected("0 0 0", "0 8 0")), One("zero"));
  EXPECT_THAT(found("light-degenerate", projected("0 0 -8", "-2 0 0")), One("parallel"));
  EXPECT_THAT(found("light-degenerate", projected("1 1 0", "0 8 0")), One("plane"));
  EXPECT_THAT(found("light-degenerate", projected("0 0 -8", "0 8 0") + thing("light", "b", {{"_color", "0 0 0"}})),
              IsEmpty());
}

TEST(LightRules, Keys) {
  const std::string breakable = thing("light", "a", {{"health", "5"}});
  EXPECT_THAT(found("light-invalid", thing("light", "a", {{"levels", "0"}})), One("levels"));
  EXPECT_THAT(found("light-invalid", breakable), One("health"));
  EXPECT_THAT(found("light-invalid", breakable + prop("b", {{"levels", "0"}}), darkmod), IsEmpty());
  EXPECT_THAT(found("light-parallel-shadows", thing("light", "a", {{"parallel", "1"}}), darkmod), One("parallelSky"));
  EXPECT_THAT(found("light-parallel-shadows", thing("light", "a", {{"parallel", "1"}, {"parallelSky", "1"}}), darkmod),
              IsEmpty());
  EXPECT_THAT(found("ambient-world-missing", thing("light", "a"), darkmod), One("ambient_world"));
  EXPECT_THAT(found("ambient-world-missing", thing("light", "ambient_world"), darkmod), IsEmpty());
  EXPECT_THAT(found("ambient-world-missing", ""), IsEmpty());
}

TEST(BehaviourRules, AnAbsentKeyNeedsTheDef) {
  const LintSetup game = with_defs(R"(entityDef speaker { "spawnclass" "idSound" }
                                      entityDef hum { "inherit" "speaker" "s_shader" "hum" }
                                      entityDef trigger_entityname { "spawnclass" "idTrigger_EntityName" }
                                      entityDef path_anim { "spawnclass" "idPathCorner" })",
                                   Profile::darkmod);
  EXPECT_THAT(found("speaker-no-sound", thing("speaker", "a") + thing("hum", "b"), game), One("s_shader"));
  EXPECT_THAT(found("trigger-entityname-missing",
                    thing("trigger_entityname", "a") + thing("trigger_entityname", "b", {{"entityname", "a"}}), game),
              One("entityname"));
  EXPECT_THAT(found("path-anim-missing", thing("path_anim", "a") + thing("path_anim", "b", {{"anim", "idle"}}), game),
              One("anim"));
  EXPECT_THAT(found("speaker-no-sound", thing("speaker", "a", {{"s_shader", ""}})), One("s_shader"));
  EXPECT_THAT(found("speaker-no-sound", thing("speaker", "a"), {.beside = {{"test.script", "$a.setKey();"}}}),
              IsEmpty());

  const Linted without_game("speaker-no-sound", world_text() + thing("speaker", "a"));
  EXPECT_EQ(without_game.findings().size(), 0U);
  EXPECT_EQ(without_game.report().skipped.size(), 1U);
}

TEST(BehaviourRules, RandomExceedsWait) {
  EXPECT_THAT(found("random-exceeds-wait", thing("speaker", "a", {{"wait", "2"}, {"random", "2"}})),
              One("below \"wait\""));
  EXPECT_THAT(found("random-exceeds-wait", thing("trigger_once", "a", {{"delay", "0"}, {"random_delay", "1"}})),
              One("below \"delay\""));
  EXPECT_THAT(found("random-exceeds-wait", thing("trigger_multiple", "a", {{"wait", "-1"}, {"random", "2"}}) +
                                               thing("speaker", "b", {{"wait", "0"}, {"random", "2"}}) +
                                               thing("trigger_timer", "c", {{"wait", "0"}, {"random", "0"}})),
              IsEmpty());
}

}  // namespace
}  // namespace d3map::test
