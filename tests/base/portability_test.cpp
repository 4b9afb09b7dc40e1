// Forms that work on Linux and break on Windows, found without waiting for the cross build.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <initializer_list>
#include <sstream>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "support/files.hpp"

namespace d3map::test {
namespace {

struct Trap {
  std::string_view form;
  std::string_view remedy;
  /// Parts of the paths of files that may use the form.
  std::initializer_list<std::string_view> allowed_in;
};

const Trap traps[] = {
    {".string()", "use base::path_text() from base/paths.hpp", {"/format/json_"}},
    {"generic_string", "use base::path_text() from base/paths.hpp", {}},
    {"near", "windows.h defines this name", {}},
    {"far", "windows.h defines this name", {}},
    {"small", "windows.h defines this name", {}},
    {"__builtin_", "MSVC lacks it", {"/prefetch.hpp", "/word_scan.hpp", "/shapes.cpp", "/number_pattern.cpp"}},
    {"<unistd.h>", "put the call behind base/os.hpp", {"posix", "/heap.cpp"}},
    {"<sys/", "put the call behind base/os.hpp", {"posix", "/windows/", "/heap.cpp"}},
    {"<windows.h>", "put the call behind base/os.hpp", {"/windows/"}},
};

/// The line without its comment and the contents of its strings.
std::string code_of(std::string_view line) {
  std::string code;
  bool in_string = false;
  for (std::size_t i = 0; i < line.size() && (in_string || line.substr(i, 2) != "//"); ++i) {
    if (line[i] == '"') in_string = !in_string;
    if (!in_string) code += line[i];
    if (line[i] == '\\') ++i;
  }
  return code;
}

bool has_form(std::string_view code, std::string_view form) {
  const bool is_name = base::is_letter(form.front());
  for (std::size_t at = code.find(form); at != std::string_view::npos; at = code.find(form, at + 1)) {
    const std::string_view before = code.substr(0, at), after = code.substr(at + form.size());
    if (before.ends_with("lexer_") || before.ends_with("tokens_")) continue;
    const bool inside_a_word = (!before.empty() && base::is_word_character(before.back())) ||
                               (!after.empty() && base::is_word_character(after.front()));
    if (!is_name || !inside_a_word) return true;
  }
  return false;
}

std::string traps_in(const std::string& name, const std::string& text) {
  std::string found;
  for (const Trap& trap : traps) {
    const auto is_in_name = [&](std::string_view part) { return name.find(part) != std::string::npos; };
    if (!has_form(text, trap.form) || std::ranges::any_of(trap.allowed_in, is_in_name)) continue;
    std::istringstream lines(text);
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number)
      if (has_form(line, trap.form) && has_form(code_of(line), trap.form))
        found += name + ":" + std::to_string(number) + ": " + std::string(trap.form) + ": " + std::string(trap.remedy) +
                 "\n";
  }
  return found;
}

TEST(Portability, TheSearchTellsCodeFromProse) {
  EXPECT_EQ(traps_in("a.cpp", "\nint near = 0;"), "a.cpp:2: near: windows.h defines this name\n");
  EXPECT_NE(traps_in("a.cpp", "print(path.string());"), "");
  EXPECT_EQ(traps_in("a.cpp", "int nearest = f(\"near \\\" far\");  // too small"), "");
}

TEST(Portability, TheLibraryAndToolsAvoidWhatBreaksOnWindows) {
  const std::filesystem::path root = project_path("");
  for (const char* folder : {"lib", "tools"})
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root / folder)) {
      if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") continue;
      EXPECT_EQ(traps_in(base::path_text(entry.path().lexically_relative(root)), read_text(entry.path())), "");
    }
}

}  // namespace
}  // namespace d3map::test
