#include <cstdio>

#include "base/paths.hpp"
#include "base/program.hpp"

namespace d3map::base {

std::string path_text(const std::filesystem::path& path) { return path.native(); }
std::string name_key(const std::filesystem::path& path) { return path.native(); }
bool has_reserved_characters(std::string_view /*relative*/) { return false; }

std::vector<std::string> program_arguments(int argc, char** argv) { return {argv + (argc > 0 ? 1 : 0), argv + argc}; }
std::string true_spelling(const std::string& argument) { return argument; }
std::vector<std::string> expand_wildcards(const std::string& argument) { return {argument}; }

bool enable_colors(Stream stream) { return is_terminal(stream); }
void write_to_standard_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

bool was_started_from_desktop() { return false; }

Status open_in_browser(const std::filesystem::path& page) {
  return Error{"a browser is opened only on Windows", path_text(page)};
}

void wait_for_enter() { std::getchar(); }

}  // namespace d3map::base
