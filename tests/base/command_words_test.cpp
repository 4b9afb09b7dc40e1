#include "base/command_words.hpp"

#include <gmock/gmock.h>

namespace d3map::base {
namespace {

using testing::ElementsAre;

TEST(WindowsArguments, FollowMicrosoftsRules) {
  EXPECT_THAT(windows_arguments(R"("C:\my tools\d3lint.exe"  "a b c" d	"")"), ElementsAre("a b c", "d", ""));
  EXPECT_THAT(windows_arguments(R"(x "ab\"c" "\\" d)"), ElementsAre("ab\"c", "\\", "d"));
  EXPECT_THAT(windows_arguments(R"(x a\\\b d"e f"g h\)"), ElementsAre(R"(a\\\b)", "de fg", "h\\"));
  EXPECT_THAT(windows_arguments(R"(x a\\\"b a\\\\"b c" "d""e")"), ElementsAre(R"(a\"b)", R"(a\\b c)", "d\"e"));
  EXPECT_THAT(windows_arguments(R"(x "name == \"door\" or 1")"), ElementsAre("name == \"door\" or 1"));
  EXPECT_THAT(windows_arguments(R"(x "5\" nail" "6\"")"), ElementsAre("5\" nail", "6\""));
  EXPECT_THAT(windows_arguments("x"), ElementsAre());
}

TEST(WindowsArguments, AQuotedFolderMayEndInABackslash) {
  EXPECT_THAT(windows_arguments(R"(x ".\my maps\" --fix)"), ElementsAre(R"(.\my maps\)", "--fix"));
  EXPECT_THAT(windows_arguments(R"(x "a b\" --game "C:\Doom 3\")"), ElementsAre("a b\\", "--game", R"(C:\Doom 3\)"));
}

}  // namespace
}  // namespace d3map::base
