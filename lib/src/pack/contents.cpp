#include "pack/contents.hpp"

#include <algorithm>

#include "assets/limits.hpp"
#include "base/escape.hpp"
#include "base/lfs.hpp"
#include "base/limits.hpp"
#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "config/path_pattern.hpp"
#include "pack/junk.hpp"
#include "pack/limits.hpp"

namespace d3map::pack {
namespace {

namespace fs = std::filesystem;

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  return fs::equivalent(a, b, ignored);
}

bool is_pointer_of_lfs(const Item& item) {
  constexpr std::size_t largest_pointer = 1024;
  if (item.size > largest_pointer) return false;
  const Result<base::Bytes> start = item.read_start(largest_pointer);
  return start && base::is_lfs_pointer(start->view());
}

}  // namespace

std::string Item::location() const { return archive ? archive->location(*entry) : base::path_text(file); }

Result<base::Bytes> Item::read() const {
  return archive ? archive->read(*entry, limits::file_bytes) : base::read_file(file);
}

Result<base::Bytes> Item::read_start(std::size_t bytes) const {
  return archive ? archive->read_start(*entry, bytes) : base::read_file_start(file, bytes);
}

Finding fault(std::string check, std::string path, std::string message, std::string remedy) {
  return {{std::move(message), std::move(path)}, std::move(check), Severity::error, std::move(remedy)};
}

Result<Contents> Contents::read(const fs::path& mission, const fs::path& output,
                                const std::vector<std::string>& excluded) {
  Contents contents;
  contents.excluded_ = excluded;
  std::vector<fs::path> way;
  if (Status walked = contents.walk(mission, "", way); !walked) return walked.error();

  std::vector<Item*> archives;
  for (auto& [key, item] : contents.items_)
    if (item.is_packed() && assets::is_archive_path(item.path)) archives.push_back(&item);
  // In the game a loose file comes first, and then the pk4 whose name sorts last.
  std::ranges::reverse(archives);
  for (Item* archive : archives) contents.take_over(*archive, output);

  for (const Item* item : contents.packed())
    if (is_pointer_of_lfs(*item))
      contents.faults_.push_back(fault("file-unusable", item->location(), "this is a Git LFS pointer, not the file",
                                       "Run git lfs pull, or check out with LFS enabled."));
  return contents;
}

std::string Contents::reason_to_leave_out(const std::string& path) const {
  const std::string_view name = std::string_view(path).substr(0, path.size() - (path.ends_with('/') ? 1 : 0));
  const auto matches = [&](const std::string& pattern) { return config::matches_path(name, pattern); };
  return std::string(std::ranges::any_of(excluded_, matches) ? "excluded" : why_useless(path));
}

/// `way` holds the real places of the folders above, so that a link to one of them is not followed.
Status Contents::walk(const fs::path& folder, const std::string& below, std::vector<fs::path>& way) {
  const auto failure = [&](const std::string& message) { return Error{message, base::path_text(folder)}; };
  std::error_code error;
  const fs::path place = fs::canonical(folder, error);
  if (std::ranges::find(way, place) != way.end()) return success;
  if (way.size() > limits::folder_depth)
    return failure("it lies more than " + std::to_string(limits::folder_depth) + " folders deep");

  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) entries.push_back(*at);
  if (error) return failure("cannot list the folder: " + error.message());
  std::ranges::sort(entries, {}, [](const fs::directory_entry& entry) { return base::path_text(entry.path()); });

  way.push_back(place);
  for (const fs::directory_entry& entry : entries) {
    if (++names_seen_ > limits::names_in_mission)
      return failure("the mission has more than " + std::to_string(limits::names_in_mission) + " files and folders");
    const bool is_folder = entry.is_directory(error);
    Item item{below + base::path_text(entry.path().filename()) + (is_folder ? "/" : "")};
    item.file = folder == "." ? entry.path().filename() : entry.path();
    item.left_out = reason_to_leave_out(item.path);
    if (is_folder && item.is_packed()) {
      if (Status walked = walk(item.file, item.path, way); !walked) return walked;
      continue;
    }
    if (entry.is_regular_file(error)) {
      item.size = entry.file_size(error);
    } else if (item.is_packed()) {
      item.left_out = "not a file";
      faults_.push_back(fault("file-unusable", item.location(), "this is a broken link, or no ordinary file",
                              "Mend it or delete it, or leave it out with --exclude."));
    }
    add(std::move(item));
  }
  way.pop_back();
  return success;
}

