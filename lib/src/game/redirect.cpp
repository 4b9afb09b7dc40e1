#include "game/redirect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <string>
#include <unordered_map>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "scene/edit.hpp"
#include "scene/numbering.hpp"

namespace d3map::game {
namespace {

bool is_name_in_key(const Edge& link) {
  return link.name.data() + link.name.size() == link.key.key.data() + link.key.key.size();
}

std::size_t offset_of_name(const Edge& link) {
  return static_cast<std::size_t>(link.name.data() - (is_name_in_key(link) ? link.key.key : link.key.value).data());
}

}  // namespace

Status redirect(std::vector<Edge> links, std::string_view name, Map& map) {
  const auto refusal = [&](const Edge& link, std::string_view what) {
    return Error{
        .message = fmt::format("the key {} of {} {}", base::in_quotes(link.key.key), scene::describe(link.from), what),
        .path = map.path()};
  };
  // A value may hold the name twice. Backward, so that the offsets of the earlier ones hold.
  std::ranges::stable_sort(links, std::greater(), offset_of_name);
  // By where a value lies in memory: the index of its key, and what it is now.
  std::unordered_map<const char*, std::pair<std::size_t, std::string>> values;
  for (const Edge& link : links) {
    if (!values.contains(link.key.value.data()))
      for (std::size_t index = 0; const KeyValue& pair : link.from.keys())
        values.try_emplace(pair.value.data(), index++, pair.value);
    auto& [index, value] = values.at(link.key.value.data());
    if (is_name_in_key(link)) {
      const std::string key = std::string(link.key.key.substr(0, offset_of_name(link))).append(name);
      if (!base::same_ignoring_case(key, link.key.key) && link.from.find(key))
        return refusal(link, "would become " + base::in_quotes(key) + ", which it has already");
      if (Status set = scene::set_key_at(map, link.from, index, key); !set) return set;
      continue;
    }
    if (link.name != link.key.value && name.find_first_of(" \t") != std::string_view::npos)
      return refusal(link, "is a list of words, so the name cannot have a blank");
    value.replace(offset_of_name(link), link.name.size(), name);
    if (Status set = scene::set_value_at(map, link.from, index, value); !set) return set;
  }
  return success;
}

}  // namespace d3map::game
