#include "base/encoding.hpp"
#include "mission/mission.hpp"

namespace d3map::test {
namespace {

TEST_F(Mission, WhatIsDeletedIsMissedWhereItIsNamed) {
  for (const char* path :
       {"dds/textures/inn/cover_d.dds", "sound/inn/drone.ogg", "guis/page.gui", "strings/fm/english.lang"})
    remove(path);
  for (const With with : {With::game, With::catalog})
    EXPECT_THAT(lint(with), ElementsAre(HasSubstr("the string \"#str_20001\" does not exist"),
                                        HasSubstr("materials/inn.mtr:4: warning: the image \"textures/inn/cover_d\" of "
                                                  "the material \"textures/inn/cover\""),
                                        HasSubstr("sound/inn.sndshd:3: warning: the sample"),
                                        HasSubstr("xdata/inn.xd:3: warning: the GUI \"guis/page.gui\"")));
  EXPECT_EQ(lint(With::old_catalog).size(), 2U);
  EXPECT_THAT(lint(With::nothing), IsEmpty());
}

TEST_F(Mission, TheGamesOwnAreFoundInItsCatalog) {
  add_entity({{"classname", "func_static"},
              {"name", "a"},
              {"gui", "GUIS\\stock.gui"},
              {"fx", "fx/sparks.fx"},
              {"xdata_contents", "readables/stock"},
              {"inv_name", "#str_02000"}});
  EXPECT_THAT(lint(With::catalog), IsEmpty());
  add_entity({{"classname", "func_static"},
              {"name", "b"},
              {"fx_break", "fx/spark"},
              {"xdata_contents", "gone"},
              {"ragdoll", "gone"}});
  EXPECT_THAT(lint(With::catalog), ElementsAre(HasSubstr("did you mean \"fx/sparks\"? [fx-missing]"),
                                               HasSubstr("[xdata-missing]"), HasSubstr("[declaration-missing]")));
}

TEST_F(Mission, OnlyWhatIsReachedIsChecked) {
  write("materials/spare.mtr", "textures/spare { diffusemap textures/gone }");
  write("fx/inn.fx", "fx fx/flash { { light \"textures/spare\", 1, 1, 1, 50 } { sound \"gone\" } }");
  EXPECT_THAT(lint(), IsEmpty());
  set_main("$ledger.startFx(\"fx/flash\");");
  EXPECT_THAT(lint(), ElementsAre(HasSubstr("[sound-missing]"), HasSubstr("[image-missing]")));
}

TEST_F(Mission, GuisNameMaterialsSoundsStringsAndFunctions) {
  write("guis/page.gui", R"(#include "guis/gone.guicode"
      windowDef Desktop { text "#str_9" background "gui::picture" background PAPER
        onAction { set "cmd" "play 2 no_sound; runScript no_function"; set "Desktop::background" "no_image"; }
      #if NEWER
        background "later"
      #endif
      })");
  EXPECT_THAT(lint(),
              ElementsAre(HasSubstr("[gui-missing]"), HasSubstr("[string-missing]"), HasSubstr("[sound-missing]"),
                          HasSubstr("[function-missing]"), HasSubstr("[material-missing]")));
}

TEST_F(Mission, SubtitlesAndTheBriefingBelongToNoMap) {
  write("subtitles/inn.subs",
        "subtitles fm_root {\nverbosity story\nsrt \"sound/inn/drone.ogg\" \"subtitles/gone.srt\"\n}");
  write("xdata/briefing.xd", "maps/inn/mission_briefing {\n\"num_pages\" \"1\"\n}");
  EXPECT_THAT(lint(), ElementsAre(HasSubstr("inn.subs:3: warning: the file"),
                                  AllOf(HasSubstr("briefing.xd:2"), HasSubstr("has no colon"))));
  for (const Finding& finding : report(With::game, "file-missing asset-broken").findings)
    EXPECT_TRUE(finding.is_of_mission);
}

TEST_F(Mission, NearMissesOfItsOwnNamesNeedNoGame) {
  edit("maps/inn.map", "readables/ledger", "readables/legder");
  edit("materials/inn.mtr", "cover_d", "cove_d");
  EXPECT_THAT(lint(With::nothing), ElementsAre(HasSubstr("did you mean \"readables/ledger\"? [asset-typo]"),
                                               HasSubstr("did you mean \"textures/inn/cover_d\"?")));
  EXPECT_THAT(lint(With::game, "asset-typo"), IsEmpty());
}

TEST_F(Mission, MembersOfAFamilyAreNoNearMisses) {
  write("skins/inn.skin",
        "skin crate_02 { } skin plank { } skin door_l { } skin dark_wall { } skin stonea { } skin unlocked { }");
  edit("materials/inn.mtr", "cover_d", "cover_n");
  int number = 0;
  for (const char* skin : {"crate_01", "planks", "door_r", "dark_hall", "stoneb", "locked"})
    add_entity({{"classname", "func_static"}, {"name", std::to_string(++number)}, {"skin", skin}});
  EXPECT_THAT(lint(With::nothing), IsEmpty());
}

TEST_F(Mission, WordsInStages) {
  const auto with_words = [&](const std::string& words) {
    write("materials/inn.mtr",
          "table glow { { 0, 1 } }\ntextures/inn/cover { { map textures/inn/cover_d\n" + words + "\n} }");
    return lint();
  };
  EXPECT_THAT(with_words("if (parm11 > 0) rgb glow[time * 0.5f] / 2 texGen wobbleSky .1 .2 1e-3 blend gl_one, "
                         "gl_one\nprogram a.vfp\nfragmentMap 0 nearest _currentRender"),
              IsEmpty());
  EXPECT_THAT(with_words("vertexColour"), OneWith("inn.mtr:3", "did you mean \"vertexColor\"?", "[asset-broken]"));
  EXPECT_THAT(with_words("blend difusemap"), OneWith("is not a blend mode"));
  EXPECT_THAT(with_words("rgb flicker[time]"), OneWith("the table \"flicker\""));
  EXPECT_THAT(with_words("raytraced 2"), OneWith("[keyword-unknown]"));
}

TEST_F(Mission, ACubeMapIsSixImagesWithOrWithoutAnExtension) {
  for (const std::string side : {"forward", "back", "left", "right", "up"}) write("env/sky_" + side + ".tga", "x");
  for (const std::string name : {"env/sky", "env/sky.tga"}) {
    write("materials/inn.mtr", "textures/inn/cover { { cameraCubeMap " + name + " } }");
    EXPECT_THAT(lint(), OneWith("the image \"env/sky_down\""));
  }
}

TEST_F(Mission, WordsInSoundShaders) {
  edit("sound/inn.sndshd", "looping", "no_efx editor_displayFolder a b\nloopping");
  EXPECT_THAT(lint(With::nothing), OneWith("inn.sndshd:3", "did you mean \"looping\"?"));
  edit("sound/inn.sndshd", "loopping", "onDemand");
  EXPECT_THAT(lint(With::nothing), OneWith("\"onDemand\"", "[asset-broken]"));
  edit("sound/inn.sndshd", "onDemand", "binaural");
  EXPECT_THAT(lint(With::nothing), OneWith("[keyword-unknown]"));
}

TEST_F(Mission, DeclarationsThatAreIgnored) {
  write("skins/a.skin", "skin worn { a b }\nskin old { a b }");
  write("skins/b.skin", "skin Worn { a c }\nskin old { a  b } // again");
  write("def/zz.def", R"(entityDef light { "spawnclass" "idLight" })");
  EXPECT_THAT(
      lint(),
      ElementsAre(
          HasSubstr(
              "b.skin:1: warning: the skin \"worn\" is ignored, since the game first reads that in skins/a.skin:1"),
          HasSubstr("b.skin:2: info")));
  profile = Profile::doom3;
  EXPECT_THAT(lint(With::game, "declaration-duplicate").at(0),
              HasSubstr("zz.def:1: warning: the class \"light\" is ignored"));
}

TEST_F(Mission, Reverbs) {
  write("efxs/inn.efx",
        "Version 2\neaxreverb \"celar\" { preset CASTLE_SMALROOM }\neaxreverb \"default\" { gain 0.5 reflections_pan 0 "
        "-1 0\neaxreverb \"3\" { loudness 1\n}\n");
  write("efxs/old.efx", "Version 2\n");
  EXPECT_THAT(
      lint(With::nothing),
      ElementsAre(HasSubstr("did you mean \"cellar\"?"), HasSubstr("did you mean \"CASTLE_SMALLROOM\"?"),
                  HasSubstr(":3: warning: the reverb \"default\" has no closing }"),
                  HasSubstr(":4: warning: \"loudness\" is not a setting"), HasSubstr("old.efx:1: warning: no map")));
  profile = Profile::doom3;
  EXPECT_THAT(lint(With::nothing, "reverb-invalid"), OneWith("error: the file must start with Version 1"));
  write("efxs/inn.efx",
        "Version 1\nreverb \"cellar\" {\n\"room\" -800\n\"reverb\" 3\n\"reverb pan\" 0 0 0\n\"flags\" 0x20\n}\n");
  EXPECT_THAT(lint(With::nothing, "reverb-invalid"), IsEmpty());
}

TEST_F(Mission, Ambients) {
  add_entity({{"classname", "info_location"}, {"name", "a"}, {"ambient", "snd_silence"}});
  add_entity({{"classname", "info_location"}, {"name", "b"}, {"ambient", "snd_celalr"}});
  add_entity({{"classname", "info_location"}, {"name", "c"}, {"ambient", "snd_roof"}});
  EXPECT_THAT(lint(), ElementsAre(HasSubstr("did you mean \"snd_cellar\"?"), HasSubstr("no key \"snd_roof\"")));
  EXPECT_THAT(lint(With::nothing), OneWith("snd_celalr"));
}

TEST_F(Mission, TheStartingMap) {
  const std::pair<const char*, const char*> cases[] = {
      {"imn", "error: there is no map \"maps/imn.map\"; did you mean \"inn\"?"},
      {"maps/inn", "error: there is no map"},
      {"inn.map", "warning: write"},
      {"\xEF\xBB\xBFinn", "byte order mark"},
      {"inn\nyard", "only one line"},
      {" \n", "empty"}};
  for (const auto& [text, message] : cases) {
    write("startingmap.txt", text);
    EXPECT_THAT(lint(With::nothing), OneWith(message));
  }
  remove("startingmap.txt");
  EXPECT_THAT(lint(With::nothing), OneWith("darkmod.txt:1: warning: there is no startingmap.txt"));
}

TEST_F(Mission, ASequenceTakesItsPlace) {
  write("startingmap.txt", "gone");
  write("tdm_mapsequence.txt", "// Two nights\r\nMission 1: inn\r\nMission 2: \"INN\" // again\r\n");
  EXPECT_THAT(lint(With::nothing), IsEmpty());
  write("tdm_mapsequence.txt", "Mission 1: inn\nMission 3: yard\nMission 4: inn-2\n");
  EXPECT_THAT(lint(With::nothing), ElementsAre(HasSubstr("no mission 2"), HasSubstr(":2: error: there is no map"),
                                               HasSubstr(":3: error: the game reads only \"inn\"")));
}

TEST_F(Mission, TheDescription) {
  const std::pair<const char*, const char*> cases[] = {{"title: A", "write \"title:\" as"},
                                                       {"Title: A\nVersion: 2", "becomes part of the title"},
                                                       {"Mission 1 Title: A\nTitle: B", "whole campaign"},
                                                       {"Title: A\nRequired TDM Version: latest", "is no version"},
                                                       {"Author: Us", "no Title:"}};
  for (const auto& [text, message] : cases) {
    write("darkmod.txt", text);
    EXPECT_THAT(lint(With::nothing), OneWith(message));
  }
  remove("darkmod.txt");
  EXPECT_THAT(lint(With::nothing), OneWith("there is no darkmod.txt"));
}

TEST_F(Mission, FilesAsUsersSaveThem) {
  for (const std::string path : {"maps/inn.script", "script/bells.script", "xdata/inn.xd", "guis/page.gui",
                                 "strings/fm/english.lang", "efxs/inn.efx", "darkmod.txt"}) {
    const std::string clean = read_text(folder / ("m/" + path));
    std::string saved(base::byte_order_mark);
    for (const char c : clean) saved += c == '\n' ? "\r\n" : std::string(1, c);
    write(path, saved + (path == "darkmod.txt" ? "" : "// Schl\xFCssel\r\n"));
    EXPECT_THAT(lint(), IsEmpty()) << path;
    write(path, base::utf8_to_utf16(saved, base::Encoding::utf16_little_endian));
    EXPECT_THAT(lint(), testing::Contains(AllOf(HasSubstr(path + ":1:"), HasSubstr("UTF-16")))) << path;
    write(path, clean);
  }
}

}  // namespace
}  // namespace d3map::test
