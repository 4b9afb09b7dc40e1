// --setup: has git merge and compare the maps of this clone with our tools.
#include <fmt/format.h>

#include "base/paths.hpp"
#include "base/process.hpp"
#include "d3merge/repository.hpp"

namespace d3map::tools {
namespace {

constexpr std::array<std::string_view, 3> attribute_lines{
    "*.[mM][aA][pP] merge=d3map diff=d3map", "*.[pP][fF][bB] merge=d3map diff=d3map",
    "*.[dD][aA][rR][kK][rR][aA][dD][iI][aA][nN][tT] merge=d3map diff=d3map-layers"};

std::string replace_all(std::string_view text, char old, std::string_view replacement) {
  std::string replaced;
  for (const char c : text) replaced += c == old ? replacement : std::string_view(&c, 1);
  return replaced;
}

/// Git hands its commands to sh, on Windows too.
std::string quoted_for_sh(const std::filesystem::path& program) {
  return "'" + replace_all(base::path_text(program), '\'', "'\\''") + "'";
}

/// The clone's own attributes hold on every branch and commit, and override those that are committed.
Status add_attributes(const Repository& repository) {
  const Result<std::string> name = repository.git({"rev-parse", "--git-path", "info/attributes"});
  if (!name) return name.error();
  const std::filesystem::path file = repository.top() / split_output(*name, '\n').at(0);
  std::string text;
  if (base::id_of_file(file)) {
    const Result<base::Bytes> present = base::read_file(file);
    if (!present) return present.error();
    text = present->view();
  }
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  for (const std::string_view line : attribute_lines)
    if (text.find(line) == std::string::npos) text.append(line).push_back('\n');
  std::error_code ignored;
  std::filesystem::create_directories(file.parent_path(), ignored);
  return base::write_file(file, text);
}

}  // namespace

int set_up_clone(const MergeOptions& options) {
  const Result<Repository> repository = Repository::open();
  const Result<std::filesystem::path> self = repository ? base::own_program() : repository.error();
  if (!self) return trouble(self.error());
  const std::filesystem::path differ = (self->parent_path() / "d3diff").concat(self->extension().native());
  if (!base::id_of_file(differ))
    return trouble({"d3diff must be in the same folder as d3merge", base::path_text(differ)});

  const std::string flags =
      fmt::format("{}{}", options.strict ? " --strict" : "", options.no_check ? " --no-check" : "");
  const std::vector<std::pair<std::string, std::string>> settings{
      {"merge.d3map.name", "Doom 3 maps and their side files, by meaning"},
      {"merge.d3map.driver", replace_all(quoted_for_sh(*self), '%', "%%") + flags + " --git -- %O %A %B %P"},
      // Where git first merges several bases, markers must not become part of the base.
      {"merge.d3map.recursive", "binary"},
      {"diff.d3map.command", quoted_for_sh(differ) + " --git --"},
      {"diff.d3map-layers.textconv", quoted_for_sh(differ) + " --side-file"}};
  for (const auto& [name, value] : settings)
    if (const Result<std::string> set = repository->git({"config", "--local", name, value}); !set)
      return trouble(set.error());
  if (const Status added = add_attributes(*repository); !added) return trouble(added.error());
  log_note(
      fmt::format("{}: git now merges and compares maps and their side files by meaning. Run this once in each clone, "
                  "and again if you move the tools.",
                  base::path_text(repository->top())));
  return exit_ok;
}

}  // namespace d3map::tools
