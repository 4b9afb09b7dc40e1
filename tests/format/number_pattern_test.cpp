#include "format/number_pattern.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "base/bytes.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "scene/literal.hpp"
#include "support/random.hpp"

namespace d3map::format {
namespace {

constexpr NumberPattern plane_and_matrix{"(nnnn)((nnn)(nnn))", ""};

std::string random_number(test::Random& random) {
  const auto digits = [&](std::size_t most) {
    std::string text;
    for (std::size_t left = 1 + random.below(most); left > 0; --left) text += static_cast<char>('0' + random.below(10));
    return text;
  };
  std::string text = random.one_in(3) ? "-" : "";
  text += random.one_in(3) ? "0" : std::to_string(random.below(random.one_in(40) ? 99'999'999 : 9999));
  if (random.one_in(2)) return text;
  return text + '.' + digits(random.one_in(40) ? 70 : 17) + (random.one_in(8) ? "e-" + digits(2) : "");
}

TEST(NumberPattern, TheFastestMatcherAgreesWithThePortableOne) {
  test::Random random(1);
  int matched = 0;
  for (int round = 0; round < 30000; ++round) {
    std::string text;
    for (const char token : plane_and_matrix.tokens)
      text += (token == 'n' ? random_number(random) : std::string(1, token)) + ' ';
    text += "\"a) (b\" 0 0 0";
    for (std::size_t edits = random.below(3); edits > 0; --edits)
      text.replace(random.below(text.size()), random.below(2), random.below(2),
                   random.pick(std::string_view("()  --..ee00 9+E/\n\xB0:")));
    const base::Bytes bytes(text);
    const char* const expected = match_portably(plane_and_matrix, bytes.view().data());
    ASSERT_EQ(best_pattern_matcher()(plane_and_matrix, bytes.view().data()), expected) << text;
    matched += expected != nullptr ? 1 : 0;
  }
  EXPECT_GT(matched, 8000);
  EXPECT_LT(matched, 22000);
}

TEST(NumberReader, RoundsLikeTheEngineBetweenTwoFloats) {
  test::Random random(3);
  int differing = 0;
  for (int round = 0; round < 2000; ++round) {
    const auto low = static_cast<float>(random.between(1, 4000));
    const double middle = (double{low} + std::nextafter(low, 5000.0F)) / 2;
    const base::Bytes bytes(base::format_number(middle) + ' ');
    const float expected = scene::engine_float(base::trim(bytes.view()));
    ASSERT_EQ(scene::NumberReader(bytes.view().data()).next_as_engine(), expected) << bytes.view();
    differing += expected != static_cast<float>(middle) ? 1 : 0;
  }
  EXPECT_GT(differing, 0);
}

TEST(NumberReader, ShortcutsGiveTheCorrectlyRoundedValue) {
  test::Random random(2);
  for (int round = 0; round < 30000; ++round) {
    const std::string number = random_number(random);
    const base::Bytes bytes("( " + number + " 7 )");
    scene::NumberReader reader(bytes.view().data()), skipper = reader;
    const double value = reader.next();
    ASSERT_EQ(value, std::strtod(number.c_str(), nullptr)) << number;
    ASSERT_EQ(std::signbit(value), number.front() == '-');
    skipper.skip(1);
    ASSERT_EQ(skipper.last(), number);
    ASSERT_EQ(reader.next(), 7);
    ASSERT_EQ(scene::NumberReader(bytes.view().data()).next_as_engine(), scene::engine_float(skipper.last())) << number;
  }
}

}  // namespace
}  // namespace d3map::format
