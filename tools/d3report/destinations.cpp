#include "d3report/destinations.hpp"

#include <unordered_map>

#include "base/paths.hpp"
#include "base/text.hpp"

namespace d3map::tools {

namespace fs = std::filesystem;

Destinations destinations_for(const std::vector<MapSource>& inputs, const fs::path& output,
                              const std::string& extension) {
  const bool names_index = output.extension() == ".html";
  Destinations destinations{names_index ? output : output / "index.html"};
  std::unordered_map<std::string, std::size_t> uses{{"index.html", 1}};
  for (const MapSource& input : inputs) {
    fs::path stem = names_index ? output.stem() : fs::path();
    // A pk4 may name its entries anything, and the reports must stay within the folder.
    for (const fs::path& part : input.relative.relative_path())
      if (part != ".." && part != ".") stem /= part;
    if (input.file.empty() || !stem.has_filename()) stem.replace_filename("map");
    const std::string first = base::path_text(stem.replace_extension());
    std::string name = first + extension;
    std::size_t& count = uses[base::to_lower(name)];
    if (count++ > 0) {
      do name = first + '-' + std::to_string(count++) + extension;
      while (!uses.try_emplace(base::to_lower(name), 1).second);
      --count;
    }
    destinations.reports.emplace_back(name);
  }
  return destinations;
}

}  // namespace d3map::tools
