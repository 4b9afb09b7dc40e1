#include "report/reach_text.hpp"

#include <algorithm>

#include "level/sight_of.hpp"
#include "report/packed_numbers.hpp"
#include "sight/sight.hpp"

namespace d3map::report {

std::string reach_text(const LevelState& level) {
  const sight::Sight* sight = level::sight_of(level);
  if (sight == nullptr) return {};
  std::vector<sight::Place> places;
  std::ranges::copy_if(sight->reach().places(), std::back_inserter(places), &sight::Place::is_on_floor);
  const auto row = [](const sight::Place& place) {
    return std::tuple(place.y, static_cast<int>(place.z), place.columns, place.is_certain);
  };
  std::ranges::sort(places, {}, [&](const sight::Place& place) { return std::pair(row(place), place.x); });

  PackedNumbers numbers;
  PackedNumbers::Steps last{};
  for (auto place = places.begin(); place != places.end();) {
    const sight::Place& first = *place;
    Box strip = first.square();
    for (++place; place != places.end() && row(*place) == row(first) && place->square().min.x == strip.max.x; ++place)
      strip.max.x = place->square().max.x;
    numbers.add_change(last, strip.min);
    numbers.add(std::llround(strip.size().x));
    numbers.add(std::llround(strip.size().y));
    numbers.add(first.is_certain ? 1 : 0);
  }
  return std::move(numbers.text);
}

}  // namespace d3map::report
