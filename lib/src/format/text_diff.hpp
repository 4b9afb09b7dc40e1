#pragma once

#include <string>
#include <string_view>

namespace d3map::format {

/// A unified diff from `a/<path>` to `b/<path>` that `git apply` accepts; empty if the texts are equal.
/// Only LF ends a line, as in git. The time is about linear, so the diff is short but not always the shortest.
std::string unified_diff(std::string_view before, std::string_view after, std::string_view path);

}  // namespace d3map::format
