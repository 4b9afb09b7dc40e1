#include "game/objective_logic.hpp"
#include "spawn_cases.hpp"

namespace d3map::test {
namespace {

/// Later keys replace earlier ones.
Keys joined(Keys keys, const Keys& more) {
  keys.insert(keys.end(), more.begin(), more.end());
  return keys;
}

std::string talk(const Keys& more = {}) {
  return thing("atdm:conversation_info", "talk",
               joined({{"conv_1_name", "hello"},
                       {"conv_1_actor_1", "bob"},
                       {"conv_1_cmd_1_type", "Talk"},
                       {"conv_1_cmd_1_actor", "1"},
                       {"conv_1_cmd_1_arg_1", "bark"}},
                      more)) +
         thing("guard", "bob") + prop("statue");
}

TEST(ConversationRules, Invalid) {
  const auto with = [](const Keys& more) { return found("conversation-invalid", talk(more), spawn_game()); };
  EXPECT_THAT(with({}), IsEmpty());
  EXPECT_THAT(with({{"conv_1_name", ""}}), One("no name"));
  EXPECT_THAT(with({{"conv_1_talk_distance", "0"}}), One("talk distance"));
  EXPECT_THAT(with({{"conv_1_actor_2", "statue"}}), One("not an AI"));
  EXPECT_THAT(with({{"conv_1_cmd_1_type", "talk"}}), One("did you mean \"Talk\"?"));
  EXPECT_THAT(with({{"conv_1_actor_2", "bob"}, {"conv_1_cmd_1_actor", "2"}}), One("from 1 to 1"));
  EXPECT_THAT(with({{"conv_1_cmd_1_type", "LookAtActor"}, {"conv_1_cmd_1_arg_1", "3"}}), One("the actor \"3\""));
  EXPECT_THAT(with({{"conv_1_cmd_1_arg_1", ""}}), One("no argument"));
  EXPECT_THAT(with({{"conv_1_cmd_3_type", "StopMove"}, {"conv_1_cmd_3_actor", "1"}}), One("no command 2"));
  EXPECT_THAT(with({{"conv_3_name", "hello"}}), ElementsAre(HasSubstr("no conversation 2"), HasSubstr("no actors"),
                                                            HasSubstr("no commands"), HasSubstr("an earlier")));
}

TEST(ConversationRules, Missing) {
  const auto starting = [](const char* name) {
    return found("conversation-missing",
                 talk() + thing("atdm:target_startconversation", "go", {{"conversation", name}}), darkmod);
  };
  EXPECT_THAT(starting("hello"), IsEmpty());
  EXPECT_THAT(starting("Hello"), One("did you mean \"hello\"?"));
}

TEST(StimRules, CountOnFromThoseOfTheClass) {
  const auto with = [](const Keys& keys) {
    return found(
        "stim-response-invalid", thing("torch", "a", keys),
        spawn_game(R"(entityDef torch { "sr_class_1" "S" "sr_type_1" "STIM_FIRE" } entityDef effect_trigger { })"));
  };
  const Keys second{{"sr_class_2", "R"}, {"sr_type_2", "1000"}, {"sr_effect_2_1", "effect_trigger"}};
  EXPECT_THAT(with(second), IsEmpty());
  EXPECT_THAT(with({{"sr_class_1", ""}}), IsEmpty());
  EXPECT_THAT(with({{"sr_class_3", "S"}, {"sr_type_3", "2"}}), One("no \"sr_class_2\""));
  EXPECT_THAT(with({{"sr_class_2", "S"}}), One("no \"sr_type_2\""));
  EXPECT_THAT(with(joined(second, {{"sr_class_2", "r"}})), One("neither S nor R"));
  EXPECT_THAT(with(joined(second, {{"sr_type_2", "stim_frob"}})), One("did you mean \"STIM_FROB\"?"));
  EXPECT_THAT(with(joined(second, {{"sr_effect_2_3", "effect_script"}})), One("no \"sr_effect_2_2\""));
  EXPECT_THAT(with(joined(second, {{"sr_effect_2_1", "effect_triger"}})), One("no effect"));
}

TEST(ObjectiveLogic, IsRefusedWhereTheGameRefusesIt) {
  for (const char* good : {"", "1", "1 and(2 OR NOT 3)", "((1))", "NOT NOT 1", "1 NOT", "1 // why"})
    EXPECT_EQ(game::read_logic(good).fault, "") << good;
  for (const char* bad : {"1 && 2", "1 AND", "AND 1", "1 2", "1,2", "(1", "1)", "()", "(1 OR)", "1 NOT 2", "NOT1", "-1",
                          "1 AND OR 2", "1 NOT AND 2", "(1) (2)"})
    EXPECT_NE(game::read_logic(bad).fault, "") << bad;
}

std::string objectives(const Keys& more) {
  return thing("atdm:target_addobjectives", "goals",
               joined({{"obj1_1_type", "custom"}, {"obj1_2_type", "custom"}}, more));
}

TEST(ObjectiveRules, LogicInvalid) {
  constexpr std::string_view rule = "objective-logic-invalid";
  const auto with = [](const char* logic) { return objectives({{"obj1_logic_success", logic}}); };
  EXPECT_THAT(severities(rule, with("1 AND"), darkmod), ElementsAre(Severity::error));
  EXPECT_THAT(severities(rule, with("1 AND 3"), darkmod), ElementsAre(Severity::warning));
  EXPECT_THAT(found(rule, with("1 AND 2 OR 1"), darkmod), One("OR before AND"));
  EXPECT_THAT(found(rule, with("NOT (1 OR 2)"), darkmod), One("ignores the NOT"));
  EXPECT_THAT(found(rule, with("(1 AND 2) OR NOT 1"), darkmod), IsEmpty());
  EXPECT_THAT(found(rule, objectives({{"mission_logic_success_diff_1", "1 OR 2"}}), darkmod), One("2 is never true"));
}

TEST(ObjectiveRules, NumberInvalid) {
  constexpr std::string_view rule = "objective-number-invalid";
  const auto setter = [](const char* id) { return thing("atdm:target_setobjective_state", "set", {{"obj_id1", id}}); };
  const auto component = [](const char* id) {
    return thing("atdm:target_setobjective_component_state", "c", {{"comp_id1", id}});
  };
  EXPECT_THAT(found(rule, objectives({{"obj1_difficulty", "0 2"}}) + setter("1") + component("1,2"), darkmod),
              IsEmpty());
  EXPECT_THAT(found(rule, objectives({}) + setter("2"), darkmod), One("\"2\""));
  EXPECT_THAT(found(rule, setter("2"), {.profile = Profile::darkmod, .path = "piece.pfb"}), IsEmpty());
  EXPECT_THAT(found(rule, objectives({}) + component("1 2"), darkmod), One("as in"));
  EXPECT_THAT(found(rule, objectives({}) + component("1,3"), darkmod), One("no component 3"));
  EXPECT_THAT(found(rule, objectives({{"obj1_enabling_objs", "4"}}), darkmod), One("\"4\""));
  EXPECT_THAT(found(rule, objectives({{"obj1_difficulty", "1 3"}}), darkmod), One("\"3\""));
}

TEST(ObjectiveRules, LootGoalUnreachable) {
  const LintSetup game =
      spawn_game(R"(entityDef purse { "spawnclass" "idEntity" "inv_loot_type" "2" "inv_loot_value" "25" })");
  const std::string loot =
      thing("purse", "a", {{"diff_2_nospawn", "1"}}) +
      thing("guard", "b", {{"def_attach", "purse"}, {"name_attach", "p"}, {"set inv_loot_value on p", "75"}}) +
      prop("c", {{"inv_loot_type", "1"}, {"inv_loot_value", "10"}});
  const auto goal = [&](const char* amount, const Keys& more = {}, const std::string& others = {}) {
    return found(
        "loot-goal-unreachable",
        objectives(joined({{"obj1_1_type", "item"}, {"obj1_1_spec1", "overall"}, {"obj1_1_args", amount}}, more)) +
            loot + others,
        game);
  };
  EXPECT_THAT(goal("85"), IsEmpty());
  EXPECT_THAT(goal("110"), ElementsAre(testing::EndsWith("only 85 on difficulty 2")));
  EXPECT_THAT(goal("110", {{"obj1_difficulty", "0 1"}}), IsEmpty());
  EXPECT_THAT(goal("999", {{"obj1_1_not", "1"}}), IsEmpty());
  EXPECT_THAT(goal("11", {{"obj1_1_spec1", "group"}, {"obj1_1_spec_val1", "loot_jewels"}}), One("11 in jewels"));
  EXPECT_THROW(goal("999", {}, prop("vase", {{"def_flinder", "purse"}})), std::exception);
}

TEST(LinkRules, KnowTheLinksOfGameplayKeys) {
  const auto missing = [](const std::string& classname, const Keys& keys) {
    return found("reference-missing", thing(classname, "a", keys),
                 spawn_game(R"(entityDef effect_move { "editor_argType1" "v" "editor_argType2" "e" })"));
  };
  for (const auto& [classname, keys] : std::vector<std::pair<std::string, Keys>>{
           {"x", {{"conv_1_cmd_2_type", "WalkToEntity"}, {"conv_1_cmd_2_arg_1", "gone"}}},
           {"x", {{"sr_effect_1_1", "effect_remove"}, {"sr_effect_1_1_arg1", "gone"}}},
           {"x", {{"sr_effect_1_1", "effect_move"}, {"sr_effect_1_1_arg1", "1 2 3"}, {"sr_effect_1_1_arg2", "gone"}}},
           {"x", {{"relight_position1", "gone"}}},
           {"x", {{"set target0 on flame", "gone"}}},
           {"x", {{"add_link", "gone:attached:flame to :attached:wick"}}},
           {"atdm:target_changetarget", {{"add", "gone"}}},
           {"atdm:target_itemremove", {{"unique_item", "gone"}}},
           {"crate", {{"owner", "gone"}}},
           {"func_plat", {{"buddy2", "gone"}}}})
    EXPECT_THAT(missing(classname, keys), One("\"gone\"")) << keys.back().first;
  EXPECT_THAT(missing("guard", {{"conv_1_cmd_1_type", "Talk"},
                                {"conv_1_cmd_1_arg_1", "x"},
                                {"sr_effect_1_1", "effect_trigger"},
                                {"sr_effect_1_1_arg1", "_SELF"},
                                {"add", "x"},
                                {"enemy", "x"},
                                {"owner", "x"},
                                {"trigger_on_close", "1"},
                                {"used_action_script_Keys", "f"},
                                {"set name on flame", "x"}}),
              IsEmpty());
  EXPECT_THAT(found("target-self", prop("a", {{"relight_position", "a"}, {"set target on flame", "a"}}), darkmod),
              One("relight_position"));
}

}  // namespace
}  // namespace d3map::test
