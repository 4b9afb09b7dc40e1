#pragma once

#include <string>

#include "convert/conversion.hpp"

namespace d3map::test {

struct ConvertedText {
  std::string text;
  std::string companion;
  /// Their messages, a line for each.
  std::string losses;
};

/// To the target, with images of 256 by 128 pixels.
convert::Conversion to(Target target);
/// Without game data, into a file named out.map. Throws if it fails.
ConvertedText converted(std::string_view text, const convert::Conversion& conversion, std::string_view sidecar = {});

/// Checks that `after` shows the surfaces of `before`, moved by `motion`, with the same materials and texture
/// coordinates. Origin brushes aside.
void expect_same_surfaces(const Map& before, const Map& after, const Transform& motion = {});

}  // namespace d3map::test