void Contents::add(Item item) {
  const auto [place, added] = items_.try_emplace(base::to_lower(item.path), item);
  if (added || item.archive || !item.is_packed()) return;
  faults_.push_back(fault("file-unusable", item.location(),
                          "its path differs only in case from " + base::in_quotes(place->second.path) +
                              ", and the game would find just one of them",
                          "Delete or rename one."));
}

void Contents::take_over(Item& archive, const fs::path& output) {
  archive.left_out = "a pk4 that the game does not mount";
  if (archive.path.find('/') != std::string::npos) return;
  Result<assets::Archive> opened = assets::Archive::open(archive.file);
  const bool is_output = is_same_file(archive.file, output);
  if (!opened) {
    if (!is_output)
      faults_.push_back(fault("file-unusable", archive.location(), opened.error().message,
                              "Replace it or delete it, or leave it out with --exclude."));
    return;
  }
  const auto listing = std::make_shared<const assets::Archive>(*std::move(opened));
  const auto marks_release = [&](const assets::Archive::Entry& entry) {
    const auto loose = items_.find(base::to_lower(entry.path));
    return base::same_ignoring_case(entry.path, "darkmod.txt") ||
           (base::matches_glob(entry.path, "maps/*.map") && loose != items_.end() && !loose->second.archive);
  };
  if (std::ranges::any_of(listing->entries(), marks_release)) {
    archive.left_out = "an earlier release";
    return;
  }
  source_archives_.push_back(archive.file);
  if (base::ends_ignoring_case(archive.path, "_l10n.pk4") || listing->find("binary.conf") != nullptr) {
    archive.left_out = "a translation or game code, which is released beside the mission";
    return;
  }
  archive.left_out = "its files are packed instead";
  for (const assets::Archive::Entry& entry : listing->entries()) {
    std::string reason = assets::is_archive_path(entry.path) ? "a pk4 that the game does not mount" : "";
    if (entry.path.starts_with('/')) reason = "a path that the game cannot open";
    for (std::size_t end = 0; reason.empty() && end < entry.path.size();) {
      end = std::min(entry.path.find('/', end), entry.path.size() - 1) + 1;
      reason = reason_to_leave_out(entry.path.substr(0, end));
    }
    add({entry.path, archive.file, entry.size, std::move(reason), listing, &entry});
  }
}

std::vector<const Item*> Contents::starting(std::string_view prefix) const {
  const std::string start = base::to_lower(prefix);
  std::vector<const Item*> found;
  for (auto each = items_.lower_bound(start); each != items_.end() && each->first.starts_with(start); ++each)
    if (each->second.is_packed()) found.push_back(&each->second);
  return found;
}

std::vector<const Item*> Contents::packed() const { return starting(""); }

const Item* Contents::find(std::string_view path) const {
  const auto found = items_.find(base::to_lower(path));
  return found != items_.end() && found->second.is_packed() ? &found->second : nullptr;
}

void Contents::leave_out(const Item& item, std::string reason) {
  items_.at(base::to_lower(item.path)).left_out = std::move(reason);
}

bool Contents::takes_files_from(const fs::path& archive) const {
  return std::ranges::any_of(source_archives_, [&](const fs::path& each) { return is_same_file(each, archive); });
}

}  // namespace d3map::pack
