#include "d3diff/comparisons.hpp"

#include <map>
#include <unordered_map>

#include "assets/archive.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "level/sources.hpp"

namespace d3map::tools {
namespace {

/// How git spells the side on which a file does not exist.
bool is_no_file(const std::string& argument) { return argument == "/dev/null" || argument == "nul"; }

bool is_collection(const std::string& argument) {
  std::error_code ignored;
  return std::filesystem::is_directory(argument, ignored) || assets::is_archive_path(argument);
}

std::optional<MapSource> single_input(const std::string& argument) {
  if (is_no_file(argument)) return std::nullopt;
  return level::collect_sources({argument}).front();
}

std::string title_of(const std::string& before, const std::string& after) {
  return before == after ? after : before + " -> " + after;
}

/// The engines take no notice of case, so a map whose path changed only in that is still the same map.
void pair_ignoring_case(std::map<std::string, Comparison>& by_path) {
  std::unordered_map<std::string_view, Comparison*, base::HashIgnoringCase, base::SameIgnoringCase> gone;
  for (auto& [path, comparison] : by_path)
    if (!comparison.after) gone.try_emplace(path, &comparison);
  for (auto& [path, comparison] : by_path)
    if (const auto old = gone.find(path); old != gone.end() && comparison.after && !comparison.before)
      std::swap(comparison.before, old->second->before);
  std::erase_if(by_path, [](const auto& entry) { return !entry.second.before && !entry.second.after; });
}

}  // namespace

Result<std::vector<Comparison>> comparisons_between(const std::string& before, const std::string& after) {
  if (before == "-" && after == "-") return Error{.message = "standard input can be read only once"};
  if (is_collection(before) != is_collection(after)) {
    const std::string& single = is_collection(before) ? after : before;
    std::error_code ignored;
    return Error{.message = single != "-" && !std::filesystem::exists(single, ignored)
                                ? "there is no such file or folder: " + single
                                : "compare two maps, or two folders or pk4s, but not one of each"};
  }
  if (!is_collection(before))
    return std::vector<Comparison>{
        {title_of(before, after), is_no_file(after) ? before : after, single_input(before), single_input(after)}};

  std::map<std::string, Comparison> by_path;
  for (const auto& [argument, side] : {std::pair(before, &Comparison::before), std::pair(after, &Comparison::after)}) {
    for (const MapSource& input : level::collect_sources({argument})) {
      std::error_code error;
      // All maps may be new, or all gone.
      if (input.error && input.name == argument && std::filesystem::is_directory(argument, error) &&
          (std::filesystem::directory_iterator(argument, error), !error))
        continue;
      const std::string path = input.error           ? input.name
                               : input.entry.empty() ? base::path_text(input.relative)
                                                     : input.entry;
      by_path.try_emplace(path, Comparison{path, path}).first->second.*side = input;
    }
  }
  pair_ignoring_case(by_path);
  std::vector<Comparison> comparisons;
  comparisons.reserve(by_path.size());
  for (auto& [path, comparison] : by_path) comparisons.push_back(std::move(comparison));
  return comparisons;
}

Result<std::vector<Comparison>> comparisons_for_git(const std::vector<std::string>& arguments) {
  // path old-file old-hash old-mode new-file new-hash new-mode, and for a rename: new-path description
  if (arguments.size() == 1) return std::vector<Comparison>();
  if (arguments.size() < 7 || arguments.size() > 9)
    return Error{.message = "--git takes the 7 or 9 arguments that git passes to a diff driver"};
  const std::string &old_path = arguments[0], &new_path = arguments[arguments.size() > 7 ? 7 : 0];
  const auto input = [](const std::string& file, const std::string& name) {
    return is_no_file(file) ? std::optional<MapSource>() : MapSource{.name = name, .file = file};
  };
  return std::vector<Comparison>{{title_of(old_path, new_path), new_path, input(arguments[1], "a/" + old_path),
                                  input(arguments[4], "b/" + new_path)}};
}

}  // namespace d3map::tools
