#include "mission/mission.hpp"

namespace d3map::test {
namespace {

TEST_F(Mission, ASoundOneHasNoFindings) {
  for (const With with : {With::game, With::catalog, With::old_catalog, With::nothing})
    EXPECT_THAT(lint(with), IsEmpty());
}

TEST_F(Mission, SyntaxAndEntityNamesNeedNoGame) {
  edit("maps/inn.script", "hide();", "hide()");
  edit("script/bells.script", "$drone", "$Drone");
  for (const With with : {With::game, With::catalog, With::old_catalog, With::nothing})
    EXPECT_THAT(
        lint(with),
        ElementsAre(AllOf(HasSubstr("maps/inn.script:3: error"), HasSubstr("[script-invalid]")),
                    HasSubstr("bells.script:2: warning: no entity is named \"Drone\", but one is spelt \"drone\"")));
}

TEST_F(Mission, UnknownNamesNeedTheGameOrANewCatalog) {
  set_main("stock(); sys.wait(LOUD);\nstokc();");
  for (const With with : {With::game, With::catalog}) EXPECT_THAT(lint(with), OneWith("inn.script:4: error", "stokc"));
  EXPECT_THAT(lint(With::nothing), IsEmpty());
  const LintReport old = report(With::old_catalog, "script-invalid gui-missing");
  EXPECT_THAT(old.findings, IsEmpty());
  ASSERT_EQ(old.skipped.size(), 2U);
  for (const SkippedRule& skipped : old.skipped) EXPECT_THAT(skipped.reason, HasSubstr("newer catalog"));
}

TEST_F(Mission, TrapsAndNewerEventsAreWarnings) {
  set_main("float a, b;\na = -a + b;\n$ledger.levitate();");
  EXPECT_THAT(lint(), ElementsAre(AllOf(HasSubstr(":4: warning"), HasSubstr("[script-trap]")),
                                  AllOf(HasSubstr(":5: warning"), HasSubstr("[script-event-unknown]"))));
}

TEST_F(Mission, CustomScriptsSeeTheGamesMacrosAndServeTheMap) {
  write("script/tdm_custom_scripts.script", "void mine() { sys.wait(LATE); }\nvoid bad() { float f = \"a\" * 2; }\n");
  set_main("mine();");
  for (const With with : {With::game, With::catalog, With::nothing})
    EXPECT_THAT(lint(with), OneWith("tdm_custom_scripts.script:2: error"));
  EXPECT_TRUE(report(With::game, "script-invalid").findings.at(0).is_of_mission);
}

TEST_F(Mission, AScriptThatMayReplaceTheGamesOnlyWarns) {
  write("script/tdm_lights.script", "void f() { g(; }\n");
  EXPECT_THAT(lint(With::nothing), OneWith("tdm_lights.script:1: warning", "[script-invalid]"));
  EXPECT_THAT(lint(), OneWith("tdm_lights.script:1: warning", "[script-unused]"));
}

TEST_F(Mission, ScriptsThatNothingIncludes) {
  write("maps/inn_old.script", "void main() {}\n");
  write("script/spare.script", "void spare() {}\n");
  EXPECT_THAT(lint(With::nothing), ElementsAre(HasSubstr("inn_old.script:1: warning: no map has the name"),
                                               HasSubstr("spare.script:1: warning: no script includes")));
}

TEST_F(Mission, NamesThatTheGameOrAScriptGivesExist) {
  set_main(R"(float i; sys.setSpawnArg("name", "made"); $ledger.setName("copy_" + i);
              $made.hide(); $copy_3.hide(); $player1.hide(); $world.hide(); sys.trigger($null_entity); sys.getEntity("door_" + i);
              sys.getEntity("gone");)");
  EXPECT_THAT(lint(), OneWith("inn.script:5:", "\"gone\""));
}

TEST_F(Mission, ASharedScriptMayNameTheEntitiesOfAnotherMap) {
  edit("script/bells.script", "sys.trigger($drone);", "$gate.hide(); $nowhere.hide();");
  write("maps/yard.map", world_text() + entity_text({{"classname", "func_static"}, {"name", "gate"}}));
  EXPECT_EQ(lint().size(), 2U);
  write("maps/yard.script", "#include \"script/bells.script\"\n");
  EXPECT_THAT(lint(), OneWith("\"nowhere\""));
}

TEST_F(Mission, AssetsInArguments) {
  set_main(R"($ledger.setSkin("gone"); $ledger.setSkin(""); $ledger.setModel("drone"); $ledger.startFx("fx/sparks");
              sys.spawn("no_class");
              $ledger.setKey("snd_open", "no_sound");
              $player1.selectWeapon("ropearrow"); $ledger.setModel("models/part_" + 1); sys.println("#str_0" + 2000);)");
  for (const With with : {With::game, With::catalog})
    EXPECT_THAT(lint(with), ElementsAre(HasSubstr(":3: warning: the skin \"gone\" does not exist"),
                                        HasSubstr(":4: warning: the class \"no_class\""),
                                        HasSubstr(":5: warning: the sound \"no_sound\"")));
}

TEST_F(Mission, KeysThatNameFunctions) {
  edit("maps/inn.map", "\"ring_bells\"", "\"rign_bells\"");
  for (const With with : {With::game, With::catalog, With::nothing})
    EXPECT_THAT(lint(with), OneWith("warning", "did you mean \"ring_bells\"?", "[function-missing]"));
  edit("maps/inn.map", "\"rign_bells\"", "\"stock\"");
  edit("maps/inn.map", "\"worldspawn\"", "\"worldspawn\" \"call2\" \"absent\"");
  EXPECT_THAT(lint(), OneWith("error: no script defines the function \"absent\""));
  EXPECT_THAT(lint(With::nothing), IsEmpty());
}

TEST_F(Mission, ScriptObjectsAndTheirMethods) {
  add_entity({{"classname", "func_static"}, {"name", "a"}, {"scriptobject", "lamp"}, {"frob_action_script", "on"}});
  add_entity({{"classname", "call_method"}, {"name", "b"}, {"target", "a"}, {"call", "on"}});
  EXPECT_THAT(lint(), IsEmpty());
  add_entity({{"classname", "func_static"}, {"name", "c"}, {"scriptobject", "lump"}});
  add_entity({{"classname", "call_method"}, {"name", "d"}, {"target", "a"}, {"call", "off"}});
  add_entity({{"classname", "call_method"}, {"name", "e"}, {"target", "a"}, {"call", "on"}, {"pass_self", "1"}});
  EXPECT_THAT(lint(With::catalog),
              ElementsAre(HasSubstr("error: no script defines the object \"lump\"; did you mean \"lamp\"?"),
                          HasSubstr("error: no script defines the method \"lamp::off\""),
                          HasSubstr("error: the game passes (entity, entity) to \"on\"")));
}

TEST_F(Mission, ParametersAreThoseThatTheGamePasses) {
  write("script/bells.script",
        "void ring_bells(entity e) {}\nvoid none() {}\nvoid all(entity e, boolean a, boolean b, boolean c) {}\n");
  add_entity(
      {{"classname", "func_static"}, {"name", "a"}, {"frob_action_script", "none"}, {"state_change_callback", "all"}});
  add_entity({{"classname", "func_static"},
              {"name", "b"},
              {"frob_action_script", "ring_bells"},
              {"state_change_callback", "ring_bells"}});
  EXPECT_THAT(lint(With::nothing),
              ElementsAre(HasSubstr("error: the game passes nothing to \"ring_bells\", which takes (entity)"),
                          HasSubstr("warning: the game passes (entity, float, float, float)")));
}

TEST_F(Mission, CommentsSuppressFindingsInOtherFiles) {
  set_main(
      "$a.hide(); // d3lint_ignore script-entity-missing\n$b.hide();\n  // d3lint_ignore: image-missing, "
      "script-*\n$c.hide();\n$d.hide(); // d3lint_ignore image-missing");
  EXPECT_THAT(lint(), ElementsAre(HasSubstr("\"b\""), HasSubstr("\"d\"")));
  EXPECT_EQ(report(With::game, "script-entity-missing").suppressed, 2U);
}

}  // namespace
}  // namespace d3map::test
