#pragma once

#include <string_view>

namespace d3map::pack {

/// Why a file or folder of this game path is of no use to players, such as "an editor's file". Empty if it may be.
/// The path of a folder ends in a slash.
std::string_view why_useless(std::string_view path);

}  // namespace d3map::pack
