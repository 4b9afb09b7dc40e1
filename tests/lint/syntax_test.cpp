#include <gmock/gmock.h>

#include "support/linting.hpp"

namespace d3map::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(SyntaxRule, ReportsWhatTheReaderFound) {
  EXPECT_THAT(findings_of("syntax", "Version 2\n{\n\"a\" \"open\n}\n"), ElementsAre(HasSubstr("quot")));
  EXPECT_THAT(findings_of("syntax", "Version 2\n{\n\"a\" \"shut\"\n}\n"), IsEmpty());
}

TEST(EngineSyntaxRule, ReportsWhatOnlyTheEngineRefuses) {
  EXPECT_THAT(findings_of("engine-syntax", "version 2\n{\n}\n"), ElementsAre(HasSubstr("Version")));
  EXPECT_THAT(findings_of("engine-syntax", "Version 2\n{\n}\n"), IsEmpty());
}

}  // namespace
}  // namespace d3map::test
