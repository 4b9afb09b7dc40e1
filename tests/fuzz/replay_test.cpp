// Runs each target on data/<target>/*: the seeds, and every input with which fuzzing has found a fault.
#include <gtest/gtest.h>

#include "fuzz/targets.hpp"
#include "support/files.hpp"

namespace d3map::test {
namespace {

TEST(Fuzz, KeptInputsPass) {
  for (const FuzzTarget& target : fuzz_targets()) {
    int inputs = 0;
    for (const auto& file : std::filesystem::directory_iterator(project_path("tests/fuzz/data") / target.name)) {
      EXPECT_NO_THROW(target.run(read_text(file.path()))) << file.path();
      ++inputs;
    }
    EXPECT_GT(inputs, 0) << target.name;
  }
}

}  // namespace
}  // namespace d3map::test
