#include "format/remarks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/escape.hpp"
#include "scene/storage.hpp"

namespace d3map::format {

void Remarks::count(Weight weight, std::string_view what, Node node, std::size_t times) {
  count(weight, what, scene::node_record(node).extent.begin, times);
}

void Remarks::count(Weight weight, std::string_view what, const char* at, std::size_t times) {
  if (times == 0) return;
  const std::lock_guard lock(mutex_);
  auto found = tallies_.find(what);
  if (found == tallies_.end()) found = tallies_.emplace(what, Tally{weight}).first;
  Tally& tally = found->second;
  tally.times += times;
  if (scene::source(map_).contains(at) && (tally.first == nullptr || at < tally.first)) tally.first = at;
}

void Remarks::add(Weight weight, std::string message) {
  add(weight, Error{.message = std::move(message), .path = map_.path()});
}

std::vector<Remark> Remarks::all() const {
  std::vector<Remark> remarks = others_;
  for (const auto& [what, tally] : tallies_)
    remarks.push_back(
        {tally.weight, scene::source(map_).error_at(tally.first, fmt::format("{}: {}", what, tally.times))});
  for (Remark& remark : remarks) remark.text.excerpt.clear();
  std::ranges::stable_sort(remarks, {}, &Remark::weight);
  return remarks;
}

std::string some_of(const std::vector<std::string_view>& names) {
  constexpr std::size_t shown = 3;
  std::string text;
  for (std::size_t i = 0; i < std::min(names.size(), shown); ++i)
    text += (i > 0 ? ", " : "") + base::in_quotes(names[i]);
  return names.size() > shown ? fmt::format("{} and {} more", text, names.size() - shown) : text;
}

}  // namespace d3map::format
