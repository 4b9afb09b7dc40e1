// Builds small game folders for tests.
#pragma once

#include <string>
#include <string_view>

#include "support/files.hpp"
#include "support/pk4.hpp"

namespace d3map::test {

/// The least that counts as a whole game, and `more`.
FileSet whole_game(FileSet more = {});
/// Writes the files below `name` in the folder, and returns that path.
std::string write_files(const TemporaryFolder& folder, std::string_view name, const FileSet& files);

/// Only the header of an image.
std::string tga_header(int width, int height);
/// One triangle with the corners 0 0 0, 10 0 0 and 0 20 5, counter-clockwise as the format has them.
std::string ase_triangle(std::string_view material = "textures/wall");
/// One triangle on the joints "origin" and "hand", within 0 0 0 to 10 4 8.
std::string md5_triangle();

}  // namespace d3map::test
