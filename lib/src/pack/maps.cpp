#include "pack/maps.hpp"

#include <algorithm>

#include "base/source_text.hpp"
#include "base/text.hpp"

namespace d3map::pack {
namespace {

constexpr std::string_view maps_folder = "maps/", map_extension = ".map";

std::string_view without_extension(const Item& map) {
  return std::string_view(map.path).substr(0, map.path.size() - map_extension.size());
}

/// Whether the text has the name with no part of a longer one beside it. Both are in lower case.
bool has_name(std::string_view text, std::string_view name) {
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !base::is_word_character(text[at - 1])) &&
        (end == text.size() || !base::is_word_character(text[end])))
      return true;
  }
  return false;
}

}  // namespace

std::vector<const Item*> maps_in(const Contents& contents) {
  std::vector<const Item*> maps = contents.starting(maps_folder);
  std::erase_if(maps, [](const Item* item) { return !base::ends_ignoring_case(item->path, map_extension); });
  return maps;
}

void leave_out_map(const Item& map, const std::string& reason, Contents& contents) {
  const std::string start = std::string(without_extension(map)) + ".";
  for (const Item* item : contents.starting(start))
    if (item->path.find('.', start.size()) == std::string::npos) contents.leave_out(*item, reason);
}

MapQueue::MapQueue(const Contents& contents, bool only_started) : rest_(maps_in(contents)) {
  const auto choose_from = [&](const Item* item) {
    Result<base::Bytes> bytes = item != nullptr && !rest_.empty() ? item->read() : Error();
    if (bytes) choose_those_in(base::SourceText(*std::move(bytes), item->path).text());
  };
  if (only_started)
    for (const std::string_view list : {"startingmap.txt", "tdm_mapsequence.txt"}) choose_from(contents.find(list));
  if (chosen_.empty()) chosen_.swap(rest_);
  for (const Item* item : contents.packed()) {
    // The script of a map that is not started says nothing about that map.
    const auto is_its_map = [&](const Item* map) {
      return base::same_ignoring_case(item->path, std::string(without_extension(*map)) + ".script");
    };
    if ((base::ends_ignoring_case(item->path, ".script") || base::ends_ignoring_case(item->path, ".gui")) &&
        std::ranges::none_of(rest_, is_its_map))
      choose_from(item);
  }
}

void MapQueue::follow(const Map& map) {
  for (const Entity entity : map.entities())
    for (const std::string_view key : {"nextMap", "command"})
      if (const std::string_view value = entity.value(key); !value.empty()) choose_those_in(value);
}

void MapQueue::choose_those_in(std::string_view text) {
  std::string lower = base::to_lower(text);
  std::ranges::replace(lower, '\\', '/');
  std::erase_if(rest_, [&](const Item* map) {
    const bool named = has_name(lower, base::to_lower(without_extension(*map).substr(maps_folder.size())));
    if (named) chosen_.push_back(map);
    return named;
  });
}

}  // namespace d3map::pack
