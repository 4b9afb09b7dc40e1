#include "d3report/old_versions.hpp"

#include "assets/archive.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "level/sources.hpp"

namespace d3map::tools {
namespace {

std::string path_within(const MapSource& source) {
  return '/' + (source.entry.empty() ? base::path_text(source.relative) : source.entry);
}

}  // namespace

Result<OldVersions> OldVersions::find(const std::string& path, const Workspace& workspace) {
  std::error_code ignored;
  OldVersions old;
  old.is_collection_ = std::filesystem::is_directory(path, ignored) || assets::is_archive_path(path);
  if (!old.is_collection_ && workspace.sources.size() > 1)
    return Error{.message = "several maps need a folder or a pk4 to be compared with", .path = path};
  if (path == "-" && !workspace.sources.empty() && workspace.sources[0].file.empty())
    return Error{.message = "standard input can be read only once"};
  old.sources_ = level::collect_sources({path});
  for (const MapSource& source : old.sources_)
    if (source.error) return *source.error;
  return old;
}

const MapSource* OldVersions::of(const MapSource& source) const {
  if (!is_collection_) return &sources_.front();
  const std::string wanted = path_within(source);
  std::vector<const MapSource*> alike;
  for (const MapSource& old : sources_) {
    if (base::same_ignoring_case(path_within(old), wanted)) return &old;
    // One side may have been searched from the mission's folder, and the other from its maps.
    if (base::ends_ignoring_case(path_within(old), wanted) ||
        base::same_ignoring_case("/maps" + path_within(old), wanted))
      alike.push_back(&old);
  }
  return alike.size() == 1 ? alike.front() : nullptr;
}

}  // namespace d3map::tools
