#include "assets/strings.hpp"

#include <algorithm>

#include "assets/catalog.hpp"
#include "assets/mission_files.hpp"
#include "assets/search_path.hpp"

namespace d3map::assets {

Strings::Strings(const Game& game) {
  if (const auto& catalog = game.sources().catalog) ids_ = catalog->strings;
  std::vector<const GameFile*> files = game.search_path().below("strings");
  std::erase_if(files, [](const GameFile* file) { return !is_strings_path(file->path); });
  // A mission that has no English file is made for the languages that it has.
  const bool has_english = std::ranges::any_of(
      files, [](const GameFile* file) { return file->in_mission && is_english_strings_path(file->path); });
  for (const GameFile* file : files) {
    if (!is_english_strings_path(file->path) && (has_english || !file->in_mission)) continue;
    if (const auto text = read_text_file(game, *file))
      for (const std::string_view id : parse_strings(text->source).names) ids_.push_back(base::to_valid_utf8(id));
  }
  std::ranges::sort(ids_);
  ids_.erase(std::unique(ids_.begin(), ids_.end()), ids_.end());
}

bool Strings::has(std::string_view id) const { return std::ranges::binary_search(ids_, base::to_valid_utf8(id)); }

}  // namespace d3map::assets
