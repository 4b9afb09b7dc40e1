#include "rule_cases.hpp"

namespace d3map::test {
namespace {

TEST(LinkRules, TargetMissing) {
  EXPECT_THAT(found("target-missing", prop("a", {{"target7", "gatte"}}) + prop("gate")), One("did you mean \"gate\"?"));
  EXPECT_THAT(found("target-missing", prop("a", {{"target", "lamp_1"}}) + prop("lamp_2")),
              ElementsAre(testing::EndsWith("no such entity")));
  for (const char* value :
       {"", "-", "later", "LATER", "player1", "player2_weapon", "later_head", "idLight_light_12", "torch"})
    EXPECT_THAT(
        found("target-missing", prop("a", {{"target", value}}) + prop("later", {{"set name on flame", "torch"}})),
        IsEmpty())
        << value;
  EXPECT_THAT(found("target-missing", prop("a", {{"targetsOnly", "1"}, {"light_target", "1 2 3"}, {"team", "x"}})),
              IsEmpty());
  EXPECT_THAT(found("target-missing", prop("a", {{"target", "gone"}, {"Target", ""}})), IsEmpty());
  EXPECT_THAT(
      found("target-missing", prop("a", {{"target", "made"}}), {.beside = {{"test.script", "e.setName(\"made\");"}}}),
      IsEmpty());
}

TEST(LinkRules, BindMissing) {
  EXPECT_THAT(found("bind-missing", prop("a", {{"bind", "gone"}})), One("\"gone\""));
  EXPECT_THAT(found("bind-missing", prop("a", {{"bind", "worldspawn"}}), darkmod), One("worldspawn"));
  EXPECT_THAT(found("bind-missing",
                    prop("a", {{"bind", "worldspawn"}}) + prop("b", {{"bind", "world"}, {"bindToJoint", "hips"}})),
              IsEmpty());
}

TEST(LinkRules, ReferenceMissing) {
  constexpr std::string_view rule = "reference-missing";
  EXPECT_THAT(found(rule, prop("a", {{"cameraTarget", "gone"}, {"frob_peer", "other game"}})), One("cameraTarget"));
  EXPECT_THAT(found(rule, prop("a", {{"used_by1", "gone"}, {"used_by_inv_name", "Key"}, {"focus", "x"}}), darkmod),
              One("used_by1"));
  EXPECT_THAT(found(rule, prop("a", {{"add_link", "self to gone"}, {"add_link1", "a:attached:x to a"}}), darkmod),
              One("\"gone\""));
  const LintSetup game = with_defs(R"(entityDef item { "spawnclass" "idItem" })");
  EXPECT_THAT(found(rule, thing("item", "a", {{"owner", "b"}}) + prop("b"), game), One("after this item"));
  EXPECT_THAT(found(rule, prop("b", {{"owner", "me"}}) + thing("item", "a", {{"owner", "b"}}), game), IsEmpty());
}

TEST(LinkRules, CaseMismatch) {
  EXPECT_THAT(found("link-case-mismatch", prop("gate") + prop("a", {{"bind", "Gate"}})), One("spelt \"gate\""));
  EXPECT_THAT(found("link-case-mismatch", prop("gate") + prop("Gate") + prop("a", {{"bind", "Gate"}})), IsEmpty());
}

TEST(LinkRules, Loops) {
  EXPECT_THAT(found("target-self", prop("a", {{"targetname", "a"}})), One("itself"));
  EXPECT_THAT(found("target-self", prop("a", {{"target", "b"}}) + prop("b", {{"target", "a"}})), IsEmpty());
  EXPECT_THAT(found("bind-self", prop("a", {{"bind", "a"}}) + prop("b", {{"bind", "a"}})), One("itself"));
  EXPECT_THAT(findings_of("bind-self", thing("worldspawn", "", {{"bind", "a"}}) + prop("a")), One("world"));
  const std::string tail = prop("tail", {{"bind", "a"}}) + prop("a", {{"bind", "b"}});
  EXPECT_THAT(found("bind-cycle", tail + prop("b", {{"bind", "a"}})), One("\"a\" to \"b\" to \"a\""));
  EXPECT_THAT(found("bind-cycle", tail + prop("b") + prop("c", {{"bind", "a"}})), IsEmpty());
}

TEST(LinkRules, ALongCycleIsOneFinding) {
  constexpr int length = 20000;
  std::string chain;
  for (int i = 0; i < length; ++i) chain += prop(std::to_string(i), {{"bind", std::to_string((i + 1) % length)}});
  EXPECT_THAT(found("bind-cycle", chain), One("and on"));
}

TEST(LinkRules, TargetsOfTheWrongKind) {
  for (const auto& [rule, kind] :
       {std::pair{"beam-target-invalid", "func_beam"}, {"path-target-not-path", "path_corner"}}) {
    const std::string others = prop("b") + thing(kind, "end") + thing("unknown", "u");
    EXPECT_THAT(found(rule, thing(kind, "a", {{"target", "b"}}) + others), One("is not a"));
    for (const char* second : {"end", "u"})
      EXPECT_THAT(found(rule, thing(kind, "a", {{"target", "b"}, {"target1", second}}) + others), IsEmpty());
  }
}

std::vector<std::string> in_objectives(std::string_view rule, const Keys& keys) {
  return found(rule, thing("atdm:target_addobjectives", "goals", keys) + prop("gem"), darkmod);
}

TEST(ObjectiveRules, EntityMissing) {
  constexpr std::string_view rule = "objective-entity-missing";
  EXPECT_THAT(in_objectives(rule, {{"obj1_1_spec1", "name"}, {"obj1_1_spec_val1", "Gem"}}),
              One("did you mean \"gem\"?"));
  EXPECT_THAT(in_objectives(rule, {{"obj1_1_type", "distance"}, {"obj1_1_args", "player1 gone 50"}}), One("\"gone\""));
  EXPECT_THAT(in_objectives(rule, {{"obj1_1_type", "info_location"}, {"obj1_1_spec_val2", "gone"}}), One("\"gone\""));
  EXPECT_THAT(in_objectives(rule, {{"obj1_target_failed", "gone"}}), One("\"gone\""));
  EXPECT_THAT(
      in_objectives(rule, {{"obj1_1_spec1", "group"}, {"obj1_1_spec_val1", "loot"}, {"obj1_target_failed", "gem"}}),
      IsEmpty());
}

TEST(ObjectiveRules, Malformed) {
  constexpr std::string_view rule = "objective-malformed";
  EXPECT_THAT(in_objectives(rule, {{"obj1_1_type", "ko"}, {"obj3_1_type", "ko"}}), One("no objective 2"));
  EXPECT_THAT(in_objectives(rule, {{"obj1_2_type", "ko"}}), One("no component 1"));
  EXPECT_THAT(in_objectives(rule, {{"obj1_desc", "x"}}), One("no components"));
  EXPECT_THAT(in_objectives(rule, {{"obj1_1_type", "kil"}}), One("did you mean \"kill\"?"));
  EXPECT_THAT(in_objectives(rule, {{"obj1_1_type", "ko"}, {"obj1_1_spec2", "whom"}}), One("specifier"));
  EXPECT_THAT(in_objectives(rule, {{"obj1_1_type", "ko"}, {"obj1_1_spec1", "overall"}, {"obj_id3", "3"}}), IsEmpty());
}

}  // namespace
}  // namespace d3map::test
