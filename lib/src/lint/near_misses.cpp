#include "lint/near_misses.hpp"

#include <algorithm>
#include <optional>

#include "base/suggest.hpp"
#include "base/text.hpp"

namespace d3map::lint {
namespace {

constexpr std::size_t shortest_word = 3;
/// More names than this in one frame are not searched.
constexpr std::size_t largest_frame = 2000;
constexpr std::size_t longest_asset_name = 256;

std::vector<std::string> frames_of(std::string_view name) {
  std::vector<std::string> frames;
  for (std::size_t begin = 0; begin < name.size() && name.size() <= longest_asset_name;) {
    std::size_t end = begin;
    while (end < name.size() && base::is_letter(name[end])) ++end;
    if (end > begin) frames.push_back(std::string(name.substr(0, begin)).append("*").append(name.substr(end)));
    begin = end + 1;
  }
  return frames;
}

/// One letter that is added, left out, replaced, or swapped with the next.
struct Slip {
  std::size_t word_length = 0;
  bool is_last_letter = false;
  bool is_doubled_or_swapped = false;
};

std::optional<Slip> slip_between(std::string_view wrong, std::string_view right) {
  if (base::edit_distance(wrong, right, 1) != 1) return std::nullopt;
  const std::string longer = base::to_lower(wrong.size() >= right.size() ? wrong : right);
  const std::string shorter = base::to_lower(wrong.size() >= right.size() ? right : wrong);
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(longer, shorter).in1 - longer.begin());
  const bool is_insertion = longer.size() > shorter.size();
  if (!base::is_letter(longer[at]) || (!is_insertion && !base::is_letter(shorter[at]))) return std::nullopt;
  std::size_t begin = at, end = at;
  while (begin > 0 && base::is_letter(longer[begin - 1])) --begin;
  while (end < longer.size() && base::is_letter(longer[end])) ++end;
  const bool is_doubled = is_insertion && at > 0 && longer[at - 1] == longer[at];
  const bool is_swapped = !is_insertion && at + 1 < end && longer[at + 1] != shorter[at + 1];
  return Slip{end - begin, at + 1 == end, is_doubled || is_swapped};
}

}  // namespace

bool is_slip_of_the_pen(std::string_view wrong, std::string_view right) {
  const std::optional<Slip> slip = slip_between(wrong, right);
  if (!slip || slip->word_length <= shortest_word) return false;
  // Short words that differ in one letter are mostly two words, as are `wall` and `hall`.
  return slip->is_doubled_or_swapped || (!slip->is_last_letter && slip->word_length > shortest_word + 1);
}

bool is_any_slip(std::string_view wrong, std::string_view right) {
  const std::optional<Slip> slip = slip_between(wrong, right);
  return slip && (slip->is_doubled_or_swapped || slip->word_length >= shortest_word);
}

void NearMisses::add(const std::string& name) {
  for (std::string& frame : frames_of(name)) by_frame_[std::move(frame)].push_back(name);
}

std::vector<std::string_view> NearMisses::candidates(std::string_view wrong) const {
  std::vector<std::string_view> names;
  for (const std::string& frame : frames_of(wrong))
    if (const auto found = by_frame_.find(frame); found != by_frame_.end() && found->second.size() <= largest_frame)
      names.insert(names.end(), found->second.begin(), found->second.end());
  return names;
}

}  // namespace d3map::lint
