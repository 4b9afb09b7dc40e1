// Windows hands a program one line of text, and leaves it to the program to find the arguments in it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace d3map::base {

/// What follows the program's name, split by the rules of Microsoft's C library. By those, the `"my maps\"` that tab
/// completion gives has no closing quote; where that is all that is wrong, it is read as the user meant it.
std::vector<std::string> windows_arguments(std::string_view line);

}  // namespace d3map::base
