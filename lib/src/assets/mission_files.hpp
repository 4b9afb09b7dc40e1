// Parsers of the texts of a mission that are neither maps, declarations nor scripts. Faults have game paths.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assets/reference.hpp"
#include "base/source_text.hpp"
#include "d3map/profile.hpp"

namespace d3map::assets {

/// The names lie in the text, without their quotes.
struct NamesInFile {
  std::vector<std::string_view> names;
  std::vector<Error> faults;
};

/// The ids of a `.lang` file, as far as the engine reads it.
NamesInFile parse_strings(const base::SourceText& source);
/// The locations that an `.efx` file gives a reverb.
NamesInFile parse_reverbs(const base::SourceText& source, Profile profile);
/// The map of `startingmap.txt`.
NamesInFile parse_starting_map(const base::SourceText& source);
/// The maps of `tdm_mapsequence.txt`.
NamesInFile parse_map_sequence(const base::SourceText& source);
/// The labels that the game finds in `darkmod.txt`, such as "Title:".
NamesInFile parse_description(const base::SourceText& source);
/// What a GUI names. Its syntax is not checked, since the game's macros may supply any part of it.
Notes parse_gui(const base::SourceText& source);

/// Whether the game reads this file for players of English, which is what it falls back on.
bool is_english_strings_path(std::string_view path);
bool is_strings_path(std::string_view path);

}  // namespace d3map::assets
