// Which arguments of which events name something.
#pragma once

#include <span>
#include <string_view>

#include "doomscript/context.hpp"

namespace d3map::doomscript {

struct Argument {
  /// The token that the argument starts with.
  Token first;
  bool is_one_token = false;
};

void note_entity_variable(Context& context, const Token& name);
void note_event_call(Context& context, std::string_view event, std::span<const Argument> arguments);

/// Sorts mentions and strings by their place, and keeps one of those that a macro has repeated.
void tidy_literals(Report& report);

}  // namespace d3map::doomscript
