// Which file is a map's side file.
#include <chrono>
#include <map>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "format/sidecar.hpp"

namespace d3map::format {
namespace {

namespace fs = std::filesystem;

struct SidecarListing {
  fs::path folder;
  std::chrono::steady_clock::time_point valid_until;
  /// By their names in lower case.
  std::multimap<std::string, fs::path> files;
};

/// A batch asks for every map, so a large folder's listing is kept for a moment.
const SidecarListing& list_sidecars(const fs::path& folder) {
  constexpr std::size_t many_files = 64;
  thread_local SidecarListing listing;
  const auto now = std::chrono::steady_clock::now();
  if (listing.folder == folder && now < listing.valid_until) return listing;
  listing = {folder, now};
  std::size_t count = 0;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error), ++count)
    if (const std::string name = base::to_lower(base::path_text(entry->path().filename()));
        name.ends_with(sidecar_extension))
      listing.files.emplace(name, entry->path().filename());
  if (count > many_files) listing.valid_until = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  return listing;
}

/// On Windows, where most maps are made, DarkRadiant finds it in any letter case.
fs::path sidecar_beside(const fs::path& map_file) {
  fs::path exact = fs::path(map_file).replace_extension(sidecar_extension);
  std::error_code ignored;
  if (map_file.empty() || fs::exists(exact, ignored)) return exact;
  std::optional<fs::path> found;
  const auto& files = list_sidecars(fs::absolute(exact, ignored).parent_path()).files;
  for (auto [each, end] = files.equal_range(base::to_lower(base::path_text(exact.filename()))); each != end; ++each) {
    const fs::path file = exact.parent_path() / each->second, own_map = fs::path(file).replace_extension(".map");
    const bool is_taken = fs::exists(own_map, ignored) && !fs::equivalent(own_map, map_file, ignored);
    if (!is_taken && (!found || file < *found)) found = file;
  }
  return found.value_or(exact);
}

}  // namespace

fs::path sidecar_path(const fs::path& map_file) {
  fs::path beside = sidecar_beside(map_file);
  std::error_code error;
  if (!fs::is_symlink(map_file, error) || fs::exists(beside, error)) return beside;
  const fs::path real = fs::proximate(map_file, error);
  return error || real.extension() != map_file.extension() ? beside : sidecar_beside(real);
}

}  // namespace d3map::format
