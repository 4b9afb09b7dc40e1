#include "spawn_cases.hpp"

namespace d3map::test {
namespace {

TEST(SpawningRules, SpawnclassUnknown) {
  constexpr std::string_view rule = "spawnclass-unknown";
  EXPECT_THAT(found(rule, prop("a", {{"spawnclass", "idmover"}})), One("did you mean \"idMover\"?"));
  EXPECT_THAT(found(rule, thing("x", "a") + thing("x", "b"), spawn_game(R"(entityDef x { "spawnclass" "CNone" })")),
              One("\"CNone\" of \"x\""));
  EXPECT_THAT(severities(rule, prop("a", {{"spawnclass", "modGrapplingHook"}}), {}), ElementsAre(Severity::info));
  EXPECT_THAT(found(rule, prop("a", {{"spawnclass", "CFrobDoor"}}), darkmod), IsEmpty());
  EXPECT_THAT(found(rule, prop("a", {{"spawnclass", "rvMonster"}}), {.profile = Profile::quake4}), IsEmpty());
}

TEST(SpawningRules, PortalSkyDuplicate) {
  constexpr std::string_view rule = "portal-sky-duplicate";
  const std::string first = thing("info_portalsky", "a", {{"type", "1"}, {"diff_0_nospawn", "1"}});
  EXPECT_THAT(found(rule, first + thing("info_portalsky", "b", {{"type", "1"}}), darkmod), One("\"a\""));
  const Keys easy_only{{"type", "1"}, {"diff_1_nospawn", "1"}, {"diff_2_nospawn", "1"}};
  EXPECT_THAT(found(rule, first + thing("info_portalsky", "b", easy_only) + thing("info_portalsky", "c"), darkmod),
              IsEmpty());
}

TEST(SpawningRules, FrobboxInverted) {
  const std::string inverted = prop("a", {{"frobbox_mins", "0 0 9"}, {"frobbox_maxs", "8 8 8"}});
  EXPECT_THAT(found("frobbox-inverted", inverted, darkmod), One("lies above"));
  EXPECT_THAT(found("frobbox-inverted", inverted), IsEmpty());
  EXPECT_THAT(found("frobbox-inverted", prop("a", {{"frobbox_mins", "8 8 8"}}), darkmod), IsEmpty());
}

TEST(SpawningRules, AiTooLarge) {
  const LintSetup game = spawn_game(R"(entityDef aas_types { "type0" "aas32" }
    entityDef aas32 { "mins" "-16 -16 0" "maxs" "16 16 68" } entityDef unlisted { "mins" "0 0 0" "maxs" "1 1 1" })");
  const auto guard = [](const char* aas, const char* size) {
    return thing("guard", "a", {{"use_aas", aas}, {"size", size}});
  };
  EXPECT_THAT(found("ai-too-large", guard("aas32", "32 32 69"), game), One("(16 16 69)"));
  EXPECT_THAT(found("ai-too-large", guard("aas32", "32 32 68"), game), IsEmpty());
  EXPECT_THAT(found("ai-too-large", guard("unlisted", "32 32 68"), game), IsEmpty());
}

TEST(SpawningRules, LodDistanceInvalid) {
  constexpr std::string_view rule = "lod-distance-invalid";
  EXPECT_THAT(found(rule, prop("a", {{"lod_1_distance", "500"}, {"lod_2_distance", "200"}}), darkmod), One("200"));
  for (const Keys& keys : {Keys{{"lod_1_distance", "500"}, {"lod_2_distance", "0"}},
                           Keys{{"lod_1_distance", "500"}, {"lod_2_distance", "200"}, {"no_lod", "1"}},
                           Keys{{"lod_1_distance", "500"}, {"lod_2_distance", "400"}, {"hide_distance", "300"}}})
    EXPECT_THAT(found(rule, prop("a", keys), darkmod), IsEmpty());
}

TEST(SpawningRules, DifficultyInvalid) {
  constexpr std::string_view rule = "difficulty-invalid";
  const auto world = [](const char* value) {
    return "Version 2\n" + entity_text({{"classname", "worldspawn"}, {"difficulty", value}});
  };
  EXPECT_THAT(findings_of(rule, world("3"), darkmod), One("not 0, 1 or 2"));
  EXPECT_THAT(findings_of(rule, world("2"), darkmod), IsEmpty());
  EXPECT_THAT(found(rule, prop("a", {{"diff_3_nospawn", "1"}, {"diff_2_nospawn", "1"}, {"diff_x", "1"}}), darkmod),
              One("diff_3_nospawn"));
  const auto settings = [&](const Keys& keys) {
    return found(rule, thing("atdm:difficulty_settings", "a", keys), spawn_game());
  };
  EXPECT_THAT(settings({{"diff_0_class_0", "guard"}, {"diff_0_change_0", "health"}, {"diff_0_arg_0", "+1"}}),
              IsEmpty());
  EXPECT_THAT(settings({{"diff_0_class_0", "gaurd"}, {"diff_0_change_0", "health"}}), One("does not exist"));
  EXPECT_THAT(settings({{"diff_0_change_0", "health"}}), One("diff_0_class_0"));
  EXPECT_THAT(settings({{"diff_0_change_a", "health"}}), One("number"));
}

TEST(AttachmentRules, ClassMissing) {
  constexpr std::string_view rule = "attachment-class-missing";
  const LintSetup game = spawn_game(R"(entityDef torch { "spawnclass" "idEntity" "def_attach" "flam" }
                                       entityDef loop { "spawnclass" "idEntity" "def_attach" "loop" })");
  EXPECT_THAT(found(rule, prop("a", {{"def_attach2", "flam"}}), game), One("did you mean \"flame\"?"));
  EXPECT_THAT(found(rule, prop("a", {{"def_attach", "torch"}}), game), One("which \"torch\" carries"));
  EXPECT_THAT(found(rule, prop("a", {{"def_attach", "base_only"}}), game), One("no spawnclass"));
  EXPECT_THAT(found(rule, prop("a", {{"def_attach", ""}}), darkmod), One("names no class"));
  EXPECT_THAT(found(rule,
                    thing("torch", "a", {{"def_attach", "-"}}) + thing("loop", "b") +
                        prop("c", {{"def_attach", "torch"}, {"name_attach", "t"}, {"set def_attach on t", "flame"}}),
                    game),
              IsEmpty());
  const LintSetup doom3 = spawn_game({}, Profile::doom3);
  EXPECT_THAT(found(rule, prop("a", {{"def_attach", "gone"}}) + thing("guard", "b", {{"def_attach", "-"}}), doom3),
              One("\"-\""));
  EXPECT_THROW(found(rule, prop("a", {{"def_attach", "stock"}}), darkmod), std::exception);
}

TEST(AttachmentRules, KeyInvalid) {
  const auto with = [](const char* key) {
    return found("attachment-key-invalid", prop("a", {{"def_attach", "flame"}, {"name_attach", "flame"}, {key, "1"}}),
                 spawn_game());
  };
  EXPECT_THAT(with("set _color"), One("does not end in"));
  EXPECT_THAT(with("set _color on flaem"), One("did you mean \"flame\"?"));
  EXPECT_THAT(with("set _color on flame"), IsEmpty());
  EXPECT_THAT(with("set _color on scripted"), IsEmpty());
}

TEST(AttachmentRules, JointMissing) {
  const auto guard = [](Keys keys, Profile profile = Profile::darkmod) {
    keys.emplace_back("model", "body");
    return found("attachment-joint-missing", thing("guard", "a", keys),
                 spawn_game(R"(entityDef gun { "spawnclass" "idEntity" "joint" "Hand" }
                               entityDef hat { "spawnclass" "idEntity" "joint" "head" })",
                            profile));
  };
  EXPECT_THAT(guard({{"def_head", "x"}, {"head_joint", "hnad"}}), One("did you mean \"hand\"?"));
  EXPECT_THAT(guard({{"attach_pos_name_1", "belt"}, {"attach_pos_joint_1", "hips"}}), One("the position \"belt\""));
  EXPECT_THAT(guard({{"def_attach", "hat"}}, Profile::doom3), One("\"head\" for the attachment \"hat\""));
  EXPECT_THAT(guard({{"def_attach", "flame"}, {"pos_attach", "nowhere"}}), One("no joint is named"));
  EXPECT_THAT(guard({{"def_attach", "gun"},
                     {"def_attach1", "hat"},
                     {"pos_attach1", "belt"},
                     {"attach_pos_name_1", "belt"},
                     {"attach_pos_joint_1", "origin"},
                     {"head_joint", "unused"}}),
              IsEmpty());
}

TEST(AttachmentRules, ActorClassMissing) {
  EXPECT_THAT(found("actor-class-missing", thing("guard", "a", {{"def_vocal_set", "gone"}, {"def_head", "base_only"}}),
                    spawn_game()),
              One("def_vocal_set"));
  EXPECT_THAT(found("actor-class-missing", prop("a", {{"def_head", "gone"}}), spawn_game()), IsEmpty());
}

TEST(MoverRules, PendulumAndTeams) {
  EXPECT_THAT(found("pendulum-*", thing("func_pendulum", "a", {{"freq", "0"}}) + thing("func_pendulum", "b")),
              One("above 0"));
  const std::string plats =
      thing("func_plat", "a", {{"team", "x"}}) + thing("func_plat", "b", {{"team", "X"}}) + prop("c", {{"team", "x"}});
  EXPECT_THAT(found("mover-team-unsupported", plats, darkmod), One("\"a\""));
  EXPECT_THAT(found("mover-team-unsupported", plats), IsEmpty());
}

TEST(MoverRules, DoorsAndLocks) {
  const auto door = [](std::string_view rule, const Keys& keys) {
    return found(rule, thing("door", "a", keys), spawn_game());
  };
  EXPECT_THAT(door("mover-motionless", {{"rotate", "0 360 0"}}), One("will not move"));
  EXPECT_THAT(door("mover-motionless", {}), IsEmpty());
  EXPECT_THAT(door("mover-motionless", {{"rotate", "0 0 0"}, {"translate", "0 0 1"}}), IsEmpty());
  EXPECT_THAT(door("mover-no-clipmodel", {{"noclipmodel", "1"}}), One("cube"));
  EXPECT_THAT(door("mover-no-clipmodel", {{"noclipmodel", "1"}, {"solid", "0"}}), IsEmpty());
  EXPECT_THAT(door("lock-pins-invalid", {{"lock_pins", "3 4"}}), One("digits"));
  EXPECT_THAT(door("lock-pins-invalid", {{"lock_pins", "034"}}), IsEmpty());
  EXPECT_THAT(found("can-unlock-not-door",
                    thing("guard", "a", {{"can_unlock1", "gate"}, {"can_unlock2", "frame"}}) + thing("door", "gate") +
                        prop("frame"),
                    spawn_game()),
              One("\"frame\""));
}

TEST(MoverRules, ElevatorInvalid) {
  const auto lift = [](const char* second_floor, const char* button) {
    return found("elevator-invalid",
                 thing("atdm:mover_elevator", "lift", {{"target0", "f1"}, {"target1", "f2"}}) +
                     thing("atdm:mover_multistate_position", "f1", {{"position", "cellar"}}) +
                     thing("atdm:mover_multistate_position", "f2", {{"position", second_floor}}) +
                     thing("atdm:mover_elevator_button", "b", {{"target", "lift"}, {"position", button}}),
                 darkmod);
  };
  EXPECT_THAT(lift("attic", "attic"), IsEmpty());
  EXPECT_THAT(lift("attic", "Attic"), One("did you mean \"attic\"?"));
  EXPECT_THAT(lift("cellar", "cellar"), One("already"));
  EXPECT_THAT(lift("", "cellar"), One("has no \"position\""));
  EXPECT_THAT(found("elevator-invalid", thing("b", "b"),
                    spawn_game(R"(entityDef b { "spawnclass" "CMultiStateMoverButton" })")),
              One("neither"));
}

TEST(ReleaseRules, FindLeftovers) {
  const Keys carried{{"inv_map_start", "1"}};
  const std::string items = thing("atdm:key_fancy01", "a", carried) + thing("atdm:weapon_blackjack", "b", carried) +
                            thing("atdm:monkey", "c", carried) + thing("atdm:key_fancy01", "d");
  EXPECT_THAT(found("release-*", items, darkmod), One("starts with this key"));
  EXPECT_THAT(found("release-*", prop("a", {{"command", "noclip"}}) + prop("b", {{"command", "map godless"}})),
              One("cheat"));
  EXPECT_THAT(found("release-*", prop("myTestTrigger2") + prop("temple_door") + prop("contest") +
                                     prop("test_tube_1", {{"model", "models/test_tube.lwo"}})),
              One("myTestTrigger2"));
  EXPECT_THAT(found("release-*", prop("a", {{"call", "debug_skip"}})), One("debug_skip"));
}

}  // namespace
}  // namespace d3map::test
