// What users type, against maps in each encoding.
#include <gmock/gmock.h>

#include "base/encoding.hpp"
#include "d3query/workbench.hpp"

namespace d3map::test {
namespace {

using testing::HasSubstr;

enum class Saved { utf8, one_byte, utf16 };

std::string saved_as(Saved encoding, const std::string& text) {
  if (encoding == Saved::utf16) return base::utf8_to_utf16(text, base::Encoding::utf16_little_endian);
  return encoding == Saved::utf8 ? text : base::to_one_byte(text).value();
}

std::string key_map(const std::string& name, const std::string& label, const std::string& material = "tür/grün") {
  return world_text(box_text({Vec3(0), Vec3(8)}, material)) +
         entity_text({{"classname", "item"}, {"name", name}, {"inv_name", label}, {"größe", "2"}}) +
         entity_text({{"classname", "trigger_relay"}, {"name", "relay"}, {"target", name}});
}

class TypedText : public Workbench, public testing::WithParamInterface<Saved> {
 protected:
  TypedText() { folder.write("k.map", saved_as(GetParam(), key_map("Öl", "Schlüssel"))); }
};

TEST_P(TypedText, IsMatched) {
  for (const std::string filter :
       {"--where inv_name=Schlüssel", "--where inv_name==Schlüssel", "--where größe=2", "--where 'inv_name=schl?ssel'",
        "--name Öl", "--linked-to Öl", "--material '*/grün'"})
    EXPECT_EQ(run("d3query k.map --count " + filter).out, "1\n") << filter;
  EXPECT_EQ(run("d3query k.map --count --where inv_name=Schlössel").out, "0\n");
  EXPECT_EQ(run("d3query k.map --count --siblings Öl").out, "2\n");
}

TEST_P(TypedText, IsMatchedInScriptsAndProjectRules) {
  folder.write("s.lua",
               saved_as(GetParam() == Saved::utf8 ? Saved::one_byte : Saved::utf8,
                        R"(local e = map.named("Öl") print(e:get("inv_name") == "Schlüssel", e:own("größe")))"));
  EXPECT_EQ(run("d3query k.map --script s.lua").out, "true 2\n");
  folder.write("d3map.toml", "[[rule]]\nid = 'sized'\nmatch = { inv_name = 'Schlüssel' }\nforbid = ['größe']\n");
  EXPECT_THAT(run("d3lint k.map --select sized").out, HasSubstr("1 warning"));
}

TEST_P(TypedText, IsWrittenAsTheMapIs) {
  EXPECT_EQ(run("d3query k.map --name Öl --rename Bär --set 'inv_name=Tür €' -o -").out,
            saved_as(GetParam(), key_map("Bär", "Tür €")));
  EXPECT_EQ(run("d3convert k.map --replace-material 'tür/*=tör/*' -o -").out,
            saved_as(GetParam(), key_map("Öl", "Schlüssel", "tör/grün")));
}

INSTANTIATE_TEST_SUITE_P(, TypedText, testing::Values(Saved::utf8, Saved::one_byte, Saved::utf16));

using Typing = Workbench;

TEST_F(Typing, IntoAnAsciiMapIsWhatItsGameReads) {
  EXPECT_THAT(query("--name lamp --set a=Tür -o - --profile darkmod").out, HasSubstr("\"T\xFCr\""));
  EXPECT_THAT(query("--name lamp --set a=Tür -o - --profile bfg").out, HasSubstr("\"Tür\""));
  EXPECT_THAT(query("--name lamp --set a=Дверь --in-place").err, HasSubstr("cannot be written in Windows-1252"));
  EXPECT_EQ(read_text(folder / "a.map"), text);
}

TEST_F(Typing, TheDiffOfAUtf16MapSaysThatItCannotBeApplied) {
  EXPECT_THAT(query("--name lamp --set a=b --diff").err, testing::Not(HasSubstr("UTF-16")));
  folder.write("a.map", saved_as(Saved::utf16, text));
  EXPECT_THAT(query("--name lamp --set a=b --diff").err, HasSubstr("git apply and patch cannot use it"));
  EXPECT_EQ(query("--name lamp --delete --in-place").exit_code, 0);
}

TEST_F(Typing, AFieldThatNoNodeHasGetsAHint) {
  const Outcome typo = query("--where clasname=light --count");
  EXPECT_EQ(typo.out, "0\n");
  EXPECT_THAT(typo.err, HasSubstr("no node has the field \"clasname\"; did you mean \"classname\"?"));
  EXPECT_THAT(query("--sort triangles").err, HasSubstr("\"triangles\"; a field is a key, or one of entity,"));
  EXPECT_THAT(query("--fields layer").err, HasSubstr("did you mean \"layers\"?"));
  EXPECT_EQ(query("--where target0=none --where 'no*' --group-by classname --sort count").err, "");
  EXPECT_EQ(run("d3query . --where locked=1").err, "");
}

TEST_F(Typing, ASpreadsheetsErrorValueIsNoName) {
  for (const std::string row : {"wood,#N/A", "wood;\"#REF!\"", "wood #later"}) {
    folder.write("table.csv", row + '\n');
    EXPECT_THAT(run("d3convert a.map --material-table table.csv -o -").err, HasSubstr("expected a new name")) << row;
  }
}

TEST_F(Typing, ABackslashInAPathPatternIsRefused) {
  for (const std::string config : {"exclude = [\"maps\\test\"]", "[[override]]\npaths = \"maps\\new\""}) {
    folder.write("d3map.toml", config);
    EXPECT_THAT(run("d3lint .").err, HasSubstr("write the path with forward slashes")) << config;
  }
}

TEST_F(Typing, AFormulaBehindBlanksStaysTextInCsv) {
  EXPECT_THAT(run("d3query a.map --name lamp --set 'a= =1+2' -o - | d3query - --fields a --format csv").out,
              HasSubstr("' =1+2"));
}

TEST_F(Typing, AFinalizerThatIsAddedLaterNeverRuns) {
  folder.write("s.lua",
               "local mt = {} setmetatable({}, mt) mt.__gc = function() print('ran') end\n"
               "for i = 1, 1e5 do local litter = {} end print('done')");
  EXPECT_EQ(query("--script s.lua").out, "done\n");
}

}  // namespace
}  // namespace d3map::test
