#include "common/inputs.hpp"

#include <algorithm>
#include <utility>

#include "base/os.hpp"
#include "base/text.hpp"

namespace d3map::tools {
namespace {

namespace fs = std::filesystem;

bool is_map_name(const std::string& name) {
  if (name.starts_with("._")) return false;  // macOS's resource forks
  const std::string lower = base::to_lower(name);
  // Source maps share the extension, and are common in repositories that also hold a web page.
  for (const std::string_view source_map : {".js.map", ".mjs.map", ".cjs.map", ".css.map", ".ts.map"})
    if (lower.ends_with(source_map)) return false;
  return lower.ends_with(".map") || lower.ends_with(".pfb");
}

Input failed(const std::string& name, std::string message) {
  return {.name = name, .file = name, .error = Error{.message = std::move(message), .path = name}};
}

/// Links to folders are not followed, so a loop of them cannot trap the search.
void search(const fs::path& top, std::vector<Input>& inputs) {
  std::vector<Input> found;
  for (std::vector<fs::path> pending{fs::path()}; !pending.empty();) {
    const fs::path below = std::move(pending.back());
    pending.pop_back();
    std::error_code error;
    for (fs::directory_iterator entry(top / below, error), end; !error && entry != end; entry.increment(error)) {
      const std::string name = entry->path().filename().string();
      std::error_code ignored;
      if (entry->is_directory(ignored)) {
        if (!name.starts_with('.') && !entry->is_symlink(ignored)) pending.push_back(below / name);
      } else if (is_map_name(name) && !entry->is_other(ignored)) {
        const fs::path file = top == "." ? below / name : top / below / name;
        found.push_back({.name = file.generic_string(), .file = file, .relative = below / name, .found = true});
      }
    }
    if (error) found.push_back(failed((top / below).generic_string(), "cannot search the folder: " + error.message()));
  }
  if (found.empty()) found.push_back(failed(top.generic_string(), "there are no maps in this folder"));
  std::sort(found.begin(), found.end(), [](const Input& a, const Input& b) { return a.name < b.name; });
  inputs.insert(inputs.end(), found.begin(), found.end());
}

}  // namespace

Result<base::Bytes> Input::read() const {
  if (error) return *error;
  return file.empty() ? base::read_standard_input() : base::read_file(file);
}

std::vector<Input> collect_inputs(const std::vector<std::string>& arguments) {
  std::vector<Input> inputs;
  bool standard_input_taken = false;
  for (const std::string& argument : arguments) {
    std::error_code ignored;
    if (argument.empty()) {
      inputs.push_back(failed(argument, "an empty argument names no map"));
    } else if (argument == "-") {
      const bool again = std::exchange(standard_input_taken, true);
      inputs.push_back(again ? failed(argument, "standard input can be read only once") : Input{.name = argument});
    } else if (fs::is_directory(argument, ignored)) {
      search(argument, inputs);
    } else {
      inputs.push_back({.name = argument, .file = argument, .relative = fs::path(argument).filename()});
    }
  }
  return inputs;
}

}  // namespace d3map::tools
