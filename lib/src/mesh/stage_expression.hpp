// The expressions in a material's stages, as they stand when a level starts.
#pragma once

#include "assets/lexer.hpp"

namespace d3map::mesh {

struct StageValue {
  double number = 0;
  /// It depends on the time or on a sound.
  bool moves = false;
  /// It comes of a table, which is not read: `number` takes each look-up for 1.
  bool guessed = false;
  /// It depends on an entity's `_color`, which is taken for white.
  bool tinted = false;
};

/// Never takes a brace.
StageValue read_stage_value(assets::Lexer& lexer);

}  // namespace d3map::mesh
